"""A profile seen in its parallel layout: indicators by rank and cell, hosts, and advice.

In: a profile and a `Strategy`. Out: a `Study`, from `study`. It may import `strategy` and `matching`.
"""

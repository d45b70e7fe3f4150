"""A profile's communication: waiting against transfer, and the link matrix.

In: a profile, its `Matching` and a `Scope`. Out: tables, from `study`. It may import `matching` and `operators`.
"""

"""Costs taken from a profile's own passes, and scaled to another layout.

In: an `Analysis`. Out: a `ProfilePredictor`. May import `profiles`, `strategy`, `diagnosis` and `analytic`.
"""

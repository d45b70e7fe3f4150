"""Prices the suspects by replay, merges them, and puts them in words.

In: a profile and its `Matching`. Out: a `Verdict`. It may import `detectors`, `graph` and `matching`.
"""

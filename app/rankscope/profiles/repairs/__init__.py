"""Mends what profilers get wrong, leaves out what cannot be mended, and notes each change.

In: a `ClusterProfile` as read. Out: one whose ranks line up, from `pipeline.repair`. It imports no reader.
"""

"""Finds ranks and reads every format into one columnar `ClusterProfile`.

In: the paths that a user opened. Out: `model.ClusterProfile`, from `load`. It may import `files` and `logs`.
"""

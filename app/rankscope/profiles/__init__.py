"""Finds ranks and reads every format into one columnar `ClusterProfile`."""

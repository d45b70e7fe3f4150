"""Which operations on different ranks belong together, and how the ranks' clocks differ.

In: a `ClusterProfile`. Out: a `Matching`. It imports no other stage of the diagnosis.
"""

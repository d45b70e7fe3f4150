"""Which layout a profile has: read where it is recorded, and otherwise inferred from who talks to whom.

In: a `ClusterProfile`. Out: a `Detection`, and names for the groups. It may import `strategy` and `profiles`.
"""

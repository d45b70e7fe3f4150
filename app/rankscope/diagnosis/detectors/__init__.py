"""What may be slowing the job, a file per cause.

In: the graph. Out: `Suspect`s, each with its evidence and a fix to price. It may import `graph` and `matching`.
"""

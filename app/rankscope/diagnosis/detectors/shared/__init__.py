"""What all ranks lose alike, a file per cause.

In: an `Inspection` and the step's budget. Out: `SharedLoss`es, each with its evidence and a fix to price.
"""

"""What all ranks lose alike, a file per cause.

In: an `Inspection` and the step's budget. Out: `SharedLoss`es, each with its evidence and a fix to price.
It may import the other detectors, `graph` and `matching`.
"""

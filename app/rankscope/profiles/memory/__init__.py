"""What a rank held in memory, whatever format recorded it.

In: a profile and a rank. Out: its `MemoryRecords`, read on demand by `details`. Only each step's peak is kept with the
profile. `records` imports no reader; the readers fill it in.
"""

"""What a job that hung leaves: flight-recorder dumps, HCCL status files, and the waits in its logs.

In: one file, or a `LogReport`. Out: `RankRecord`s. It may import `files`, `logs` and `profiles.hang_records`.
"""

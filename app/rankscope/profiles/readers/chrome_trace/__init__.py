"""The Chrome trace format, which several profilers write.

In: a JSON file, perhaps gzipped. Out: its header, batches of events, and spans as columns. It imports no reader.
"""

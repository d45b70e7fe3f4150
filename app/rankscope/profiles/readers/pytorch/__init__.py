"""PyTorch profiler (Kineto) traces, from GPUs or CPUs.

In: a trace file. Out: a `Part`. It may import `chrome_trace`, but no other reader.
"""

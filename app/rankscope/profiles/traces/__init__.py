"""Event streams in JSON: PyTorch profiler (Kineto) traces, Ascend's trace_view.json and msmonitor's lines."""

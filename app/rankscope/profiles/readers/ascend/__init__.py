"""What Ascend's profilers write: databases, text exports, trace_view.json, msmonitor's lines and cluster summaries.

In: a rank's files. Out: a `Part`. It may import `chrome_trace`, but no other reader.
"""

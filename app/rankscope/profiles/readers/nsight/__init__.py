"""Nsight Systems' SQLite export, of one process or of all those on a host.

In: an export. Out: a `Part` for each GPU that a process used. It may import `chrome_trace.spans`, but no other reader.
"""

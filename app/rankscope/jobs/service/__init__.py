"""The AIHC service: keys, signed calls, replies, and submitting exactly once.

In: a `Job` and an endpoint. Out: typed replies. It may import `spec`, `formats` and `checks`.
"""

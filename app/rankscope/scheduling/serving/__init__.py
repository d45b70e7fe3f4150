"""Sizing a serving pool by replaying a load through the pool's policy in virtual time.

In: a Triton config, and a request log or a rate. Out: latencies by pool size. It may import the pool and `files`.
"""

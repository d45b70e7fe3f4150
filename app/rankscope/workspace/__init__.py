"""What outlives a run: settings, cached analyses and unpacked archives.

In: paths that a user opened. Out: an `Analysis`, from the cache or read afresh. It may import `diagnosis` and what lies
before it, and the demo. It hands `profiles` the scheduler, and asks `jobs` and `scheduling` whether a file is theirs.
"""

"""What a rank's host did, call by call, and which call launched which kernel.

In: a profile and a rank. Out: its `HostActivity`, from `activity.host_activity`. The files are read again on demand, so
the verdict does not pay for it. `records` imports no reader; the readers fill it in.
"""

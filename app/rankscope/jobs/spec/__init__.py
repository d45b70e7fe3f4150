"""What a job is: its model, the names that the service knows, and which values are secret.

It reads no file and makes no call. The other job packages import it; it imports none of them.
"""

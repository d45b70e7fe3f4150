"""What a person sees of the schedulers.

In: scheduler events, live or from a file. Out: the state that diagrams draw, and words. It runs no scheduler.
It may import the rest of `scheduling`.
"""

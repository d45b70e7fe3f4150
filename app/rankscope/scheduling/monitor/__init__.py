"""What a person sees of the schedulers.

In: scheduler events. Out: the state that diagrams draw, and words. It imports only the events.
"""

"""What the window holds, and the work that changes it: the `Session`, the loader and the workers.

In: requests from pages. Out: signals. It imports no widget and no page.
"""

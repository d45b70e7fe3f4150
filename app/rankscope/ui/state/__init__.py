"""What the window holds, and the work that changes it: the `Session`, the loader and the workers.

In: calls from the shell and the pages. Out: read-only state, and signals when it changes.
It may import the engine and `language`, but no widget and no page.
"""

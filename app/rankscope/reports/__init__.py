"""Results as text, JSON, HTML, traces and databases. Reports show findings and have no rules of their own.

In: an `Analysis`. Out: text or a file. It may import `prediction` and what lies before it.
"""

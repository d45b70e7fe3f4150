"""From paths to one cluster: discovery finds sources, captures sorts them, and assembly merges their parts.

It names no format; it asks the list in `readers`. It may import them, `files` and the model.
"""

"""The window, in layers: shell, pages, widgets, state. Nothing outside this package imports Qt.

In: the engine's results. It may import everything but `commands`.
"""

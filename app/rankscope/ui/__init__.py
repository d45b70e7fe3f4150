"""The window. Nothing outside this package imports Qt.

In: the engine's results. Out: pixels, and the files that the user saves. It may import everything but `commands`.
Its layers each import only those after them: `shell`, `pages`, `widgets`, `state`, then `theme` and `language`.
"""

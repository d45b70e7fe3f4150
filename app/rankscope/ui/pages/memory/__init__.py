"""The Memory page: one rank's levels over time, what holds them, and every rank's peak.

In: the current `Analysis`, its layout and the selection.
Out: changes to the selection.
It may import the engine, `pages.page` and the layers below `pages`, but no other page.
"""

from rankscope.ui.pages.memory.page import MemoryPage

__all__ = ["MemoryPage"]

"""The Timeline page: every rank's kernels, communication and host calls, on aligned clocks.

In: the current `Analysis`; as a request, an operation or a stretch of one rank's time.
Out: changes to the selection, and an exported trace.
It may import the engine, `pages.page` and the layers below `pages`, but no other page.
"""

from rankscope.ui.pages.timeline.page import TimelinePage

__all__ = ["TimelinePage"]

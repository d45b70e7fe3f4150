"""The Slow Ranks page: each finding in depth, and the vote.

In: the current `Analysis`; as a request, a finding or `"votes"`.
Out: changes to the selection; requests for the Timeline.
It may import the engine, `pages.page` and the layers below `pages`, but no other page.
"""

from rankscope.ui.pages.slow_ranks.page import SlowRanksPage

__all__ = ["SlowRanksPage"]

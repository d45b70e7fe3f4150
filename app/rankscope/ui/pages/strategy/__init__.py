"""The Strategy page: a job in its parallel layout.

In: the current and the baseline profile; as a request, a `Strategy` to plan.
Out: an entered or planned strategy; changes to the selection; requests for Communication and Jobs.
It may import the engine, `pages.page` and the layers below `pages`, but no other page.
"""

from rankscope.ui.pages.strategy.page import StrategyPage

__all__ = ["StrategyPage"]

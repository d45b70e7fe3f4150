"""The Operators page: totals, a rank against its peers, a run against its baseline, FLOP/s, advice and experts.

In: the current and the baseline `Analysis`.
Out: changes to the selection; requests for the Timeline; the device's peaks, if the user sets them.
It may import the engine, `pages.page` and the layers below `pages`, but no other page.
"""

from rankscope.ui.pages.operators.page import OperatorsPage

__all__ = ["OperatorsPage"]

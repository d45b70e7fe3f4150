"""The Summary page: the verdict, the facts, each rank's step time, and the comparison with the baseline.

In: the current and the baseline `Analysis`.
Out: changes to the selection and the baseline; requests for other pages.
It may import the engine, `pages.page` and the layers below `pages`, but no other page.
"""

from rankscope.ui.pages.summary.page import SummaryPage

__all__ = ["SummaryPage"]

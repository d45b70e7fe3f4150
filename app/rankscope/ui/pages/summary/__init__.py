from rankscope.ui.pages.summary.page import SummaryPage

__all__ = ["SummaryPage"]

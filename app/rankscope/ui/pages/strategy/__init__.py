"""The Strategy tab: a job in its parallel layout."""

from rankscope.ui.pages.strategy.page import StrategyPage

__all__ = ["StrategyPage"]

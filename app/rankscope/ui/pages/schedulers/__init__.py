"""The Schedulers page: the instance pool and the wave scheduler at work."""

from rankscope.ui.pages.schedulers.page import SchedulersPage

__all__ = ["SchedulersPage"]

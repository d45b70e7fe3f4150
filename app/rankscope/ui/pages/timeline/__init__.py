from rankscope.ui.pages.timeline.page import TimelinePage

__all__ = ["TimelinePage"]

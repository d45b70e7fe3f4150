"""The Jobs page: build an AIHC job, submit it once, and watch it."""

from rankscope.ui.pages.jobs.page import JobsPage

__all__ = ["JobsPage"]

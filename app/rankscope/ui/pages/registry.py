"""The one list of pages. It names them without importing them, so each is imported when it is first needed."""

from typing import NamedTuple

from rankscope.i18n import mark


class PageEntry(NamedTuple):
    title: str
    class_name: str
    shows_profile: bool = True


# By package under `ui.pages`, in the order of the tabs.
PAGES = {
    "summary": PageEntry(mark("Summary"), "SummaryPage"),
    "slow_ranks": PageEntry(mark("Slow Ranks"), "SlowRanksPage"),
    "timeline": PageEntry(mark("Timeline"), "TimelinePage"),
    "operators": PageEntry(mark("Operators"), "OperatorsPage"),
    "memory": PageEntry(mark("Memory"), "MemoryPage"),
    "strategy": PageEntry(mark("Strategy"), "StrategyPage"),
    "communication": PageEntry(mark("Communication"), "CommunicationPage"),
    "schedulers": PageEntry(mark("Schedulers"), "SchedulersPage", shows_profile=False),
    "jobs": PageEntry(mark("Jobs"), "JobsPage", shows_profile=False),
}
PROFILE_PAGES = tuple(key for key, entry in PAGES.items() if entry.shows_profile)

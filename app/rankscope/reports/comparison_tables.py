"""A comparison as columns under their titles, for the window, the terminal and the report alike."""

from typing import NamedTuple

from rankscope.diagnosis.changes import Change
from rankscope.diagnosis.comparison import STATUS_TITLES, Comparison
from rankscope.diagnosis.verdict.remedies import whose_text
from rankscope.diagnosis.verdict.wording import cause_title
from rankscope.i18n import mark, tr
from rankscope.reports.finding_tables import Table

LIST_TITLES = {
    "budget": mark("Budget"),
    "operators": mark("Operators"),
    "collectives": mark("Collectives"),
    "memory": mark("Memory"),
    "indicators": mark("Indicators"),
}
_UNITS = {"us": (1e-3, " (ms)"), "bytes": (2**-20, " (MiB)"), "GB/s": (1, " (GB/s)"), "count": (1, "")}


class ChangeList(NamedTuple):
    heading: str  # of the first column
    changes: list[Change]
    when_empty: str = ""
    decimals: int = 2


def change_lists(comparison: Comparison) -> dict[str, ChangeList]:
    """By the keys of `LIST_TITLES`."""
    per_step = tr("Per rank and step")
    no_memory = tr("Neither profile recorded memory. The profiler does so with profile_memory=True.")
    return {
        "budget": ChangeList(per_step, comparison.budget, tr("This needs kernels or step times in both profiles.")),
        "operators": ChangeList(per_step, comparison.operators, tr("This needs kernels in both profiles."), 3),
        "collectives": ChangeList(
            per_step, comparison.collectives, tr("This needs communication operations in both profiles.")
        ),
        "memory": ChangeList(tr("Framework's pool"), comparison.memory, no_memory),
        "indicators": ChangeList(per_step, [comparison.step_time, *comparison.indicators, *comparison.communication]),
    }


def changes_table(changes: list[Change], heading: str) -> Table:
    """A unit that all rows share goes in the headers; otherwise each row names its own."""
    units = {_UNITS[each.unit][1] for each in changes}
    shared = units.pop() if len(units) == 1 else ""
    rows = [(each, *_UNITS[each.unit]) for each in changes]
    return {
        heading: [each.title + ("" if shared else unit) for each, _, unit in rows],
        tr("Baseline") + shared: [float(each.before * scale) for each, scale, _ in rows],
        tr("Now") + shared: [float(each.after * scale) for each, scale, _ in rows],
        tr("Change") + shared: [float(each.difference * scale) for each, scale, _ in rows],
        tr("Change (%)"): [100 * each.fraction for each in changes],
    }


def remedies_table(comparison: Comparison) -> Table:
    """The rows of `comparison.remedies`."""
    rows = comparison.remedies
    return {
        tr("Status"): [tr(STATUS_TITLES[each.status]) for each in rows],
        tr("Ranks"): [whose_text(each.finding, 3) for each in rows],
        tr("Cause"): [cause_title(each.finding.cause) for each in rows],
        tr("Cost before"): [each.costs()[0] for each in rows],
        tr("Cost now"): [each.costs()[1] for each in rows],
    }

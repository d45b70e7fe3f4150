"""Budgets as bars of coloured pieces, for the window and the report alike."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from rankscope.diagnosis.findings import BudgetPart, Verdict
from rankscope.diagnosis.verdict.remedies import mean_step_ns
from rankscope.diagnosis.verdict.wording import part_title
from rankscope.formatting import duration_text, percent_text
from rankscope.i18n import mark, tr
from rankscope.reports import colours

if TYPE_CHECKING:
    from rankscope.diagnosis.comparison import Comparison

SHOWN_FROM = 0.0005  # less would read as 0.0 %
_MEANINGS = {
    BudgetPart.COMPUTE: mark("The device runs a kernel."),
    BudgetPart.COPY: mark("The device copies memory, and does nothing else."),
    BudgetPart.COMMUNICATION: mark("A transfer runs with every member present, and no kernel hides it."),
    BudgetPart.WAITING: mark("The device waits for a rank that arrives later."),
    BudgetPart.BUBBLE: mark("The device waits for another pipeline stage, as it would even with no slow rank."),
    BudgetPart.DATALOADER: mark("The device idles while the host fetches a batch."),
    BudgetPart.GC: mark("The device idles while Python collects garbage."),
    BudgetPart.HOST: mark("The device idles for any other reason, mostly for want of launched work."),
}


class BudgetPiece(NamedTuple):
    part: BudgetPart
    share: float
    time_ns: float  # 0 if the step time is not known

    @property
    def title(self) -> str:
        return part_title(self.part)

    @property
    def colour(self) -> str:
        return colours.OF_PART[self.part]

    @property
    def ink(self) -> str:
        return colours.ink_on(self.colour)

    @property
    def share_text(self) -> str:
        return percent_text(self.share)

    @property
    def tip(self) -> str:
        figure = tr("{share}, {time} a step") if self.time_ns else "{share}"
        figure = figure.format(share=self.share_text, time=duration_text(self.time_ns))
        return f"{tr('{title}: {value}').format(title=self.title, value=figure)}\n{tr(_MEANINGS[self.part])}"


class BudgetRow(NamedTuple):
    title: str
    pieces: list[BudgetPiece]
    step_ns: float
    length: float = 1.0  # of the longest row's

    @property
    def step_text(self) -> str:
        return duration_text(self.step_ns) if self.step_ns else ""


def _row(title: str, shares: dict[BudgetPart, float], step_ns: float) -> BudgetRow:
    shown = (part for part in BudgetPart if shares.get(part, 0) >= SHOWN_FROM)
    return BudgetRow(title, [BudgetPiece(part, shares[part], shares[part] * step_ns) for part in shown], step_ns)


def budget_rows(verdict: Verdict) -> list[BudgetRow]:
    """One row, or none if the verdict has no budget."""
    return [_row("", verdict.budget, mean_step_ns(verdict))] if verdict.budget else []


def compared_rows(comparison: Comparison) -> list[BudgetRow]:
    """On one scale of time, so that the faster run has the shorter bar. Empty unless both runs have a budget."""
    if not (budget := comparison.budget):
        return []
    time, rows = comparison.step_time, []
    for title, side in ((tr("Baseline"), "before"), (tr("Now"), "after")):
        step_us = getattr(time, side)
        shares = {BudgetPart(each.key): getattr(each, side) / step_us for each in budget}
        rows.append(_row(title, shares, 1000 * step_us)._replace(length=step_us / max(time.before, time.after)))
    return rows


def legend_of(rows: Sequence[BudgetRow]) -> list[tuple[BudgetPiece, str]]:
    """A piece of each part with its caption, which has the share too if there is only one row."""
    pieces = {piece.part: piece for row in rows for piece in row.pieces}
    shown = [pieces[part] for part in BudgetPart if part in pieces]
    return [(each, f"{each.title} {each.share_text}" if len(rows) == 1 else each.title) for each in shown]

"""The wait graph as boxes and arrows, for the window and the report alike.

Culprits are in the top row, and every other row waits for the one above it. Groups of one role that wait in the same
kind of operation at the same distance are one box, so a thousand ranks need few more boxes than sixteen.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise, product

from rankscope.diagnosis.hangs.study import GroupWait, HangKind, HangStudy
from rankscope.diagnosis.hangs.wording import call_text, group_text, kind_title, operation_text, who_text
from rankscope.formatting import ranks_text
from rankscope.i18n import tr
from rankscope.profiles.hang_records import HangRecords

BOX_WIDTH, BOX_HEIGHT, GAP_ACROSS, GAP_DOWN = 300, 62, 16, 30
MAX_ACROSS, MAX_ROWS = 3, 8
WIDTH = MAX_ACROSS * (BOX_WIDTH + GAP_ACROSS)
SHOWN_RUNS, TIP_WAITS = 3, 10


@dataclass(eq=False)
class WaitBox:
    ranks: set[int]
    lines: list[str] = field(default_factory=list)  # a title and two more
    tip: str = ""
    is_culprit: bool = False
    waits_for: set[int] = field(default_factory=set)
    x: float = 0
    y: float = 0


@dataclass(frozen=True)
class WaitDiagram:
    boxes: list[WaitBox]
    arrows: list[tuple[float, float, float, float]]  # x and y on the box that waits, then on the one it waits for
    width: int
    height: int


def wait_diagram(records: HangRecords, study: HangStudy) -> WaitDiagram:
    rows = [_top_row(records, study)] if study.faults else []
    placed = {rank for row in rows for box in row for rank in box.ranks}
    left = [wait for wait in study.waits if not placed.issuperset(wait.ranks)] if rows else []
    while left:
        near = {wait for wait in left if not placed.isdisjoint((*wait.waits_for, *wait.ranks))}
        if not near or len(rows) == MAX_ROWS - 1:
            near = set(left)
        rows.append(_folded(records, study, [wait for wait in left if wait in near], placed))
        placed |= {rank for wait in near for rank in wait.ranks}
        left = [wait for wait in left if not placed.issuperset(wait.ranks)]
    for at, row in enumerate(rows):
        for place, box in enumerate(row):
            box.x = (WIDTH + GAP_ACROSS) / 2 + (place - len(row) / 2) * (BOX_WIDTH + GAP_ACROSS)
            box.y = 1 + at * (BOX_HEIGHT + GAP_DOWN)
    height = max(0, len(rows) * (BOX_HEIGHT + GAP_DOWN) - GAP_DOWN + 2)
    return WaitDiagram([box for row in rows for box in row], _arrows(rows), WIDTH, height)


def _title(ranks: set[int]) -> str:
    if not ranks:
        return tr("Unknown rank")
    return who_text(ranks, SHOWN_RUNS) + f"  ({len(ranks):,})" * (len(ranks) > 2)


def _top_row(records: HangRecords, study: HangStudy) -> list[WaitBox]:
    boxes = []
    for fault in study.faults[:MAX_ACROSS]:
        ranks = set(fault.ranks)
        if fault.kind is HangKind.CYCLE and fault.doubt:
            ranks &= set(fault.cycle[0].ranks)  # the rest of the cycle follows below
        own = [wait for wait in study.waits if not ranks.isdisjoint(wait.ranks)]
        place = next(iter(own), fault.wait)
        title = (
            tr("{kind} (not certain)").format(kind=kind_title(fault.kind)) if fault.doubt else kind_title(fault.kind)
        )
        lines = [_title(ranks), title, operation_text(records, place) if place else ""]
        tip = "\n".join([who_text(ranks, 40), *lines[1:]]).strip()
        boxes.append(WaitBox(ranks, lines, tip, True, {rank for wait in own for rank in wait.waits_for}))
    return boxes


def _folded(records: HangRecords, study: HangStudy, waits: list[GroupWait], placed: set[int]) -> list[WaitBox]:
    alike: defaultdict[tuple[str, int], list[GroupWait]] = defaultdict(list)
    for wait in waits:
        alike[_role(records, wait.group), wait.kind].append(wait)
    folds = sorted(alike.values(), key=lambda fold: -sum(len(wait.ranks) for wait in fold))
    if len(folds) > MAX_ACROSS:
        folds[MAX_ACROSS - 1 :] = [[wait for fold in folds[MAX_ACROSS - 1 :] for wait in fold]]
    return [_box(records, study, fold, placed) for fold in folds]


def _role(records: HangRecords, group: str) -> str:
    role = records.groups[group].role if group in records.groups else ""
    return "" if role == "undefined" else role


def _box(records: HangRecords, study: HangStudy, waits: list[GroupWait], placed: set[int]) -> WaitBox:
    ranks = {rank for wait in waits for rank in wait.ranks} - placed
    groups, seqs = {wait.group for wait in waits}, {wait.seq for wait in waits}
    calls = dict.fromkeys(call_text(wait.kind, wait.seq if len(seqs) == 1 else 0) for wait in waits)
    where = group_text(records, waits[0].group)
    if len(groups) > 1:
        roles = sorted({_role(records, group) for group in groups} - {""})
        where = tr("{count:,} groups").format(count=len(groups)) + f" ({', '.join(roles)})" * bool(roles)
    tips = [wait_text(records, wait) for wait in waits[:TIP_WAITS]] + ["…"] * (len(waits) > TIP_WAITS)
    lines = [_title(ranks), tr("waiting in {calls}").format(calls=", ".join(calls)), where]
    waits_for = {rank for wait in waits for rank in wait.waits_for or wait.ranks}
    return WaitBox(ranks, lines, "\n".join(tips), ranks <= study.culprits, waits_for)


def wait_text(records: HangRecords, wait: GroupWait) -> str:
    who, operation = who_text(wait.ranks), operation_text(records, wait)
    if not wait.waits_for:
        return tr("{who}: in {operation}, which everybody has entered.").format(who=who, operation=operation)
    text = tr("{who}: in {operation}, waiting for {others}.")
    return text.format(who=who, operation=operation, others=ranks_text(wait.waits_for, 8))


def _arrows(rows: list[list[WaitBox]]) -> list[tuple[float, float, float, float]]:
    """Each box points at those that it waits for in the row above. A culprit in a cycle also points down."""
    arrows = []
    middle, aside = BOX_WIDTH / 2, BOX_WIDTH / 5
    for above, row in pairwise(rows):
        for box, other in product(row, above):
            lean = (box.x - other.x) / 5
            if not box.waits_for.isdisjoint(other.ranks):
                arrows.append((box.x + middle - lean, box.y, other.x + middle + lean, other.y + BOX_HEIGHT))
    for culprit in rows[0] if rows else ():
        below = (box for row in rows[1:] for box in row if not culprit.waits_for.isdisjoint(box.ranks))
        if first := next(below, None):
            arrows.append((culprit.x + middle + aside, culprit.y + BOX_HEIGHT, first.x + middle + aside, first.y))
    return arrows

"""Collectives on which the members of a group disagree."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

import numpy as np

from rankscope.diagnosis.hangs.habits import breaks_habit, has_left_loop
from rankscope.diagnosis.hangs.positions import Positions
from rankscope.diagnosis.hangs.study import Doubt, GroupWait, HangFault, HangKind
from rankscope.profiles.hang_records import NOT_KNOWN, Collective, RankRecord

Signature = tuple[Collective, int, str]  # the operation, its elements and their type


def first_disagreement(positions: Positions, group: str) -> int | None:
    """The lowest sequence number at which two members' entries differ."""
    numbers: dict[str, int] = {}
    seqs, marks = [], []
    for rank, rows in positions.rows[group].items():
        record = positions.ranks[rank]
        operations = record.operations.take(rows)  # several times faster than indexing, on records
        if group in positions.with_transfers and (np.diff(operations["seq"]) > 1).any():
            return None  # some releases count a batch of transfers as a collective, on the ranks that take part
        operations = operations.compress((operations["kind"] != Collective.UNKNOWN) & (operations["seq"] > 0))
        dtypes = np.array([numbers.setdefault(name, len(numbers)) for name in record.dtypes])[operations["dtype"]]
        arguments = np.where(operations["elements"] == NOT_KNOWN, 0, operations["elements"] * 4099 + dtypes + 1)
        seqs.append(operations["seq"].copy())
        marks.append(arguments * 16 + operations["kind"])
    if len(seqs) < 2:
        return None
    seq, mark = np.concatenate(seqs), np.concatenate(marks)
    order = np.argsort(seq, kind="stable")
    seq, mark = seq[order], mark[order]
    differing = seq[1:][(seq[1:] == seq[:-1]) & (mark[1:] != mark[:-1])]
    return int(differing[0]) if len(differing) else None


def signature(record: RankRecord, row: int) -> Signature:
    operation = record.operations[row]
    elements = int(operation["elements"])
    return Collective(operation["kind"]), elements, "" if elements == NOT_KNOWN else record.dtypes[operation["dtype"]]


def mismatch_at(positions: Positions, group: str, seq: int, rows: dict[int, int]) -> HangFault | None:
    """`rows` has each member's entry for the operation."""
    sides: defaultdict[Signature, list[int]] = defaultdict(list)
    for rank, row in sorted(rows.items()):
        if (found := signature(positions.ranks[rank], row))[:2] != (Collective.UNKNOWN, NOT_KNOWN):
            sides[found].append(rank)
    kinds = {kind for kind, _, _ in sides} - {Collective.UNKNOWN}
    if len(kinds) < 2 and len({each[1:] for each in sides if each[1] != NOT_KNOWN}) < 2:
        return None

    def of_sample(test: Callable[[RankRecord, int], bool | None], side: Signature) -> bool | None:
        return test(positions.ranks[sides[side][0]], rows[sides[side][0]])

    largest = [side for side in sides if len(sides[side]) == max(map(len, sides.values()))]
    if len(largest) > 1:
        largest = [
            side for side in largest if of_sample(partial(breaks_habit, in_group=True), side) is False
        ] or largest
    if not seq and largest[0][0] is Collective.BARRIER:
        largest = list(sides)  # a barrier is where the ranks of any group may end up
    right, doubt = largest[0], Doubt.TIE if len(largest) > 1 else Doubt.NONE if seq else Doubt.UNNUMBERED
    odd = [side for side in sides if side != right or len(largest) > 1]
    kind = HangKind.DIFFERENT_COLLECTIVE if len(kinds) > 1 else HangKind.DIFFERENT_ARGUMENTS
    left = [side for side in sides if of_sample(has_left_loop, side)]
    stacks = {_stack(positions.ranks[ranks[0]], rows[ranks[0]]) for ranks in sides.values()}
    if len(left) == 1 and len(sides) == 2 and (len(kinds) > 1 or len(stacks - {()}) > 1):
        kind = HangKind.UNEVEN_DATA
    culprits = tuple(sorted(rank for side in odd for rank in sides[side]))
    others = tuple(sorted(rows.keys() - set(culprits)))
    wait = GroupWait(group, seq, right[0], others or culprits, culprits if others else ())
    return HangFault(kind, culprits, wait, doubt, rows)


def _stack(record: RankRecord, row: int) -> tuple[str, ...]:
    return record.details[row].stack if row in record.details else ()

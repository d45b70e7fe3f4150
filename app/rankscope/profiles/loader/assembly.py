"""Merges the parts read from each source into one cluster: shared names, shared groups, global ranks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from rankscope.formatting import MAX_RANK, ranks_text
from rankscope.i18n import tr
from rankscope.profiles.columns import UNKNOWN
from rankscope.profiles.model import Group, Kernels, RankInfo, Tables
from rankscope.profiles.naming import TAG_PREFIX
from rankscope.profiles.part import Part, positions
from rankscope.profiles.spool import KernelSpool

TABLES = (
    *("ops", "kernels", "copies", "pauses", "step_spans", "step_times"),
    *("frequencies", "links", "transfers", "memory_peaks"),
)
_NAME_COLUMNS = ("name", "sample", "transport")
_RANK_COLUMNS = {"ops": ("peer",), "links": ("source", "target")}
MAX_GAP_NS = 600 * 10**9  # ranks further apart than this were not recorded together, or a clock is badly wrong
_EARLIEST_DATE_NS = 10**18  # smaller times count from a host's boot, and cannot be compared


class Batch:
    """Parts that share one list of names. Neighbouring ranks repeat most of theirs, so little is left to send."""

    def __init__(self, parts: Iterable[Part]) -> None:
        known: defaultdict[str, int] = defaultdict(count().__next__)
        self.parts: list[tuple[Part, np.ndarray]] = []
        for part in parts:
            self.parts.append((part, positions(part.names, known)[0]))
            part.names = []
        self.names = list(known)


class Assembly:
    def __init__(self) -> None:
        self.infos: dict[int, RankInfo] = {}
        self.world_size = 0
        self._parts: list[Part] = []
        self._kernels = KernelSpool()
        self._names: defaultdict[str, int] = defaultdict(count().__next__)
        self._groups: dict[str, Group] = {}
        self._warnings: list[str] = []

    def add(self, part: Part) -> None:
        """Take a part in as soon as it is read, so that its own copy of the names can be freed."""
        self._add(part, positions(part.names, self._names)[0])

    def add_batch(self, batch: Batch) -> None:
        numbers = positions(batch.names, self._names)[0]
        for part, in_batch in batch.parts:
            self._add(part, numbers[in_batch])

    def _add(self, part: Part, name_numbers: np.ndarray) -> None:
        self._warnings += part.warnings
        self.world_size = max(self.world_size, part.world_size)
        if not part.infos:
            return
        self.infos.update({info.rank: info for info in part.infos})
        _renumber(part, _NAME_COLUMNS, name_numbers)
        part.names = []
        self._share_groups(part)
        self._parts.append(part)
        if not part.unsettled:
            self._take_kernels(part)

    def _take_kernels(self, part: Part) -> None:
        self._kernels.add(part.kernels)
        part.kernels = Kernels.of()

    def _share_groups(self, part: Part) -> None:
        for at, group in enumerate(part.groups):
            known = self._groups.setdefault(group.key, group)
            if (group.recorded and not known.recorded) or (group.role and not known.role):
                members = known.members or group.members
                self._groups[group.key] = replace(
                    known, role=known.role or group.role, members=members, recorded=bool(members)
                )
            part.groups[at] = self._groups[group.key]

    def _settle(self) -> None:
        unsettled = [part for part in self._parts if part.unsettled]
        for settle in {part.unsettled.settle for part in unsettled if part.unsettled}:
            self._warnings += settle(unsettled, lambda texts: positions(texts, self._names)[0])
        for part in unsettled:
            self._share_groups(part)
            self._take_kernels(part)

    def extent(self) -> tuple[set[int], int, int]:
        """The steps taken in so far, and the first and last moment of communication."""
        steps = {
            int(step) for part in self._parts for table in (part.ops, part.step_times) for step in np.unique(table.step)
        }
        timed = [part.ops for part in self._parts if len(part.ops)]
        return (
            steps,
            min((int(ops.start.min()) for ops in timed), default=0),
            max((int(ops.end.max()) for ops in timed), default=0),
        )

    def finish(self) -> dict[str, Any]:
        """The fields of `Tables`."""
        self._settle()
        groups = self._merge_groups()
        self.world_size = max([self.world_size, *(max(group.members, default=0) + 1 for group in groups)])
        self._make_ranks_global(groups)
        settings: dict[str, Any] = {}
        for part in reversed(self._parts):
            settings.update(part.parallel_settings)
        fields: dict[str, Any] = {
            "names": list(self._names),
            "groups": groups,
            "parallel_settings": settings,
            "warnings": self._warnings + self._recorded_apart(),
            "simulated": any(part.simulated for part in self._parts),
            "partial": any(part.partial for part in self._parts),
        }
        blank = Tables()
        for name in TABLES:
            table = getattr(blank, name).join([getattr(part, name) for part in self._parts])
            for part in self._parts:
                setattr(part, name, None)
            if name != "links" and (table.rank[1:] < table.rank[:-1]).any():
                table = table.take(np.argsort(table.rank, kind="stable"))
            fields[name] = table
        return fields | {"kernels": self._kernels.finish()}

    def _recorded_apart(self) -> list[str]:
        """Captures that have no rank in common look like one, until their times are compared."""
        spans = sorted(
            (int(part.ops.start.min()), int(part.ops.end.max()), [info.rank for info in part.infos])
            for part in self._parts
            if len(part.ops) and part.ops.start[0] > _EARLIEST_DATE_NS
        )
        reach = spans[0][1] if spans else 0
        for at, (first, last, _) in enumerate(spans):
            if first - reach > MAX_GAP_NS:
                text = tr(
                    "Ranks {ranks} were recorded {minutes:,} minutes after the others ended: "
                    "they are different captures, or a host's clock is wrong"
                )
                later = [rank for *_, ranks in spans[at:] for rank in ranks]
                return [text.format(ranks=ranks_text(later, 8), minutes=(first - reach) // (60 * 10**9))]
            reach = max(reach, last)
        return []

    def _merge_groups(self) -> list[Group]:
        by_tag = defaultdict(list)
        for group in self._groups.values():
            if not group.key.startswith(TAG_PREFIX):
                by_tag[TAG_PREFIX + group.key[-3:].zfill(3)].append(group)
        number: defaultdict[str, int] = defaultdict(count().__next__)
        seen = defaultdict(set)
        for part in self._parts:
            keys = []
            for group in part.groups:
                # A kernel table knows only a tag, but metadata or another rank may know the whole group.
                fits = [
                    each
                    for each in by_tag.get(group.key, ())
                    if not each.recorded or part.infos[0].rank in each.members
                ]
                keys.append(fits[0].key if len(fits) == 1 else group.key)
            renumbered = positions(keys, number)[0]
            _renumber(part, ("group",), renumbered)
            part.own_positions = {int(renumbered[at]): value for at, value in part.own_positions.items()}
            part.group_sizes = {int(renumbered[at]): value for at, value in part.group_sizes.items()}
            if all(self._groups[key].recorded for key in keys):
                continue
            for pair in np.unique(part.ops.group.astype(np.int64) << 32 | part.ops.rank).tolist():
                seen[pair >> 32].add(pair & 0xFFFFFFFF)
        groups = [self._groups[key] for key in number]
        return [
            group if group.recorded else replace(group, members=tuple(sorted(seen[at])))
            for at, group in enumerate(groups)
        ]

    def _make_ranks_global(self, groups: list[Group]) -> None:
        """Peers and link ends are positions in a group. They also reveal members that were not collected."""
        local = [part for part in self._parts if part.group_local]
        sizes = np.array([len(group.members) for group in groups], np.int64)
        for part in local:
            for at, size in part.group_sizes.items():
                sizes[at] = max(sizes[at], size)
        positioned = [each for part in local for each in _positioned(part)]
        for each in positioned:
            np.maximum.at(sizes, each.group, each.position + 1)
        self.world_size = max([self.world_size, *sizes.tolist(), max(self.infos, default=-1) + 1])
        first = np.r_[0, np.cumsum(sizes)]
        rank_at = np.full(first[-1] + 1, UNKNOWN, np.int32)
        for at, group in enumerate(groups):
            if len(group.members) == sizes[at]:
                rank_at[first[at] : first[at + 1]] = group.members
            elif sizes[at] == self.world_size and not group.recorded:
                whole_job = self._size_is_stated(groups)
                if whole_job or _counts_from_rank_zero(at, groups, local):
                    rank_at[first[at] : first[at + 1]] = np.arange(sizes[at])
                    if whole_job or _ends_at(at, self.world_size, local):
                        groups[at] = replace(group, members=tuple(range(sizes[at])), recorded=True)
        for part in local:
            for at, group_rank in part.own_positions.items():
                if group_rank < sizes[at]:
                    rank_at[first[at] + group_rank] = part.infos[0].rank
        for each in positioned:
            table = getattr(each.part, each.table)
            ranks = np.full(len(table), UNKNOWN, np.int32)
            ranks[each.rows] = rank_at[first[each.group] + each.position]
            setattr(each.part, each.table, table.replace(**{each.column: ranks}))

    def _size_is_stated(self, groups: list[Group]) -> bool:
        """Otherwise `world_size` is only the most that any rank or position has shown."""
        return any(part.parallel_settings.get("world_size") == self.world_size for part in self._parts) or any(
            group.role and len(group.members) == self.world_size and group.recorded for group in groups
        )


class _Positioned(NamedTuple):
    """The rows of one of a part's columns that hold a position in their group."""

    part: Part
    table: str
    column: str
    rows: np.ndarray
    group: np.ndarray
    position: np.ndarray


def _positioned(part: Part) -> Iterator[_Positioned]:
    for name, columns in _RANK_COLUMNS.items():
        table = getattr(part, name)
        for column in columns if len(table) else ():
            position = getattr(table, column)
            if len(rows := ((position >= 0) & (position < MAX_RANK)).nonzero()[0]):
                yield _Positioned(part, name, column, rows, table.group[rows], position[rows].astype(np.int64))


def _counts_from_rank_zero(at: int, groups: list[Group], parts: list[Part]) -> bool:
    """Whether a group's positions are ranks. Seen from rank 0 alone, (0, 1) and (0, 8) look the same."""
    group_ranks = [
        (part.infos[0].rank, group_rank) for part in parts if (group_rank := _group_rank(part, at)) is not None
    ]
    if any(rank != group_rank for rank, group_rank in group_ranks):
        return False
    neighbours = (np.diff(groups[at].members) == 1).any()
    return bool(len(groups) == 1 or neighbours or any(group_rank for _, group_rank in group_ranks))


def _group_rank(part: Part, at: int) -> int | None:
    """The rank's own position in a group: as recorded, or the one end that all of its links share."""
    if at in part.own_positions:
        return part.own_positions[at]
    rows = (part.links.group == at) & (part.links.source >= 0) & (part.links.target >= 0)
    source, target = part.links.source[rows], part.links.target[rows]
    shared = [end for end in {*source[:1].tolist(), *target[:1].tolist()} if ((source == end) | (target == end)).all()]
    return shared[0] if len(shared) == 1 else None


def _ends_at(at: int, size: int, parts: list[Part]) -> bool:
    """Whether the group's size is recorded, or a link joins its last position to its first and so closes the ring."""
    for part in parts:
        ends = np.sort([part.links.source, part.links.target], axis=0)[:, part.links.group == at]
        if part.group_sizes.get(at) == size or (size > 2 and ((ends[0] == 0) & (ends[1] == size - 1)).any()):
            return True
    return False


def _renumber(part: Part, columns: tuple[str, ...], numbers: np.ndarray) -> None:
    for name, present in _tables_with(columns):
        if len(table := getattr(part, name)):
            setattr(part, name, table.replace(**{each: numbers.take(getattr(table, each)) for each in present}))


@cache
def _tables_with(columns: tuple[str, ...]) -> list[tuple[str, list[str]]]:
    blank = Tables()
    found = [(name, [each for each in columns if hasattr(getattr(blank, name), each)]) for name in TABLES]
    return [(name, present) for name, present in found if present]

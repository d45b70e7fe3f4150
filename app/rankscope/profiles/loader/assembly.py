"""Merges the parts read from each source into one cluster: shared names, shared groups, global ranks."""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count, repeat
from typing import Any

import numpy as np

from rankscope.formatting import ranks_text
from rankscope.i18n import tr
from rankscope.profiles.intervals import run_starts
from rankscope.profiles.loader.batch import NAME_COLUMNS, TABLES, Batch, Joined, renumber
from rankscope.profiles.loader.global_ranks import make_ranks_global
from rankscope.profiles.model import Group, Kernels, Ops, RankInfo, Tables
from rankscope.profiles.naming import TAG_PREFIX
from rankscope.profiles.part import Part, positions
from rankscope.profiles.spool import KernelSpool

MAX_GAP_NS = 600 * 10**9  # ranks further apart than this were not recorded together, or a clock is badly wrong
_EARLIEST_DATE_NS = 10**18  # smaller times count from a host's boot, and cannot be compared


class Assembly:
    def __init__(self) -> None:
        self.infos: dict[int, RankInfo] = {}
        self.world_size = 0
        self._joined: list[Joined] = []
        self._kernels = KernelSpool()
        self._names: dict[str, int] = {}
        self._groups: dict[str, Group] = {}
        self._warnings: list[str] = []

    def add(self, part: Part) -> None:
        """Take a part in as soon as it is read, so that its own copy of the names can be freed."""
        self._add([part], [Joined([part], part)] if part.infos else [], part.names)
        part.names = []

    def add_batch(self, batch: Batch) -> None:
        self._add(batch.parts, batch.joined, batch.names)

    def _add(self, parts: list[Part], joined: list[Joined], names: list[str]) -> None:
        numbers = self._numbers_of(names)
        for part in parts:
            self._warnings += part.warnings
            self.world_size = max(self.world_size, part.world_size)
            self.infos.update({info.rank: info for info in part.infos})
        for each in joined:
            renumber(each.tables, NAME_COLUMNS, numbers)
            for part in each.parts:
                self._share_groups(part)
            if not each.tables.unsettled:
                self._take_kernels(each.tables)
        self._joined += joined

    def _numbers_of(self, names: Sequence[str]) -> np.ndarray:
        """As `positions`, but quicker where most are new: each is offered the next number."""
        return np.fromiter(map(self._names.setdefault, names, map(len, repeat(self._names))), np.int32, len(names))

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
        unsettled = [each.tables for each in self._joined if each.tables.unsettled]
        for settle in {part.unsettled.settle for part in unsettled if part.unsettled}:
            self._warnings += settle(unsettled, self._numbers_of)
        for part in unsettled:
            self._share_groups(part)
            self._take_kernels(part)

    def rows_in_memory(self) -> tuple[int, int]:
        """Of operations, and of kernels."""
        return sum(len(each.tables.ops) for each in self._joined), self._kernels.waiting_rows

    def extent(self) -> tuple[set[int], int, int]:
        """The steps taken in so far, and the first and last moment of communication."""
        read = [each.tables for each in self._joined]
        steps = {int(step) for each in read for table in (each.ops, each.step_times) for step in np.unique(table.step)}
        timed = [each.ops for each in read if len(each.ops)]
        return (
            steps,
            min((int(ops.start.min()) for ops in timed), default=0),
            max((int(ops.end.max()) for ops in timed), default=0),
        )

    def finish(self) -> dict[str, Any]:
        """The fields of `Tables`."""
        self._settle()
        with ThreadPoolExecutor(1) as thread:  # a long copy, which leaves the interpreter free
            kernels = thread.submit(self._kernels.finish)
            fields = self._fields()
        return fields | {"kernels": kernels.result(), "warnings": self._warnings + _recorded_apart(fields["ops"])}

    def _fields(self) -> dict[str, Any]:
        groups = self._merge_groups()
        known_size = max([-1, *self.infos, *(max(group.members, default=0) for group in groups)]) + 1
        self.world_size = make_ranks_global(self._joined, groups, max(self.world_size, known_size))
        parts = [part for each in self._joined for part in each.parts]
        settings: dict[str, Any] = {}
        for part in reversed(parts):
            settings.update(part.parallel_settings)
        return {name: self._table(name) for name in TABLES} | {
            "names": list(self._names),
            "groups": groups,
            "parallel_settings": settings,
            "simulated": any(part.simulated for part in parts),
            "partial": any(part.partial for part in parts),
        }

    def _table(self, name: str) -> Any:
        table = getattr(Tables(), name).join([getattr(each.tables, name) for each in self._joined])
        for each in self._joined:
            setattr(each.tables, name, None)
        in_order = name == "links" or (table.rank[1:] >= table.rank[:-1]).all()
        return table if in_order else table.take(np.argsort(table.rank, kind="stable"))

    def _merge_groups(self) -> list[Group]:
        by_tag = defaultdict(list)
        for group in self._groups.values():
            if not group.key.startswith(TAG_PREFIX):
                by_tag[TAG_PREFIX + group.key[-3:].zfill(3)].append(group)

        def key_of(group: Group, rank: int) -> str:
            """A kernel table knows only a tag, but metadata or another rank may know the whole group."""
            fits = [each for each in by_tag.get(group.key, ()) if not each.recorded or rank in each.members]
            return fits[0].key if len(fits) == 1 else group.key

        number: defaultdict[str, int] = defaultdict(count().__next__)
        seen = defaultdict(set)
        for joined in self._joined:
            keys: list[str] = []
            for part in joined.parts:
                keys += (own := [key_of(group, part.infos[0].rank) for group in part.groups])
                renumbered = [number[key] for key in own]
                part.own_positions = {renumbered[at]: value for at, value in part.own_positions.items()}
                part.group_sizes = {renumbered[at]: value for at, value in part.group_sizes.items()}
            renumber(joined.tables, ("group",), positions(keys, number)[0])
            if all(self._groups[key].recorded for key in keys):
                continue
            pairs = joined.tables.ops.group.astype(np.int64) << 32 | joined.tables.ops.rank
            for pair in np.unique(pairs[run_starts(pairs)]).tolist():
                seen[pair >> 32].add(pair & 0xFFFFFFFF)
        groups = [self._groups[key] for key in number]
        return [
            group if group.recorded else replace(group, members=tuple(sorted(seen[at])))
            for at, group in enumerate(groups)
        ]


def _recorded_apart(ops: Ops) -> list[str]:
    """Captures that have no rank in common look like one, until their times are compared."""
    heads = run_starts(ops.rank)
    columns = ops.start[heads], np.maximum.reduceat(ops.end, heads), ops.rank[heads]
    spans = sorted(zip(*(each.tolist() for each in columns), strict=True))
    spans = [span for span in spans if span[0] > _EARLIEST_DATE_NS]
    reach = spans[0][1] if spans else 0
    for at, (first, last, _) in enumerate(spans):
        if first - reach > MAX_GAP_NS:
            text = tr(
                "Ranks {ranks} were recorded {minutes:,} minutes after the others ended: "
                "they are different captures, or a host's clock is wrong"
            )
            later = [rank for *_, rank in spans[at:]]
            return [text.format(ranks=ranks_text(later, 8), minutes=(first - reach) // (60 * 10**9))]
        reach = max(reach, last)
    return []

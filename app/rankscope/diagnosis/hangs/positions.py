"""How far each rank has got in each group.

Operations are matched on the group's name and the sequence number alone. A rank's own group numbers and record
numbers differ between ranks, and a ring that has wrapped, or a dump of unfinished work, may hold no entry of a group
at all. Its counters then stand in.
"""

from collections import defaultdict

import numpy as np

from rankscope.profiles.hang_records import GroupCounters, HangRecords, OpState, is_collective


class Positions:
    def __init__(self, records: HangRecords) -> None:
        self.records, self.ranks = records, records.ranks
        self.missing = tuple(rank for rank in range(records.world_size) if rank not in self.ranks)
        self.rows: defaultdict[str, dict[int, np.ndarray]] = defaultdict(dict)  # of a group's collectives, by rank
        self.with_transfers = {name for record in self.ranks.values() for name in record.with_transfers}
        self._counter_ids: dict[tuple[str, frozenset[str]], str] = {}
        for rank, record in self.ranks.items():
            operations, numbers = record.operations, frozenset(record.counters)
            groups = np.where(is_collective(operations["kind"]), operations["group"], -1)
            for at, name in enumerate(record.groups):
                self.rows[name][rank] = np.flatnonzero(groups == at)
            self._counter_ids |= {(name, numbers): number for name, number in record.counter_ids.items()}
        self._entered: dict[str, dict[int, int | None]] = {}
        self._common: dict[str, int] = {}
        self._furthest: dict[str, int] = {}
        self._completed: dict[str, int] = {}

    def has_members(self, group: str) -> bool:
        return group in self.records.groups and bool(self.records.groups[group].members)

    def members(self, group: str) -> tuple[int, ...]:
        """Unless they are recorded, the ranks that were seen using it."""
        return self.records.groups[group].members if self.has_members(group) else tuple(self.rows[group])

    def row_of(self, rank: int, group: str, seq: int) -> int | None:
        if (rows := self.rows[group].get(rank)) is None:
            return None
        found = rows[self.ranks[rank].operations["seq"][rows] == seq]
        return int(found[-1]) if len(found) else None

    def group_at(self, rank: int, row: int) -> str:
        return self.ranks[rank].groups[self.ranks[rank].operations["group"][row]]

    def entered(self, group: str) -> dict[int, int | None]:
        """The last collective that each member with a dump has issued; None if its dump does not tell."""
        if group not in self._entered:
            present = (rank for rank in self.members(group) if rank in self.ranks)
            self._entered[group] = {rank: self._last_entered(rank, group) for rank in present}
        return self._entered[group]

    def entered_by_all(self, group: str) -> int:
        if group not in self._common:
            self._common[group] = min((seq for seq in self.entered(group).values() if seq is not None), default=0)
        return self._common[group]

    def entered_by_any(self, group: str) -> int:
        if group not in self._furthest:
            self._furthest[group] = max(filter(None, self.entered(group).values()), default=0)
        return self._furthest[group]

    def completed(self, group: str) -> int:
        """The last collective that any member has completed for certain."""
        if group not in self._completed:
            self._completed[group] = max((self._last_completed(rank, group) for rank in self.entered(group)), default=0)
        return self._completed[group]

    def _counters(self, rank: int, group: str) -> GroupCounters | None:
        """None where sends and receives have moved them too."""
        record = self.ranks[rank]
        # Ranks that have the same numbers in use made their groups in the same order.
        number = record.counter_ids.get(group) or self._counter_ids.get((group, frozenset(record.counters)))
        is_taken = group not in record.counter_ids and number in record.counter_ids.values()
        return None if group in self.with_transfers or is_taken else record.counters.get(number or "")

    def _own(self, rank: int, group: str) -> np.ndarray:
        return self.ranks[rank].operations.take(self.rows[group].get(rank, np.arange(0)))

    def _last_entered(self, rank: int, group: str) -> int | None:
        record, own = self.ranks[rank], self._own(rank, group)
        if not record.counters and group in self.with_transfers and not record.runs_in_order:
            return None  # a status file numbers transfers and collectives together
        if len(own):
            return int(own["seq"].max())
        if record.is_whole:
            return 0
        counters = self._counters(rank, group)
        return counters.enqueued if counters else None

    def _last_completed(self, rank: int, group: str) -> int:
        own, counters = self._own(rank, group), self._counters(rank, group)
        done = int(own["seq"][own["state"] == OpState.DONE].max(initial=0))
        if counters and self.ranks[rank].runs_in_order:
            # The counter also moves when an operation fails.
            done = max(done, int((own["seq"][own["state"] != OpState.DONE] - 1).min(initial=counters.completed)))
        return done

"""Which operation each rank is stuck in.

On a device the host runs ahead, so a rank has many unfinished operations and is stuck in the oldest. With gloo an
operation that failed looks like one that went well, so one is also taken as open if a member never came to it.
"""

import numpy as np

from rankscope.diagnosis.hangs.positions import Positions
from rankscope.profiles.hang_records import (
    Collective,
    OpState,
    has_ended,
    is_collective,
    is_pending,
    is_transfer,
    is_unfinished,
    logged_kind,
)

LATE_SHARE = 0.9  # of the timeout: a rank that enters this long after the others was what they timed out on
MAX_FAILED_AT_ONCE = 256  # operations; a member that is further behind than this was dumped earlier
FEW_FAILED = 8  # as many as that, if the files' times say so too
RUNNING_NS = 500_000_000  # no unfinished operation older than this when it was dumped: the job was running
FILE_CLOCK_NS = 20_000_000  # a file's time may trail the clock by this much

# No member can finish these before every member has run them.
SYNCHRONISING = range(Collective.ALL_REDUCE, Collective.ALL_TO_ALL + 1)


class Stuck:
    """`rows` has the open operations of each rank that waits. The ranks of `overtaken` wait for nobody."""

    def __init__(self, positions: Positions, disagreements: dict[str, int]) -> None:
        self._positions, self._disagreements = positions, disagreements
        self.late: dict[int, tuple[int, int]] = {}  # rank -> the row that it entered too late, and by how long
        self.outdated: set[int] = set()  # dumped while the others were still running
        self.rows: dict[int, list[int]] = {}
        self.overtaken: dict[int, int] = {}  # rank -> the unfinished row that other members have completed
        self.presumed: set[int] = set()  # open only because a member left no dump
        self._timed_out = {event.rank for event in positions.records.logs.waits if is_collective(logged_kind(event))}
        self._open_from = {group: self._first_open(group) for group in list(positions.rows) if group}
        self._passed: dict[tuple[str, int], bool] = {}
        for rank, record in positions.ranks.items():
            if rows := (self._on_device if record.runs_in_order else self._on_host)(rank):
                self.rows[rank] = rows

    def was_running(self) -> bool:
        """Whether every dump caught its rank in an operation that had only just begun."""
        ages = []
        for rank, rows in self.rows.items():
            record = self._positions.ranks[rank]
            if not is_pending(record.operations["state"][rows[0]]) or not record.written_ns:
                return False
            ages.append(record.written_ns - int(record.operations["created"][rows[0]]))
        return bool(ages) and all(-FILE_CLOCK_NS < age < RUNNING_NS for age in ages)

    def is_scattered(self) -> bool:
        """Whether status files show a group at many places, which in a job that hangs only a dead rank's does."""
        positions = self._positions
        if not all(record.is_periodic for record in positions.ranks.values()):
            return False
        for group in list(positions.rows):
            places = [seq for seq in positions.entered(group).values() if seq is not None]
            if len(set(places)) > 2 and 2 * sum(seq >= max(places) - 1 for seq in places) <= len(places):
                return True
        return False

    def _first_open(self, group: str) -> int:
        """The first collective that some member did not enter, or not in time."""
        positions = self._positions
        entered = {rank: seq for rank, seq in positions.entered(group).items() if seq is not None}
        if not entered:
            return np.iinfo(np.int64).max
        leader = max(entered, key=entered.__getitem__)
        ahead = positions.ranks[leader].operations[positions.rows[group].get(leader, np.arange(0))]
        ahead = ahead[has_ended(ahead["state"])]
        for rank, seq in entered.items():
            if len(ahead) and ahead["seq"][-1] - seq > FEW_FAILED:
                written_earlier = 0 < positions.ranks[rank].written_ns < ahead["created"][-1]
                if written_earlier or ahead["seq"][-1] - seq > MAX_FAILED_AT_ONCE:
                    self.outdated.add(rank)
        common = min(seq for rank, seq in entered.items() if rank not in self.outdated or rank == leader)
        return common if self._note_late(group, common) else common + 1

    def _note_late(self, group: str, seq: int) -> bool:
        """A rank that wakes up after the others have timed out still makes its entry."""
        positions, gaps, timeout_ns = self._positions, {}, 0
        for rank, rows in positions.rows[group].items():
            record = positions.ranks[rank]
            at = np.flatnonzero(record.operations["seq"][rows] == seq)
            if len(at) and at[0] and (row := int(rows[at[0]])) in record.details:
                if record.operations["state"][row] == OpState.DONE and seq <= positions.completed(group):
                    return False
                # Since the group's last collective, so that the hosts' clocks need not agree.
                gaps[rank] = row, int(record.operations["created"][row] - record.operations["created"][rows[at[0] - 1]])
                timeout_ns = record.details[row].timeout_ns
        if not timeout_ns or any(
            row + FEW_FAILED < len(positions.ranks[rank].operations) for rank, (row, _) in gaps.items()
        ):
            return False
        soonest = min(gap for _, gap in gaps.values())
        late = {
            rank: (row, gap - soonest) for rank, (row, gap) in gaps.items() if gap - soonest > LATE_SHARE * timeout_ns
        }
        self.late |= late
        return bool(late)

    def _on_device(self, rank: int) -> list[int]:
        positions, operations = self._positions, self._positions.ranks[rank].operations
        end = self.late[rank][0] if rank in self.late else len(operations)
        rows = np.flatnonzero(is_unfinished(operations["state"][:end]))
        unfinished = operations[rows]
        for at in np.unique(unfinished["group"]).tolist():
            group = positions.ranks[rank].groups[at]
            limit = min(positions.completed(group), positions.entered_by_all(group))
            behind = (unfinished["group"] == at) & (unfinished["seq"] <= limit)
            for row in rows[behind & np.isin(unfinished["kind"], SYNCHRONISING)][:1].tolist():
                self.overtaken[rank] = min(row, self.overtaken.get(rank, row))
        if not len(rows) or is_collective(unfinished["kind"][0]):
            return rows[:1].tolist()
        batch = (unfinished["group"] == unfinished["group"][0]) & (unfinished["seq"] == unfinished["seq"][0])
        return rows[batch & is_transfer(unfinished["kind"])].tolist()

    def _on_host(self, rank: int) -> list[int]:
        """Groups work side by side here, so a rank may wait in several."""
        positions, record = self._positions, self._positions.ranks[rank]
        operations = record.operations[: self.late[rank][0]] if rank in self.late else record.operations
        if not len(operations) or rank in self.outdated:
            return []
        open_from = np.array([self._open_from.get(group, 0) for group in record.groups])[operations["group"]]
        unfinished = is_unfinished(operations["state"])
        if record.is_periodic:  # the last file of a rank that died shows an operation that the others have left behind
            unfinished &= operations["seq"] >= [positions.entered_by_any(group) for group in record.groups]
        rows = np.flatnonzero(unfinished | ((operations["state"] == OpState.ENDED) & (operations["seq"] >= open_from)))
        if len(rows):
            return sorted(rows[np.unique(operations["group"][rows], return_index=True)[1]].tolist())
        last = len(operations) - 1
        if operations["state"][last] != OpState.ENDED or rank in self.late:
            return []
        group, seq = positions.group_at(rank, last), int(operations["seq"][last])
        if self._disagreements.get(group) == seq:
            return [last]
        if self._was_passed(group, seq):
            return []
        if rank in self._timed_out:
            return [last]
        gone = set(positions.missing) - positions.records.unread
        if gone.intersection(positions.members(group)) if positions.has_members(group) else gone:
            self.presumed.add(rank)
            return [last]
        return []

    def _was_passed(self, group: str, seq: int) -> bool:
        """Whether a member has gone on from a collective."""
        if (group, seq) not in self._passed:
            positions = self._positions
            rows = ((positions.ranks[rank], positions.row_of(rank, group, seq)) for rank in positions.rows[group])
            self._passed[group, seq] = any(
                row is not None and row < len(record.operations) - 1 and has_ended(record.operations["state"][row])
                for record, row in rows
            )
        return self._passed[group, seq]

"""Who waits for whom. Ranks in the same operation are one node, so the graph grows with the groups, not the ranks.

rank 3 is in all_reduce 4 of group [2, 3], which rank 2 has not entered     GroupWait(ranks=(3,), waits_for=(2,))
rank 1 is in all_reduce 4 of group [1, 3], which rank 3 has not entered     GroupWait(ranks=(1,), waits_for=(3,))
"""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from rankscope.diagnosis.hangs.mismatches import mismatch_at
from rankscope.diagnosis.hangs.positions import Positions
from rankscope.diagnosis.hangs.stuck import SYNCHRONISING, Stuck
from rankscope.diagnosis.hangs.study import Doubt, GroupWait, HangFault
from rankscope.profiles.hang_records import NOT_KNOWN, Collective, OpState, is_transfer, is_unfinished, logged_kind


class WaitGraph:
    def __init__(self, positions: Positions, stuck: Stuck) -> None:
        self._positions, self._stuck = positions, stuck
        self.waits: list[GroupWait] = []
        self.mismatches: list[HangFault] = []
        self.idle = [rank for rank in positions.ranks if rank not in stuck.rows and rank not in stuck.outdated]
        collectives: defaultdict[tuple[str, int], dict[int, int]] = defaultdict(dict)
        transfers: dict[tuple[int, int], int | None] = {}  # by rank and row, the peer
        for rank, rows in stuck.rows.items():
            for row in rows:
                operation = positions.ranks[rank].operations[row]
                if is_transfer(operation["kind"]):
                    transfers[rank, row] = self._peer(rank, row)
                elif rank not in stuck.overtaken:
                    collectives[positions.group_at(rank, row), int(operation["seq"])][rank] = row
        for (group, seq), inside in collectives.items():
            self._add_collective(group, seq, inside)
        self._add_transfers(transfers)
        self._add_logged_transfers()

    def awaited_later(self, waiting: set[int]) -> dict[int, GroupWait]:
        """Idle ranks that miss a collective which others have queued behind the one that they are in.

        A sound host runs ahead until its device holds it up, so in a job that hangs it has something unfinished.
        """
        positions, found = self._positions, {}
        for rank in self.idle:
            if rank in waiting or not positions.ranks[rank].runs_in_order:
                continue
            groups = (name for name, group in positions.records.groups.items() if rank in group.members)
            if wait := next(filter(None, (self._queued_without(rank, group) for group in groups)), None):
                found[rank] = wait
        return found

    def _queued_without(self, rank: int, group: str) -> GroupWait | None:
        positions = self._positions
        for other, rows in positions.rows.get(group, {}).items():
            own = positions.ranks[other].operations[rows]
            own = own[is_unfinished(own["state"]) & np.isin(own["kind"], SYNCHRONISING)]
            own = own[own["seq"] > (positions.entered(group).get(rank) or 0)]
            if len(own) and other not in self._stuck.overtaken:
                return GroupWait(group, int(own["seq"][0]), Collective(own["kind"][0]), (other,), (rank,))
        return None

    def _add_logged_transfers(self) -> None:
        """A send or a receive that the recorder leaves out may still be in the traceback of a timeout."""
        events = self._positions.records.logs.waits
        silent = tuple(sorted({*self.idle, *self._positions.missing} - {event.rank for event in events}))
        kinds = {event.rank: logged_kind(event) for event in reversed(events)}
        for kind in (Collective.SEND, Collective.RECV) if silent else ():
            if ranks := tuple(rank for rank in self.idle if kinds.get(rank) is kind):
                self.waits.append(GroupWait("", 0, kind, ranks, silent, Doubt.UNKNOWN_PEER))

    def _add_collective(self, group: str, seq: int, inside: dict[int, int]) -> None:
        positions = self._positions
        absent = []
        for rank in positions.members(group):
            if rank not in inside and self._is_absent(rank, group, seq, inside):
                absent.append(rank)
        doubt = Doubt.NONE
        if not absent and not positions.has_members(group):
            absent, doubt = self._possible_members(group, seq), Doubt.UNKNOWN_MEMBERS
        # Without a sequence number, two operations are compared only for want of a better lead.
        queued = {rank: row for rank in absent if (row := positions.row_of(rank, group, seq)) is not None}
        mismatch = mismatch_at(positions, group, seq, inside | queued) if seq or not absent else None
        if mismatch and mismatch.wait:
            self.mismatches.append(mismatch)
            waits_for = {*mismatch.wait.waits_for, *(() if doubt else absent)}
            if ranks := tuple(rank for rank in mismatch.wait.ranks if rank in inside):
                self.waits.append(replace(mismatch.wait, ranks=ranks, waits_for=tuple(sorted(waits_for))))
            return
        kind = max(Collective(positions.ranks[rank].operations["kind"][row]) for rank, row in inside.items())
        self.waits.append(
            GroupWait(group, seq, kind, tuple(sorted(inside)), tuple(absent), doubt if absent else Doubt.NONE)
        )

    def _is_absent(self, rank: int, group: str, seq: int, inside: dict[int, int]) -> bool:
        """Adds the rank to those inside if it is there and has already given up."""
        positions, stuck = self._positions, self._stuck
        if rank not in positions.ranks:
            return True
        if rank in stuck.outdated:
            return False
        record, row = positions.ranks[rank], positions.row_of(rank, group, seq)
        if row is None:
            return (positions.entered(group)[rank] or 0) < seq
        if is_unfinished(record.operations["state"][row]) or (rank in stuck.late and row >= stuck.late[rank][0]):
            return True  # issued, but behind something else
        if record.operations["state"][row] == OpState.ENDED and row == len(record.operations) - 1:
            inside[rank] = row
        return False

    def _possible_members(self, group: str, seq: int) -> list[int]:
        """Ranks that wait nowhere and whose dumps would not show that they belong to the group."""
        positions = self._positions
        unseen = [
            rank
            for rank in self.idle
            if rank not in positions.rows[group] and (seq <= 1 or not positions.ranks[rank].is_whole)
        ]
        return sorted([*positions.missing, *unseen])

    def _peer(self, rank: int, row: int) -> int | None:
        positions = self._positions
        group, at = positions.group_at(rank, row), int(positions.ranks[rank].operations["peer"][row])
        members = positions.members(group) if positions.has_members(group) else ()
        if len(members) == 2 and rank in members:
            return members[members[0] == rank]
        return members[at] if at != NOT_KNOWN and at < len(members) else None

    def _add_transfers(self, peers: dict[tuple[int, int], int | None]) -> None:
        positions = self._positions
        facts = {key: (positions.group_at(*key), positions.ranks[key[0]].operations[key[1]]) for key in peers}
        posted = {(group, rank, peers[rank, row], int(op["kind"])) for (rank, row), (group, op) in facts.items()}
        unmet: defaultdict[int, list[GroupWait]] = defaultdict(list)
        met: dict[int, GroupWait] = {}
        for (rank, row), peer in peers.items():
            group, operation = facts[rank, row]
            kind = Collective(operation["kind"])
            wait = GroupWait(group, int(operation["seq"]), kind, (rank,), ())
            answers = {Collective.SEND, Collective.RECV, Collective.SEND_RECV} - ({kind} - {Collective.SEND_RECV})
            if peer is None:
                unmet[rank] = [replace(wait, waits_for=self._possible_peers(rank, group), doubt=Doubt.UNKNOWN_PEER)]
            elif any((group, peer, rank, answer) in posted for answer in answers):
                met[rank] = replace(wait, ranks=tuple(sorted({rank, peer})))
            else:
                unmet[rank].append(replace(wait, waits_for=(peer,)))
        for rank, waits in unmet.items():
            if rank not in self._stuck.overtaken:
                self.waits.append(replace(waits[0], waits_for=tuple(sorted({r for w in waits for r in w.waits_for}))))
        pairs = {}
        for rank, wait in met.items():
            if rank in unmet or rank in self._stuck.overtaken:
                continue
            # A batch runs as a whole, so the peer's half may be held up by another part of its batch.
            if held := tuple(peer for peer in wait.ranks if peer in unmet or peer in self._stuck.overtaken):
                self.waits.append(replace(wait, ranks=(rank,), waits_for=held))
            else:
                pairs[wait.group, wait.ranks] = wait
        self.waits += pairs.values()

    def _possible_peers(self, rank: int, group: str) -> tuple[int, ...]:
        positions = self._positions
        members = positions.members(group) if positions.has_members(group) else (*positions.missing, *positions.ranks)
        return tuple(sorted(set(members) - {rank}))

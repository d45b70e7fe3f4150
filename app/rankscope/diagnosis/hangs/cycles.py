"""Waits that wait for one another in a cycle and for nothing else, and who is to blame for them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, KeysView, Mapping, Sequence

import numpy as np

from rankscope.diagnosis.hangs.habits import breaks_habit, has_left_loop
from rankscope.diagnosis.hangs.positions import Positions
from rankscope.diagnosis.hangs.stuck import SYNCHRONISING, Stuck
from rankscope.diagnosis.hangs.study import Doubt, GroupWait, HangFault, HangKind
from rankscope.profiles.hang_records import NOT_KNOWN, OpState, is_transfer, is_unfinished

RECENT = 3  # operations, up to the one that it is in, among which a rank may have left its usual order


def closed_cycles(waits: Sequence[GroupWait], blamed: Collection[int]) -> list[list[GroupWait]]:
    """Leaves out whatever waits, however indirectly, for a rank in `blamed`."""
    waits_of = defaultdict(set)
    for at, wait in enumerate(waits):
        for rank in wait.ranks:
            waits_of[rank].add(at)
    ahead = {at: {other for rank in wait.waits_for for other in waits_of[rank]} for at, wait in enumerate(waits)}
    behind: dict[int, set[int]] = {at: set() for at in ahead}
    for at, others in ahead.items():
        for other in others:
            behind[other].add(at)
    ends = (at for at, wait in enumerate(waits) if not ahead[at] or any(rank in blamed for rank in wait.waits_for))
    unexplained, cycles = ahead.keys() - _reached(ends, behind), []
    while unexplained:
        start = min(unexplained)
        while beyond := _reached([start], ahead) - _reached([start], behind):
            start = min(beyond)
        cycles.append([waits[at] for at in _reached([start], ahead)])
        unexplained -= _reached([start], behind)
    return cycles


def _reached(starts: Iterable[int], edges: Mapping[int, set[int]]) -> KeysView[int]:
    """In the order in which they are met."""
    queue = list(starts)
    seen = dict.fromkeys(queue)
    for at in queue:
        fresh = sorted(other for other in edges[at] if other not in seen)
        seen |= dict.fromkeys(fresh)
        queue += fresh
    return seen.keys()


def cycle_fault(positions: Positions, stuck: Stuck, cycle: list[GroupWait]) -> HangFault:
    """Blames the ranks that left their usual order, or else the fewest that would have to change theirs."""
    awaited = {rank for wait in cycle for rank in wait.waits_for}
    sides = [[rank for rank in wait.ranks if rank in awaited and rank in stuck.rows] for wait in cycle]
    rows = {rank: stuck.rows[rank][0] for side in sides for rank in side}
    odd = [
        rank
        for rank, row in rows.items()
        if any(breaks_habit(positions.ranks[rank], at) for at in range(max(0, row + 1 - RECENT), row + 1))
    ]
    transfers = [wait for wait in cycle if is_transfer(wait.kind)]
    if not 0 < len(odd) < len(rows):
        # A device that has stopped seems to wait for its peer, which has long done its half.
        answered = [each for each in transfers if each.ranks[0] in rows and _was_answered(positions, each, rows)]
        if answered:
            return HangFault(HangKind.DEVICE_STUCK, tuple(sorted(wait.ranks[0] for wait in answered)), answered[0])
        smallest = [side for side in sides if len(side) == min(map(len, sides))]
        odd = smallest[0] if len(smallest) == 1 and not transfers else []
    culprits = tuple(sorted(odd or awaited))
    if odd and all(has_left_loop(positions.ranks[rank], rows[rank]) for rank in odd):
        missed = next(wait for wait in cycle if odd[0] in wait.waits_for)
        return HangFault(HangKind.UNEVEN_DATA, culprits, missed, rows={rank: rows[rank] for rank in odd})
    return HangFault(HangKind.CYCLE, culprits, cycle[0], Doubt.NONE if odd else Doubt.TIE, cycle=tuple(cycle))


def _was_answered(positions: Positions, wait: GroupWait, rows: dict[int, int]) -> bool:
    """Whether the peer has completed the other half of a send or a receive."""
    if wait.doubt or len(wait.waits_for) != 1 or wait.waits_for[0] not in positions.ranks:
        return False
    rank, peer, members = wait.ranks[0], wait.waits_for[0], positions.members(wait.group)
    own, theirs = positions.ranks[rank], positions.ranks[peer]
    if starts := _common_start(positions, rank, peer, rows[rank]):
        issued = _transfers(positions, rank, wait.group, members.index(peer), starts[0])
        done = _transfers(positions, peer, wait.group, members.index(rank), starts[1])
        if len(members) == 2 or own.operations["peer"][rows[rank]] != NOT_KNOWN:
            return bool((theirs.operations["state"][done] == OpState.DONE).sum() >= (issued <= rows[rank]).sum())
    if len(members) != 2:
        return False
    # In a group of two, both ranks number their transfers alike.
    pending = theirs.operations[_transfers(positions, peer, wait.group, members.index(rank), 0)]
    if len(pending := pending[is_unfinished(pending["state"])]):
        return bool(pending["seq"].min() > wait.seq)
    counters = theirs.counters.get(theirs.counter_ids.get(wait.group, ""))
    has_collectives = any(map(len, positions.rows[wait.group].values()))
    return counters is not None and not has_collectives and counters.completed >= wait.seq


def _common_start(positions: Positions, rank: int, peer: int, before: int) -> tuple[int, int] | None:
    """A row of each from which their transfers can be counted: a collective that both completed, or the first."""
    own = positions.ranks[rank].operations[:before]
    if positions.ranks[rank].is_whole and positions.ranks[peer].is_whole:
        return 0, 0
    for row in np.flatnonzero((own["state"] == OpState.DONE) & np.isin(own["kind"], SYNCHRONISING))[::-1].tolist():
        if (other := positions.row_of(peer, positions.group_at(rank, row), int(own["seq"][row]))) is not None:
            return row, other
    return None


def _transfers(positions: Positions, rank: int, group: str, peer_at: int, start: int) -> np.ndarray:
    record = positions.ranks[rank]
    operations = record.operations[start:]
    in_group = operations["group"] == (record.groups.index(group) if group in record.groups else -1)
    with_peer = np.isin(operations["peer"], (peer_at, NOT_KNOWN))
    return start + np.flatnonzero(in_group & with_peer & is_transfer(operations["kind"]))

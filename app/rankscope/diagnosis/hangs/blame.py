"""Follows the waits to the ranks that wait for nobody, and says what kind of fault each is."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

from rankscope.diagnosis.hangs.cycles import closed_cycles, cycle_fault
from rankscope.diagnosis.hangs.mismatches import mismatch_at
from rankscope.diagnosis.hangs.positions import Positions
from rankscope.diagnosis.hangs.stuck import Stuck
from rankscope.diagnosis.hangs.study import Doubt, GroupWait, HangFault, HangKind
from rankscope.diagnosis.hangs.waits import WaitGraph
from rankscope.logs import LogReport, Symptom
from rankscope.logs.events import CAUSES
from rankscope.profiles.hang_records import Collective, OpState, has_ended, is_collective, is_transfer

_FIRM = (Doubt.NONE, Doubt.HIDDEN_TRANSFERS, Doubt.TIE)  # at least one of the ranks is at fault for certain


@dataclass
class Blame:
    faults: list[HangFault] = field(default_factory=list)
    asides: list[HangFault] = field(default_factory=list)  # worth a note, but not what the job hangs on


def assign_blame(positions: Positions, stuck: Stuck, graph: WaitGraph, disagreements: dict[str, int]) -> Blame:
    blame = Blame([*graph.mismatches, *_stuck_devices(positions, stuck, graph)])
    blame.faults += _absentees(positions, stuck, graph, {rank for fault in blame.faults for rank in fault.ranks})
    disputed = {(fault.wait.group, fault.wait.seq) for fault in graph.mismatches if fault.wait}
    unfinished = [wait for wait in graph.waits if not wait.waits_for and (wait.group, wait.seq) not in disputed]
    blame.faults += [_unfinished(positions, stuck, wait) for wait in unfinished]
    blamed = {rank for fault in blame.faults for rank in fault.ranks}
    blame.faults += [cycle_fault(positions, stuck, cycle) for cycle in closed_cycles(graph.waits, blamed)]
    _weigh_earlier_mismatches(blame, positions, {each for each in disagreements.items() if each not in disputed})
    if any(fault.kind is not HangKind.NO_DUMP and fault.doubt in _FIRM for fault in blame.faults):
        # A dump may be missing only because nobody collected it, and a guess counts for little beside a fact.
        blame.asides += [fault for fault in blame.faults if fault.kind is HangKind.NO_DUMP]
        guesses = (Doubt.UNKNOWN_MEMBERS, Doubt.UNKNOWN_PEER)
        blame.faults = [
            each for each in blame.faults if each.kind is not HangKind.NO_DUMP and each.doubt not in guesses
        ]
    _set_aside_open_transfers(blame)
    _weigh_logged_errors(blame, positions.records.logs)
    blame.faults = _merged(blame.faults)
    return blame


def _set_aside_open_transfers(blame: Blame) -> None:
    """A transfer may be posted long before it is needed, so ranks can seem to hold one another up in transfers."""
    if any(not fault.doubt for fault in blame.faults):
        for fault in [each for each in blame.faults if each.doubt in (Doubt.TIE, Doubt.ALL_ALIKE)]:
            if any(wait and is_transfer(wait.kind) for wait in (fault.wait, *fault.cycle)):
                blame.faults.remove(fault)
                blame.asides.append(fault)


def _stuck_devices(positions: Positions, stuck: Stuck, graph: WaitGraph) -> list[HangFault]:
    """A rank whose dump was only taken a moment earlier looks the same, but nobody waits for that one.

    Once one is awaited the job is known to stand still, and then no dump was taken too early.
    """
    is_awaited = any(rank in stuck.overtaken for wait in graph.waits for rank in wait.waits_for)
    faults = []
    for rank, row in stuck.overtaken.items():
        operations = positions.ranks[rank].operations
        if is_awaited or (operations["state"] == OpState.FAILED).any():
            seq, kind = int(operations["seq"][row]), Collective(operations["kind"][row])
            wait = GroupWait(positions.group_at(rank, row), seq, kind, (rank,), ())
            faults.append(HangFault(HangKind.DEVICE_STUCK, (rank,), wait))
    return faults


def _absentees(positions: Positions, stuck: Stuck, graph: WaitGraph, blamed: set[int]) -> list[HangFault]:
    waiting = {rank for wait in graph.waits for rank in wait.ranks} | blamed
    awaited_in: dict[int, GroupWait] = {}
    for wait in sorted(graph.waits, key=lambda wait: (bool(wait.doubt), is_transfer(wait.kind), -len(wait.ranks))):
        for rank in wait.waits_for:
            if rank not in waiting and rank not in stuck.outdated:
                awaited_in.setdefault(rank, wait)
    if awaited_in or stuck.overtaken:
        awaited_in = graph.awaited_later(waiting) | awaited_in
    idle = _least_excused([rank for rank in awaited_in if rank in positions.ranks], positions.records.logs)
    gone = _least_excused([rank for rank in awaited_in if rank not in positions.ranks], positions.records.logs)
    gone = [rank for rank in gone if rank not in positions.records.unread] or gone
    hidden = len(idle) > 1 and sum(positions.ranks[rank].hides_transfers for rank in idle) > 1
    faults = []
    for rank in idle:
        doubt = awaited_in[rank].doubt if len(idle) + len(gone) > 1 else Doubt.NONE
        doubt = doubt or (Doubt.HIDDEN_TRANSFERS if hidden else Doubt.NONE)
        faults.append(HangFault(HangKind.NEVER_ENTERED, (rank,), awaited_in[rank], doubt))
    for rank in gone:
        is_sure = len(gone) == 1 and not stuck.presumed >= set(awaited_in[rank].ranks)
        doubt = (
            Doubt.UNREAD if rank in positions.records.unread else Doubt.NONE if is_sure else Doubt.MAY_BE_UNCOLLECTED
        )
        faults.append(HangFault(HangKind.NO_DUMP, (rank,), awaited_in[rank], doubt))
    return sorted(faults, key=lambda fault: fault.wait not in graph.waits)


def _least_excused(ranks: list[int], logs: LogReport) -> list[int]:
    """A rank that logged a timeout was waiting, in something that its dump does not show."""
    excuses: Counter[int | None] = Counter()
    for event in logs.waits:
        excuses[event.rank] = max(excuses[event.rank], 2 if event.symptom is Symptom.TIMEOUT else 1)
    least = min((excuses[rank] for rank in ranks), default=0)
    return [rank for rank in ranks if excuses[rank] == least]


def _unfinished(positions: Positions, stuck: Stuck, wait: GroupWait) -> HangFault:
    """Every member has issued the operation."""
    inside = [rank for rank in wait.ranks if rank in stuck.rows]
    states = {rank: positions.ranks[rank].operations["state"][stuck.rows[rank][0]] for rank in inside}
    queued = tuple(rank for rank in inside if states[rank] == OpState.QUEUED)
    if queued and OpState.STARTED in states.values():
        return HangFault(HangKind.DEVICE_STUCK, queued, wait)
    if is_collective(wait.kind):
        if (
            wait.seq
            and positions.completed(wait.group) >= wait.seq
            and 2 * len(inside) <= len(positions.members(wait.group))
        ):
            return HangFault(HangKind.DEVICE_STUCK, wait.ranks, wait)
        issued = {rank: positions.entered(wait.group).get(rank) or 0 for rank in inside}
        behind = tuple(rank for rank in inside if issued[rank] < max(issued.values()))
        if 0 < 2 * len(behind) <= len(inside) and positions.ranks[behind[0]].runs_in_order:
            return HangFault(HangKind.NOBODY_FINISHED, behind, wait, Doubt.SHORTER_QUEUE)
    return HangFault(HangKind.NOBODY_FINISHED, wait.ranks, wait, Doubt.ALL_ALIKE)


def _weigh_earlier_mismatches(blame: Blame, positions: Positions, places: set[tuple[str, int]]) -> None:
    """A mismatch that did not block explains a later hang of the same ranks, and is a fault even without one."""
    is_explained = any(fault.doubt in _FIRM for fault in blame.faults)
    for group, seq in sorted(places):
        found = {rank: positions.row_of(rank, group, seq) for rank in positions.rows[group]}
        rows = {rank: row for rank, row in found.items() if row is not None}
        if not (fault := mismatch_at(positions, group, seq, rows)):
            continue
        states = [positions.ranks[rank].operations["state"][row] for rank, row in rows.items()]
        fault = replace(fault, went_on=any(map(has_ended, states)))
        explained = [each for each in blame.faults if set(each.ranks) <= set(fault.ranks) and not fault.doubt]
        if fault.went_on and (explained or not is_explained):
            blame.faults = [fault, *(each for each in blame.faults if each not in explained)]
        else:
            blame.asides.append(fault)


def _weigh_logged_errors(blame: Blame, logs: LogReport) -> None:
    """An error says why a rank stayed away. Where the dumps firmly blame others, it is only a consequence."""
    absent = (HangKind.NEVER_ENTERED, HangKind.NO_DUMP, HangKind.DEVICE_STUCK, HangKind.NOBODY_FINISHED)
    suspects = {rank: fault for fault in blame.faults if fault.kind in absent for rank in fault.ranks}
    errors = [error for error in logs.errors if error.rank in suspects and error.symptom in CAUSES]
    firm = [fault for fault in blame.faults if not fault.doubt and fault.kind is not HangKind.NO_DUMP]
    if not errors and not firm:
        errors = [
            error for error in logs.errors if not blame.faults or (error.symptom in CAUSES and error.rank is not None)
        ]
    if not errors:
        blame.asides += [
            HangFault(HangKind.CRASHED, (), error=error) for error in logs.errors[:1] if error.symptom in CAUSES
        ]
        return
    first = errors[0]
    ranks = tuple(sorted({each.rank for each in errors if each.symptom is first.symptom and each.rank is not None}))
    wait = suspects[first.rank].wait if first.rank in suspects else None
    others = [fault for fault in firm if not set(fault.ranks) & {error.rank for error in errors}]
    blame.faults = [HangFault(HangKind.CRASHED, ranks, wait, error=first), *others]


def _merged(faults: list[HangFault]) -> list[HangFault]:
    """One of each kind, firm ones first, told by its first case."""
    alike: defaultdict[tuple[HangKind, Doubt], list[HangFault]] = defaultdict(list)
    for fault in faults:
        alike[fault.kind, fault.doubt].append(fault)
    merged = [
        replace(cases[0], ranks=tuple(sorted({rank for case in cases for rank in case.ranks})))
        for cases in alike.values()
    ]
    return sorted(merged, key=lambda fault: bool(fault.doubt))

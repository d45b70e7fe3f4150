"""Faults in words."""

import re
import textwrap
from collections.abc import Iterable
from dataclasses import replace

from rankscope.diagnosis.findings import Cause, Finding
from rankscope.diagnosis.hangs.habits import has_left_loop
from rankscope.diagnosis.hangs.study import Doubt, GroupWait, HangFault, HangKind, HangStudy
from rankscope.formatting import duration_text, ranks_text
from rankscope.i18n import mark, tr
from rankscope.logs import Symptom, symptom_title
from rankscope.profiles.hang_records import DEFAULT_GROUP, Collective, HangRecords, RankRecord, is_transfer
from rankscope.profiles.model import ClusterProfile

SHOWN_RUNS = 8
SHOWN_FRAMES = 3
DESCRIBED_CULPRITS = 3

_LIBRARY = re.compile(r"(?:^|[/\\])torch(?:_npu)?[/\\]|^<frozen|^\?\?|\.(?:cpp|h|c|so):\d+ in |^:\d+ in ")
_TITLES = {
    HangKind.CRASHED: mark("Failed with an error"),
    HangKind.NEVER_ENTERED: mark("Never entered"),
    HangKind.NO_DUMP: mark("Left no record"),
    HangKind.DIFFERENT_COLLECTIVE: mark("Different collective"),
    HangKind.DIFFERENT_ARGUMENTS: mark("Different sizes or types"),
    HangKind.UNEVEN_DATA: mark("Uneven data"),
    HangKind.DEVICE_STUCK: mark("Stuck device"),
    HangKind.CYCLE: mark("Cycle of waits"),
    HangKind.NOBODY_FINISHED: mark("Nobody finished"),
}
# Each reads well after one rank and after several.
_HEADLINES = {
    HangKind.NEVER_ENTERED: mark("{who} never entered {operation}."),
    HangKind.NO_DUMP: mark("{who} left no dump, and the others stopped at {operation}."),
    HangKind.DIFFERENT_COLLECTIVE: mark("{who} entered a different collective in place of {operation}."),
    HangKind.DIFFERENT_ARGUMENTS: mark("{who} entered {operation} with other sizes or types."),
    HangKind.UNEVEN_DATA: mark("{who} left the training loop early, as when data runs out, and missed {operation}."),
    HangKind.DEVICE_STUCK: mark("{who} issued {operation}, but the device never got through it."),
    HangKind.CYCLE: mark("{who} entered operations in an order that deadlocks: the waits form a cycle."),
    HangKind.NOBODY_FINISHED: mark(
        "Everybody entered {operation} and nobody finished: suspect the network or a device."
    ),
}
_HEADLINES_ACROSS_GROUPS = {
    HangKind.NEVER_ENTERED: mark("{who} never entered operations that others wait in, such as {operation}."),
    HangKind.DEVICE_STUCK: mark("{who} issued operations that their devices never got through, such as {operation}."),
}
_ADVICE = {
    HangKind.NEVER_ENTERED: mark(
        "Read the rank's log and take its stack with py-spy dump: look for a blocked data loader, a lock, "
        "a held GIL, slow storage, or data that ran out."
    ),
    HangKind.NO_DUMP: mark(
        "The process probably died. Read the end of its log, and its host's dmesg for the OOM killer or a device fault."
    ),
    HangKind.DIFFERENT_COLLECTIVE: mark(
        "Compare the two stacks, and find the branch or the caught exception that only some ranks take."
    ),
    HangKind.DIFFERENT_ARGUMENTS: mark(
        "Give the tensor the same shape and dtype on every rank. TORCH_DISTRIBUTED_DEBUG=DETAIL checks each call."
    ),
    HangKind.UNEVEN_DATA: mark(
        "Give every rank the same number of batches (drop_last, or a padding sampler), or use DDP's join(). "
        "If the counts are equal, look for a collective that only some ranks call."
    ),
    HangKind.DEVICE_STUCK: mark(
        "Check the card (dmesg for Xid, nvidia-smi or npu-smi) and the rank's log for a device error. "
        "If it happens again, take the host out of the job."
    ),
    HangKind.CYCLE: mark("Make every rank issue its operations in the same order, across all groups."),
    HangKind.NOBODY_FINISHED: mark(
        "Test the links and cards of these ranks (nccl-tests or hccl_test), and read their hosts' dmesg. "
        "NCCL_DEBUG=INFO or HCCL's plog shows which connection stalled."
    ),
}
_ERROR_ADVICE = {
    Symptom.OUT_OF_MEMORY: mark("Lower its memory use: a smaller micro-batch, recomputation or more sharding."),
    Symptom.DEVICE_ERROR: _ADVICE[HangKind.DEVICE_STUCK],
    Symptom.KILLED: mark("Read its host's dmesg. SIGKILL mostly comes from the OOM killer or a memory limit."),
}
_DOUBTS = {
    Doubt.TIE: mark("These are candidates: the ranks disagree, and nothing shows which of them are right."),
    Doubt.UNNUMBERED: mark("This is not certain: the logs give no group and no sequence number to compare."),
    Doubt.HIDDEN_TRANSFERS: mark(
        "These are candidates: gloo records no send or receive, so one of them may only be waiting for another. "
        "Add their logs to tell them apart."
    ),
    Doubt.UNKNOWN_MEMBERS: mark("These are candidates: they wait nowhere, but the group's members are not recorded."),
    Doubt.UNKNOWN_PEER: mark("These are candidates: they wait nowhere, but the transfer's peer is not recorded."),
    Doubt.MAY_BE_UNCOLLECTED: mark(
        "This is not certain: a file that nobody collected looks the same as one that was never written."
    ),
    Doubt.UNREAD: mark(
        "This is not certain: every dump that was read shows a rank that waits, and this one was not read."
    ),
    Doubt.ALL_ALIKE: mark("These are candidates: their records are alike, so none can be singled out."),
    Doubt.SHORTER_QUEUE: mark(
        "Any member may be at fault. Those named are the first to check: their hosts stopped issuing work sooner."
    ),
}


def kind_title(kind: HangKind) -> str:
    return tr(_TITLES[kind])


def who_text(ranks: Iterable[int], most: int = SHOWN_RUNS) -> str:
    ranks = list(ranks)
    return (tr("Rank {ranks}") if len(ranks) == 1 else tr("Ranks {ranks}")).format(ranks=ranks_text(ranks, most))


def call_text(kind: int, seq: int) -> str:
    name = tr("collective") if kind == Collective.UNKNOWN else Collective(kind).name.lower()
    return f"{name} #{seq}" if seq else name


def group_text(records: HangRecords, group: str) -> str:
    role = records.groups[group].role if group in records.groups else ""
    if role == "default_pg" or (group == DEFAULT_GROUP and not role):
        return tr("the default group")
    if not group:
        return tr("an unrecorded group")
    name = group if role in ("", "undefined") else f"{group} ({role})"
    return tr("group {name}").format(name=name)


def operation_text(records: HangRecords, wait: GroupWait) -> str:
    text = tr("{call} of {group}")
    return text.format(call=call_text(wait.kind, wait.seq), group=group_text(records, wait.group))


def arguments_text(record: RankRecord, row: int) -> str:
    operation = record.operations[row]
    elements = f"[{operation['elements']}]" if operation["elements"] >= 0 else ""
    sizes = record.details[row].sizes if row in record.details else elements
    return f"{sizes} {record.dtypes[operation['dtype']]}".strip()


def own_frames(stack: tuple[str, ...]) -> list[str]:
    """The user's code, if the stack has any."""
    return [frame for frame in stack if not _LIBRARY.search(frame)] or list(stack)


def last_row(records: HangRecords, study: HangStudy, fault: HangFault, rank: int) -> int | None:
    """The operation that tells most about a culprit."""
    if rank not in records.ranks or not len(records.ranks[rank].operations):
        return None
    return fault.rows.get(rank, study.stuck_rows.get(rank, len(records.ranks[rank].operations) - 1))


def finding_of(profile: ClusterProfile, study: HangStudy, fault: HangFault, late_ns: dict[int, int]) -> Finding:
    records = profile.hang
    assert records is not None
    evidence = [tr(_DOUBTS[fault.doubt])] if fault.doubt else []
    evidence += _particulars(records, fault)
    for rank in fault.ranks[: 1 if fault.doubt is Doubt.ALL_ALIKE else DESCRIBED_CULPRITS]:
        evidence += _last_deed(records, study, fault, rank)
        if rank in late_ns:
            text = tr("Rank {rank} did enter it, but {delay} after the others, who had timed out.")
            evidence.append(text.format(rank=rank, delay=duration_text(late_ns[rank])))
    evidence.append(_hosts_text(profile, fault))
    if waiting := study.waiting:
        evidence.append(tr("Merely waiting: {ranks}.").format(ranks=ranks_text(waiting, SHOWN_RUNS)))
    if fault.error:
        advice = _ERROR_ADVICE.get(
            fault.error.symptom, mark("Fix this error first: the other ranks' errors follow from it.")
        )
    else:
        advice = _ADVICE[fault.kind]
    return Finding(
        fault.ranks, Cause.HANG, None, headline_of(records, fault), tuple(filter(None, evidence)), tr(advice)
    )


def headline_of(records: HangRecords, fault: HangFault) -> str:
    who = who_text(fault.ranks)
    if fault.error:
        who = who if fault.ranks else tr("A process in {log}").format(log=fault.error.source)
        return tr("{who} failed first: {error}.").format(who=who, error=_error_text(fault))
    assert fault.wait is not None
    text = _HEADLINES[fault.kind]
    if fault.kind is HangKind.NO_DUMP and records.from_logs:
        text = mark("{who} logged no timeout, while the others waited in {operation}.")
    elif fault.doubt is Doubt.UNREAD:
        text = mark("{who} could not be read, and the others stopped at {operation}.")
    elif fault.kind is HangKind.NEVER_ENTERED and is_transfer(fault.wait.kind):
        text = mark("{who} never answered {operation}.")
    elif fault.doubt is Doubt.TIE and fault.rows:
        text = mark("{who} disagree on {operation}.")
    elif fault.kind is HangKind.UNEVEN_DATA and not _left_the_loop(records, fault):
        text = mark("{who} went on to {operation} after the others had left the training loop, as with uneven data.")
    if fault.kind in _HEADLINES_ACROSS_GROUPS and _spans_groups(records, fault):
        text = _HEADLINES_ACROSS_GROUPS[fault.kind]
    return tr(text).format(who=who, operation=operation_text(records, _named_wait(records, fault)))


def _spans_groups(records: HangRecords, fault: HangFault) -> bool:
    """Faults of one kind are merged, and told by the first."""
    group = records.groups.get(fault.wait.group) if fault.wait else None
    return bool(group and group.members and not set(group.members).issuperset(fault.ranks))


def _left_the_loop(records: HangRecords, fault: HangFault) -> bool:
    rank = next(rank for rank in fault.ranks if rank in fault.rows)
    return has_left_loop(records.ranks[rank], fault.rows[rank])


def _named_wait(records: HangRecords, fault: HangFault) -> GroupWait:
    assert fault.wait is not None
    if fault.kind is HangKind.UNEVEN_DATA and not _left_the_loop(records, fault):
        rank = next(rank for rank in fault.ranks if rank in fault.rows)
        return replace(fault.wait, kind=Collective(records.ranks[rank].operations["kind"][fault.rows[rank]]))
    return fault.wait


def _error_text(fault: HangFault) -> str:
    assert fault.error is not None
    message = fault.error.message
    if fault.error.symptom is Symptom.EXCEPTION:
        return textwrap.shorten(message, 160, placeholder="…").rstrip(".")
    return symptom_title(fault.error.symptom).lower()


def _particulars(records: HangRecords, fault: HangFault) -> list[str]:
    facts = []
    if error := fault.error:
        facts.append(
            tr("{log}, line {line}: {message}").format(log=error.source, line=error.line, message=error.message)
        )
        facts.append(_stack_text(error.stack))
    if (
        fault.rows
        and fault.wait
        and (other := next((rank for rank in fault.rows if rank not in fault.ranks), None)) is not None
    ):
        text = tr("The others, such as rank {rank}, entered {operation}.")
        facts += [text.format(rank=other, operation=_entry_text(records, other, fault.rows[other]))]
        facts.append(_stack_text(_stack_at(records.ranks[other], fault.rows[other])))
    if fault.went_on:
        facts.append(tr("The job got past this operation, but what it computed there is wrong."))
    if fault.kind is HangKind.DEVICE_STUCK:
        facts.append(tr("Other members have started or completed that operation, so it does not wait for them."))
    for wait in fault.cycle[:SHOWN_RUNS]:
        text = tr("{who}: in {operation}, waiting for {others}.")
        others = ranks_text(wait.waits_for, SHOWN_RUNS)
        facts.append(text.format(who=who_text(wait.ranks), operation=operation_text(records, wait), others=others))
    return facts


def _stack_at(record: RankRecord, row: int) -> tuple[str, ...]:
    return record.details[row].stack if row in record.details else ()


def _entry_text(records: HangRecords, rank: int, row: int) -> str:
    record = records.ranks[rank]
    operation = record.operations[row]
    wait = GroupWait(record.groups[operation["group"]], int(operation["seq"]), Collective(operation["kind"]), (), ())
    arguments = arguments_text(record, row)
    return operation_text(records, wait) + (f" ({arguments})" if arguments else "")


def _last_deed(records: HangRecords, study: HangStudy, fault: HangFault, rank: int) -> list[str]:
    if rank not in records.ranks:
        return []
    if records.from_logs and rank not in study.stuck_rows:
        return [tr("Rank {rank} had nothing unfinished in the default group.").format(rank=rank)]
    if (row := last_row(records, study, fault, rank)) is None:
        return [tr("Rank {rank} has no unfinished operation, so its host stopped issuing work.").format(rank=rank)]
    text = tr("The last operation of rank {rank} was {operation}.")
    if rank in fault.rows or rank in study.stuck_rows:
        text = tr("Rank {rank} entered {operation}.")
    stack = _stack_at(records.ranks[rank], row)
    return [text.format(rank=rank, operation=_entry_text(records, rank, row)), _stack_text(stack)]


def _stack_text(stack: tuple[str, ...]) -> str:
    frames = [re.split(r"[/\\]", frame)[-1] for frame in own_frames(stack)[:SHOWN_FRAMES]]
    return tr("Called from {frames}.").format(frames=" ← ".join(frames)) if frames else ""


def host_of(profile: ClusterProfile, rank: int) -> str:
    logged = profile.hang.logs.hosts.get(rank, "") if profile.hang else ""
    return logged or (profile.rank_info[rank].host_name if rank in profile.rank_info else "")


def _hosts_text(profile: ClusterProfile, fault: HangFault) -> str:
    hosts = sorted({*(host_of(profile, rank) for rank in fault.ranks), fault.error.host if fault.error else ""} - {""})
    if not hosts:
        return tr("The host is not recorded; add the launcher's log to name it.")
    return tr("Host: {hosts}.").format(hosts=", ".join(hosts[:SHOWN_RUNS] + ["…"] * (len(hosts) > SHOWN_RUNS)))

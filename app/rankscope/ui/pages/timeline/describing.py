"""Spans and ranks in words, for tooltips and the details drawer."""

from typing import Any

from rankscope.diagnosis.views.operators.calls import ranks_with_kernels
from rankscope.formatting import duration_text, ranks_text
from rankscope.i18n import mark, tr
from rankscope.profiles.hints import Recordable, with_hint
from rankscope.profiles.model import NO_STEP, HostKind
from rankscope.profiles.operators.signature import Signature
from rankscope.ui.pages.timeline.host_lanes import HostLane, HostLanes, layer_title
from rankscope.ui.pages.timeline.index import TimelineIndex
from rankscope.ui.pages.timeline.tracks import Item, Kind

_PAUSES = {
    HostKind.CALL: mark("Host call"),
    HostKind.GC: mark("Garbage collection"),
    HostKind.DATALOADER: mark("Data loading"),
}
_KINDS = {Kind.KERNEL: mark("Kernel"), Kind.OP: mark("Communication"), Kind.COPY: mark("Memory copy")}


def item_facts(index: TimelineIndex, item: Item) -> dict[str, str]:
    """Shapes and launches are among them once the rank's host calls are read."""
    if item.kind == Kind.HOST_CALL:
        return _call_facts(index.hosts[item.host], item.row)
    table, row, profile = index.table(item.kind), item.row, index.profile
    kind = tr(_PAUSES[HostKind(profile.pauses.kind[row])] if item.kind == Kind.PAUSE else _KINDS[item.kind])
    facts = {
        tr("Type"): kind,
        tr("Rank"): str(table.rank[row]),
        tr("Step"): "" if table.step[row] == NO_STEP else str(table.step[row]),
        tr("Start"): f"{(table.start[row] - index.zeros[table.rank[row]]) / 1e6:,.3f} ms",
        tr("Duration"): duration_text(table.end[row] - table.start[row]),
    }
    if item.kind == Kind.OP:
        facts |= _op_facts(index, item)
    rank = index.rank_of(item)
    if item.kind == Kind.KERNEL and (host := index.hosts.get(rank)) and host.details is not None:
        at = row - table.rows_of(rank).start
        flops, length = host.details.flops[at], table.end[row] - table.start[row]
        facts |= _signature_facts(host.details[at])
        facts["TFLOP/s"] = f"{flops / length / 1000:,.1f}" if flops > 0 and length > 0 else ""
    if (launch := index.launch_of(item)) and not profile.rank_info[rank].on_cpu:
        facts[tr("Launch to start")] = duration_text(index.span_of(item)[0] - index.span_of(launch.request)[0])
    return {title: value for title, value in facts.items() if value}


def _signature_facts(signature: Signature) -> dict[str, str]:
    return {
        tr("Operator"): signature.type or signature.operator,
        tr("Input shapes"): f"{signature.shapes} {signature.dtype}".strip(),
        tr("Output shapes"): Signature(inputs=signature.outputs).shapes,
        tr("Core"): signature.core,
        "Block Dim": str(signature.blocks or ""),
    }


def _call_facts(host: HostLanes, row: int) -> dict[str, str]:
    (start, end), layer = host.times(row), host.activity.layer_of(row)
    return {
        tr("Type"): layer_title(layer.layer),
        tr("Rank"): str(host.rank),
        tr("Thread"): str(layer.thread),
        tr("Start"): f"{start / 1e6:,.3f} ms",
        tr("Duration"): duration_text(float(end - start)),
    }


def launched_facts(host: HostLanes, row: int) -> dict[str, str]:
    """Too slow for a tooltip."""
    if not len(launched := host.launched_in(row)):
        return {}
    return {tr("Launches"): f"{len(launched):,}", tr("Their time on the device"): duration_text(host.work_ns(launched))}


def host_text(index: TimelineIndex, rank: int) -> str:
    """Beside the heading of a rank's host lanes."""
    if (host := index.hosts.get(rank)) is None:
        return index.unread.get(rank) or tr("Reading the host calls…")
    return host.problem or tr(
        "{count:,} calls. Click one, or a kernel, to see what it launched or what launched it."
    ).format(count=len(host.activity))


def lane_text(lane: HostLane) -> str:
    text = tr("{layer} calls on thread {thread}").format(layer=layer_title(lane.layer), thread=lane.thread)
    return "\n".join([text, *[tr("Click to fold or unfold")] * (len(lane.tracks) > 1)])


def _op_facts(index: TimelineIndex, item: Item) -> dict[str, str]:
    ops, matching, row = index.profile.ops, index.matching, item.row
    facts = {}
    if matching is not None and (last := index.last_to_arrive(item)) is not None:
        facts[tr("Waiting")] = duration_text(matching.wait[row])
        facts[tr("Transfer")] = duration_text(matching.transfer[row])
        facts[tr("Last to arrive")] = tr("Rank {rank}").format(rank=ops.rank[last])
    elif matching is not None:
        facts[tr("Waiting")] = tr("unknown: no partner was found")
    facts[tr("Group")] = index.analysis.group_label(int(ops.group[row]))
    facts[tr("Peer")] = tr("Rank {rank}").format(rank=ops.peer[row]) if ops.peer[row] >= 0 else ""
    facts[tr("Size")] = tr("{count:,} bytes").format(count=ops.size_bytes[row]) if ops.size_bytes[row] > 0 else ""
    return facts


def facts_text(facts: dict[str, str]) -> list[str]:
    return [tr("{title}: {value}").format(title=title, value=value) for title, value in facts.items()]


def shortened(text: str, most: int = 240) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def item_text(index: TimelineIndex, item: Item) -> str:
    return "\n".join(shortened(line) for line in (index.name_of(item), *facts_text(item_facts(index, item))))


def rank_text(index: TimelineIndex, rank: int) -> str:
    host = index.profile.rank_info[rank].host_name
    lines = [(tr("Rank {rank} on {host}") if host else tr("Rank {rank}")).format(rank=rank, host=host)]
    verdict = index.analysis.verdict
    lines += [f"▲ {finding.headline}" for finding in (verdict.findings if verdict else ()) if rank in finding.ranks]
    if rank in index.unaligned:
        lines.append(tr("≉ Its clock could not be aligned with the other ranks'."))
    if index.matching is not None and (offset := index.matching.clocks.offset[rank]):
        text = (
            tr("Its clock runs {shift} ahead; corrected.")
            if offset > 0
            else tr("Its clock runs {shift} behind; corrected.")
        )
        lines.append(text.format(shift=duration_text(abs(offset))))
    return "\n".join(lines)


def member_table(index: TimelineIndex, item: Item) -> dict[str, Any]:
    """In the order of `index.members`."""
    rows = index.members(item)
    start, end = index.times(item.kind, rows)
    table = {tr("Rank"): index.table(item.kind).rank[rows], tr("Late by (µs)"): (start - start.min()) / 1000}
    if index.matching is None or index.unmatched[rows].any():
        return {tr("Rank"): table[tr("Rank")], tr("Duration (µs)"): (end - start) / 1000}
    return table | {
        tr("Waiting (µs)"): index.matching.wait[rows] / 1000,
        tr("Transfer (µs)"): index.matching.transfer[rows] / 1000,
    }


def matching_warning(index: TimelineIndex) -> str:
    if index.matching is None:
        return ""
    if not index.matching.trusted:
        return tr("The ranks' operations do not pair up, so waiting cannot be told from transfer.")
    return "\n".join(index.matching.warnings)


def gaps_note(index: TimelineIndex) -> str:
    """What the profile lacks for a full timeline."""
    profile = index.profile
    if profile.partial:
        return tr("Compute appears once the kernels have been read.")
    notes = []
    if not len(profile.ops):
        notes.append(tr("No communication operations were recorded, so no waiting can be shown."))
    bare = sorted(set(profile.ranks) - set(ranks_with_kernels(profile)))
    if bare:
        text = tr("No kernels for ranks {ranks}.")
        notes.append(with_hint(text.format(ranks=ranks_text(bare, 6)), profile, Recordable.KERNELS, bare))
    return " ".join(notes)

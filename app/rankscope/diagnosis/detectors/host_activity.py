"""What a late rank's host did while its device stood still. The calls are read from the rank's file, on demand."""

import numpy as np

from rankscope.diagnosis.detectors.inspection import Inspection
from rankscope.diagnosis.detectors.suspects import Suspect
from rankscope.diagnosis.findings import Cause, RankInterval
from rankscope.formatting import duration_text
from rankscope.i18n import tr
from rankscope.profiles.host_calls import host_calls

MIN_STALL_SHARE = 0.2  # of the excess in a step; shorter gaps are slow launches, which no single call explains
MAX_REREAD_KERNELS = 300_000  # reading a larger rank again would hold the verdict up


def describe_stall(job: Inspection, suspect: Suspect) -> None:
    """Gives the suspect its worst gap as example and, where the host is or may be to blame, the call behind it."""
    idle = suspect.cause != Cause.UNKNOWN
    removed = suspect.fix.gap if idle else suspect.fix.work
    lanes = [lane for lane in (job.graph.lanes if job.graph else ()) if lane.rank in removed]
    if not lanes or suspect.absent:
        return
    lane = max(lanes, key=lambda each: removed[each.rank].max())
    at = int(np.argmax(removed[lane.rank]))
    if idle and job.has_kernels:
        gap = lane.gap_moment(at)
    else:
        # Without kernels, the stand-in for them is the rest of the time up to the next operation.
        gap = RankInterval(lane.rank, lane.origin + int(lane.before[at]), lane.origin + int(lane.reach[at]))
    suspect.example = gap
    if suspect.cause not in (Cause.HOST, Cause.UNKNOWN) or lane.size > MAX_REREAD_KERNELS:
        return
    if removed[lane.rank][at] < MIN_STALL_SHARE * suspect.excess.max():
        suspect.facts.append(tr("No single stall holds it: the time is spread over many launches."))
        return
    # A wider window shows whether calls were recorded at all.
    calls = host_calls(job.profile, gap.rank, [(gap.start - int(job.step_ns), gap.end)], job.progress)
    if not calls:
        return
    time = duration_text(gap.end - gap.start)
    if call := call_behind(calls, gap.start, gap.end):
        text = tr("During its longest stall, {time}, rank {rank} was in: {call}.")
    else:
        text = tr("During its longest stall, {time}, rank {rank} made no recorded call: it ran plain Python, or slept.")
    suspect.facts.append(text.format(time=time, rank=gap.rank, call=call))
    # The host's calls were recorded and no kernel was, so the device had nothing to do.
    if not len(job.profile.kernels.of_rank(gap.rank)) and not job.profile.partial:
        suspect.cause = Cause.HOST


def call_behind(calls: list[tuple[int, int, str]], begin: int, finish: int) -> str:
    """The innermost call that covers most of the gap; failing that, how many smaller ones fill it."""
    inside = [
        (min(end, finish) - max(start, begin), end - start, name)
        for start, end, name in calls
        if start < finish and end > begin and not name.startswith("ProfilerStep#")
    ]
    covering = [(length, name) for overlap, length, name in inside if 2 * overlap >= finish - begin]
    if covering or sum(overlap for overlap, _, _ in inside) < 0.1 * (finish - begin):
        return min(covering, default=(0, ""))[1]
    return tr("{count} short calls, the longest {name}").format(count=len(inside), name=max(inside)[2])

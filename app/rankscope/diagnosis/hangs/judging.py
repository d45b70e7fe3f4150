"""The verdict on a job's dumps and logs."""

from collections import Counter
from dataclasses import replace

from rankscope.diagnosis.findings import Outcome, Verdict
from rankscope.diagnosis.hangs.blame import Blame, assign_blame
from rankscope.diagnosis.hangs.mismatches import first_disagreement
from rankscope.diagnosis.hangs.positions import Positions
from rankscope.diagnosis.hangs.stuck import Stuck
from rankscope.diagnosis.hangs.study import HangFault, HangKind, HangStudy
from rankscope.diagnosis.hangs.waits import WaitGraph
from rankscope.diagnosis.hangs.wording import SHOWN_RUNS, finding_of, headline_of
from rankscope.formatting import ranks_text
from rankscope.i18n import tr
from rankscope.profiles.hang_records import HangRecords, OpState
from rankscope.profiles.model import ClusterProfile
from rankscope.progress import Progress

MAX_ASIDES = 3


def diagnose_hang(profile: ClusterProfile, progress: Progress) -> tuple[Verdict, HangStudy]:
    records = profile.hang
    assert records is not None
    positions = Positions(records)
    if _lacks_last_rank(positions):
        positions.missing = (records.world_size,)
    found = {group: first_disagreement(positions, group) for group in progress.each(list(positions.rows))}
    disagreements = {group: seq for group, seq in found.items() if seq is not None}
    stuck = Stuck(positions, disagreements)
    progress.check()
    if stuck.was_running() and not (disagreements or positions.missing or records.logs.first_error):
        headline = tr("The job was still running when it was dumped: no operation had waited for a second.")
        return Verdict(Outcome.INCONCLUSIVE, headline), HangStudy()
    if stuck.is_scattered() and not records.logs.first_error:
        return _still_running(), HangStudy()
    graph = WaitGraph(positions, stuck)
    blame = assign_blame(positions, stuck, graph, disagreements)
    stuck_rows = {rank: rows[0] for rank, rows in stuck.rows.items()} | stuck.overtaken
    study = HangStudy(tuple(blame.faults), tuple(graph.waits), stuck_rows)
    late_ns = {rank: delay for rank, (_, delay) in stuck.late.items()}
    findings = tuple(finding_of(profile, study, fault, late_ns) for fault in blame.faults)
    caveats = _caveats(positions, stuck, blame)
    if findings:
        return Verdict(Outcome.SLOW, findings[0].headline, findings, caveats=caveats), study
    return replace(_without_findings(positions, stuck), caveats=caveats), study


def _lacks_last_rank(positions: Positions) -> bool:
    """gloo may record no size of the job. A rank that is alone in a group where others are not has lost its peer."""
    records = positions.records
    if records.world_size_recorded or records.from_logs or positions.missing:
        return False
    unrecorded = [rows for group, rows in positions.rows.items() if not positions.has_members(group)]
    alone = Counter(next(iter(rows)) for rows in unrecorded if len(rows) == 1)
    is_whole = all(record.is_whole for record in records.ranks.values())
    shared = any(len(rows) > 1 and max(map(len, rows.values())) > 1 for rows in unrecorded)
    used = all(len(own) > 1 for rows in unrecorded if len(rows) == 1 for own in rows.values())
    return is_whole and shared and used and 0 < len(alone) < len(records.ranks)


def _still_running() -> Verdict:
    text = tr("No hang is seen: the ranks were dumped at different moments of a running job.")
    return Verdict(Outcome.INCONCLUSIVE, text)


def _without_findings(positions: Positions, stuck: Stuck) -> Verdict:
    records = positions.records
    if error := records.logs.first_error:
        text = tr("The logs show a failure, but not which rank caused it. {log}, line {line}: {message}")
        return Verdict(Outcome.INCONCLUSIVE, text.format(log=error.source, line=error.line, message=error.message))
    if not any(len(record.operations) or record.counters for record in records.ranks.values()):
        return Verdict(
            Outcome.INCONCLUSIVE, tr("The dumps are empty: the flight recorder was off, or nothing had run.")
        )
    if stuck.rows or stuck.outdated:
        return _still_running()
    if positions.missing or len(records.ranks) < 2:
        return Verdict(Outcome.INCONCLUSIVE, tr("No hang is seen in these dumps, but not every rank's dump was read."))
    if any(record.hides_transfers for record in records.ranks.values()):
        text = tr("No rank waits in a collective. gloo records no send or receive, so a hang in one would not show.")
        return Verdict(Outcome.INCONCLUSIVE, text)
    return Verdict(
        Outcome.HEALTHY, tr("No hang: no rank waits in an operation, and the ranks agree on every collective.")
    )


def _caveats(positions: Positions, stuck: Stuck, blame: Blame) -> tuple[str, ...]:
    records, caveats = positions.records, []
    if gone := [rank for fault in blame.asides if fault.kind is HangKind.NO_DUMP for rank in fault.ranks]:
        text = tr("Nothing is known of ranks {ranks}, which may be at fault too.")
        caveats.append(text.format(ranks=ranks_text(gone, SHOWN_RUNS)))
    for fault in [each for each in blame.asides if each.kind is not HangKind.NO_DUMP][:MAX_ASIDES]:
        caveats.append(tr("Also seen: {fact}").format(fact=_aside_text(records, fault)))
    if stuck.outdated:
        text = tr("The dumps of ranks {ranks} are older than the others and were left out.")
        caveats.append(text.format(ranks=ranks_text(stuck.outdated, SHOWN_RUNS)))
    if records.from_logs and not any(fault.error for fault in blame.faults):
        caveats.append(
            tr("Only logs were read, and a rank whose log is not here looks silent. Flight-recorder dumps tell more.")
        )
    elif not blame.faults and any(
        (each.operations["state"][-1:] == OpState.ENDED).any() for each in records.ranks.values()
    ):
        caveats.append(tr("gloo records a failed operation like a finished one. If the job timed out, add its logs."))
    return tuple(caveats)


def _aside_text(records: HangRecords, fault: HangFault) -> str:
    if error := fault.error:
        return tr("{log}, line {line}: {message}").format(log=error.source, line=error.line, message=error.message)
    return headline_of(records, fault)

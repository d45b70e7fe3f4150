"""Ranks whose device stands still longer than their peers': for the host, garbage collection, data or a copy."""

from collections.abc import Iterator

import numpy as np

from rankscope.diagnosis.arrays import column_medians
from rankscope.diagnosis.detectors.inspection import Inspection, PeerClass
from rankscope.diagnosis.detectors.outliers import Outliers, find_outliers
from rankscope.diagnosis.detectors.own_time import QUANTITIES, class_suspect, compare_peers, rank_suspects
from rankscope.diagnosis.detectors.suspects import Suspect
from rankscope.diagnosis.findings import Cause
from rankscope.diagnosis.graph.peer_table import PeerTable

IDLE_CAUSES = (Cause.HOST, Cause.GC, Cause.DATALOADER, Cause.COPY)
# Only the first and last stage read data, so a little of these on a whole stage is as it should be.
_USUAL_STAGE_SHARE = {Cause.DATALOADER: 0.05, Cause.COPY: 0.05}
SHORTEST_BARRIER_NS = 10_000
RELEASE_SHARE = 0.05  # of a gap: work that ended this shortly before its end may have been what it waited for


def idle_suspects(job: Inspection) -> Iterator[Suspect]:
    for cause in IDLE_CAUSES:
        if cause == Cause.COPY and not len(job.profile.copies):
            continue
        found = {peers: compare_peers(job, peers, cause, job.totals(peers, QUANTITIES[cause])) for peers in job.classes}
        for peers, outliers in found.items():
            yield from rank_suspects(peers, cause, outliers)
        # A stage's level is at most its baseline.
        if len(found) > 1 and max(outliers.baseline.max() for outliers in found.values()) > job.least:
            yield from _idle_stages(job, cause, found)


def _idle_stages(job: Inspection, cause: Cause, found: dict[PeerClass, Outliers]) -> Iterator[Suspect]:
    """Peers cannot show what all of them suffer, so each stage's healthy level is held against the others'."""
    classes = list(found)
    levels = np.array([_stage_level(job, peers, cause, found[peers]) for peers in classes])
    noise = max(outliers.step_noise for outliers in found.values())
    stages = find_outliers(levels, noise, max(job.least, _USUAL_STAGE_SHARE.get(cause, 0) * job.step_ns), 1)
    others = [peers.ranks[0] for peers, keep in zip(classes, stages.healthy, strict=True) if keep]
    for row in np.flatnonzero(~stages.healthy):
        peers, excess = classes[row], stages.excess[row]
        yield class_suspect(peers, cause, excess, np.maximum(found[peers].baseline - excess, 0), others)


def _stage_level(job: Inspection, peers: PeerClass, cause: Cause, outliers: Outliers) -> np.ndarray:
    table = peers.table
    if cause != Cause.HOST or table is None or not job.has_kernels:
        return outliers.baseline
    usual = column_medians(table.matrix("idle", table.sample()))
    own = usual < job.least
    if not own.all():
        own[table.slots(0)] |= _released_by_nobody(job, table, ~own[table.slots(0)])
    return np.minimum(np.bincount(table.step, usual * own, table.step_count + 1)[:-1], outliers.baseline)


def _released_by_nobody(job: Inspection, table: PeerTable, long: np.ndarray) -> np.ndarray:
    """Of the `long` gaps of a stage's first rank, those that cannot be a wait which nothing recorded.

    With the sends between stages recorded, such a wait is a barrier: it ends as some stage leaves its work for it.
    """
    lane, graph = table.lanes[0], job.graph
    alone = np.zeros(len(long), bool)
    if graph is None or job.profile.missing_ranks or not graph.joins_stages[lane.rows].any():
        return alone
    gaps = np.flatnonzero(long)
    quiet = np.ones(len(gaps), bool)
    for other in (each.lanes[0] for each in graph.tables if each is not table):
        end = lane.start[gaps] + (lane.origin - graph.offsets[lane.rank] - other.origin + graph.offsets[other.rank])
        # Just before the end, a stage that had come to the barrier would be in no activity.
        just_before = end - SHORTEST_BARRIER_NS
        free_for = just_before - np.append(-np.inf, other.reach)[other.start.searchsorted(just_before)]
        quiet &= (free_for < 0) | (free_for > RELEASE_SHARE * lane.gap[gaps])
    alone[gaps] = quiet
    return alone

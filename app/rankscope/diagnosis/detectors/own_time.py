"""What the detectors of a rank's own time share: comparing one quantity between peers, and the fix that levels it."""

from collections.abc import Iterator, Mapping

import numpy as np

from rankscope.diagnosis.detectors.inspection import Inspection, PeerClass
from rankscope.diagnosis.detectors.outliers import Outliers, find_outliers
from rankscope.diagnosis.detectors.suspects import Suspect
from rankscope.diagnosis.findings import Cause
from rankscope.diagnosis.graph.step_graph import Fix
from rankscope.diagnosis.graph.storage import PerRank
from rankscope.diagnosis.thresholds import MIN_COMPUTE_EXCESS, MIN_IDLE_EXCESS, MIN_SUMMARY_EXCESS

# The array of a lane in which each cause shows.
QUANTITIES = {
    Cause.COMPUTE: "length",
    Cause.HOST: "idle",
    Cause.GC: "gc",
    Cause.DATALOADER: "loader",
    Cause.COPY: "copy",
}
MAX_NAMED_PEERS = 32


def compare_peers(job: Inspection, peers: PeerClass, cause: Cause, totals: np.ndarray) -> Outliers:
    noise, share = 0.0, MIN_COMPUTE_EXCESS if cause == Cause.COMPUTE else MIN_IDLE_EXCESS
    known = totals[np.isfinite(totals)]
    if not job.has_kernels:
        share = max(share, MIN_SUMMARY_EXCESS)
    elif peers.table and cause in (Cause.COMPUTE, Cause.HOST) and known.max(initial=0) > job.least:
        noise = peers.table.noise(QUANTITIES[cause]) * float(np.quantile(known, 0.25, method="lower"))
    return find_outliers(totals, noise, job.least, share)


def reference_rows(outliers: Outliers) -> np.ndarray:
    """The healthy ranks. If every rank has its turn, the least affected stand for them."""
    affected = np.count_nonzero(outliers.excess, axis=1)
    reference = outliers.healthy if outliers.healthy.any() else np.full(len(affected), len(affected) > 2)
    return reference if reference.any() else affected == affected.min()


def rank_suspects(peers: PeerClass, cause: Cause, outliers: Outliers) -> Iterator[Suspect]:
    """A suspect for each rank with an excess, whose fix makes it like its peers."""
    if outliers.healthy.all():
        return
    reference = reference_rows(outliers)
    removals = peers.table.removal(QUANTITIES[cause], reference, outliers.excess) if peers.table else {}
    healthy = np.array(peers.ranks)[reference]
    for row in np.flatnonzero(~outliers.healthy):
        rank = peers.ranks[row]
        fix = as_fix(peers, cause, PerRank([rank] if removals else (), removals.__getitem__))
        others = healthy[healthy != rank]
        nearest = others[np.argsort(np.abs(others - rank), kind="stable")[:MAX_NAMED_PEERS]].tolist()
        yield Suspect(cause, [rank], outliers.excess[[row]], outliers.baseline[None], fix, nearest)


def class_suspect(peers: PeerClass, cause: Cause, excess: np.ndarray, usual: np.ndarray, others: list[int]) -> Suspect:
    """All ranks of a class, with the same excess in each step."""
    shares = excess / np.maximum(usual + excess, 1)
    fix = as_fix(peers, cause, peers.table.in_proportion(QUANTITIES[cause], shares) if peers.table else {})
    rows = (len(peers.ranks), 1)
    return Suspect(cause, peers.ranks, np.tile(excess, rows), np.tile(usual, rows), fix, others)


def as_fix(peers: PeerClass, cause: Cause, removals: Mapping[int, np.ndarray]) -> Fix:
    if cause != Cause.COMPUTE:
        return Fix(gap=removals)
    if (table := peers.table) is None:
        return Fix()
    return Fix(work=PerRank(removals, lambda rank: table.lanes[table.row_of(rank)].holding(removals[rank])))

"""Ranks that compute longer than their peers. A slower card is told from more work, which can only be moved."""

from collections.abc import Iterator

import numpy as np

from rankscope.diagnosis.arrays import robust_spread
from rankscope.diagnosis.detectors.frequency import CoreClocks
from rankscope.diagnosis.detectors.inspection import Inspection, PeerClass
from rankscope.diagnosis.detectors.more_work import counted_work, why_more_work
from rankscope.diagnosis.detectors.own_time import compare_peers, rank_suspects
from rankscope.diagnosis.detectors.stages import stage_suspects
from rankscope.diagnosis.detectors.suspects import Suspect, take_turns
from rankscope.diagnosis.detectors.workload import Unevenness, scatter, workload_suspect
from rankscope.diagnosis.findings import Cause
from rankscope.diagnosis.thresholds import PERSISTENT_SHARE
from rankscope.i18n import tr


def compute_suspects(job: Inspection) -> Iterator[Suspect]:
    clocks, loads, slower = CoreClocks(job.profile), [], []
    for peers in job.classes:
        totals = job.totals(peers, "length")
        counted = counted_work(peers.table, job.least, job.profile.names) if peers.table and job.has_kernels else None
        outliers = compare_peers(job, peers, Cause.COMPUTE, totals - (counted.extra if counted else 0))
        loads.append(load := Unevenness(peers, totals, outliers))
        if counted:
            load.note(counted.fact, counted.advice)
        elif peers.table and job.has_kernels:
            load.facts = scatter(peers.table, outliers, job.profile.names)
        for suspect in rank_suspects(peers, Cause.COMPUTE, outliers):
            if not clocks.explain(suspect):
                _describe(job, peers, suspect)
            slower.append((load, suspect))

    passing = [each for load, each in slower if each.cause == Cause.COMPUTE and not _is_persistent(each, load)]
    if not any(load.uneven for load in loads) and not (passing and take_turns(np.vstack([e.excess for e in passing]))):
        passing = []
    more_work = why_more_work(job, [each for _, each in slower if each.cause == Cause.COMPUTE and each not in passing])
    for load, suspect in slower:
        if suspect in more_work:
            load.note(*more_work[suspect])
        elif suspect in passing:
            load.note()
        else:
            load.own_fault[load.peers.ranks.index(suspect.ranks[0])] = suspect.excess[0]
            yield suspect
    if uneven := workload_suspect(job, [load for load in loads if load.uneven]):
        yield uneven
    if len(loads) > 1:
        yield from stage_suspects(job, loads, clocks)


def _is_persistent(suspect: Suspect, load: Unevenness) -> bool:
    """Where the work is uneven, some of many ranks draw more in each of a few steps. A slow card stands out further."""
    if suspect.excess.any(axis=0).mean() < PERSISTENT_SHARE:
        return False
    ranks, steps = load.totals.shape
    if not load.uneven or ranks < 4:
        return True
    off = np.delete(load.totals - load.outliers.baseline, load.peers.ranks.index(suspect.ranks[0]), 0)
    off = off[np.isfinite(off)]
    # Lengths have a long tail, which the robust spread misses; other slow cards inflate the plain one.
    spread = 2 * robust_spread(off) if len(off) else 0
    return bool(suspect.size > (np.sqrt(2 * np.log(ranks)) + 1) * min(spread, off.std()) / np.sqrt(steps))


def _describe(job: Inspection, peers: PeerClass, suspect: Suspect) -> None:
    if not job.has_kernels and not job.summarised:
        suspect.cause = Cause.UNKNOWN
    elif peers.table and job.has_kernels and suspect.peers:
        counts = peers.table.kernel_counts.mean(axis=1)
        own, *others = counts[np.searchsorted(peers.ranks, suspect.ranks + suspect.peers)]
        if own > 1.02 * np.median(others):
            text = tr("Rank {rank} runs {own:,.0f} kernels a step, its peers {usual:,.0f}.")
            suspect.facts.append(text.format(rank=suspect.ranks[0], own=own, usual=np.median(others)))
            suspect.extra_kernels = True

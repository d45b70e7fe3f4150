"""A rank for which alone its peers keep waiting, though no total of its own stands out from theirs.

In a host-bound job idle time differs widely between healthy ranks, so a rank that always trails by a little is lost
among them. Its arrivals give it away.
"""

from collections.abc import Iterator

import numpy as np

from rankscope.diagnosis.arrays import reduce_by
from rankscope.diagnosis.detectors.inspection import Inspection, PeerClass
from rankscope.diagnosis.detectors.own_time import MAX_NAMED_PEERS, QUANTITIES, as_fix
from rankscope.diagnosis.detectors.suspects import Suspect
from rankscope.diagnosis.findings import Cause
from rankscope.diagnosis.graph.budget import between_stages, held_by_operation
from rankscope.diagnosis.thresholds import MAX_CHANCE, PERSISTENT_SHARE
from rankscope.formatting import duration_text
from rankscope.i18n import tr

NEARLY_ALL = 0.9


def late_suspects(job: Inspection) -> Iterator[Suspect]:
    graph, ops, matching = job.graph, job.profile.ops, job.matching
    classes = [peers for peers in job.classes if len(peers.ranks) > 1]
    if graph is None or not job.has_kernels or not classes:
        return
    event, count = matching.event, matching.event_count
    is_last = matching.last == np.arange(len(ops))
    # All the others wait for at least as long as the runner-up does, though some may compute meanwhile.
    margin = reduce_by(np.minimum, event[~is_last], matching.wait[~is_last].astype(float), count, np.inf)
    held = np.bincount(event, held_by_operation(job.profile, graph) * ~is_last) / np.maximum(np.bincount(event) - 1, 1)
    rows = np.flatnonzero(is_last & (matching.members > 1) & (ops.step >= 0) & ~between_stages(job.profile, graph))
    alone = np.minimum(margin, held)[event[rows]]
    steps = job.profile.steps
    cell = ops.rank[rows].astype(np.int64) * len(steps) + np.searchsorted(steps, ops.step[rows])
    lateness = np.bincount(cell, alone, (job.profile.ranks[-1] + 1) * len(steps)).reshape(-1, len(steps))
    for peers in classes:
        own = lateness[peers.ranks]
        row = int(np.argmax(own.sum(axis=1)))
        if own[row].mean() < job.least or np.mean(own[row] > 2 * (own.sum(axis=0) - own[row])) < PERSISTENT_SHARE:
            continue
        last = ops.rank[rows] == peers.ranks[row]
        shared = np.count_nonzero((ops.rank == peers.ranks[row]) & (matching.members > 1) & (ops.step >= 0))
        # Arrivals that follow each other with no wait between are late together, so only real waits count as draws.
        # To be last at nearly all, it must also have begun each step behind.
        draws = np.count_nonzero(alone[last] > job.least) + len(steps) * (shared >= 3 * len(steps)) * (
            last.sum() >= NEARLY_ALL * shared
        )
        if float(len(peers.ranks)) ** (1 - draws) <= MAX_CHANCE and (suspect := _attributed(job, peers, row, own[row])):
            text = tr("Rank {rank} is the last to reach {count:,} of its {all:,} collectives, by {time} a step in all.")
            time = duration_text(own[row].mean())
            suspect.facts.append(text.format(rank=peers.ranks[row], count=last.sum(), all=shared, time=time))
            yield suspect


def _attributed(job: Inspection, peers: PeerClass, row: int, lateness: np.ndarray) -> Suspect | None:
    """Blames what the rank spends most on beyond its peers. With nothing of the kind it only passes a delay on."""
    totals = {cause: job.totals(peers, quantity) for cause, quantity in QUANTITIES.items()}
    if peers.table is None or not np.isfinite(totals[Cause.HOST]).all():
        return None
    beyond = {cause: (each[row] - np.median(np.delete(each, row, 0), axis=0)).mean() for cause, each in totals.items()}
    cause, rank = max(beyond, key=lambda each: beyond[each]), peers.ranks[row]
    if min(beyond[cause], sum(beyond.values())) < lateness.mean() / 2:
        return None
    own = totals[cause][row]
    excess = np.minimum(lateness, own)
    less = peers.table.in_proportion(QUANTITIES[cause], excess / np.maximum(own, 1))[rank]
    others = [each for each in peers.ranks if each != rank][:MAX_NAMED_PEERS]
    return Suspect(cause, [rank], excess[None], (own - excess)[None], as_fix(peers, cause, {rank: less}), others)

"""Finds waiting kernels that the table of families lacks. They start apart on two ranks and still end together.

rank 0    gemm | exchange ...... |
rank 1    gemm ...... | exchange |
"""

import numpy as np

from rankscope.profiles.model import Kernels, OpKind
from rankscope.profiles.repairs.editing import rank_rows
from rankscope.profiles.repairs.kernel_families import KernelFamily, short_name
from rankscope.profiles.repairs.line_up import LinedUp
from rankscope.profiles.repairs.series import SAME_END_NS

SAMPLED = 4096  # kernels of each rank
NAMES_TRIED, PARTNERS_TRIED = 6, 8
MIN_SHARE = 0.02  # of the sample's time; less waiting hides no finding
MIN_CALLS, TOGETHER_SHARE = 4, 0.8
CLEARLY = 8  # times further apart than ends that count as together


def unlisted_families(lined_up: LinedUp) -> dict[int, KernelFamily]:
    """By position in `names`."""
    profile = lined_up.profile
    samples = {
        rank: slice(rows.start, min(rows.stop, rows.start + SAMPLED))
        for rank, rows in rank_rows(profile.kernels)
        if not profile.rank_info[rank].on_cpu
    }
    if len(samples) < 2:
        return {}
    offset, domain = lined_up.clock_offsets()
    ranks, found = np.array(list(samples)), {}
    for name, quickest in _uneven_names(profile.kernels, samples, len(profile.names)):
        partners = ranks[np.argsort(np.abs(ranks - quickest), kind="stable")[1 : PARTNERS_TRIED + 1]].tolist()
        own, *others = (profile.kernels.take(samples[rank]) for rank in (quickest, *partners))
        least = MIN_SHARE * (own.end[-1] - own.start[0])
        for partner, other in zip(partners, others, strict=True):
            # On unrelated clocks any steady pair ends together. A slow card is longer in its other kernels too.
            if domain[partner] != domain[quickest] or _share_beside(other, name) > _share_beside(own, name) + MIN_SHARE:
                continue
            lag = int(offset[partner] - offset[quickest])
            if _waiting(own.take(own.name == name), other.take(other.name == name), lag) > least:
                found[name] = KernelFamily(short_name(profile.names[name]), "", OpKind.OTHER, "")
                break
    return found


def _uneven_names(kernels: Kernels, samples: dict[int, slice], name_count: int) -> list[tuple[int, int]]:
    """The names whose share of the time differs most between ranks, each with the rank that spends least in it."""
    used = np.zeros(name_count, bool)
    for rows in samples.values():
        used.put(kernels.name[rows], True)
    names, place = np.flatnonzero(used), np.cumsum(used) - 1
    least, most, quickest = np.full(len(names), np.inf), np.zeros(len(names)), np.zeros(len(names), int)
    for rank, rows in samples.items():
        start, end = kernels.start[rows], kernels.end[rows]
        share = np.bincount(place.take(kernels.name[rows]), end - start, len(names)) / max(1, end[-1] - start[0])
        np.maximum(most, share, out=most)
        if len(lower := ((share > 0) & (share < least)).nonzero()[0]):
            least[lower], quickest[lower] = share[lower], rank
    uneven = np.argsort(least - most)[:NAMES_TRIED]
    return [(int(names[at]), int(quickest[at])) for at in uneven if most[at] - least[at] >= MIN_SHARE]


def _share_beside(kernels: Kernels, name: int) -> float:
    return float(kernels.duration[kernels.name != name].sum() / max(1, kernels.end[-1] - kernels.start[0]))


def _waiting(ours: Kernels, theirs: Kernels, lag: int) -> int:
    """How much sooner theirs start in all, if they keep ending with ours. `lag` is how much more their clock reads."""
    if (count := min(len(ours), len(theirs))) < MIN_CALLS:
        return 0
    end, other_end = ours.end[:count] + lag, theirs.end
    after = np.searchsorted(other_end, end).clip(1, len(theirs) - 1)
    nearest = after - (end - other_end[after - 1] < other_end[after] - end)
    together = SAME_END_NS + min(float(np.median(ours.duration)) / 20, 4 * SAME_END_NS)
    ended = np.abs(other_end[nearest] - end) <= together
    # Among kernels that follow each other closely, some always end together.
    if ended.mean() < TOGETHER_SHARE or np.median(np.diff(other_end)) < CLEARLY * together:
        return 0
    sooner = (ours.start[:count] + lag - theirs.start[nearest])[ended]
    clear = sooner[sooner > CLEARLY * together]
    return int(clear.sum()) if len(clear) > 1 else 0

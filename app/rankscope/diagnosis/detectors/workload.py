"""Uneven data or experts. The fix gives every peer an even share: work can be moved, but not removed."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from rankscope.diagnosis.arrays import combine, median, numbered, robust_spread
from rankscope.diagnosis.detectors.inspection import Inspection, PeerClass
from rankscope.diagnosis.detectors.outliers import Outliers
from rankscope.diagnosis.detectors.own_time import MAX_NAMED_PEERS
from rankscope.diagnosis.detectors.suspects import Suspect
from rankscope.diagnosis.findings import Cause
from rankscope.diagnosis.graph.activities import STEP_END
from rankscope.diagnosis.graph.lanes import Lane
from rankscope.diagnosis.graph.peer_table import PeerTable
from rankscope.diagnosis.graph.step_graph import Fix
from rankscope.diagnosis.thresholds import MIN_KERNEL_SPREAD, MIN_STEP_SPREAD, PERSISTENT_SHARE, SAME_TIER
from rankscope.formatting import percent_text, short_kernel_name
from rankscope.i18n import tr
from rankscope.profiles.intervals import runs

MIN_NAME_SHARE = 0.03
MIN_SAMPLES = 16
MAX_CALL_NOISE = 0.06  # a call on equal data varies by less; an estimate above it has measured the unevenness


@dataclass(eq=False)
class Unevenness:
    """What is known of how one class of peers shares its work. The arrays are by [rank, step]."""

    peers: PeerClass
    totals: np.ndarray  # kernel time
    outliers: Outliers
    facts: list[str] | None = None  # None while nothing shows the work to be uneven
    advice: str = ""
    own_fault: np.ndarray = field(init=False)  # the excess of ranks that are slow for a reason of their own

    def __post_init__(self) -> None:
        self.own_fault = np.zeros(self.totals.shape)

    @property
    def uneven(self) -> bool:
        return self.facts is not None

    @property
    def even_share(self) -> np.ndarray:
        own = self.totals - self.own_fault
        return np.nansum(own, axis=0) / np.maximum(np.isfinite(own).sum(axis=0), 1)

    def note(self, fact: str = "", advice: str = "") -> None:
        self.facts = [*[fact] * bool(fact), *(self.facts or ())]
        self.advice = self.advice or advice


def workload_suspect(job: Inspection, loads: list[Unevenness]) -> Suspect | None:
    """It names the ranks that always have more, or else all that take turns."""
    if not loads:
        return None
    ranks = np.concatenate([load.peers.ranks for load in loads])
    even = np.vstack([np.broadcast_to(load.even_share, load.totals.shape) for load in loads])
    excess = np.nan_to_num(np.vstack([load.totals - load.own_fault for load in loads]) - even).clip(0)
    worst = excess.max(axis=0)
    hot = (excess > SAME_TIER * worst).mean(axis=1) >= PERSISTENT_SHARE
    # Among many ranks and few steps, some are above their share every time by chance.
    if hot.any() and (2 * hot.sum() > len(hot) or excess[hot].max(axis=0).sum() < PERSISTENT_SHARE * worst.sum()):
        hot[:] = False
    named = hot if hot.any() else ~hot
    suspect = Suspect(
        *(Cause.WORKLOAD, sorted(ranks[named].tolist()), excess[named], even[named]),
        Fix.all_of(_evened(load) for load in loads),
        peers=ranks[~named][:MAX_NAMED_PEERS].tolist(),
        moving=not hot.any(),
        facts=list(dict.fromkeys(fact for load in loads for fact in load.facts or ()))[:3],
        row_ranks=ranks[named].tolist(),
        moved_to=ranks.tolist(),
        advice=next(filter(None, (load.advice for load in loads)), ""),
    )
    if hot.any():
        text = tr("the work there is {more} above an even share, which is no fault of the card")
        suspect.reason = text.format(more=percent_text(suspect.slowdown))
    return suspect


def scatter(table: PeerTable, compute: Outliers, names: list[str]) -> list[str] | None:
    """The evidence, if kernels differ between peers by more than noise.

    Noise hits every kernel alike and each on its own. Work hits some operators only, or a whole microbatch.
    """
    spreads = _Spreads.of(table, compute.excess)
    if spreads is None:
        return None
    spread, noise = spreads.overall, spreads.noise
    if spread > (1.2 + 6 / np.sqrt(spreads.samples)) * noise and spread**2 - noise**2 > MIN_KERNEL_SPREAD**2:
        text = tr("{operator} varies by {spread} between ranks for the same call, against noise of {noise}.")
        worst = percent_text(spreads.worst)
        return [
            text.format(operator=short_kernel_name(names[spreads.worst_label]), spread=worst, noise=percent_text(noise))
        ]
    step_spread = compute.step_noise / max(compute.baseline.mean(), 1)
    return [] if step_spread >= max(MIN_STEP_SPREAD, 3 * max(spread, noise) * spreads.to_step) else None


@dataclass(frozen=True)
class _Spreads:
    """Standard deviations of one call between peers, as shares of its mean."""

    overall: float
    noise: float
    worst: float
    worst_label: int
    samples: int
    to_step: float  # what a spread of independent calls comes to in a step's total

    @staticmethod
    def of(table: PeerTable, excess: np.ndarray, among: np.ndarray | None = None) -> "_Spreads | None":
        rows = table.sample(None if among is None or among.sum() < 2 else np.flatnonzero(among))
        off = table.matrix("length", rows)
        for own, factor in zip(off, _as_if_fixed(table, excess)[rows], strict=True):
            if (factor != 1).any():
                own *= factor[table.step]
        shared = np.flatnonzero((off.min(axis=0) > 0) & (table.step < table.step_count))
        if len(rows) < 2 or len(rows) * len(shared) < MIN_SAMPLES:
            return None
        # By [call, rank], so that picking calls copies whole rows.
        off = off.T[shared]
        usual = off.mean(axis=1)
        off /= usual[:, None]
        off -= 1
        off *= np.sqrt(len(rows) / (len(rows) - 1))
        labels, label = np.unique(table.label[shared], return_inverse=True)
        weight, calls = np.bincount(label, usual) / usual.sum(), np.bincount(label)
        major = [at for at in np.argsort(-weight) if weight[at] >= MIN_NAME_SHARE]
        major = [at for at in major if calls[at] * len(rows) >= MIN_SAMPLES]
        spreads = np.array([robust_spread(off[label == at]) for at in major])
        order = np.lexsort((table.progress[shared], table.step[shared]))
        order = order[usual[order] >= median(usual.copy())]
        noise = min([robust_spread(np.diff(off[order], axis=0)) / np.sqrt(2), *spreads[spreads > 0]])
        if len(major) > 1 and calls[major[0]] == calls[major[1]]:
            # The forward and backward pass of one microbatch.
            noise = min(noise, robust_spread(off[label == major[0]] - off[label == major[1]]) / np.sqrt(2))
        to_step = np.sqrt((usual**2).sum() * table.step_count) / usual.sum()
        if not major:
            return _Spreads(0.0, noise, 0.0, 0, off.size, to_step)
        overall, worst = np.sqrt(np.average(spreads**2, weights=weight[major])), np.argmax(spreads * weight[major])
        return _Spreads(float(overall), noise, spreads[worst], labels[major[worst]], off.size, to_step)


def _as_if_fixed(table: PeerTable, excess: np.ndarray) -> np.ndarray:
    """By [rank, step and one for none], the factor that takes the excess from a rank's kernels."""
    return np.c_[np.nan_to_num(1 - excess / np.maximum(table.totals("length"), 1), nan=1), np.ones(len(excess))]


def usual_lengths(table: PeerTable, lengths_of: Callable[[int], np.ndarray]) -> Callable[[int], np.ndarray]:
    """For a row, each of its calls' mean length over ranks and steps. `lengths_of` gives a row's, by slot."""
    time, calls = np.zeros((2, len(table.step)))
    for lengths in table.sweep(lengths_of):
        time += lengths
        calls += lengths > 0
    position = numbered(combine(table.label, table.nth))
    mean = (np.bincount(position, time) / np.maximum(np.bincount(position, calls), 1))[position]
    return lambda row: mean[table.slots(row)] * (table.lanes[row].length > 0)


def _evened(load: Unevenness) -> Fix:
    """Every call takes its mean over ranks and steps, with fresh noise, and every rank has as many calls as any."""
    table = load.peers.table
    if table is None:
        return Fix()
    fixed = _as_if_fixed(table, load.own_fault)

    def lengths_of(row: int) -> np.ndarray:
        return table.by_slot("length", row) * fixed[row][table.step]

    even, stretches = usual_lengths(table, lengths_of), _stretches(table)
    by_stretch = list(table.sweep(lambda row: np.bincount(stretches(row), even(row))))
    count = max(map(len, by_stretch))
    sums = np.array([np.pad(each, (0, count - len(each))) for each in by_stretch])
    whole = np.c_[table.whole, np.zeros(len(sums), bool)][:, np.arange(count) % (table.step_count + 1)] & (sums > 0)
    scale = np.where(whole, (sums * whole).sum(axis=0) / np.maximum(whole.sum(axis=0), 1) / np.maximum(sums, 1), 1)
    spreads = _Spreads.of(table, load.outliers.excess, load.outliers.healthy)

    def less_of(row: int) -> np.ndarray:
        lane = table.lanes[row]
        noise = np.random.default_rng(lane.rank).normal(
            1, min(spreads.noise, MAX_CALL_NOISE) if spreads else 0, lane.size
        )
        return lane.holding(lengths_of(row)[table.slots(row)] - even(row) * scale[row, stretches(row)] * noise)

    return Fix(work=table.per_rank(less_of))


def _stretches(table: PeerTable) -> Callable[[int], np.ndarray]:
    """Per activity of a row, a number for its step and its place between operations. Modulo steps + 1, the step."""
    counts = np.array([lane.totals["others"] for lane in table.lanes])
    # An operation that runs beside kernels cuts them at a different place on every rank.
    alike = (counts == counts[0]).all(axis=0) & (not any(lane.overlapped.any() for lane in table.lanes))

    def numbers(row: int) -> np.ndarray:
        lane, step = table.lanes[row], table.step[table.slots(row)]
        is_op = (lane.label < 0) & (lane.label != STEP_END)
        return step + (table.step_count + 1) * alike[step] * _operations_before(lane, is_op)

    return numbers


def _operations_before(lane: Lane, is_op: np.ndarray) -> np.ndarray:
    """Within each activity's step."""
    before = np.cumsum(is_op) - is_op
    first, size = runs(lane.step)
    return before - np.repeat(before[first], size)

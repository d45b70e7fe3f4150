"""Evidence that a rank computes longer because it has more to do: more calls, larger shapes, or a hot expert."""

import re
from functools import partial
from typing import NamedTuple

import numpy as np

from rankscope.diagnosis.arrays import column_medians
from rankscope.diagnosis.detectors.inspection import Inspection
from rankscope.diagnosis.detectors.suspects import Suspect
from rankscope.diagnosis.graph.activities import STEP_END
from rankscope.diagnosis.graph.peer_table import PeerTable
from rankscope.formatting import percent_text, short_kernel_name
from rankscope.i18n import tr
from rankscope.profiles.intervals import runs
from rankscope.profiles.model import OpKind

# Operators whose time follows the data, at equal tensor shapes: tokens per expert, and packed sequences' lengths.
_EXPERTS = re.compile(r"group(ed)?_?(gemm|mat_?mul|mm)|gmm|expert|moe", re.IGNORECASE)
_ATTENTION = re.compile(r"attention|attn|fmha|flash", re.IGNORECASE)
_DENSE = re.compile(r"gemm|mat_?mul|nvjet|linear|(^|[^a-z])(add|b)?mm($|[^a-z])", re.IGNORECASE)
MIN_CONTROL_SHARE = 0.1  # of the peers' kernel time: the work at which the rank keeps pace, which clears its card
MAX_CONTROL_SLOWDOWN = 0.25  # of the slowdown of all its kernels
MIN_ROUTED_STRETCHES = 4
MIN_LAYER_OPERATORS = 3
SUSPECTS_EXAMINED = 8


class MoreWork(NamedTuple):
    fact: str
    advice: str = ""


class CountedWork(NamedTuple):
    extra: np.ndarray  # by [rank, step], the time of the calls beyond the peers' mean number; negative below it
    fact: str
    advice: str


def counted_work(table: PeerTable, least: float, names: list[str]) -> CountedWork | None:
    """Peers that call the same operators, some more often. What only a few ranks ever run is their own fault."""
    if table.uniform:
        return None
    calls, time = np.zeros((2, len(table.lanes), table.cell[-1] + 1))
    for row, lengths in enumerate(table.sweep(partial(table.by_slot, "length"))):
        calls[row], time[row] = table.per_cell(lengths > 0), table.per_cell(lengths)
    first = runs(table.cell)[0]
    step, (labels, label) = table.step[first], np.unique(table.label[first], return_inverse=True)
    run_by = np.array([np.bincount(label, row) > 0 for row in calls]).mean(axis=0)
    whole = np.c_[table.whole, np.zeros(len(calls), bool)][:, step]
    mean_calls = (calls * whole).sum(axis=0) / np.maximum(whole.sum(axis=0), 1)
    per_call = (time * whole).sum(axis=0) / np.maximum((calls * whole).sum(axis=0), 1)
    by_calls = (calls - mean_calls) * per_call * (run_by[label] > 0.5) * whole
    extra = np.array([np.bincount(step, row, table.step_count + 1)[:-1] for row in by_calls])
    # A rank that falls short in a single step has lost kernels at an end of its capture.
    above = extra - np.median(extra, axis=0)
    more = above > least
    if above.max(axis=0).mean() < least or np.count_nonzero(more.any(axis=0)) < min(2, table.step_count):
        return None
    # More data runs whole layers, or falls to other ranks each step. Otherwise it is code that only some ranks run.
    by_name = np.bincount(label, by_calls.max(axis=0))
    takes_turns = np.count_nonzero(more.any(axis=1)) > more.sum(axis=0).max()
    if not takes_turns and np.count_nonzero(by_name > 0.1 * by_name.sum()) < MIN_LAYER_OPERATORS:
        return None
    worst = np.argmax(by_name)
    seen = calls[:, label == worst][whole[:, label == worst]]
    text = tr("Ranks call {operator} from {fewest:,} to {most:,} times a step.")
    fact = text.format(operator=short_kernel_name(names[labels[worst]]), fewest=int(seen.min()), most=int(seen.max()))
    return CountedWork(extra, fact, tr("Give each rank as many samples, images or tokens a step as its peers."))


def why_more_work(job: Inspection, suspects: list[Suspect]) -> dict[Suspect, MoreWork]:
    """Those among the ranks with longer kernels that have more work rather than a slower card."""
    found = {}
    tables = {rank: peers.table for peers in job.classes for rank in peers.ranks} if job.has_kernels else {}
    for suspect in sorted(suspects, key=lambda each: -each.size)[:SUSPECTS_EXAMINED]:
        if (table := tables.get(suspect.ranks[0])) and suspect.peers:
            calls = _Calls(table, suspect)
            why = _routed_tokens(calls) or _data_bound_operators(calls, job.profile.names)
            if why := why or _larger_shapes(job, table, calls, suspect.peers[0]):
                found[suspect] = why
            elif not found:
                break  # reading shapes is slow, and the worst has a slow card
    return found


class _Calls:
    """A rank's activities in the steps in which it is slow, each beside its peers' median."""

    def __init__(self, table: PeerTable, suspect: Suspect) -> None:
        row, *peers = map(table.row_of, suspect.ranks + suspect.peers)
        self.lane, self.slots = table.lanes[row], table.slots(row)
        slots = self.slots
        counted = np.r_[suspect.excess[0] > 0, False][table.step[slots]]
        self.usual = column_medians(table.matrix("length", table.sample(np.array(peers))))[slots] * counted
        self.own = self.lane.length * counted
        self.slowdown = self.own.sum() / max(self.usual.sum(), 1) - 1

    def keeps_pace(self, control: np.ndarray) -> bool:
        usual = self.usual[control].sum()
        return bool(
            usual >= MIN_CONTROL_SHARE * self.usual.sum()
            and self.own[control].sum() / max(usual, 1) - 1 < MAX_CONTROL_SLOWDOWN * self.slowdown
        )

    def share_of_excess(self, chosen: np.ndarray) -> float:
        return float((self.own - self.usual)[chosen].sum() / max((self.own - self.usual).sum(), 1))


def _routed_tokens(calls: _Calls) -> MoreWork | None:
    """Slow only between the all-to-all that brings tokens and the one that returns them, layer after layer."""
    label = calls.lane.label
    exchanges = np.flatnonzero(label == -1 - OpKind.ALL_TO_ALL)
    if len(exchanges) < MIN_ROUTED_STRETCHES:
        return None
    stretch = np.searchsorted(exchanges, np.arange(len(label)))
    own, usual = np.bincount(stretch, calls.own), np.bincount(stretch, calls.usual)
    slow = own > usual * (1 + calls.slowdown / 2)
    slow[np.r_[0, stretch[label == STEP_END], len(slow) - 1]] = False
    # A card that throttles for a while is slow in neighbouring stretches too.
    apart = np.count_nonzero(slow[1:] & ~slow[:-1])
    if apart < MIN_ROUTED_STRETCHES or calls.share_of_excess(slow[stretch]) < 0.8:
        return None
    if not calls.keeps_pace(~slow[stretch]):
        return None
    text = tr("Rank {rank} takes {more} longer between all-to-alls, where its experts run, and keeps pace elsewhere.")
    more = percent_text(own[slow].sum() / max(usual[slow].sum(), 1) - 1)
    return MoreWork(text.format(rank=calls.lane.rank, more=more), _expert_advice())


def _data_bound_operators(calls: _Calls, names: list[str]) -> MoreWork | None:
    """Slow only in experts or attention, while dense matrix products, which a slow card would slow too, keep pace."""
    labels, label = np.unique(calls.lane.label, return_inverse=True)
    experts, attention, dense = (
        np.array([at >= 0 and bool(pattern.search(names[at])) for at in labels])[label]
        for pattern in (_EXPERTS, _ATTENTION, _DENSE)
    )
    for chosen, advice in ((experts, _expert_advice()), (attention, tr("Pack sequences to equal attention cost."))):
        if calls.share_of_excess(chosen) >= 0.7 and calls.keeps_pace(dense & ~chosen):
            worst = labels[np.argmax(np.bincount(label, (calls.own - calls.usual) * chosen))]
            text = tr("Rank {rank} loses its time in {operator}, and keeps pace in dense matrix products.")
            return MoreWork(text.format(rank=calls.lane.rank, operator=short_kernel_name(names[worst])), advice)
    return None


def _larger_shapes(job: Inspection, table: PeerTable, calls: _Calls, peer: int) -> MoreWork | None:
    """Most of the excess is in calls on larger tensors than a peer's, and no more than their size accounts for."""
    from rankscope.profiles.operators.details import kernel_details

    profile, rank = job.profile, calls.lane.rank
    if not (own := kernel_details(profile, rank, job.progress)).has_shapes:
        return None
    theirs, row = kernel_details(profile, peer, job.progress), table.row_of(peer)
    kernels, their_slots = np.flatnonzero(calls.lane.label >= 0), table.slots(row)[table.lanes[row].label >= 0]
    their_row = np.full(len(table.step), -1)
    their_row[their_slots] = np.arange(len(their_slots))
    their_row = their_row[calls.slots[kernels]]
    larger = np.nan_to_num(own.amount / np.maximum(np.r_[theirs.amount, np.nan][their_row], 1), nan=1)
    # On a CPU the amount includes inner calls, and more of those on the same input are not more data.
    larger[own.column(lambda each: each.shapes) == np.r_[theirs.column(lambda each: each.shapes), [""]][their_row]] = 1
    excess = (calls.own - calls.usual)[kernels]
    # Without a formula the amount counts elements, and time can grow with their square.
    explained = np.where(larger > 1, np.minimum(excess, calls.usual[kernels] * (larger**2 - 1)), excess * (larger < 1))
    if explained.sum() <= 0.5 * max(excess.sum(), 0):
        return None
    at = int(np.argmax(explained))
    text = tr("Rank {rank} runs {operator} on {own}, where rank {peer} has {theirs}.")
    operator, shapes = short_kernel_name(profile.names[calls.lane.label[kernels[at]]]), theirs[their_row[at]].shapes
    return MoreWork(text.format(rank=rank, operator=operator, own=own[at].shapes, peer=peer, theirs=shapes))


def _expert_advice() -> str:
    return tr("Spread the tokens over the experts: raise the balancing loss, or move or replicate the hot experts.")

"""The link matrix in global ranks, with each link's speed against links that do the same work."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from rankscope.diagnosis.arrays import combine, numbered, quantile_by
from rankscope.diagnosis.matching.events import Matching
from rankscope.diagnosis.views.communication.waiting import Scope
from rankscope.profiles.model import ClusterProfile, Links, OpKind
from rankscope.profiles.naming import op_kinds
from rankscope.strategy.detection.traffic import survey

TOTAL = "total"
SLOW_BELOW = 0.75  # of the speed of comparable links
JUDGED_FROM_BYTES = 1_000_000  # below this, time is latency and says nothing of bandwidth
_SAMPLE = re.compile(r"-(total|top\d+|middle|bottom\d+)$")
_RESTATED = "Total Op Info"


@dataclass(frozen=True, eq=False)
class LinkMatrix:
    """One entry for each source, target and transport, the slowest against its peers first."""

    source: np.ndarray
    target: np.ndarray
    transport: np.ndarray  # names
    size_bytes: np.ndarray
    transit: np.ndarray
    speed: np.ndarray  # 1 is as fast as comparable links; NaN if there are none, or too little was sent
    unresolved: int  # rows left out because an end is not known as a global rank

    def __len__(self) -> int:
        return len(self.source)

    @property
    def bandwidth(self) -> np.ndarray:
        """GB/s."""
        return self.size_bytes / np.where(self.transit > 0, self.transit, np.nan)

    @property
    def slow(self) -> np.ndarray:
        return self.speed < SLOW_BELOW


def link_samples(profile: ClusterProfile) -> list[str]:
    """`total`, and the single operations that the profiler picked by bandwidth: `top1`, `middle`, `bottom1`, …"""
    found = {_sample_of(profile.names[name]) for name in np.unique(profile.links.sample)} - {""}
    return sorted(found, key=lambda sample: (sample != TOTAL, "tmb".index(sample[0]), sample))


def link_matrix(profile: ClusterProfile, group_kinds: Sequence[str], scope: Scope, sample: str = TOTAL) -> LinkMatrix:
    """Speeds always come from the totals, and from every group's links, so a wholly slow group still stands out."""
    links = profile.links
    links = links.take(Scope(scope.step).holds(links.step, links.group, links.group))
    kinds, samples = _kinds_and_samples(profile, links)
    resolved = (links.source >= 0) & (links.target >= 0)
    chosen = replace(scope, step=None).holds(links.step, links.group, kinds)
    shown, totals = chosen & (samples == sample), resolved & (samples == TOTAL)
    expected = np.full(len(links), np.nan)
    expected[totals] = _expected_transit(links.take(totals), kinds[totals], group_kinds)

    link = numbered(combine(links.source, links.target, links.transport))
    count = int(link.max(initial=-1)) + 1
    judged = chosen & np.isfinite(expected)
    due, taken = (np.bincount(link[judged], times[judged], count) for times in (expected, links.transit))
    speed = due / np.where(taken > 0, taken, np.nan)
    rows = np.flatnonzero(shown & resolved)
    size, transit = (np.bincount(link[rows], column[rows], count) for column in (links.size_bytes, links.transit))
    rows = rows[np.unique(link[rows], return_index=True)[1]]
    rows = rows[np.argsort(speed[link[rows]], kind="stable")]
    transports, transport_of = np.unique(links.transport[rows], return_inverse=True)
    names = np.array([profile.names[each] for each in transports], str)[transport_of]
    at, unresolved = link[rows], int((shown & ~resolved).sum())
    return LinkMatrix(links.source[rows], links.target[rows], names, size[at], transit[at], speed[at], unresolved)


def operator_matrix(profile: ClusterProfile, matching: Matching, row: int) -> LinkMatrix:
    """The links that the profile holds for one operation, a row of `profile.ops`, each judged against the others."""
    ops, links = profile.ops.take(matching.rows_of_event(row)), profile.links
    links = links.take(links.group == ops.group[0])
    links = links.take(np.isin(links.name, ops.name) & np.isin(links.step, ops.step))
    resolved = (links.source >= 0) & (links.target >= 0)
    unresolved, links = int((~resolved).sum()), links.take(resolved)
    # One operation can be several of a link's samples at once, and both ends of a link can report it.
    links = links.take(np.unique(combine(links.source, links.target, links.transport), return_index=True)[1])
    expected = _expected_transit(links, np.zeros(len(links), int), [""] * len(profile.groups))
    speed = expected / np.where(links.transit > 0, links.transit, np.nan)
    order = np.argsort(speed, kind="stable")
    links = links.take(order)
    names = np.array([profile.names[each] for each in links.transport], str)
    return LinkMatrix(links.source, links.target, names, links.size_bytes, links.transit, speed[order], unresolved)


def _sample_of(name: str) -> str:
    """Older files list every operation by name; together those are the total."""
    found = _SAMPLE.search(name)
    return found[1] if found else "" if name.startswith(_RESTATED) else TOTAL


def _kinds_and_samples(profile: ClusterProfile, links: Links) -> tuple[np.ndarray, np.ndarray]:
    distinct, of_row = np.unique(links.sample, return_inverse=True)
    names = [profile.names[name] for name in distinct]
    kinds = op_kinds([_SAMPLE.sub("", name) for name in names])[of_row]
    samples = np.array([_sample_of(name) for name in names], str)[of_row]
    # Some profiler versions file reduce-scatter under "reduce".
    scatters = [use.calls[OpKind.REDUCE_SCATTER] > 0 == use.calls[OpKind.REDUCE] for use in survey(profile).uses]
    kinds[(kinds == OpKind.REDUCE) & np.array([*scatters, False])[links.group]] = OpKind.REDUCE_SCATTER
    samples = np.where(np.isin(links.group, links.group[samples != ""]), samples, TOTAL)
    return kinds, samples


def _expected_transit(links: Links, kinds: np.ndarray, group_kinds: Sequence[str]) -> np.ndarray:
    """Each row's time at the median bandwidth of links with the same transport, operation, kind of group and load."""
    if not len(links):
        return np.zeros(0)
    role = np.unique([*group_kinds, ""], return_inverse=True)[1][links.group]
    sort = combine(links.transport, kinds, role)
    use = numbered(combine(sort, links.group, links.source, links.target))
    size, transit = np.bincount(use, links.size_bytes), np.bincount(use, links.transit)
    row = np.unique(use, return_index=True)[1]
    fit = np.flatnonzero((size >= JUDGED_FROM_BYTES) & (transit > 0) & (links.source != links.target)[row])
    peers = numbered(sort[row[fit]])
    count = int(peers.max(initial=-1)) + 1
    load = np.round(np.log2(size[fit] / quantile_by(peers, size[fit], count)[peers]) / 2).astype(np.int64)
    peers = numbered(combine(peers, load))
    # The faster of two middle values, so that half of the links can be slow and still show.
    typical = -quantile_by(peers, -size[fit] / transit[fit], int(peers.max(initial=-1)) + 1)
    bandwidth = np.full(len(size), np.nan)
    bandwidth[fit] = np.where(np.bincount(peers)[peers] > 1, typical[peers], np.nan)
    return links.size_bytes / bandwidth[use]

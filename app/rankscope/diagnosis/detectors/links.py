"""Transfers that take too long though nobody is late: a slow link, or a wait for a member that was not collected.

A channel is a group, or for sends one pair of ranks. Channels are compared only on like transfers.
"""

from collections.abc import Iterator

import numpy as np

from rankscope.diagnosis.arrays import combine, numbered, quantile_by, reduce_by
from rankscope.diagnosis.detectors.suspects import Suspect
from rankscope.diagnosis.findings import Cause
from rankscope.diagnosis.graph.stand_ins import Shortfall
from rankscope.diagnosis.graph.step_graph import Fix
from rankscope.diagnosis.matching.awaited import Awaited
from rankscope.diagnosis.matching.events import Matching
from rankscope.diagnosis.thresholds import (
    MIN_HOP_SLOWDOWN,
    MIN_LINK_SLOWDOWN,
    MIN_MAJORITY_LINK_SLOWDOWN,
    MIN_PASSING_LINK_SLOWDOWN,
)
from rankscope.formatting import duration_text, ranks_text
from rankscope.i18n import tr
from rankscope.profiles.hints import runs_on_cpu
from rankscope.profiles.model import ClusterProfile, OpKind, is_point_to_point

TELLING_SIZE_BYTES = 1024  # below this, the size says nothing about the time
BANDWIDTH_BOUND_BYTES = 4 << 20  # above this, the time is in proportion to the size


class Channels:
    def __init__(
        self,
        profile: ClusterProfile,
        matching: Matching,
        classes: list[list[int]],
        least: float,
        awaited: Awaited | None = None,
    ) -> None:
        self._awaited = awaited
        self._profile, self._matching, self._classes, self._least = profile, matching, classes, least
        self._hosts_known = all(info.host for info in profile.rank_info.values())
        ops, count = profile.ops, matching.event_count
        self._row = row = np.zeros(count, np.int64)
        row[matching.event] = matching.last
        self._sends = sends = is_point_to_point(ops.kind[row])
        members, group = matching.members[row], ops.group[row]
        low, high = self._range(ops.rank)
        self._channel = numbered(combine(group, np.where(sends, low, -1), np.where(sends, high, -1)))
        self._step = np.where(ops.step[row] < 0, len(profile.steps), np.searchsorted(profile.steps, ops.step[row]))
        self._shape = int(self._channel.max(initial=-1)) + 1, len(profile.steps) + 1
        self._time = matching.transfer[row].astype(float)

        kind = self._kinds((low, high))
        expected = np.array([len(each.members) for each in profile.groups], np.int64)[group]
        if profile.missing_ranks:
            recorded = np.array([each.recorded for each in profile.groups], bool)[group]
            expected = np.where(recorded, expected, reduce_by(np.maximum, kind, members, count, 0)[kind])
        self._whole = members >= np.where(sends, 2, expected)
        hosts = numbered(
            np.unique([""] + [info.host for info in profile.rank_info.values()], return_inverse=True)[1][1:]
        )
        first_host, last_host = self._range(np.bincount(profile.ranks, hosts).astype(np.int32)[ops.rank])
        kind = numbered(combine(kind, np.where(sends, 2, expected)))
        self._crosses = first_host != last_host
        # Like is compared with like; an event that lacks members may not show that it crosses hosts.
        self._alike = alike = numbered(combine(kind, self._crosses))
        self._usual = np.where(self._whole, self._usual_time(alike), self._usual_time(kind))
        self._compare_by_bandwidth(alike, expected)

    def _compare_by_bandwidth(self, alike: np.ndarray, members: np.ndarray) -> None:
        """Large messages of a size of their own, as each stage's gradients are, are compared by time per byte."""
        profile, row = self._profile, self._row
        size = reduce_by(np.maximum, self._matching.event, profile.ops.size_bytes, len(row), -1)
        some_channel = np.zeros(len(alike), np.int64)
        some_channel[alike] = self._channel
        has_sibling = np.bincount(alike, self._channel != some_channel[alike], len(alike))[alike] > 0
        large = self._whole & ~self._sends & (size >= BANDWIDTH_BOUND_BYTES)
        if not (large & ~has_sibling).any():
            return
        roles = np.unique([group.role for group in profile.groups], return_inverse=True)[1][profile.ops.group[row]]
        traffic = numbered(combine(profile.ops.kind[row], members, self._crosses, roles, large))
        size = np.maximum(size, 1)
        usual = self._usual_time(traffic, self._time / size, size) * size
        self._usual = np.where(large & ~has_sibling, usual, self._usual)
        self._alike = np.where(large & ~has_sibling, len(alike) + traffic, alike)

    def slow_links(self) -> list[Suspect]:
        """Channels that are slow and share a host or a rank, which no healthy one has, are one suspect."""
        slow = dict(self._slow_channels())
        vague = {channel: suspect for channel, suspect in slow.items() if not suspect.facts}
        if not vague:
            return list(slow.values())
        ops, info = self._profile.ops, self._profile.rank_info
        is_slow = np.isin(self._channel, list(slow))
        # A host is cleared by a like channel that leaves it at normal speed.
        healthy = (self._crosses & ~is_slow & np.isin(self._alike, self._alike[is_slow]))[self._matching.event]
        cleared = {info[rank].host for rank in np.unique(ops.rank[healthy]).tolist()}
        hosts = [{info[rank].host for rank in suspect.ranks} for suspect in vague.values()]
        shared_hosts = set.intersection(*hosts) - cleared
        shared = set.intersection(*(set(suspect.ranks) for suspect in vague.values()))
        together = Suspect.together(list(vague.values()))
        if min(map(len, hosts)) > 1 and shared_hosts and shared_hosts != set.union(*hosts):
            shared = {rank for rank in together.ranks if info[rank].host in shared_hosts}
            names = ", ".join(sorted({info[rank].host_name or info[rank].host for rank in shared}))
            fact = tr("Every slow group passes through {hosts}, and no group of normal speed does.").format(hosts=names)
            together.advice = tr("Check that host's network cards, cables and switch ports, or replace the node.")
        elif len(vague) > 1 and shared and shared != set(together.ranks):
            fact = tr("Every slow group contains ranks {ranks}.").format(ranks=ranks_text(shared, 6))
        else:
            return list(slow.values())
        together.ranks, together.facts = sorted(shared), [fact]
        return [together, *(suspect for channel, suspect in slow.items() if channel not in vague)]

    def _slow_channels(self) -> Iterator[tuple[int, Suspect]]:
        compared = self._whole & np.isfinite(self._usual) & (self._matching.members[self._row] > 1)
        excess, baseline = self._by_channel(self._time - self._usual, compared), self._by_channel(self._usual, compared)
        slow = excess > MIN_LINK_SLOWDOWN * baseline
        passing = 2 * slow.sum(axis=1) < slow.shape[1]
        slow[passing] = (excess > MIN_PASSING_LINK_SLOWDOWN * baseline)[passing]
        excess *= slow
        wires, spent = _slow_wires(self._profile), self._by_channel(self._time, self._whole)
        flagged = excess.mean(axis=1) > self._least
        if runs_on_cpu(self._profile) and not self._crosses.any():
            return  # processes of one machine have no link: their transfers last as long as they wait for a core
        groups = np.zeros(self._shape[0], np.int64)
        groups[self._channel] = np.where(self._sends, -1, self._profile.ops.group[self._row])
        for channel in np.flatnonzero(flagged | np.isin(groups, list(wires))):
            ends, fact, lost = wires.get(groups[channel], ([], "", np.zeros(0)))
            if not flagged[channel]:
                # No other group does the same transfers, but one hop of this one is slower than the rest.
                excess[channel] = np.minimum(lost, 0.95 * spent[channel])
                baseline[channel] = spent[channel] - excess[channel]
            if excess[channel].mean() > self._least:
                rows = (self._channel == channel)[self._matching.event]
                members = np.unique(self._profile.ops.rank[rows]).tolist()
                share = np.r_[excess[channel] / np.maximum(spent[channel], 1), 0][self._step]
                fix = Fix(transfer=rows * (self._time * share)[self._matching.event])
                peers = [
                    rank for ranks in self._classes if members[0] in ranks for rank in ranks if rank not in members
                ]
                measured = excess[[channel]], baseline[[channel]]
                yield (
                    int(channel),
                    Suspect(Cause.LINK, ends or members, *measured, fix, peers[:32], facts=[fact] * bool(fact)),
                )

    def shortfall(self) -> Shortfall | None:
        """Waiting for members that were not collected reads as transfer, and would pin every what-if."""
        if self._whole.all() and not self._profile.missing_ranks:
            return None
        event = self._matching.event
        alone = np.maximum(self._matching.transfer - self._hidden_waits()[event] - self._lone_send_waits(), 0)
        return Shortfall(~self._whole[event], alone, self._usual_time(self._kinds(None))[event])

    def absentees(self) -> Suspect | None:
        """The missing ranks for which groups wait long."""
        profile, hidden = self._profile, self._hidden_waits()
        excess = self._by_channel(hidden, hidden > 0)
        lost = excess.mean(axis=1)
        channels = np.flatnonzero((lost > 2 * self._least) & (lost >= lost.max() / 2))
        if not len(channels) or not profile.missing_ranks:
            return None
        groups = np.unique(profile.ops.group[self._row[np.isin(self._channel, channels)]])
        absent = sorted({rank for at in groups for rank in profile.groups[at].members} & set(profile.missing_ranks))
        baseline = self._by_channel(self._time - hidden, hidden > 0)[channels]
        fix = Fix(transfer=hidden[self._matching.event])
        if self._awaited and 2 * self._awaited.wait.sum() >= hidden.sum():
            return _named_absentees(self._awaited, excess[channels], baseline, fix)
        return Suspect(
            Cause.UNKNOWN, absent or list(profile.missing_ranks), excess[channels], baseline, fix, absent=True
        )

    def _hidden_waits(self) -> np.ndarray:
        partial = ~self._whole & ~self._sends & np.isfinite(self._usual)
        hidden = np.where(partial, np.maximum(self._time - self._usual, 0), 0)
        return np.maximum(hidden, self._awaited.wait) if self._awaited else hidden

    def _lone_send_waits(self) -> np.ndarray:
        """A send or receive with no partner keeps only as much time as the rank's peers spend in theirs."""
        ops, event, columns = self._profile.ops, self._matching.event, self._shape[1]
        lone = (self._sends & ~self._whole)[event]
        if not lone.any():
            return np.zeros(len(ops))
        cell, size = ops.rank * columns + self._step[event], (self._profile.ranks[-1] + 1) * columns
        spent, in_lone = (
            np.bincount(cell, ops.duration * which, size).reshape(-1, columns) for which in (self._sends[event], lone)
        )
        share = np.zeros(spent.shape)
        for ranks in self._classes:
            usual = np.sort(spent[ranks], axis=0)[(len(ranks) - 1) // 2]
            share[ranks] = np.clip((spent[ranks] - usual) / np.maximum(in_lone[ranks], 1), 0, 1)
        return ops.duration * lone * share.ravel()[cell]

    def _range(self, per_op: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        event, count = self._matching.event, self._matching.event_count
        return reduce_by(np.minimum, event, per_op, count, 2**31 - 1), reduce_by(np.maximum, event, per_op, count, -1)

    def _kinds(self, ends: tuple[np.ndarray, np.ndarray] | None) -> np.ndarray:
        """Equal for events that should take equally long, members and hosts aside. `ends` tells stages apart."""
        profile, row = self._profile, self._row
        stage = np.zeros(profile.ranks[-1] + 1, np.int64)
        for number, ranks in enumerate(self._classes):
            stage[ranks] = number
        size = reduce_by(np.maximum, self._matching.event, profile.ops.size_bytes, len(row), -1)
        by_stage = (size < TELLING_SIZE_BYTES) | (self._sends & (not self._hosts_known))
        roles = np.unique([group.role for group in profile.groups], return_inverse=True)[1]
        kind = np.where(self._sends, OpKind.SEND, profile.ops.kind[row])
        stages = (np.where(by_stage, stage[end], -1) for end in ends or ())
        # With no size to go by, two groups are alike only if they make as many such calls.
        series = numbered(combine(self._channel, kind, self._step))
        calls = np.where((size < TELLING_SIZE_BYTES) & ~self._sends, np.bincount(series)[series], 0)
        return numbered(combine(kind, numbered(size), roles[profile.ops.group[row]], calls, *stages))

    def _usual_time(
        self, kind: np.ndarray, time: np.ndarray | None = None, weight: np.ndarray | None = None
    ) -> np.ndarray:
        """For each event, the mean time of its kind in its step on a healthy whole channel, or NaN."""
        slot, whole = numbered(combine(kind, self._step)), self._whole
        cell = numbered(combine(slot[whole], self._channel[whole]))
        time, weight = self._time if time is None else time, np.ones(len(kind)) if weight is None else weight
        mean = np.bincount(cell, (time * weight)[whole]) / np.bincount(cell, weight[whole])
        slot_of = np.zeros(len(mean), np.int64)
        slot_of[cell] = slot[whole]
        usual = quantile_by(slot_of, mean, len(slot))
        if self._hosts_known:
            # One node can slow most rings. Without hosts, a faster quarter may just be the groups inside one.
            fast = quantile_by(slot_of, mean, len(slot), 0.25)
            usual = np.where(usual > (1 + MIN_MAJORITY_LINK_SLOWDOWN) * fast, fast, usual)
        return usual[slot]

    def _by_channel(self, values: np.ndarray, counted: np.ndarray) -> np.ndarray:
        cell = (self._channel * self._shape[1] + self._step)[counted]
        return (
            np.bincount(cell, values[counted], self._shape[0] * self._shape[1])
            .reshape(self._shape)[:, :-1]
            .astype(float)
        )


def _named_absentees(awaited: Awaited, excess: np.ndarray, baseline: np.ndarray, fix: Fix) -> Suspect:
    ranks = np.unique(awaited.rank[awaited.wait > 0]).tolist()
    if len(ranks) == 1:
        reason = tr("it was not captured, and the captured ranks wait {time} a step for it")
    else:
        reason = tr("they were not captured, and the captured ranks wait {time} a step for them")
    fact = tr("The captured ranks record whom each collective waited for. That rank may itself be waiting for another.")
    return Suspect(
        *(Cause.UNKNOWN, ranks, excess, baseline, fix),
        facts=[fact],
        absent=True,
        reason=reason.format(time=duration_text(float(excess.mean(axis=1).max()))),
        advice=tr("Profile rank {ranks} too, to find out why.").format(ranks=ranks_text(ranks, 6)),
    )


def _slow_wires(profile: ClusterProfile) -> dict[int, tuple[list[int], str, np.ndarray]]:
    """By group: the ends of its slowest hop, that in words, and the time that the hop loses per step."""
    links = profile.links
    summed = [at for at in np.unique(links.sample) if profile.names[at].endswith("-total")]
    keep = (links.source != links.target) & (links.source >= 0) & (links.target >= 0) & (links.transit > 0)
    links = links.take(
        keep
        & (links.size_bytes > 0)
        & np.isin(links.step, profile.steps)
        & (np.isin(links.sample, summed) | (not summed))
    )
    if not len(links):
        return {}
    # Bandwidth depends on the message size, so compare within one kind of operation, link type and order of size.
    kind = numbered(combine(links.group, links.step, links.sample, links.transport))
    pace = links.transit / links.size_bytes
    usual = quantile_by(kind, pace, kind.max() + 1)[kind]
    alike = links.size_bytes >= quantile_by(kind, links.size_bytes, kind.max() + 1)[kind] / 2
    lost = np.where(alike & (pace > (1 + MIN_HOP_SLOWDOWN) * usual), links.transit - usual * links.size_bytes, 0)
    wires = {}
    for group in np.unique(links.group[lost > 0]):
        rows = np.flatnonzero(links.group == group)
        hop = numbered(combine(links.source[rows], links.target[rows]))
        worst = rows[hop == np.argmax(np.bincount(hop, lost[rows]))]
        ends, size = sorted({int(links.source[worst[0]]), int(links.target[worst[0]])}), links.size_bytes[worst]
        if links.transit[worst].sum() < (1 + MIN_LINK_SLOWDOWN) * (usual[worst] * size).sum():
            continue
        fact = tr(
            "The {transport} link between ranks {ranks} moves {own:.3g} GB/s, the group's others {usual:.3g} GB/s."
        ).format(
            transport=profile.names[links.transport[worst[0]]],
            ranks=ranks_text(ends),
            own=size.sum() / links.transit[worst].sum(),
            usual=size.sum() / (usual[worst] * size).sum(),
        )
        wires[int(group)] = (
            ends,
            fact,
            np.bincount(np.searchsorted(profile.steps, links.step[worst]), lost[worst], len(profile.steps)),
        )
    return wires

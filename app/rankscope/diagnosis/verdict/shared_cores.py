"""CPU ranks on one machine take its cores from one another, which makes now one of them late and now another."""

from collections.abc import Sequence

from rankscope.diagnosis.findings import Cause
from rankscope.diagnosis.thresholds import PERSISTENT_SHARE, SHARED_CORES_MARGIN
from rankscope.diagnosis.verdict.costs import Cost
from rankscope.formatting import percent_text
from rankscope.i18n import tr
from rankscope.profiles.hints import runs_on_cpu
from rankscope.profiles.model import ClusterProfile

_CONTENDED = (Cause.COMPUTE, Cause.HOST, Cause.WORKLOAD, Cause.STAGE)


def scheduling_noise(profile: ClusterProfile, costs: Sequence[Cost], threshold: float) -> Cost | None:
    """The cheapest finding that the scheduler may have made. `costs` are in order, the costliest first."""
    if not costs or not runs_on_cpu(profile):
        return None
    if len({info.host for info in profile.rank_info.values()}) == len(profile.rank_info):
        return None
    small = [
        cost
        for cost in costs[_is_steady(costs[0]) :]
        if cost.suspect.cause in _CONTENDED and cost.weight < SHARED_CORES_MARGIN * threshold
    ]
    return min(small, key=lambda cost: cost.weight, default=None)


def noise_caveat(threshold: float) -> str:
    text = tr("The ranks share a machine's cores, so delays under {share} that the scheduler can cause are left out.")
    return text.format(share=percent_text(SHARED_CORES_MARGIN * threshold))


def _is_steady(cost: Cost) -> bool:
    suspect = cost.suspect
    return suspect.cause != Cause.WORKLOAD and bool((suspect.excess > 0).mean() >= PERSISTENT_SHARE)

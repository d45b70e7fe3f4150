"""The totals and FLOP rates of one choice of ranks and step, worked out in one go so that a worker can do it."""

from collections.abc import Sequence
from dataclasses import dataclass

from rankscope.diagnosis.analysis import Analysis
from rankscope.diagnosis.views.operators.calls import GroupBy, OperatorCalls, gather_calls
from rankscope.diagnosis.views.operators.peaks import device_of, listed_device
from rankscope.diagnosis.views.operators.rates import FlopRates, flop_rates
from rankscope.diagnosis.views.operators.totals import OperatorTotals, operator_totals
from rankscope.formatting import percent_text, ranks_text
from rankscope.i18n import tr
from rankscope.profiles.hints import Recordable, with_hint
from rankscope.profiles.model import ClusterProfile
from rankscope.profiles.stated_peaks import StatedPeaks
from rankscope.progress import Progress

NOTABLE_PATH_SHARE = 0.01


@dataclass(frozen=True, eq=False)
class OperatorStudy:
    calls: OperatorCalls
    totals: OperatorTotals
    rates: FlopRates
    caveats: list[str]
    detailed: bool


def study_operators(
    analysis: Analysis,
    ranks: Sequence[int] = (),
    step: int | None = None,
    by: GroupBy = GroupBy.TYPE,
    progress: Progress | None = None,
    *,
    stated: StatedPeaks | None = None,
    detailed: bool = True,
) -> OperatorStudy:
    """No ranks means all. Without `detailed` no file is read: there are no types, shapes or rates."""
    profile = analysis.profile
    device = device_of(profile, progress, stated) if detailed else listed_device(profile)
    path = analysis.verdict.critical_path if analysis.verdict else None
    calls = gather_calls(profile, ranks, step, progress, detailed=detailed, path=path)
    caveats = []
    if bare := sorted(set(ranks or profile.ranks) - set(calls.ranks)):
        lack = tr("Ranks {ranks} have no kernels here, and are left out.").format(ranks=ranks_text(bare, 8))
        if path and (share := sum(path.rank_shares.get(rank, 0) for rank in bare)) >= NOTABLE_PATH_SHARE:
            text = tr("Ranks {ranks} have no kernels here, and are left out with their {share} of the critical path.")
            lack = text.format(ranks=ranks_text(bare, 8), share=percent_text(share))
        caveats.append(with_hint(lack, profile, Recordable.KERNELS, bare))
    if detailed and by == GroupBy.SHAPE and len(calls) and not calls.has_shapes:
        caveats.append(shapes_hint(profile))
    return OperatorStudy(calls, operator_totals(calls, by), flop_rates(calls, device), caveats, detailed)


def shapes_hint(profile: ClusterProfile) -> str:
    return with_hint(tr("This profile has no shapes."), profile, Recordable.SHAPES)

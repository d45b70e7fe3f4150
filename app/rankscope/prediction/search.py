"""Every valid layout for a number of cards at one global batch, without those that do not fit, fastest first.

All are priced by the schedule's closed form. The leaders are then replayed, as a single prediction is.
"""

from __future__ import annotations

import bisect
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import product
from math import gcd, isqrt
from typing import Any, NamedTuple

from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.prediction.analytic.predictor import USUAL_BATCH, ModelPredictor, usual_batch_text
from rankscope.prediction.measured.predictor import ProfilePredictor
from rankscope.prediction.results import Prediction, Predictor, bubble_share, predict_layout
from rankscope.prediction.rules import even_split
from rankscope.prediction.schedules import estimated_length, step_length
from rankscope.progress import Progress
from rankscope.strategy.training import PipelineOrder, Recompute, TrainingLayout

MOST_SEARCHED_CARDS = 100_000
MICRO_BATCH_SIZES = (1, 2, 4, 8)
MOST_VIRTUAL_STAGES = 5
FINER_CUTS = 4  # from a profile, a card gets at most this many times more or fewer microbatches than it had
FEWEST_TOKENS = 4096  # of a sequence on one card; CP is not tried below it
MOST_TOKENS = 16384  # of a microbatch, for each card that shares it; more sequences gain nothing above it
REPLAYED_LEADERS, REPLAYED_PASSES = 20, 150_000


class Candidate(NamedTuple):
    step_ns: float
    layout: TrainingLayout
    memory_bytes: int | None  # on the fullest card
    bubble: float  # as a share of the step


@dataclass(frozen=True)
class Ranking:
    ranked: tuple[Candidate, ...]  # never empty
    too_large: int  # valid layouts that do not fit
    refusals: tuple[str, ...]  # why others were left out, commonest first
    predictor: ModelPredictor | ProfilePredictor  # with the global batch that was searched
    best: Prediction
    current: Prediction | None  # the recorded layout

    @property
    def valid(self) -> int:
        return len(self.ranked) + self.too_large

    def leaders(self, count: int | None) -> list[Candidate]:
        """The fastest, and after them the recorded layout if it is further down."""
        recorded = self.current and self.current.layout
        return [each for at, each in enumerate(self.ranked) if count is None or at < count or each.layout == recorded]


def divisors(number: int) -> list[int]:
    small = [each for each in range(1, isqrt(number) + 1) if number % each == 0]
    return sorted({*small, *(number // each for each in small)})


def _with(layout: TrainingLayout, **settings: Any) -> TrainingLayout:
    """`dataclasses.replace`, which would take a fifth of a large search's time."""
    return TrainingLayout(**vars(layout) | settings)


def interleavings(layout: TrainingLayout) -> Iterator[TrainingLayout]:
    """The layout, and each way of interleaving it."""
    yield layout
    if layout.pp > 1 and layout.microbatches % layout.pp == 0 and len(set(layout.layers)) == 1:
        for chunks in range(2, MOST_VIRTUAL_STAGES + 1):
            if layout.layers[0] % chunks == 0:
                yield replace(layout, schedule=PipelineOrder.INTERLEAVED, virtual_stages=chunks)


def search_layouts(
    predictor: ModelPredictor | ProfilePredictor, cards: int | None, progress: Progress | None = None, **fixed: Any
) -> Ranking:
    """`cards` may be None for the recorded job's. `fixed` are settings of `TrainingLayout` that all must have.

    From a model alone, each layout gets the least recomputation with which it fits, and ZeRO stage 1, unless fixed.
    """
    cards = predictor.recorded[0].cards if cards is None and predictor.recorded else cards
    if cards is None or not 1 <= cards <= MOST_SEARCHED_CARDS:
        raise InputError(tr("A search needs a number of cards from 1 to {most:,}").format(most=MOST_SEARCHED_CARDS))
    progress = progress or Progress()
    if isinstance(predictor, ProfilePredictor):
        return _rank(predictor, having(_profile_layouts(predictor, cards, fixed), fixed), progress)
    cheaper = (Recompute.NONE,) if predictor.model.flash_attention else (Recompute.NONE, Recompute.SELECTIVE)
    recomputes = (fixed.pop("recompute"),) if "recompute" in fixed else (*cheaper, Recompute.FULL)
    batch = predictor.global_batch or max(USUAL_BATCH // cards, 2) * cards
    if not predictor.global_batch:
        predictor = replace(predictor, global_batch=batch, defaults=(*predictor.defaults, usual_batch_text(batch)))
    return _rank(predictor, _model_layouts(predictor, cards, batch, fixed), progress, recomputes)


def _profile_layouts(predictor: ProfilePredictor, cards: int, fixed: dict) -> Iterator[TrainingLayout]:
    """TP is varied only when the model says what it may be."""
    recorded, batch = predictor.recorded[0], predictor.global_batch
    whole, layers = recorded.dp * recorded.microbatches, sum(recorded.layers)
    # How many microbatches the global batch may be cut into, over all replicas.
    finest = FINER_CUTS * whole * -(-cards // recorded.cards)
    cuts = [each for each in divisors(batch or finest) if whole <= FINER_CUTS * each and each <= finest]
    tps = divisors(gcd(cards, predictor.known.model.shape.key_heads)) if predictor.known else [recorded.tp]
    pps = [pp for pp in divisors(cards) if pp <= layers or not layers]
    plain = PipelineOrder.ONE_F_ONE_B if recorded.virtual_stages > 1 else recorded.schedule
    schedules = {plain, PipelineOrder.ONE_F_ONE_B, fixed.get("schedule", plain)} - {PipelineOrder.INTERLEAVED}
    given = {name: fixed[name] for name in ("recompute", "sequence_parallel", "zero") if name in fixed}
    for tp, pp in product([fixed["tp"]] if "tp" in fixed else tps, pps):
        dp, spare = divmod(cards, tp * recorded.cp * pp)
        if spare or not dp:
            continue
        splits = {even_split(layers, pp), predictor.balanced_layers(pp)} if layers else {()}
        splits |= {each for each in (recorded.layers, fixed.get("layers", ())) if len(each) == pp}
        counts = [fixed["microbatches"]] if "microbatches" in fixed else [cut // dp for cut in cuts if cut % dp == 0]
        for count, split, schedule in product(counts, sorted(splits), sorted(schedules) if pp > 1 else [plain]):
            if batch and batch % (dp * count):
                continue
            layout = predictor.changed(
                tp=tp, pp=pp, dp=dp, microbatches=count, layers=split, schedule=schedule, **given
            )
            yield from interleavings(layout) if layers and schedule is PipelineOrder.ONE_F_ONE_B else [layout]


def _model_layouts(predictor: ModelPredictor, cards: int, batch: int, fixed: dict) -> Iterator[TrainingLayout]:
    model, shape = predictor.model, predictor.model.shape

    def choices(name: str, usual: Iterable[int]) -> list[int]:
        return [fixed[name]] if name in fixed else list(usual)

    tps = choices("tp", divisors(gcd(cards, shape.heads, shape.key_heads)))
    cps = choices("cp", (cp for cp in divisors(cards) if cp == 1 or model.sequence // cp >= FEWEST_TOKENS))
    pps = choices("pp", (pp for pp in divisors(cards) if pp <= shape.layers))
    for tp, cp, pp, size in product(tps, cps, pps, choices("micro_batch_size", MICRO_BATCH_SIZES)):
        dp, spare = divmod(cards, tp * cp * pp)
        needless = size > 1 and size * model.sequence > MOST_TOKENS * cp * tp and "micro_batch_size" not in fixed
        if spare or not dp or batch % (dp * size) or needless:
            continue
        plain = TrainingLayout(
            *(tp, pp, dp, cp, 1, batch // (dp * size), size, fixed.get("layers") or even_split(shape.layers, pp)),
            schedule=PipelineOrder.GPIPE if fixed.get("schedule") == "gpipe" else PipelineOrder.ONE_F_ONE_B,
            recompute=Recompute.NONE,
            sequence_parallel=tp > 1 and fixed.get("sequence_parallel", True),
            zero=fixed.get("zero", 1),
        )
        layouts = list(interleavings(plain))
        if (balanced := predictor.balanced_layers(plain)) != plain.layers:
            layouts.append(replace(plain, layers=balanced))
        for ep in choices("ep", divisors(gcd(shape.experts or 1, cards // pp))):
            yield from having((_with(layout, ep=ep) for layout in layouts), fixed)


def having(layouts: Iterable[TrainingLayout], fixed: dict) -> Iterator[TrainingLayout]:
    wanted = [(name, value) for name, value in fixed.items() if name != "sequence_parallel"]
    return (layout for layout in layouts if all(getattr(layout, name) == value for name, value in wanted))


def _rank(
    predictor: ModelPredictor | ProfilePredictor,
    layouts: Iterable[TrainingLayout],
    progress: Progress,
    recomputes: Iterable[Recompute] = (),
) -> Ranking:
    found, too_large, refusals = [], [], dict[str, int]()
    progress.report(tr("Searching layouts"))
    for layout in progress.each(layouts):
        try:
            predictor.check(layout)
            layout, size = _fitted(predictor, layout, recomputes)
            if size is not None and size > (predictor.usable_bytes or size):
                too_large.append(size)
            else:
                found.append(_priced(predictor, layout, size, replayed=False))
        except InputError as error:
            refusals[str(error)] = refusals.get(str(error), 0) + 1
    found.sort(key=_step_of)
    _replay_leaders(predictor, found, progress)
    reasons = tuple(sorted(refusals, key=lambda reason: -refusals[reason]))
    if too_large and not found:
        text = tr("None of the {count:,} valid layouts fits: the smallest needs {size:,.1f} GiB on a card.")
        raise InputError(text.format(count=len(too_large), size=min(too_large) / 2**30))
    if not found:
        raise InputError(" ".join([tr("No layout is valid for this number of cards and this batch."), *reasons[:1]]))
    current = predictor.recorded and predict_layout(predictor, predictor.recorded[0])
    return Ranking(
        tuple(found), len(too_large), reasons, predictor, predict_layout(predictor, found[0].layout), current
    )


def _step_of(candidate: Candidate) -> float:
    return candidate.step_ns


def _fitted(
    predictor: Predictor, layout: TrainingLayout, recomputes: Iterable[Recompute]
) -> tuple[TrainingLayout, int | None]:
    """The layout with the first of `recomputes` that fits, else the last, and its bytes on the fullest card."""
    for recompute in recomputes or (layout.recompute,):
        chosen = layout if layout.recompute is recompute else _with(layout, recompute=recompute)
        memory = predictor.memory(chosen)
        size = None if memory is None else int(memory.total.max())
        if size is None or size <= (predictor.usable_bytes or size):
            break
    return chosen, size


def _priced(predictor: Predictor, layout: TrainingLayout, size: int | None, replayed: bool) -> Candidate:
    costs = predictor.costs(layout)
    step_ns = (step_length if replayed else estimated_length)(layout, costs)
    return Candidate(step_ns, layout, size, bubble_share(layout, costs, step_ns))


def _replay_leaders(predictor: Predictor, found: list[Candidate], progress: Progress) -> None:
    """A replay is never faster than the closed form, so the first replayed layouts in the list are truly the first."""
    replayed, passes = set(), 0
    while passes < REPLAYED_PASSES:
        progress.check()
        at = next((at for at, each in enumerate(found[:REPLAYED_LEADERS]) if each.layout not in replayed), None)
        if at is None:
            return
        _, layout, size, _ = found.pop(at)
        bisect.insort_left(found, _priced(predictor, layout, size, replayed=True), key=_step_of)
        replayed.add(layout)
        passes += 2 * layout.pp * layout.virtual_stages * layout.microbatches * (layout.pp > 1)

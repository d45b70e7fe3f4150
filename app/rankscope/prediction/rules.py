"""What any layout must satisfy, whatever it is predicted from. The first broken rule is the one reported."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Any

from rankscope.i18n import tr
from rankscope.strategy.options import MAX_WORLD_SIZE, StrategyError
from rankscope.strategy.training import PipelineOrder, TrainingLayout

MOST_LAYERS = 4096
MOST_MICROBATCHES = 1_000_000


def parse_layers(text: str) -> tuple[int, ...]:
    """The layers of each stage, from `3,3,2,2`."""
    parts = re.split(r"\s*[,;，、]\s*|\s+", text.strip(" \t\n[](),"))
    if not all(re.fullmatch(r"[0-9]{1,9}", part) for part in parts):
        raise StrategyError(tr("“{text}” is not a list of layers such as 3,3,2,2").format(text=text[:80]), "layers")
    layers = tuple(map(int, parts))
    if min(layers) < 1:
        raise StrategyError(tr("Every stage needs at least one layer"), "layers")
    if sum(layers) > MOST_LAYERS:
        raise StrategyError(tr("A model has at most {most:,} layers").format(most=MOST_LAYERS), "layers")
    return layers


def with_settings(base: TrainingLayout, settings: dict[str, Any]) -> TrainingLayout:
    """`base` with these settings and what follows from them: the stages, their layers, and the schedule."""
    layout = replace(base, **settings)
    if "layers" in settings and "pp" not in settings:
        layout = replace(layout, pp=len(layout.layers))
    elif "layers" not in settings and layout.pp != base.pp and base.layers:
        layout = replace(layout, layers=even_split(sum(base.layers), layout.pp))
    plain = PipelineOrder.ONE_F_ONE_B if base.virtual_stages > 1 else base.schedule
    if "schedule" in settings:
        chunks = max(base.virtual_stages, 2) if layout.schedule is PipelineOrder.INTERLEAVED else 1
        return replace(layout, virtual_stages=settings.get("virtual_stages", chunks))
    if layout.pp == 1 and "virtual_stages" not in settings:
        return replace(layout, schedule=plain, virtual_stages=1)
    return replace(layout, schedule=PipelineOrder.INTERLEAVED if layout.virtual_stages > 1 else plain)


def with_batch(layout: TrainingLayout, global_batch: int, settings: dict[str, Any]) -> TrainingLayout:
    """The size of a microbatch follows from their number, unless the size is among the `settings`."""
    if "micro_batch_size" not in settings:
        parts = layout.dp * layout.microbatches
        require_multiple(tr("The global batch"), global_batch, tr("DP × microbatches"), parts)
        return replace(layout, micro_batch_size=global_batch // parts)
    each = layout.dp * settings["micro_batch_size"]
    require_multiple(tr("The global batch"), global_batch, tr("DP × the microbatch size"), each)
    if settings.get("microbatches", global_batch // each) != global_batch // each:
        text = tr("The global batch ({batch}) must equal DP × microbatches × the microbatch size ({product})")
        raise StrategyError(text.format(batch=global_batch, product=each * layout.microbatches))
    return replace(layout, microbatches=global_batch // each, micro_batch_size=settings["micro_batch_size"])


@lru_cache(maxsize=256)
def even_split(layers: int, stages: int) -> tuple[int, ...]:
    """Layers left over go to the middle stages first, since the ends also hold the embedding and the output layer."""
    if stages > layers:
        text = tr("PP ({pp}) cannot be above the number of layers ({layers})")
        raise StrategyError(text.format(pp=stages, layers=layers), "pp")
    each, left_over = divmod(layers, stages)
    fuller = set([*range(1, stages - 1), 0][:left_over])
    return tuple(each + (stage in fuller) for stage in range(stages))


@lru_cache(maxsize=1024)
def balanced_split(layers: int, stages: int, first_extra: float, last_extra: float) -> tuple[int, ...]:
    """The even split, with layers moved from the slowest stage to the fastest while that helps.

    The extras are what the first and the last stage do besides their layers, counted in layers.
    """
    counts, extras = list(even_split(layers, stages)), [0.0] * stages
    extras[0] += first_extra
    extras[-1] += last_extra
    while True:
        loads = [count + extra for count, extra in zip(counts, extras, strict=True)]
        slowest = max((stage for stage in range(stages) if counts[stage] > 1), key=loads.__getitem__, default=0)
        fastest = min(range(stages), key=loads.__getitem__)
        if counts[slowest] == 1 or loads[fastest] + 1 >= loads[slowest]:
            return tuple(counts)
        counts[slowest] -= 1
        counts[fastest] += 1


def require_multiple(whole_name: str, whole: int, part_name: str, part: int) -> None:
    if whole % part:
        message = tr("{whole_name} ({whole}) must be a multiple of {part_name} ({part})")
        raise StrategyError(message.format(whole_name=whole_name, whole=whole, part_name=part_name, part=part))


def check_layout(layout: TrainingLayout, layers: int | None) -> None:
    """`layers` is the model's number of layers, if that is known."""
    if layout.cards > MAX_WORLD_SIZE:
        message = tr("TP × CP × DP × PP is {size} ranks; the limit is {most}")
        raise StrategyError(message.format(size=f"{layout.cards:,}", most=f"{MAX_WORLD_SIZE:,}"))
    if not 1 <= layout.microbatches <= MOST_MICROBATCHES:
        raise StrategyError(tr("A step has from 1 to {most:,} microbatches").format(most=MOST_MICROBATCHES))
    require_multiple("TP × CP × DP", layout.tp * layout.cp * layout.dp, "EP", layout.ep)
    if layout.layers:
        _check_layers(layout, layers)
    if (layout.schedule is PipelineOrder.INTERLEAVED) != (layout.virtual_stages > 1):
        raise StrategyError(tr("The interleaved schedule, and no other, has two or more virtual stages on a card"))
    if layout.virtual_stages > 1:
        if layout.pp == 1:
            raise StrategyError(tr("The interleaved schedule needs PP above 1"))
        if len(set(layout.layers)) > 1:
            raise StrategyError(tr("The interleaved schedule needs the same number of layers on every stage"))
        if layout.layers:
            require_multiple(
                tr("The layers of a stage"), layout.layers[0], tr("its virtual stages"), layout.virtual_stages
            )
        require_multiple(tr("The interleaved schedule's microbatches"), layout.microbatches, "PP", layout.pp)


def _check_layers(layout: TrainingLayout, layers: int | None) -> None:
    if len(layout.layers) != layout.pp:
        text = tr("Layers are given for {count} stages, but PP is {pp}")
        raise StrategyError(text.format(count=len(layout.layers), pp=layout.pp))
    if min(layout.layers) < 1:
        raise StrategyError(tr("Every stage needs at least one layer"))
    if layers is not None and sum(layout.layers) != layers:
        text = tr("The stages' layers add up to {given}, but the model has {layers}")
        raise StrategyError(text.format(given=sum(layout.layers), layers=layers))

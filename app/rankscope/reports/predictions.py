"""A prediction, or a ranking of layouts, as JSON, as table columns and as text."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from rankscope.formatting import duration_text, percent_text
from rankscope.i18n import tr
from rankscope.prediction.results import Grounds, Prediction
from rankscope.prediction.search import Candidate, Ranking
from rankscope.strategy.training import TrainingLayout

GIB = 2**30
FlagsOf = Callable[[TrainingLayout], list[str]]


def prediction_json(prediction: Prediction, flags: FlagsOf) -> dict[str, Any]:
    return prediction.to_dict() | {"flags": flags(prediction.layout)}


def ranking_json(ranking: Ranking, top: int | None, flags: FlagsOf) -> dict[str, Any]:
    """At the top level, the fastest layout's prediction."""
    layouts = [
        {
            "layout": each.layout.to_dict(),
            "step_us": round(each.step_ns / 1e3, 1),
            "peak_memory_bytes": each.memory_bytes,
            "bubble": round(each.bubble, 4),
            "flags": flags(each.layout),
        }
        for each in ranking.leaders(top)
    ]
    return prediction_json(ranking.best, flags) | {
        "layouts": layouts,
        "valid": ranking.valid,
        "too_large": ranking.too_large,
        "left_out": list(ranking.refusals),
        "current": ranking.current and prediction_json(ranking.current, flags),
    }


def layers_text(layers: Sequence[int]) -> str:
    """`3, 3, 2, 2`, and for a long pipeline `2, 3 × 14, 1`."""
    if len(layers) <= 4:
        return ", ".join(map(str, layers))
    starts = np.flatnonzero(np.diff(layers, prepend=0)).tolist()
    runs = zip(starts, [*starts[1:], len(layers)], strict=True)
    return ", ".join(
        f"{layers[start]} × {end - start}" if end - start > 1 else str(layers[start]) for start, end in runs
    )


def schedule_text(layout: TrainingLayout) -> str:
    if layout.pp == 1:
        return "–"
    return layout.schedule.label + (f" × {layout.virtual_stages}" if layout.virtual_stages > 1 else "")


def layout_text(layout: TrainingLayout) -> str:
    parts = [str(layout), tr("microbatches: {count}").format(count=layout.microbatches)]
    if layout.micro_batch_size:
        parts.append(tr("sequences in each: {count}").format(count=layout.micro_batch_size))
    if layout.pp > 1:
        parts.append(schedule_text(layout))
        parts += [tr("layers: {layers}").format(layers=layers_text(layout.layers))] if layout.layers else []
    if layout.recompute not in (None, "none"):
        parts.append(tr("recomputation: {kind}").format(kind=layout.recompute.label))
    return " · ".join(parts + ([f"ZeRO {layout.zero}"] if layout.zero and layout.dp * layout.cp > 1 else []))


def headline(prediction: Prediction) -> str:
    grounds, recorded = prediction.grounds, prediction.recorded_ns
    times = {"step": prediction.step_ns, "low": grounds.low_ns, "high": grounds.high_ns}
    text = tr("A step is predicted to take {step} ({low} to {high}).")
    sentences = [text.format(**{name: duration_text(time) for name, time in times.items()})]
    if recorded and abs(change := prediction.step_ns / recorded - 1) >= 0.001:
        text = tr("That is {share} less than the recorded {step}.")
        text = text if change < 0 else tr("That is {share} more than the recorded {step}.")
        sentences.append(text.format(share=percent_text(abs(change)), step=duration_text(recorded)))
    if prediction.memory is not None:
        text = tr("It does not fit: a card needs {size:,.1f} GiB.")
        text = text if prediction.fits is False else tr("The fullest card needs {size:,.1f} GiB.")
        sentences.append(text.format(size=prediction.memory.total.max() / GIB))
    return " ".join(sentences)


def shares_text(prediction: Prediction) -> str:
    text = tr("Of the step: {compute} computing, {communication} communication, {bubble} bubble, {update} update.")
    return text.format(**{part: percent_text(share) for part, share in prediction.shares.items()})


def ranking_sentence(ranking: Ranking) -> str:
    cards = f"{ranking.best.layout.cards:,}"
    if ranking.best.fits is None:
        text = tr("Layouts for {cards} cards: {valid:,}. Whether they fit in memory is not known.")
    else:
        text = tr("Layouts for {cards} cards: {valid:,} are valid, and {fitting:,} of them fit in memory.")
    return text.format(cards=cards, valid=ranking.valid, fitting=len(ranking.ranked))


def memory_columns(prediction: Prediction) -> dict[str, np.ndarray]:
    if (memory := prediction.memory) is None:
        return {}
    titles = (tr("Weights (GiB)"), tr("Gradients (GiB)"), tr("Optimizer (GiB)"), tr("Activations (GiB)"))
    parts = {title: part / GIB for title, part in zip(titles, memory, strict=True)}
    return {tr("Stage"): np.arange(len(memory.total)), **parts, tr("Total (GiB)"): memory.total / GIB}


def ranking_columns(candidates: Sequence[Candidate], current: Prediction | None) -> dict[str, np.ndarray]:
    """Without the columns that nothing is known for."""
    layouts, recorded_ns = [each.layout for each in candidates], current and current.step_ns
    marks = {current.layout: " (" + tr("recorded") + ")"} if current else {}
    steps = np.array([each.step_ns for each in candidates])
    columns: dict[str, Any] = {
        tr("Layout"): np.array([str(each) + marks.get(each, "") for each in layouts], object),
        tr("Step (ms)"): steps / 1e6,
        tr("Change (%)"): recorded_ns and 100 * (steps / recorded_ns - 1).round(4) + 0.0,
        tr("Memory (GiB)"): candidates[0].memory_bytes and np.array([each.memory_bytes for each in candidates]) / GIB,
        tr("Microbatches"): np.array([each.microbatches for each in layouts]),
        tr("Schedule"): np.array([schedule_text(each) for each in layouts], object),
        tr("Layers"): np.array([layers_text(each.layers) for each in layouts], object) if layouts[0].layers else None,
        tr("Recompute"): layouts[0].recompute
        and np.array([each.recompute and each.recompute.label for each in layouts], object),
        tr("Bubble (%)"): np.array([100 * each.bubble for each in candidates]),
    }
    return {title: values for title, values in columns.items() if values is not None}


def grounds_lists(grounds: Grounds) -> dict[str, list[str]]:
    lists = {tr("Warnings"): grounds.warnings, tr("Measured"): grounds.measured, tr("Assumed"): grounds.assumed}
    return {title: lines for title, lines in lists.items() if lines}


def prediction_lines(prediction: Prediction, flags: FlagsOf) -> Iterator[str]:
    yield from (layout_text(prediction.layout), headline(prediction), shares_text(prediction))
    if columns := memory_columns(prediction):
        yield from ("", *_table(columns))
    for title, lines in grounds_lists(prediction.grounds).items():
        yield from ("", title, *(f"  {line}" for line in lines))
    yield from ("", tr("Flags"), "  " + " ".join(flags(prediction.layout)))


def ranking_lines(ranking: Ranking, top: int | None, flags: FlagsOf) -> Iterator[str]:
    yield ranking_sentence(ranking)
    yield from _table(ranking_columns(ranking.leaders(top), ranking.current))
    if ranking.refusals:
        yield from ("", tr("Not predicted"), *(f"  {reason}" for reason in ranking.refusals[:3]))
    yield from ("", tr("Fastest"), *prediction_lines(ranking.best, flags))


def _table(columns: dict[str, np.ndarray]) -> Iterator[str]:
    aligned = []
    for title, values in columns.items():
        cells = [title, *(f"{value:,.1f}" if isinstance(value, float) else str(value) for value in values.tolist())]
        width = max(map(len, cells))
        aligned.append([cell.ljust(width) if values.dtype == object else cell.rjust(width) for cell in cells])
    return ("  " + "  ".join(row).rstrip() for row in zip(*aligned, strict=True))

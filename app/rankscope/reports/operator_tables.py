"""Operators as columns under their titles and as JSON, for the window, the terminal and the report alike."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rankscope.diagnosis.views.operators.advice import OperatorAdvice
from rankscope.diagnosis.views.operators.calls import GroupBy, OperatorCalls, OperatorKey, readable_name
from rankscope.diagnosis.views.operators.differences import OperatorDifferences
from rankscope.diagnosis.views.operators.experts import ExpertLoad, LoadSource
from rankscope.diagnosis.views.operators.listing import ListedCalls
from rankscope.diagnosis.views.operators.rates import FlopRates
from rankscope.diagnosis.views.operators.study import OperatorStudy
from rankscope.diagnosis.views.operators.totals import OperatorTotals
from rankscope.formatting import duration_text, percent_text, ranks_text
from rankscope.i18n import tr
from rankscope.profiles.devices import TERA, Device

ColumnsByTitle = dict[str, np.ndarray]
MOSTLY_UNCOUNTED = 0.25  # of kernel time; below it the arithmetic is elsewhere, as in convolutions
NOISE_SHARE = 0.02  # of the reference's kernel time


def _texts(values: Sequence[str]) -> np.ndarray:
    return np.array(values, object)


def _key_columns(keys: Sequence[OperatorKey]) -> ColumnsByTitle:
    columns = {tr("Operator"): _texts([readable_name(key.name) for key in keys])}
    if any(key.shapes for key in keys):
        columns[tr("Input shapes")] = _texts([f"{key.shapes} {key.dtype}".strip() for key in keys])
    return columns


def _if_known(columns: ColumnsByTitle) -> ColumnsByTitle:
    """Without the columns of which the profile says nothing."""
    return {
        title: values
        for title, values in columns.items()
        if (np.isfinite(values) if values.dtype.kind == "f" else values != "").any()
    }


def _rate_column(rates: np.ndarray) -> ColumnsByTitle:
    return {"TFLOP/s": rates / TERA} if np.fmax.reduce(rates, initial=0) >= TERA else {"GFLOP/s": rates / 1e9}


def totals_table(totals: OperatorTotals) -> ColumnsByTitle:
    facts = {tr("Core"): _texts(totals.cores)} if totals.by != GroupBy.SHAPE else {}
    if totals.by != GroupBy.OPERATOR:
        launchers = zip(totals.operators, totals.keys, strict=True)
        facts[tr("Launched by")] = _texts(["" if each == key.name else readable_name(each) for each, key in launchers])
    return {
        **_key_columns(totals.keys),
        **_if_known(facts),
        tr("Calls"): totals.calls,
        tr("Total (ms)"): totals.total / 1e6,
        tr("Share (%)"): 100 * totals.share,
        tr("Mean (µs)"): totals.mean / 1e3,
        tr("Std. dev. (µs)"): totals.spread / 1e3,
        **_if_known({tr("Critical path (ms)"): totals.critical / 1e6}),
        **(_if_known(_rate_column(totals.flop_rate)) if totals.by in (GroupBy.TYPE, GroupBy.OPERATOR) else {}),
    }


def calls_table(calls: OperatorCalls, listed: ListedCalls, *, described: bool) -> ColumnsByTitle:
    """A start counts from the rank's first kernel. With `described`, each call has its shapes and kernel name."""
    variants, used = calls.variants, np.flatnonzero(np.bincount(listed.variant)).tolist()
    variant = np.searchsorted(used, listed.variant)
    shapes = _texts([f"{variants[at].signature.shapes} {variants[at].signature.dtype}".strip() for at in used])
    names = _texts([readable_name(variants[at].name) for at in used])
    origins = np.array([calls.profile.kernels.of_rank(rank).start[0] for rank in calls.ranks], np.int64)
    optional = {
        tr("Critical path (µs)"): listed.critical / 1e3,
        **_rate_column(1e9 * np.where(listed.flops > 0, listed.flops, np.nan) / np.maximum(listed.duration, 1)),
    }
    step = listed.step
    return {
        tr("Rank"): listed.rank,
        tr("Step"): step if step.min(initial=0) >= 0 else np.where(step < 0, None, step),  # type: ignore[call-overload]
        tr("Start (ms)"): (listed.start - origins[np.searchsorted(calls.ranks, listed.rank)]) / 1e6,
        tr("Duration (µs)"): listed.duration / 1e3,
        **_if_known(optional),
        **({tr("Input shapes"): shapes[variant]} if any(shapes) and described else {}),
        **({tr("Kernel"): names[variant]} if len(set(names)) > 1 and described else {}),
    }


def differences_table(differences: OperatorDifferences, *, baseline: bool) -> ColumnsByTitle:
    count = differences.count.astype(np.int64) if (differences.count % 1 < 1e-9).all() else differences.count
    return {
        **_key_columns(differences.keys),
        tr("Lost per step (ms)"): differences.lost / 1e6,
        tr("Per step (ms)"): differences.time[0] / 1e6,
        tr("Baseline (ms)") if baseline else tr("Peers (ms)"): differences.time[1] / 1e6,
        tr("Time (×)"): differences.time_ratio,
        **_if_known({tr("Work (×)"): differences.work_ratio}),
        tr("Calls"): count[0],
        tr("Calls before") if baseline else tr("Peers' calls"): count[1],
    }


def differences_sentence(differences: OperatorDifferences, *, baseline: bool) -> str:
    own, reference = differences.time.sum(axis=1)
    if baseline:
        text = tr("The average rank's kernels take {own} a step, against {reference} in the baseline.")
    elif differences.across_stages:
        text = tr("Rank {rank}'s kernels take {own} a step, against {reference} on other stages (ranks {peers}).")
    else:
        text = tr("Rank {rank}'s kernels take {own} a step, against {reference} on its peers (ranks {peers}).")
    text = text.format(
        rank=differences.calls.ranks[0],
        own=duration_text(own),
        reference=duration_text(reference),
        peers=ranks_text(differences.reference_ranks, 8),
    )
    gained = own < reference
    at = -1 if gained else 0
    if abs(own - reference) < NOISE_SHARE * reference and abs(differences.lost[at]) < NOISE_SHARE * reference:
        detail = tr("No operator stands out.")
    elif differences.is_uniform and not gained:
        detail = tr("Every operator is slower by about the same factor, so no single one is at fault.")
    else:
        detail = tr("{operator} saves most: {time}.") if gained else tr("{operator} loses most: {time}.")
        name = readable_name(differences.keys[at].name)[:80]
        detail = detail.format(operator=name, time=duration_text(abs(differences.lost[at])))
    return f"{text} {detail}"


def rates_table(rates: FlopRates) -> ColumnsByTitle:
    return {
        **_key_columns(rates.keys),
        tr("Calls"): rates.calls,
        tr("Total (ms)"): rates.time / 1e6,
        **_rate_column(rates.rate),
        **_if_known({tr("% of peak"): 100 * rates.rate / rates.peak, tr("FLOP/byte"): rates.intensity}),
    }


def rate_text(flops: float) -> str:
    scale, unit = (TERA, "TFLOP/s") if flops >= TERA else (1e9, "GFLOP/s")
    return f"{flops / scale:,.1f} {unit}"


def rate_figures(rates: FlopRates) -> list[tuple[str, str]]:
    """Titles and values."""
    mfu = tr("at least {share}") if rates.time_share < MOSTLY_UNCOUNTED else "{share}"
    figures = [("MFU", mfu.format(share=percent_text(rates.mfu)))] if rates.mfu is not None else []
    for title, attention in ((tr("Matrix multiplication"), False), (tr("Attention"), True)):
        if overall := rates.overall(attention=attention):
            rate, share = overall
            of_peak = tr("{rate}, {share} of peak").format(rate=rate_text(rate), share=percent_text(share))
            figures.append((title, rate_text(rate) if np.isnan(share) else of_peak))
    return figures


def peak_sentence(device: Device) -> str:
    name = device.name or tr("This device")
    if not device.flops:
        return tr("{device} has no known peak, so there is no MFU until you set one.").format(device=name)
    text = tr("{device} peaks at {rate} with 16-bit numbers ({source}).")
    text = text.format(device=name, rate=rate_text(device.flops), source=tr(device.source))
    if not device.memory_bandwidth:
        return f"{text} {tr('Its memory bandwidth is not known.')}"
    memory = tr("Its memory moves {rate:g} TB/s ({source}).")
    return f"{text} {memory.format(rate=device.memory_bandwidth / TERA, source=tr(device.memory_source))}"


def experts_sentence(experts: ExpertLoad) -> str:
    text = tr("In each layer, the busiest rank's experts get {share} more than the mean.")
    text = text.format(share=percent_text(experts.imbalance))
    if experts.recoverable_fraction is None:
        return text
    cost = tr("An even load would regain {share} of step time.")
    return f"{text} {cost.format(share=percent_text(experts.recoverable_fraction))}"


def experts_table(experts: ExpertLoad) -> ColumnsByTitle:
    """By rank, the busiest first."""
    ranks, rank = np.unique(experts.rank, return_inverse=True)
    passes, load, mean = (np.bincount(rank, each) for each in (None, experts.load, experts.mean))
    relative, worst = load / np.where(mean > 0, mean, np.nan), np.zeros(len(ranks))
    np.fmax.at(worst, rank, experts.load / np.where(experts.mean > 0, experts.mean, np.nan))
    by_shapes = experts.source == LoadSource.SHAPES
    columns = {
        tr("Rank"): ranks,
        tr("Load (× mean)"): relative,
        tr("Highest (× mean)"): worst,
        tr("Tokens per pass") if by_shapes else tr("MB per pass"): load / passes / (1 if by_shapes else 1e6),
    }
    order = np.argsort(-relative, kind="stable")
    return {title: values[order] for title, values in columns.items()}


def _records(keys: Sequence[OperatorKey], by: GroupBy, /, **columns: Any) -> list[dict[str, Any]]:
    """JSON has no NaN."""
    rows = zip(keys, *(np.asarray(values).tolist() for values in columns.values()), strict=True)
    return [
        {"name": key.name}
        | ({"shapes": key.shapes, "dtype": key.dtype} if by == GroupBy.SHAPE else {})
        | {title: None if value != value else value for title, value in zip(columns, values, strict=True)}
        for key, *values in rows
    ]


def study_json(study: OperatorStudy) -> dict[str, Any]:
    totals, rates, device = study.totals, study.rates, study.rates.device
    return {
        "by": totals.by.value,
        "ranks": study.calls.ranks,
        "calls": len(study.calls),
        "total_us": int(totals.total.sum()) / 1e3,
        "operators": _records(
            *(totals.keys, totals.by),
            **{"calls": totals.calls, "total_us": totals.total / 1e3, "mean_us": totals.mean / 1e3},
            **{"min_us": totals.shortest / 1e3, "max_us": totals.longest / 1e3, "std_us": totals.spread / 1e3},
            share=totals.share,
            critical_path_us=totals.critical / 1e3,
            flop=np.where(totals.flops > 0, totals.flops, np.nan),
            tflops=totals.flop_rate / TERA,
            core=_texts(totals.cores),
            launched_by=_texts(totals.operators),
        ),
        "device": {
            "name": device.name or None,
            "peak_tflops": device.flops and device.flops / TERA,
            "peak_source": tr(device.source) or None,
            "memory_tb_per_s": device.memory_bandwidth and device.memory_bandwidth / TERA,
            "memory_source": tr(device.memory_source) or None,
        },
        "mfu": rates.mfu,
        "roofline": _records(
            *(rates.keys, GroupBy.SHAPE),
            **{"calls": rates.calls, "total_us": rates.time / 1e3, "flop": rates.flops, "tflops": rates.rate / TERA},
            share_of_peak=rates.rate / rates.peak,
            flop_per_byte=rates.intensity,
        ),
        "assumptions": rates.caveats if len(rates) else [],
    }


def differences_json(differences: OperatorDifferences) -> dict[str, Any]:
    (time, reference_time), (count, reference_count) = differences.time / 1e3, differences.count
    return {
        "ranks": differences.calls.ranks,
        "reference_ranks": differences.reference_ranks,
        "operators": _records(
            *(differences.keys, differences.by),
            **{"lost_us": differences.lost / 1e3, "time_us": time, "reference_time_us": reference_time},
            **{"calls": count, "reference_calls": reference_count, "work_ratio": differences.work_ratio},
        ),
    }


def advice_json(advice: OperatorAdvice) -> dict[str, Any]:
    return {
        "rule": advice.key,
        "recoverable_fraction": round(advice.recoverable_fraction, 5),
        "headline": advice.headline,
        "evidence": list(advice.evidence),
        "advice": advice.advice,
        "operators": [key.name for key in advice.operators],
    }


def experts_json(experts: ExpertLoad) -> dict[str, Any]:
    found: dict[str, Any] = {
        "source": experts.source.value,
        "imbalance": experts.imbalance,
        "recoverable_fraction": experts.recoverable_fraction,
    }
    for key, by_layer in (("layers" if experts.layers_known else "passes", True), ("steps", False)):
        ranks, columns, grid = experts.relative(by_layer=by_layer)
        loads = np.where(np.isnan(grid), None, grid.round(4)).tolist()  # type: ignore[call-overload]
        found |= {"ranks": ranks.tolist(), key: columns.tolist(), f"load_by_{'layer' if by_layer else 'step'}": loads}
    return found

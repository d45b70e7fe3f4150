"""Advice that the kernels' own records give, each piece priced by the replay.

A rule says how much of each kernel's time its advice would save. That is summed by kernel name, taken out of every
rank's lane, and the job is replayed.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rankscope.diagnosis.analysis import Analysis
from rankscope.diagnosis.graph.step_graph import Fix, StepGraph
from rankscope.diagnosis.graph.storage import PerRank
from rankscope.diagnosis.views.operators.calls import GroupBy, KernelVariant, OperatorKey, ranks_with_kernels
from rankscope.diagnosis.views.operators.fusions import FUSIONS, fusible_time, letter_of
from rankscope.diagnosis.views.operators.peaks import CUBE_CORES, VECTOR_CORES, cube_cores, vector_cores
from rankscope.formatting import duration_text, percent_text
from rankscope.i18n import mark, tr
from rankscope.profiles.hints import uses_torch_npu
from rankscope.profiles.model import Kernels, OpKind
from rankscope.profiles.naming import op_kind
from rankscope.profiles.operators.details import kernel_details
from rankscope.profiles.operators.records import PIPE_RATIOS, KernelDetails
from rankscope.profiles.operators.signature import Signature
from rankscope.progress import Progress

TRIVIAL_SHARE = 0.005  # of step time; a smaller gain is lost in the noise of a rerun
SHORT_KERNEL_NS = 20_000  # msprof-analyze's limit: below it a kernel's time is mostly its start-up
BUSY_PIPE = 0.8  # msprof-analyze's limit: a kernel with a pipe this busy is bound by it
LAUNCH_GAP_NS = 100_000  # a longer gap is not the work of launching one kernel
READ_RANKS = 16  # any other rank is taken to run the same kernels as the first of its stage
LISTED_OPERATORS = 4
_FORMAT_CONVERSION = re.compile(r"transdata|nchwToNhwc|nhwcToNchw", re.IGNORECASE)


class AdviceRule(NamedTuple):
    """Its texts go through `tr`."""

    key: str
    headline: str
    advice: str
    assumption: str


@dataclass(frozen=True)
class OperatorAdvice:
    key: str
    recoverable_fraction: float  # of step time, if this alone were followed
    headline: str
    evidence: tuple[str, ...]
    advice: str
    operators: tuple[OperatorKey, ...]  # by type, with the most to gain first


AI_CPU = AdviceRule(
    "ai_cpu",
    mark("Operators run on the AI CPU"),
    mark(
        "Give them a data type that the AI Cores support (often int32 for int64, float32 for double), or replace them."
    ),
    mark("The gain is an upper limit: each call shrinks to 20 µs."),
)
UNFILLED_CORES = AdviceRule(
    "cores",
    mark("Kernels leave cores without work"),
    mark("Choose sizes that cut into a multiple of the core count, or use a larger micro-batch."),
    mark("The gain is an upper limit: the same work is spread evenly over all cores."),
)
IDLE_PIPES = AdviceRule(
    "pipes",
    mark("Kernels keep none of their core's pipes busy"),
    mark("Pad inner dimensions to multiples of 256 (128 for attention), or try the kernels of a newer CANN."),
    mark("The gain is an upper limit: each kernel's busiest pipe reaches 80 %."),
)
FORMAT_CONVERSIONS = AdviceRule(
    "format",
    mark("Tensors are converted between memory formats"),
    mark("Keep one format: torch.channels_last on a GPU, torch.npu.config.allow_internal_format = False on Ascend."),
    mark("The gain is an upper limit: the conversions go, and the other kernels stay as fast."),
)
DYNAMIC_SHAPES = AdviceRule(
    "dynamic_shapes",
    mark("Every kernel has a dynamic shape, so the host prepares each call anew"),
    mark("Call torch.npu.set_compile_mode(jit_compile=False); if the shapes are fixed, capture the step as a graph."),
    mark("The gain is an upper limit: up to 100 µs of the idle time before each kernel goes."),
)
_FUSED = mark("The gain assumes that the fused kernel takes as long as the main kernel of those that it replaces.")


class _Saving(NamedTuple):
    """On one rank."""

    share_by_name: dict[int, float]  # of the time of the kernels of that name
    share: float  # of the time of all kernels
    calls: int
    time_by_key: dict[OperatorKey, float]


def operator_advice(analysis: Analysis, progress: Progress | None = None) -> list[OperatorAdvice] | None:
    """Costliest first, without the trivial. None if the profile cannot be replayed with its kernels."""
    progress, graph, profile = progress or Progress(), analysis.graph, analysis.profile
    if graph is None or not len(profile.kernels):
        return None
    models = _model_ranks(
        graph, set(ranks_with_kernels(profile)), analysis.verdict.culprits if analysis.verdict else set()
    )
    read = sorted(set(models.values()))
    savings: dict[AdviceRule, dict[int, _Saving]] = {}
    for done, rank in enumerate(read):
        progress.report(tr("Reading operators"), done, len(read))
        kernels, details = profile.kernels.of_rank(rank), kernel_details(profile, rank, progress, counters=True)
        for rule, saved in _rules(kernels, details, profile.names, uses_torch_npu(profile)):
            if (saved := saved * (kernels.step >= 0)).any():
                savings.setdefault(rule, {})[rank] = _summed(saved, kernels, details, profile.names)
    fixes = [_fix(graph, rule, by_rank, models, len(profile.names)) for rule, by_rank in progress.each(savings.items())]
    gains = analysis.gains(fixes, progress) or () if fixes else ()
    advice = [
        _worded(rule, by_rank, gain, len(profile.steps), rough=not graph.has_kernels)
        for (rule, by_rank), gain in zip(savings.items(), gains, strict=True)
        if gain >= TRIVIAL_SHARE
    ]
    return sorted(advice, key=lambda each: -each.recoverable_fraction)


def _model_ranks(graph: StepGraph, recorded: set[int], culprits: set[int]) -> dict[int, int]:
    """For each rank, the rank whose details stand for its own."""
    everyone, blamed = len(graph.lanes) <= READ_RANKS, sorted(culprits)[:READ_RANKS]
    models = {}
    for stage in graph.stages:
        if candidates := sorted(recorded.intersection(stage), key=lambda rank: (rank in culprits, rank)):
            own = recorded if everyone else recorded.intersection(blamed)
            models.update({rank: rank if rank in own else candidates[0] for rank in stage})
    return models


def _rules(
    kernels: Kernels, details: KernelDetails, names: list[str], on_npu: bool
) -> Iterator[tuple[AdviceRule, np.ndarray]]:
    """With each kernel's time that the advice would save."""
    duration = kernels.duration
    used, name = np.unique(kernels.name, return_inverse=True)
    texts = [names[at] for at in used.tolist()]
    long = duration >= SHORT_KERNEL_NS
    # HCCL runs its own work on the AI CPU, and waits there for its peers.
    talks = np.array(["aicpukernel" in text.lower() and op_kind(text) != OpKind.OTHER for text in texts], bool)[name]
    on_ai_cpu = details.column(lambda each: each.core.replace("_", "") == "AICPU", bool)
    yield AI_CPU, (duration - SHORT_KERNEL_NS) * (on_ai_cpu & long & ~talks)

    converts = np.array([bool(_FORMAT_CONVERSION.search(text)) for text in texts], bool)[name]
    converts |= details.column(lambda each: bool(_FORMAT_CONVERSION.search(each.type)), bool)
    yield FORMAT_CONVERSIONS, duration * converts

    cores = dict.fromkeys(CUBE_CORES, cube_cores(details)) | dict.fromkeys(VECTOR_CORES, vector_cores(details))
    unfilled = details.column(lambda each: _unused_share(each, cores.get(each.core, 0)), float)
    yield UNFILLED_CORES, duration * unfilled * (long & ~converts)

    if ratios := [details.counters[key] for key in PIPE_RATIOS if key in details.counters]:
        busiest = np.nan_to_num(np.fmax.reduce(ratios))
        yield IDLE_PIPES, duration * (1 - busiest / BUSY_PIPE).clip(0) * (long & ~converts & (busiest > 0))

    if {each.dynamic for each in details.signatures} - {None} == {True}:
        yield DYNAMIC_SHAPES, duration * details.column(lambda each: bool(each.dynamic), bool)

    typed = details.column(lambda each: letter_of(each.type or each.operator) if each.type or each.operator else "")
    letters = np.where(typed != "", typed, np.array(list(map(letter_of, texts)), object)[name]).tolist()
    for fusion in FUSIONS:
        advice = fusion.npu_advice if on_npu else fusion.advice
        yield AdviceRule("fusion", fusion.title, advice, _FUSED), fusible_time(fusion, letters, duration)


def _unused_share(call: Signature, cores: int) -> float:
    """Blocks run in turns, one on each core, and the last turn may be short of blocks."""
    return 1 - call.blocks / (-(-call.blocks // cores) * cores) if call.blocks and cores else 0.0


def _summed(saved: np.ndarray, kernels: Kernels, details: KernelDetails, names: list[str]) -> _Saving:
    rows = np.flatnonzero(saved)
    by_name, whole = (np.bincount(kernels.name, time * (kernels.step >= 0)) for time in (saved, kernels.duration))
    pair = kernels.name[rows].astype(np.int64) << 32 | details.signature[rows]
    pairs, at = np.unique(pair, return_inverse=True)
    by_key: dict[OperatorKey, float] = {}
    for each, time in zip(pairs.tolist(), np.bincount(at, saved[rows]).tolist(), strict=True):
        key = KernelVariant(names[each >> 32], details.signatures[each & 0xFFFFFFFF]).key(GroupBy.TYPE)
        by_key[key] = by_key.get(key, 0) + time
    shares = {name: by_name[name] / whole[name] for name in np.flatnonzero(by_name).tolist()}
    return _Saving(shares, by_name.sum() / whole.sum(), len(rows), by_key)


def _fix(graph: StepGraph, rule: AdviceRule, savings: dict[int, _Saving], models: dict[int, int], names: int) -> Fix:
    shares = {rank: np.zeros(names + 1) for rank in savings}
    for rank, saving in savings.items():
        shares[rank][list(saving.share_by_name)] = list(saving.share_by_name.values())
    ranks = [rank for rank in graph.lane_of if models.get(rank) in savings]

    def less_of(rank: int) -> np.ndarray:
        lane, model = graph.lane_of[rank], models[rank]
        # Where some rank lacks its kernels, every lane has only the computing time between its operations.
        share = shares[model][lane.label.clip(-1)] if graph.has_kernels else savings[model].share
        return np.minimum(lane.idle, LAUNCH_GAP_NS) * (share > 0) if rule is DYNAMIC_SHAPES else lane.work * share

    if rule is not DYNAMIC_SHAPES:
        return Fix(work=PerRank(ranks, less_of))
    return Fix(gap=PerRank(ranks, less_of), instant_host=True) if graph.has_kernels else Fix()


def _worded(rule: AdviceRule, savings: dict[int, _Saving], gain: float, steps: int, *, rough: bool) -> OperatorAdvice:
    rank = max(savings, key=lambda each: sum(savings[each].time_by_key.values()))
    by_key = savings[rank].time_by_key
    keys = sorted(by_key, key=lambda key: -by_key[key])[:LISTED_OPERATORS]
    calls, time = savings[rank].calls / steps, duration_text(sum(by_key.values()) / steps)
    if rule is DYNAMIC_SHAPES:
        keys, text = [], tr("Rank {rank} launches {calls:,.0f} such kernels a step.")
    else:
        text = tr("Rank {rank} would save {time} a step, in {calls:,.0f} calls.")
    evidence = [text.format(rank=rank, calls=calls, time=time), tr(rule.assumption)]
    if rough:
        evidence.append(tr("Some ranks have no kernels, so the saving was spread evenly over each stage's computing."))
    return OperatorAdvice(rule.key, gain, tr(rule.headline), tuple(evidence), tr(rule.advice), tuple(keys))


def no_advice_text(*, replayed: bool) -> str:
    if not replayed:
        return tr("Advice is priced by replaying the job, which needs the kernels or the communication of most ranks.")
    text = tr(
        "No rule that this profile can test would regain {share} of step time. The rules look for AI CPU operators, "
        "poorly filled cores and dynamic shapes, which Ascend records from Level1, and for format conversions and "
        "known fusions."
    )
    return text.format(share=percent_text(TRIVIAL_SHARE))

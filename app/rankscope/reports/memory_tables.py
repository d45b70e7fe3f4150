"""Memory as columns under their titles and as JSON, for the window, the terminal and the report alike."""

from typing import TYPE_CHECKING, Any

import numpy as np

from rankscope.diagnosis.analysis import Analysis
from rankscope.diagnosis.thresholds import MIN_LEAK_STEPS
from rankscope.diagnosis.views.memory.growth import MemoryGrowth, memory_growth, whole_steps
from rankscope.diagnosis.views.memory.holders import MemoryHolders
from rankscope.diagnosis.views.memory.notes import memory_notes, peak_sentence
from rankscope.diagnosis.views.memory.peaks import RankPeaks, StagePeaks, peaks_by_rank, peaks_by_stage
from rankscope.formatting import memory_text
from rankscope.i18n import mark, tr
from rankscope.profiles.memory.records import MemoryBlocks, MemoryComponent, MemoryOwner, MemoryRecords
from rankscope.profiles.model import ClusterProfile

if TYPE_CHECKING:
    from rankscope.diagnosis.views.memory.study import RankMemory

MIB = 2**20
_OWNERS = {
    MemoryOwner.FRAMEWORK: mark("Framework's pool ({name})"),
    MemoryOwner.OTHER_POOL: mark("Other pool ({name})"),
    MemoryOwner.ALL_POOLS: mark("All pools ({name})"),
    MemoryOwner.PROCESS: mark("Whole process ({name})"),
    MemoryOwner.DEVICE: mark("Whole card ({name})"),
    MemoryOwner.LIBRARY: mark("Library ({name})"),
    MemoryOwner.HOST: mark("Host memory ({name})"),
}


def detected_peaks(analysis: Analysis) -> RankPeaks:
    """With the stages of the layout that the profile records or suggests."""
    return peaks_by_rank(analysis.profile, strategy=analysis.strategy.strategy if analysis.strategy else None)


def memory_json(analysis: Analysis) -> dict[str, Any]:
    """The keys that `analyze --json` has for memory."""
    peaks, growth = detected_peaks(analysis), memory_growth(analysis.profile)
    stages = peaks_by_stage(peaks)
    return {
        "memory": _peak_records("rank", peaks.rank, peaks),
        "memory_by_stage": _peak_records("stage", stages.stage, stages),
        "memory_growth": [
            {"rank": rank, "bytes_per_step": size, "leaking": leaking}
            for rank, size, leaking in zip(
                growth.rank.tolist(), growth.per_step.tolist(), growth.leaking.tolist(), strict=True
            )
        ],
        "memory_notes": [
            {"concern": note.concern.value, "ranks": list(note.ranks), "headline": note.headline, "advice": note.advice}
            for note in memory_notes(analysis.profile, peaks, growth)
        ],
    }


def _peak_records(key: str, numbers: np.ndarray, peaks: RankPeaks | StagePeaks) -> list[dict[str, int | None]]:
    rows = zip(numbers.tolist(), peaks.allocated.tolist(), peaks.reserved.tolist(), strict=True)
    return [
        {
            key: number,
            "peak_allocated_bytes": allocated if allocated >= 0 else None,
            "peak_reserved_bytes": reserved if reserved >= 0 else None,
        }
        for number, allocated, reserved in rows
    ]


def memory_sentences(analysis: Analysis) -> list[str]:
    """The peak and what stands out; nothing if no rank recorded memory."""
    if not len(peaks := detected_peaks(analysis)):
        return []
    notes = memory_notes(analysis.profile, peaks, memory_growth(analysis.profile))
    return [peak_sentence(peaks), *(f"{note.headline} {note.advice}" for note in notes)]


def _mib(sizes: np.ndarray) -> np.ndarray:
    return np.where(sizes >= 0, sizes / MIB, np.nan)


def ranks_table(peaks: RankPeaks, growth: MemoryGrowth) -> dict[str, np.ndarray]:
    columns = {tr("Rank"): peaks.rank}
    if (peaks.stage >= 0).any():
        columns[tr("PP stage")] = peaks.stage
    columns[tr("Allocated (MiB)")] = _mib(peaks.allocated)
    if (peaks.reserved > 0).any():
        columns[tr("Reserved (MiB)")] = _mib(peaks.reserved)
        columns[tr("Unused (%)")] = 100 * peaks.unused / np.where(peaks.reserved > 0, peaks.reserved, np.nan)
    if len(growth):
        by_rank = dict(zip(growth.rank.tolist(), (growth.per_step / MIB).tolist(), strict=True))
        columns[tr("Growth (MiB/step)")] = np.array([by_rank.get(rank, np.nan) for rank in peaks.rank.tolist()])
    return columns


def stages_table(stages: StagePeaks) -> dict[str, np.ndarray]:
    reserved = {tr("Reserved (MiB)"): _mib(stages.reserved)} if (stages.reserved > 0).any() else {}
    return {
        tr("PP stage"): stages.stage,
        tr("Allocated (MiB)"): _mib(stages.allocated),
        **reserved,
        tr("Fullest rank"): stages.rank,
    }


def component_title(component: MemoryComponent) -> str:
    return tr(_OWNERS[component.owner]).format(name=component.name)


def components_table(records: MemoryRecords) -> dict[str, np.ndarray]:
    """Each one's peak over the whole capture."""
    components = sorted(records.components, key=lambda each: -each.levels.reserved.max())
    reserved = np.array([each.levels.reserved.max() for each in components])
    return {
        tr("Component"): np.array(list(map(component_title, components)), object),
        tr("Allocated (MiB)"): _mib(np.array([each.levels.allocated.max() for each in components])),
        **({tr("Reserved (MiB)"): _mib(reserved)} if (reserved > 0).any() else {}),
    }


def _operator_names(names: list[str]) -> list[str]:
    return [name or tr("(outside any operator)") for name in names]


def holders_table(holders: MemoryHolders) -> dict[str, np.ndarray]:
    """A row for what the capture began with, if anything, and then the rows of `holders`."""
    rest = int(holders.unlisted > 0)
    size = np.r_[[holders.unlisted] * rest, holders.size]
    operators = [tr("(allocated before the capture)")] * rest + _operator_names(holders.operators)
    return {
        tr("Allocated by"): np.array(operators, object),
        **({tr("Called from"): np.array([""] * rest + holders.callers, object)} if any(holders.callers) else {}),
        tr("Size (MiB)"): size / MIB,
        tr("Share (%)"): 100 * size / max(holders.total, 1),
    }


def blocks_table(blocks: MemoryBlocks, origin: int) -> dict[str, np.ndarray]:
    """A block that was never freed has no lifetime."""
    held = np.where(blocks.end < 0, np.nan, (blocks.end - blocks.start) / 1e6)
    return {
        tr("Block (MiB)"): blocks.size / MIB,
        tr("From (ms)"): (blocks.start - origin) / 1e6,
        **({tr("Held (ms)"): held} if (blocks.end >= 0).any() else {}),
    }


def steps_table(profile: ClusterProfile, rank: int) -> dict[str, np.ndarray]:
    steps = whole_steps(profile).of_rank(rank)
    return {
        tr("Step"): steps.step,
        tr("Allocated (MiB)"): _mib(steps.allocated),
        **({tr("Reserved (MiB)"): _mib(steps.reserved)} if (steps.reserved > 0).any() else {}),
        tr("Left at its end (MiB)"): _mib(steps.left),
        tr("Change (MiB)"): np.diff(_mib(steps.left), prepend=np.nan),
    }


def _largest_holder(holders: MemoryHolders) -> str:
    name = _operator_names(holders.operators[:1])[0]
    if holders.callers[0]:
        return tr("{operator} in {caller}").format(operator=name, caller=holders.callers[0])
    return name


def alive_sentence(memory: "RankMemory", moment: int, holders: MemoryHolders) -> str:
    if moment == memory.peak_time:
        text = tr("At its peak, {time:,.1f} ms in, rank {rank} has {size} allocated.")
    else:
        text = tr("At {time:,.1f} ms, rank {rank} has {size} allocated.")
    level = text.format(time=(moment - memory.origin) / 1e6, rank=memory.rank, size=memory_text(holders.total))
    unknown = tr("Its files do not say which operators allocated it.")
    return f"{level} {holders_sentence(holders) if len(memory.records.blocks) else unknown}".strip()


def holders_sentence(holders: MemoryHolders) -> str:
    sentences = []
    if holders.unlisted:
        text = tr("{size} is from before the capture, typically weights and the optimizer's state.")
        sentences.append(text.format(size=memory_text(holders.unlisted)))
    if len(holders):
        text = tr("The operator that holds the most is {operator}, with {size}.")
        sentences.append(text.format(operator=_largest_holder(holders), size=memory_text(holders.size[0])))
    return " ".join(sentences)


def growth_sentence(growth: MemoryGrowth, kept: MemoryHolders) -> str:
    """`growth` is one rank's."""
    if not len(growth):
        return tr("Growth needs two steps or more, and a leak three.")
    if growth.leaking[0]:
        text = tr("Each step leaves {size} more allocated than the one before: a leak.")
    elif growth.per_step[0] > 0:
        text = tr("A step typically leaves {size} more allocated, too little or too unevenly to call it a leak.")
        if growth.steps[0] < MIN_LEAK_STEPS:
            text = tr("The second step leaves {size} more allocated than the first. Telling a leak takes three steps.")
    else:
        text = tr("What is allocated at a step's end does not grow.")
    listed = tr("These blocks were allocated before the last step and never freed.") if kept else ""
    return f"{text.format(size=memory_text(growth.per_step[0]))} {listed}".strip()

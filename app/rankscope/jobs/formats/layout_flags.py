"""A training layout as the flags of Megatron-LM or MindSpeed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rankscope.i18n import tr

if TYPE_CHECKING:
    from rankscope.strategy.training import TrainingLayout

Flags = dict[str, str | None]
"""Flag to value. A switch has the value "", and None marks a flag that the command must not have."""


def layout_flags(layout: TrainingLayout, mindspeed: bool) -> tuple[Flags, list[str]]:
    """The flags that the layout decides, and what no flag can say."""
    flags: Flags = {
        "--tensor-model-parallel-size": str(layout.tp),
        "--pipeline-model-parallel-size": str(layout.pp),
        "--context-parallel-size": str(layout.cp) if layout.cp > 1 else None,
        "--expert-model-parallel-size": str(layout.ep) if layout.ep > 1 else None,
    }
    advice = []
    if layout.ep > 1 and layout.tp > 1:
        flags["--expert-tensor-parallel-size"] = "1"
    if layout.sequence_parallel is not None or layout.tp == 1:
        flags["--sequence-parallel"] = "" if layout.sequence_parallel and layout.tp > 1 else None
    if layout.micro_batch_size:
        flags |= {"--micro-batch-size": str(layout.micro_batch_size), "--global-batch-size": str(layout.global_batch)}
    else:
        text = tr("Keep the global batch size, and set --micro-batch-size to 1/{parts} of it.")
        advice.append(text.format(parts=layout.dp * layout.microbatches))
    flags |= _stage_flags(layout, mindspeed)
    if flags.get("--pipeline-model-parallel-layout"):
        advice.append(tr("This split of the layers needs a Megatron-LM that has --pipeline-model-parallel-layout."))
    if layout.pp > 1 and layout.schedule in ("gpipe", "serial"):
        advice.append(tr("The framework has no flag for this schedule, and runs 1F1B."))
    if layout.recompute is not None:
        full = layout.recompute == "full"
        flags["--recompute-granularity"] = None if layout.recompute == "none" else str(layout.recompute)
        flags["--recompute-method"] = "uniform" if full else None
        flags["--recompute-num-layers"] = "1" if full else None
    if layout.zero is not None:
        flags["--use-distributed-optimizer"] = "" if layout.zero else None
        if layout.zero > 1:
            text = tr("These flags shard the optimizer only. ZeRO {stage} also needs the framework's FSDP options.")
            advice.append(text.format(stage=layout.zero))
    return flags, advice


def flag_words(flags: Flags) -> list[str]:
    """Each flag with its value, ready for a shell."""
    return [f"{flag} {value}".rstrip() for flag, value in flags.items() if value is not None]


def _stage_flags(layout: TrainingLayout, mindspeed: bool) -> Flags:
    layers = layout.layers
    if not layers:
        return {}
    flags: Flags = dict.fromkeys(
        (
            "--num-layers-per-virtual-pipeline-stage",
            "--num-layer-list",
            "--decoder-first-pipeline-num-layers",
            "--decoder-last-pipeline-num-layers",
            "--pipeline-model-parallel-layout",
        )
    )
    if layout.virtual_stages > 1:
        flags["--num-layers-per-virtual-pipeline-stage"] = str(layers[0] // layout.virtual_stages)
    elif len(set(layers)) == 1:
        pass
    elif mindspeed:
        flags["--num-layer-list"] = ",".join(map(str, layers))
    elif len(set(layers[1:-1])) <= 1:
        flags["--decoder-first-pipeline-num-layers"] = str(layers[0])
        flags["--decoder-last-pipeline-num-layers"] = str(layers[-1])
    else:
        stages = "|".join(f"t*{count}" for count in layers)
        flags["--pipeline-model-parallel-layout"] = f"'E{stages},L'"
    return flags

"""A job that runs a parallel strategy: its replicas, its cards and the framework's flags."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from rankscope.i18n import tr
from rankscope.jobs.formats.importing import template
from rankscope.jobs.formats.layout_flags import flag_words, layout_flags
from rankscope.jobs.spec import catalogue
from rankscope.jobs.spec.model import Job, Resource

if TYPE_CHECKING:
    from rankscope.strategy import Strategy
    from rankscope.strategy.training import LayoutProposal

_CONTINUED = " \\\n  "


def cards_per_replica(strategy: Strategy) -> int:
    """The most cards a node can give such that all replicas are equal and no TP group is split needlessly."""
    return max(
        cards
        for cards in range(1, catalogue.CARDS_PER_NODE + 1)
        if strategy.world_size % cards == 0 and (cards % strategy.tp == 0 or strategy.tp % cards == 0)
    )


def job_for(strategy: Strategy, earlier: Job | None = None) -> tuple[Job, list[str]]:
    """The job, and what its user must still know. The queue and kind of card of an `earlier` job carry over."""
    framework = re.split(r"[-(]", strategy.algorithm.value)[0]
    cards = cards_per_replica(strategy)
    replicas = strategy.world_size // cards
    advice: list[str] = []
    job = template(f"{framework}-profiling" if strategy.algorithm.trains else "multi-node-torchrun")
    role = job.roles[0]
    if strategy.algorithm.trains:
        flags = _CONTINUED.join(_training_flags(strategy, advice))
        command = re.sub(r"(?s)--tensor-model.*--pipeline-model-parallel-size \d+", lambda _: flags, job.command)
        command = re.sub(r"(?m)^DP=\d+", f"DP={strategy.dp}", command)
        advice.append(tr("Put your model's arguments in the variable MODEL_ARGS."))
    else:
        command = _vllm(strategy, replicas, advice) if framework == "vllm" else _mindie(strategy, job, replicas, advice)
        role = role.but(image=role.image.replace("pytorch", framework))
        advice.append(tr("Put your model's path in place of /mnt/work/model."))

    accelerator = catalogue.ASCEND if framework in ("mindspeed", "mindie") else catalogue.A800
    if earlier is not None:
        job = job.sent_to(earlier.target) if earlier.queue else job
        chosen = next((card.name for old in earlier.roles for card in old.accelerators if card.name), "")
        # MindSpeed and MindIE cannot run on the cards that the catalogue lists under other makers.
        if chosen and not (accelerator == catalogue.ASCEND and chosen in catalogue.ACCELERATORS):
            accelerator = chosen
    role = role.but(
        replicas=replicas, resources=(Resource(name=accelerator, quantity=cards),), enable_rdma=replicas > 1
    )
    if replicas == 1:  # RDMA would have brought shared memory with it
        role = role.but(resources=(*role.resources, Resource(name="sharedMemory", quantity=32)))
    sizes = [f"{axis}{size}" for axis in ("tp", "cp", "dp", "pp", "ep") if (size := getattr(strategy, axis)) > 1]
    return job.but(name="-".join([framework, *sizes]), command=command, roles=(role,)), advice


def job_for_layout(proposal: LayoutProposal, earlier: Job | None = None) -> tuple[Job, list[str]]:
    """As `job_for`, with the batch, the layers of each stage and the other settings of a predicted layout."""
    layout = proposal.layout
    job, advice = job_for(layout.strategy(proposal.algorithm), earlier)
    flags, cautions = layout_flags(layout, mindspeed=proposal.algorithm.family == "mindspeed")
    if not layout.micro_batch_size:
        flags |= {"--micro-batch-size": "1", "--global-batch-size": str(layout.dp * layout.microbatches)}
    words = _CONTINUED.join(flag_words(flags))
    command = re.sub(r"(?s)--tensor-model.*--global-batch-size \$\(\(.*?\)\)", lambda _: words, job.command)
    return job.but(command=re.sub(r"(?m)^DP=\d+\n", "", command)), [*cautions, *advice]


def _training_flags(strategy: Strategy, advice: list[str]) -> list[str]:
    flags = [f"--tensor-model-parallel-size {strategy.tp}", f"--pipeline-model-parallel-size {strategy.pp}"]
    if strategy.cp > 1:
        flags.append(f"--context-parallel-size {strategy.cp}")
    if strategy.ep > 1:
        flags.append(f"--expert-model-parallel-size {strategy.ep}")
        if strategy.tp > 1:
            flags.append("--sequence-parallel")
        advice.append(tr("Expert parallelism needs --num-experts, a multiple of {ep}.").format(ep=strategy.ep))
        if strategy.expert_layout == "legacy" and strategy.cp > 1:
            advice.append(tr("These expert groups need megatron-core 0.9 or older."))
    if strategy.etp not in (None, strategy.tp):
        flags.append(f"--expert-tensor-parallel-size {strategy.etp}")
    if "pp-ep-dp" in strategy.algorithm.value:
        flags.append("--use-tp-pp-dp-mapping")
    if options := strategy.mindspeed:
        if options.cp_algo and strategy.cp > 1:
            flags.append(f"--context-parallel-algo {options.cp_algo}")
            if options.cp_algo.startswith("hybrid"):
                flags.append(f"--ulysses-degree-in-cp {options.ulysses_degree}")
            if options.cp_algo in ("hybrid_cp_algo", "megatron_cp_algo") and options.win_size > 1:
                flags.append(f"--cp-window-size {options.win_size}")
        if options.use_tp2d and options.nd1_dim1 * options.nd2_dim1 == strategy.tp:
            flags.append(f"--tp-2d --tp-x {options.nd1_dim1} --tp-y {options.nd2_dim1}")
        elif options.use_tp2d:
            flags.append(f"--use-nd-matmul --nd1-dim1-size {options.nd1_dim1} --nd2-dim1-size {options.nd2_dim1}")
    return flags


def _vllm(strategy: Strategy, replicas: int, advice: list[str]) -> str:
    words = [
        "vllm serve /mnt/work/model",
        f"--tensor-parallel-size {strategy.tp}",
        f"--pipeline-parallel-size {strategy.pp}",
        f"--data-parallel-size {strategy.dp}",
    ]
    if strategy.ep > 1:
        words.append("--enable-expert-parallel")
        if strategy.ep != strategy.tp * strategy.dp:
            text = tr("vLLM spreads experts over all TP × DP cards. For EP {ep}, run {count} jobs of DP {dp} instead.")
            inner = strategy.ep // strategy.tp
            advice.append(text.format(ep=strategy.ep, count=strategy.dp // inner, dp=inner))
    if replicas > 1:
        words.append("--nnodes $WORLD_SIZE --node-rank $RANK")
        words.append("--master-addr $MASTER_ADDR --master-port $MASTER_PORT")
        words.append('$([ "$RANK" = 0 ] || echo --headless)')
        advice.append(tr("Serving from several nodes needs a vLLM that has --nnodes."))
    return _CONTINUED.join(words) + "\n"


def _mindie(strategy: Strategy, torchrun: Job, replicas: int, advice: list[str]) -> str:
    sizes = f"--tp {strategy.tp} --dp {strategy.dp}" + (f" --pp {strategy.pp}" if strategy.pp > 1 else "")
    words = ["-m examples.run_pa --model_path /mnt/work/model", sizes]
    if strategy.ep > 1 or strategy.moe_tp != strategy.tp:
        words.append(f"--moe_tp {strategy.moe_tp} --moe_ep {strategy.ep}")
    advice.append(tr("MindIE's service takes the same sizes from its config.json instead of from flags."))
    if replicas > 1:
        advice.append(tr("On several nodes, MindIE also needs a rank table file."))
    return torchrun.command.replace("cd /mnt/work", 'cd "$ATB_SPEED_HOME_PATH"').replace(
        "train.py", _CONTINUED.join(words)
    )

"""Making one change to a job that has run: another parallel layout, or the remedy for a verdict's cause.

Only the job's own command and variables can be edited. What lies in a script that the command calls is left to the
user, and the result says so.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from rankscope.i18n import tr
from rankscope.jobs.formats import variables
from rankscope.jobs.formats.layout_flags import Flags, flag_words, layout_flags
from rankscope.jobs.formats.script import JobScript
from rankscope.jobs.spec import catalogue, tolerance
from rankscope.jobs.spec.model import Env, Job, Resource, with_value

if TYPE_CHECKING:
    from rankscope.strategy.training import TrainingLayout

_MICRO, _GLOBAL = "--micro-batch-size", "--global-batch-size"
_MEGATRON = (_MICRO, "--tensor-model-parallel-size", "--pipeline-model-parallel-size")
_SWITCHES = ("--sequence-parallel", "--use-distributed-optimizer")
GC_INTERVAL = 100
MEGATRON_WORKERS = 2  # its default


@dataclass(frozen=True)
class JobChange:
    job: Job
    done: str = ""  # what was changed, in a sentence; empty if nothing could be
    left: tuple[str, ...] = ()  # what the user must still do or know


def _runs_megatron(script: JobScript) -> bool:
    # Other trainers have a --micro-batch-size too.
    return any(map(script.has, _MEGATRON[1:])) or (script.has(_MICRO) and script.has("--train-iters"))


def _on_ascend(job: Job) -> bool:
    return (
        any("ascend" in card.name.lower() for card in job.roles[0].accelerators) or "mindspeed" in job.command.lower()
    )


def _with_flags(script: JobScript, flags: Flags) -> JobScript:
    for flag, value in flags.items():
        if value is None:
            script = script.without_flag(flag, switch=flag in _SWITCHES)
        else:
            script = script.with_flag(flag, value, _MEGATRON)
    return script


def with_layout(job: Job, layout: TrainingLayout) -> JobChange:
    """The same job and global batch on the layout's cards."""
    script = JobScript(job)
    flags, left = layout_flags(layout, mindspeed=_on_ascend(job))
    batch = script.number(_GLOBAL)
    if not layout.micro_batch_size and batch:
        flags[_GLOBAL] = str(batch)  # as a number, or it would follow a variable such as DP
        if batch % (parts := layout.dp * layout.microbatches):
            text = tr("The global batch of {batch} does not divide into {parts} micro-batches.")
            left.append(text.format(batch=batch, parts=parts))
        else:
            flags, left = layout_flags(replace(layout, micro_batch_size=batch // parts), mindspeed=_on_ascend(job))
    if _runs_megatron(script):
        for axis in ("dp", "tp", "pp", "cp"):
            script = script.with_variable(axis.upper(), getattr(layout, axis))
            script = script.with_variable(f"{axis.upper()}_SIZE", getattr(layout, axis))
        script = _with_flags(script, flags)
        done = tr("The layout is now {layout}.").format(layout=layout)
    else:
        text = tr("The command shows no Megatron flags to change. Give its script: {flags}")
        done, left = "", [text.format(flags=" ".join(flag_words(flags))), *left]
    return JobChange(_with_cards(script, layout, left), done, tuple(left))


def _with_cards(script: JobScript, layout: TrainingLayout, left: list[str]) -> Job:
    role = script.job.roles[0]
    if script.job.cards == layout.cards:
        return script.job
    if script.job.has_roles or len(role.accelerators) != 1:
        left.append(tr("Give the job {cards} cards in all.").format(cards=layout.cards))
        return script.job
    cards = int(role.cards)
    if not cards or layout.cards % cards or (cards < catalogue.CARDS_PER_NODE and role.replicas == 1):
        cards = max(each for each in range(1, catalogue.CARDS_PER_NODE + 1) if layout.cards % each == 0)
    replicas = layout.cards // cards
    resources = [each.but(quantity=cards) if each in role.accelerators else each for each in role.resources]
    role = role.but(
        replicas=replicas, resources=tuple(resources), enable_rdma=role.enable_rdma or replicas > role.replicas == 1
    )
    script = JobScript(with_value(script.job, ("roles", 0), role))
    if replicas > 1 and script.has("--standalone"):
        left.append(tr("torchrun --standalone runs on one node only. The multi-node template shows the flags."))
    return script.with_flag("--nnodes", replicas).with_flag("--nproc-per-node", cards).job


def with_remedy(job: Job, cause: str) -> JobChange:
    """The change that a job's settings offer against a verdict's cause. For some causes they offer none."""
    change = _REMEDIES[cause](JobScript(job)) if cause in _REMEDIES else None
    return change if change is not None and change.job != job else JobChange(job, "", change.left if change else ())


def _collect_together(script: JobScript) -> JobChange | None:
    if not _runs_megatron(script) or script.has("--manual-gc"):
        return None
    changed = _with_flags(script, {"--manual-gc": "", "--manual-gc-interval": str(GC_INTERVAL)})
    text = tr("All ranks now collect garbage together, every {count} steps.")
    return JobChange(changed.job, text.format(count=GC_INTERVAL))


def _more_loaders(script: JobScript) -> JobChange | None:
    flag = next(filter(script.has, ("--num-workers", "--dataloader-num-workers", "--workers")), "")
    count = script.number(flag) if flag else MEGATRON_WORKERS if _runs_megatron(script) else None
    if count is None:
        return None
    changed = script.with_flag(flag or "--num-workers", max(4, 2 * count), _MEGATRON)
    text = tr("Each rank now loads data with {new} workers instead of {old}.")
    return JobChange(changed.job, text.format(new=max(4, 2 * count), old=count))


def _relieve_host(script: JobScript) -> JobChange | None:
    job, role = script.job, script.job.roles[0]
    if _on_ascend(job) and "CPU_AFFINITY_CONF" not in script.variables:
        envs = variables.merged(role.envs, [Env(name="CPU_AFFINITY_CONF", value="1")])
        return JobChange(with_value(job, ("roles", 0, "envs"), envs), tr("Each rank is now bound to cores of its own."))
    for at, resource in enumerate(role.resources):
        if resource.name == "cpu" and 0 < resource.quantity < (wanted := 8 * role.cards):
            changed = with_value(job, ("roles", 0, "resources", at), Resource(name="cpu", quantity=int(wanted)))
            return JobChange(changed, tr("Each replica now asks for 8 CPU cores a card."))
    return None


def _hide_communication(script: JobScript) -> JobChange | None:
    job, role = script.job, script.job.roles[0]
    if role.replicas > 1 and not role.enable_rdma and not job.target.managed and role.cards >= 1:
        return JobChange(with_value(job, ("roles", 0, "enable_rdma"), True), tr("The replicas now talk over RDMA."))
    if not _runs_megatron(script):
        return None
    flags: Flags = {"--overlap-grad-reduce": ""}
    if script.has("--use-distributed-optimizer"):
        flags["--overlap-param-gather"] = ""
    left = tr("This hides the traffic between data-parallel ranks only; for TP or PP, predict another layout.")
    return JobChange(_with_flags(script, flags).job, tr("Gradients are now reduced during the backward pass."), (left,))


def _more_microbatches(script: JobScript) -> JobChange | None:
    size = script.number(_MICRO) or 1
    if size % 2 or not script.has(_GLOBAL):
        return _other_layout(script)
    batch = script.number(_GLOBAL)
    script = script.with_flag(_MICRO, size // 2)
    script = script.with_flag(_GLOBAL, batch) if batch else script
    return JobChange(script.job, tr("The same global batch now runs as twice as many micro-batches."))


def _other_layout(script: JobScript) -> JobChange:
    return JobChange(script.job, "", (tr("Predict a better layout on the Strategy page, and send it here."),))


def _other_nodes(script: JobScript) -> JobChange:
    left = (tr("AIHC has no setting to avoid a node. Report it, and check under Nodes where the new job lands."),)
    job = script.job
    if not tolerance.is_on(job.fault_tolerance_args, tolerance.SAME_NODES):
        return JobChange(job, "", left)
    args = tolerance.with_values(job.fault_tolerance_args, tolerance.SAME_NODES, [])
    return JobChange(job.but(fault_tolerance_args=args), tr("The job no longer asks for the same nodes."), left)


def _detect_hangs(script: JobScript) -> JobChange | None:
    job = script.job
    if job.job_type != catalogue.PYTORCH:
        return None
    args = tolerance.with_values(job.fault_tolerance_args, tolerance.HANG, ["true"])
    changed = job.but(fault_tolerance=True, fault_tolerance_args=args)
    return JobChange(changed, tr("The platform's hang detection is now on."), (tr("It finds a hang but cures none."),))


_REMEDIES: dict[str, Callable[[JobScript], JobChange | None]] = {
    "gc": _collect_together,
    "dataloader": _more_loaders,
    "host": _relieve_host,
    "communication": _hide_communication,
    "bubble": _more_microbatches,
    "stage": _other_layout,
    "compute": _other_nodes,
    "frequency": _other_nodes,
    "link": _other_nodes,
    "hang": _detect_hangs,
}

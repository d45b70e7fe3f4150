"""The tasks of a model's quantization, layer by layer, and what more workers would gain on them."""

import heapq
import json
import re
import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from rankscope.errors import InputError
from rankscope.files.saving import save_text
from rankscope.files.text import problem
from rankscope.i18n import tr
from rankscope.scheduling.plans.model_layers import Layer, ModelLayers
from rankscope.scheduling.plans.plan import VERSION, Plan, PlanTask

FLOWS = ("linear", "smooth")
DEFAULT_COMMAND = "python quantize.py --layer {layer} --modules {modules}"
_ROUTED = re.compile(r"mlp\.experts\.([0-9]+)\.")
Subgraph = tuple[str, ...]  # the source, then its targets


@dataclass(frozen=True)
class Estimate:
    """Speed-ups over one worker if time is in proportion to weights, and syncing is free."""

    workers: int
    shared_queue: float
    round_robin: float


def quantization_plan(model: ModelLayers, flow: str, command: str = DEFAULT_COMMAND, expert_ranks: int = 1) -> Plan:
    """`flow` is `linear` (weight quantization) or `smooth`. No wave spans two layers.

    With `expert_ranks` above 1, this is one rank's view of smoothing: it runs its share of the experts by itself.
    """
    if flow not in FLOWS:
        raise ValueError(tr("Unknown flow “{name}”; use linear or smooth").format(name=flow))
    if not command.strip():
        raise InputError(tr("Give the command that each task runs."))
    tasks = [task for layer in model.layers for task in _layer_tasks(layer, flow, command, expert_ranks)]
    if not tasks:
        raise problem(model.path, tr("has none of the modules that smoothing works on"))
    return Plan(model.path, f"{model.name}-{flow}", tuple(tasks))


def estimate_model(
    model: ModelLayers, flow: str, worker_counts: Sequence[int], divide_experts: bool = False
) -> list[Estimate]:
    """With `divide_experts`, worker counts that do not divide the experts are left out."""
    alike = Counter(tuple(layer.modules.items()) for layer in model.layers)  # each kind of layer is worked out once

    @cache
    def waves(expert_ranks: int) -> list[tuple[int, bool, list[float]]]:
        found = []
        for modules, repeats in alike.items():
            tasks = tuple(_layer_tasks(Layer("layer", 0, dict(modules)), flow, "", expert_ranks))
            for wave in Plan(model.path, "", tasks).schedule((), id).waves:
                found.append((repeats, wave.parallel, [tasks[task.number].cost for task in wave.tasks]))
        return found

    def length(workers: int, shared_queue: bool) -> float:
        return sum(
            repeats * wave_length(costs, workers if parallel else 1, shared_queue)
            for repeats, parallel, costs in waves(workers if divide_experts else 1)
        )

    estimates, alone = [], length(1, True)
    for workers in worker_counts:
        with suppress(InputError):
            estimates.append(Estimate(workers, alone / length(workers, True), alone / length(workers, False)))
    return estimates


def wave_length(costs: Sequence[float], workers: int, shared_queue: bool) -> float:
    """The busiest worker's total."""
    if not shared_queue:
        return max(sum(costs[rank::workers]) for rank in range(min(workers, len(costs))))
    free_at = [0.0] * min(workers, len(costs))
    for cost in costs:
        heapq.heapreplace(free_at, free_at[0] + cost)
    return max(free_at)


def save_plan(plan: Plan, path: Path) -> None:
    """Write a quantization plan as YAML, a task to a line. It names no cards, so it runs on those of its machine."""
    lines = [f"version: {VERSION}", f"name: {json.dumps(plan.name, ensure_ascii=False)}", "tasks:"]
    for task in plan.tasks:
        entry = {"name": task.name, "command": task.command, "locks": task.locks, "cost": task.cost}
        flags = ({"new_wave": True} if task.new_wave else {}) | ({} if task.parallel else {"parallel": False})
        lines.append("  - " + json.dumps(entry | flags, ensure_ascii=False))
    save_text(path, "\n".join(lines) + "\n")


def _layer_tasks(layer: Layer, flow: str, command: str, expert_ranks: int) -> Iterator[PlanTask]:
    work = _linears(layer) if flow == "linear" else _own_share(_subgraphs(layer), expert_ranks)
    for position, (names, parallel) in enumerate(work):
        paths = [f"{layer.path}.{name}" for name in names]
        filled = command.replace("{layer}", str(layer.number)).replace("{modules}", shlex.join(paths))
        locks = (f"{paths[0]}.weight_quantizer",) if flow == "linear" else tuple(paths)
        cost = max(1, sum(layer.modules[name] for name in names))
        name = f"{layer.number}.{names[0]}"
        yield PlanTask(name, filled, locks, parallel=parallel, new_wave=position == 0, cost=cost)


def _linears(layer: Layer) -> list[tuple[Subgraph, bool]]:
    return [((name,), True) for name in sorted(layer.modules) if layer.modules[name]]


def _subgraphs(layer: Layer) -> list[Subgraph]:
    """Up-down pairs, then the value-output pair, then each norm with the projections that it feeds."""
    ups = sorted((name for name in layer.modules if name.endswith(".up_proj")), key=_expert_number)
    candidates: list[Subgraph] = [(up, up.removesuffix("up_proj") + "down_proj") for up in ups]
    if "self_attn.kv_b_proj" in layer.modules:
        candidates += [
            ("self_attn.kv_b_proj", "self_attn.o_proj"),
            ("input_layernorm", "self_attn.q_a_proj", "self_attn.q_proj", "self_attn.kv_a_proj_with_mqa"),
            ("self_attn.q_a_layernorm", "self_attn.q_b_proj"),
        ]
    else:
        candidates += [
            ("self_attn.v_proj", "self_attn.o_proj"),
            ("input_layernorm", "self_attn.k_proj", "self_attn.q_proj", "self_attn.v_proj"),
            ("post_attention_layernorm", "mlp.gate_proj", "mlp.up_proj"),
        ]
    present = (
        tuple(name for name in names if name in layer.modules) for names in candidates if names[0] in layer.modules
    )
    return [names for names in present if len(names) > 1]


def _own_share(subgraphs: list[Subgraph], ranks: int) -> Iterator[tuple[Subgraph, bool]]:
    experts = sum(_expert_number(names[0]) >= 0 for names in subgraphs)
    if experts % ranks:
        raise InputError(tr("{experts} experts do not divide among {ranks} ranks").format(experts=experts, ranks=ranks))
    for names in subgraphs:
        expert = _expert_number(names[0])
        if expert < experts // ranks:
            yield names, ranks == 1 or expert < 0


def _expert_number(name: str) -> int:
    return int(found[1]) if (found := _ROUTED.match(name)) else -1

"""Seeded simulated jobs with known faults, and how a verdict on one is scored."""

import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from rankscope import load_profile
from rankscope.diagnosis.analysis import analyze
from rankscope.simulation.ascend_files import write_job
from rankscope.simulation.job import Fault, SimulatedJob
from rankscope.simulation.training import simulate
from tests.diagnosis import second_model

MIN_COST = 0.03
RANK_CAUSES = ("compute", "frequency", "host", "gc", "dataloader")
SCENARIOS = (
    *RANK_CAUSES,
    "link",
    "stage",
    "workload",
    "extra kernels",
    "pair",
    "two causes",
    "whole host",
    "sometimes",
)


def profile_of(job):
    with tempfile.TemporaryDirectory() as folder:
        write_job(job, Path(folder))
        return load_profile(folder)


@dataclass(frozen=True)
class Model:
    step_ns: Callable
    profile_of: Callable


MODELS = {
    "simulator": Model(lambda job: simulate(job).step_ns, profile_of),
    "second": Model(second_model.step_ns, second_model.profile_of),
}


def scenario_of(seed):
    return "healthy" if seed % 4 == 0 else SCENARIOS[(seed - seed // 4) % len(SCENARIOS)]


def cost_of(job, faults, model=MODELS["simulator"]):
    """The share of step time that a rerun without these faults regains."""
    kept = [fault for fault in job.faults if fault not in faults]
    # A heavy stage's layers move to the other stages.
    everyone = tuple(range(job.world_size))
    moved = [replace(each, ranks=everyone, strength=each.strength / job.pp) for each in faults if each.cause == "stage"]
    return 1 - model.step_ns(replace(job, faults=(*kept, *moved))) / model.step_ns(job)


def planted_job(seed, model):
    random, scenario = np.random.default_rng([seed, 99]), scenario_of(seed)
    while True:
        job = _layout(random, seed)
        faults = _faults(random, job, scenario)
        if faults is not None:
            faults = [_calibrated(job, fault, MIN_COST * 8 ** (random.random() ** 1.5), model) for fault in faults]
            if all(faults):
                break
    innocent = sorted(set(range(job.world_size)) - {rank for fault in faults for rank in fault.ranks})
    lost = job.world_size >= 8 and innocent and random.random() < 0.2
    missing = random.choice(innocent, 1 + (job.world_size >= 24), replace=False).tolist() if lost else ()
    return replace(job, faults=tuple(faults), missing=tuple(missing))


def _layout(random, seed):
    while True:
        tp, dp, pp = (int(random.choice(sizes)) for sizes in ((1, 2, 4, 8), (2, 2, 3, 4, 8), (1, 2, 3, 4)))
        if tp * dp * pp <= 64:
            return SimulatedJob(
                tp=tp,
                dp=dp,
                pp=pp,
                steps=int(random.integers(1, 8)),
                microbatches=int(random.integers(2, 9)),
                layers=int(random.integers(1, 4)),
                ranks_per_host=int(random.choice([4, 8, 8])),
                sends=str(random.choice(["blocking", "async", "batched"])),
                overlap_gradients=bool(random.random() < 0.3),
                noise=float(random.choice([0.005, 0.02, 0.04, 0.06])),
                seed=seed,
                clock_skew_ns=int(random.choice([0, 40_000_000])),
                metadata=bool(random.random() < 0.6),
                level1=bool(random.random() < 0.6),
            )


def _faults(random, job, scenario):
    """Faults of unit strength, or None if the layout cannot show the scenario."""
    rank = int(random.integers(job.world_size))
    cause, second = random.choice(RANK_CAUSES, 2, replace=False).tolist()
    if scenario == "healthy":
        return []
    if scenario in RANK_CAUSES:
        return [Fault(scenario, (rank,), 1)]
    if scenario == "extra kernels":
        return [Fault("compute", (rank,), 1, extra_kernels=True)]
    if scenario == "sometimes":
        steps = range(job.steps // 2 + 1, job.steps + 1) if random.random() < 0.5 else range(2, job.steps + 1, 2)
        return [Fault(cause, (rank,), 1, steps=tuple(steps))] if job.steps > 2 else None
    if scenario == "two causes":
        others = _faults(random, job, str(random.choice([second, second, "stage", "link"])))
        return others and [Fault(cause, (rank,), 1), *others] if job.dp * job.tp > 2 else None
    if scenario == "pair":
        members = job.members(str(random.choice(["tp", "dp"])), rank)
        return [Fault(cause, tuple(members[:2]), 1)] if len(members) > 1 and job.dp * job.tp > 2 else None
    if scenario == "whole host":
        ranks = tuple(each for each in range(job.world_size) if job.host_of(each) == job.host_of(rank))
        return (
            [Fault(str(random.choice(RANK_CAUSES[:3])), ranks, 1)]
            if job.dp * job.tp >= 2 * job.ranks_per_host
            else None
        )
    if scenario == "stage":
        return [Fault("stage", tuple(job.layout[random.integers(job.pp)].ravel().tolist()), 1)] if job.pp > 1 else None
    if scenario == "workload":
        # In a single step, uneven work cannot be told from a slow card.
        return [Fault("workload", (), 1)] if job.steps > 2 else None
    group = str(random.choice(["tp", "dp", "pp"]))
    members = job.members(group, rank)
    # A link is known to be slow only against another that carries the same traffic.
    return (
        [Fault("link", tuple(members[:2]), 1, group=group)]
        if len(members) > 1 and (group != "dp" or job.tp > 1)
        else None
    )


def _calibrated(job, fault, target, model):
    """The fault at a strength that costs about `target`, and at least MIN_COST, when it is the only one."""
    strength = 0.25
    for _ in range(8):
        fault = replace(fault, strength=strength)
        cost = cost_of(replace(job, faults=(fault,)), [fault], model)
        if max(MIN_COST, 0.85 * target) <= cost <= 1.25 * target:
            return fault
        strength *= float(np.clip((1.05 * target / max(cost, 1e-4)) ** 0.8, 0.4, 3))
    return None


@dataclass
class Score:
    job: SimulatedJob
    scenario: str
    right: bool  # exactly the planted ranks and causes
    cost_right: bool  # every finding's cost, and the cost of all together
    vote_right: bool  # the top-voted ranks are the planted ones; on a healthy job, no vote at all
    note: str


def score(seed, model_name):
    model = MODELS[model_name]
    job = planted_job(seed, model)
    return judge(job, analyze(model.profile_of(job)), model)


def judge(job, analysis, model):
    findings = analysis.verdict.findings
    right = len(findings) == len(job.faults) and all(
        any(_names(job, fault, each) for each in findings) for fault in job.faults
    )
    costs = [(analysis.verdict.recoverable_fraction or 0, cost_of(job, job.faults, model))] if job.faults else []
    if len(job.faults) > 1:
        costs += [
            (each.recoverable_fraction, cost_of(job, [fault], model))
            for fault in job.faults
            for each in findings
            if _names(job, fault, each)
        ]
    planted = {rank for fault in job.faults for rank in fault.ranks}
    top_voted = {rank for rank, _ in analysis.votes.ranking[: len(planted) or None]}
    found = [(each.cause.value, each.ranks, each.recoverable_fraction) for each in findings]
    return Score(
        job,
        scenario_of(job.seed),
        right,
        all(abs(ours - true) <= max(0.015, 0.15 * true) for ours, true in costs),
        top_voted == planted and bool(planted) == bool(job.faults),
        f"{job}\n  found {found}, costs {np.round(costs, 3).tolist()}",
    )


def _names(job, fault, finding):
    """A link may be named by its ends or by its group. Uneven work has no ranks of its own."""
    accepted = [set(fault.ranks)]
    if fault.cause == "link":
        accepted.append(set(job.members(fault.group, fault.ranks[0])) - set(job.missing))
    return finding.cause == fault.cause and (fault.cause == "workload" or set(finding.ranks) in accepted)

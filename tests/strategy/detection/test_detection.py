import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from rankscope import load_profile
from rankscope.profiles.model import ClusterProfile, Group, Kernels, OpKind, Ops
from rankscope.simulation.job import Fault, SimulatedJob
from rankscope.strategy import Algorithm, Strategy
from rankscope.strategy.detection.contradictions import contradictions
from rankscope.strategy.detection.detect import detect_strategy
from rankscope.strategy.detection.naming import group_labels, members_text
from tests.strategy.profiles import GATHER, REDUCE, SCATTER, schematic_profile, simulated_profile, without_metadata

ORDERS = (Algorithm.MEGATRON, Algorithm.MEGATRON_PP_FIRST)
QUIET = [("pos_embd", REDUCE)]  # a slot in which only a kernel runs


def geometry(strategy):
    return [strategy.groupings[kind].groups() for kind in ("tp", "cp", "dp", "pp", "exp")]


def arguments(strategy):
    return {
        "tensor_model_parallel_size": strategy.tp,
        "context_parallel_size": strategy.cp,
        "data_parallel_size": strategy.dp,
        "pipeline_model_parallel_size": strategy.pp,
        "expert_model_parallel_size": strategy.ep,
    }


@st.composite
def training_strategies(draw):
    tp, dp, pp = (draw(st.integers(1, 4)) for _ in range(3))
    cp, ep = draw(st.sampled_from([1, 1, 2])), draw(st.sampled_from([1, dp]))
    assume(tp * cp * dp * pp > 1)
    return Strategy(draw(st.sampled_from(ORDERS)), tp=tp, cp=cp, dp=dp, pp=pp, ep=ep)


@given(training_strategies(), st.booleans(), st.booleans())
def test_traffic_alone_gives_the_layout(strategy, roles, kernels):
    profile = schematic_profile(strategy, roles=roles)
    detection = detect_strategy(profile if kernels else replace(profile, kernels=Kernels.of()))
    assert detection.source == "inferred"
    assert geometry(detection.strategy) == geometry(strategy)


@given(training_strategies(), st.data())
def test_with_ranks_missing_the_answer_is_right_or_none(strategy, data):
    size = strategy.world_size
    missing = data.draw(st.sets(st.integers(0, size - 2), max_size=size // 3))
    profile = schematic_profile(strategy, missing=sorted(missing))
    detection = detect_strategy(profile)
    assert detection is None or geometry(detection.strategy) == geometry(strategy)
    assert contradictions(profile, strategy) == []


@pytest.mark.parametrize(
    "job",
    [
        SimulatedJob(tp=2, dp=2, pp=3, sends="batched", level1=False),
        SimulatedJob(tp=4, dp=1, pp=1, faults=(Fault("dataloader", (0,), 1.0),)),
        SimulatedJob(tp=1, dp=4, pp=2, buckets=8, overlap_gradients=True, sends="async"),
        SimulatedJob(tp=2, dp=4, pp=2, missing=(0, 5, 15)),
    ],
)
def test_simulated_databases_without_metadata(job, tmp_path):
    profile = simulated_profile(replace(job, metadata=False, steps=2), tmp_path)
    for each in (profile, replace(profile, kernels=Kernels.of())):
        assert detect_strategy(each).strategy == Strategy(tp=job.tp, dp=job.dp, pp=job.pp)


def test_the_evidence_names_a_group_and_its_traffic_for_each_axis():
    evidence = detect_strategy(schematic_profile(Strategy(tp=2, dp=2, pp=2))).evidence
    assert evidence[0].startswith("TP 2: groups such as (0, 1) run 8 × all-gather, 8 × reduce-scatter a step")
    assert evidence[1].startswith("DP 2: groups such as (0, 2) run 1 × all-gather, 1 × reduce-scatter")
    assert evidence[2].startswith("PP 2: groups such as (0, 4) pass data")


@pytest.mark.parametrize(
    ("step", "hidden"),
    [
        (QUIET * 10 + [("dp", REDUCE)] * 20, False),  # buckets in the backward pass
        ([("dp", GATHER)] * 8 + [("dp", GATHER), ("dp", SCATTER)] * 8, False),  # fully sharded
        (([("dp", GATHER)] * 2 + [("dp", GATHER), ("dp", SCATTER)] * 2) * 8, True),  # and accumulating gradients
    ],
)
def test_busy_data_parallelism_is_not_taken_for_tensor_parallelism(step, hidden):
    assert detect_strategy(schematic_profile(Strategy(dp=4), step, hidden=hidden)).strategy == Strategy(dp=4)


def test_several_iterations_in_one_unmarked_step_are_still_data_parallel():
    iteration = QUIET * 40 + [("dp", REDUCE)] * 8
    assert detect_strategy(schematic_profile(Strategy(dp=4), iteration * 6, steps=1)).strategy == Strategy(dp=4)


def test_replicas_of_a_served_model_never_talk():
    detection = detect_strategy(schematic_profile(Strategy(tp=4, dp=2), [("tp", REDUCE)] * 16))
    assert detection.strategy == Strategy(tp=4, dp=2)
    assert "never communicate" in " ".join(detection.evidence)


def test_a_pipeline_on_the_default_group_is_read_from_its_peers_or_not_at_all():
    strategy = Strategy(dp=2, pp=3)
    profile = schematic_profile(strategy, [("pp", OpKind.SEND)] * 4 + [("dp", SCATTER)])
    ops, world = profile.ops, Group("0", "0", "default_pg", tuple(range(6)), True)
    sends = ops.kind == OpKind.SEND
    ops = ops.replace(group=np.where(sends, 0, ops.group - 1))
    blind = replace(profile, ops=ops, groups=[world, *profile.groups[2:]])
    peers = np.where(sends, np.where(ops.rank < 4, ops.rank + 2, ops.rank - 2), -1)
    assert detect_strategy(replace(blind, ops=ops.replace(peer=peers))).strategy == strategy
    assert detect_strategy(blind) is None


def test_nothing_is_made_up():
    assert detect_strategy(ClusterProfile()) is None
    profile = schematic_profile(Strategy(tp=2, dp=3))
    assert detect_strategy(replace(profile, ops=Ops.of(), groups=[])) is None
    odd = [replace(profile.groups[0], members=(0, 5)), *profile.groups[1:]]
    assert detect_strategy(replace(profile, groups=odd)) is None


def test_the_first_stages_of_a_longer_pipeline_are_not_a_pipeline(tmp_path):
    job = SimulatedJob(tp=1, dp=2, pp=4, steps=1, metadata=False, level1=False, missing=(4, 5, 6, 7))
    assert detect_strategy(simulated_profile(job, tmp_path)) is None


@pytest.mark.parametrize(
    "strategy",
    [
        Strategy(Algorithm.MEGATRON_PP_FIRST, tp=2, dp=2, pp=2),
        Strategy(tp=2, cp=2, dp=2, ep=2, expert_layout="legacy"),
        Strategy(tp=2, cp=2, dp=2, ep=2),
        Strategy(tp=4, dp=2, ep=8, etp=1),
    ],
)
def test_recorded_sizes_get_their_order_and_expert_layout_from_the_groups(strategy):
    profile = replace(schematic_profile(strategy, roles=True), parallel_settings=arguments(strategy))
    detection = detect_strategy(profile)
    assert (detection.strategy, detection.source) == (strategy, "recorded")
    assert json.loads(json.dumps(detection.to_dict()))["tp"] == strategy.tp


def test_mindspeed_is_known_by_its_own_groups():
    options = {"cp_algo": "hybrid_cp_algo", "ulysses_degree": 2}
    strategy = Strategy(Algorithm.MINDSPEED, cp=4, dp=2, mindspeed=options)
    profile = schematic_profile(strategy, [("cp_ulysses", OpKind.ALL_TO_ALL), ("cp_ring", OpKind.SEND)], roles=True)
    assert detect_strategy(replace(profile, parallel_settings=arguments(strategy))).strategy == strategy


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        (
            {"algorithm": "VLLM(tp-pp-dp-ep)", "tp_size": "2", "pp_size": 2, "dp_size": 0, "level": "configured"},
            Strategy(Algorithm.VLLM, tp=2, pp=2),
        ),
        ({"algorithm": "other", "tp_size": 4, "level": "collected"}, Strategy(tp=4)),
        ({"index_columns": [[0, 0, 0, 0], [1, 0, 1, 0], [3, 1, 1, 0]]}, Strategy(ORDERS[1], dp=2, pp=2)),
        ({"tensor_model_parallel_size": 2, "world_size": 4}, Strategy(tp=2, dp=2)),
        ({"tp_size": 4, "level": "undefined"}, None),
        ({"index_columns": [[rank, 0, 0, 0] for rank in range(4)]}, None),
        ({"tensor_model_parallel_size": "many"}, None),
        ({"tensor_model_parallel_size": [4]}, None),
        ({"tensor_model_parallel_size": 2}, None),  # too small for the four ranks
    ],
)
def test_other_records(settings, expected):
    silent = replace(schematic_profile(Strategy(dp=4)), ops=Ops.of(), groups=[], parallel_settings=settings)
    detection = detect_strategy(silent)
    assert (detection and detection.strategy) == expected


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("qwen3-pp2dp2-4rank", "recorded", Strategy(dp=2, pp=2)),
        ("slowed-rank0-16rank", "recorded", Strategy(dp=4, pp=4)),
        ("ddp2-db-level1", "inferred", Strategy(dp=8)),
        ("cluster8-db-2024", "inferred", Strategy(tp=8)),
    ],
)
def test_real_profiles(shared_data, name, source, expected):
    profile = load_profile([shared_data / "ascend" / name])
    detection = detect_strategy(profile)
    assert (detection.strategy, detection.source) == (expected, source)
    assert contradictions(profile, expected) == []
    if source == "recorded":
        assert detect_strategy(without_metadata(profile)).strategy == expected


@pytest.mark.parametrize(("roles", "opening"), [(True, "The profile records tp (0, 1)"), (False, "group (0, 1) comm")])
def test_a_wrong_entry_is_told_which_groups_it_contradicts(roles, opening):
    profile = schematic_profile(Strategy(tp=2, dp=2, pp=2), roles=roles)
    found = contradictions(profile, Strategy(tp=4, pp=2))
    assert found[0].text.startswith(opening)
    assert found[0].text.endswith("this strategy puts rank 0 in tp (0-3).")
    labels = group_labels(profile, Strategy(tp=2, dp=2, pp=2))
    assert {labels[each.group].split()[0] for each in found} == {"tp", "dp_cp" if roles else "dp", "mp"}


def test_a_strategy_that_is_too_small_says_who_is_left_out():
    assert "leaves out ranks 4-7" in contradictions(schematic_profile(Strategy(dp=8)), Strategy(dp=4))[0].text


def test_groups_go_by_distinct_readable_names():
    strategy = Strategy(tp=4, dp=2)
    profile = schematic_profile(strategy)
    assert group_labels(profile, strategy)[:3] == ["tp (0-3)", "tp (4-7)", "dp (0, 4)"]
    assert group_labels(profile, None)[0] == "group (0-3)"
    assert len(set(group_labels(profile, strategy))) == len(profile.groups)
    described = replace(profile, groups=[replace(each, role="DATA_PARALLEL_GROUP") for each in profile.groups])
    assert group_labels(described, None)[2] == "dp (0, 4)"
    assert members_text(range(0, 1024, 8)) == "0, 8, …, 1016"


def test_detection_does_not_load_pandas():
    script = "import sys, rankscope.strategy.detection.detect; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.mark.parametrize(
    ("job", "kept"),
    [
        (SimulatedJob(tp=8, dp=4, pp=1, level1=False), (0, 8, 16, 24)),  # one rank a host is not DP 25
        (SimulatedJob(tp=8, dp=1, pp=1), (0, 4)),  # a ring's next rank is not its last
        (SimulatedJob(tp=2, dp=4, pp=1), (0, 1, 2)),
        (SimulatedJob(tp=1, dp=2, pp=2), (0, 1)),  # sends to nobody mean more stages
        (SimulatedJob(tp=2, dp=3, pp=3, level1=False), (0, 1, 2, 3, 4)),
        (SimulatedJob(tp=2, dp=2, pp=2), (0,)),
    ],
)
def test_a_few_ranks_of_a_job_give_no_layout_and_contradict_none(job, kept, tmp_path):
    missing = tuple(set(range(job.world_size)) - set(kept))
    profile = simulated_profile(replace(job, steps=1, metadata=False, missing=missing), tmp_path)
    assert detect_strategy(profile) is None
    assert contradictions(profile, Strategy(tp=job.tp, dp=job.dp, pp=job.pp)) == []


def test_two_ranks_of_a_job_of_known_size_do_not_settle_its_tensor_size():
    profile = schematic_profile(Strategy(tp=2, dp=8), missing=range(2, 16))
    assert detect_strategy(replace(profile, missing_ranks=tuple(range(2, 16)))) is None


def test_waiting_for_a_stalled_rank_does_not_make_gradients_look_like_layers(tmp_path):
    stall = Fault("dataloader", (1,), 3)
    job = SimulatedJob(
        tp=1, dp=3, pp=1, microbatches=1, buckets=8, overlap_gradients=True, metadata=False, faults=(stall,)
    )
    assert detect_strategy(replace(simulated_profile(job, tmp_path), kernels=Kernels.of())).strategy == Strategy(dp=3)


@pytest.mark.parametrize(
    ("job", "expected"), [(SimulatedJob(tp=4, dp=1, pp=1), Strategy(tp=4)), (SimulatedJob(tp=2, dp=2, pp=1), None)]
)
def test_a_trace_that_names_no_groups_is_one_group_only_if_it_moves_as_one(job, expected, tmp_path):
    profile = simulated_profile(replace(job, steps=2, metadata=False, level1=False, noise=0.05), tmp_path)
    ops = profile.ops
    numbered = ops.replace(group=np.zeros_like(ops.group), name=np.arange(len(ops)) % (len(ops) // 4))
    detection = detect_strategy(replace(profile, ops=numbered, groups=[Group("all", "all", "", (0, 1, 2, 3))]))
    assert (detection and detection.strategy) == expected


def test_broadcasts_alone_prove_nothing():
    assert detect_strategy(schematic_profile(Strategy(dp=4), [("dp", OpKind.BROADCAST)] * 2)) is None


def test_a_trace_header_settles_the_size_of_the_job(shared_data):
    profile = load_profile([shared_data / "pytorch" / "param_dlrm_8rank"])
    detection = detect_strategy(profile)
    assert detection.strategy == Strategy(dp=8)
    assert "may be larger" not in " ".join(detection.evidence)
    assert "may be larger" in detect_strategy(replace(profile, parallel_settings={})).evidence[-1]

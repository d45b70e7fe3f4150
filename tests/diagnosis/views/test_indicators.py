from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from rankscope import load_profile
from rankscope.diagnosis.views.layout.advice import bubble_share, layout_advice
from rankscope.diagnosis.views.layout.hosts import Hosts
from rankscope.diagnosis.views.layout.indicators import Measures, cell_indicators, differences, measure, rounded, title
from rankscope.diagnosis.views.layout.lateness import late_cells
from rankscope.profiles.model import ClusterProfile, RankInfo, StepTimes
from rankscope.simulation.job import Fault, SimulatedJob
from rankscope.strategy import Algorithm, Strategy
from rankscope.strategy.grid import Dimension, Grid
from tests.strategy.profiles import schematic_profile, simulated_profile

NAN = float("nan")


def profile_of(computing_us):
    """Two equal steps. Every rank also has 30 µs of communication, 10 of them overlapped, 5 free and 2 preparing."""
    ranks = [rank for rank, time in enumerate(computing_us) if time is not None]
    times = StepTimes.of(
        2 * len(ranks),
        rank=np.repeat(ranks, 2),
        step=[1, 2] * len(ranks),
        computing=np.repeat([1000 * computing_us[rank] for rank in ranks], 2),
        communication=30_000,
        not_overlapped=20_000,
        free=5_000,
        bubble=4_000,
        preparing=2_000,
    )
    return ClusterProfile(step_times=times, rank_info={rank: RankInfo(rank, "", Path()) for rank in ranks})


def measures_of(**values):
    arrays = {key.replace("time_", "group_time:"): np.array(each, float) for key, each in values.items()}
    return Measures(np.arange(len(next(iter(arrays.values())))), arrays, {}, 1)


def advice_for(profile, strategy):
    found = layout_advice(strategy, Hosts.recorded(profile, strategy.world_size), measure(profile, strategy), profile)
    return {each.topic: each for each in reversed(found)}


def test_a_ranks_indicators():
    values = measure(profile_of([63]), None, 1).values
    assert {key: each[0] for key, each in values.items()} == {
        "computing": 63,
        "communication": 30,
        "computing_not_overlapped": 53,
        "overlapped": 10,
        "not_overlapped": 20,
        "free": 5,
        "preparing": 2,
        "not_overlapped_without_receive": 16,
        "stage": 84,
        "bubble": 4,
        "total": 90,
        "computing_ratio": 70,
        "communication_ratio": 33.333,
    }


def test_all_steps_are_summed_and_ratios_are_not():
    measures = measure(profile_of([63]), None)
    assert (measures.mean("computing"), measures.mean("computing_ratio")) == (126, 70)
    assert measures.per_step().mean("computing") == 63


def test_halves_round_away_from_zero():
    assert rounded(np.array([0.0005, -0.0025, 1.0045, 2.0004])).tolist() == [0.001, -0.003, 1.005, 2.0]


def test_folded_cells_skip_ranks_without_data():
    strategy = Strategy(tp=2, dp=2, pp=2)
    measures = measure(profile_of([10, 40, None, 20, 50, 60, None, None]), strategy, 1)
    cells = cell_indicators(measures, Grid(strategy, Dimension.PP))
    assert_array_equal(cells["max:computing"], [40, 20, 60, NAN])
    assert_array_equal(cells["min:computing"], [10, 20, 50, NAN])
    assert_array_equal(cells["range:total"], [30, 0, 10, NAN])
    replicas = cell_indicators(measures, Grid(strategy, Dimension.DP))
    assert_array_equal(replicas["sum_of_max:computing"], [100, 20])
    assert all(map(title, [*cells, *replicas, *measures.values]))


def test_time_per_kind_is_summed_by_rank_and_averaged_by_cell():
    strategy = Strategy(tp=2, dp=2)
    assert measure(schematic_profile(strategy), strategy, 0).values["group_time:tp"].tolist() == [16 * 500] * 4
    measures = measures_of(time_dp=[10, 30, 50, NAN], time_exp=[1, 1, 1, 1])
    assert cell_indicators(measures, Grid(strategy, Dimension.PP))["group_time:dp"].tolist() == [20, 50]
    served = Grid(Strategy(Algorithm.VLLM, tp=2, dp=2, ep=4), Dimension.PP)
    assert list(cell_indicators(measures, served)) == ["group_time:dp"]


def test_differences_take_a_missing_side_as_zero():
    changes = differences({"a": np.array([5, NAN, NAN])}, {"a": np.array([2, 3, NAN]), "b": np.array([1, 1, NAN])})
    assert_array_equal(changes["a"], [3, -3, NAN])
    assert_array_equal(changes["b"], [-1, -1, NAN])


@pytest.mark.parametrize("gradients", ["time_dp", "time_dp_cp"])
def test_lateness_is_followed_down_the_levels(gradients):
    strategy, measures = Strategy(tp=2, dp=2), measures_of(time_tp=[50, 30, 50, 20], **{gradients: [100, 100, 60, 60]})
    assert [(each.name, each.score_us) for each in late_cells(measures, strategy, Dimension.PP)] == [("dp1", 40)]
    assert [(each.ranks, each.score_us) for each in late_cells(measures, strategy, Dimension.TP)] == [
        ((3,), 70),
        ((2,), 40),
    ]
    assert late_cells(measures, strategy, Dimension.DP) == []


@pytest.mark.parametrize(("tp", "per_host", "crossing"), [(8, 8, None), (16, 8, "3 of 3"), (6, 8, "such as tp (6-11)")])
def test_a_planned_layout_warns_of_tensor_groups_that_cross_hosts(tp, per_host, crossing):
    advice = layout_advice(Strategy(tp=tp, dp=3), Hosts.planned(3 * tp, per_host))
    assert [crossing in each.text for each in advice] == ([True] if crossing else [])


def test_crossing_is_seen_from_hosts_or_from_rdma_links(tmp_path):
    profile = simulated_profile(SimulatedJob(tp=4, dp=1, pp=1, steps=1, ranks_per_host=2), tmp_path)
    hostless = replace(profile, rank_info={rank: replace(info, host="") for rank, info in profile.rank_info.items()})
    for each in (profile, hostless):
        assert advice_for(each, Strategy(tp=4))["tp_crosses_hosts"].ranks == (0, 1, 2, 3)


def test_a_batched_pipeline_has_a_bubble_that_more_microbatches_shrink(tmp_path):
    strategy, shares = Strategy(pp=4), []
    for count in (4, 64):
        job = SimulatedJob(tp=1, dp=1, pp=4, steps=1, microbatches=count, sends="batched")
        profile = simulated_profile(job, tmp_path / str(count))
        assert not profile.step_times.bubble.any()
        shares.append(bubble_share(measure(profile, strategy)))
        assert ("pipeline_bubble" in advice_for(profile, strategy)) == (count == 4)
    assert shares[0] > 0.25 > 0.08 > shares[1] > 0


@pytest.mark.parametrize(("fault", "ranks"), [(Fault("stage", (2, 3), 0.4), (2, 3)), (Fault("compute", (2,), 1), None)])
def test_a_heavy_stage_is_uneven_and_a_slow_rank_is_not(fault, ranks, tmp_path):
    profile = simulated_profile(SimulatedJob(tp=1, dp=2, pp=2, steps=1, faults=(fault,)), tmp_path)
    advice = advice_for(profile, Strategy(dp=2, pp=2))
    assert (advice["uneven_stages"].ranks if "uneven_stages" in advice else None) == ranks
    assert advice["imbalance"].text.startswith("Computing is")


@pytest.mark.parametrize(
    ("changes", "exposed"),
    [
        ({"buckets": 4}, True),
        ({"buckets": 4, "missing": (1,)}, False),  # the wait for rank 1 cannot be told from transfer
        ({"buckets": 1, "layers": 8, "faults": (Fault("compute", (1,), 1),)}, False),  # that is waiting
    ],
)
def test_communication_that_is_not_overlapped(changes, exposed, tmp_path):
    profile = simulated_profile(SimulatedJob(tp=1, dp=4, pp=1, steps=1, **changes), tmp_path)
    assert ("exposed_communication" in advice_for(profile, Strategy(dp=4))) == exposed


def test_overlapped_communication_draws_no_advice():
    strategy = Strategy(tp=4)
    assert "TP communication is not" in advice_for(schematic_profile(strategy), strategy)["exposed_communication"].text
    assert advice_for(schematic_profile(strategy, hidden=True), strategy) == {}


def test_the_real_qwen_pipeline(shared_data):
    profile, strategy = load_profile([shared_data / "ascend" / "qwen3-pp2dp2-4rank"]), Strategy(dp=2, pp=2)
    values = measure(profile, strategy).values
    assert values["bubble"][0] == 0
    assert values["pipeline_wait"][0] == pytest.approx(313_878, abs=1)  # its three batchSendRecv calls
    advice = advice_for(profile, strategy)
    assert advice["uneven_stages"].ranks == (2, 3)
    assert advice["pipeline_bubble"].share == pytest.approx(0.24, abs=0.01)


def test_batches_and_clocks_do_not_change_the_figures(monkeypatch, tmp_path):
    profile = simulated_profile(SimulatedJob(tp=2, dp=2, pp=2, steps=2, overlap_gradients=True, missing=(3,)), tmp_path)
    strategy, kernels = Strategy(tp=2, dp=2, pp=2), profile.kernels
    # One rank has no kernels, and each of the others has one that spans most of what a timestamp can hold.
    kernels = kernels.take(kernels.rank != 5)
    firsts = np.diff(kernels.rank, prepend=-1) > 0
    profile = replace(profile, kernels=kernels.replace(start=np.where(firsts, 0, kernels.start)))
    together = measure(profile, strategy)
    monkeypatch.setattr("rankscope.diagnosis.views.layout.batches.BATCH_ROWS", 1)
    apart = measure(profile, strategy)
    assert (together.exposed["dp"] > 0).all()
    assert (together.exposed["dp"] < together.values["group_time:dp"]).all()
    for kind, times in apart.exposed.items():
        assert_array_equal(together.exposed[kind], times)

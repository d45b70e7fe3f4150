from dataclasses import replace

import numpy as np
import pytest

from rankscope import analyze, load_profile
from rankscope.diagnosis.views.operators.experts import LoadSource, expert_load
from rankscope.simulation.ascend_files import write_job
from rankscope.simulation.job import SimulatedJob
from tests.recordings.kept import folder_of, measured_gain, read_answers


def test_a_real_hot_expert_costs_what_the_rerun_measured():
    experts = expert_load(analyze(load_profile(folder_of("moe-hot-expert"))))
    ranks, _, grid = experts.relative(by_layer=False)
    assert (experts.source, ranks.tolist()) == (LoadSource.ALL_TO_ALL, [0, 1, 2, 3])
    assert grid[2] == pytest.approx(0.55 * 4, abs=0.02) and grid[0] == pytest.approx(0.15 * 4, abs=0.02)
    assert experts.recoverable_fraction == pytest.approx(measured_gain(read_answers()["moe-hot-expert"]), abs=0.03)


def test_a_slow_rank_is_no_imbalance_and_a_dense_job_has_no_experts():
    experts = expert_load(analyze(load_profile(folder_of("moe-slow-rank"))))
    assert (experts.imbalance, experts.recoverable_fraction) == (0, 0)
    assert expert_load(analyze(load_profile(folder_of("tp-healthy")))) is None


def test_embedding_exchanges_are_not_experts(shared_data):
    assert expert_load(analyze(load_profile(shared_data / "pytorch/param_dlrm_8rank"))) is None


@pytest.mark.parametrize("layers, pp", [(3, 1), (2, 2)])
def test_shapes_give_each_layers_load_and_its_cost(tmp_path, layers, pp):
    job = SimulatedJob(tp=4, dp=1, pp=pp, steps=2, microbatches=3, layers=layers, shapes=True, routing=0.3)
    run, even = write_job(job, tmp_path / "uneven"), write_job(replace(job, routing=1e-9), tmp_path / "even")
    experts = expert_load(analyze(load_profile(tmp_path / "uneven")))
    assert experts.source == LoadSource.SHAPES and experts.layers_known
    planted = np.array([each.load[0] for each in run.activities[0] if each.name == "GroupedMatmul_up"])
    _, columns, grid = experts.relative(by_layer=True)
    assert columns.tolist() == list(range(layers))
    assert grid[:4] == pytest.approx(planted.reshape(-1, layers, 4).mean(axis=0).T, abs=0.001)
    assert experts.recoverable_fraction == pytest.approx(1 - even.step_ns / run.step_ns, abs=0.01)
    assert experts.recoverable_fraction > 0.03

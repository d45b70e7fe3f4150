"""On real gloo jobs that were recorded, and then really run under the other layout."""

import json
from functools import cache

import pytest

from rankscope import InputError, analyze, load_profile
from rankscope.prediction.facts import JobFacts, predictor_for
from rankscope.prediction.measured.links import LinkFacts
from rankscope.prediction.measured.recording import ProfileFacts
from rankscope.prediction.results import predict_layout
from rankscope.prediction.search import search_layouts
from tests.benchmarks import bench_prediction_runs as runs
from tests.prediction import tables
from tests.recordings.kept import folder_of, read_answers

WITHIN = {
    "same layout": 0.05,
    "other microbatches, layers or schedule": 0.08,
    "other pp and dp": 0.15,
    "other tp": 0.15,
}


@cache
def recorded(*where):
    return analyze(load_profile([folder_of(*where)]))


def predict(name, facts=None, **settings):
    predictor = predictor_for(recorded(name), facts or JobFacts())
    return predict_layout(predictor, predictor.changed(**settings))


@pytest.mark.parametrize("name", runs.KEPT)
def test_other_layouts_take_as_long_as_their_real_reruns(name):
    job, *others = runs.SERIES[name][1]
    reruns = json.loads((runs.LAYOUTS / "rerun_us.json").read_text())[name]
    for other, step_us in zip([*others, job], reruns, strict=True):
        found = runs.predict(recorded(name, runs.LAYOUTS), job, other)
        assert found.step_ns == pytest.approx(1e3 * step_us, rel=WITHIN[runs.kind_of(job, other)]), other
        assert found.grounds.low_ns < 1e3 * step_us < found.grounds.high_ns


@pytest.mark.parametrize("name", ["1f1b-heavy-stage", "gpipe-heavy-stage", "1f1b-ddp-heavy-stage"])
def test_evening_the_layers_gives_the_real_reruns_time(name):
    answer = read_answers()[name]
    layers = answer["job"]["layers"]
    found = predict(name, layers=(sum(layers) // len(layers),) * len(layers))
    assert found.step_ns == pytest.approx(1e3 * answer["fixed_step_us"], rel=0.08)


@pytest.mark.parametrize(
    "name", ["1f1b-healthy", "gpipe-healthy", "1f1b-ddp-slow-rank", "ddp-healthy", "fsdp-healthy", "tp-healthy"]
)
def test_the_recorded_layout_is_read_from_the_kernels(name):
    job, layout = read_answers()[name]["job"], predict(name).layout
    assert (layout.tp, layout.dp, layout.microbatches) == (job["tp"], job["dp"], job["microbatches"])
    assert list(layout.layers) == (job["layers"] if max(job["layers"]) > 1 else [])  # one layer does not repeat
    assert layout.pp == 1 or layout.schedule == job["schedule"]


def test_a_real_npu_profile_gives_its_28_layers(shared_data):
    analysis = analyze(load_profile([shared_data / "ascend" / "qwen3-pp2dp2-4rank"]))
    ranking = search_layouts(predictor_for(analysis, JobFacts()), None)
    assert (ranking.current.layout.layers, ranking.current.layout.microbatches) == ((14, 14), 2)
    assert ranking.best.layout.layers[0] > 14 or ranking.best.layout.pp == 1  # the last stage also has the loss


@pytest.mark.parametrize(
    ("name", "settings", "reason"),
    [
        ("1f1b-healthy", {"dp": 4}, "speed between hosts"),
        ("1f1b-healthy", {"tp": 2}, "tensor parallelism"),
        ("1f1b-healthy", {"cp": 2}, "another CP"),
        ("1f1b-heavy-stage", {"layers": (1, 1, 1, 2)}, "add up to 5"),
        ("1f1b-healthy", {"pp": 3}, "how many layers"),
        ("1f1b-heavy-stage", {"pp": 64}, "above the number of layers"),
        ("1f1b-healthy", {"micro_batch_size": 2}, "does not show its batch"),
    ],
)
def test_what_the_profile_cannot_tell_is_refused(name, settings, reason):
    with pytest.raises(InputError, match=reason):
        predict(name, **settings)


def test_a_link_that_was_never_used_is_priced_from_what_the_user_says():
    slow, fast = (
        predict("1f1b-healthy", JobFacts(links=LinkFacts(link_bandwidth=speed, gradient_bytes=2e9)), dp=2)
        for speed in (1e9, 1e11)
    )
    assert slow.step_ns > fast.step_ns + 0.4e9
    assert any("was not measured" in line for line in slow.grounds.assumed)


def test_given_layers_overrule_the_count_and_are_called_assumed():
    found = predict("1f1b-healthy", JobFacts(recorded=ProfileFacts(layers=(5, 5, 5, 5))), pp=2)
    assert found.layout.layers == (10, 10)
    assert any("not counted" in line for line in found.grounds.assumed)


def test_a_number_of_layers_that_the_stages_times_contradict_is_refused():
    assert predict("1f1b-healthy", JobFacts(recorded=ProfileFacts(total_layers=8)), layers=(3, 3, 2)).step_ns
    with pytest.raises(InputError, match="do not fit"):
        predict("1f1b-healthy", JobFacts(recorded=ProfileFacts(total_layers=5)), layers=(2, 2, 1))


def test_the_model_adds_memory_and_its_rules():
    shape = tables.dense("m", 4, 256, 4, 4, 1024, 1024)
    facts = JobFacts(shape, sequence=32, global_batch=16)
    assert predict("1f1b-healthy").memory is None
    assert "may not fit" in predict("1f1b-healthy", pp=2).grounds.warnings[0]
    assert len(predict("1f1b-healthy", facts, pp=2).memory.total) == 2
    with pytest.raises(InputError, match="attention heads"):
        predict("1f1b-healthy", facts, tp=3)
    with pytest.raises(InputError, match="recorded job's model"):
        predict("1f1b-heavy-stage", JobFacts(tables.dense("m", 31, 256, 4, 4, 1024, 1024)))


def test_a_search_has_the_recorded_layout_among_the_others():
    ranking = search_layouts(predictor_for(recorded("1f1b-heavy-stage"), JobFacts()), None)
    assert ranking.current.layout in [each.layout for each in ranking.ranked]
    assert ranking.best.step_ns < 0.8 * ranking.current.step_ns

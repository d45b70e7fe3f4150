import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankscope import InputError
from rankscope.prediction.analytic.memory import layer_activations
from rankscope.prediction.analytic.predictor import ModelPredictor
from rankscope.prediction.analytic.shape import read_shape
from rankscope.prediction.analytic.work import LayerSplit, TrainedModel
from rankscope.prediction.facts import JobFacts, predictor_for
from rankscope.prediction.results import predict_layout
from rankscope.prediction.search import search_layouts
from rankscope.strategy.training import PipelineOrder, Recompute
from tests.benchmarks.fit_prediction import left_out_in_turn
from tests.prediction import tables
from tests.prediction.models import DENSE, EXPERTS, write_config

GIB = 2**30
SMALL = tables.dense("small", 16, 2048, 32, 8, 8192, 128256)


def predictor(shape=SMALL, **facts):
    return predictor_for(None, JobFacts(shape, **{"device": "A100", "sequence": 4096, "global_batch": 64} | facts))


def predict(shape=SMALL, **settings):
    made = predictor(shape)
    return predict_layout(made, made.changed(**settings))


def test_parameters_are_those_of_the_real_models(shared_data):
    models = shared_data / "models"
    index = json.loads((models / "cogito_qwen_14b.model.safetensors.index.json").read_text())
    counted = read_shape(models / "cogito_qwen_14b.config.json").parameters
    assert 2 * counted == pytest.approx(index["metadata"]["total_size"], rel=1e-3)
    assert read_shape(models / "moe_qwen3_30b_a3b.config.json").parameters == pytest.approx(30.5e9, rel=0.01)
    assert read_shape(models / "dense_smollm2_135m.config.json").parameters == pytest.approx(135e6, rel=0.01)
    assert "vision" in read_shape(models / "nested_smolvlm_256m.config.json").left_out[0]


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"hidden_size": None}, "hidden_size is missing"),
        ({"num_hidden_layers": -3}, "num_hidden_layers"),
        ({"vocab_size": [1]}, "vocab_size"),
        ({"num_hidden_layers": 10**6}, "limit"),
        ({"is_encoder_decoder": True}, "only decoders"),
        ({"num_experts": 4, "num_experts_per_tok": 8}, "num_experts_per_tok"),
    ],
)
def test_a_config_that_cannot_be_used_says_why(tmp_path, changes, reason):
    with pytest.raises(InputError, match=reason):
        read_shape(write_config(tmp_path, **changes))


def test_a_config_as_people_edit_it_gives_the_same_model(tmp_path):
    clean = read_shape(path := write_config(tmp_path, EXPERTS, mlp_only_layers=[0, 3]))
    path.write_text(path.read_text().replace("2048", '"2048"').replace("8192", "8192.0") + "\r\n", encoding="utf-16")
    assert vars(read_shape(path)) == vars(clean)
    assert clean.expert_layers[:3] == (1, 2, 4)


def test_activations_are_the_published_formulas():
    shape = tables.dense("22B", 48, 6144, 64, 64, 4 * 6144, 51200, gated=False, dropout=True)
    model = TrainedModel(shape, 2048, flash_attention=False)
    assert 48 * layer_activations(model, LayerSplit(8, 1, 1, 4, False), False, True) == 59.25 * GIB
    assert 48 * layer_activations(model, LayerSplit(8, 1, 1, 4, True), False, False) == 9.5625 * GIB


@pytest.mark.parametrize(("zero", "each"), [(0, 18), (1, 6 + 12 / 4), (2, 2 + 16 / 4), (3, 18 / 4)])
def test_zero_stages_divide_the_model_state(zero, each):
    deep = tables.dense("deep", 400, 2048, 32, 8, 8192, 1024)
    memory = predict(deep, dp=4, zero=zero).memory
    assert (memory.total - memory.activations)[0] / deep.parameters == pytest.approx(each, rel=0.02)


def test_memory_and_time_follow_the_settings():
    plain = predict(pp=4)
    assert plain.memory.activations[:3] / plain.memory.activations[2] == pytest.approx([2, 1.5, 1])
    assert predict(pp=4, schedule=PipelineOrder.GPIPE).memory.activations[0] == 16 * plain.memory.activations[0]
    recomputed, interleaved = predict(pp=4, recompute=Recompute.FULL), predict(pp=4, virtual_stages=2)
    assert recomputed.memory.activations[0] < plain.memory.activations[0] / 4
    assert 1.1 < recomputed.step_ns / plain.step_ns < 1.34
    assert interleaved.step_ns < plain.step_ns
    assert interleaved.memory.activations[0] > plain.memory.activations[0]
    assert predict(tp=4).memory.activations < predict(tp=4, sequence_parallel=False).memory.activations
    assert predict(cp=2).memory.activations < 0.6 * predict().memory.activations


def test_expert_parallelism_divides_the_experts_weights(tmp_path):
    shape = read_shape(write_config(tmp_path, EXPERTS))
    whole, divided = (predict(shape, dp=8, ep=ep).memory.weights[0] for ep in (1, 8))
    assert whole - divided == 2 * 16 * 7 * 3 * 2048 * 8192


@pytest.mark.parametrize(
    ("settings", "rule"),
    [
        ({"tp": 3}, r"attention heads \(32\) must be a multiple of TP \(3\)"),
        ({"tp": 16}, r"key-value heads \(8\)"),
        ({"pp": 17}, r"above the number of layers \(16\)"),
        ({"pp": 2, "layers": (4, 4, 8)}, "given for 3 stages"),
        ({"layers": (4, 4)}, "add up to 8"),
        ({"dp": 3}, r"global batch \(64\)"),
        ({"dp": 2, "ep": 2}, "needs a model with experts"),
        ({"cp": 3}, "sequence length"),
        ({"pp": 4, "virtual_stages": 3}, "virtual stages"),
        ({"pp": 4, "virtual_stages": 2, "microbatches": 2}, "microbatches"),
        ({"microbatches": 4, "micro_batch_size": 4}, "must equal"),
    ],
)
def test_an_impossible_layout_gets_its_rule(settings, rule):
    with pytest.raises(InputError, match=rule):
        predict(**settings)


@given(st.sampled_from([1, 2, 6, 8, 16]), st.sampled_from([16, 48]))
def test_a_search_ranks_layouts_that_fit_at_one_batch(cards, batch):
    ranking = search_layouts(made := predictor(global_batch=batch), cards)
    steps = [each.step_ns for each in ranking.ranked]
    assert steps == sorted(steps)
    assert {(each.layout.cards, each.layout.global_batch) for each in ranking.ranked} == {(cards, batch)}
    assert max(each.memory_bytes for each in ranking.ranked) <= made.usable_bytes
    assert min(predict_layout(made, each.layout).step_ns for each in ranking.ranked[:30]) == steps[0]


def test_a_search_misses_no_valid_sizes_and_keeps_what_is_fixed():
    found = {(each.layout.tp, each.layout.pp) for each in search_layouts(predictor(), 16).ranked}
    assert found == {(tp, pp) for tp in (1, 2, 4, 8) for pp in (1, 2, 4, 8, 16) if tp * pp <= 16}
    assert {(each.layout.tp, each.layout.zero) for each in search_layouts(predictor(), 16, tp=2, zero=3).ranked} == {
        (2, 3)
    }


def test_a_search_says_when_nothing_fits(tmp_path):
    with pytest.raises(InputError, match=r"None of the .* fits"):
        search_layouts(predictor(read_shape(write_config(tmp_path, DENSE, hidden_size=32768))), 1)


def test_memory_is_within_5_percent_of_the_b200_runs(shared_data):
    runs = tables.simumax(shared_data / "layouts")
    errors = [
        ModelPredictor(run.model, run.hardware).memory(run.layout).total.max() / run.memory_bytes - 1 for run in runs
    ]
    assert len(errors) == 43
    assert np.abs(errors).mean() < 0.05


def test_step_time_is_within_8_percent_of_a100_runs_that_were_not_fitted(shared_data):
    errors = [
        predict_layout(ModelPredictor(run.model, hardware), run.layout).step_ns / run.step_ns - 1
        for run, hardware in left_out_in_turn(tables.korthikanti(shared_data / "layouts"))
    ]
    assert len(errors) == 8
    assert np.abs(errors).mean() < 0.08

import json
from dataclasses import replace

import pytest

from rankscope.errors import InputError
from rankscope.scheduling.plans.model_layers import read_model
from rankscope.scheduling.plans.quantization import estimate_model, quantization_plan, save_plan, wave_length
from rankscope.scheduling.plans.reading import read_plan

DENSE = {"model_type": "qwen3", "num_hidden_layers": 2, "hidden_size": 8, "num_attention_heads": 2}
DENSE |= {"intermediate_size": 32, "num_key_value_heads": 1}
DEEPSEEK = DENSE | {"model_type": "deepseek_v3", "first_k_dense_replace": 1, "n_routed_experts": 256}
DEEPSEEK |= {"n_shared_experts": 1, "moe_intermediate_size": 4, "q_lora_rank": 4, "kv_lora_rank": 2}
DEEPSEEK |= {"qk_nope_head_dim": 2, "qk_rope_head_dim": 2, "v_head_dim": 2}


def model_of(folder, document, name="config.json"):
    (folder / name).write_text(json.dumps(document))
    return read_model(folder / name)


def sizes(plan):
    return [len(wave.tasks) for wave in plan.schedule((), id).waves]


def test_a_dense_layer(tmp_path):
    model = model_of(tmp_path, DENSE)
    linear, smooth = quantization_plan(model, "linear"), quantization_plan(model, "smooth")
    assert (sizes(linear), sizes(smooth)) == ([7, 7], [2, 2, 2, 2])
    assert linear.tasks[0].locks == ("model.layers.0.mlp.down_proj.weight_quantizer",)
    assert [task.cost for task in linear.tasks[:7]] == [256, 256, 256, 32, 64, 64, 32]
    sources = ["0.mlp.up_proj", "0.self_attn.v_proj", "0.input_layernorm", "0.post_attention_layernorm"]
    assert [task.name for task in smooth.tasks[:4]] == sources


def test_sparse_layers_follow_the_step_and_the_exceptions(tmp_path):
    moe = {"num_hidden_layers": 4, "num_experts": 3, "moe_intermediate_size": 4, "decoder_sparse_step": 2}
    model = model_of(tmp_path, DENSE | moe | {"mlp_only_layers": [3]})
    assert sizes(quantization_plan(model, "linear")) == [7, 13, 7, 7]


def test_deepseek_on_one_rank_and_on_eight(tmp_path):
    model = model_of(tmp_path, DEEPSEEK)
    assert sizes(quantization_plan(model, "smooth")) == [4, 260]
    assert sizes(quantization_plan(model, "smooth", expert_ranks=8)) == [4, 1, 32, 3]
    with pytest.raises(InputError, match="256 experts do not divide among 3"):
        quantization_plan(model, "smooth", expert_ranks=3)
    one, eight = estimate_model(model, "smooth", [1, 3, 8], divide_experts=True)
    assert (one.shared_queue, eight.workers) == (1, 8)
    assert 5 < eight.shared_queue < 8


def test_an_index_gives_the_decoders_own_paths(tmp_path):
    names = [f"vision.layers.{n}.self_attn.q_proj" for n in range(9)]
    names += [f"lm.layers.{n}.{m}" for n in (0, 1) for m in ("input_layernorm", "self_attn.q_proj", "mlp.gate")]
    names += ["lm.layers.1.eh_proj", "lm_head"]
    index = {"weight_map": {f"{name}.weight": "shard" for name in names}}
    model = model_of(tmp_path, index, "model.safetensors.index.json")
    assert [task.locks for task in quantization_plan(model, "linear").tasks] == [
        ("lm.layers.0.self_attn.q_proj.weight_quantizer",)
    ]
    assert "cost the same" in model.notes[0]
    model_of(tmp_path, DENSE)
    assert quantization_plan(read_model(model.path), "linear").tasks[0].cost == 64


def test_speedups(tmp_path):
    assert [wave_length([4, 1, 1, 1, 1], 2, shared) for shared in (False, True)] == [6, 4]
    estimates = estimate_model(model_of(tmp_path, DENSE), "linear", [1, 2, 64])
    assert [each.shared_queue for each in estimates] == pytest.approx([1, 960 / 512, 960 / 256])


def test_a_saved_plan_reads_back_the_same(tmp_path):
    plan = quantization_plan(model_of(tmp_path, DENSE), "smooth", 'run "量化" ${HOME} {layer}: {modules}')
    save_plan(plan, tmp_path / "saved.yaml")
    saved = read_plan(tmp_path / "saved.yaml")
    assert tuple(replace(task, line=0) for task in saved.tasks) == plan.tasks
    assert saved.tasks[0].command == 'run "量化" ${HOME} 0: model.layers.0.mlp.up_proj model.layers.0.mlp.down_proj'


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ([], "neither"),
        ({"architectures": []}, "num_hidden_layers is missing"),
        (DENSE | {"hidden_size": "wide"}, "hidden_size: “wide”"),
        (DENSE | {"num_hidden_layers": 10**9}, "limit"),
        ({"weight_map": {"a.weight": "b"}}, "no layers"),
    ],
)
def test_a_bad_model_file_is_refused(tmp_path, document, message):
    with pytest.raises(InputError, match=rf"config\.json.*{message}"):
        model_of(tmp_path, document)


@pytest.mark.parametrize(
    ("name", "layers", "linears", "smoothing"),
    [
        ("dense_smollm2_135m.config.json", 30, 7, [2, 2]),
        ("nested_smolvlm_256m.config.json", 30, 7, [2, 2]),
        ("moe_qwen3_30b_a3b.config.json", 48, 388, [129, 1]),
        ("cogito_qwen_14b.model.safetensors.index.json", 48, 7, [2, 2]),
    ],
)
def test_real_models(shared_data, name, layers, linears, smoothing):
    model = read_model(shared_data / "models" / name)
    assert sizes(quantization_plan(model, "linear")) == [linears] * layers
    assert sizes(quantization_plan(model, "smooth")) == smoothing * layers

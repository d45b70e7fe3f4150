"""A model's decoder layers and their modules, from its config.json or its safetensors index."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rankscope.errors import InputError
from rankscope.files.text import parse_json, problem, read_text
from rankscope.i18n import tr
from rankscope.scheduling.plans.reading import MAX_TASKS

MAX_MODEL_MB = 256
_INDEX_NAME = "model.safetensors.index.json"
_LINEAR = re.compile(r"(_proj|_proj_with_mqa|\.w[123])$")
_USUAL_NAMES = re.compile(r"llama|mistral|qwen[23]|deepseek_v[23]|kimi_k2|gemma|smollm|granite$")
_NORMS = {"input_layernorm": 0, "post_attention_layernorm": 0}


@dataclass(frozen=True)
class Layer:
    path: str  # such as model.layers.3
    number: int
    modules: dict[str, int]  # below `path`, with the number of weights of each linear module; 0 for any other


@dataclass(frozen=True)
class ModelLayers:
    path: Path
    name: str
    layers: tuple[Layer, ...]
    notes: tuple[str, ...]

    @property
    def splits_experts(self) -> bool:
        """Whether it is of the DeepSeek family, whose routed experts may be divided among the ranks."""
        modules = self.layers[-1].modules
        return "self_attn.kv_b_proj" in modules and "mlp.experts.0.up_proj" in modules


def read_model(path: Path) -> ModelLayers:
    document = _read_object(path)
    stem = path.name.removesuffix(_INDEX_NAME).removesuffix("config.json").strip("._-")
    name = stem.removesuffix(".json") or path.absolute().parent.name
    layers, notes = _from_index(path, document) if "weight_map" in document else _from_config(path, document)
    return ModelLayers(path, name, tuple(layers), tuple(notes))


def _read_object(path: Path) -> dict[str, Any]:
    document = parse_json(path, read_text(path, MAX_MODEL_MB))
    if not isinstance(document, dict):
        raise problem(path, tr("is neither a model's config.json nor a safetensors index"))
    return document


def _from_config(path: Path, document: dict[str, Any]) -> tuple[list[Layer], list[str]]:
    nested = isinstance(document.get("text_config"), dict)
    config = document["text_config"] if nested else document

    def size(key: str, default: int | None = None, least: int = 1) -> int:
        value = default if config.get(key) is None else config[key]
        if value is None:
            raise problem(path, tr("{key} is missing").format(key=key))
        if whole := re.fullmatch(r"([0-9]{1,10})(\.0*)?", str(value)):
            value = int(whole[1])
        if type(value) is not int or not least <= value < 1 << 31:
            raise problem(path, tr("{key}: “{value}” is not a usable whole number").format(key=key, value=value))
        return value

    count, hidden, heads = size("num_hidden_layers"), size("hidden_size"), size("num_attention_heads")
    if config.get("kv_lora_rank"):
        latent, plain, rotary, value = map(size, ("kv_lora_rank", "qk_nope_head_dim", "qk_rope_head_dim", "v_head_dim"))
        rank, query = size("q_lora_rank", 0, 0), heads * (plain + rotary)
        attention = {"q_a_proj": hidden * rank, "q_a_layernorm": 0, "q_b_proj": rank * query}
        attention = attention if rank else {"q_proj": hidden * query}
        attention |= {"kv_a_proj_with_mqa": hidden * (latent + rotary), "kv_b_proj": latent * heads * (plain + value)}
        attention["o_proj"] = heads * value * hidden
    else:
        per_head = hidden * size("head_dim", max(1, hidden // heads))
        wide, narrow = per_head * heads, per_head * size("num_key_value_heads", heads)
        attention = {"q_proj": wide, "k_proj": narrow, "v_proj": narrow, "o_proj": wide}
    common = _NORMS | {f"self_attn.{name}": weights for name, weights in attention.items()}

    def feed_forward(prefix: str, width: int) -> dict[str, int]:
        return {f"{prefix}.{name}": hidden * width for name in ("gate_proj", "up_proj", "down_proj") if width}

    experts = size("num_experts", 0, 0) or size("n_routed_experts", 0, 0) or size("num_local_experts", 0, 0)
    if count * (3 * experts + 12) > MAX_TASKS:
        raise problem(path, tr("would give more than the limit of {count:,} tasks").format(count=MAX_TASKS))
    sparse = dict(common)
    if experts:
        width = size("moe_intermediate_size", config.get("intermediate_size"))
        sparse |= feed_forward("mlp.shared_experts", width * size("n_shared_experts", 0, 0))
        sparse |= feed_forward("mlp.shared_expert", size("shared_expert_intermediate_size", 0, 0))
        for expert in range(experts):
            sparse |= feed_forward(f"mlp.experts.{expert}", width)
    dense_only = config["mlp_only_layers"] if isinstance(config.get("mlp_only_layers"), list) else []
    first_sparse, step = size("first_k_dense_replace", 0, 0), size("decoder_sparse_step", 1)
    layers = []
    for number in range(count):
        is_sparse = experts and number >= first_sparse and number not in dense_only and (number + 1) % step == 0
        modules = sparse if is_sparse else common | feed_forward("mlp", size("intermediate_size"))
        layers.append(Layer(f"model.layers.{number}", number, modules))
    guessed = nested or not _USUAL_NAMES.match(str(config.get("model_type")))
    note = tr("Module paths are assumed to be Llama's. Open the safetensors index for this model's own.")
    return layers, [note] if guessed else []


def _from_index(path: Path, document: dict[str, Any]) -> tuple[list[Layer], list[str]]:
    tensors = document["weight_map"]
    if not isinstance(tensors, dict):
        raise problem(path, tr("weight_map must map tensor names to files"))
    stacks: dict[str, dict[int, dict[str, int]]] = {}
    for tensor in tensors:
        if found := re.fullmatch(r"(.+?)\.([0-9]{1,6})\.(.+)\.[^.]+", tensor):
            modules = stacks.setdefault(found[1], {}).setdefault(int(found[2]), {})
            modules[found[3]] = int(bool(_LINEAR.search(found[3])))
    # A vision tower is a stack of layers too; the decoder is the one with the usual norm and the most projections.
    prefix = max(stacks, key=lambda name: _decoder_likeness(stacks[name]), default="")
    layers = [
        Layer(f"{prefix}.{number}", number, modules)
        for number, modules in sorted(stacks.get(prefix, {}).items())
        if any(modules.values()) and "eh_proj" not in modules  # that is the multi-token-prediction layer
    ]
    if not layers:
        raise problem(path, tr("weight_map has no layers with projections, such as model.layers.0.mlp.up_proj"))
    if sum(len(layer.modules) for layer in layers) > MAX_TASKS:
        raise problem(path, tr("would give more than the limit of {count:,} tasks").format(count=MAX_TASKS))
    sized = _with_sizes(path, layers)
    note = tr("An index has no shapes, and no matching config.json lies beside it, so all modules cost the same.")
    return (sized, []) if sized else (layers, [note])


def _decoder_likeness(stack: dict[int, dict[str, int]]) -> tuple[bool, int]:
    layers = stack.values()
    return any("input_layernorm" in modules for modules in layers), sum(sum(modules.values()) for modules in layers)


def _with_sizes(index: Path, layers: list[Layer]) -> list[Layer] | None:
    beside = index.with_name(index.name.removesuffix(_INDEX_NAME) + "config.json")
    try:
        sizes = _from_config(beside, _read_object(beside))[0]
        return [
            Layer(
                layer.path,
                layer.number,
                {name: linear and sizes[layer.number].modules[name] for name, linear in layer.modules.items()},
            )
            for layer in layers
        ]
    except (InputError, OSError, LookupError):
        return None

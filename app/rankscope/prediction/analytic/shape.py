"""A decoder's sizes, from a Hugging Face config.json, and the weight matrices that follow from them."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from rankscope.files.documents import TreeLimits, parse_documents
from rankscope.files.text import problem, read_text
from rankscope.i18n import tr
from rankscope.prediction.rules import MOST_LAYERS

_LIMITS = TreeLimits(megabytes=16, depth=32, values=500_000)
_NESTED = ("text_config", "llm_config", "language_config")
_SPELLINGS = {
    "num_hidden_layers": ("n_layer", "num_layers", "n_layers"),
    "hidden_size": ("n_embd", "d_model", "n_embed"),
    "num_attention_heads": ("n_head", "n_heads"),
    "num_key_value_heads": ("num_query_groups", "multi_query_group_num", "num_kv_heads"),
    "intermediate_size": ("ffn_hidden_size", "n_inner", "ffn_dim"),
    "head_dim": ("kv_channels",),
    "vocab_size": ("padded_vocab_size",),
    "num_experts": ("n_routed_experts", "num_local_experts", "moe_num_experts"),
    "num_experts_per_tok": ("moe_topk", "moe_k", "top_k_experts"),
    "n_shared_experts": ("num_shared_experts", "moe_num_shared_experts"),
    "max_position_embeddings": ("n_positions", "seq_length"),
}
_UNGATED_TYPES = re.compile(r"gpt(?!_oss)|opt$|bloom|falcon$|phi$|starcoder|mpt$|nemotron$")
_TIED_TYPES = re.compile(r"gpt2?$|gpt3|gpt_bigcode|opt$|bloom|gemma|cohere")
# Layers that are not attention followed by a feed-forward block.
_OTHER_LAYERS = ("linear_num_key_heads", "mamba_d_state", "ssm_state_size", "hybrid_override_pattern", "state_size")


class Matrix(NamedTuple):
    """One card's part of a weight."""

    inputs: int
    outputs: int
    whole: bool = False  # tensor parallelism does not split it, so sequence parallelism splits its tokens

    @property
    def size(self) -> int:
        return self.inputs * self.outputs


class LatentAttention(NamedTuple):
    """DeepSeek's low-rank projections."""

    query_rank: int  # 0: the query is projected directly
    key_rank: int
    rotary_size: int


@dataclass(frozen=True, eq=False)
class ModelShape:
    name: str
    layers: int
    hidden: int
    heads: int
    key_heads: int
    key_size: int  # of one head
    value_size: int
    feed_forward: int
    vocabulary: int
    gated: bool = True  # SwiGLU and the like: three matrices, not two
    tied: bool = False  # the output layer is the embedding
    dropout: bool = False
    latent: LatentAttention | None = None
    experts: int = 0
    chosen_experts: int = 0  # for each token
    expert_width: int = 0
    shared_width: int = 0  # of the experts that every token passes, together
    expert_layers: tuple[int, ...] = ()
    longest_sequence: int = 0
    left_out: tuple[str, ...] = ()  # what the config has and the costs do not, in sentences

    def attention_matrices(self, tp: int) -> list[Matrix]:
        heads, latent = self.heads // tp, self.latent
        output = Matrix(heads * self.value_size, self.hidden)
        if latent is None:
            return [Matrix(self.hidden, (heads + 2 * (self.key_heads // tp)) * self.key_size), output]
        down = Matrix(self.hidden, latent.query_rank + latent.key_rank + latent.rotary_size, whole=True)
        query = Matrix(latent.query_rank or self.hidden, heads * self.key_size)
        keys = Matrix(latent.key_rank, heads * (self.key_size - latent.rotary_size + self.value_size))
        return [down, query, keys, output]

    def feed_forward_matrices(self, width: int) -> list[Matrix]:
        return [Matrix(self.hidden, width * (1 + self.gated)), Matrix(width, self.hidden)] if width else []

    def layer_matrices(self, tp: int, with_experts: bool) -> list[Matrix]:
        """All but the routed experts."""
        width = self.shared_width if with_experts else self.feed_forward
        router = [Matrix(self.hidden, self.experts, whole=True)] if with_experts else []
        return self.attention_matrices(tp) + self.feed_forward_matrices(width // tp) + router

    @lru_cache(maxsize=256)  # noqa: B019 (a shape is small)
    def layer_parameters(self, tp: int, with_experts: bool) -> int:
        return sum(each.size for each in self.layer_matrices(tp, with_experts)) + 2 * self.hidden

    @property
    def expert_parameters(self) -> int:
        return (2 + self.gated) * self.hidden * self.expert_width

    def vocabulary_share(self, tp: int) -> int:
        """Megatron-LM pads each card's share to a multiple of 128."""
        return -(-self.vocabulary // (128 * tp)) * 128

    @property
    def parameters(self) -> int:
        sparse = len(self.expert_layers)
        dense = (self.layers - sparse) * self.layer_parameters(1, False)
        routed = sparse * (self.layer_parameters(1, True) + self.experts * self.expert_parameters)
        return dense + routed + (2 - self.tied) * self.vocabulary * self.hidden


class _ModelConfig:
    def __init__(self, path: Path, values: dict[str, Any]) -> None:
        self.path, self.values = path, values

    def size(self, key: str, default: int | None = None, least: int = 1) -> int:
        spelled = next((each for each in (key, *_SPELLINGS.get(key, ())) if self.values.get(each) is not None), None)
        if spelled is None:
            if default is None:
                raise problem(self.path, tr("{key} is missing").format(key=key))
            return default
        whole = re.fullmatch(r"([0-9]{1,9})(\.0*)?", str(self.values[spelled]).strip())
        if not whole or int(whole[1]) < least:
            text = tr("{key}: “{value}” is not a usable whole number")
            raise problem(self.path, text.format(key=spelled, value=str(self.values[spelled])[:40]))
        return int(whole[1])

    def switch(self, key: str, default: bool) -> bool:
        value = self.values.get(key)
        return default if value is None else str(value).lower() not in ("false", "0", "0.0")


def read_shape(path: Path) -> ModelShape:
    """`path` is a config.json, or the folder that holds one."""
    path = path / "config.json" if path.is_dir() else path
    documents = parse_documents(read_text(path, _LIMITS.megabytes), str(path), _LIMITS)
    if len(documents) != 1 or not isinstance(document := documents[0], dict):
        raise problem(path, tr("is not a model's config.json"))
    nested = next((document[key] for key in _NESTED if isinstance(document.get(key), dict)), None)
    config = _ModelConfig(path, document | nested if nested else document)
    if config.switch("is_encoder_decoder", False) or any(key in config.values for key in _OTHER_LAYERS):
        raise problem(path, tr("only decoders made of attention and feed-forward layers can be predicted"))
    layers, hidden = config.size("num_hidden_layers"), config.size("hidden_size")
    if layers > MOST_LAYERS:
        raise problem(path, tr("more than the limit of {most:,} layers").format(most=MOST_LAYERS))
    kind = str(config.values.get("model_type", "")).lower()
    activation = str(config.values.get("hidden_act") or config.values.get("activation_function") or "").lower()
    gated = "glu" in activation or "gemma" in kind or not (_UNGATED_TYPES.match(kind) or "elu" in activation)
    width = config.size("intermediate_size", None if gated else 4 * hidden)
    name = path.name.removesuffix(".json").removesuffix("config").strip("._-") or path.absolute().parent.name
    return ModelShape(
        name=name,
        layers=layers,
        hidden=hidden,
        feed_forward=width,
        vocabulary=config.size("vocab_size"),
        gated=gated,
        tied=config.switch("tie_word_embeddings", bool(_TIED_TYPES.match(kind))),
        dropout=config.switch("resid_pdrop", config.switch("hidden_dropout", kind in ("gpt", "gpt2", "gpt3"))),
        longest_sequence=config.size("max_position_embeddings", 0, 0),
        left_out=_left_out(config, nested is not None),
        **_attention(config, hidden),
        **_experts(config, layers, width),
    )


def _attention(config: _ModelConfig, hidden: int) -> dict[str, Any]:
    heads = config.size("num_attention_heads")
    if config.size("kv_lora_rank", 0, 0):
        rotary = config.size("qk_rope_head_dim")
        return {
            "heads": heads,
            "key_heads": heads,
            "key_size": config.size("qk_nope_head_dim") + rotary,
            "value_size": config.size("v_head_dim"),
            "latent": LatentAttention(config.size("q_lora_rank", 0, 0), config.size("kv_lora_rank"), rotary),
        }
    size = config.size("head_dim", max(1, hidden // heads))
    key_heads = config.size("num_key_value_heads", 1 if config.switch("multi_query", False) else heads)
    return {"heads": heads, "key_heads": key_heads, "key_size": size, "value_size": size}


def _experts(config: _ModelConfig, layers: int, dense_width: int) -> dict[str, Any]:
    experts = config.size("num_experts", 0, 0)
    if experts <= 1:
        return {}
    if (chosen := config.size("num_experts_per_tok")) > experts:
        raise problem(config.path, tr("num_experts_per_tok is above the number of experts"))
    width = config.size("moe_intermediate_size", dense_width)
    listed = config.values.get("mlp_only_layers")
    dense = set(map(str, listed)) if isinstance(listed, list) else set()
    first = config.size("first_k_dense_replace", 0, 0)
    every = config.size("decoder_sparse_step", config.size("interleave_moe_layer_step", 1))
    return {
        "experts": experts,
        "chosen_experts": chosen,
        "expert_width": width,
        "shared_width": config.size(
            "shared_expert_intermediate_size", width * config.size("n_shared_experts", 0, 0), 0
        ),
        "expert_layers": tuple(at for at in range(first, layers) if str(at) not in dense and (at + 1) % every == 0),
    }


def _left_out(config: _ModelConfig, nested: bool) -> tuple[str, ...]:
    notes = []
    if nested:
        notes.append(tr("Only the language model is counted, not the vision or audio encoder."))
    if config.size("num_nextn_predict_layers", 0, 0):
        notes.append(tr("Multi-token prediction layers are not counted."))
    if config.switch("sliding_window", False) and config.switch("use_sliding_window", True):
        notes.append(tr("Attention is counted over the whole sequence, without the sliding window."))
    return tuple(notes)

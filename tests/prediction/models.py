"""Small config.json files."""

import json

DENSE = {
    "model_type": "llama",
    "num_hidden_layers": 16,
    "hidden_size": 2048,
    "num_attention_heads": 32,
    "num_key_value_heads": 8,
    "intermediate_size": 8192,
    "vocab_size": 128256,
    "tie_word_embeddings": True,
}
EXPERTS = DENSE | {"num_local_experts": 8, "num_experts_per_tok": 2}


def write_config(folder, values=DENSE, **changes):
    (path := folder / "config.json").write_text(json.dumps(values | changes))
    return path

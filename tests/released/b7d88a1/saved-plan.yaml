version: 1
name: "tiny-smooth"
tasks:
  - {"name": "0.mlp.up_proj", "command": "smooth --layer 0 model.layers.0.mlp.up_proj model.layers.0.mlp.down_proj", "locks": ["model.layers.0.mlp.up_proj", "model.layers.0.mlp.down_proj"], "cost": 512, "new_wave": true}
  - {"name": "0.self_attn.v_proj", "command": "smooth --layer 0 model.layers.0.self_attn.v_proj model.layers.0.self_attn.o_proj", "locks": ["model.layers.0.self_attn.v_proj", "model.layers.0.self_attn.o_proj"], "cost": 128}
  - {"name": "0.input_layernorm", "command": "smooth --layer 0 model.layers.0.input_layernorm model.layers.0.self_attn.k_proj model.layers.0.self_attn.q_proj model.layers.0.self_attn.v_proj", "locks": ["model.layers.0.input_layernorm", "model.layers.0.self_attn.k_proj", "model.layers.0.self_attn.q_proj", "model.layers.0.self_attn.v_proj"], "cost": 192}
  - {"name": "0.post_attention_layernorm", "command": "smooth --layer 0 model.layers.0.post_attention_layernorm model.layers.0.mlp.gate_proj model.layers.0.mlp.up_proj", "locks": ["model.layers.0.post_attention_layernorm", "model.layers.0.mlp.gate_proj", "model.layers.0.mlp.up_proj"], "cost": 512}

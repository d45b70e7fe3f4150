"""The quantization example on a small random model: shared among the ranks, then on each rank alone."""

import json
import sys
from pathlib import Path

import torch
import torch.distributed as dist
from tokenizers.pre_tokenizers import ByteLevel
from transformers import GPT2Config, GPT2LMHeadModel, GPT2Tokenizer

from examples import quantize_gpt2 as example
from rankscope.scheduling import DistributedTaskScheduler


@torch.no_grad()
def output_errors():
    """Of the example's rounding and of plain rounding, on inputs whose channels go together as a model's do."""
    inputs, weight = torch.randn(500, 8) @ torch.randn(8, 200) + 0.1 * torch.randn(500, 200), torch.randn(200, 30)
    scales = example.best_scales(weight, gram := inputs.T @ inputs)
    codes = example.compensated_codes(weight, scales, gram), example.nearest_codes(weight, scales)
    return [(inputs @ (each * scales - weight)).norm().item() for each in codes]


if __name__ == "__main__":
    dist.init_process_group("gloo")
    torch.manual_seed(0)
    folder, rank = Path(sys.argv[1]), dist.get_rank()
    sizes = {"vocab_size": 257, "n_positions": 32, "n_embd": 48, "n_layer": 3, "n_head": 2}
    model = GPT2LMHeadModel(GPT2Config(**sizes, bos_token_id=256, eos_token_id=256, initializer_range=0.2)).eval()
    vocabulary = {letter: at for at, letter in enumerate([*sorted(ByteLevel.alphabet()), "<|endoftext|>"])}
    saved = folder / "model"
    for part in (model, GPT2Tokenizer(vocab=vocabulary, merges=[])) if rank == 0 else ():
        part.save_pretrained(saved)
    dist.barrier()
    options = ["--model", str(saved), "--tokens", "32", "--json"]
    shared = example.main([*options, "--events", str(folder / "run.jsonl"), "--save", str(folder / "int8.pt")])
    DistributedTaskScheduler.set_global_disable_parallel(True)
    serial = example.main(options)
    if rank == 0:
        states = model.transformer(torch.arange(20)[None], output_hidden_states=True).hidden_states
        report = {
            "shared": shared,
            "serial": serial,
            "int8": [name for name, each in torch.load(folder / "int8.pt").items() if each.dtype == torch.int8],
            "layer_alone_is_causal": torch.allclose(model.transformer.h[0](states[0]), states[1], atol=1e-5),
            "errors": output_errors(),
        }
        (folder / "report.json").write_text(json.dumps(report))
    dist.barrier()
    dist.destroy_process_group()

"""Calibrated int8 quantization of a GPT-2 model, layer by layer, spread over ranks.

    torchrun --standalone --nproc-per-node 2 examples/quantize_gpt2.py --events run.jsonl
    rankscope run.jsonl

Every rank loads its own copy of the model and submits the same tasks, which fall into three waves:

1. A task per batch of text: measure the loss of held-out text, or record what calibration text feeds each layer.
2. A task per layer: replace its linear modules by int8 ones. The rounding of each row of weights makes up for the error
   of the rows before it, as seen on the calibration text (GPTQ: Frantar et al., 2022).
3. A task per batch: measure the loss again.

A task's return value stays on its rank, so tasks leave their results as buffers of a module that they lock.
"""

import argparse
import hashlib
import json
import math
import os
import sys
import time
from pathlib import Path
from pydoc_data.topics import topics
from typing import Any

import torch
import torch.distributed as dist
from torch import Tensor, nn
from transformers import AutoModelForCausalLM, AutoTokenizer

from rankscope.scheduling import DistributedTaskScheduler, EventFile, TorchDistributedExecutor

LINEARS = ("attn.c_attn", "attn.c_proj", "mlp.c_fc", "mlp.c_proj")
CLIPS = (1.0, 0.97, 0.94, 0.9, 0.85, 0.8)  # shares of a channel's largest weight, tried as the end of its int8 range
DAMPING = 0.01
BLOCK_ROWS = 128


class Int8Linear(nn.Module):
    """Weights as int8 with a scale for each output channel. Activations stay in floating point."""

    def __init__(self, codes: Tensor, scales: Tensor, bias: nn.Parameter) -> None:
        super().__init__()
        self.codes, self.scales, self.bias = nn.Buffer(codes), nn.Buffer(scales), bias

    def forward(self, inputs: Tensor) -> Tensor:
        return inputs @ (self.codes * self.scales) + self.bias


def nearest_codes(weight: Tensor, scales: Tensor) -> Tensor:
    return (weight / scales).round_().clamp_(-127, 127)


def best_scales(weight: Tensor, gram: Tensor) -> Tensor:
    """For each output channel, the scale that changes its output least. `gram` is XᵀX of the inputs."""
    candidates = torch.tensor(CLIPS)[:, None] * weight.abs().amax(0).clamp_min(1e-8) / 127
    errors = (nearest_codes(weight, scales) * scales - weight for scales in candidates)
    losses = torch.stack([(gram @ error * error).sum(0) for error in errors])
    return candidates.gather(0, losses.argmin(0, keepdim=True))[0]


def compensated_codes(weight: Tensor, scales: Tensor, gram: Tensor) -> Tensor:
    damped = gram + DAMPING * gram.diagonal().mean() * torch.eye(len(gram))
    spread = torch.linalg.cholesky(torch.cholesky_inverse(torch.linalg.cholesky(damped)), upper=True)
    weight, codes = weight.clone(), torch.empty_like(weight, dtype=torch.int8)
    for first in range(0, len(weight), BLOCK_ROWS):
        end = min(first + BLOCK_ROWS, len(weight))
        errors = torch.empty_like(weight[first:end])
        for row in range(first, end):
            codes[row] = nearest_codes(weight[row], scales)
            errors[row - first] = (weight[row] - codes[row] * scales) / spread[row, row]
            weight[row + 1 : end].addr_(spread[row, row + 1 : end], errors[row - first], alpha=-1)
        weight[end:].addmm_(spread[first:end, end:].T, errors, alpha=-1)
    return codes


def record_layer_inputs(model: nn.Module, tokens: Tensor, results: nn.Module) -> None:
    states = model.transformer(tokens[None], output_hidden_states=True, use_cache=False).hidden_states
    results.layer_inputs = nn.Buffer(torch.stack(states[:-1]))


def quantize_layer(model: nn.Module, number: int) -> None:
    layer = model.transformer.h[number]
    linears = {name: layer.get_submodule(name) for name in LINEARS}
    grams = {linear: torch.zeros(len(linear.weight), len(linear.weight)) for linear in linears.values()}

    def observe(linear: nn.Module, inputs: tuple[Tensor]) -> None:
        rows = inputs[0].flatten(0, -2)
        grams[linear].addmm_(rows.T, rows)

    hooks = [linear.register_forward_pre_hook(observe) for linear in linears.values()]
    for batch in model.results.calibration:
        layer(batch.layer_inputs[number])
    for hook in hooks:
        hook.remove()
    for name, linear in linears.items():
        scales = best_scales(linear.weight, grams[linear])
        codes = compensated_codes(linear.weight, scales, grams[linear])
        layer.set_submodule(name, Int8Linear(codes, scales, linear.bias))


def measure_loss(model: nn.Module, tokens: Tensor, results: nn.Module) -> None:
    logits = model(tokens[None], use_cache=False).logits[0]
    results.loss = nn.Buffer(nn.functional.cross_entropy(logits[:-1], tokens[1:]))


@torch.no_grad()
def quantize(model: nn.Module, calibration: Tensor, held_out: Tensor, events: Path | None = None) -> dict[str, Any]:
    """Quantize `model` in place, on every rank. Each row of the two tensors is a batch of tokens."""
    batches = {"before": held_out, "calibration": calibration, "after": held_out}
    model.results = nn.ModuleDict({name: nn.ModuleList(nn.Module() for _ in rows) for name, rows in batches.items()})
    listener = None if events is None else EventFile(events)
    with DistributedTaskScheduler(model, executor=TorchDistributedExecutor(), listener=listener) as scheduler:

        def submit_batches(name: str, task: Any) -> None:
            for at, tokens in enumerate(batches[name]):
                arguments, lock = (model, tokens, model.results[name][at]), f"results.{name}.{at}"
                scheduler.submit(task, arguments, dependencies=[lock], label=f"{name} {at}")

        submit_batches("before", measure_loss)
        submit_batches("calibration", record_layer_inputs)
        scheduler.barrier()  # locks cover what tasks write; these waves also read what the one before wrote
        for number in range(len(model.transformer.h)):
            lock = f"transformer.h.{number}"
            scheduler.submit(quantize_layer, (model, number), dependencies=[lock], label=f"layer {number}")
        scheduler.barrier()
        submit_batches("after", measure_loss)
        began, used = time.perf_counter(), time.process_time()
        records = scheduler.run()
    report: dict[str, Any] = {"ranks": scheduler.executor.world_size, "seconds": time.perf_counter() - began}
    report["processor_seconds"] = time.process_time() - used
    for record in records:
        if record.exception is not None:
            raise record.exception
    for name in ("before", "after"):
        report[f"perplexity_{name}"] = math.exp(sum(each.loss.item() for each in model.results[name]) / len(held_out))
    del model.results
    return report | {"sync_seconds": sum(record.sync_time_s for record in records)}


def weights_digest(model: nn.Module) -> str:
    digest = hashlib.sha256()
    for name, tensor in model.state_dict().items():
        digest.update(name.encode())
        digest.update(tensor.contiguous().numpy())
    return digest.hexdigest()


def parse_options(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--model", default="distilbert/distilgpt2", help="a GPT-2 model's name or folder")
    parser.add_argument("--text", type=Path, help="UTF-8 text; by default the language reference that Python ships")
    parser.add_argument("--batches", type=int, default=4, help="for calibration, and as many for perplexity")
    parser.add_argument("--tokens", type=int, default=512, help="in a batch")
    parser.add_argument("--threads", type=int, default=1, help="on each rank")
    parser.add_argument("--events", type=Path, help="write the run's events there")
    parser.add_argument("--save", type=Path, help="write the quantized state_dict there")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    return parser.parse_args(arguments)


def main(arguments: list[str] | None = None) -> dict[str, Any]:
    options = parse_options(arguments)
    torch.set_num_threads(options.threads)
    text = options.text.read_text("utf-8-sig") if options.text else " ".join(" ".join(topics.values()).split())
    wanted = 2 * options.batches * options.tokens
    tokens = AutoTokenizer.from_pretrained(options.model)(text, truncation=True, max_length=wanted).input_ids
    if len(tokens) < wanted:
        sys.exit(f"The text has {len(tokens)} tokens and {wanted} are needed; lower --batches or --tokens.")
    # With sdpa, a layer that is called on its own still masks later tokens.
    model = AutoModelForCausalLM.from_pretrained(options.model, attn_implementation="sdpa", dtype=torch.float32).eval()
    calibration, held_out = torch.tensor(tokens).view(2, options.batches, options.tokens)
    report = quantize(model, calibration, held_out, options.events)
    report["digests"] = [weights_digest(model)] * report["ranks"]
    if dist.is_initialized():
        dist.all_gather_object(report["digests"], report["digests"][0])
    if not dist.is_initialized() or dist.get_rank() == 0:
        if options.save:
            torch.save(model.state_dict(), options.save)
        summary = (
            "Perplexity {perplexity_before:.3f} before, {perplexity_after:.3f} after\n"
            "{seconds:.1f} s on {ranks} ranks, {sync_seconds:.1f} s of it syncing\nWeights by rank: {short}"
        )
        short = " ".join(digest[:12] for digest in report["digests"])
        print(json.dumps(report) if options.json else summary.format(short=short, **report))
    return report


if __name__ == "__main__":
    if "RANK" in os.environ:  # under torchrun
        dist.init_process_group("gloo")
    main()
    if dist.is_initialized():
        dist.destroy_process_group()

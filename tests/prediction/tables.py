"""The published runs in the test data's `layouts` folder, as models, devices and layouts."""

import csv
import re
from dataclasses import replace
from typing import NamedTuple

from rankscope.prediction.analytic.hardware import hardware_named
from rankscope.prediction.analytic.predictor import ModelPredictor, with_defaults
from rankscope.prediction.analytic.shape import LatentAttention, ModelShape
from rankscope.prediction.analytic.work import TrainedModel
from rankscope.strategy.training import PipelineOrder, Recompute, TrainingLayout


class PublishedRun(NamedTuple):
    family: str  # the model
    device: str
    model: TrainedModel
    layout: TrainingLayout
    step_ns: float
    memory_bytes: float | None = None

    @property
    def hardware(self):
        return hardware_named(self.device)


def dense(name, layers, hidden, heads, key_heads, width, vocabulary, **others):
    return ModelShape(name, layers, hidden, heads, key_heads, *[hidden // heads] * 2, width, vocabulary, **others)


def deepseek(name, hidden, width, vocabulary, experts, chosen, expert_width, shared_width):
    """Cut to four layers, of which the first is dense."""
    return ModelShape(
        *(name, 4, hidden, 128, 128, 192, 128, width, vocabulary),
        latent=LatentAttention(1536, 512, 64),
        **{"experts": experts, "chosen_experts": chosen, "expert_width": expert_width, "shared_width": shared_width},
        expert_layers=(1, 2, 3),
    )


SIMUMAX = {
    "llama3_70b": dense("llama3_70b", 12, 8192, 64, 8, 28672, 128256),
    "llama3_405b": dense("llama3_405b", 4, 16384, 128, 8, 53248, 128256),
    "deepseekv2": deepseek("deepseekv2", 5120, 12288, 102400, 160, 6, 1536, 3072),
    "deepseekv3": deepseek("deepseekv3", 7168, 18432, 129280, 256, 8, 2048, 2048),
}
FITTED_ON = ("llama3_70b", "deepseekv2", "1.34B", "8.86B")  # no other model's runs had a say in any constant
ULTRASCALE = {
    "1.34": dense("1.34B", 16, 2048, 32, 32, 8192, 131072, tied=True),
    "3.57": dense("3.57B", 28, 3072, 32, 32, 8192, 131072, tied=True),
    "8.86": dense("8.86B", 32, 4096, 32, 32, 14336, 131072),
    "80.0": dense("80B", 80, 8192, 64, 64, 28672, 131072),
}


def _rows(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def simumax(folder):
    runs = []
    for row in _rows(folder / "simumax_b200.csv"):
        family = next(name for name in SIMUMAX if row["case"].startswith(name))
        sizes = {key: int(size) for key, size in re.findall(r"_(tp|pp|dp|cp|ep|mbc|seq)(\d+)", row["case"])}
        model = TrainedModel(SIMUMAX[family], sizes.pop("seq", 4096))
        layout = with_defaults(model, TrainingLayout(microbatches=sizes.pop("mbc"), **sizes))
        measured = float(row["measured_ms"]) * 1e6, float(row["measured_alloc_gib"]) * 2**30
        runs.append(PublishedRun(family, "B200", model, layout, *measured))
    return runs


def korthikanti(folder):
    runs = []
    for row in _rows(folder / "korthikanti_a100.csv"):
        size = {key: int(value) for key, value in row.items() if value.isdigit()}
        shape = dense(
            *(row["model"], size["layers"], size["hidden"], size["heads"], size["heads"], 4 * size["hidden"], 51200),
            **{"gated": False, "tied": True, "dropout": True},
        )
        model = TrainedModel(shape, 2048, flash_attention=False)
        layout = TrainingLayout(
            **{key: size[key] for key in ("tp", "pp", "virtual_stages")},
            microbatches=size["global_batch"] // size["mbs"],
            micro_batch_size=size["mbs"],
            schedule=PipelineOrder.INTERLEAVED if size["virtual_stages"] > 1 else PipelineOrder.ONE_F_ONE_B,
            zero=0,
        )
        for column, recompute in (("full_recompute", Recompute.FULL), ("seq_parallel_selective", Recompute.SELECTIVE)):
            chosen = replace(layout, recompute=recompute, sequence_parallel=recompute is Recompute.SELECTIVE)
            seconds = float(row[f"step_s_{column}"])
            runs.append(PublishedRun(row["model"], "A100", model, with_defaults(model, chosen), seconds * 1e9))
    return runs


def ultrascale(folder):
    """The finished runs, but for those with more stages than layers."""
    runs, h100 = [], hardware_named("H100")
    for row in _rows(folder / "ultrascale_h100.csv"):
        if row["status"] != "ok" or int(row["pp"]) > (shape := ULTRASCALE[str(float(row["model_b"]))]).layers:
            continue
        model = TrainedModel(shape, 4096, overlap_gradients=True)
        layout = TrainingLayout(
            **{key: int(row[key]) for key in ("tp", "pp", "dp", "zero")},
            microbatches=int(row["grad_acc"]),
            micro_batch_size=int(row["mbs"]),
        )
        # Nanotron gives the last stage fewer layers, for its output layer.
        layout = with_defaults(model, layout)
        layout = replace(layout, layers=ModelPredictor(model, h100).balanced_layers(layout))
        step_ns = 1e9 * layout.global_batch * 4096 / float(row["tokens_per_s"])
        memory = float(row["memory_gb"]) * 2**30
        runs.append(PublishedRun(shape.name, "H100", model, layout, step_ns, memory))
    return runs

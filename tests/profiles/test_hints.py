"""Advice on capturing fits the profiler that was used, and works when it is followed."""

import ast
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

import rankscope
from rankscope import load_profile
from rankscope.profiles.hints import Recordable, capture_hint
from rankscope.profiles.model import HostKind
from tests.profiles import ascend
from tests.profiles.readers.test_nsight import write_export
from tests.profiles.trace_files import launched, write_trace

ASCEND_WORDS = "torch_npu|main DB|kernel_details|analysis\\.db|communication\\.json|profiler_level"
WRITERS = {
    "cuda": (lambda folder: write_trace(folder / "0.json", launched("gemm", 1, 2, 3)), f"{ASCEND_WORDS}|nsys"),
    "nsight": (lambda folder: write_export(folder / "run.sqlite", [0]), ASCEND_WORDS),
    "torch_npu": (lambda folder: ascend.pytorch(folder, ascend.base_job()), "CUDA|nsys|mindspore"),
    "mindspore": (lambda folder: ascend.mindspore(folder, ascend.base_job()), "CUDA|nsys|torch"),
    "msprof": (lambda folder: ascend.msprof(folder, ascend.base_job()), "CUDA|nsys|torch|mindspore"),
}
TRAINING = """
import gc, sys, torch
from torch.profiler import ProfilerActivity, profile, schedule, tensorboard_trace_handler
gc.freeze()
options = {{}}
{recipe}
steps = schedule(wait=0, warmup=1, active=3, repeat=1)
ready = tensorboard_trace_handler(sys.argv[1])
with profile(activities=[ProfilerActivity.CPU], schedule=steps, on_trace_ready=ready, **options) as profiler:
    for _ in range(4):
        torch.ones(8) + 1
        gc.collect()
        profiler.step()
"""


@pytest.mark.parametrize("source", WRITERS)
def test_no_hint_speaks_of_another_profiler(tmp_path, source):
    write, foreign = WRITERS[source]
    write(tmp_path)
    profile = load_profile(tmp_path)
    assert not [hint for what in Recordable if re.search(foreign, hint := capture_hint(profile, what))]


# Jobs run on Ascend, and operator advice has a text for each source.
OWN_WORDS = {"jobs", "advice", "fusions"}


def test_pages_reports_and_verdicts_leave_ascends_words_to_the_hints():
    package = Path(rankscope.__file__).parent
    found = [
        f"{path.name}:{node.lineno}"
        for folder in ("ui/pages", "reports", "diagnosis")
        for path in (package / folder).rglob("*.py")
        if re.search(ASCEND_WORDS, text := path.read_text(encoding="utf-8"))
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("tr", "mark")
        if re.search(ASCEND_WORDS, ast.unparse(node)) and not OWN_WORDS & {*path.parts[-3:-1], path.stem}
    ]
    assert not found


@pytest.mark.skipif(not find_spec("torch"), reason="PyTorch is not installed")
@pytest.mark.parametrize("number", [0, 1])
def test_the_manuals_recipes_record_garbage_collection(tmp_path, number):
    manual = (Path(__file__).parents[2] / "docs" / "pytorch-traces.md").read_text(encoding="utf-8")
    recipe = re.findall(r"```python\n(.*?)```", manual.partition("### Garbage collection")[2], re.DOTALL)[number]
    subprocess.run([sys.executable, "-c", TRAINING.format(recipe=recipe), tmp_path], check=True, capture_output=True)
    pauses = load_profile(tmp_path).pauses
    assert {1, 2, 3} <= set(np.unique(pauses.step[pauses.kind == HostKind.GC]))

"""Writes gigabytes of PyTorch traces in seconds, by repeating one simulated step with later times and new ids."""

import os
import re
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

from tests.profiles.trace_files import write_job

OPERATORS_PER_LAUNCH = 5
_MOVING = re.compile(rb'("ts": |"External id": |"correlation": |"id": |ProfilerStep#)(\d+)')
_EVENT = b"\n  {"


def write_long_job(job, folder, least_bytes, device=True):
    """Each rank's file gets at least that size. Without `device`, it has only host events, as a CPU job's does."""
    with tempfile.TemporaryDirectory() as scratch:
        run = write_job(replace(job, steps=1), Path(scratch), operators=OPERATORS_PER_LAUNCH)
        period_us = int(max(ends.max() for ends in run.step_ends)) // 1000 + 1
        parts = {path.name: _parts(path.read_bytes(), device) for path in Path(scratch).iterdir()}
    steps = 1 + int(least_bytes // min(sum(map(len, bodies)) for _, bodies, _ in parts.values()))
    folder.mkdir(parents=True, exist_ok=True)
    for name, (head, bodies, tail) in parts.items():
        with (folder / name).open("wb") as file:
            file.write(head)
            for body in bodies:
                file.writelines(_repeats(body, range(steps), period_us))
            file.writelines(_repeats(tail, [steps - 1], period_us))
    os.sync()  # or writing them to disk would slow whatever is timed next


def _parts(text, device):
    first = text.index(_EVENT, text.index(b'"traceEvents"'))
    on_device = text.rindex(_EVENT, 0, re.search(rb'"cat": "(?:kernel|gpu_user_annotation)"', text).start())
    last = text.rindex(_EVENT)
    return text[:first], [text[first:on_device], *[text[on_device:last]] * device], text[last:]


def _repeats(text, steps, period_us):
    found = _MOVING.findall(text)
    template = _MOVING.sub(rb"\1%d", text.replace(b"%", b"%%"))
    numbers = np.array([int(number) for _, number in found])
    strides = np.array([{b'"ts": ': period_us, b"ProfilerStep#": 1}.get(key, len(found)) for key, _ in found])
    return (template % tuple((numbers + step * strides).tolist()) for step in steps)

"""Finds the recorded runs and their answers. Needs no PyTorch."""

import atexit
import json
import tarfile
import tempfile
from functools import cache
from pathlib import Path

RECORDINGS = Path(__file__).parent
ANSWERS = "answers.json"


def read_answers(recordings=RECORDINGS):
    return json.loads((recordings / ANSWERS).read_text())


def measured_gain(answer):
    """The share of the step that the fix regained when the job was run again."""
    return 1 - answer["fixed_step_us"] / answer["step_us"]


@cache
def folder_of(name, recordings=RECORDINGS):
    """A run's traces. An archive is unpacked once, into a folder that goes when the process ends."""
    if (recordings / name).is_dir():
        return recordings / name
    folder = Path(_scratch(recordings).name, name)
    with tarfile.open(recordings / f"{name}.tar.xz") as archive:
        folder.mkdir()
        for member in archive:
            (folder / Path(member.name).name).write_bytes(archive.extractfile(member).read())
    return folder


@cache
def _scratch(recordings):
    scratch = tempfile.TemporaryDirectory()
    atexit.register(scratch.cleanup)
    return scratch

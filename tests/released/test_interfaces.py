"""A release's list has a line per module, and under it a line per name with its parameters."""

import importlib
import inspect
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import rankscope
from rankscope.released import MOVED


def released():
    modules, names = {}, []
    for listing in Path(__file__).parent.glob("*.txt"):
        for line in listing.read_text().splitlines():
            if line.startswith(" "):
                names.append(line.strip())
            else:
                names = modules.setdefault(line, [])
    return modules


def python(code):
    return subprocess.run(
        [sys.executable, "-W", "error", "-c", code], capture_output=True, text=True, check=True
    ).stdout


@pytest.mark.parametrize(("module", "lines"), released().items())
def test_released_names_import_and_take_the_same_parameters(module, lines):
    imported = importlib.import_module(module)
    for line in lines:
        name, _, listed = line.removesuffix(")").partition("(")
        value = getattr(imported, name)
        if not listed:
            continue
        before = listed.split(", ")
        positional = before[: before.index("*")] if "*" in before else before
        now = inspect.signature(value).parameters
        assert [each.name for each in now.values() if each.kind != each.KEYWORD_ONLY][: len(positional)] == positional
        assert set(before) - {"*"} <= now.keys()
        required = [each.name for each in now.values() if each.default is each.empty and "*" not in str(each)]
        assert set(required) <= set(before), f"{name} has a new parameter without a default"


@pytest.mark.parametrize(("old", "new"), [pair for pair in MOVED.items() if ":" in pair[0]])
def test_an_old_name_is_the_new_object(old, new):
    before, after = (
        getattr(importlib.import_module("rankscope." + place.split(":")[0]), place.split(":")[1])
        for place in (old, new)
    )
    assert before is after


def test_an_old_path_is_the_new_module_and_unknown_names_still_fail():
    assert importlib.import_module("rankscope.jobs.client") is importlib.import_module("rankscope.jobs.service.client")
    for module in ("rankscope.jobs.model", "rankscope.diagnosis.matching", "rankscope.profiles.load", "rankscope"):
        assert not hasattr(importlib.import_module(module), "nothing")
    with pytest.raises(ModuleNotFoundError):
        importlib.import_module("rankscope.jobs.nothing")


def test_a_module_that_became_a_package_still_gives_its_function():
    code = (
        "from rankscope.diagnosis.matching import match\n"
        "from rankscope.strategy.detection import detect_strategy\n"
        "from rankscope.diagnosis.verdict import diagnose\n"
        "print(*(type(each).__name__ for each in (match, detect_strategy, diagnose)))"
    )
    assert python(code).split() == ["function"] * 3


def test_a_pickle_that_names_an_old_path_loads():
    assert pickle.loads(b"crankscope.simulation.job\nJob\n.").__name__ == "SimulatedJob"


def test_the_public_names_are_lazy_and_need_no_qt():
    assert "numpy" not in python("import sys, rankscope; print(*sys.modules)").split()
    loaded = python("import sys; from rankscope import *; print(*sys.modules)").split()
    assert "rankscope.diagnosis.analysis" in loaded
    assert not [name for name in loaded if name.startswith(("PySide6", "rankscope.scheduling"))]
    assert set(rankscope.__all__) <= set(dir(rankscope))

"""The public names, and the examples that the manual gives for them."""

import doctest
import shutil
import subprocess
import sys
from pathlib import Path

import rankscope
from tests.recordings.kept import folder_of

MANUAL = Path(__file__).parents[1] / "docs" / "api.md"


def test_the_examples_print_what_the_manual_shows(tmp_path, monkeypatch):
    for name, run in (("slow", "ddp-slow-rank"), ("fixed", "ddp-healthy")):
        shutil.copytree(folder_of(run), tmp_path / name)
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert tried
    assert not failed


def test_every_public_name_imports_and_is_in_the_manual():
    text = MANUAL.read_text(encoding="utf-8")
    assert [name for name in rankscope.__all__ if getattr(rankscope, name) and f"`{name}" not in text] == []


def test_importing_is_lazy_and_analysing_needs_no_qt():
    program = f"""
import sys
import rankscope
assert "numpy" not in sys.modules
rankscope.analyze(rankscope.load_profile({str(folder_of("ddp-healthy"))!r}))
assert "PySide6" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)

import json
import re
import subprocess
import sys
from dataclasses import replace

import pytest

from rankscope.cli import main
from rankscope.simulation.ascend_files import write_job
from rankscope.simulation.job import Fault, SimulatedJob


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    job, folder = SimulatedJob(tp=2, dp=2, pp=1), tmp_path_factory.mktemp("runs")
    write_job(replace(job, faults=(Fault("compute", (3,), 0.4, steps=(2, 3, 4)),)), folder / "before")
    write_job(job, folder / "after")
    return [str(folder / "before"), str(folder / "after")]


def test_it_says_whether_the_fix_worked(folders, capsys):
    assert main(["compare", *folders]) == 0
    printed = capsys.readouterr()
    assert printed.out.startswith("Faster: a step takes")
    for expected in ("Fixed: Rank 3", "Step time", "Computing", "TP communication", "HCCS bandwidth", "simulated"):
        assert expected in printed.out
    assert printed.err == ""


def test_it_says_where_the_time_moved_and_writes_the_same_in_a_report(folders, capsys, tmp_path):
    assert main(["compare", *folders, "--json", "--report", str(tmp_path / "report.html")]) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["movement"].startswith("Where the time moved, per step: Waiting for other ranks −")
    assert next(iter(found["budget"])) == "waiting" and found["operators"] and found["collectives"]
    page = re.sub("<[^>]*>", "", (tmp_path / "report.html").read_text(encoding="utf-8"))
    assert found["movement"] in page and "Compared with before" in page


def test_json(folders, capsys):
    assert main(["compare", *folders, "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["version"], result["outcome"], result["warnings"]) == (1, "faster", [])
    assert [(each["status"], each["ranks"], each["cause"]) for each in result["findings"]] == [
        ("fixed", [3], "compute")
    ]
    time = result["step_time"]
    assert time["change"] == pytest.approx(time["current"] - time["baseline"])
    assert min(result["rank_changes"], key=lambda each: each["computing_us"])["rank"] == 3


def test_two_steps_of_one_profile(folders, capsys):
    assert main(["compare", folders[0], folders[0], "--baseline-step", "1", "--step", "3"]) == 0
    assert capsys.readouterr().out.startswith("Slower")


def test_a_finding_that_remains_shows_both_costs(folders, capsys):
    assert main(["compare", folders[0], folders[0]]) == 0
    printed = capsys.readouterr().out
    assert printed.startswith("No clear change")
    assert "Remains: Rank 3" in printed
    assert "Its cost went from" in printed


def test_unusable_input_is_one_line_and_status_2(folders, tmp_path, capsys):
    for arguments, cause in (([folders[0], str(tmp_path)], str(tmp_path)), ([*folders, "--step", "99"], "Step 99")):
        assert main(["compare", *arguments]) == 2
        printed = capsys.readouterr()
        assert (printed.out, printed.err.count("\n")) == ("", 1)
        assert cause in printed.err


def test_it_needs_no_qt():
    script = "import sys, rankscope.commands.compare; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_real_profiles_of_different_formats(shared_data, capsys):
    paths = [str(shared_data / name) for name in ("ascend/ddp2-db-level1", "pytorch/param_dlrm_8rank")]
    assert main(["compare", *paths, "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["outcome"] == "faster"
    assert any("different ranks" in each for each in result["caveats"])
    assert any(each.startswith("A: ") for each in result["warnings"])

import json
import subprocess
import sys

import pytest

from rankscope.cli import main
from rankscope.simulation.ascend_files import write_job
from rankscope.simulation.job import Fault, SimulatedJob


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("profile")
    write_job(SimulatedJob(missing=(9,), faults=(Fault("compute", (5,), 0.25),)), folder)
    return folder


def as_json(capsys, *arguments):
    assert main(["analyze", *map(str, arguments), "--json"]) == 0
    output = capsys.readouterr()
    assert output.err == ""
    return json.loads(output.out)


def test_json_holds_the_whole_analysis(capsys, folder):
    result = as_json(capsys, folder)
    assert result["ranks"] == [rank for rank in range(16) if rank != 9]
    assert (result["missing_ranks"], result["steps"], result["simulated"]) == ([9], [1, 2, 3, 4], True)
    assert any("9" in warning for warning in result["warnings"])
    assert max(result["votes"], key=result["votes"].get) in ("4", "5")
    assert len(result["step_time"]) == 15 * 4
    assert result["step_time"][0]["computing_us"] == pytest.approx(88_200, rel=0.03)
    strategy = result["strategy"]
    assert [strategy[key] for key in ("tp", "cp", "dp", "pp", "ep", "source")] == [2, 1, 4, 2, 1, "recorded"]
    [finding] = result["findings"]
    assert (finding["ranks"], finding["cause"]) == ([5], "compute")
    assert finding["recoverable_fraction"] == pytest.approx(result["recoverable_fraction"], abs=1e-4)
    assert "ms" in finding["evidence"]


def test_votes_only_gives_the_same_votes_and_no_findings(capsys, folder):
    quick = as_json(capsys, folder, "--votes-only")
    assert quick["votes"] == as_json(capsys, folder)["votes"]
    assert (quick["findings"], quick["recoverable_fraction"]) == ([], None)


def test_step_and_rank_filters(capsys, folder):
    result = as_json(capsys, folder, "--step", 2, "--ranks", "0-7")
    assert (result["steps"], result["ranks"]) == ([2], list(range(8)))
    assert [finding["ranks"] for finding in result["findings"]] == [[5]]


def test_the_demo_says_that_it_is_simulated(capsys):
    assert main(["analyze", "--demo"]) == 0
    text = capsys.readouterr().out
    assert "simulated data" in text and "1. Rank 13 on node001 costs" in text and "Garbage collection" in text


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--step", "99"], "Step 99"),
        (["--ranks", "first"], "first"),
        (["--ranks", "100-200"], "100-200"),
        (["--threshold", "0"], "--threshold"),
        (["--threshold", "nan"], "--threshold"),
        (["--capture", "3"], "capture 3"),
        (["--demo"], "either"),
    ],
)
def test_unusable_options_get_one_line(capsys, folder, options, complaint):
    assert main(["analyze", str(folder), *options]) == 2
    output = capsys.readouterr()
    assert output.out == "" and complaint in output.err and len(output.err.splitlines()) == 1


def test_a_missing_path_gets_one_line(capsys, tmp_path):
    assert main(["analyze", str(tmp_path / "nowhere")]) == 2
    assert "nowhere" in capsys.readouterr().err


def test_reading_in_worker_processes_changes_nothing(folder):
    def run(preparation):
        code = f"import threading, time, rankscope.cli as c; {preparation}; c.main()"
        return subprocess.run(
            [sys.executable, "-c", code, "analyze", folder, "--json"], capture_output=True, check=True
        )

    # A second thread rules forking out.
    forked, threaded = run("pass"), run("threading.Thread(target=time.sleep, args=[300], daemon=True).start()")
    assert json.loads(forked.stdout)["findings"] and forked.stdout == threaded.stdout


def test_the_command_loads_neither_qt_nor_pandas(folder):
    code = (
        "import sys, rankscope.cli as c; c.main(sys.argv[1:]); sys.exit(bool({'PySide6', 'pandas'} & {*sys.modules}))"
    )
    done = subprocess.run([sys.executable, "-c", code, "analyze", folder], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "") and "Rank 5" in done.stdout

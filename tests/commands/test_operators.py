import json
import shutil

import pytest

from rankscope.cli import main
from rankscope.simulation.ascend_files import write_job
from rankscope.simulation.job import Fault, SimulatedJob
from tests.recordings.kept import folder_of


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    job = SimulatedJob(tp=2, dp=2, pp=1, steps=2, shapes=True, faults=(Fault("compute", (1,), 0.3),))
    write_job(job, folder := tmp_path_factory.mktemp("job"))
    return str(folder)


def printed(capsys, *arguments):
    assert main(["operators", *map(str, arguments)]) == 0
    return capsys.readouterr().out


def answer(capsys, *arguments):
    return json.loads(printed(capsys, *arguments, "--json"), parse_constant=pytest.fail)


def test_the_json_follows_ranks_step_and_grouping(capsys, folder):
    whole, part = answer(capsys, folder), answer(capsys, folder, "--ranks", "1", "--step", "2", "--by", "shape")
    assert (whole["operators"][0]["name"], whole["operators"][0]["calls"]) == ("MatMulV3", 4 * 2 * 4 * 2 * 6)
    assert sum(each["calls"] for each in part["operators"]) == whole["calls"] / 8
    assert part["operators"][0]["shapes"] and whole["peers"] is None
    assert part["peers"]["reference_ranks"] == [0, 2, 3] and part["peers"]["operators"][0]["lost_us"] > 0
    quick = answer(capsys, folder, "--ranks", "1", "--step", "2", "--by", "shape", "--totals-only")
    assert (quick["total_us"], quick["advice"]) == (part["total_us"], None)


def test_a_stated_peak_scales_the_mfu(capsys, folder):
    derived, stated = answer(capsys, folder), answer(capsys, folder, "--peak-tflops", "707.7888")
    assert stated["mfu"] == pytest.approx(derived["mfu"] / 2) and stated["device"]["peak_source"] == "set by you"


def test_the_text_says_that_a_slow_card_is_no_operators_fault(capsys, folder):
    text = printed(capsys, folder, "--ranks", "1", "--baseline", folder, "--top", "2")
    assert all(each in text for each in ("no single one is at fault", "No operator stands out", "2 more", "simulator"))


def test_an_archive_keeps_its_shapes(capsys, folder, tmp_path):
    archive = shutil.make_archive(str(tmp_path / "job"), "zip", folder)
    assert answer(capsys, archive, "--by", "shape")["operators"] == answer(capsys, folder, "--by", "shape")["operators"]


def test_a_profile_without_shapes_says_how_to_record_them(capsys, tmp_path):
    write_job(SimulatedJob(tp=1, dp=2, pp=1, steps=1), tmp_path)
    assert "record_shapes=True" in printed(capsys, tmp_path)


def test_experts_are_in_the_json(capsys):
    experts = answer(capsys, folder_of("moe-hot-expert"))["experts"]
    assert experts["load_by_step"][2][0] > 2 and experts["recoverable_fraction"] > 0.2


@pytest.mark.parametrize(
    "arguments, words",
    [
        (["--step", "9"], "Step 9"),
        (["--ranks", "40"], "ranks 40"),
        (["--ranks", "x"], "list of ranks"),
        (["--peak-tflops", "nan"], "above 0"),
    ],
)
def test_bad_options_are_named(capsys, folder, arguments, words):
    assert main(["operators", folder, *arguments]) == 2
    assert words in capsys.readouterr().err

import json
import subprocess
import sys

import pytest

from rankscope import cli
from tests.prediction.models import write_config
from tests.recordings.kept import folder_of, read_answers


@pytest.fixture
def predict(capsys):
    def predict(source, options=""):
        source = ["--model", str(source)] if not isinstance(source, str) else [str(folder_of(source))]
        status, printed = cli.main(["predict", *source, *options.split()]), capsys.readouterr()
        return status, json.loads(printed.out) if "--json" in options else printed.out + printed.err

    return predict


def test_json_from_a_profile(predict):
    status, found = predict("1f1b-healthy", "--pp 2 --dp 2 --microbatches 2 --json")
    assert (status, found["memory_bytes"], found["layout"]["cards"]) == (0, None, 4)
    assert found["low_us"] < found["step_us"] < found["high_us"]
    assert found["recorded_us"] == pytest.approx(read_answers()["1f1b-healthy"]["step_us"], rel=0.01)
    assert found["measured"]
    assert "--pipeline-model-parallel-size 2" in found["flags"]


def test_json_from_a_model_names_the_defaults_that_it_took(predict, tmp_path):
    _, found = predict(write_config(tmp_path), "--tp 2 --layers 9,7 --framework mindspeed --json")
    assert [sum(each.values()) for each in found["memory_parts"]] == found["memory_bytes"]
    assert list(found["memory_parts"][1]) == ["weights", "gradients", "optimizer", "activations"]
    assert [line.split()[1] for line in found["warnings"]] == ["device", "sequence", "global"]
    assert "--num-layer-list 9,7" in found["flags"]


def test_a_search_as_text_and_as_json(predict, tmp_path):
    options = "--search 16 --device 910B --global-batch 64 --top 3"
    _, found = predict(write_config(tmp_path), options + " --json")
    assert [each["step_us"] >= found["step_us"] for each in found["layouts"]] == [True] * 3
    _, text = predict(tmp_path, options)
    assert f"{found['valid']} are valid" in text
    assert "No prediction was checked" in text
    assert "(recorded)" in predict("1f1b-heavy-stage", "--search --top 1")[1]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--tp 5", "attention heads"),
        ("--pp 0", "--pp is a whole number"),
        ("--layers 3,x", "not a list of layers"),
        ("--device abacus", "not a known device"),
        ("--link-gbps nan", "above 0"),
        ("--search", "number of cards"),
        ("--profile-sizes tp=2", "needs a profile"),
    ],
)
def test_bad_input_is_one_line(predict, tmp_path, options, reason):
    status, text = predict(write_config(tmp_path), options)
    assert (status, text.count("\n")) == (2, 1)
    assert reason in text


def test_the_recorded_sizes_can_be_given(predict):
    assert "not a list of sizes" in predict("ddp-healthy", "--profile-sizes tp=2,qq=3")[1]
    assert "no sends" in predict("ddp-healthy", "--profile-sizes dp=2,pp=2")[1]
    assert predict("ddp-healthy", "--profile-sizes DP=4 --dp 2 --json")[1]["layout"]["cards"] == 2


def test_it_needs_no_qt(tmp_path):
    code = "import sys; from rankscope.cli import main; main(sys.argv[1:]); assert 'PySide6' not in sys.modules"
    subprocess.run([sys.executable, "-c", code, "predict", "--model", write_config(tmp_path)], check=True)


def test_the_report_lists_other_layouts(tmp_path):
    cli.main(["analyze", str(folder_of("1f1b-heavy-stage")), "--report", str(tmp_path / "report.html")])
    section = (tmp_path / "report.html").read_text().partition('id="predictions"')[2]
    assert "PP 4 (recorded)" in section
    assert "Assumed" in section

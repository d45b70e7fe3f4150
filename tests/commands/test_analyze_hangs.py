import json
import pickle
import shutil

from rankscope import analyze, load_profile
from rankscope.cli import main
from rankscope.reports.hang_diagram import wait_diagram
from rankscope.reports.hang_tables import last_operations
from tests.hang_cases import unpack
from tests.hang_jobs import HangingJob


def test_an_archive_of_dumps_gives_the_json_the_text_and_the_report(tmp_path, capsys):
    archive = shutil.make_archive(str(tmp_path / "job"), "zip", unpack("chain", tmp_path / "job", "live/pickle"))
    assert main(["analyze", archive, "--json", "--report", str(tmp_path / "report.html")]) == 0
    result = json.loads(capsys.readouterr().out)
    (finding,) = result["findings"]
    assert (result["outcome"], finding["cause"], finding["recoverable_fraction"]) == ("slow", "hang", None)
    assert (finding["ranks"], finding["kind"], finding["waiting"]) == ([2], "never-entered", [0, 1, 3])
    assert any("record_hangs.py" in frame for frame in finding["culprits"][0]["last_operation"]["stack"])
    assert {(wait["ranks"][0], wait["waits_for"][0]) for wait in result["hang"]["waits"]} >= {(3, 2), (0, 2)}
    report = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert all(part in report for part in (result["verdict"], "<svg", "record_hangs.py"))
    assert main(["analyze", archive]) == 0
    assert result["verdict"] in capsys.readouterr().out


def test_names_in_a_dump_stay_text_in_the_report(tmp_path):
    job = HangingJob()
    job.host_stops[3] = 20
    job.roles = dict.fromkeys(job.roles, "<script>")
    for path in job.run().write(tmp_path / "job", frames=1).iterdir():
        dump = pickle.loads(path.read_bytes())
        for entry in dump["entries"]:
            entry["frames"][0]["filename"] = "<script>.py"
        path.write_bytes(pickle.dumps(dump))
    assert main(["analyze", str(tmp_path / "job"), "--report", str(tmp_path / "report.html")]) == 0
    report = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;.py" in report
    assert "<script" not in report


def test_a_large_job_folds_into_a_few_boxes_and_rows(tmp_path):
    job = HangingJob(tp=8, pp=4, dp=8, steps=3)
    job.host_stops[133] = len(job.programs[133]) - 14
    analysis = analyze(load_profile(job.run().write(tmp_path, only_active=True)))
    boxes, rows = wait_diagram(analysis.profile.hang, analysis.hang).boxes, last_operations(analysis)
    assert (boxes[0].ranks, rows[0].ranks) == ({133}, [133])
    for folded in (boxes, rows):
        assert len(folded) <= 12
        assert sorted(rank for each in folded for rank in each.ranks) == list(range(256))

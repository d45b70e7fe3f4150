"""Submit, watch, find the cause, change, submit again and compare: in the real window, against the stand-in."""

import json
import shutil

import pytest
from PySide6.QtWidgets import QComboBox, QFileDialog

from rankscope import analyze, load_profile
from rankscope.cli import main
from rankscope.jobs.formats.importing import template
from rankscope.jobs.spec.model import Target, with_value
from rankscope.simulation.ascend_files import write_job
from rankscope.simulation.job import Fault, SimulatedJob
from rankscope.strategy.options import Algorithm
from rankscope.strategy.training import LayoutProposal, TrainingLayout
from rankscope.ui.shell.window import MainWindow
from rankscope.workspace.placing import placed
from tests.jobs.failed import failed_job
from tests.jobs.fixtures import isolated, signed_in, standin
from tests.jobs.page import Driver, dialog
from tests.jobs.samples import PLAIN
from tests.jobs.standin import POOL
from tests.recordings.kept import folder_of

__all__ = ["isolated", "signed_in", "standin"]
PAUSES = (Fault("gc", (9,), 0.7),)


@pytest.fixture
def open_window(qtbot, signed_in):
    windows = []

    def open_window():
        windows.append(window := MainWindow())
        qtbot.addWidget(window)
        window.resize(1366, 768)
        window.show()
        window.show_page("jobs")
        drive = Driver(qtbot, window.page("jobs"))
        drive.hurry()
        drive.connect()
        return window, drive

    return open_window


@pytest.fixture
def storage(tmp_path, monkeypatch):
    """The job's file system, mounted here. Whoever is asked for a folder chooses its root."""
    asked = []
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda _, title: asked.append(title) or str(tmp_path))
    return tmp_path / "profiles", asked


def submit(drive, standin):
    count = len(standin.jobs)
    drive.submit()
    drive.wait(lambda: len(standin.jobs) > count and drive.detail.run and drive.detail.run.id == [*standin.jobs][-1])
    return standin.jobs[drive.detail.run.id]


def open_profile(window, drive, name):
    drive.detail.profile_button.click()
    session = window.session
    drive.wait(lambda: session.current and session.current.title == name and session.current.analysis)
    drive.wait(lambda: session.current.analysis.verdict)
    return window.page("summary")


def watch(drive):
    drive.page.views.setCurrentIndex(1)
    drive.wait(lambda: drive.watcher.jobs)
    drive.watcher.table.selectRow(0)
    drive.wait(lambda: drive.detail.run)
    return drive.detail


def test_from_a_slow_job_to_a_faster_clone(open_window, standin, storage, capsys):
    (profiles, asked), (window, drive) = storage, open_window()
    drive.load(template("mindspeed-profiling").but(name="run").sent_to(Target(POOL, "default")))
    submit(drive, standin)
    (profiles / "another-job").mkdir(parents=True)
    drive.detail.profile_button.click()
    drive.wait(lambda: "no profile of run yet" in drive.page.message.text())

    write_job(SimulatedJob(faults=PAUSES), profiles / "run")
    summary = open_profile(window, drive, "run")
    assert summary.isVisible()
    assert "Rank 9 ran in pod run-worker-0 on node node-1." in summary.verdict.text()

    summary.job.fill()
    summary.job.menu.actions()[0].trigger()
    assert drive.builder.isVisible()
    drive.builder.submit_button.click()
    added = [line.strip("+ \\") for line in dialog().changes.toPlainText().splitlines() if line.startswith("+")]
    assert added == ["name: run-copy", "--manual-gc", "--manual-gc-interval 100"]
    dialog().reject()
    assert "--manual-gc " in submit(drive, standin)["command"]

    write_job(SimulatedJob(seed=1), profiles / "run-copy")
    summary = open_profile(window, drive, "run-copy")
    drive.wait(lambda: summary.comparison.comparison)
    assert (window.session.baseline.title, summary.comparison.comparison.outcome) == ("run", "faster")
    assert len(asked) == 2  # both times for the first job; its clone's profile was found beside it

    layout = TrainingLayout(tp=2, pp=4, dp=4, microbatches=8)
    window.show_page("jobs", LayoutProposal(layout, Algorithm.MEGATRON, "Predicted."))
    assert (drive.job.name, drive.job.cards) == ("run-copy2", 32)
    assert "+    --pipeline-model-parallel-size 4" in drive.builder.side.changes.toPlainText()

    window.close()
    window, drive = open_window()  # after a restart, the folder alone tells its job
    window.open_paths([profiles / "run"])
    drive.wait(lambda: "pod run-worker-0" in window.page("summary").verdict.text())
    assert window.page("summary").job.isVisible()
    main(["analyze", str(profiles / "run"), "--json"])
    assert "node-1" in json.loads(capsys.readouterr().out)["findings"][0]["evidence"]


def test_real_traces_where_megatron_leaves_them(open_window, standin, storage):
    (profiles, _), (window, drive) = storage, open_window()
    job = template("megatron-profiling").but(name="run").sent_to(Target(POOL, "default"))
    drive.load(with_value(job, ("roles", 0, "resources", 0, "quantity"), 2))
    submit(drive, standin)["pods"].clear()  # the service forgets them
    drive.wait(lambda: not drive.detail.job.pods)
    shutil.copytree(folder_of("ddp-gc"), profiles / "run" / "torch_profile")
    assert "Rank 3 ran in pod run-worker-0 on node node-1." in open_profile(window, drive, "run").verdict.text()

    analysis, run = analyze(load_profile(folder_of("ddp-gc"))), window.session.current.job_run
    verdict = placed(analysis, run.but(job=with_value(run.job, ("roles", 0, "replicas"), 1))).verdict
    assert "another job's" in verdict.caveats[-1]
    assert verdict.findings == analysis.verdict.findings


def test_diagnose_leads_to_the_line_in_the_log(open_window, standin):
    failed_job(standin, "raises")
    _, drive = open_window()
    detail = watch(drive)
    detail.diagnose_button.click()
    drive.wait(lambda: detail.diagnosis.found)
    assert detail.diagnosis.headline.text() == "Python exception on rank 2, in pod train-worker-0 on node node-1."
    detail.diagnosis.table.row_activated.emit(0)
    drive.wait(lambda: "batch 3 has no labels" in detail.logs.text.textCursor().selectedText())


def test_metrics_nodes_and_priority(open_window, standin):
    job_id = standin.add_job(PLAIN, status="Created")
    _, drive = open_window()
    detail = watch(drive)
    detail.tabs.setCurrentWidget(detail.metrics)
    use = detail.metrics.charts[0]
    drive.wait(lambda: use.lines)
    assert use.chart.describe(0, 80).startswith("train-worker-0\n")
    use.chart.plot.setXRange(0.25, 0.5, padding=0)
    shown = use.lines
    drive.wait(lambda: use.lines is not shown)
    assert use.chart.plot.viewRange()[0] == pytest.approx([0.25, 0.5])  # new samples leave the zoom alone
    use.kind.setCurrentIndex(use.kind.findData("GpuPowerUsage"))
    drive.wait(lambda: use.empty.title.text() == "No samples")

    detail.tabs.setCurrentWidget(detail.nodes)
    drive.wait(lambda: standin.sent("DescribeJobNodes"))
    assert [detail.nodes.table.rows.text(1, column) for column in range(3)] == ["node-1", "train-worker-0", "8-15"]

    detail.priority_action.trigger()
    dialog().findChild(QComboBox).setCurrentText("High")
    dialog().action_button.click()
    drive.wait(lambda: standin.jobs[job_id]["priority"] == "high" and "priority" in drive.page.message.text())
    standin.jobs[job_id]["status"] = "Running"
    drive.wait(lambda: not detail.priority_action.isEnabled())


def test_the_loop_goes_on_when_the_settings_folder_cannot_be_written(open_window, standin, storage, private_home):
    (private_home / "config").write_text("a file, where the folder should be")
    window, drive = open_window()
    assert "cannot be written" in drive.page.unwritable.text()
    drive.page.unwritable.dismiss()
    drive.load(template("mindspeed-profiling").but(name="run").sent_to(Target(POOL, "default")))
    submit(drive, standin)
    write_job(SimulatedJob(faults=PAUSES), storage[0] / "run")
    assert "node-1" in open_profile(window, drive, "run").verdict.text()
    drive.builder.new_job()
    drive.builder.drafts.flush()
    assert (drive.page.unwritable.text(), [each.title for each in drive.builder.drafts.named.values()]) == ("", ["run"])

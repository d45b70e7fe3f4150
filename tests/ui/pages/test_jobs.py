"""The Jobs page's form and files."""

import json

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtWidgets import QApplication, QPushButton

from rankscope.jobs.formats.importing import import_file
from rankscope.jobs.spec import catalogue, tolerance
from rankscope.jobs.spec.model import Job, JobSection, value_at
from rankscope.strategy import Strategy
from rankscope.ui.pages.jobs.editor import Origin
from rankscope.ui.pages.jobs.fields import Field
from rankscope.ui.shell.window import MainWindow
from tests.jobs.fixtures import isolated, signed_in, standin
from tests.jobs.page import ROLE, dialog, drive, make_page, save_to
from tests.jobs.samples import FULL, PASSWORD, PLAIN, TOKEN, body, files_text, job

__all__ = ["drive", "isolated", "make_page", "save_to", "signed_in", "standin"]


def test_opening_the_page_calls_nobody_and_fits(signed_in, isolated, drive):
    drive.load(job(FULL))
    drive.page.views.setCurrentIndex(1)
    drive.settle()
    assert isolated == []
    assert drive.page.watcher.empty.title.text() == "Not connected"
    assert drive.page.minimumSizeHint().width() <= 960
    assert drive.form.area.widget().minimumSizeHint().width() <= drive.form.minimumWidth()


def test_problems_appear_at_their_field_as_the_user_types(drive):
    assert (drive.message("name"), drive.builder.verdict.text()) == ("", "To fill in: 5")  # not reached yet
    assert drive.type("My Job", "name").message.property("role") == "warning"
    assert drive.type("", "name").message.property("role") == "error"
    assert "tag" in drive.type("train", *ROLE, "image").message.text()
    assert drive.type("train:1", *ROLE, "image").message.isHidden()
    drive.builder.submit_button.click()
    assert "command" in drive.message("command")
    assert drive.page.focusWidget() is drive.form.field(("name",)).line
    assert drive.builder.side.currentWidget() is drive.builder.side.tabs["problems"]


def test_the_body_is_live_and_masked(drive):
    drive.type("robot", *ROLE, "image_config", "username")
    drive.type(PASSWORD, *ROLE, "image_config", "password")
    drive.type("0.5", *ROLE, "resources", -1)  # the last of the amounts that are not set
    assert drive.shown_body()["jobSpec"]["imageConfig"] == {"username": "robot", "password": "********"}
    assert drive.shown_body()["jobSpec"]["resources"] == [{"name": "sharedMemory", "quantity": 0.5}]
    assert drive.job.roles[0].image_config.password == PASSWORD


def leaves(value, place=()):
    if isinstance(value, JobSection):
        for name in type(value).model_fields:
            yield from leaves(getattr(value, name), (*place, name))
    elif value and isinstance(value, tuple) and isinstance(value[0], JobSection):
        yield from leaves(value[-1], (*place, len(value) - 1))
    else:
        yield place


def test_every_field_of_the_model_has_a_control(drive):
    drive.load(job(FULL))
    covered = {field.key for field in drive.form.findChildren(Field)}
    assert [place for place in leaves(drive.job) if place not in covered] == [
        ("fault_tolerance_args",),  # a control for each flag
        ("tensorboard_config", "enable"),  # the section's own switch
        ("managed_pool",),  # follows from the pool
    ]
    assert {("fault_tolerance_args", flag) for flag in tolerance.KNOWN} <= covered


def test_showing_a_job_never_changes_it(drive):
    odd = job(FULL, {"replicas": -3}, priority="urgent", jobType="SparkJob", visibleScope=1, command="a\r\nb\u00a0")
    drive.load(odd)
    drive.type("x", "name")
    assert drive.job == odd.but(name="x")


def test_undo_and_redo_by_keyboard_and_button(drive, qtbot):
    drive.type("train", "name")
    command = drive.type("run it", "command")
    drive.form.field((*ROLE, "envs")).add_button.click()
    drive.builder.undo_button.click()
    qtbot.keySequence(command.box, QKeySequence(QKeySequence.StandardKey.Undo))
    assert (drive.job, command.box.toPlainText()) == (Job(name="train"), "")
    qtbot.keySequence(command.box, QKeySequence(QKeySequence.StandardKey.Redo))
    assert command.box.toPlainText() == "run it"
    drive.builder.new_job("single-node")
    drive.builder.undo_button.click()
    assert drive.job == Job(name="train", command="run it")


def test_accelerators_by_readable_or_any_name(drive):
    drive.form.field((*ROLE, "resources")).add_button.click()
    drive.choose("NVIDIA H800 80 GB", *ROLE, "resources", 0, "name")
    assert drive.job.roles[0].resources[0].name == "baidu.com/h800_80g_cgpu"
    field = drive.type("acme.test/tpu", *ROLE, "resources", 0, "name")
    assert (drive.job.roles[0].resources[0].name, field.message.property("role")) == ("acme.test/tpu", "warning")


def test_the_wheel_does_not_change_a_choice(drive):
    none = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False)
    wheel = QWheelEvent(QPointF(5, 5), QPointF(5, 5), QPoint(), QPoint(0, -120), *none)
    QApplication.sendEvent(drive.form.field(("job_type",)).control, wheel)
    assert drive.job == Job()


def test_pasting_variables_and_removing_one(drive):
    drive.load(job())
    drive.form.field(("roles",)).rows[0][1].paste_button.click()
    paste = dialog()
    paste.text.setPlainText("A=1\noops")
    paste.action_button.click()
    assert "Line 2" in paste.problem.text()
    paste.text.setPlainText(f"A=1\nexport HF_TOKEN={TOKEN}")
    paste.action_button.click()
    drive.form.field((*ROLE, "envs")).remove(0)
    assert [(env.name, env.value) for env in drive.job.roles[0].envs] == [("A", "1"), ("HF_TOKEN", TOKEN)]
    assert TOKEN not in drive.form.field((*ROLE, "envs", 1, "value")).line.displayText()


def test_tab_reaches_a_new_row_where_it_stands(drive, qtbot):
    drive.form.field((*ROLE, "envs")).add_button.click()
    drive.form.field((*ROLE, "host_network")).control.setFocus()
    for part in ("name", "value"):
        qtbot.keyClick(drive.page.focusWidget(), Qt.Key.Key_Tab)
        assert drive.page.focusWidget() is drive.form.field((*ROLE, "envs", 0, part)).control


def test_a_problem_in_a_long_list_can_be_reached(drive):
    envs = [{"name": f"V{number}", "value": "1"} for number in range(60)] + [{"name": "", "value": "x"}]
    drive.load(job(spec={"envs": envs}))
    assert "name" in drive.message(*ROLE, "envs")
    drive.builder.submit_button.click()
    assert drive.page.focusWidget() is drive.form.field((*ROLE, "envs", 60, "name")).line


def test_fault_tolerance_as_plain_controls(drive):
    flags = "fault_tolerance_args"
    drive.load(job(faultTolerance=True, faultToleranceArgs="--new=1"))
    assert drive.form.field((flags, tolerance.LOG_TIMEOUT)).isHidden()
    drive.form.field((flags, tolerance.HANG)).box.click()
    drive.type("7", flags, tolerance.LOG_TIMEOUT)
    assert "At most 3" in drive.type("4", flags, tolerance.RETRIES).message.text()
    drive.form.field((flags, tolerance.PATTERNS)).box.insertPlainText("a\n\nb\n")
    expected = (
        "--new=1 --enable-hang-detection=true --hang-detection-log-timeout-minutes=7 "
        "--max-num-of-unconditional-retry=4 --custom-log-patterns=a --custom-log-patterns=b"
    )
    assert drive.shown_body()["faultToleranceArgs"] == expected
    drive.form.field(("fault_tolerance",)).box.click()
    assert "faultToleranceArgs" not in drive.shown_body()
    drive.form.field(("fault_tolerance",)).box.click()
    assert drive.shown_body()["faultToleranceArgs"] == expected


@pytest.mark.parametrize(
    ("name", "key"), [("alert_config", "alertConfig"), ("tensorboard_config", "tensorboardConfig")]
)
def test_monitoring_switches_off_and_on_again(drive, name, key):
    drive.load(job(FULL))
    drive.form.field((name,)).box.click()
    assert key not in drive.shown_body()
    drive.form.field((name,)).box.click()
    assert drive.shown_body()[key] == FULL[key]


def test_each_kind_of_mount_shows_the_fields_that_it_needs(drive):
    drive.load(job(datasources=[]))
    drive.form.field(("datasources",)).add_button.click()
    drive.type("/mnt", "datasources", 0, "mount_path")
    for kind, title in catalogue.MOUNT_TYPES.items():
        drive.choose(title, "datasources", 0, "type")
        for problem in drive.builder.problems:
            drive.type("x", *problem.place)
        assert (drive.job.datasources[0].type, drive.builder.problems) == (kind, [])


def test_roles_follow_the_job_type(drive):
    drive.load(job())
    drive.choose("RayJob", "job_type")
    drive.type("1", *ROLE, "replicas")
    drive.type("ray start", *ROLE, "command")
    drive.form.field(("roles",)).add_button.click()
    assert (list(drive.shown_body()["jobSpec"]), drive.builder.problems) == (["Head", "Worker"], [])
    drive.choose("PyTorchJob", "job_type")
    assert "one kind of pod" in drive.message("roles", 1, "name")
    drive.form.field(("roles",)).remove(1)
    drive.type("", *ROLE, "command")
    assert (drive.shown_body()["jobSpec"]["replicas"], drive.builder.problems) == (1, [])


def test_a_file_with_several_jobs_offers_each_and_keeps_their_edits(drive, tmp_path):
    path = tmp_path / "jobs.json"
    path.write_text(json.dumps({"jobs": [body(oversell=True), body(name="second")]}))
    drive.page.open_file(path)
    drive.settle()
    assert "oversell" in drive.page.message.text()
    assert "oversell" in drive.builder.side.report.toPlainText()
    drive.type("edited", "name")
    names = []
    for position in (1, 0):
        drive.builder.offered.activated.emit(position)
        names.append(drive.job.name)
    assert names == ["second", "edited"]


def test_every_real_file_opens(drive, shared_data):
    for path in sorted((shared_data / "aihc").glob("*.json")):
        drive.page.open_file(path)
        drive.settle()
        assert drive.job.body() == import_file(path)[0].job.body()
        assert all(problem in drive.form.field(problem.place).problems for problem in drive.builder.problems)


def test_a_bad_paste_keeps_the_form(drive):
    for text in (json.dumps(PLAIN), '{"jobSpec": '):
        QApplication.clipboard().setText(text)
        drive.builder.paste_button.click()
        drive.settle()
        assert drive.job.body() == PLAIN
    assert "not valid JSON" in drive.page.message.text()


def test_saving_asks_once_and_never_overwrites_an_imported_file(drive, save_to, tmp_path):
    source = tmp_path / "source.json"
    source.write_text(json.dumps(FULL))
    drive.page.open_file(source)
    drive.settle()
    saved = save_to("out/mine.yaml")
    for name in ("first", "second"):
        drive.type(name, "name")
        drive.builder.files.save()
        drive.settle()
        save_to("out/unwanted.yaml")
    assert (json.loads(source.read_text()), list(saved.parent.iterdir())) == (FULL, [saved])
    assert import_file(saved)[0].job.name == "second"
    assert "left out" in drive.page.message.text()
    for name, export in (("out/body.json", "export_body"), ("out/submit.py", "export_script")):
        path = save_to(name)
        getattr(drive.builder.files, export)()
        drive.settle()
        assert "second" in path.read_text()
    assert PASSWORD not in files_text(saved.parent)


def test_a_draft_survives_a_crash_without_its_secrets(drive, make_page, private_home, qtbot):
    drive.builder.load(job(FULL), Origin())
    drive.type("unsaved", "name")
    draft = private_home / "config" / "job-draft.json"
    qtbot.waitUntil(lambda: draft.exists() and "unsaved" in draft.read_text())
    again = make_page()  # the first page never shut down
    assert (again.job.name, again.job.datasources) == ("unsaved", drive.job.datasources)
    assert "password" in again.message(*ROLE, "image_config", "password")
    assert PASSWORD not in draft.read_text()
    assert TOKEN not in draft.read_text()


def test_closing_saves_the_last_keystroke(drive, make_page):
    drive.type("last", "name")
    drive.page.shutdown()
    assert make_page().job.name == "last"


def test_the_strategy_page_hands_its_layout_over(qtbot):
    window = MainWindow()
    qtbot.addWidget(window)
    window.show()
    window.show_page("strategy", Strategy(tp=4, cp=2, dp=3, pp=2))
    (new_job,) = [each for each in window.findChildren(QPushButton) if each.text() == "New job from this strategy"]
    qtbot.waitUntil(new_job.isEnabled, timeout=20_000)
    new_job.click()
    builder = window.page("jobs").builder
    made = builder.editor.job
    assert (builder.isVisible(), made.roles[0].replicas, made.roles[0].cards) == (True, 6, 8)
    assert "--context-parallel-size 2" in made.command


def test_the_import_report_shows_a_files_keys_as_text(drive):
    QApplication.clipboard().setText(json.dumps(body(**{"<b>key</b>": 1})))
    drive.builder.paste_button.click()
    drive.settle()
    assert "<b>key</b>" in drive.builder.side.report.toPlainText()


def test_a_job_from_a_strategy_warns_when_it_no_longer_fits(drive):
    drive.page.receive(Strategy(tp=4, dp=4, pp=2))
    assert (value_at(drive.job, ROLE).replicas, drive.job.cards) == (4, 32)
    assert "--tensor-model-parallel-size 4" in drive.form.field(("command",)).box.toPlainText()
    assert "TP 4 × DP 4 × PP 2 needs 32 cards" in drive.type("2", *ROLE, "replicas").message.text()

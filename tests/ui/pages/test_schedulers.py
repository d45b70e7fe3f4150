import json
import threading

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QFileDialog, QMessageBox

from rankscope import load_profile
from rankscope.assets import resource
from rankscope.scheduling import DistributedTaskScheduler, EventLog, app_work
from rankscope.scheduling.monitor.boards import DONE, FAILED, PENDING, RUNNING, SKIPPED, STOPPED
from rankscope.scheduling.plans.processes import is_alive
from rankscope.scheduling.plans.reading import read_plan
from rankscope.scheduling.serving.config import read_config
from rankscope.simulation.ascend_files import write_job
from rankscope.simulation.job import SimulatedJob
from rankscope.ui import theme
from rankscope.ui.pages.schedulers import SchedulersPage
from rankscope.ui.pages.schedulers.canvas import STATE_COLOURS
from rankscope.ui.pages.schedulers.diagrams import Diagrams
from rankscope.ui.pages.schedulers.page import PLAN, QUANTIZATION, SERVING, WORK
from tests.scheduling.support import make_pool, note, posix, refuse, started_processes, write_plan

pytestmark = pytest.mark.usefixtures("fresh_work_log")


@pytest.fixture
def fresh_work_log(monkeypatch):
    """As at the first launch, whatever other tests have loaded."""
    monkeypatch.setattr(app_work, "events", log := EventLog())
    monkeypatch.setattr(app_work, "pool", make_pool(1, app_work.SLOTS, listener=log))


@pytest.fixture
def until(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)


@pytest.fixture
def page(qtbot, session):
    page = SchedulersPage(session)
    qtbot.addWidget(page)
    page.resize(1000, 620)
    page.show()
    yield page
    page.shutdown()


@pytest.fixture
def diagrams(qtbot):
    diagrams = Diagrams()
    qtbot.addWidget(diagrams)
    diagrams.resize(1000, 560)
    diagrams.show()
    return diagrams


@pytest.fixture
def save_to(monkeypatch):
    return lambda path: monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))


@pytest.fixture
def open_plan(page, until):
    def open_plan(path):
        page.open_file(path)
        tab = page.tab(PLAN)
        until(lambda: tab.plan and tab.plan.path == path and tab.table.rows.rowCount())
        return tab

    return open_plan


def column(table, header):
    return table.rows.columns[table.rows.headers.index(header)].tolist()


def colour_at(view, point):
    return view.viewport().grab().toImage().pixelColor(point)


def test_an_example_moves_at_first_launch_until_a_profile_is_loaded(page, until, tmp_path):
    tab = page.tab(WORK)
    until(lambda: tab.diagrams.board.holders and tab.diagrams.board.counts[RUNNING])
    assert "simulated" in tab.notice.text()
    write_job(SimulatedJob(tp=2, dp=2, pp=1, steps=2), tmp_path)
    load_profile([tmp_path])
    until(lambda: "Reading ranks" in tab.diagrams.board.titles and not tab.diagrams.board.active)
    board = tab.diagrams.board
    assert {f"rank {rank}" for rank in range(4)} <= {task.label for task in board.tasks}
    assert (board.counts[DONE], len(board.card_of)) == (len(board.tasks), app_work.SLOTS)
    assert "simulated" not in tab.notice.text()


def test_the_pool_shows_holders_and_why_each_waiter_waits(diagrams, qtbot):
    pool = make_pool(1, 2, listener=(log := EventLog()))
    lease = pool.acquire(1, holder="A")
    pool.request(2, holder="B"), pool.request(1, holder="C")
    diagrams.follow(log)
    view = diagrams.pool
    assert [view.text_at(QPointF(view.width() - 40, y)) for y in (30, 64)] == ["B\nneeds 2, 1 idle", "C\nbehind B"]
    held, idle = (place.topLeft() + QPoint(2, 2) for place in view.slot_places.values())
    assert "Held by A" in view.text_at(QPointF(held))
    assert colour_at(view, held) != colour_at(view, idle)
    assert "1 of 2 slots busy, 2 waiting" in diagrams.occupancy.describe(
        diagrams.board.latest - diagrams.board.began, 0
    )
    lease.release()
    diagrams.refresh()
    qtbot.keyClick(view, Qt.Key.Key_Right)
    assert "slot 1\nHeld by B" in view.accessibleDescription()


@pytest.mark.parametrize("width", [3, 3000])
@pytest.mark.parametrize("look", ["dark", "light"])
def test_waves_show_each_tasks_state_and_the_conflict_that_opened_them(diagrams, until, qtbot, width, look):
    theme.apply(look)
    scheduler = DistributedTaskScheduler(listener=(log := EventLog()))
    for number in range(width - 1):
        scheduler.submit(int, dependencies=[f"m.{number}"], label=f"t{number}")
    scheduler.submit(refuse, ("out of memory",), label="bad")
    scheduler.submit(int, dependencies=["m.1.q"], label="later")
    scheduler.run()
    diagrams.follow(log)
    until(lambda: diagrams.board.counts[FAILED] and not diagrams.board.active)
    view = diagrams.waves
    qtbot.keyClick(view, Qt.Key.Key_Down)
    assert "later locks m.1.q, which overlaps m.1, locked by t1" in view.accessibleDescription()
    assert "out of memory" in view.text_at(QPointF(view.place_of(width - 1).center()))
    drawn = [colour_at(view, view.place_of(task).topLeft() + QPoint(1, 8)) for task in range(width - 2, width + 1)]
    assert drawn[0] == QColor(STATE_COLOURS[DONE])
    assert drawn[1].red() > 1.4 * drawn[1].green()
    assert drawn[2] == QColor(theme.current().window)
    lanes, starts, ends = diagrams.lanes.spans()
    assert "bad\nFailed" in diagrams.lanes.describe((starts[-2] + ends[-2]) / 2, lanes[-2])


def test_a_frozen_diagram_does_not_hold_the_scheduler_up(diagrams, until):
    log = EventLog()
    scheduler = DistributedTaskScheduler(pool=make_pool(2, 2, listener=log), listener=log)
    diagrams.follow(log)
    for _ in range(2000):
        scheduler.submit(int)
    (thread := threading.Thread(target=scheduler.run)).start()
    thread.join(60)  # no frame is drawn meanwhile
    assert (len(scheduler.records), diagrams.board.counts[DONE]) == (2000, 0)
    until(lambda: diagrams.board.counts[DONE] == 2000)


def test_a_diagram_is_saved_as_an_image(diagrams, until, save_to, tmp_path):
    save_to(path := tmp_path / "pool.png")
    diagrams.pool.actions()[0].trigger()
    until(path.exists)
    assert QImage(str(path)).size() == diagrams.pool.size()


def test_opening_runs_nothing_then_a_failure_stops_later_waves_and_resume_goes_on(open_plan, until, tmp_path):
    commands = [note("a"), note("b", fail_unless="fixed"), note("c")]
    tab = open_plan(write_plan(tmp_path, [{"command": command, "locks": "m"} for command in commands]))
    assert column(tab.table, "State") == ["Pending"] * 3
    assert not (tmp_path / "ran").exists()
    assert not tab.resume_button.isEnabled()
    tab.run_button.click()
    until(lambda: tab.resume_button.isEnabled() and column(tab.table, "State") == ["Done", "Failed", "Pending"])
    assert "task-2 failed: exit status 3" in tab.notice.text()
    assert (column(tab.table, "Exit status"), column(tab.table, "Cards")) == ([0, 3, None], ["0", "0", None])
    for at in range(len(tab.table.rows.headers)):
        tab.table.sortByColumn(at, Qt.SortOrder.DescendingOrder)
    assert tab.table.rows.text(0, 0) == "task-3"
    assert tab.log.isVisible()
    assert "\nworking on b" in tab.log.toPlainText()
    (tmp_path / "fixed").touch()
    tab.resume_button.click()
    until(
        lambda: "every task is done" in tab.notice.text() and list(tab.diagrams.board.states) == [SKIPPED, DONE, DONE]
    )
    assert (tmp_path / "ran").read_text() == "abbc"


@posix
@pytest.mark.parametrize("closing", [False, True])
def test_stop_or_closing_ends_the_process_tree(page, open_plan, until, tmp_path, monkeypatch, closing):
    tasks = [{"command": "sleep 99 & echo $! > child; wait", "locks": "m"}, {"command": note("b"), "locks": "m"}]
    tab = open_plan(write_plan(tmp_path, tasks))
    tab.run_button.click()
    (child,) = started_processes(tmp_path, ["child"])
    until(lambda: column(tab.table, "Cards") == ["0", None])
    page.session.workers.cancel_all()
    page.open_file(resource("examples", "plan.yaml"))
    assert "Stop the running plan" in tab.error.text()
    assert is_alive(child)
    if closing:
        answers = iter([QMessageBox.StandardButton.No, QMessageBox.StandardButton.Yes])
        monkeypatch.setattr(QMessageBox, "question", lambda *_, **__: next(answers))
        assert [page.may_close(), page.may_close()] == [False, True]
        page.shutdown()
    else:
        tab.stop_button.click()
        until(lambda: tab.resume_button.isEnabled() and list(tab.diagrams.board.states) == [STOPPED, PENDING])
    assert not is_alive(child)
    assert not (tmp_path / "ran").exists()


def test_a_rehearsal_and_a_plan_changed_since_it_was_shown_run_no_command(open_plan, until, tmp_path):
    tab = open_plan(write_plan(tmp_path, [{"command": note("a")}]))
    tab.rehearse_button.click()
    until(lambda: "simulated" in tab.notice.text() and tab.diagrams.board.holders)
    tab.stop_button.click()
    until(tab.run_button.isEnabled)
    write_plan(tmp_path, [{"name": "unseen", "command": note("b")}])
    tab.run_button.click()
    until(lambda: "had changed" in tab.error.text() and column(tab.table, "Task") == ["unseen"])
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("plan.yaml", "tasks:\n  - comand: a", "plan.yaml, line 2: task 1: comand: unknown key"),
        ("config.pbtxt", "name: 'a'\nmax_batch_size: many", "config.pbtxt, line 2: not a valid config"),
        ("trace.csv", "arrival_s,service_ms\n1,2\nsoon,3", "trace.csv, line 3: arrival_s “soon”"),
        ("config.json", '{"num_hidden_layers": 2}', "config.json: hidden_size is missing"),
    ],
)
def test_a_bad_file_gets_an_error_on_its_tab_that_stays(page, until, tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    page.open_file(tmp_path / name)
    until(lambda: not page.session.workers.busy)
    tab = page.tab(page.tabs.currentIndex())
    assert cause in tab.error.text()
    assert tab.error.isVisible()


def test_a_model_becomes_a_preview_and_a_plan(page, until, save_to, tmp_path):
    sizes = {"num_hidden_layers": 3, "hidden_size": 64, "intermediate_size": 64, "num_attention_heads": 4}
    (path := tmp_path / "tiny.config.json").write_text(json.dumps({"model_type": "llama", **sizes}))
    page.open_file(path)
    tab = page.tab(QUANTIZATION)
    until(lambda: "tiny: 21 tasks in 3 waves. Estimated speed-up on 8 workers: 7.0×" in tab.notice.text())
    assert column(tab.table, "Shared queue (×)")[:3] == [1, 7 / 4, 7 / 2]
    tab.flow_choice.setCurrentIndex(1)
    until(lambda: len(tab.diagrams.board.waves) == 6)
    tab.command.setText("smooth {layer}")
    save_to(saved := tmp_path / "smooth.yaml")
    tab.save_button.click()
    until(saved.exists)
    assert [task.command for task in read_plan(saved).tasks][3:5] == ["smooth 0", "smooth 1"]
    tab.rehearse_button.click()
    until(lambda: tab.diagrams.board.counts[RUNNING])
    assert "simulated" in tab.notice.text()


def test_the_playback_plays_pauses_and_follows_its_speed(page, until):
    playback = page.tab(SERVING).playback
    until(lambda: playback.diagrams.board.holders and playback.run.inputs[0].ge)
    playback.play_button.click()
    paused = playback.run.simulation.now
    playback.diagrams.refresh()
    assert (playback.run.simulation.now, playback.play_button.text()) == (paused, "Play")
    playback.speed.setCurrentIndex(playback.speed.count() - 1)
    playback.play_button.click()
    until(lambda: playback.run.simulation.finished)
    assert playback.run.simulation.result().p99_ms == page.tab(SERVING).result.p99_ms


def test_a_trace_is_swept_and_the_smallest_pool_is_saved(page, until, save_to, tmp_path):
    """Three requests are in service at any time, so three slots are the fewest with which none waits."""
    (config := tmp_path / "config.pbtxt").write_text("# mine\ninstance_group [ { count: 1 gpus: [0] } ]\n")
    (trace := tmp_path / "trace.csv").write_text("arrival_s,service_ms\n" + "".join(f"{n},2500\n" for n in range(200)))
    page.open_file(config)
    page.open_file(trace)
    tab = page.tab(SERVING)
    tab.form.sharing.setValue(0)
    tab.most_slots.setValue(1)
    until(lambda: tab.result and tab.result.served == 200 and not tab.result.config.ge)
    assert tab.figures.text().startswith("Simulated on 1 × 1")
    tab.sweep_button.click()
    until(tab.verdict.text)
    assert "More cards cannot help: the service times alone have a p99 of 2.5 s" in tab.verdict.text()
    tab.target.setValue(2500)
    assert "the smallest pool that meets the target is 3 × 1" in tab.verdict.text()
    assert column(tab.sweep_view.table, "Meets the target")[:4] == ["No", "No", "Yes", "Yes"]
    tab.use_button.click()
    until(lambda: tab.result.config.size == 3)
    assert tab.sweep_view.isVisible()
    save_to(config)
    tab.save_button.click()
    until(lambda: read_config(config).size == 3)
    assert config.read_text().startswith("# mine\n")
    tab.form.factor.setValue(2)
    until(tab.sweep_view.isHidden)


def test_fields_that_contradict_each_other_give_a_message_and_no_figures(page, until):
    tab = page.tab(SERVING)
    until(lambda: tab.result and tab.result.config.ge)
    tab.form.max_batch.setValue(2)
    until(lambda: "preferred batch size" in tab.input_error.text())
    assert (tab.result, tab.figures.text()) == (None, "")


def test_no_tab_is_wider_than_a_small_window(page, until):
    page.resize(700, 500)
    for index in (WORK, PLAN, QUANTIZATION, SERVING):
        tab = page.tab(index)
        until(lambda: not page.session.workers.busy)
        assert page.width() == 700
        assert tab.widget().minimumSizeHint().width() <= tab.viewport().width()


def test_every_real_file_opens(page, until, shared_data):
    paths = [path for name in ("serving", "models") for path in sorted((shared_data / name).iterdir())]
    refused = {}
    for path in filter(lambda path: path.suffix != ".txt", paths):
        page.open_file(path)
        tab = page.tab(page.tabs.currentIndex())
        tab.result = None
        until(lambda: not page.session.workers.busy)
        if tab.error.text():
            refused[path.name] = tab.error.text()
        elif path.parent.name == "models":
            assert tab.preview.model.path == path
        else:
            until(lambda tab=tab: tab.result and tab.result.served)
    assert "an ensemble has no pool" in refused.pop("triton_ensemble.config.pbtxt")
    assert not refused

# ruff: noqa: F811 - fixtures are imported by name
import gc
import shutil
import threading
import weakref
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest
from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QRadioButton,
    QSlider,
    QTabBar,
    QWidget,
)

from rankscope.assets import resource
from rankscope.simulation.ascend_files import write_job
from rankscope.simulation.job import SimulatedJob
from rankscope.strategy import Strategy
from rankscope.ui import theme
from rankscope.ui.pages.registry import PAGES, PROFILE_PAGES
from rankscope.ui.shell.failures import Failures
from rankscope.workspace import archives
from rankscope.workspace.settings import SettingsStore
from tests.ui.windows import PATIENCE_MS, drop, healthy, opened, press, settle, slow, start, verdict, window  # noqa: F401

ENTERED = Strategy("vllm(tp-pp-dp-ep)", tp=2, dp=2, pp=2)


def test_layout_theme_and_threshold_come_back(qtbot, start):
    window = start()
    window.resize(1400, 640)  # room for the Data Manager in any font
    window.splitter.moveSplitter(220, 1)
    press(qtbot, window, "Ctrl+T")
    press(qtbot, window, "Ctrl+0")
    window.set_threshold(0.07)
    assert theme.current().name == "light"
    window = start()
    assert (window.store.settings.theme, window.loader.threshold, window.height()) == ("light", 0.07, 640)
    assert window.data_manager.isHidden()
    window.resize(1400, 640)
    press(qtbot, window, "Ctrl+0")
    qtbot.waitUntil(lambda: window.data_manager.width() == 220)


def test_a_recent_profile_comes_back_with_its_strategy_and_baseline(qtbot, start, slow, healthy):
    window = start()
    opened(qtbot, window, healthy)
    press(qtbot, window, "Ctrl+B")
    before = opened(qtbot, window, slow)
    window.session.set_strategy(ENTERED)
    assert not window.loader.came_from_cache(before)
    headline = verdict(window)

    window = start()
    recent = window.start_page.recent
    assert [recent.topLevelItem(row).text(0) for row in (0, 1)] == [slow.name, healthy.name]
    recent.setCurrentItem(recent.topLevelItem(0))
    qtbot.keyClick(recent, Qt.Key.Key_Return)
    settle(qtbot, window)
    session = window.session
    assert (session.current.paths, session.current.strategy, session.baseline.paths) == ((slow,), ENTERED, (healthy,))
    assert session.baseline.strategy is None
    assert window.loader.came_from_cache(session.current)
    assert verdict(window) == headline
    assert window.page("summary").comparison.comparison is not None
    assert window.recents.listed()[0] == (slow,)

    session.set_baseline(None)
    session.set_strategy(None)
    window = start()
    assert opened(qtbot, window, slow).strategy is None
    assert window.session.baseline is None


def test_a_baseline_that_came_back_stays_with_its_own_profile(qtbot, window, slow, healthy):
    window.store.remember([slow], baseline=[str(healthy)], strategy={"tp": -1})
    first = opened(qtbot, window, slow)
    assert first.strategy is None
    other = opened(qtbot, window, *sorted(slow.iterdir())[:2])
    assert window.session.baseline is None
    assert window.store.settings.profile(other.paths).baseline == []
    window.session.set_current(first)
    assert window.session.baseline.paths == (healthy,)


def test_a_recent_profile_that_is_gone_says_so_and_can_be_forgotten(qtbot, window, tmp_path):
    window.store.remember([tmp_path / "gone"])
    window.open_paths(window.recents.listed()[0])
    settle(qtbot, window)
    assert "does not exist" in window.page("summary").empty.hint.text()
    press(qtbot, window, "Ctrl+W")
    window.start_page.recent.setFocus()
    window.start_page.recent.setCurrentItem(window.start_page.recent.topLevelItem(0))
    qtbot.keyClick(window.start_page.recent, Qt.Key.Key_Delete)
    assert not window.start_page.recent.isVisible()


def test_damaged_settings_are_reported(start):
    SettingsStore().path.write_text("{")
    assert "settings-unreadable" in start().start_page.notice.text()


def test_changed_files_and_reload_pass_the_cache_by(qtbot, window, slow, tmp_path):
    copy = shutil.copytree(slow, tmp_path / "copy")
    opened(qtbot, window, copy)
    assert window.loader.came_from_cache(document := opened(qtbot, window, copy))
    press(qtbot, window, "F5")
    settle(qtbot, window)
    assert not window.loader.came_from_cache(document)
    shutil.rmtree(min(copy.iterdir()))
    assert len(opened(qtbot, window, copy).profile.ranks) == 7


@pytest.mark.parametrize("kind", ["zip", "gztar"])
def test_a_dropped_archive_opens(qtbot, window, slow, tmp_path, kind):
    archive = Path(shutil.make_archive(str(tmp_path / "run"), kind, slow))
    document = opened(qtbot, window, archive)
    assert (document.title, document.analysis.verdict.culprits) == (archive.name, {5})
    assert window.loader.came_from_cache(opened(qtbot, window, archive))
    window.loader.trimming(0)()
    assert document.profile.rank_info[0].path.exists()
    window.loader.close(document)
    window.loader.trimming(0)()
    assert not [*window.loader.cache.folder.glob("*/*"), *window.loader.cache.archives.iterdir()]


def test_each_dropped_file_goes_to_its_page(qtbot, window, slow, tmp_path):
    trace = tmp_path / "requests.csv"
    trace.write_text("TIMESTAMP,ContextTokens,GeneratedTokens\n2023-11-16 18:17:03,48,10\n2023-11-16 18:17:04,31,8\n")
    for file, tab in (("plan.yaml", 1), ("config.pbtxt", 3), ("example-moe.config.json", 2), (trace, 3)):
        opened(qtbot, window, resource("examples") / file)
        assert (window.current_key, window.page("schedulers").tabs.currentIndex()) == ("schedulers", tab)
    opened(qtbot, window, resource("templates", "single-node.yaml"))
    jobs = window.page("jobs")
    assert (window.current_key, jobs.builder.editor.job.name) == ("jobs", "single-node")
    assert not window.session.documents
    field = next(each for each in jobs.findChildren(QLineEdit) if each.isVisible() and each.text() == "single-node")
    drop(window, slow, on=field)
    assert (window.current_key, field.text(), window.session.current.paths) == ("summary", "single-node", (slow,))


def test_a_profile_dropped_on_the_apps_work_is_seen_being_scheduled(qtbot, window, slow):
    window.show_page("schedulers")
    assert opened(qtbot, window, slow).analysis.verdict.culprits == {5}
    assert window.current_key == "schedulers"


def test_a_lone_rank_that_never_communicates_opens(qtbot, window, tmp_path):
    write_job(SimulatedJob(tp=1, dp=1, pp=1), tmp_path)
    document = opened(qtbot, window, tmp_path)
    assert len(document.profile.kernels) and not len(document.profile.ops)
    assert document.analysis.verdict.outcome == "inconclusive"


def test_an_unknown_file_is_named(qtbot, window, tmp_path):
    (tmp_path / "notes.txt").write_text("hello")
    assert "notes.txt is not a profiler file" in opened(qtbot, window, tmp_path / "notes.txt").problem


@pytest.mark.qt_no_exception_capture
def test_unexpected_errors_reach_one_dialog_and_the_log(qtbot, window, slow, monkeypatch):
    def fail(where):
        raise RuntimeError(f"<b>{where}</b> with API_TOKEN=abcd1234efgh5678")

    def shown():
        return failures.dialog.details.toPlainText() if failures.dialog else ""

    with closing(Failures()) as failures:
        QTimer.singleShot(0, lambda: fail("slot"))
        threading.Thread(target=fail, args=("thread",)).start()
        with monkeypatch.context() as patch:
            patch.setattr(archives, "load_unpacked", lambda *_, **__: fail("worker"))
            opened(qtbot, window, slow)
        qtbot.waitUntil(lambda: failures.count == 3, timeout=PATIENCE_MS)
        failures.dialog.copy_button.click()
        for text in (shown(), QApplication.clipboard().text(), failures.log_file.read_text()):
            assert all(word in text for word in ("Traceback", "<b>slot</b>", "<b>thread</b>", "<b>worker</b>"))
            assert "abcd1234" not in text
        failures.dialog.accept()
        assert opened(qtbot, window, slow).analysis.verdict.findings
        assert failures.dialog is None


def test_twenty_opens_and_closes_leave_nothing_behind(qtbot, window, slow):
    def once(key):
        window.show_page(key)
        document = opened(qtbot, window, slow)
        profile = weakref.ref(document.profile)
        window.loader.close(document)
        settle(qtbot, window)
        return profile

    def census():
        gc.collect()
        found = {*QApplication.allWidgets(), *window.findChildren(QObject)}
        return Counter(each.metaObject().className() for each in found), len(gc.get_objects())

    pages = list(PROFILE_PAGES)
    profiles = list(map(once, pages))
    qt_objects, python_objects = census()
    profiles += map(once, pages * 3)
    after = census()
    assert not [each for each in profiles if each()]
    # Qt gives a label its text control when it is first laid out, which may be in any round. A leak adds one in each.
    assert {name: count for name, count in (after[0] - qt_objects).items() if count >= 3} == {}
    assert after[1] - python_objects < 1000


def test_a_hidden_page_lets_go_of_a_closed_profile(qtbot, window, slow, healthy):
    opened(qtbot, window, healthy)
    profile = weakref.ref(opened(qtbot, window, slow).profile)
    for key in PAGES:
        window.show_page(key)
        settle(qtbot, window)
    window.loader.close(window.session.current)
    settle(qtbot, window)
    gc.collect()
    assert profile() is None


def controls(window):
    kinds = (
        QAbstractButton,
        QComboBox,
        QAbstractSpinBox,
        QLineEdit,
        QPlainTextEdit,
        QAbstractItemView,
        QTabBar,
        QSlider,
    )

    def is_part(widget):
        parent = widget.parentWidget()
        grouped = isinstance(widget, QAbstractButton) and widget.isCheckable() and not widget.isChecked()
        grouped = grouped and (isinstance(widget, QRadioButton) or widget.group())  # the arrow keys reach these
        return grouped or isinstance(parent, kinds) or isinstance(widget, QHeaderView)

    found = [each for each in window.findChildren(QWidget) if isinstance(each, kinds) and each.window() is window]
    return {each for each in found if each.isVisible() and each.isEnabled() and not is_part(each)}


def test_the_tab_key_reaches_every_control_of_every_page(qtbot, window, slow):
    def unreached():
        window.tabs.setFocus()
        wanted, reached = controls(window), set()
        for _ in range(400):
            qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
            reached.add(QApplication.focusWidget())
            if QApplication.focusWidget() is window.tabs:
                break
        return [(each, each.property("text")) for each in (wanted & controls(window)) - reached]

    assert not unreached()
    opened(qtbot, window, slow)
    for number, key in enumerate(PAGES, 1):
        press(qtbot, window, f"Ctrl+{number}")
        settle(qtbot, window)
        assert window.current_key == key
        assert not unreached(), key


def test_f6_goes_round_the_panes(qtbot, window):
    window.data_manager.tree.setFocus()
    for expected in (window.tabs, window.start_page.open_button, window.data_manager.tree):
        press(qtbot, window, "F6")
        assert QApplication.focusWidget() is expected

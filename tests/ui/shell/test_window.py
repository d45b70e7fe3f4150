# ruff: noqa: F811 - fixtures are imported by name
import shutil
import threading
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog

from rankscope.ui.pages.registry import PAGES, PROFILE_PAGES
from tests.ui.windows import (  # noqa: F401
    PATIENCE_MS,
    drop,
    gate,
    healthy,
    opened,
    press,
    settle,
    slow,
    start,
    verdict,
    window,
)
from tests.workspace import clusters

SLOW_RANK = f"ank {clusters.SLOW_RANK}"


def listed(window):
    tree = window.data_manager.tree
    return [tree.topLevelItem(row).text(0) for row in range(tree.topLevelItemCount())]


def test_dropping_a_folder_names_the_slow_rank(qtbot, window, slow):
    assert window.start_page.isVisible()
    assert drop(window, slow).dropAction() == Qt.DropAction.CopyAction
    settle(qtbot, window)
    assert SLOW_RANK in verdict(window)
    assert window.page("summary").isVisible()
    assert window.simulated_badge.isVisible()
    assert window.windowTitle().startswith(slow.name)
    ranks = window.data_manager.tree.topLevelItem(0)
    assert [row for row in range(8) if "slow" in ranks.child(row).text(0)] == [clusters.SLOW_RANK]


def test_a_real_profile_shows_on_every_page_and_in_no_other_window(qtbot, window, shared_data):
    document = opened(qtbot, window, shared_data / "ascend" / "cluster8-db-2024")
    assert document.profile.ranks == list(range(8))
    assert verdict(window).endswith(document.analysis.verdict.headline)
    assert not window.simulated_badge.isVisible()
    for key in PAGES:
        window.show_page(key)
        settle(qtbot, window)
        assert window.page(key).isVisible()
    assert [each for each in QApplication.topLevelWidgets() if each.isVisible()] == [window]


def test_several_rank_folders_are_one_profile(qtbot, window, slow):
    folders = sorted(slow.iterdir())[:3]
    assert len(opened(qtbot, window, *folders).profile.ranks) == 3
    opened(qtbot, window, *folders[::-1])
    assert listed(window) == [f"{slow.name} (3)"]


def test_file_open(qtbot, window, slow, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(slow))
    press(qtbot, window, "Ctrl+O")
    settle(qtbot, window)
    assert SLOW_RANK in verdict(window)


def test_a_web_address_is_not_taken(window):
    assert not drop(window, "https://example.com/profile.zip").isAccepted()
    assert not window.session.documents


def test_nothing_usable_says_what_was_looked_for(qtbot, window, tmp_path):
    opened(qtbot, window, tmp_path)
    assert "Looked for" in window.page("summary").empty.hint.text()
    assert not window.recents.listed()


def test_a_corrupt_rank_is_a_warning(qtbot, window, slow, tmp_path):
    for file in min(shutil.copytree(slow, tmp_path / "copy").iterdir()).rglob("*.db"):
        file.write_bytes(b"broken" * 100)
    assert len(opened(qtbot, window, tmp_path / "copy").profile.ranks) == 7
    assert "missing or unreadable" in window.page("summary").warnings.text()


def test_several_profiles(qtbot, window, slow, healthy):
    first, second = opened(qtbot, window, slow), opened(qtbot, window, healthy)
    assert listed(window) == [slow.name, healthy.name]
    assert SLOW_RANK not in verdict(window)
    tree = window.data_manager.tree
    tree.setCurrentItem(tree.topLevelItem(0).child(2))
    assert (window.session.current, first.selection.ranks, second.selection.ranks) == (first, (2,), ())
    assert SLOW_RANK in verdict(window)
    press(qtbot, window, "Ctrl+W")
    assert window.session.current is second
    window.tabs.setFocus()
    press(qtbot, window, "Del")
    assert window.session.current is second
    tree.setFocus()
    press(qtbot, window, "Del")
    assert window.start_page.isVisible()
    assert listed(window) == []


def two_captures(folder):
    """The older is slow and has 8 ranks; the newer has 4."""
    for name, job in (("2024", clusters.SLOW), ("2025", replace(clusters.HEALTHY, dp=1))):
        for rank in list(clusters.write(folder / name, job).iterdir()):
            host, process, stamp, _, _ = rank.name.rsplit("_", 4)
            rank.rename(rank.with_name(f"{host}_{process}_{name}{stamp[4:]}_ascend_pt"))
    return folder


def test_choosing_another_capture(qtbot, window, tmp_path):
    document = opened(qtbot, window, two_captures(tmp_path))
    assert (len(document.profile.ranks), window.data_manager.captures.count()) == (4, 2)
    qtbot.keyClick(window.data_manager.captures, Qt.Key.Key_Down)
    settle(qtbot, window)
    assert len(document.profile.ranks) == 8
    assert SLOW_RANK in verdict(window)


def test_an_older_capture_can_be_chosen_when_the_newest_is_unreadable(qtbot, window, tmp_path):
    for file in (two_captures(tmp_path) / "2025").rglob("*.db"):
        file.write_bytes(b"broken" * 100)
    assert opened(qtbot, window, tmp_path).problem
    assert window.data_manager.captures.isVisible()
    qtbot.keyClick(window.data_manager.captures, Qt.Key.Key_Down)
    settle(qtbot, window)
    assert SLOW_RANK in verdict(window)


def test_progress_cancel_and_reload(qtbot, window, slow, gate):
    with qtbot.waitSignal(window.session.workers.progressed, timeout=PATIENCE_MS):
        drop(window, slow)
    assert window.status.progress.isVisible()
    assert window.status.message.text() != "Ready"
    qtbot.mouseClick(window.status.cancel, Qt.MouseButton.LeftButton)
    settle(qtbot, window)
    assert "Cancelled" in window.page("summary").empty.hint.text()
    assert not window.status.cancel.isVisible()
    gate.set()
    press(qtbot, window, "F5")
    settle(qtbot, window)
    assert SLOW_RANK in verdict(window)


def test_a_newer_request_replaces_an_older(qtbot, window, tmp_path, gate):
    drop(window, two_captures(tmp_path))
    document, shown = window.session.current, set()
    window.session.changed.connect(lambda: shown.add(document.profile and document.profile.capture))
    window.loader.reload(document, 1)
    gate.set()
    settle(qtbot, window)
    assert shown == {None, 1}


def test_a_threshold_set_while_loading_holds(qtbot, window, slow, gate):
    drop(window, slow)
    window.set_threshold(0.9)
    gate.set()
    settle(qtbot, window)
    assert not window.session.current.analysis.verdict.findings
    window.set_threshold(0.02)
    settle(qtbot, window)
    assert SLOW_RANK in verdict(window)


def test_closing_a_profile_mid_load(qtbot, window, slow, gate):
    drop(window, slow)
    press(qtbot, window, "Ctrl+W")
    settle(qtbot, window)
    assert window.start_page.isVisible()


def test_closing_the_window_mid_load_leaves_no_thread(window, slow, gate):
    drop(window, slow)
    assert window.session.workers.busy
    assert window.close()
    QApplication.processEvents()
    assert not [each for each in threading.enumerate() if each.name in ("rankscope-worker", "rankscope-waves")]


def test_pages_that_are_not_on_screen_draw_nothing(qtbot, window, slow, monkeypatch):
    drawn = set()
    for key in PROFILE_PAGES:
        monkeypatch.setattr(window.page(key), "present", lambda _, key=key: drawn.add(key))
    opened(qtbot, window, slow)
    window.session.select(step=1)
    assert drawn == {"summary"}
    window.show_page("timeline")
    assert drawn == {"summary", "timeline"}

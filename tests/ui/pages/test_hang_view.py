# ruff: noqa: F811 - fixtures are imported by name
from PySide6.QtCore import Qt

from rankscope.ui.pages.summary.hang_view import HangView
from tests.hang_cases import unpack
from tests.ui.windows import opened, start, verdict, window  # noqa: F401


def test_dropped_dumps_show_the_culprit_the_waits_and_the_stacks(qtbot, window, tmp_path):
    folder = unpack("chain", tmp_path / "dumps", "live/pickle")
    opened(qtbot, window, *folder.iterdir())
    assert "Rank 2 never entered" in verdict(window)
    view = window.page("summary").findChild(HangView)
    culprit, *waiting = view.graph.diagram.boxes
    assert (view.isVisible(), culprit.ranks, culprit.is_culprit) == (True, {2}, True)
    assert set().union(*(box.ranks for box in waiting)) == {0, 1, 3}
    assert view.stack_title.text().startswith("Rank 2:")
    assert "record_hangs.py" in view.stack.toPlainText()
    place = view.graph.place_of(waiting[-1]).center().toPoint()
    qtbot.mouseClick(view.graph.viewport(), Qt.MouseButton.LeftButton, pos=place)
    assert "1" in view.stack_title.text()
    window.show_page("timeline")
    assert "hung job" in window.page("timeline").empty.hint.text()


def test_a_hang_comes_back_from_the_cache(qtbot, window, tmp_path):
    folder = unpack("raises", tmp_path / "job", "live/json", "logs")
    opened(qtbot, window, folder)
    first = verdict(window)
    assert window.loader.came_from_cache(opened(qtbot, window, folder))
    assert verdict(window) == first
    assert "Rank 2 failed first" in first

# ruff: noqa: F811 - fixtures are imported by name
"""At 1366 × 768, nothing on a profile's pages scrolls sideways."""

import pytest
from PySide6.QtWidgets import QScrollArea, QTabBar

from rankscope.ui import language
from rankscope.ui.pages.registry import PROFILE_PAGES
from rankscope.ui.widgets.table import DataTable
from tests.ui.windows import opened, settle, slow, start  # noqa: F401


def views_of(qtbot, window, page, outer=()):
    """Shows every combination of the page's own tabs in turn."""
    settle(qtbot, window)
    qtbot.wait(10)
    bars = [each for each in page.findChildren(QTabBar) if each.isVisible() and each not in outer]
    if not bars:
        yield
    for at in range(bars[0].count()) if bars else ():
        bars[0].setCurrentIndex(at)
        yield from views_of(qtbot, window, page, (*outer, bars[0]))


@pytest.mark.parametrize("choice", language.NAMES)
def test_every_tab_and_table_fits(qtbot, start, slow, choice):
    language.apply(choice)
    window = start()
    window.resize(1366, 768)
    opened(qtbot, window, slow)
    assert window.simulated_badge.isVisible() and window.tabs.sizeHint().width() <= window.tabs.width()
    for key in PROFILE_PAGES:
        window.show_page(key)
        page = window.page(key)
        for _ in views_of(qtbot, window, page):
            shown = [each for kind in (DataTable, QScrollArea) for each in page.findChildren(kind) if each.isVisible()]
            assert not [each for each in shown if each.horizontalScrollBar().maximum()], key
    assert window.width() == 1366


def test_headers_wrap_only_while_the_table_is_narrow_and_are_copied_whole(qtbot, qapp):
    qtbot.addWidget(table := DataTable())
    table.set_frame({f"Exposed communication {at} (ms)": [1.0] for at in range(4)})
    table.show()
    heights = []
    for width, lines in ((1400, 1), (800, 2), (1400, 1)):
        table.resize(width, table.height())
        qtbot.waitUntil(lambda lines=lines: len(table.rows.shown_headers[0].split("\n")) == lines)
        assert not table.horizontalScrollBar().maximum() and not table.verticalScrollBar().maximum()
        heights.append(table.height())
        table.copy()
        assert qapp.clipboard().text().startswith("Exposed communication 0 (ms)\t")
    assert heights[0] == heights[2] < heights[1]

import threading

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt

from rankscope.ui.widgets import table as tables
from rankscope.ui.widgets.row_order import sorted_rows
from rankscope.ui.widgets.table import DataTable


@given(st.lists(st.none() | st.text("ab算", max_size=3)) | st.lists(st.none() | st.integers(-20, 20)), st.booleans())
def test_rows_sort_as_python_sorts_them_with_empty_cells_lowest(cells, descending):
    expected = sorted(range(len(cells)), key=lambda at: (cells[at] is not None, cells[at]), reverse=descending)
    assert sorted_rows(np.array(cells, object), descending=descending).tolist() == expected


@pytest.fixture
def held(qtbot, monkeypatch):
    """A table that counts as long, and the event that lets its sorting go on."""
    go_on = threading.Event()
    monkeypatch.setattr(tables, "MAX_SORTED_AT_ONCE", 2)
    monkeypatch.setattr(tables, "sorted_rows", lambda *given, **named: go_on.wait(10) and sorted_rows(*given, **named))
    qtbot.addWidget(table := DataTable())
    table.set_frame({"Time": [2, 3, 1], "Name": ["c", "a", "b"]})
    yield table, go_on
    go_on.set()


def test_a_long_table_answers_while_it_sorts_and_the_last_click_counts(qtbot, held):
    table, go_on = held
    table.sortByColumn(0, Qt.SortOrder.AscendingOrder)
    table.sortByColumn(1, Qt.SortOrder.AscendingOrder)
    assert (table.rows.text(0, 1), table.cursor().shape()) == ("c", Qt.CursorShape.BusyCursor)
    go_on.set()
    qtbot.waitUntil(lambda: not table.rows.is_sorting)
    assert (table.rows.order.tolist(), table.cursor().shape()) == ([1, 2, 0], Qt.CursorShape.ArrowCursor)


def test_new_rows_never_get_the_order_of_the_old(qtbot, held):
    table, go_on = held
    table.sortByColumn(0, Qt.SortOrder.AscendingOrder)
    table.set_frame({"Time": [9, 8, 7, 6]})
    go_on.set()
    qtbot.waitUntil(lambda: not table.rows.is_sorting)
    assert table.rows.order.tolist() == [3, 2, 1, 0]

"""A table over a DataFrame that sorts, copies and exports."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QKeySequence, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QTableView

from rankscope.files.delimited import spreadsheet_text
from rankscope.files.saving import save_text
from rankscope.i18n import tr
from rankscope.ui.widgets.basics import tooltip
from rankscope.ui.widgets.files import save_as
from rankscope.ui.widgets.row_order import sorted_rows

if TYPE_CHECKING:
    import pandas as pd

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
ROW_HEIGHT = 28
MIN_TEXT_WIDTH, MAX_COLUMN_WIDTH = 120, 420
CELL_PADDING, HEADER_EXTRA = 28, 14  # a header is bold, and has the sorting arrow
FINE_DECIMALS = 6  # a byte, in MB
MAX_SORTED_AT_ONCE = 50_000  # rows; more would stall the window, and are sorted on a thread
_SORTER = ThreadPoolExecutor(1, "table-sorter")
_DISPLAY, _ALIGNMENT, _TOOLTIP = (
    int(role) for role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.TextAlignmentRole, Qt.ItemDataRole.ToolTipRole)
)
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class FrameModel(QAbstractTableModel):
    """Sorts in NumPy, which is a thousand times faster than a sort proxy."""

    sorting_changed = Signal(bool)

    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.headers: list[str] = []
        self.shown_headers: list[str] = []  # with line breaks where the table is narrow
        self.columns: list[np.ndarray] = []
        self.order = np.arange(0)
        self.fine: Collection[str] = ()
        self._decimals = 3
        self._sorting: Future[np.ndarray] | None = None
        self._sorting_check = QTimer(self, interval=10)
        self._sorting_check.timeout.connect(self._take_sorted)

    @property
    def is_sorting(self) -> bool:
        return self._sorting is not None

    def set_columns(self, columns: dict[str, np.ndarray], decimals: int) -> None:
        self._await(None)
        self.beginResetModel()
        self.headers, self.columns, self._decimals = list(columns), list(columns.values()), decimals
        self.shown_headers = self.headers
        self.order = np.arange(len(self.columns[0]) if self.columns else 0)
        self.endResetModel()

    def show_headers(self, headers: list[str]) -> None:
        self.shown_headers = headers
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(headers) - 1)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.order)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation != Qt.Orientation.Horizontal or not 0 <= section < len(self.headers):
            return None
        if role == _ALIGNMENT:
            return self._alignment(section)
        return self.shown_headers[section] if role == _DISPLAY else None

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _ALIGNMENT, _TOOLTIP) or not index.isValid():
            return None
        if role == _ALIGNMENT:
            return self._alignment(index.column())
        text = self.text(index.row(), index.column())
        return text if role == _DISPLAY else tooltip(text) if len(text) > 24 else None

    def text(self, row: int, column: int) -> str:
        value = self.columns[column][self.order[row]]
        if isinstance(value, float | np.floating):
            small = self.headers[column] in self.fine and 0 < abs(float(value)) < 10.0**-self._decimals
            return "–" if np.isnan(value) else f"{value:z,.{FINE_DECIMALS if small else self._decimals}f}"
        return "–" if value is None else str(value)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        if not 0 <= column < len(self.columns):
            return
        values, descending = self.columns[column], order == Qt.SortOrder.DescendingOrder
        if len(values) > MAX_SORTED_AT_ONCE:
            self._await(_SORTER.submit(sorted_rows, values, descending=descending))
        else:
            self._set_order(sorted_rows(values, descending=descending))

    def _await(self, sorting: Future[np.ndarray] | None) -> None:
        """The order that was awaited until now is dropped."""
        if self._sorting is not None:
            self._sorting.cancel()
        self._sorting = sorting
        if sorting is None:
            self._sorting_check.stop()
        else:
            self._sorting_check.start()
        self.sorting_changed.emit(self.is_sorting)

    def _take_sorted(self) -> None:
        if (sorting := self._sorting) is not None and sorting.done():
            self._await(None)
            self._set_order(sorting.result())

    def _set_order(self, order: np.ndarray) -> None:
        self.beginResetModel()
        self.order = order
        self.endResetModel()

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        return _RIGHT if self.columns[column].dtype.kind in "iuf" else _LEFT


class DataTable(QTableView):
    """Headers are shown as given, so put the unit in them. Row numbers refer to the data, whatever the sorting."""

    row_chosen = Signal(int)
    row_activated = Signal(int)

    def __init__(self, export_name: str = "table", visible_rows: int | None = 10) -> None:
        """The table is as tall as its rows, up to `visible_rows`; with None it fills its layout."""
        super().__init__()
        self._export_name, self._visible_rows = export_name, visible_rows
        self._widths: list[int] = []
        self._cell_widths: list[int] = []
        self.rows = FrameModel(self)
        self.setModel(self.rows)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        copy, export = QAction(tr("Copy"), self), QAction(tr("Export CSV…"), self)
        copy.setShortcut(QKeySequence.StandardKey.Copy)
        copy.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        copy.triggered.connect(self.copy)
        export.triggered.connect(self.export)
        self.addActions([copy, export])
        self.selectionModel().currentRowChanged.connect(self._announce)
        self.activated.connect(self._activate)
        self.rows.sorting_changed.connect(self._show_busy)

    def set_frame(self, frame: pd.DataFrame | dict[str, Any], decimals: int = 3, fine: Collection[str] = ()) -> None:
        """Show a DataFrame, or a dict of header to column. In `fine` columns, small values get more decimals."""
        self.rows.fine = fine
        self.rows.set_columns({str(header): np.asarray(values) for header, values in frame.items()}, decimals)
        header = self.horizontalHeader()
        self.rows.sort(header.sortIndicatorSection(), header.sortIndicatorOrder())
        measure = self.fontMetrics().horizontalAdvance
        count = self.rows.rowCount()
        sample = np.union1d(np.linspace(0, count - 1, min(count, 30)).astype(int), np.arange(min(count, 12)))
        self._cell_widths = [
            max((measure(self.rows.text(row, at)) for row in sample), default=0) for at in range(len(self.rows.headers))
        ]
        self._widths = [
            min(MAX_COLUMN_WIDTH, max(measure(title) + HEADER_EXTRA, self._cell_widths[at]) + CELL_PADDING)
            for at, title in enumerate(self.rows.headers)
        ]
        self._spread()
        self._fit_rows()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._widths:
            self._fit_rows()  # only now is the header sure to have its page's style

    def _fit_rows(self) -> None:
        if self._visible_rows is not None:
            shown = max(1, min(self.rows.rowCount(), self._visible_rows))
            self.setFixedHeight(self.horizontalHeader().sizeHint().height() + ROW_HEIGHT * shown + 12)

    def choose_row(self, row: int) -> None:
        for shown in np.flatnonzero(self.rows.order == row):
            self.selectRow(int(shown))

    def copy(self) -> None:
        """Copy the selected rows, or all of them, for pasting into a spreadsheet."""
        ranges = self.selectionModel().selection()
        shown = sorted(
            {row for at in range(ranges.size()) for row in range(ranges.at(at).top(), ranges.at(at).bottom() + 1)}
        )
        order = self.rows.order[shown] if shown else self.rows.order
        QApplication.clipboard().setText(spreadsheet_text(_lines(self.rows.headers, self.rows.columns, order), "\t"))

    def export(self) -> None:
        lines = _lines(self.rows.headers, self.rows.columns, self.rows.order)
        # The byte-order mark makes Excel read µ and Chinese correctly.
        save_as(
            self,
            tr("Export CSV"),
            f"{self._export_name}.csv",
            lambda path: save_text(path, "\ufeff" + spreadsheet_text(lines)),
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._spread()

    def _spread(self) -> None:
        """Before the table scrolls sideways, long texts give way, the widest first, and then the headers wrap."""
        if len(self._widths) != len(self.rows.columns):
            return
        room, headers = self.viewport().width(), self.rows.headers
        widths = self._squeezed(self._widths, room)
        if widths.sum() > room:
            measure = self.fontMetrics().horizontalAdvance
            headers = [_two_lines(each, measure) for each in headers]
            narrow = (max(map(measure, each.split("\n"))) + HEADER_EXTRA for each in headers)
            needed = np.maximum(list(narrow), self._cell_widths) + CELL_PADDING
            widths = self._squeezed(np.minimum(needed, self._widths).tolist(), room)
        spare = max(0, room - int(widths.sum())) // max(1, len(widths))
        for at, width in enumerate(widths.tolist()):
            self.setColumnWidth(at, width + spare)
        if headers != self.rows.shown_headers:
            self.rows.show_headers(headers)
            self.updateGeometries()
            self._fit_rows()

    def _squeezed(self, wanted: list[int], room: int) -> np.ndarray:
        widths = np.array(wanted, np.int64)
        is_text = np.array([column.dtype.kind not in "iuf" for column in self.rows.columns], bool)
        for limit in range(MAX_COLUMN_WIDTH, MIN_TEXT_WIDTH - 1, -4):
            widths = np.where(is_text, np.minimum(widths, limit), widths)
            if widths.sum() <= room:
                break
        return widths

    def _show_busy(self, busy: bool) -> None:
        if busy:
            self.setCursor(Qt.CursorShape.BusyCursor)
        else:
            self.unsetCursor()

    def _announce(self, index: QModelIndex) -> None:
        if index.isValid():
            self.row_chosen.emit(int(self.rows.order[index.row()]))

    def _activate(self, index: QModelIndex) -> None:
        self.row_activated.emit(int(self.rows.order[index.row()]))


def _two_lines(header: str, measure: Callable[[str], int]) -> str:
    """Broken at the space or bracket that leaves it narrowest."""
    cuts = [(header[:at].rstrip(), header[at:].lstrip()) for at, each in enumerate(header) if at and each in " （"]
    return "\n".join(min(cuts, key=lambda lines: max(map(measure, lines)), default=(header,)))


def _lines(headers: list[str], columns: list[np.ndarray], order: np.ndarray) -> Iterator[tuple[object, ...]]:
    yield tuple(headers)
    yield from zip(*(column[order].tolist() for column in columns), strict=True)

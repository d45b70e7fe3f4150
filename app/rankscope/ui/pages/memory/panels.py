"""The tabs under the chart."""

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from rankscope.diagnosis.views.memory.holders import MemoryHolders
from rankscope.formatting import memory_unit
from rankscope.i18n import tr
from rankscope.reports.memory_tables import blocks_table, holders_table
from rankscope.ui.pages.memory.levels import ALLOCATED_COLOUR, RESERVED_COLOUR
from rankscope.ui.widgets.bars import BarChart, Series
from rankscope.ui.widgets.basics import label
from rankscope.ui.widgets.table import DataTable

MIN_TABLE_HEIGHT = 150


class MemoryPanel(QWidget):
    """A sentence over a table, which other widgets may join in `row`."""

    def __init__(self, export_name: str) -> None:
        super().__init__()
        self.sentence, self.table = label(role="muted", wrap=True), DataTable(export_name, None)
        self.table.setMinimumHeight(MIN_TABLE_HEIGHT)
        self.heading, self.row = QHBoxLayout(), QHBoxLayout()
        self.heading.addWidget(self.sentence, 1)
        self.row.setSpacing(16)
        self.row.addWidget(self.table, 2)
        column = QVBoxLayout(self)
        column.setContentsMargins(20, 8, 20, 8)
        column.addLayout(self.heading)
        column.addLayout(self.row, 1)


class HoldersPanel(MemoryPanel):
    """Operators, and beside them the blocks of the chosen one."""

    def __init__(self, export_name: str) -> None:
        super().__init__(export_name)
        self.blocks = DataTable("memory-blocks", None)
        self.blocks.setFixedWidth(345)
        self.row.addWidget(self.blocks)
        self._holders: MemoryHolders | None = None
        self._origin = 0
        self.table.row_chosen.connect(self._show_blocks)

    def set_holders(self, holders: MemoryHolders | None, sentence: str = "", origin: int = 0) -> None:
        self._holders, self._origin = holders, origin
        self.sentence.setText(sentence)
        self.table.set_frame(holders_table(holders) if holders is not None and holders.total else {}, 2)
        self.blocks.set_frame({})
        if holders:
            self.table.choose_row(int(holders.unlisted > 0))

    def _show_blocks(self, row: int) -> None:
        if self._holders:
            blocks = self._holders.blocks.take(self._holders.holder == row - (self._holders.unlisted > 0))
            self.blocks.set_frame(blocks_table(blocks.take(np.argsort(-blocks.size, kind="stable")), self._origin))


class PeaksPanel(MemoryPanel):
    """The same peaks as bars and as a table. Either chooses a rank."""

    rank_chosen = Signal(int)

    def __init__(self, export_name: str, title: str) -> None:
        super().__init__(export_name)
        self.bars = BarChart(title, "", MIN_TABLE_HEIGHT - 24)
        self.row.insertWidget(0, self.bars, 1)
        self._ranks = np.zeros(0, np.int32)
        self.bars.bar_chosen.connect(self._choose)
        self.table.row_chosen.connect(self._choose)

    def set_peaks(
        self, columns: dict[str, np.ndarray], ranks: np.ndarray, allocated: np.ndarray, reserved: np.ndarray
    ) -> None:
        """The first column names the bars, and `ranks` has the rank that each stands for."""
        self._ranks = ranks
        scale, unit = memory_unit(max(allocated.max(initial=0), reserved.max(initial=0)))
        series = [Series(tr("Allocated"), ALLOCATED_COLOUR, allocated / scale)]
        if (reserved > 0).any():
            series.append(Series(tr("Reserved but unused"), RESERVED_COLOUR, (reserved - allocated).clip(0) / scale))
        self.bars.set_titles(left=tr("Peak ({unit})").format(unit=unit))
        self.bars.set_bars(next(iter(columns.values())).tolist(), series, unit)
        self.table.set_frame(columns, 1)

    def _choose(self, row: int) -> None:
        self.rank_chosen.emit(int(self._ranks[row]))

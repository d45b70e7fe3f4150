"""A table of operators over the calls of the chosen one, from which a call opens in the Timeline."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QSplitter, QVBoxLayout, QWidget

from rankscope.diagnosis.views.operators.calls import GroupBy, OperatorCalls, OperatorKey, readable_name
from rankscope.diagnosis.views.operators.listing import ListedCalls, list_calls
from rankscope.i18n import tr
from rankscope.progress import Progress
from rankscope.reports.operator_tables import ColumnsByTitle, calls_table
from rankscope.ui.state.session import Session
from rankscope.ui.state.workers import LatestJob
from rankscope.ui.widgets.basics import button, label, tooltip
from rankscope.ui.widgets.table import DataTable

MAX_TITLE_LENGTH = 80


class OperatorListing(NamedTuple):
    calls: OperatorCalls
    by: GroupBy
    keys: Sequence[OperatorKey]
    columns: ColumnsByTitle  # a row for each key


class OperatorBrowser(QSplitter):
    def __init__(self, session: Session, export_name: str, beside: QWidget | None = None) -> None:
        """`beside` goes to the left of the calls."""
        super().__init__(Qt.Orientation.Vertical)
        self._session = session
        self.table, self.calls = DataTable(export_name, None), DataTable("calls", None)
        self.title, self.open = label(role="strong"), button(tr("Show in Timeline"), self._open_current, "primary")
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.open.setToolTip(tooltip(tr("Show the chosen call in the Timeline. A double click does the same.")))
        self.chosen: OperatorKey | None = None
        self._listing: OperatorListing | None = None
        self._filter = ""
        self._shown = np.zeros(0, np.int64)  # the keys that pass the filter
        self._listed = ListedCalls.of()
        self._job = LatestJob(session.workers, self, quiet=True)
        self._job.done.connect(self._show_calls)
        self._job.failed.connect(lambda error: self.title.setText(str(error)))
        lower, heading, calls = QWidget(), QHBoxLayout(), QVBoxLayout()
        heading.addWidget(self.title, 1)
        heading.addWidget(self.open)
        calls.addLayout(heading)
        calls.addWidget(self.calls)
        row = QHBoxLayout(lower)
        row.setContentsMargins(0, 8, 0, 0)
        if beside is not None:
            row.addWidget(beside, 1)
        row.addLayout(calls, 1)
        self.addWidget(self.table)
        self.addWidget(lower)
        self.setChildrenCollapsible(False)
        self.setSizes([600, 400] if beside is None else [400, 600])
        self.table.row_chosen.connect(self._choose)
        self.table.row_activated.connect(self._open_longest)
        self.calls.row_activated.connect(self._open)

    def set_listing(self, listing: OperatorListing | None) -> None:
        self._listing = listing
        self._draw()

    def set_filter(self, text: str) -> None:
        if (text := text.strip().casefold()) != self._filter:
            self._filter = text
            self._draw()

    def choose(self, key: OperatorKey) -> None:
        """Also holds for a listing that is yet to come."""
        self.chosen = key
        if self._listing is not None and key in self._listing.keys:
            for row in np.flatnonzero(self._shown == self._listing.keys.index(key)):
                self.table.choose_row(int(row))

    def _draw(self) -> None:
        self._job.cancel()
        self._show_calls((ListedCalls.of(), 0, {}))
        if (listing := self._listing) is None:
            self.table.set_frame({})
            return
        self._shown = np.arange(len(listing.keys))
        if self._filter:
            texts = [values for values in listing.columns.values() if values.dtype == object]
            rows = zip([key.name for key in listing.keys], *texts, strict=True)
            self._shown = np.flatnonzero([self._filter in "\n".join(row).casefold() for row in rows])
        self.table.set_frame(
            {title: values[self._shown] for title, values in listing.columns.items()}, 2, listing.columns
        )
        if not len(self._shown):
            self.title.setText(tr("No operator matches the search."))
            return
        if self.chosen is not None:
            self.choose(self.chosen)
        if not self.table.currentIndex().isValid():
            self.table.selectRow(0)

    def _choose(self, row: int) -> None:
        if self._listing is not None:
            self.chosen = self._listing.keys[self._shown[row]]
            self._job.start(partial(_calls_of, self._listing, self.chosen))

    def _show_calls(self, answer: tuple[ListedCalls, int, ColumnsByTitle]) -> None:
        self._listed, count, columns = answer
        self.calls.set_frame(columns, 2, columns)
        self.open.setEnabled(len(self._listed) > 0)
        if self.chosen is None or not columns:
            self.title.clear()
            return
        name = readable_name(self.chosen.name)
        name = name if len(name) <= MAX_TITLE_LENGTH else name[:MAX_TITLE_LENGTH] + "…"
        text = tr("Calls of {operator}: {count:,}")
        if count > len(self._listed):
            text = tr("Calls of {operator}: the longest {listed:,} of {count:,}")
        self.title.setText(text.format(operator=name, count=count, listed=len(self._listed)))
        self.title.setToolTip(tooltip(self.chosen.name))
        self.calls.selectRow(0)

    def _open_current(self) -> None:
        self._open(int(self.calls.rows.order[max(0, self.calls.currentIndex().row())]))

    def _open_longest(self) -> None:
        if len(self._listed) and not self._job.running:
            self._open(0)

    def _open(self, row: int) -> None:
        if self._listing is not None:
            self._session.go_to("timeline", self._listed.moment(row))


def _calls_of(
    listing: OperatorListing, key: OperatorKey, progress: Progress
) -> tuple[ListedCalls, int, ColumnsByTitle]:
    listed, count = list_calls(listing.calls, listing.by, key, progress)
    return listed, count, calls_table(listing.calls, listed, described=listing.by != GroupBy.SHAPE)

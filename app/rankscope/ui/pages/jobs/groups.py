"""Fields arranged in columns, lines and lists that grow."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from rankscope.i18n import tr
from rankscope.jobs.spec.model import Job, Place, value_at, with_value
from rankscope.ui.pages.jobs.editor import Editor
from rankscope.ui.pages.jobs.fields import Bound, Field
from rankscope.ui.widgets.basics import button

ROWS_AT_ONCE = 40


class FieldColumn(Bound):
    direction = QBoxLayout.Direction.TopToBottom

    def __init__(self, *parts: QWidget) -> None:
        super().__init__()
        self.box = QBoxLayout(self.direction, self)
        self.box.setContentsMargins(0, 0, 0, 0)
        self.box.setSpacing(8)
        self.parts = [part for part in parts if isinstance(part, Bound)]
        for part in parts:
            self.box.addWidget(part)

    def present(self, job: Job) -> None:
        for part in self.parts:
            part.present(job)

    def fields(self) -> Iterator[Field]:
        for part in self.parts:
            yield from part.fields()


class Line(FieldColumn):
    direction = QBoxLayout.Direction.LeftToRight

    def __init__(self, *parts: QWidget, shares: Sequence[int] = ()) -> None:
        super().__init__(*parts)
        for at, part in enumerate(parts):
            if isinstance(part, Field):
                self.box.setStretch(at, shares[at] if shares else 1)
            else:
                self.box.setAlignment(part, Qt.AlignmentFlag.AlignTop)


class ListField(Field):
    """A list in the job, a row for each item. `make_row` gets the item's place and the button that removes it."""

    def __init__(
        self,
        editor: Editor,
        place: Place,
        title: str,
        make_row: Callable[[Place, QPushButton], Bound],
        add_text: str,
        new_item: Callable[[Job], Any],
        *tools: QWidget,
        positions: Callable[[Any], Sequence[int]] = lambda items: range(len(items)),
    ) -> None:
        body = QWidget()
        super().__init__(editor, place, title, body)
        self._make_row, self._new_item, self._positions = make_row, new_item, positions
        self.rows: list[tuple[int, Bound]] = []
        self._limit = ROWS_AT_ONCE
        self.add_button = button(add_text, self.add, "link")
        self._more = button("", self.show_more, "link")
        self.list = QVBoxLayout()
        self.list.setSpacing(6)
        buttons = QHBoxLayout()
        for widget in (self.add_button, *tools, self._more):
            buttons.addWidget(widget)
        buttons.addStretch()
        column = QVBoxLayout(body)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        column.addLayout(self.list)
        column.addLayout(buttons)

    def fields(self) -> Iterator[Field]:
        yield self
        for _, row in self.rows:
            yield from row.fields()

    def present(self, job: Job) -> None:
        positions = list(self._positions(self.value(job)))
        shown = positions[: self._limit]
        while [position for position, _ in self.rows] != shown[: len(self.rows)]:
            _, row = self.rows.pop()
            if row.isAncestorOf(self.window().focusWidget()):
                self.add_button.setFocus()
            row.hide()
            self.list.removeWidget(row)
            row.deleteLater()
        for position in shown[len(self.rows) :]:
            row = self._make_row((*self.place, position), self._remover(position))
            self.rows.append((position, row))
            self.list.addWidget(row)
            row.show()
        for _, row in self.rows:
            row.present(job)
        self._more.setText(tr("Show more ({count:,} hidden)").format(count=len(positions) - len(shown)))
        self._more.setVisible(len(shown) < len(positions))

    def add(self) -> None:
        job = self.editor.job
        items = self.value(job)
        self._limit = max(self._limit, len(items) + 1)
        self.editor.edit(with_value(job, self.place, (*items, self._new_item(job))))
        if self.rows:
            next(field for field in self.rows[-1][1].fields() if not field.isHidden()).control.setFocus()

    def remove(self, position: int) -> None:
        items = value_at(self.editor.job, self.place)
        self.editor.edit(with_value(self.editor.job, self.place, (*items[:position], *items[position + 1 :])))

    def show_more(self, up_to: int = 0) -> None:
        self._limit = max(self._limit + ROWS_AT_ONCE, up_to + 1)
        self.editor.changed.emit()

    def _remover(self, position: int) -> QPushButton:
        remover = button("✕", lambda: self.remove(position), "link")
        remover.setAccessibleName(tr("Remove"))
        remover.setToolTip(tr("Remove"))
        remover.setFixedSize(26, 28)
        return remover

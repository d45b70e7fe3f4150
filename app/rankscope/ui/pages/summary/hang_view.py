"""A hang: who waits for whom, and each rank's last operations side by side."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen, QResizeEvent, QTransform
from PySide6.QtWidgets import QPlainTextEdit, QVBoxLayout, QWidget

from rankscope.diagnosis.analysis import Analysis
from rankscope.diagnosis.hangs.wording import who_text
from rankscope.i18n import tr
from rankscope.reports.hang_diagram import BOX_HEIGHT, BOX_WIDTH, WaitBox, WaitDiagram, wait_diagram
from rankscope.reports.hang_tables import AlikeRanks, last_operations, operations_table
from rankscope.ui import theme
from rankscope.ui.widgets.basics import Section, label
from rankscope.ui.widgets.canvas import PaintedCanvas
from rankscope.ui.widgets.table import DataTable

ARROW_HEAD, PADDING, STACK_HEIGHT = 8, 10, 130
_NOTHING = WaitDiagram([], [], 1, 0)


class WaitGraphView(PaintedCanvas):
    box_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__(tr("Who waits for whom"), "wait-graph")
        self.diagram = _NOTHING
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.addAction(self.save_action)

    def show_diagram(self, diagram: WaitDiagram) -> None:
        self.diagram = diagram
        self._fit()
        self.redraw()

    def place_of(self, box: WaitBox) -> QRectF:
        return self._transform().mapRect(QRectF(box.x, box.y, BOX_WIDTH, BOX_HEIGHT))

    def draw(self, painter: QPainter) -> None:
        colours = theme.current()
        painter.fillRect(self.viewport().rect(), QColor(colours.panel))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setTransform(self._transform())
        painter.setPen(QPen(QColor(colours.muted), 1.3))
        painter.setBrush(QColor(colours.muted))
        for ends in self.diagram.arrows:
            line = QLineF(*ends)
            barbs = [line.p2() - QLineF.fromPolar(ARROW_HEAD, line.angle() + turn).p2() for turn in (-22, 22)]
            painter.drawLine(line)
            painter.drawPolygon([line.p2(), *barbs])
        for box in self.diagram.boxes:
            self._draw_box(painter, box)

    def text_at(self, point: QPointF) -> str:
        box = self._box_at(point)
        return box.tip if box else ""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if box := self._box_at(event.position()):
            self.box_chosen.emit(box)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        self.setFixedHeight(math.ceil(self.diagram.height * self._transform().m11()) + 2)

    def _transform(self) -> QTransform:
        scale = min(1.0, self.width() / self.diagram.width)
        return QTransform(scale, 0, 0, scale, (self.width() - scale * self.diagram.width) / 2, 0)

    def _box_at(self, point: QPointF) -> WaitBox | None:
        return next((box for box in self.diagram.boxes if self.place_of(box).contains(point)), None)

    def _draw_box(self, painter: QPainter, box: WaitBox) -> None:
        colours, font = theme.current(), self.font()
        painter.setPen(QPen(QColor(theme.DANGER), 2) if box.is_culprit else QPen(QColor(colours.border_strong)))
        painter.setBrush(QColor(colours.band))
        painter.drawRoundedRect(QRectF(box.x, box.y, BOX_WIDTH, BOX_HEIGHT), 3, 3)
        inks = (colours.danger_text if box.is_culprit else colours.text, colours.body, colours.muted)
        for at, (text, ink) in enumerate(zip(box.lines, inks, strict=True)):
            font.setBold(not at)
            painter.setFont(font)
            painter.setPen(QColor(ink))
            shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, BOX_WIDTH - 2 * PADDING)
            painter.drawText(QPointF(box.x + PADDING, box.y + 18 + 17 * at), shown)


class HangView(QWidget):
    """Hidden unless it has a hang to show."""

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[AlikeRanks] = []
        self.graph, self.table = WaitGraphView(), DataTable("last-operations")
        self.stack_title, self.stack = label(role="muted", wrap=True), QPlainTextEdit(readOnly=True)
        self.stack.setFixedHeight(STACK_HEIGHT)
        self.stack.setAccessibleName(tr("Stack"))
        legend = label(tr("An arrow points at the ranks that are waited for. Red boxes are to blame."), "muted")
        self._graph_section = Section(tr("Who Waits for Whom"), self.graph, legend)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self._graph_section)
        column.addWidget(Section(tr("Last Operations"), self.table, self.stack_title, self.stack))
        self.table.row_chosen.connect(self._show_stack)
        self.graph.box_chosen.connect(self._choose_ranks)
        self.hide()

    def show_analysis(self, analysis: Analysis) -> None:
        if analysis.profile.hang is None or analysis.hang is None:
            self.forget()
            return
        self.graph.show_diagram(wait_diagram(analysis.profile.hang, analysis.hang))
        self._graph_section.setVisible(bool(self.graph.diagram.boxes))
        self._rows = last_operations(analysis)
        self.table.set_frame(operations_table(analysis, self._rows))
        self.setVisible(bool(self._rows))
        if self._rows:
            self.table.choose_row(0)
            self._show_stack(0)

    def forget(self) -> None:
        self._rows = []
        self.graph.show_diagram(_NOTHING)
        self.table.set_frame({})
        self.hide()

    def _choose_ranks(self, box: WaitBox) -> None:
        for at in [at for at, row in enumerate(self._rows) if not box.ranks.isdisjoint(row.ranks)][:1]:
            self.table.choose_row(at)

    def _show_stack(self, at: int) -> None:
        row = self._rows[at]
        text = tr("{who}: the stack, innermost call first")
        if not row.stack:
            text = tr("{who}: no stack. Pickles dumped with stack traces have one; JSON dumps do not.")
        self.stack_title.setText(text.format(who=who_text(row.ranks)))
        self.stack.setPlainText("\n".join(row.stack))
        self.stack.setVisible(bool(row.stack))

"""The themed chart that every plot is drawn in, with tooltips, a legend and Save Image."""

from collections.abc import Callable, Sequence

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QAction, QFontMetrics, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QHBoxLayout, QToolTip, QVBoxLayout, QWidget

from rankscope.i18n import tr
from rankscope.ui import theme
from rankscope.ui.widgets.basics import FlowLayout, clear_layout, legend_button, show_tooltip, tooltip
from rankscope.ui.widgets.files import SaveImageAction


class CategoryAxis(pg.AxisItem):
    """With `categories` set, labels whole positions with them, as many as fit."""

    categories: Sequence[object] | None = None

    def set_categories(self, categories: Sequence[object] | None) -> None:
        self.categories, self.picture = categories, None
        self._make_room()
        self.update()

    def setRange(self, low: float, high: float) -> None:
        super().setRange(low, high)
        self._make_room()

    def _make_room(self) -> None:
        """Left alone, an axis widens only after a paint, and in that picture its title lies over the ticks."""
        if self.orientation in ("left", "right") and self.range[0] != self.range[1]:
            levels = self.tickValues(self.range[0], self.range[1], max(self.height(), 100))
            texts = [text for spacing, values in levels for text in self.tickStrings(values, 1, spacing)]
            self.textWidth = max(map(QFontMetrics(self.font()).horizontalAdvance, texts), default=0)
            self.setWidth()

    def tickValues(self, low: float, high: float, pixels: float) -> list[tuple[float, list[float]]]:
        if self.categories is None:
            return super().tickValues(low, high, pixels)[: 2 if self.logMode else 1]
        low, high = sorted((low, high))
        longest = max((len(str(name)) for name in (*self.categories[:8], *self.categories[-8:])), default=1)
        room = 18 + 7 * longest if self.orientation in ("top", "bottom") else 16
        stride = 1
        while stride * max(pixels, 1) < room * (high - low):
            stride *= 2
        first = max(0, int(low) // stride * stride)
        return [(stride, [at for at in range(first, min(len(self.categories), int(high) + 1), stride) if at >= low])]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        if self.categories is None:
            return [f"{value:,.10g}" for value in values] if not self.logMode else self.logTickStrings(values, scale, 1)
        return [str(self.categories[int(value)]) for value in values]


class _PlotView(pg.PlotWidget):
    def __init__(self, chart: "Chart") -> None:
        super().__init__(axisItems={side: CategoryAxis(side) for side in ("left", "bottom", "right")}, enableMenu=False)
        self._chart = chart
        self._pressed = QPoint()

    def sizeHint(self) -> QSize:
        return QSize(480, self.minimumHeight())

    def wheelEvent(self, event: QWheelEvent) -> None:
        # A plain wheel scrolls the page; only Ctrl + wheel zooms.
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().wheelEvent(event)
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position().toPoint()
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        still = (event.position().toPoint() - self._pressed).manhattanLength() < 4
        if still and event.button() == Qt.MouseButton.LeftButton and (point := self._data_point(event)):
            self._chart.clicked.emit(*point)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        point = self._data_point(event)
        text = self._chart.describe(*point) if point and self._chart.describe else ""
        show_tooltip(self, event.position().toPoint(), text)

    def leaveEvent(self, event: QEvent) -> None:
        QToolTip.hideText()
        super().leaveEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        box = self.plotItem.vb
        zoom = {Qt.Key.Key_Plus: 0.7, Qt.Key.Key_Equal: 0.7, Qt.Key.Key_Minus: 1 / 0.7}.get(Qt.Key(event.key()))
        pan = {Qt.Key.Key_Left: -0.1, Qt.Key.Key_Right: 0.1}.get(Qt.Key(event.key()))
        if zoom:
            box.scaleBy(x=zoom)
        elif pan:
            box.translateBy(x=pan * box.viewRect().width())
        else:
            event.ignore()

    def _data_point(self, event: QMouseEvent) -> tuple[float, float] | None:
        scene = self.mapToScene(event.position().toPoint())
        if not self.plotItem.vb.sceneBoundingRect().contains(scene):
            return None
        point = self.plotItem.vb.mapSceneToView(scene)
        return point.x(), point.y()


class Chart(QWidget):
    """Add pyqtgraph items to `plot`. Set `describe` to turn a data position into plain tooltip text."""

    clicked = Signal(float, float)
    series_toggled = Signal()

    def __init__(self, x_title: str = "", y_title: str = "", height: int = 260) -> None:
        super().__init__()
        self.describe: Callable[[float, float], str] | None = None
        self.hidden_series: set[str] = set()
        self.canvas = _PlotView(self)
        self.canvas.setMinimumHeight(height)
        self.plot: pg.PlotItem = self.canvas.plotItem
        self.plot.hideButtons()
        self.plot.hideAxis("right")
        self.plot.setMouseEnabled(x=True, y=False)
        self.plot.showGrid(y=True, alpha=0.18)
        self.plot.layout.setContentsMargins(0, 8, 8, 0)
        self._titles = {"bottom": x_title, "left": y_title, "right": ""}
        self._home: dict[str, tuple[float, float]] = {}
        legend = QWidget()
        self._legend = FlowLayout(legend, across=2, down=0)
        self.row = QHBoxLayout()
        self.row.addWidget(self.canvas, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(legend)
        column.addLayout(self.row, 1)
        self.setAutoFillBackground(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        reset = QAction(tr("Reset Zoom"), self)
        reset.triggered.connect(self.reset_zoom)
        self.addActions([SaveImageAction(self, "chart.png"), reset])
        theme.notifier.changed.connect(self.restyle)
        Chart.restyle(self)

    def axis(self, side: str) -> CategoryAxis:
        return self.plot.getAxis(side)

    def set_titles(self, **titles: str) -> None:
        """Axis titles by side (`bottom`, `left`, `right`), units included."""
        self._titles.update(titles)
        Chart.restyle(self)

    def set_extent(self, x: tuple[float, float], y: tuple[float, float]) -> None:
        """Show this range, and keep zooming and panning inside it."""
        self._home = {"xRange": x, "yRange": y}
        self.plot.setLimits(xMin=x[0], xMax=x[1], yMin=y[0], yMax=y[1])
        self.reset_zoom()

    def set_legend(self, series: Sequence[tuple[str, str]], *, toggles: bool = True) -> None:
        """(name, colour) entries. A click adds the name to `hidden_series` and emits `series_toggled`."""
        clear_layout(self._legend)
        for name, colour in series:
            entry = legend_button(name, colour, toggles=toggles)
            entry.setChecked(name not in self.hidden_series)
            entry.setProperty("series", name)
            entry.toggled.connect(self._toggle)
            if not toggles:
                entry.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self._legend.addWidget(entry)

    def reset_zoom(self) -> None:
        if self._home:
            self.plot.setRange(**self._home, padding=0)
        else:
            self.plot.enableAutoRange()

    def restyle(self) -> None:
        colours = theme.current()
        self.canvas.setBackground(colours.panel)
        self.canvas.setAccessibleName(" / ".join(filter(None, self._titles.values())))
        for side, title in self._titles.items():
            axis = self.axis(side)
            axis.enableAutoSIPrefix(False)
            axis.setPen(colours.border_strong)
            axis.setTickPen(colours.muted)
            axis.setTextPen(colours.muted)
            axis.setStyle(tickLength=0, tickTextOffset=6, hideOverlappingLabels=False)
            axis.setTickDensity(1.5)
            axis.setZValue(-1000)
            if title:
                axis.setLabel(tooltip(title), color=colours.muted)

    def _toggle(self) -> None:
        self.hidden_series ^= {self.sender().property("series")}
        self.series_toggled.emit()

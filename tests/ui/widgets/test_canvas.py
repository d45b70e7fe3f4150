import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QImage, QMouseEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QToolTip, QVBoxLayout, QWidget

from rankscope.ui import theme
from rankscope.ui.state.workers import Workers
from rankscope.ui.widgets.canvas import PaintedCanvas

POINT = QPoint(30, 20)


class Plain(PaintedCanvas):
    redraws = departures = 0

    def draw(self, painter):
        painter.fillRect(self.viewport().rect(), QColor(theme.current().band))

    def text_at(self, point):
        return f"<b>{point.x():g}"

    def redraw(self):
        self.redraws += 1
        super().redraw()

    def pointer_left(self):
        self.departures += 1


@pytest.fixture
def canvas(qtbot):
    holder = QWidget()
    QVBoxLayout(holder).addWidget(canvas := Plain("Plain", "plain.png", holder))
    qtbot.addWidget(holder)
    holder.resize(200, 150)
    holder.show()
    yield canvas


def moved():
    none, point = Qt.MouseButton.NoButton, QPointF(POINT)
    return QMouseEvent(QEvent.Type.MouseMove, point, point, none, none, Qt.KeyboardModifier.NoModifier)


def rested():
    return QHelpEvent(QEvent.Type.ToolTip, POINT, POINT)


def test_it_redraws_in_the_new_theme(canvas):
    theme.apply("light")
    assert canvas.redraws == 1
    assert canvas.grab().toImage().pixelColor(POINT) == QColor(theme.LIGHT.band)


@pytest.mark.parametrize("event", [moved, rested])
def test_its_tooltip_is_plain_text_and_goes_with_the_pointer(qtbot, canvas, event):
    QApplication.sendEvent(canvas.viewport(), event())
    assert "&lt;b&gt;30" in QToolTip.text()
    QApplication.sendEvent(canvas.viewport(), QEvent(QEvent.Type.Leave))
    assert canvas.departures == 1
    qtbot.waitUntil(lambda: not QToolTip.isVisible())


def test_save_image_takes_the_canvas_with_what_surrounds_it(qtbot, canvas, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda _parent, _title, name, _: (str(tmp_path / name), ""))
    canvas.save_action.trigger()
    qtbot.waitUntil(lambda: canvas.window().findChild(Workers).idle, timeout=30_000)
    image = QImage(str(tmp_path / "plain.png"))
    assert (image.size(), image.pixelColor(100, 75)) == (canvas.window().size(), QColor(theme.DARK.band))

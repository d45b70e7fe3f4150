# ruff: noqa: F811 - fixtures are imported by name
"""The real window with the real catalogue: no English is left on any page."""

import html
import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QGraphicsTextItem,
    QGraphicsView,
    QLabel,
    QLineEdit,
    QListWidget,
    QMenu,
    QPlainTextEdit,
    QTabBar,
    QTableView,
    QWidget,
)

from rankscope.reports.html_report import export_report
from rankscope.ui import language
from rankscope.ui.pages.registry import PAGES, PROFILE_PAGES
from rankscope.ui.pages.schedulers.page import WORK
from tests.jobs.fixtures import isolated  # noqa: F401
from tests.ui.pages.test_schedulers import fresh_work_log  # noqa: F401
from tests.ui.windows import healthy, opened, settle, slow, start, verdict  # noqa: F401

HAN = re.compile("[一-鿿]")
TERMS = "rank kernel shape host pod master worker token trace profiler shell english ctrl shift home enter esc ms tp dp"
PRODUCTS = "rankscope triton megatron python torchrun flex flight recorder"
DATA = "healthy run simulated world enumerate launch example plan calibrate attn mlp check evaluate pack report"
ALLOWED = set(f"{TERMS} {PRODUCTS} {DATA}".split())


@pytest.fixture
def window(start, fresh_work_log):
    language.apply("zh_CN")
    window = start()
    window.resize(1280, 720)
    return window


@pytest.fixture
def painted(monkeypatch):
    """The texts that the canvases draw themselves."""
    texts, draw = [], QPainter.drawText

    def recording(painter, *arguments):
        texts.extend(each for each in arguments if isinstance(each, str))
        return draw(painter, *arguments)

    monkeypatch.setattr(QPainter, "drawText", recording)
    return texts


def english(texts):
    """Each plain English word that is not allowed, with a text that has it. Code and paths are not words."""
    found = {}
    for text in texts:
        plain = html.unescape(re.sub(r"<[^>]*>|{\w+}|^echo .*|的 count", " ", text))
        for token in re.findall(r"[\w./$@=:-]+", plain, re.ASCII):
            word = token.rstrip(".:")
            if re.fullmatch("[A-Za-z][a-z]+", word) and word.lower() not in ALLOWED:
                found[word] = plain.strip()[:80]
    return found


def texts_of(widget):
    yield from (widget.toolTip(), widget.accessibleName())
    if isinstance(widget, QLabel | QAbstractButton):
        yield widget.text()
    elif isinstance(widget, QLineEdit | QPlainTextEdit):
        yield widget.placeholderText()
    elif isinstance(widget, QComboBox):
        yield from map(widget.itemText, range(widget.count()))
    elif isinstance(widget, QListWidget):
        yield from (widget.item(row).text().rpartition(": ")[2] for row in range(widget.count()))  # after the JSON key
    elif isinstance(widget, QTabBar):
        yield from map(widget.tabText, range(widget.count()))
    elif isinstance(widget, QGraphicsView):
        items = widget.scene().items()
        yield from (each.toPlainText() for each in items if isinstance(each, QGraphicsTextItem) and each.isVisible())
    elif isinstance(widget, QTableView) and (model := widget.model()):
        for column in range(model.columnCount()):
            yield model.headerData(column, Qt.Orientation.Horizontal)
            yield from (model.index(row, column).data() for row in range(min(model.rowCount(), 20)))


def on_show(window):
    window.grab()
    shown = [each for each in window.findChildren(QWidget) if each.isVisible()]
    return [text for widget in shown for text in texts_of(widget) if text]


def each_view(qtbot, window, page, entered=()):
    """Shows every tab of the page, and every tab within a tab, and pauses at each."""
    settle(qtbot, window)
    bars = [bar for bar in page.findChildren(QTabBar) if bar.isVisible() and bar not in entered]
    if not bars:
        yield
        return
    for index in filter(bars[0].isTabVisible, range(bars[0].count())):
        bars[0].setCurrentIndex(index)
        yield from each_view(qtbot, window, page, (*entered, bars[0]))


def tour(qtbot, window, keys=PAGES):
    texts = []
    for key in keys:
        window.show_page(key)
        if key == "schedulers":
            window.page(key).tab(WORK).shutdown()  # or its example would have to play to the end
        for _ in each_view(qtbot, window, window.page(key)):
            texts += on_show(window)
    return texts


def test_english_is_told_from_data():
    assert english(["Rank 5 的 hcom_allReduce__1，见 analysis.db 或 --step"]) == {}
    assert list(english(["<b>Free</b> 时间", "Rank 5 waits."])) == ["Free", "waits"]


def test_without_a_profile(qtbot, window, painted):
    texts = tour(qtbot, window)
    assert {"将集群性能数据拖放到此处", "查找最小实例池", "每副本卡数"} <= set(texts)
    assert "波次 1" in " ".join(painted)
    menus = [action.text() for menu in window.findChildren(QMenu) for action in menu.actions()]
    assert "打开文件夹(&O)…" in menus
    assert english([*texts, *painted, *menus]) == {}


def test_with_a_profile_and_then_a_baseline(qtbot, window, painted, slow, healthy):
    baseline = opened(qtbot, window, healthy)
    assert "未发现慢卡" in verdict(window)
    opened(qtbot, window, slow)
    assert "其 Kernel 耗时比同类 Rank 长" in verdict(window)
    pages = list(PROFILE_PAGES)
    texts = tour(qtbot, window, pages)
    window.session.set_baseline(baseline)
    texts += tour(qtbot, window, pages)
    assert {"链路矩阵", "每迭代因此等待 (ms)", "此前损耗"} <= set(texts)
    assert english([*texts, *painted]) == {}


def test_the_findings_and_the_report(qtbot, window, slow, tmp_path):
    analysis = opened(qtbot, window, slow).analysis
    (finding,) = analysis.verdict.findings
    sentences = [finding.headline, finding.advice, *finding.evidence]
    assert all(map(HAN.search, sentences))
    export_report(analysis, tmp_path / "report.html")
    report = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "性能报告" in report
    assert finding.headline in report
    assert english([*sentences, re.sub("<style.*?</style>", "", report, flags=re.DOTALL)]) == {}

"""Works the Jobs page as a user would."""

import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QComboBox, QFileDialog

from rankscope.ui.pages.jobs import JobsPage
from rankscope.ui.pages.jobs.editor import Origin
from rankscope.ui.pages.jobs.polling import Poll
from rankscope.ui.widgets.basics import Notice

ROLE = ("roles", 0)


class Driver:
    def __init__(self, qtbot, page):
        self.qtbot, self.page = qtbot, page
        self.builder, self.form = page.builder, page.builder.form
        self.watcher, self.detail = page.watcher, page.watcher.detail

    @property
    def job(self):
        return self.builder.editor.job

    def load(self, job):
        self.builder.load(job, Origin())

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=20_000)

    def settle(self):
        self.wait(lambda: self.page.session.workers.idle)

    def hurry(self):
        for poll in self.page.findChildren(Poll):
            poll.timer.setInterval(50)

    def type(self, text, *place):
        field = self.form.field(place)
        assert field.key == place
        assert field.isVisible()
        box = field.control.lineEdit() if isinstance(field.control, QComboBox) else field.control
        box.selectAll()
        self.qtbot.keyClick(field.control, Qt.Key.Key_Delete)
        self.qtbot.keyClicks(field.control, text)
        if isinstance(field.control, QComboBox):
            field.control.completer().popup().hide()
        return field

    def choose(self, text, *place):
        combo = self.form.field(place).control
        self.wait(lambda: combo.findText(text, Qt.MatchFlag.MatchStartsWith) >= 0)
        combo.setCurrentIndex(combo.findText(text, Qt.MatchFlag.MatchStartsWith))

    def message(self, *place):
        return self.form.field(place).message.text()

    def shown_body(self):
        self.builder.side.show_tab("request")
        return json.loads(self.builder.side.body.toPlainText())

    def connect(self):
        self.page.connect_button.click()
        self.wait(lambda: self.page.service.client)

    def submit(self):
        self.builder.submit_button.click()
        dialog().action_button.click()


def dialog():
    return QApplication.activeModalWidget()


def remarks():
    return " ".join(notice.text() for notice in dialog().findChildren(Notice))


@pytest.fixture
def make_page(qtbot, session):
    pages = []  # qtbot holds its widgets only weakly

    def make():
        page = JobsPage(session)
        pages.append(page)
        qtbot.addWidget(page, before_close_func=JobsPage.shutdown)
        page.resize(960, 600)
        page.show()
        return Driver(qtbot, page)

    yield make


@pytest.fixture
def drive(make_page):
    return make_page()


@pytest.fixture
def save_to(monkeypatch, tmp_path):
    def answer(name):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
        return path

    return answer

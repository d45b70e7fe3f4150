"""What stands beside the form: the request, the problems, the import's report and the changes."""

from html import escape

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QTabWidget, QTextBrowser

from rankscope.i18n import tr
from rankscope.jobs.formats import exporting
from rankscope.jobs.formats.reading import Note
from rankscope.jobs.service.signing import canonical_query
from rankscope.jobs.service.submitting import labelled
from rankscope.jobs.spec.model import Job, Problem
from rankscope.ui import theme
from rankscope.ui.pages.jobs.editor import Origin
from rankscope.ui.pages.jobs.fields import SIGNS
from rankscope.ui.pages.jobs.groups import FieldColumn
from rankscope.ui.pages.jobs.views import DIFF_COLOURS, JSON_COLOURS, CodeView
from rankscope.ui.widgets.basics import label

MAX_LISTED = 200


def report_html(notes: tuple[Note, ...]) -> str:
    """Keys that the import treated alike share a paragraph."""
    colours, parts = theme.current(), []
    for kind, title, colour in (
        ("unreadable", "✕ " + tr("Could not be read"), colours.danger_text),
        ("dropped", "⚠ " + tr("Left out"), colours.warning_text),
        ("converted", "✓ " + tr("Converted"), colours.success_text),
        ("empty", "○ " + tr("Not in use"), colours.muted),
    ):
        keys: dict[str, list[str]] = {}
        for note in notes:
            if note.kind == kind:
                keys.setdefault(note.text, []).append(note.key)
        if keys:
            parts.append(f'<p style="margin: 10px 0 4px 0; color: {colour}"><b>{escape(title)}</b></p>')
        for text, found in keys.items():
            fate = f'<span style="color: {colours.muted}">{escape(text)}</span>'
            parts.append(f'<p style="margin: 0 0 6px 16px">{escape(", ".join(found))}<br>{fate}</p>')
    return "".join(parts)


class SidePanel(QTabWidget):
    place_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.address, self.compared = label(role="muted", wrap=True), label(role="muted", wrap=True)
        self.body = CodeView(tr("Request body"), JSON_COLOURS)
        self.report = QTextBrowser()
        self.report.setAccessibleName(tr("Import report"))
        self.report.setAcceptDrops(False)
        self._reported: object = None
        self.changes = CodeView(tr("Changes"), DIFF_COLOURS)
        self.problems = QListWidget()
        self.problems.setWordWrap(True)
        self.problems.setSpacing(2)
        self.problems.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.problems.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.problems.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.problems.setAccessibleName(tr("Problems"))
        self.problems.itemClicked.connect(self._chosen)
        self.problems.itemActivated.connect(self._chosen)
        self.tabs = {
            "request": FieldColumn(self.address, self.body),
            "problems": FieldColumn(self.problems),
            "report": FieldColumn(self.report),
            "changes": FieldColumn(self.compared, self.changes),
        }
        for page, title in zip(self.tabs.values(), (tr("Request"), "", tr("Import"), tr("Changes")), strict=True):
            page.box.setContentsMargins(10, 8, 10, 10)
            self.addTab(page, title)
        self._job, self._origin, self._token = Job(), Origin(), ""
        self._problems: list[Problem] = []
        self.currentChanged.connect(self._draw)
        theme.notifier.changed.connect(self._draw)

    def show_tab(self, name: str) -> None:
        self.setCurrentWidget(self.tabs[name])

    def present(self, job: Job, origin: Origin, problems: list[Problem], token: str) -> None:
        self._job, self._origin, self._problems, self._token = job, origin, problems, token
        count = len(problems)
        self.setTabText(1, tr("Problems ({count})").format(count=count) if count else tr("Problems"))
        for name, wanted in (("report", bool(origin.notes)), ("changes", origin.baseline is not None)):
            if not wanted and self.currentWidget() is self.tabs[name]:
                self.show_tab("request")
            self.setTabVisible(self.indexOf(self.tabs[name]), wanted)
        self._draw()

    def _draw(self) -> None:
        job, origin, shown = self._job, self._origin, self.currentWidget()
        if shown is self.tabs["request"]:
            query = canonical_query(job.target.query).replace("&", "\u200b&")
            self.address.setText(f"POST /?action=CreateJob\u200b&{query}")
            self.body.set_text(exporting.body_text(labelled(job, self._token)))
        elif shown is self.tabs["report"]:
            if self._reported != (origin.notes, theme.current()):  # typing must not scroll it
                self._reported = origin.notes, theme.current()
                self.report.setHtml(report_html(origin.notes))
        elif shown is self.tabs["changes"] and origin.baseline is not None:
            self.compared.setText(tr("Compared with {origin}").format(origin=origin.title))
            self.changes.set_text(exporting.difference(origin.baseline, job) or tr("Nothing has changed."))
        elif shown is self.tabs["problems"]:
            self.problems.clear()
            colours = {"error": theme.current().danger_text, "warning": theme.current().warning_text}
            for problem in self._problems[:MAX_LISTED]:
                item = QListWidgetItem(f"{SIGNS[problem.level]} {job.wire_name(problem.place)}: {problem.text}")
                item.setForeground(QColor(colours[problem.level]))
                self.problems.addItem(item)
            if not self._problems:
                self.problems.addItem(tr("No problems found."))

    def _chosen(self, item: QListWidgetItem) -> None:
        if self._problems:
            self.place_chosen.emit(self._problems[self.problems.row(item)].place)

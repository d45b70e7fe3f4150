"""The Build view: a toolbar, the form, and the request beside it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QMenu, QPushButton, QSplitter, QVBoxLayout, QWidget

from rankscope.i18n import tr
from rankscope.jobs.checks.validation import validate
from rankscope.jobs.formats import importing
from rankscope.jobs.spec.model import Job, Problem, value_at
from rankscope.ui.pages.jobs.drafts import DraftKeeper, DraftMenu
from rankscope.ui.pages.jobs.editor import Editor, Origin
from rankscope.ui.pages.jobs.form import JobForm
from rankscope.ui.pages.jobs.service import Service
from rankscope.ui.pages.jobs.side import SidePanel
from rankscope.ui.pages.jobs.storage import Files
from rankscope.ui.pages.jobs.submission import Submission
from rankscope.ui.widgets.basics import button, label, restyle, tooltip
from rankscope.ui.widgets.menu_button import menu_button

QUEUE_REFRESH_MS = 15_000
Key = QKeySequence.StandardKey


class Builder(QWidget):
    told = Signal(str, str)
    connection_needed = Signal()

    def __init__(self, service: Service) -> None:
        super().__init__()
        self._service = service
        self.editor = editor = Editor(self)
        self.problems: list[Problem] = []
        self.files = Files(editor, service.workers, self)
        self.drafts = DraftKeeper(editor, service.workers, self)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(self._toolbar())
        self.submission = Submission(service, self.drafts, self)
        self.form, self.side = JobForm(editor, service), SidePanel()
        self.form.setMinimumWidth(480)
        splitter = QSplitter()
        splitter.setChildrenCollapsible(False)
        splitter.addWidget(self.form)
        splitter.addWidget(self.side)
        splitter.setSizes([5700, 3900])
        column.addWidget(self.submission)
        column.addWidget(splitter, 1)

        for speaker in (self.files, self.drafts, self.submission):
            speaker.told.connect(self.told)
        for signal in (editor.changed, service.changed, self.submission.changed):
            signal.connect(self._present)
        self.drafts.changed.connect(self._count_drafts)
        self.files.imported.connect(self._show_import)
        self.side.place_chosen.connect(self.form.reveal)
        self._refresh = QTimer(self, interval=QUEUE_REFRESH_MS)
        self._refresh.timeout.connect(self._refresh_queues)
        self._refresh.start()

    def start(self) -> None:
        self.drafts.restore()
        self.submission.present()

    def shutdown(self) -> None:
        self._refresh.stop()
        self.drafts.flush()

    def _toolbar(self) -> QHBoxLayout:
        files, editor = self.files, self.editor
        self.new_button = self._menu(
            tr("New Job"),
            self._action(tr("Empty job"), self.new_job),
            *(self._action(tr(title), partial(self.new_job, name)) for name, title in importing.TEMPLATES.items()),
        )
        self.draft_menu = DraftMenu(self.drafts, editor, self)
        self.drafts_button = menu_button(tr("Drafts"), self.draft_menu)
        self.save_button = self._menu(
            tr("Save"),
            self._action(tr("Save"), files.save, Key.Save),
            self._action(tr("Save As…"), files.save_as, Key.SaveAs),
            self._action(tr("Export Request Body…"), files.export_body),
            self._action(tr("Export Python Script…"), files.export_script),
            self._action(tr("Copy Request Body"), files.copy_body),
            self._action(tr("Copy Python Script"), files.copy_script),
        )
        self._action(tr("Paste"), files.paste, Key.Paste)
        self._action(tr("Undo"), editor.undo, Key.Undo)
        self._action(tr("Redo"), editor.redo, Key.Redo)
        self.open_button = button(tr("Open…"), files.choose_file)
        self.paste_button = button(tr("Paste"), files.paste)
        self.paste_button.setToolTip(tooltip(tr("Import the job on the clipboard, as JSON or YAML")))
        self.undo_button, self.redo_button = button(tr("Undo"), editor.undo), button(tr("Redo"), editor.redo)
        self.offered = QComboBox()
        self.offered.setAccessibleName(tr("Job in the file"))
        self.offered.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.offered.setMaximumWidth(300)
        self.offered.activated.connect(files.offer)
        self._offered: object = None
        self.verdict = label()
        self.submit_button = button(tr("Submit…"), self.submit, "primary")
        row = QHBoxLayout()
        row.setContentsMargins(10, 8, 10, 8)
        row.setSpacing(6)
        for widget in (self.new_button, self.open_button, self.paste_button, self.save_button, self.drafts_button):
            row.addWidget(widget)
        row.addSpacing(8)
        row.addWidget(self.undo_button)
        row.addWidget(self.redo_button)
        row.addSpacing(8)
        row.addWidget(self.offered, 100)
        row.addStretch(1)
        row.addWidget(self.verdict)
        row.addSpacing(6)
        row.addWidget(self.submit_button)
        return row

    def _action(self, text: str, act: Callable[[], object], keys: Key | None = None) -> QAction:
        action = QAction(text, self)
        action.triggered.connect(lambda: act())
        if keys is not None:
            action.setShortcuts(keys)
            action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            self.addAction(action)
        return action

    def _menu(self, text: str, *actions: QAction) -> QPushButton:
        menu = QMenu(self)
        menu.addActions(actions)
        return menu_button(text, menu)

    def new_job(self, template: str = "") -> None:
        job, before = importing.template(template) if template else Job(), self.editor.job
        job = job.sent_to(before.target) if before.pool and before.queue else job
        self.load(job, Origin(as_offered=job) if template else Origin.blank())
        self.told.emit("", "info")

    def load(self, job: Job, origin: Origin, tab: str = "request") -> None:
        self.editor.load(job, origin)
        self._show(tab)

    def submit(self) -> None:
        if errors := [problem for problem in self.problems if problem.level == "error"]:
            self.editor.origin.unreached.clear()
            self._present()
            self.side.show_tab("problems")
            self.form.reveal(errors[0].place)
        elif self._service.client is None:
            self.connection_needed.emit()
        else:
            self.submission.confirm(self.editor.job, self.problems, self.editor.origin)

    def _count_drafts(self) -> None:
        count = len(self.drafts.named)
        self.drafts_button.setText(tr("Drafts ({count})").format(count=count) if count > 1 else tr("Drafts"))

    def _show(self, tab: str) -> None:
        self.side.show_tab(tab)
        self.form.area.verticalScrollBar().setValue(0)

    def _show_import(self) -> None:
        self._show("report" if self.editor.origin.notes else "request")

    def _refresh_queues(self) -> None:
        if self.isVisible():
            self._service.refresh_queues(self.editor.job.pool)

    def _present(self) -> None:
        job, origin = self.editor.job, self.editor.origin
        if (target := self._service.resolved(job.target)) != job.target:
            self.editor.amend(job.sent_to(target))
            return
        self.problems = validate(job, needs_pool=True)
        origin.unreached -= {place for place in origin.unreached if value_at(job, place)}
        self.form.present(job, [problem for problem in self.problems if problem.place not in origin.unreached])
        self.side.present(job, origin, self.problems, self.submission.token)
        self.undo_button.setEnabled(self.editor.can_undo)
        self.redo_button.setEnabled(self.editor.can_redo)
        self.submit_button.setEnabled(not self.submission.running)

        errors = sum(problem.level == "error" for problem in self.problems)
        if errors and all(problem.place in origin.unreached for problem in self.problems):
            text, role = tr("To fill in: {count}").format(count=errors), "muted"
        elif errors:
            text, role = tr("✕ To fix: {count}").format(count=errors), "error"
        elif self.problems:
            text, role = tr("⚠ Warnings: {count}").format(count=len(self.problems)), "warning"
        else:
            text, role = tr("✓ Ready"), "success"
        self.verdict.setText(text)
        restyle(self.verdict, "role", role)

        if origin.offered is not self._offered:
            self._offered, count = origin.offered, len(origin.offered)
            self.offered.clear()
            self.offered.addItems([f"{at}/{count}  {each.job.name}" for at, each in enumerate(origin.offered, 1)])
        self.offered.setCurrentIndex(origin.position)
        self.offered.setVisible(len(origin.offered) > 1)

"""The named drafts: every job that enters the form becomes one, so that nothing replaces unsaved work."""

import itertools
from collections.abc import Callable
from datetime import datetime
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.jobs.drafts import Draft, DraftShelf, DraftStore, NamedDraft
from rankscope.jobs.service.submitting import Ticket
from rankscope.jobs.spec.model import Job, Target
from rankscope.jobs.spec.secrets import scrub
from rankscope.ui.pages.jobs.dialogs import ConfirmDialog
from rankscope.ui.pages.jobs.editor import Editor, Origin
from rankscope.ui.state.workers import LatestJob, Workers

DRAFT_DELAY_MS = 400
DRAFTS_IN_A_MENU = 20


def _is_empty(job: Job) -> bool:
    return job.sent_to(Target()) == Job()


class DraftKeeper(QObject):
    """Saves the drafts shortly after each edit, along with the submissions whose outcome is still unknown."""

    told = Signal(str, str)
    changed = Signal()  # which drafts there are
    unwritable = Signal(object)  # the OSError

    def __init__(self, editor: Editor, workers: Workers, parent: QObject) -> None:
        super().__init__(parent)
        self._editor, self._store, self._shelf, self._revisions = editor, DraftStore(), DraftShelf(), itertools.count()
        self.unsettled: list[Ticket] = []
        self.named: dict[str, NamedDraft] = {}  # with their secrets, for as long as the app runs
        self._origins: dict[str, Origin] = {}
        self._shown = editor.origin
        self._kept: object = self._state()
        self._saving = LatestJob(workers, self, quiet=True)
        self._saving.failed.connect(self._failed)
        self._timer = QTimer(self, singleShot=True, interval=DRAFT_DELAY_MS)
        self._timer.timeout.connect(self._save)
        editor.changed.connect(self._follow)

    def restore(self) -> None:
        last = None
        try:
            self.named = self._shelf.load()
            last = self._store.load()
        except InputError as problem:
            self.told.emit(str(problem), "warning")
        except OSError as problem:
            self.unwritable.emit(problem)
        self.unsettled = list(last.unsettled) if last else []
        if last is not None:
            same = [key for key, draft in self.newest_first() if draft.job == last.job]
            self._editor.start_with(last.job, self._origin(same[0]) if same else self._editor.origin)
            if same or _is_empty(last.job):
                self._kept = self._state()
            if not _is_empty(last.job):
                self.told.emit(tr("Your last draft is back. Choose New Job to start afresh."), "info")
        for file in self._shelf.unreadable[:1]:
            self.told.emit(tr("The draft {file} cannot be read, and is left as it is.").format(file=file), "warning")
        self.changed.emit()

    def take_over(self, previous: "DraftKeeper") -> None:
        self.named, self._origins, self._shown = previous.named, previous._origins, previous._shown
        self._store, self._shelf, self._revisions = previous._store, previous._shelf, previous._revisions
        self.unsettled = previous.unsettled

    def newest_first(self) -> list[tuple[str, NamedDraft]]:
        return sorted(self.named.items(), key=lambda item: -item[1].edited_s)

    def open(self, key: str) -> None:
        self._editor.load(self.named[key].job, self._origin(key))

    def rename(self, name: str) -> None:
        self._editor.origin.name = scrub(" ".join(name.split()))
        self._follow()

    def duplicate(self) -> None:
        origin = self._editor.origin
        name = tr("{name} (copy)").format(name=self.named[origin.draft].title)
        self._editor.load(self._editor.job, Origin(origin.title, origin.baseline, name=name, parent=origin.parent))

    def delete(self) -> None:
        """Delete the draft in the form, which Undo brings back."""
        key = self._editor.origin.draft
        self._editor.load(Job().sent_to(self._editor.job.target), Origin.blank())
        self.named.pop(key, None)
        self.changed.emit()

    def _origin(self, key: str) -> Origin:
        draft = self.named[key]
        stored = Origin(draft.source, draft.baseline, draft=key, name=draft.name, parent=draft.parent)
        return self._origins.setdefault(key, stored)

    def _follow(self) -> None:
        job, origin, before = self._editor.job, self._editor.origin, self._shown
        if origin is not before:
            left = self.named.get(before.draft)
            if left and not left.name and left.job == before.as_offered:
                del self.named[before.draft]
            for key, other in list(self.named.items()):  # the same file, opened again
                if (
                    key != origin.draft
                    and not (other.name or origin.name)
                    and (other.job, other.parent) == (job, origin.parent)
                ):
                    del self.named[key]
        self._shown = self._origins[origin.draft] = origin
        known = self.named.get(origin.draft)
        if _is_empty(job) and not origin.name:
            self.named.pop(origin.draft, None)
        elif known is None or (known.job, known.name) != (job, origin.name):
            self.named[origin.draft] = NamedDraft(
                job=job, name=origin.name, source=origin.title, baseline=origin.baseline, parent=origin.parent
            )
        self.touch()
        self.changed.emit()

    def touch(self) -> None:
        if not self._timer.isActive():  # steady typing must not put it off for ever
            self._timer.start()

    def saver(self) -> Callable[[], None]:
        """A function that saves the drafts as they are now, from any thread."""
        self._kept = current, named = self._state()
        revision, store, shelf = next(self._revisions), self._store, self._shelf

        def save() -> None:
            try:
                shelf.save(named, revision)
            finally:
                store.save(current, revision)

        return save

    def flush(self) -> None:
        self._timer.stop()
        try:
            if self._state() != self._kept or self._saving.running:
                self.saver()()
        except OSError as problem:
            self._failed(problem)

    def _state(self) -> tuple[Draft, dict[str, NamedDraft]]:
        return Draft(job=self._editor.job, unsettled=tuple(self.unsettled)), dict(self.named)

    def _save(self) -> None:
        if self._state() != self._kept:
            save = self.saver()
            self._saving.start(lambda _: save())

    def _failed(self, problem: Exception) -> None:
        self._kept = None  # closing tries once more
        self.unwritable.emit(problem)


class DraftMenu(QMenu):
    def __init__(self, drafts: DraftKeeper, editor: Editor, parent: QWidget) -> None:
        super().__init__(parent)
        self._drafts, self._editor, self._widget = drafts, editor, parent
        self.aboutToShow.connect(self.fill)

    def fill(self) -> None:
        self.clear()
        for older in self.findChildren(QMenu):
            older.deleteLater()
        current = self._editor.origin.draft
        for text, act in (
            (tr("Rename Draft…"), self._rename),
            (tr("Duplicate Draft"), self._drafts.duplicate),
            (tr("Delete Draft…"), self._delete),
        ):
            self.addAction(text, act).setEnabled(current in self._drafts.named)
        self.addSeparator()
        menu: QMenu = self
        for at, (key, draft) in enumerate(self._drafts.newest_first()):
            if at and not at % DRAFTS_IN_A_MENU:
                menu = menu.addMenu(tr("Older"))
            title = " ".join(draft.title.split())[:60].replace("&", "&&")
            edited = datetime.fromtimestamp(draft.edited_s).strftime("%Y-%m-%d %H:%M")
            action = menu.addAction(f"{title}\t{edited}", partial(self._drafts.open, key))
            action.setCheckable(True)
            action.setChecked(key == current)

    def _rename(self) -> None:
        dialog = ConfirmDialog(self._widget, tr("Rename this draft"), tr("Rename"))
        name = QLineEdit(self._drafts.named[self._editor.origin.draft].title, maxLength=200)
        name.setAccessibleName(tr("Name"))
        name.selectAll()
        dialog.form.addRow(name)
        dialog.action_button.setDefault(True)
        dialog.accepted.connect(lambda: self._drafts.rename(name.text()))
        dialog.open()
        name.setFocus()

    def _delete(self) -> None:
        facts = [(tr("Name"), self._drafts.named[self._editor.origin.draft].title)]
        dialog = ConfirmDialog(self._widget, tr("Delete this draft?"), tr("Delete draft"), facts)
        dialog.accepted.connect(self._drafts.delete)
        dialog.open()

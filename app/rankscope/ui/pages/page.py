"""What every tab of the window has in common."""

from pathlib import Path
from typing import Self

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from rankscope.i18n import tr
from rankscope.profiles.model import ClusterProfile
from rankscope.ui import theme
from rankscope.ui.state.session import Document, Session
from rankscope.ui.widgets.basics import EmptyState


class Page(QWidget):
    """A tab. The window builds it the first time that it is needed."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        theme.dress(self)

    @property
    def shows_loading(self) -> bool:
        """Whether to stay in view when a profile is dropped, although the page does not show profiles."""
        return False

    @property
    def holds_entries(self) -> bool:
        """Whether it has anything of the user's that the session does not, for `take_over`."""
        return True

    def receive(self, request: object) -> None:
        """Act on what another page passed to `Session.go_to`."""

    def wants(self, path: Path) -> bool:
        """Whether a file that is dropped while this page is in view is for it, although another page opens it too."""
        return False

    def open_file(self, path: Path) -> None:
        """Open a dropped file that belongs to this page."""

    def take_over(self, previous: Self) -> None:
        """Carry on from the page that this one replaces, already shut down, because the language changed."""

    def may_close(self) -> bool:
        """Ask the user, if closing the window would lose something."""
        return True

    def shutdown(self) -> None:
        """Stop timers and processes; the window is closing."""


class ProfilePage(Page):
    """A tab that shows the current profile. It redraws only while it is visible."""

    shows_hangs = False  # whether it has anything to show of a job that left dumps and no profile

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.empty = EmptyState()
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self.empty)
        self._stale = True
        self._presented: ClusterProfile | None = None
        session.changed.connect(self.invalidate)
        session.selection_changed.connect(self.invalidate)

    @property
    def holds_entries(self) -> bool:
        return False

    def set_content(self, content: QWidget) -> None:
        self._stack.addWidget(content)

    def present(self, document: Document) -> None:
        """Draw a document whose `profile` is loaded, or call `explain`. Runs on any change, so skip what is drawn."""
        raise NotImplementedError

    def forget(self) -> None:
        """Drop every reference to the profile that was shown, so that its memory is freed."""

    def retire(self) -> None:
        """Stop following the session; the page is about to be deleted."""
        self.session.changed.disconnect(self.invalidate)
        self.session.selection_changed.disconnect(self.invalidate)
        self._presented = None
        self.forget()

    def explain(self, title: str, hint: str = "") -> None:
        """Show what is missing, and how to capture it, in place of the content."""
        self.empty.set_text(title, hint)
        self._stack.setCurrentIndex(0)

    def invalidate(self) -> None:
        self._stale = True
        document = self.session.current
        # A hidden page would otherwise keep a closed profile in memory.
        left_behind = self._presented is not None and self._presented not in self.session.profiles()
        if document is None or document.profile is None or (left_behind and not self.isVisible()):
            self._presented = None
            self.forget()
        if self.isVisible():
            self.refresh()

    def refresh(self) -> None:
        self._stale = False
        document = self.session.current
        if document is None:
            self.explain(tr("No profile is open"), tr("Drop a cluster profile on the window, or use File > Open."))
        elif document.profile is not None and document.profile.hang and not self.shows_hangs:
            hint = tr("These are the dumps or logs of a hung job, and the Summary shows all that they hold.")
            self.explain(tr("This page needs a profile"), hint)
        elif document.profile is not None:
            self._stack.setCurrentIndex(1)
            self._presented = document.profile
            self.present(document)
        elif document.problem:
            self.explain(tr("{name} was not opened").format(name=document.title), document.problem)
        else:
            self.explain(tr("Loading {name}…").format(name=document.title))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._stale:
            self.refresh()

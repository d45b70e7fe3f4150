"""Remembers the profiles that were opened, and gives each its strategy and its baseline back."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from rankscope.i18n import tr
from rankscope.strategy import Strategy, StrategyError
from rankscope.ui.state.loader import Loader
from rankscope.ui.state.session import Document, Session
from rankscope.workspace.opening import is_demo
from rankscope.workspace.settings import SettingsStore

LISTED = 10


def place_of(paths: tuple[Path, ...]) -> str:
    """Where a profile is, briefly."""
    if is_demo(paths):
        return tr("built in")
    folder, home = paths[0].parent, Path.home()
    return str("~" / folder.relative_to(home) if folder.is_relative_to(home) else folder)


class Recents(QObject):
    changed = Signal()

    def __init__(self, session: Session, loader: Loader, store: SettingsStore) -> None:
        super().__init__(session)
        self._session, self._loader, self._store = session, loader, store
        self._strategies: dict[Document, Strategy | None] = {}  # as last remembered
        self._followed: Document | None = None
        # A baseline that the user chose holds for every profile; one that came back holds for its own profile.
        self._chosen: Document | None = None
        loader.added.connect(self._restore)
        loader.opened.connect(self._remember)
        session.baseline_chosen.connect(self._choose_baseline)
        session.changed.connect(self._follow)

    def listed(self) -> list[tuple[Path, ...]]:
        return [tuple(map(Path, each.paths)) for each in self._store.settings.recent[:LISTED]]

    def forget(self, paths: tuple[Path, ...]) -> None:
        self._store.forget(paths)
        self.changed.emit()

    def clear(self) -> None:
        self._store.set(recent=[])
        self.changed.emit()

    def _restore(self, document: Document) -> None:
        record = self._store.settings.profile(document.paths)
        if record and record.strategy:
            with suppress(StrategyError):
                self._session.restore_strategy(document, Strategy.from_dict(record.strategy))
        self._strategies[document] = document.strategy
        if record and record.baseline and document is self._session.current and self._chosen is None:
            paths = list(map(Path, record.baseline))
            self._session.restore_baseline(self._loader.find(paths) or self._loader.open(paths, show=False))

    def _remember(self, document: Document) -> None:
        self._store.remember(document.paths)
        # A baseline that loads in the background must not push its profile from the top.
        current = self._session.current
        if current and current is not document and current.profile:
            self._store.remember(current.paths)
        self._follow()
        self.changed.emit()

    def _choose_baseline(self, former: Document | None) -> None:
        self._chosen = self._session.baseline
        for document in self._session.documents:
            record = self._store.settings.profile(document.paths)
            if record and (document is self._chosen or (former and record.baseline == list(map(str, former.paths)))):
                self._record(document, baseline=[])
        self._follow()

    def _follow(self) -> None:
        session, current = self._session, self._session.current
        self._strategies = {each: known for each, known in self._strategies.items() if each in session.documents}
        if self._chosen is not session.baseline:
            self._chosen = None
        switched, self._followed = current is not self._followed, current
        if current is None:
            return
        if current.strategy != self._strategies.get(current, current.strategy):
            self._strategies[current] = current.strategy
            self._record(current, strategy=current.strategy.to_dict() if current.strategy else None)
        if current is session.baseline:
            return
        if self._chosen is not None:
            self._record(current, baseline=list(map(str, self._chosen.paths)))
        elif switched:
            record = self._store.settings.profile(current.paths)
            session.restore_baseline(self._loader.find(list(map(Path, record.baseline))) if record else None)

    def _record(self, document: Document, **values: object) -> None:
        record = self._store.settings.profile(document.paths)
        differs = record is None or any(getattr(record, name) != value for name, value in values.items())
        if differs and (record or document.profile):
            self._store.remember(document.paths, **values)
            self.changed.emit()

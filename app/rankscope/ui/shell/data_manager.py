"""The panel on the left: open profiles, their captures and their ranks."""

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QColor, QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QFrame, QHeaderView, QMenu, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from rankscope.formatting import ranks_text
from rankscope.i18n import tr
from rankscope.ui import theme
from rankscope.ui.state.loader import Loader
from rankscope.ui.state.session import Document, Session
from rankscope.ui.widgets.basics import button, fill_combo, label, tooltip

_RANK = Qt.ItemDataRole.UserRole
_UNFOLDED_ONCE = Qt.ItemDataRole.UserRole + 1  # after that, folding is the user's business
EXPANDED_UP_TO = 128  # ranks
UNFOLDED_BESIDE_ANOTHER = 8  # ranks


class DataManager(QFrame):
    import_requested = Signal()

    def __init__(self, session: Session, loader: Loader) -> None:
        super().__init__()
        self._session, self._loader = session, loader
        self._items: dict[Document, QTreeWidgetItem] = {}
        self._filled: dict[Document, object] = {}
        self.setObjectName("panel")
        self.setMinimumWidth(200)
        header = QFrame()
        header.setObjectName("band")
        header.setFixedHeight(36)
        QVBoxLayout(header).addWidget(label(tr("Data Manager"), "strong"))
        self.captures = QComboBox()
        self.captures.setAccessibleName(tr("Capture"))
        self.captures.setToolTip(tooltip(tr("The captures found in this profile, newest first")))
        self.captures.activated.connect(self._choose_capture)
        self.tree = QTreeWidget()
        self.tree.setAccessibleName(tr("Open profiles"))
        self.tree.setColumnCount(2)
        self.tree.setHeaderHidden(True)
        self.tree.setUniformRowHeights(True)
        self.tree.setIndentation(16)
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.tree.setColumnWidth(1, 78)
        self.tree.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.tree.customContextMenuRequested.connect(self._show_menu)
        self.tree.currentItemChanged.connect(self._choose)
        self.tree.itemExpanded.connect(self._fill)
        delete = QShortcut(QKeySequence.StandardKey.Delete, self.tree)
        delete.setContext(Qt.ShortcutContext.WidgetShortcut)
        delete.activated.connect(self._close)
        self._hint = label(tr("Open profiles and their ranks are listed here."), "muted", wrap=True)
        body = QWidget()
        inner = QVBoxLayout(body)
        for widget in (button(tr("Import Data"), self.import_requested.emit), self.captures, self._hint, self.tree):
            inner.addWidget(widget)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(header)
        column.addWidget(body)
        session.changed.connect(self.refresh)
        theme.notifier.changed.connect(self._recolour)
        self.refresh()

    def refresh(self) -> None:
        session = self._session
        self.tree.blockSignals(True)
        for document in set(self._items) - set(session.documents):
            self.tree.takeTopLevelItem(self.tree.indexOfTopLevelItem(self._items.pop(document)))
            self._filled.pop(document, None)
        for document in session.documents:
            if document not in self._items:
                # Or the first one's ranks would push the newcomer out of sight.
                for each in self._items.values():
                    each.setExpanded(each.isExpanded() and each.childCount() <= UNFOLDED_BESIDE_ANOTHER)
                self._items[document] = QTreeWidgetItem(self.tree, [document.title])
                self._items[document].setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
            item = self._items[document]
            item.setText(0, document.title)
            item.setText(1, self._state(document))
            item.setFirstColumnSpanned(not item.text(1))
            item.setForeground(1, QColor(theme.current().muted))
            item.setToolTip(0, tooltip("\n".join([*map(str, document.paths[:10]), document.problem]).strip()))
            if document.profile and not item.data(0, _UNFOLDED_ONCE):
                item.setData(0, _UNFOLDED_ONCE, True)
                item.setExpanded(len(document.profile.ranks) <= EXPANDED_UP_TO and len(session.documents) == 1)
            if item.isExpanded():
                self._fill(item)
            elif self._filled.get(document) is not document.analysis:
                self._filled.pop(document, None)
        if session.current and self._document_of(self.tree.currentItem()) is not session.current:
            self.tree.setCurrentItem(self._items[session.current])
        self.tree.blockSignals(False)
        captures, chosen = (session.current.captures, session.current.capture) if session.current else ((), 0)
        fill_combo(self.captures, [(each.label, at) for at, each in enumerate(captures)], chosen)
        self.captures.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._hint.setVisible(not session.documents)
        self.captures.setVisible(len(captures) > 1)

    def _recolour(self) -> None:
        self._filled.clear()
        self.refresh()

    def _state(self, document: Document) -> str:
        if self._loader.is_loading(document):
            return tr("loading…")
        if document.problem:
            return tr("stopped")
        return tr("baseline") if document is self._session.baseline else ""

    def _fill(self, item: QTreeWidgetItem) -> None:
        document = self._document_of(item)
        if document is None or (document in self._filled and self._filled[document] is document.analysis):
            return
        analysis = self._filled[document] = document.analysis
        item.takeChildren()
        if analysis is None:
            return
        culprits = analysis.verdict.culprits if analysis.verdict else set()
        muted, danger = QColor(theme.current().muted), QColor(theme.current().danger_text)
        rank_text, slow_text, children = tr("Rank {rank}"), tr("Rank {rank}  ▲ slow"), []
        if analysis.profile.hang:
            slow_text = tr("Rank {rank}  ▲ hang")
        for rank, info in analysis.profile.rank_info.items():
            child = QTreeWidgetItem([(slow_text if rank in culprits else rank_text).format(rank=rank), info.host_name])
            child.setData(0, _RANK, rank)
            child.setToolTip(0, tooltip(f"{info.source}\n{info.path}"))
            child.setForeground(1, muted)
            if rank in culprits:
                child.setForeground(0, danger)
            children.append(child)
        if missing := analysis.profile.missing_ranks:
            children.append(QTreeWidgetItem([tr("Missing: {ranks}").format(ranks=ranks_text(missing, 6))]))
            children[-1].setForeground(0, QColor(theme.current().warning_text))
        item.addChildren(children)

    def _document_of(self, item: QTreeWidgetItem | None) -> Document | None:
        top = item and (item.parent() or item)
        return next((document for document, each in self._items.items() if each is top), None)

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        if item is not None:
            rank = item.data(0, _RANK)
            self._session.set_current(self._document_of(item))
            if rank is not None:
                self._session.select(ranks=(rank,))

    def _choose_capture(self, position: int) -> None:
        if self._session.current and position != self._session.current.capture:
            self._loader.reload(self._session.current, position, use_cache=True)

    def _close(self) -> None:
        if document := self._document_of(self.tree.currentItem()):
            self._loader.close(document)

    def _show_menu(self, position: QPoint) -> None:
        document = self._document_of(self.tree.itemAt(position) or self.tree.currentItem())
        if document is None:
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if document is self._session.baseline:
            menu.addAction(tr("Clear Baseline"), lambda: self._session.set_baseline(None))
        else:
            menu.addAction(tr("Set as Baseline"), lambda: self._session.set_baseline(document))
        menu.addAction(tr("Reload"), lambda: self._loader.reload(document))
        menu.addAction(tr("Close"), lambda: self._loader.close(document))
        menu.popup(self.tree.viewport().mapToGlobal(position))

"""The page itself: five tabs, each built when it is first needed."""

from pathlib import Path
from typing import Any, Self

from PySide6.QtWidgets import QMessageBox, QTabWidget, QVBoxLayout, QWidget

from rankscope.i18n import mark, tr
from rankscope.scheduling.recognise import kind_of
from rankscope.ui.pages.page import Page
from rankscope.ui.state.session import Session

WORK, PLAN, QUANTIZATION, SERVING, EVENTS = range(5)
_TITLES = {
    WORK: mark("App's Work"),
    PLAN: mark("Run a Plan"),
    QUANTIZATION: mark("Quantization Plan"),
    SERVING: mark("Size a Serving Pool"),
    EVENTS: mark("Follow a Run"),
}


class SchedulersPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._built: dict[int, Any] = {}
        self.tabs = QTabWidget()
        for _, title in sorted(_TITLES.items()):
            holder = QWidget()
            QVBoxLayout(holder).setContentsMargins(0, 0, 0, 0)
            self.tabs.addTab(holder, tr(title))
        self.tabs.currentChanged.connect(self.tab)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.tabs)
        self.tab(WORK)

    @property
    def shows_loading(self) -> bool:
        return self.tabs.currentIndex() == WORK

    def tab(self, index: int) -> Any:
        """Show a tab. A new one opens its example, if it has one."""
        if index not in self._built:
            tab = self._build(index)
            if index not in (WORK, EVENTS):
                tab.open_example()
        self.tabs.setCurrentIndex(index)
        return self._built[index]

    def take_over(self, previous: Self) -> None:
        for index, tab in previous._built.items():
            (self._built.get(index) or self._build(index)).take_over(tab)
        self.tab(previous.tabs.currentIndex())

    def _build(self, index: int) -> Any:
        self._built[index] = tab = _tab_class(index)(self.session.workers)
        self.tabs.widget(index).layout().addWidget(tab)  # type: ignore[union-attr]
        return tab

    def open_file(self, path: Path) -> None:
        kind = kind_of(path)
        if kind == "events":
            self.tab(EVENTS).open_events(path)
        elif kind == "config":
            self.tab(SERVING).open_config(path)
        elif kind == "model":
            self.tab(QUANTIZATION).open_model(path)
        elif kind == "trace" or (kind is None and path.suffix.lower() in (".csv", ".tsv", ".jsonl")):
            self.tab(SERVING).open_trace(path)
        else:
            self.tab(PLAN).open_plan(path)

    def may_close(self) -> bool:
        if PLAN not in self._built or not self._built[PLAN].running_commands:
            return True
        question = tr("A plan is running. Stop its tasks? You can resume it later.")
        buttons = QMessageBox.StandardButton
        return QMessageBox.question(self, tr("Stop the Plan"), question, defaultButton=buttons.No) == buttons.Yes

    def shutdown(self) -> None:
        for tab in self._built.values():
            tab.shutdown()


def _tab_class(index: int) -> type:
    if index == WORK:
        from rankscope.ui.pages.schedulers.work_tab import WorkTab

        return WorkTab
    if index == PLAN:
        from rankscope.ui.pages.schedulers.plan_tab import PlanTab

        return PlanTab
    if index == EVENTS:
        from rankscope.ui.pages.schedulers.events_tab import EventsTab

        return EventsTab
    if index == QUANTIZATION:
        from rankscope.ui.pages.schedulers.quantization_tab import QuantizationTab

        return QuantizationTab
    from rankscope.ui.pages.schedulers.serving_tab import ServingTab

    return ServingTab

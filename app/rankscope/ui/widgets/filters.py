"""Controls bound to the selection that all pages share."""

from PySide6.QtWidgets import QComboBox

from rankscope.i18n import tr
from rankscope.ui.state.session import Session
from rankscope.ui.widgets.basics import fill_combo


class StepFilter(QComboBox):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._steps: list[int] | None = None
        self.currentIndexChanged.connect(self._choose)

    def show_steps(self, steps: list[int]) -> None:
        step = self._session.selection.step
        if steps != self._steps or step != self.currentData():
            self._steps = steps
            fill_combo(self, [(tr("All"), None), *((str(each), each) for each in steps)], step)

    def _choose(self) -> None:
        self._session.select(step=self.currentData())

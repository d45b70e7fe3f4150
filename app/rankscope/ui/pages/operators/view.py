"""What the page's views share: each is worked out on a worker, and only while it is the one in sight."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedLayout, QVBoxLayout, QWidget

from rankscope.diagnosis.analysis import Analysis
from rankscope.diagnosis.views.operators.calls import GroupBy
from rankscope.i18n import tr
from rankscope.profiles.model import ClusterProfile
from rankscope.progress import Progress
from rankscope.ui.state.session import Session
from rankscope.ui.state.workers import LatestJob
from rankscope.ui.widgets.basics import EmptyState, button


class OperatorQuestion(NamedTuple):
    """A field that a view does not depend on keeps its default, so that changing it redraws nothing."""

    analysis: Analysis
    ranks: tuple[int, ...] = ()
    step: int | None = None
    by: GroupBy = GroupBy.TYPE
    baseline: ClusterProfile | None = None
    baseline_step: int | None = None


class OperatorView(QWidget):
    answered = Signal()
    filters: tuple[str, ...] = ("ranks", "step", "by")  # the page's controls that apply
    needs_verdict = False

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.asked: OperatorQuestion | None = None
        self.empty, content, waiting = EmptyState(), QWidget(), QWidget()
        self.body = QVBoxLayout(content)
        self.body.setContentsMargins(20, 10, 20, 10)
        self.body.setSpacing(8)
        self._again = button(tr("Try Again"), self.ask_again, "link")
        around = QVBoxLayout(waiting)
        around.addWidget(self.empty)
        around.addWidget(self._again)
        self._stack = QStackedLayout(self)
        self._stack.addWidget(waiting)
        self._stack.addWidget(content)
        self._job = LatestJob(session.workers, self)
        self._job.done.connect(self._show)
        self._job.failed.connect(self._fail)
        self._job.cancelled.connect(self._stopped)

    def work(self, question: OperatorQuestion) -> Callable[[Progress], Any]:
        """What the worker runs."""
        raise NotImplementedError

    def draw(self, question: OperatorQuestion, answer: Any) -> None:
        """Show the worker's result, or call `explain`."""
        raise NotImplementedError

    def clear(self) -> None:
        """Let go of the profile."""

    @property
    def is_explaining(self) -> bool:
        return self._stack.currentIndex() == 0

    def ask(self, question: OperatorQuestion) -> None:
        question = OperatorQuestion(question.analysis, **{name: getattr(question, name) for name in self.filters})
        if question == self.asked:
            return
        if self.asked is None or self.asked.analysis.profile is not question.analysis.profile:
            self.forget()
            self.explain(tr("Reading operators…"))
        if self.needs_verdict and question.analysis.verdict is None:
            problem = self.session.current.problem if self.session.current else ""
            self.explain(tr("The operations are not matched yet"), problem or tr("The analysis is running."))
        else:
            self.asked = question
            self._job.start(self.work(question))

    def ask_again(self) -> None:
        if self.asked is not None:
            self._job.start(self.work(self.asked))

    def forget(self) -> None:
        self.asked = None
        self._job.cancel()
        self.clear()

    def explain(self, title: str, hint: str = "", *, retry: bool = False) -> None:
        self.empty.set_text(title, hint)
        self._again.setVisible(retry)
        self._stack.setCurrentIndex(0)

    def _show(self, answer: object) -> None:
        if self.asked is not None:
            self._stack.setCurrentIndex(1)
            self.draw(self.asked, answer)
            self.answered.emit()

    def _fail(self, error: Exception) -> None:
        self.explain(tr("The operators could not be read"), str(error), retry=True)

    def _stopped(self) -> None:
        if self.asked is not None:
            self.explain(tr("Reading the operators was cancelled"), retry=True)

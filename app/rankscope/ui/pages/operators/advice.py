"""Advice on single operators, with what following it would regain."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from rankscope.diagnosis.views.operators.advice import OperatorAdvice, no_advice_text, operator_advice
from rankscope.diagnosis.views.operators.calls import readable_name
from rankscope.formatting import percent_text
from rankscope.i18n import tr
from rankscope.progress import Progress
from rankscope.ui.pages.operators.view import OperatorQuestion, OperatorView
from rankscope.ui.state.session import Session
from rankscope.ui.widgets.basics import Notice, Section, button, clear_layout, flow, label, scrolling

MAX_LINK_LENGTH = 48


class AdviceView(OperatorView):
    operator_requested = Signal(object)  # its key by type
    filters = ()
    needs_verdict = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.sections: list[Section] = []
        holder = QWidget()
        self._list = QVBoxLayout(holder)
        for layout in (self._list, self.body):
            layout.setContentsMargins(0, 0, 0, 0)
            layout.setSpacing(0)
        self.body.addWidget(scrolling(holder))

    def work(self, question: OperatorQuestion) -> Callable[[Progress], Any]:
        return partial(operator_advice, question.analysis)

    def draw(self, question: OperatorQuestion, answer: list[OperatorAdvice] | None) -> None:
        clear_layout(self._list)
        self.sections = list(map(self._section, answer or ()))
        for section in self.sections:
            self._list.addWidget(section)
        if not answer:
            self.explain(tr("There is no advice on single operators"), no_advice_text(replayed=answer is not None))

    def _section(self, advice: OperatorAdvice) -> Section:
        section = Section(advice.headline, label(" ".join(advice.evidence), wrap=True))
        gain = tr("Regains up to {share} of step time").format(share=percent_text(advice.recoverable_fraction))
        section.tools.addWidget(label(gain, "strong"))
        links = [
            button(readable_name(key.name)[:MAX_LINK_LENGTH], partial(self.operator_requested.emit, key), "link")
            for key in advice.operators
        ]
        if links:
            section.body.addWidget(flow(label(tr("Most to gain in"), "muted"), *links))
        section.body.addWidget(Notice(advice.advice, "advice"))
        return section

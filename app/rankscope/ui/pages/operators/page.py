"""Ties the filters and the views to the session."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QStackedWidget, QTabBar, QVBoxLayout, QWidget

from rankscope.diagnosis.findings import Cause, Finding
from rankscope.diagnosis.views.operators.calls import GroupBy, OperatorKey
from rankscope.errors import InputError
from rankscope.formatting import parse_ranks, ranks_text
from rankscope.i18n import mark, tr
from rankscope.profiles.hints import Recordable, capture_hint
from rankscope.ui.pages.operators.advice import AdviceView
from rankscope.ui.pages.operators.experts import ExpertsView
from rankscope.ui.pages.operators.rates import RatesView
from rankscope.ui.pages.operators.tables import BaselineView, ListingView, PeersView, TotalsView
from rankscope.ui.pages.operators.view import OperatorQuestion, OperatorView
from rankscope.ui.pages.page import ProfilePage
from rankscope.ui.state.session import Document, Session
from rankscope.ui.widgets.basics import Notice, button, fill_combo, flow, labelled, restyle
from rankscope.ui.widgets.filters import StepFilter
from rankscope.ui.widgets.steps import fill_steps

VIEWS: dict[str, tuple[str, Callable[[Session], OperatorView]]] = {
    "totals": (mark("Totals"), TotalsView),
    "peers": (mark("Against Peers"), PeersView),
    "baseline": (mark("Against Baseline"), BaselineView),
    "rates": (mark("FLOP/s and MFU"), RatesView),
    "advice": (mark("Advice"), AdviceView),
    "experts": (mark("Expert Load"), ExpertsView),
}
_GROUPINGS = {
    GroupBy.TYPE: mark("Type"),
    GroupBy.NAME: mark("Kernel name"),
    GroupBy.SHAPE: mark("Type and shapes"),
    GroupBy.OPERATOR: mark("Launching operator"),
}
_KERNEL_CAUSES = (Cause.COMPUTE, Cause.WORKLOAD, Cause.FREQUENCY, Cause.STAGE)


class OperatorsPage(ProfilePage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._views: dict[str, OperatorView] = {}
        self._finding: Finding | None = None
        self.tabs, self._shown = QTabBar(expanding=False), QStackedWidget()
        for title, _ in VIEWS.values():
            self.tabs.addTab(tr(title))
        self.ranks = QLineEdit(placeholderText=tr("All, or such as 0-3, 8"))
        self.all_ranks = button(tr("All ranks"), self._choose_all, "link")
        self.search = QLineEdit(placeholderText=tr("Search operators"))
        self.search.setAccessibleName(tr("Search operators"))
        for field in (self.ranks, self.search):
            field.setFixedWidth(170)
        self.step, self.by, self.baseline_step = StepFilter(session), QComboBox(), QComboBox()
        fill_combo(self.by, [(tr(title), by.value) for by, title in _GROUPINGS.items()])
        self._fields = {
            "ranks": labelled(tr("Ranks"), self.ranks),
            "step": labelled(tr("Step"), self.step),
            "baseline_step": labelled(tr("Baseline step"), self.baseline_step),
            "by": labelled(tr("Group by"), self.by),
        }
        self.problem, self.verdict = Notice(tone="error"), Notice(tone="warning")
        self.look_closer = button(tr("See which operators"), self._show_finding, "link")
        verdict_row = self.verdict.layout()
        assert isinstance(verdict_row, QHBoxLayout)
        verdict_row.addWidget(self.look_closer)
        ranks_row = self._fields["ranks"].layout()
        assert ranks_row is not None
        ranks_row.addWidget(self.all_ranks)
        self.set_content(self._content())
        self.problem.hide()
        for changed in (self.tabs.currentChanged, self.by.currentIndexChanged, self.baseline_step.currentIndexChanged):
            changed.connect(self.invalidate)
        self.ranks.editingFinished.connect(self._ranks_entered)
        self.search.textChanged.connect(self._search)

    def _content(self) -> QWidget:
        self._controls, content = QWidget(), QWidget()
        controls = QVBoxLayout(self._controls)
        controls.setContentsMargins(20, 10, 20, 0)
        for widget in (flow(*self._fields.values(), self.search), self.problem, self.verdict):
            controls.addWidget(widget)
        column = QVBoxLayout(content)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.tabs)
        column.addWidget(self._controls)
        column.addWidget(self._shown, 1)
        return content

    @property
    def current_view(self) -> OperatorView:
        return self.view(list(VIEWS)[self.tabs.currentIndex()])

    def view(self, key: str) -> OperatorView:
        """Each is built when it is first needed."""
        if key not in self._views:
            view = self._views[key] = VIEWS[key][1](self.session)
            self._shown.addWidget(view)
            if isinstance(view, AdviceView):
                view.operator_requested.connect(self._show_operator)
        return self._views[key]

    def receive(self, request: object) -> None:
        """A key of `VIEWS`, or a finding, whose ranks are then held against their peers."""
        if isinstance(request, Finding):
            profile = self.session.current.profile if self.session.current else None
            self.session.select(ranks=tuple(rank for rank in request.ranks if profile and rank in profile.rank_info))
            request = "peers"
        if isinstance(request, str) and request in VIEWS:
            self.tabs.setCurrentIndex(list(VIEWS).index(request))

    def invalidate(self) -> None:
        profiles = self.session.profiles()
        for view in self._views.values():
            if view.asked and not {view.asked.analysis.profile, view.asked.baseline} - {None} <= profiles:
                view.forget()
        super().invalidate()

    def forget(self) -> None:
        self._finding = None
        for view in self._views.values():
            view.forget()

    def present(self, document: Document) -> None:
        assert document.analysis is not None
        analysis, selection, view = document.analysis, document.selection, self.current_view
        profile = analysis.profile
        if profile.partial and not analysis.verdict:
            self.explain(tr("The kernels are not read yet"), document.problem or tr("The analysis is running."))
            return
        if not len(profile.kernels):
            self.explain(tr("This profile has no kernels"), capture_hint(profile, Recordable.KERNELS))
            return
        other = self.session.baseline if self.session.baseline is not document else None
        baseline = other.profile if other else None
        self.step.show_steps(profile.steps)
        fill_steps(self.baseline_step, baseline, self.baseline_step.currentData())
        self._show_ranks(selection.ranks)
        self._controls.setVisible(bool(view.filters))
        for name, field in self._fields.items():
            field.setVisible(name in view.filters)
        findings = analysis.verdict.findings if analysis.verdict else ()
        self._finding = next((each for each in findings if each.cause in _KERNEL_CAUSES and each.ranks), None)
        self.verdict.set_text(self._finding.headline if self._finding and isinstance(view, TotalsView) else "")
        self._shown.setCurrentWidget(view)
        self._search()
        by = GroupBy(self.by.currentData())
        view.ask(
            OperatorQuestion(analysis, selection.ranks, selection.step, by, baseline, self.baseline_step.currentData())
        )

    def _show_ranks(self, ranks: tuple[int, ...]) -> None:
        self.all_ranks.setVisible(bool(ranks))
        if not (self.ranks.hasFocus() and self.ranks.isModified()):
            self.ranks.setText(ranks_text(ranks))
            self._complain("")

    def _choose_all(self) -> None:
        self.ranks.clear()
        self._ranks_entered()

    def _ranks_entered(self) -> None:
        profile, text = self.session.current.profile if self.session.current else None, self.ranks.text()
        if profile is None or not self.isVisible():
            return
        try:
            asked = parse_ranks(text) if text.strip() else []
            ranks = tuple(rank for rank in asked if rank in profile.rank_info)
            if asked and not ranks:
                raise InputError(tr("This profile has ranks {ranks}").format(ranks=ranks_text(profile.ranks, 8)))
        except InputError as error:
            self._complain(str(error))
        else:
            self.ranks.setModified(False)
            self._show_ranks(ranks)
            self.session.select(ranks=ranks)

    def _complain(self, problem: str) -> None:
        self.problem.set_text(problem)
        restyle(self.ranks, "invalid", bool(problem))

    def _search(self) -> None:
        if isinstance(view := self.current_view, ListingView | RatesView):
            view.browser.set_filter(self.search.text())

    def _show_finding(self) -> None:
        self.receive(self._finding)

    def _show_operator(self, key: OperatorKey) -> None:
        self.search.clear()
        self.by.setCurrentIndex(self.by.findData(GroupBy.TYPE.value))
        self.receive("totals")
        if isinstance(view := self.current_view, ListingView):
            view.browser.choose(key)

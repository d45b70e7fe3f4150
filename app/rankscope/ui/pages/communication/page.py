"""Ties the filters and the sections to the session."""

from __future__ import annotations

from functools import partial

from PySide6.QtWidgets import QComboBox, QVBoxLayout, QWidget

from rankscope.diagnosis.views.communication.study import CommunicationStudy, Side, study_communication
from rankscope.diagnosis.views.communication.waiting import Scope
from rankscope.diagnosis.views.remarks import communication_remarks
from rankscope.i18n import tr
from rankscope.profiles.hints import Recordable, with_hint
from rankscope.strategy.detection.naming import op_kind_text
from rankscope.ui.pages.communication.bandwidth import BandwidthSection
from rankscope.ui.pages.communication.links import LinkSection
from rankscope.ui.pages.communication.waiting import OperatorSection, RankSection, WaitingSection
from rankscope.ui.pages.page import ProfilePage
from rankscope.ui.state.session import Document, Moment, Session
from rankscope.ui.state.workers import LatestJob, Turns
from rankscope.ui.widgets.basics import Notice, fill_combo, flow, scrolling
from rankscope.ui.widgets.peaks_dialog import PeaksDialog
from rankscope.ui.widgets.remarks import RemarkList
from rankscope.ui.widgets.steps import BaselineChoice, fill_steps


class CommunicationPage(ProfilePage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.study: CommunicationStudy | None = None
        self._asked: tuple[Side, str, Side | None] | None = None
        self._job = LatestJob(session.workers, self, quiet=True)
        self._drawing = Turns(session.workers, self)
        self._job.done.connect(self._show)
        self._job.failed.connect(self._fail)
        self.step, self.group, self.kind, self.baseline = QComboBox(), QComboBox(), QComboBox(), BaselineChoice()
        self.group.setMaximumWidth(240)
        self.notice, self.verdict = Notice(), RemarkList()
        self.verdict.setContentsMargins(20, 0, 20, 10)
        self.links, self.waiting = LinkSection(), WaitingSection()
        self.operators, self.ranks = OperatorSection(), RankSection()
        self.bandwidth = BandwidthSection()
        self._sections = self.links, self.bandwidth, self.waiting, self.operators, self.ranks
        filters = QVBoxLayout()
        filters.setContentsMargins(20, 10, 20, 10)
        choices = (tr("Step"), self.step), (tr("Group"), self.group), (tr("Operator"), self.kind)
        filters.addWidget(flow(*choices, self.baseline))
        filters.addWidget(self.notice)
        content = QWidget()
        column = QVBoxLayout(content)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(filters)
        column.addWidget(scrolling(self.verdict, *self._sections), 1)
        self.set_content(content)
        self.step.currentIndexChanged.connect(self._step_chosen)
        self.group.currentIndexChanged.connect(self._group_chosen)
        for changed in (self.kind.currentIndexChanged, self.baseline.changed, self.links.sample_changed):
            changed.connect(self.invalidate)
        for section in (self.links, self.waiting, self.ranks):
            section.ranks_chosen.connect(self._select)
        self.operators.operator_chosen.connect(self._show_operator)
        for requested in (self.links.all_requested, self.waiting.all_requested):
            requested.connect(self._show_operator)
        self.operators.jump_requested.connect(self._jump)
        self.bandwidth.operator_activated.connect(self._jump_to_op)
        self.bandwidth.peaks_requested.connect(self._set_peaks)

    def invalidate(self) -> None:
        if self._asked is not None:
            shown = {side.profile for side in self._asked[::2] if isinstance(side, Side)}
            if not shown <= self.session.profiles():
                self.forget()
        super().invalidate()

    def forget(self) -> None:
        self._job.cancel()
        self._drawing.cancel()
        self._asked = self.study = None
        for section in self._sections:
            section.set_study(None)

    def present(self, document: Document) -> None:
        selection = document.selection
        side = _side(document, Scope(selection.step, selection.group, self.kind.currentData()))
        if document.profile is not None and not len(document.profile.ops) and not len(document.profile.links):
            hint = with_hint(
                tr("Capture a job that runs on several ranks."), document.profile, Recordable.COMMUNICATION
            )
            self.explain(tr("This profile has no communication"), hint)
        elif side is None:
            self.explain(tr("The operations are not matched yet"), document.problem or tr("The analysis is running."))
        else:
            other = self.baseline.follow(self.session)
            baseline = _side(other, Scope(self.baseline.step.currentData())) if other else None
            self._ask((side, self.links.chosen_sample, baseline))
            self.waiting.chart.mark(set(selection.ranks))

    def _ask(self, asked: tuple[Side, str, Side | None]) -> None:
        if self.study is None or self.study.side.profile is not asked[0].profile:
            self.explain(tr("Adding up the communication…"))
        if asked != self._asked:
            self._asked = asked
            self._drawing.cancel()
            self._job.start(partial(study_communication, *asked))

    def _show(self, study: CommunicationStudy) -> None:
        sections = (partial(section.set_study, study) for section in self._sections)
        self._drawing.start(*sections, partial(self._reveal, study))

    def _reveal(self, study: CommunicationStudy) -> None:
        self.study, scope = study, study.side.scope
        groups = study.groups if scope.group is None or scope.group in study.groups else [*study.groups, scope.group]
        fill_steps(self.step, study.side.profile, scope.step)
        fill_combo(self.group, [(tr("All"), None), *((study.labels[at], at) for at in groups)], scope.group)
        fill_combo(self.kind, [(tr("All"), None), *((op_kind_text(kind), kind) for kind in study.kinds)], scope.kind)
        unmatched = self._asked is not None and self._asked[2] is not None and study.baseline is None
        self.notice.set_text(tr("The baseline has no group with these ranks.") if unmatched else "", "info")
        self.verdict.set_remarks(communication_remarks(study.side.verdict) if study.side.verdict else [])
        # A kind of operation or a sample that this choice lacks has just fallen back to all.
        self._drawing.start(self.invalidate)

    def _show_operator(self, row: int | None = None) -> None:
        self.links.show_operator(row)
        self.waiting.show_operator(row)

    def _fail(self, error: Exception) -> None:
        self._asked = None
        self.explain(tr("The communication could not be added up"), str(error))

    def _step_chosen(self) -> None:
        self.session.select(step=self.step.currentData())

    def _group_chosen(self) -> None:
        self.session.select(group=self.group.currentData())

    def _select(self, ranks: tuple[int, ...]) -> None:
        self.session.select(ranks=tuple(ranks))

    def _set_peaks(self) -> None:
        if self.study is not None:
            dialog = PeaksDialog(self.study.side.profile, self.session.workers, self)
            dialog.accepted.connect(self._add_up_again)
            dialog.open()

    def _add_up_again(self) -> None:
        self._asked = None
        self.invalidate()

    def _jump_to_op(self, row: int) -> None:
        self._jump(Moment(row))

    def _jump(self, moment: Moment) -> None:
        self.session.go_to("timeline", moment)


def _side(document: Document, scope: Scope) -> Side | None:
    analysis = document.analysis
    if analysis is None or analysis.matching is None:
        return None
    return Side(analysis.profile, analysis.matching, document.shown_strategy, scope, analysis.verdict)

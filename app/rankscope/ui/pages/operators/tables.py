"""The views that are a table of operators: totals, against peers, and against the baseline."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer

from rankscope.diagnosis.views.operators.differences import (
    OperatorDifferences,
    against_baseline,
    against_peers,
    rank_to_compare,
)
from rankscope.diagnosis.views.operators.study import OperatorStudy, study_operators
from rankscope.formatting import duration_text, ranks_text
from rankscope.i18n import tr
from rankscope.profiles.hints import Recordable, capture_hint
from rankscope.progress import Progress
from rankscope.reports.operator_tables import differences_sentence, differences_table, totals_table
from rankscope.ui.pages.operators.browser import OperatorBrowser, OperatorListing
from rankscope.ui.pages.operators.view import OperatorQuestion, OperatorView
from rankscope.ui.state.session import Session
from rankscope.ui.state.workers import LatestJob
from rankscope.ui.widgets.basics import Notice, label

PREVIEW_AFTER_MS = 300


class ListingView(OperatorView):
    def __init__(self, session: Session, export_name: str) -> None:
        super().__init__(session)
        self.summary, self.notice, self.browser = label(wrap=True), Notice(), OperatorBrowser(session, export_name)
        self.body.addWidget(self.summary)
        self.body.addWidget(self.notice)
        self.body.addWidget(self.browser, 1)
        self.notice.hide()

    def clear(self) -> None:
        self.browser.chosen = None
        self.browser.set_listing(None)


class TotalsView(ListingView):
    """Names and times are in memory. If the files take long to read again, those are shown meanwhile."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, "operators")
        self._preview = LatestJob(session.workers, self, quiet=True)
        self._preview.done.connect(self._show_preview)
        self._patience = QTimer(self, singleShot=True, interval=PREVIEW_AFTER_MS)
        self._patience.timeout.connect(self._start_preview)

    def work(self, question: OperatorQuestion) -> Callable[[Progress], OperatorStudy]:
        self._preview.cancel()
        self._patience.start()
        return partial(study_operators, *question[:4])

    def draw(self, question: OperatorQuestion, answer: OperatorStudy) -> None:
        profile, totals = question.analysis.profile, answer.totals
        if not len(totals):
            self.explain(tr("These ranks and steps have no kernels"), capture_hint(profile, Recordable.KERNELS))
            return
        text = tr("{calls:,} kernels on ranks {ranks} take {time}; communication is left out.")
        ranks, time = ranks_text(answer.calls.ranks, 8), duration_text(totals.total.sum())
        self.summary.setText(text.format(calls=len(answer.calls), ranks=ranks, time=time))
        pending = [] if answer.detailed else [tr("These are kernel names. Types and shapes are still being read.")]
        self.notice.set_text(" ".join([*pending, *answer.caveats]))
        columns = totals_table(totals)
        self.browser.set_listing(OperatorListing(answer.calls, totals.by, totals.keys, columns))

    def _start_preview(self) -> None:
        if self.asked is not None and self._job.running and self.is_explaining:
            self._preview.start(partial(study_operators, *self.asked[:4], detailed=False))

    def _show_preview(self, study: OperatorStudy) -> None:
        if self._job.running:
            self._show(study)


class PeersView(ListingView):
    needs_verdict = True

    def __init__(self, session: Session) -> None:
        super().__init__(session, "operators-against-peers")

    def work(self, question: OperatorQuestion) -> Callable[[Progress], Any]:
        return partial(_against_peers, question)

    def draw(self, question: OperatorQuestion, answer: OperatorDifferences | None) -> None:
        if answer is None:
            lack = tr("This needs the kernels of the rank and of another rank of the same pipeline stage.")
            self.explain(tr("There is no peer to compare with"), lack)
            return
        self.summary.setText(differences_sentence(answer, baseline=False))
        text = tr("Rank {rank} is shown as the likeliest to be slow. Enter one rank above to see another.")
        self.notice.set_text("" if len(question.ranks) == 1 else text.format(rank=answer.calls.ranks[0]))
        columns = differences_table(answer, baseline=False)
        self.browser.set_listing(OperatorListing(answer.calls, answer.by, answer.keys, columns))


def _against_peers(question: OperatorQuestion, progress: Progress) -> OperatorDifferences | None:
    rank = rank_to_compare(question.analysis, question.ranks)
    return None if rank is None else against_peers(question.analysis, rank, question.step, question.by, progress)


class BaselineView(ListingView):
    filters = (*ListingView.filters, "baseline", "baseline_step")

    def __init__(self, session: Session) -> None:
        super().__init__(session, "operators-against-baseline")

    def work(self, question: OperatorQuestion) -> Callable[[Progress], Any]:
        if question.baseline is None:
            return lambda _progress: None
        steps = question.step, question.baseline_step
        return partial(
            against_baseline, question.analysis.profile, question.baseline, question.ranks, steps, question.by
        )

    def draw(self, question: OperatorQuestion, answer: OperatorDifferences | None) -> None:
        if answer is None:
            self.clear()
            if question.baseline is None:
                hint = tr("Open the profile from before your change, and set it as the baseline in the Data Manager.")
                self.explain(tr("There is no baseline"), hint)
            else:
                hint = tr("One of the two profiles has no kernels for these ranks and steps.")
                self.explain(tr("There is nothing to compare"), hint)
            return
        self.summary.setText(differences_sentence(answer, baseline=True))
        self.notice.set_text(
            "" if answer.by == question.by else tr("Only one profile has types, so names are compared.")
        )
        columns = differences_table(answer, baseline=True)
        self.browser.set_listing(OperatorListing(answer.calls, answer.by, answer.keys, columns))

"""The vote: votes per rank, time spent waiting, and the flagged collectives."""

import numpy as np
from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from rankscope.diagnosis.analysis import Analysis
from rankscope.diagnosis.votes import STATISTICS
from rankscope.errors import InputError
from rankscope.formatting import parse_ranks, ranks_text
from rankscope.i18n import tr
from rankscope.reports import colours
from rankscope.reports.summary import votes_sentence
from rankscope.ui.state.session import Moment, Session
from rankscope.ui.widgets.bars import BarChart, Series
from rankscope.ui.widgets.basics import Notice, Section, button, flow, label, restyle, scrolling
from rankscope.ui.widgets.filters import StepFilter
from rankscope.ui.widgets.heatmap import HeatMap
from rankscope.ui.widgets.table import DataTable


class VotesView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._analysis: Analysis | None = None
        self._drawn: object = None
        self._listed = np.zeros(0, np.intp)  # positions among the flagged collectives
        self._chosen = -1
        self.step, self.ranks = StepFilter(session), QLineEdit()
        self.ranks.setPlaceholderText(tr("All, or 0-3,8"))
        self.ranks.setClearButtonEnabled(True)
        self.ranks.editingFinished.connect(self._choose_ranks)
        self.sentence = label(role="muted", wrap=True)
        self.votes = BarChart(tr("Rank"), tr("Votes"), 170)
        self.votes.bar_chosen.connect(self._choose_bar)
        self.waiting, self._no_waiting = HeatMap(tr("Rank"), tr("Step"), 220), Notice()
        self.waiting.cell_chosen.connect(self._choose_cell)
        self.table, self._no_flags = DataTable("flagged-collectives", 8), Notice()
        self.table.row_chosen.connect(self._show_members)
        self.table.row_activated.connect(self._show_moment)
        self.members = BarChart(tr("Rank"), tr("Duration (µs)"), 180)
        self._moment = button(tr("Show in Timeline"), self._show_moment, "link")
        hint = tr("The rank that the others wait for waits least, so it shows blue.")
        flagged = Section(tr("Flagged Collectives"), self._no_flags, self.table, self.members)
        flagged.tools.addWidget(self._moment)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        filters = flow((tr("Step"), self.step), (tr("Late ranks"), self.ranks))
        column.addWidget(
            scrolling(
                Section(tr("Votes per Rank"), filters, self.sentence, self.votes),
                Section(tr("Time Spent Waiting"), label(hint, "muted", wrap=True), self._no_waiting, self.waiting),
                flagged,
            )
        )

    def show_analysis(self, analysis: Analysis) -> None:
        selection = self._session.selection
        if analysis is not self._analysis:
            self._analysis, self._drawn = analysis, None
            caution = tr("A vote can blame a rank that only passes a delay on; the findings do not.")
            self.sentence.setText(f"{votes_sentence(analysis)} {caution}")
            self._draw_waiting(analysis)
        self.step.show_steps(analysis.profile.steps)
        if (selection.step, selection.ranks) != self._drawn:
            self._drawn = selection.step, selection.ranks
            self.ranks.setText(ranks_text(selection.ranks))
            self._draw_votes(analysis, selection.step, selection.ranks)

    def forget(self) -> None:
        self._analysis = self._drawn = None

    def _draw_waiting(self, analysis: Analysis) -> None:
        self.waiting.setVisible(analysis.waiting is not None)
        self._no_waiting.set_text("" if analysis.waiting is not None else tr("Waiting times appear with the verdict."))
        if analysis.waiting is not None:
            self.waiting.set_grid(analysis.profile.steps, analysis.profile.ranks, analysis.waiting / 1e6, "ms")

    def _draw_votes(self, analysis: Analysis, step: int | None, chosen: tuple[int, ...]) -> None:
        profile, votes, ops = analysis.profile, analysis.votes, analysis.profile.ops
        sizes = np.fromiter(map(len, votes.late), np.intp, len(votes.late))
        late, collective = np.concatenate([sizes[:0], *votes.late]), np.repeat(np.arange(len(sizes)), sizes)
        leader = late[np.cumsum(sizes) - sizes]
        in_step = np.full(len(late), True) if step is None else ops.step[late] == step
        counts = np.bincount(ops.rank[late[in_step]], minlength=profile.ranks[-1] + 1)[profile.ranks]
        self.votes.setVisible(bool(votes.counts))
        self.votes.set_bars(profile.ranks, [Series(tr("Votes"), colours.NEUTRAL, counts)])
        self.votes.mark(chosen)
        listed = self._listed = np.unique(collective[in_step & (np.isin(ops.rank[late], chosen) | (not chosen))])
        late_ranks = ops.rank[leader[listed]].astype(str).astype(object)
        for row in np.flatnonzero(sizes[listed] > 1):
            late_ranks[row] = ranks_text(ops.rank[votes.late[listed[row]]].tolist())
        statistics = dict(zip(STATISTICS, votes.statistics_us[listed].T, strict=True))
        labels = np.array([analysis.group_label(at) for at in range(len(profile.groups))], object)
        self.table.set_frame(
            {
                tr("Late rank"): late_ranks if (sizes > 1).any() else ops.rank[leader[listed]],
                tr("Operation"): np.array([profile.names[at] for at in ops.name[leader[listed]].tolist()], object),
                tr("Group"): labels[ops.group[leader[listed]]],
                tr("Step"): ops.step[leader[listed]],
                tr("Min (µs)"): statistics["min"],
                tr("Median (µs)"): statistics["median"],
                tr("Max (µs)"): statistics["max"],
                tr("Std (µs)"): statistics["std"],
            },
            decimals=1,
        )
        self._no_flags.set_text("" if len(listed) else tr("No collective is flagged for this step and these ranks."))
        for widget in (self.table, self.members, self._moment):
            widget.setVisible(len(listed) > 0)
        if len(listed):
            self._show_members(int(self.table.rows.order[0]))

    def _show_members(self, row: int) -> None:
        if self._analysis is not None:
            profile, votes, self._chosen = self._analysis.profile, self._analysis.votes, int(self._listed[row])
            members = profile.ops.take(votes.members[self._chosen])
            self.members.set_bars(
                members.rank.tolist(), [Series(tr("Duration"), colours.COMMUNICATION, members.duration / 1000)], "µs"
            )
            self.members.set_titles(bottom=tr("Rank, in {operation}").format(operation=profile.names[members.name[0]]))
            self.members.mark(profile.ops.rank[votes.late[self._chosen]].tolist())

    def _show_moment(self) -> None:
        if self._analysis is not None:
            late = int(self._analysis.votes.late[self._chosen][0])
            self._session.go_to("timeline", Moment(late, (int(self._analysis.profile.ops.rank[late]),)))

    def _choose_ranks(self) -> None:
        try:
            self._session.select(ranks=tuple(parse_ranks(self.ranks.text())) if self.ranks.text().strip() else ())
        except InputError:
            restyle(self.ranks, "invalid", True)
        else:
            restyle(self.ranks, "invalid", False)

    def _choose_bar(self, position: int) -> None:
        ranks = (self.votes.categories[position],)
        self._session.select(ranks=() if self._session.selection.ranks == ranks else ranks)

    def _choose_cell(self, row: int, column: int) -> None:
        if self._analysis is not None:
            self._session.select(step=self._analysis.profile.steps[row], ranks=(self._analysis.profile.ranks[column],))

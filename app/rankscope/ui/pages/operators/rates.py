"""Achieved FLOP/s, the roofline and the MFU."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtWidgets import QHBoxLayout

from rankscope.diagnosis.views.operators.calls import GroupBy, readable_name
from rankscope.diagnosis.views.operators.rates import FlopRates
from rankscope.diagnosis.views.operators.study import OperatorStudy, study_operators
from rankscope.formatting import duration_text, percent_text
from rankscope.i18n import tr
from rankscope.profiles.devices import GIGA, TERA
from rankscope.profiles.hints import Recordable, capture_hint
from rankscope.progress import Progress
from rankscope.reports.operator_tables import peak_sentence, rate_figures, rate_text, rates_table
from rankscope.ui import theme
from rankscope.ui.pages.operators.browser import OperatorBrowser, OperatorListing
from rankscope.ui.pages.operators.view import OperatorQuestion, OperatorView
from rankscope.ui.state.session import Session
from rankscope.ui.widgets.basics import button, clear_layout, label
from rankscope.ui.widgets.log_scatter import LimitLine, LogScatter, PointSeries
from rankscope.ui.widgets.peaks_dialog import PeaksDialog

MATMUL_COLOUR, ATTENTION_COLOUR = theme.SERIES[7], theme.SERIES[9]


class RatesView(OperatorView):
    filters = ("ranks", "step")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.rates: FlopRates | None = None
        self.roofline = LogScatter(tr("FLOP per byte"), "TFLOP/s", lambda value: f"{value:,g}", 130)
        self.browser, self.note = OperatorBrowser(session, "flop-rates", self.roofline), label(role="muted", wrap=True)
        self.set_peaks = button(tr("Set Peaks…"), self._open_peaks)
        self._figures, top = QHBoxLayout(), QHBoxLayout()
        top.addLayout(self._figures)
        top.addStretch()
        top.addWidget(self.set_peaks)
        self.body.addLayout(top)
        self.body.addWidget(self.note)
        self.body.addWidget(self.browser, 1)
        self.roofline.describe_point = self._describe
        self.roofline.point_chosen.connect(self._choose)
        self.browser.table.row_chosen.connect(self._mark)

    def work(self, question: OperatorQuestion) -> Callable[[Progress], OperatorStudy]:
        return partial(study_operators, *question[:4])

    def clear(self) -> None:
        self.rates = self.browser.chosen = None
        self.browser.set_listing(None)

    def draw(self, question: OperatorQuestion, answer: OperatorStudy) -> None:
        profile, rates = question.analysis.profile, answer.rates
        if not len(answer.calls):
            self.explain(tr("These ranks and steps have no kernels"), capture_hint(profile, Recordable.KERNELS))
        elif not answer.calls.has_shapes:
            self.explain(tr("FLOP/s need the operators' shapes"), capture_hint(profile, Recordable.SHAPES))
        elif not len(rates):
            hint = tr("FLOP are counted for matrix multiplication and attention, and these kernels have neither.")
            self.explain(tr("No operator here has a FLOP count"), hint)
        else:
            self.rates = rates
            clear_layout(self._figures)
            for title, value in rate_figures(rates):
                self._figures.addWidget(label(title, "muted"))
                self._figures.addWidget(shown := label(value, "strong"))
                shown.setContentsMargins(0, 0, 20, 0)
            self.note.setText(" ".join([peak_sentence(rates.device), *rates.caveats]))
            self._draw_roofline(rates)
            columns = rates_table(rates)
            self.browser.set_listing(OperatorListing(answer.calls, GroupBy.SHAPE, rates.keys, columns))

    def _draw_roofline(self, rates: FlopRates) -> None:
        peak, memory = rates.roof_flops, rates.device.memory_bandwidth or np.inf
        scale, unit = (TERA, "TFLOP/s") if max(peak or 0, rates.rate.max()) >= TERA else (GIGA, "GFLOP/s")
        name = tr("Peak: {rate}").format(rate=rate_text(peak or 0))
        limits = [LimitLine(name, lambda intensity: np.minimum(peak or 0, intensity * memory) / scale)] if peak else []
        series = (
            PointSeries(tr("Matrix multiplication"), MATMUL_COLOUR, np.flatnonzero(~rates.attention)),
            PointSeries(tr("Attention"), ATTENTION_COLOUR, np.flatnonzero(rates.attention)),
        )
        self.roofline.set_titles(left=unit)
        self.roofline.set_points(rates.intensity, rates.rate / scale, rates.time, series, limits)
        self.roofline.setVisible(bool(np.isfinite(rates.intensity).any()))

    def _describe(self, row: int) -> str:
        if (rates := self.rates) is None:
            return ""
        key = rates.keys[row]
        lines = [readable_name(key.name)[:120], f"{key.shapes} {key.dtype}"]
        lines.append(f"{rate_text(rates.rate[row])}, {duration_text(rates.time[row])}")
        if np.isfinite(roof := rates.roof[row]):
            text = tr("{share} of what memory allows") if roof < rates.peak[row] else tr("{share} of the peak")
            lines.append(text.format(share=percent_text(rates.rate[row] / roof)))
        return "\n".join(lines)

    def _choose(self, row: int) -> None:
        if self.rates is not None:
            self.browser.choose(self.rates.keys[row])

    def _mark(self) -> None:
        if self.rates is not None and self.browser.chosen in self.rates.keys:
            self.roofline.mark(self.rates.keys.index(self.browser.chosen))

    def _open_peaks(self) -> None:
        if self.asked is not None:
            dialog = PeaksDialog(self.asked.analysis.profile, self.session.workers, self)
            dialog.accepted.connect(self.ask_again)
            dialog.open()

"""Bus bandwidth against message size."""

from functools import partial

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QWidget

from rankscope.diagnosis.views.communication.bandwidth import BusBandwidths
from rankscope.diagnosis.views.communication.study import CommunicationStudy
from rankscope.formatting import duration_text, percent_text
from rankscope.i18n import tr
from rankscope.profiles.devices import GIGA
from rankscope.profiles.hints import Recordable, with_hint
from rankscope.strategy.detection.naming import op_kind_text
from rankscope.ui import theme
from rankscope.ui.widgets.basics import Notice, Section, button, label
from rankscope.ui.widgets.log_scatter import LimitLine, LogScatter, PointSeries
from rankscope.ui.widgets.table import DataTable

DRAWN_PEAKS = 2


def _size_text(size: float) -> str:
    scale, unit = next((each for each in ((1e9, "GB"), (1e6, "MB"), (1e3, "kB")) if size >= each[0]), (1, "B"))
    return f"{size / scale:,.3g} {unit}"


class BandwidthSection(Section):
    peaks_requested = Signal()
    operator_activated = Signal(int)  # a row of `profile.ops`

    def __init__(self) -> None:
        self.notice, self.footnote = Notice(), label(role="muted", wrap=True)
        self.chart = LogScatter(tr("Message size"), tr("Bus bandwidth (GB/s)"), _size_text, 240)
        self.table, self._pair = DataTable("bus-bandwidth", None), QWidget()
        row = QHBoxLayout(self._pair)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.chart, 8)
        row.addWidget(self.table, 11)
        super().__init__(tr("Bus bandwidth by message size"), self.notice, self._pair, self.footnote)
        self.tools.addWidget(button(tr("Set Peaks…"), self.peaks_requested.emit, "link"))
        self._shown: BusBandwidths | None = None
        self.chart.describe_point = self._describe
        self.chart.point_chosen.connect(self.table.choose_row)
        self.table.row_chosen.connect(self.chart.mark)
        self.table.row_activated.connect(self._activate)

    def set_study(self, study: CommunicationStudy | None) -> None:
        self._shown = shown = study.bus_bandwidths if study else None
        if study is None or shown is None:
            return
        lack = with_hint(tr("No operation here has a recorded size."), study.side.profile, Recordable.SHAPES)
        self.notice.set_text("" if len(shown) else lack)
        for widget in (self._pair, self.footnote):
            widget.setVisible(len(shown) > 0)
        series = [
            PointSeries(op_kind_text(kind), theme.SERIES[kind % len(theme.SERIES)], np.flatnonzero(shown.kind == kind))
            for kind in np.unique(shown.kind).tolist()
        ]
        peaks = list(dict.fromkeys(shown.peak[np.isfinite(shown.peak)].tolist()))[:DRAWN_PEAKS]
        limits = [
            LimitLine(
                tr("Peak: {rate}").format(rate=f"{peak / GIGA:g} GB/s"), partial(np.full_like, fill_value=peak / GIGA)
            )
            for peak in peaks
        ]
        self.chart.set_points(shown.size_bytes, shown.bandwidth / GIGA, shown.time, series, limits)
        groups = zip(shown.group_kind, shown.members.tolist(), strict=True)
        columns = {
            tr("Operator"): np.array(list(map(op_kind_text, shown.kind.tolist())), object),
            tr("Group"): np.array([f"{kind} × {members}".strip() for kind, members in groups], object),
            "MB": shown.size_bytes / 1e6,
            tr("Calls"): shown.calls,
            "GB/s": shown.bandwidth / GIGA,
        }
        if peaks:
            columns[tr("% of peak")] = 100 * shown.bandwidth / shown.peak
        self.table.set_frame(columns, 2, ["MB", "GB/s"])
        self.footnote.setText(" ".join(_notes(shown)))

    def _describe(self, row: int) -> str:
        if (shown := self._shown) is None:
            return ""
        lines = [
            f"{op_kind_text(shown.kind[row])} {shown.group_kind[row]} × {shown.members[row]}",
            f"{_size_text(shown.size_bytes[row])}: {shown.bandwidth[row] / GIGA:,.3f} GB/s",
            f"{tr('Calls')}: {shown.calls[row]:,} ({duration_text(shown.time[row])})",
        ]
        if np.isfinite(shown.peak[row]):
            lines.append(tr("{share} of the peak").format(share=percent_text(shown.bandwidth[row] / shown.peak[row])))
        return "\n".join(lines)

    def _activate(self, row: int) -> None:
        if self._shown is not None:
            self.operator_activated.emit(int(self._shown.slowest[row]))


def _notes(shown: BusBandwidths) -> list[str]:
    notes = [tr("Each point is the median call, without its wait for other ranks; a larger point takes more time.")]
    known, device = np.isfinite(shown.peak), shown.device
    if known.any():
        notes.append(
            tr("Peak: {link} ({source}).").format(link=device.link or tr("Link"), source=tr(device.link_source))
        )
    if not known.all():
        notes.append(tr("A peak is known only between the cards of one host, and for a known card. You can set one."))
    if shown.includes_waiting:
        notes.append(tr("Some members were not opened, so the wait for them lowers these figures."))
    if shown.guesses_members:
        notes.append(tr("A group whose members were not recorded is taken to be the ranks that were seen using it."))
    return notes

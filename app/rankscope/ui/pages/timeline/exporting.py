"""Asks which ranks to export as a trace, and writes it on a worker."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QInputDialog, QWidget

from rankscope.errors import InputError
from rankscope.formatting import parse_ranks, ranks_text
from rankscope.i18n import tr
from rankscope.ui.pages.timeline.scene import TimelineScene
from rankscope.ui.state.workers import LatestJob
from rankscope.ui.widgets.files import show_error


def export_ranks(page: QWidget, scene: TimelineScene, job: LatestJob) -> None:
    from rankscope.reports.perfetto import default_ranks, export_trace

    analysis, title = scene.index.analysis, tr("Export Trace")
    suggestion = ranks_text([*scene.pinned, *scene.selected] or default_ranks(analysis))
    text, accepted = QInputDialog.getText(page, title, tr("Ranks to export, such as 0-3,8:"), text=suggestion)
    if not accepted:
        return
    try:
        ranks = parse_ranks(text)
    except InputError as error:
        show_export_error(page, error)
        return
    if path := QFileDialog.getSaveFileName(page, title, "rankscope-trace.json", "JSON (*.json)")[0]:
        job.start(partial(export_trace, analysis, Path(path), ranks))


def show_export_error(page: QWidget, error: Exception) -> None:
    show_error(page, tr("Export Trace"), str(error))

"""Asking where to save, and telling the user when it failed."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from rankscope.files.saving import replacing
from rankscope.i18n import tr
from rankscope.progress import Progress
from rankscope.ui.state.workers import LatestJob, Workers


def show_error(parent: QWidget, title: str, text: str) -> None:
    box = QMessageBox(QMessageBox.Icon.Warning, title, text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


def save_as(parent: QWidget, title: str, suggestion: str, write: Callable[[Path], object]) -> None:
    """Ask for a file name, then run `write` on a worker. It must not touch a widget."""
    suffix = Path(suggestion).suffix
    chosen, _ = QFileDialog.getSaveFileName(parent, title, suggestion, f"{suffix[1:].upper()} (*{suffix})")
    if not chosen:
        return
    window = parent.window()
    workers = window.findChild(Workers) or Workers(window)
    job = LatestJob(workers, workers)
    job.failed.connect(lambda error: show_error(window, title, str(error)))
    for ending in (job.done, job.failed, job.cancelled):
        ending.connect(job.deleteLater)

    def work(progress: Progress) -> None:
        progress.report(tr("Saving {file}").format(file=chosen))
        write(Path(chosen))

    job.start(work)


class SaveImageAction(QAction):
    """The menu entry that saves a picture of the widget, under a file name like `suggestion`."""

    def __init__(self, widget: QWidget, suggestion: str) -> None:
        super().__init__(tr("Save Image…"), widget)
        self._widget, self._suggestion = widget, suggestion
        self.triggered.connect(self._save)

    def _save(self) -> None:
        _save_image(self._widget, self._suggestion)


def _save_image(widget: QWidget, suggestion: str) -> None:
    image = widget.grab().toImage()

    def write(path: Path) -> None:
        with replacing(path) as draft:
            if not image.save(str(draft), "PNG"):  # type: ignore[call-overload]
                raise OSError(tr("Cannot write {file}").format(file=path))

    save_as(widget, tr("Save Image"), suggestion, write)

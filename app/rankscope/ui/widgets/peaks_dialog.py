"""Where the user states a device's peaks."""

from functools import partial

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QDoubleSpinBox, QFormLayout, QWidget

from rankscope.errors import InputError
from rankscope.i18n import mark, tr
from rankscope.profiles.devices import GIGA, TERA
from rankscope.profiles.model import ClusterProfile
from rankscope.profiles.stated_peaks import StatedPeaks, save_peaks, stated_peaks
from rankscope.progress import Progress
from rankscope.ui.state.workers import LatestJob, Workers
from rankscope.ui.widgets.basics import Notice, button, label

_FIELDS = {
    "flops": (mark("Dense 16-bit peak"), "TFLOP/s", TERA),
    "memory_bandwidth": (mark("Memory bandwidth"), "TB/s", TERA),
    "link_bandwidth": (mark("Link bandwidth, one way"), "GB/s", GIGA),
}


class PeaksDialog(QDialog):
    """It is accepted once the peaks are saved."""

    def __init__(self, profile: ClusterProfile, workers: Workers, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Device Peaks"))
        self.setMinimumWidth(420)
        self._profile, self.problem = profile, Notice(tone="error")
        self.fields = {name: QDoubleSpinBox(maximum=1e6, decimals=2) for name in _FIELDS}
        form = QFormLayout(self)
        hint = tr("For one card. They apply to every profile of this chip, or to this profile if it names none.")
        form.addRow(label(hint, "muted", wrap=True))
        for name, (title, unit, _) in _FIELDS.items():
            self.fields[name].setSuffix(f" {unit}")
            self.fields[name].setSpecialValueText(tr("Automatic"))
            form.addRow(tr(title), self.fields[name])
        buttons = QDialogButtonBox()
        buttons.addButton(
            button(tr("Reset"), partial(self._fill, StatedPeaks())), QDialogButtonBox.ButtonRole.ResetRole
        )
        buttons.addButton(button(tr("Cancel"), self.reject), QDialogButtonBox.ButtonRole.ActionRole)
        buttons.addButton(save := button(tr("Save"), self.save, "primary"), QDialogButtonBox.ButtonRole.ActionRole)
        save.setDefault(True)
        form.addRow(self.problem)
        form.addRow(buttons)
        self.problem.hide()
        self._job = LatestJob(workers, self, quiet=True)
        self._job.done.connect(self._finish)
        self._job.failed.connect(self._fail)
        self._job.start(lambda _progress: stated_peaks(profile))
        self.finished.connect(self.deleteLater)

    def save(self) -> None:
        values = {name: self.fields[name].value() * scale or None for name, (_, _, scale) in _FIELDS.items()}
        self._job.start(partial(_save, self._profile, StatedPeaks(**values)))

    def _finish(self, found: StatedPeaks | None) -> None:
        if found is None:
            self.accept()
        else:
            self._fill(found)

    def _fill(self, peaks: StatedPeaks) -> None:
        for name, (_, _, scale) in _FIELDS.items():
            self.fields[name].setValue((getattr(peaks, name) or 0) / scale)

    def _fail(self, error: InputError) -> None:
        self.problem.set_text(str(error))


def _save(profile: ClusterProfile, peaks: StatedPeaks, _progress: Progress) -> None:
    save_peaks(profile, peaks)

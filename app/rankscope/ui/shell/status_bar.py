"""Progress of background work, with Cancel."""

from PySide6.QtWidgets import QProgressBar, QSizePolicy, QStatusBar

from rankscope.i18n import tr
from rankscope.ui.state.workers import Workers
from rankscope.ui.widgets.basics import button, label, tooltip


class StatusBar(QStatusBar):
    def __init__(self, workers: Workers) -> None:
        super().__init__()
        self.setSizeGripEnabled(False)
        self.setFixedHeight(28)
        self.setContentsMargins(8, 0, 8, 0)
        self.message = label(role="muted")
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.progress = QProgressBar()
        self.progress.setTextVisible(False)
        self.progress.setFixedWidth(200)
        self.cancel = button(tr("Cancel"), workers.cancel_all, "link")
        self.addWidget(self.message, 1)
        self.addPermanentWidget(self.progress)
        self.addPermanentWidget(self.cancel)
        workers.progressed.connect(self._show_progress)
        workers.busy_changed.connect(self._show_busy)
        self._told = ""
        self._show_busy(workers.busy)

    def tell(self, text: str) -> None:
        """Say something in place of "Ready", until work next reports progress."""
        self._told = text
        self.message.setText(text or tr("Ready"))
        self.message.setToolTip(tooltip(text))

    def _show_progress(self, text: str, done: int, total: int) -> None:
        self._told = ""
        self.message.setText(f"{text}  {done:,} / {total:,}" if total else f"{text}…")
        self.progress.setRange(0, total)
        self.progress.setValue(done)

    def _show_busy(self, busy: bool) -> None:
        self.progress.setVisible(busy)
        self.cancel.setVisible(busy)
        if not busy:
            self.tell(self._told)
            self.progress.setRange(0, 0)

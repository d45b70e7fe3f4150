"""Unexpected errors: each goes to the log and to one dialog, and the application carries on."""

import faulthandler
import logging
import platform
import sys
import threading
from contextlib import ExitStack, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, QTimer, QUrl, Signal, qVersion
from PySide6.QtGui import QDesktopServices, QFontDatabase
from PySide6.QtWidgets import QApplication, QDialog, QHBoxLayout, QPlainTextEdit, QVBoxLayout, QWidget

from rankscope import __version__
from rankscope.folders import log_folder
from rankscope.i18n import tr
from rankscope.ui import theme
from rankscope.ui.widgets.basics import button, label

LOG_BYTES, OLDER_LOGS = 10**6, 2
SHOWN_ERRORS = 20
QUIET_MS = 2000
log = logging.getLogger("rankscope")


def open_log_folder() -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(log_folder()))


class FailureDialog(QDialog):
    def __init__(self, parent: QWidget | None, log_file: Path | None) -> None:
        super().__init__(parent)
        theme.dress(self)  # it may have no parent
        self.setWindowTitle(tr("Unexpected Error"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.details = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.details.setAccessibleName(tr("Details"))
        self.details.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family())
        self.details.setPlainText(f"Rankscope {__version__}, Python {platform.python_version()}, Qt {qVersion()}")
        self.details.appendPlainText(f"{platform.system()} {platform.release()} {platform.machine()}")
        self.copy_button = button(tr("Copy Details"), self._copy)
        carry_on = button(tr("Continue"), self.accept, "primary")
        carry_on.setDefault(True)
        buttons = QHBoxLayout()
        buttons.addWidget(self.copy_button)
        column = QVBoxLayout(self)
        column.setContentsMargins(20, 18, 20, 16)
        column.setSpacing(10)
        column.addWidget(label(tr("Something went wrong inside Rankscope"), "title"))
        column.addWidget(label(tr("You can carry on working. If you report it, include these details."), wrap=True))
        column.addWidget(self.details, 1)
        if log_file is not None:
            column.addWidget(label(tr("They are also in {file}").format(file=log_file), "muted", wrap=True))
            buttons.addWidget(button(tr("Open Log Folder"), open_log_folder))
        buttons.addStretch()
        buttons.addWidget(carry_on)
        column.addLayout(buttons)
        carry_on.setFocus()
        self.resize(720, 440)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.details.toPlainText())
        self.copy_button.setText(tr("Copied"))


class _WithoutSecrets(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        from rankscope.jobs.spec.secrets import scrub

        return scrub(super().format(record))


class _Relay(logging.Handler):
    def __init__(self, failures: "Failures") -> None:
        super().__init__(logging.ERROR)
        self._failures = failures
        self.setFormatter(_WithoutSecrets())

    def emit(self, record: logging.LogRecord) -> None:
        self._failures.happened.emit(self.format(record))


class Failures(QObject):
    """Catches what nothing else does, on any thread, until `close`. Without `dialogs` it prints to stderr."""

    happened = Signal(str)

    def __init__(self, *, dialogs: bool = True) -> None:
        super().__init__()
        self.count = 0
        self.dialog: FailureDialog | None = None
        self.log_file: Path | None = None
        self._dialogs = dialogs
        self._shown: set[str] = set()
        self._cleanup = ExitStack()
        # Queued: the error may come from a worker, or from the middle of painting.
        self.happened.connect(self._show, Qt.ConnectionType.QueuedConnection)
        self._attach(_Relay(self))
        with suppress(OSError):
            self._open_log()
        for module, hook in ((sys, self._uncaught), (threading, self._uncaught_in_thread)):
            self._cleanup.callback(setattr, module, "excepthook", module.excepthook)
            module.excepthook = hook  # type: ignore[attr-defined]

    def close(self) -> None:
        self._cleanup.close()

    def _open_log(self) -> None:
        path = log_folder() / "rankscope.log"
        file = RotatingFileHandler(path, "a", LOG_BYTES, OLDER_LOGS, "utf-8", errors="backslashreplace")
        file.setFormatter(_WithoutSecrets(f"%(asctime)s {__version__} %(levelname)s %(name)s: %(message)s"))
        self._attach(file)
        self.log_file = path
        if not faulthandler.is_enabled():
            faulthandler.enable(self._cleanup.enter_context(path.with_name("crash.log").open("a")))
            self._cleanup.callback(faulthandler.disable)

    def _attach(self, handler: logging.Handler) -> None:
        log.addHandler(handler)
        self._cleanup.callback(handler.close)
        self._cleanup.callback(log.removeHandler, handler)

    def _uncaught(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        log.error("Unexpected error", exc_info=(kind, error, trace))

    def _uncaught_in_thread(self, failure: threading.ExceptHookArgs) -> None:
        if failure.exc_type is not SystemExit:
            log.error("Unexpected error in a thread", exc_info=failure.exc_value)

    def _show(self, details: str) -> None:
        self.count += 1
        if details in self._shown or len(self._shown) >= SHOWN_ERRORS:
            return
        self._shown.add(details)
        if not self._dialogs:
            print(details, file=sys.stderr)
            return
        if self.dialog is None:
            # Not modal, so an error that comes back with every repaint cannot lock the user out.
            self.dialog = FailureDialog(QApplication.activeModalWidget() or QApplication.activeWindow(), self.log_file)
            self.dialog.destroyed.connect(self._dismissed)
            self.dialog.show()
        self.dialog.details.appendPlainText("\n" + details)

    def _dismissed(self) -> None:
        self.dialog = None
        # Closing the dialog repaints the window: an error of painting must not bring it straight back.
        QTimer.singleShot(QUIET_MS, self, self._listen_again)

    def _listen_again(self) -> None:
        self._shown.clear()

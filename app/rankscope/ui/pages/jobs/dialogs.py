"""The page's dialogs. None blocks: each answers by a signal."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.jobs.formats import variables
from rankscope.jobs.service import account
from rankscope.jobs.spec import catalogue
from rankscope.ui.pages.jobs.fields import code_font
from rankscope.ui.widgets.basics import Notice, button, fill_combo, label


class ConfirmDialog(QDialog):
    """Facts, remarks and one action. The focus starts on Cancel, so that a stray key confirms nothing."""

    def __init__(self, parent: QWidget, title: str, action: str, facts: Iterable[tuple[str, str]] = ()) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(520)
        self.form = QFormLayout()
        self.form.setHorizontalSpacing(16)
        self.form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for name, value in facts:
            self.form.addRow(label(name, "muted"), label(value[:300], wrap=True))
        self.cancel_button, self.action_button = button(tr("Cancel"), self.reject), button(action, self.act, "primary")
        self.buttons = QHBoxLayout()
        self.buttons.addStretch()
        self.buttons.addWidget(self.cancel_button)
        self.buttons.addWidget(self.action_button)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(20, 16, 20, 16)
        self._column.setSpacing(10)
        self._column.addWidget(label(title, "title"))
        self._column.addLayout(self.form)
        self._column.addStretch()
        self._column.addLayout(self.buttons)
        self.cancel_button.setFocus()

    def remark(self, text: str = "", tone: str = "info") -> Notice:
        notice = Notice()
        self._column.insertWidget(self._column.count() - 2, notice)
        notice.set_text(text, tone)
        return notice

    def event(self, event: QEvent) -> bool:
        # Qt would size wrapped text for a narrower dialog, and leave a gap.
        if event.type() in (QEvent.Type.Show, QEvent.Type.LayoutRequest) and self.hasHeightForWidth():
            height = self.heightForWidth(self.width())
            self.setMinimumHeight(height)
            self.resize(self.width(), height if event.type() == QEvent.Type.Show else max(height, self.height()))
        return super().event(event)

    def act(self) -> None:
        self.action_button.setEnabled(False)  # a double click is one answer
        self.accept()


class VariablesDialog(ConfirmDialog):
    chosen = Signal(object)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("Paste a .env block"), tr("Add variables"))
        self.text = QPlainTextEdit()
        self.text.setFont(code_font())
        self.text.setTabChangesFocus(True)
        self.text.setAccessibleName(tr("Variables"))
        self.text.setPlaceholderText('NCCL_DEBUG=WARN\nexport DATA="/mnt/my data"')
        self.form.addRow(self.text)
        self.problem = self.remark()
        self.text.setFocus()

    def act(self) -> None:
        try:
            self.chosen.emit(variables.parse_dotenv(self.text.toPlainText()))
        except InputError as problem:
            self.problem.set_text(str(problem), "error")
        else:
            super().act()


class AccountDialog(ConfirmDialog):
    chosen = Signal(str, object, bool)  # endpoint, keys or None, whether to keep them in the keyring
    forgotten = Signal()

    def __init__(self, parent: QWidget, endpoint: str, keys_missing: bool = False) -> None:
        super().__init__(parent, tr("Connect to AIHC"), tr("Connect"))
        self.region, self.endpoint = QComboBox(), QLineEdit(endpoint)
        self.access_key, self.secret_key, self.token = QLineEdit(), QLineEdit(), QLineEdit()
        self.keep = QCheckBox(tr("Keep the keys in the system keyring"))
        self.keep.setChecked(True)
        regions: list[tuple[str, object]] = [(tr("Other"), "")]
        regions += [(f"{tr(name)} ({code})", account.region_endpoint(code)) for code, name in catalogue.REGIONS.items()]
        fill_combo(self.region, regions, endpoint)
        self.region.activated.connect(self._region_chosen)
        self.endpoint.setPlaceholderText(tr("choose a region, or type a host"))
        self.token.setPlaceholderText(tr("only for temporary keys"))
        for secret in (self.secret_key, self.token):
            secret.setEchoMode(QLineEdit.EchoMode.Password)
        for title, control in (
            (tr("Region"), self.region),
            (tr("Endpoint"), self.endpoint),
            (tr("Access key"), self.access_key),
            (tr("Secret key"), self.secret_key),
            (tr("Session token"), self.token),
            ("", self.keep),
        ):
            self.form.addRow(title, control)
        hint = (
            tr("No keys were found in the keyring or in {access} and {secret}. Type them here.")
            if keys_missing
            else tr("Leave the keys empty to use those in {access} and {secret}, or in the keyring.")
        )
        self.remark(hint.format(access=account.KEY_VARIABLES[0], secret=account.KEY_VARIABLES[1]))
        self.problem = self.remark()
        self.forget_button = button(tr("Forget keys"), self._forget, "link")
        self.buttons.insertWidget(0, self.forget_button)
        self.action_button.setDefault(True)
        (self.access_key if endpoint else self.region).setFocus()

    def _region_chosen(self) -> None:
        self.endpoint.setText(self.region.currentData())

    def _forget(self) -> None:
        self.forgotten.emit()
        self.reject()

    def act(self) -> None:
        typed = [line.text() for line in (self.access_key, self.secret_key, self.token)]
        try:
            endpoint = account.checked_endpoint(self.endpoint.text())
            keys = account.checked_keys(*typed) if any(typed) else None
        except InputError as problem:
            self.problem.set_text(str(problem), "error")
        else:
            self.chosen.emit(endpoint, keys, self.keep.isChecked())
            super().act()

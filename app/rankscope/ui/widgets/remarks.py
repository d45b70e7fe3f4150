"""A column of notices, one for each remark."""

from collections.abc import Sequence

from PySide6.QtWidgets import QVBoxLayout, QWidget

from rankscope.diagnosis.views.remarks import Remark
from rankscope.ui.widgets.basics import Notice, clear_layout


class RemarkList(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.remarks: Sequence[Remark] = ()
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(4)

    def text(self) -> str:
        return "\n".join(each.text for each in self.remarks)

    def set_remarks(self, remarks: Sequence[Remark]) -> None:
        self.remarks = remarks
        clear_layout(self._column)
        for each in remarks:
            self._column.addWidget(Notice(each.text, each.tone))
        self.setVisible(bool(remarks))

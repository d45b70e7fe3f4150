"""Controls bound to one place in the job. An edit writes that place alone, so nothing else is ever rounded or lost."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QEvent, QObject, QRegularExpression, Qt
from PySide6.QtGui import QFont, QFontDatabase, QKeyEvent, QKeySequence, QRegularExpressionValidator
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QCompleter,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from rankscope.jobs.spec.model import Job, Place, Problem, value_at, with_value
from rankscope.ui.pages.jobs.editor import Editor
from rankscope.ui.widgets.basics import flow, label, restyle, tooltip

TITLE_WIDTH = 112
MAX_MESSAGES = 3
SIGNS = {"error": "✕", "warning": "⚠"}


def code_font() -> QFont:
    system = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    font = QFont(["Cascadia Mono", "Consolas", "Menlo", "DejaVu Sans Mono", system.family()])
    font.setStyleHint(QFont.StyleHint.Monospace)
    font.setPixelSize(12)
    return font


@dataclass(frozen=True)
class Lens:
    """For a control that shows a part of a value, such as one flag of a string, or that changes more than one."""

    read: Callable[[Any], Any] = lambda value: value
    write: Callable[[Any, Any], Any] = lambda _, shown: shown
    key: Callable[[Any], Place] = lambda _: ()  # where its problems are, below the field's place


class Bound(QWidget):
    """A piece of the form."""

    def present(self, job: Job) -> None:
        raise NotImplementedError

    def fields(self) -> Iterator["Field"]:
        raise NotImplementedError


class Field(Bound):
    """A title, a control, and under it the control's problems."""

    types = True

    def __init__(self, editor: Editor, place: Place, title: str, control: QWidget) -> None:
        super().__init__()
        self.editor, self.place, self.control = editor, place, control
        self.title, self.message = label(title, "muted", wrap=True), label(wrap=True)
        self.problems: list[Problem] = []
        self._lens = Lens()
        self._relevant: Callable[[Job], object] = lambda _: True
        self._busy = False
        self.title.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.title.setFixedWidth(TITLE_WIDTH)
        self.title.setContentsMargins(0, 6, 0, 0)
        column = QVBoxLayout()
        column.setSpacing(3)
        column.addWidget(control)
        column.addWidget(self.message)
        column.addStretch()
        row = self._row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.title, 0, Qt.AlignmentFlag.AlignTop)
        row.addLayout(column, 1)
        self.message.hide()
        control.setAccessibleName(title)
        control.setAcceptDrops(False)  # a dropped file is for the window to open
        control.installEventFilter(self)

    def through(self, lens: Lens) -> "Field":
        self._lens = lens
        return self

    def when(self, relevant: Callable[[Job], object]) -> "Field":
        """Show the field only where it applies, or while it holds a value or has a problem."""
        self._relevant = relevant
        return self

    def with_unit(self, unit: str) -> "Field":
        text = label(unit, "muted")
        text.setContentsMargins(0, 6, 0, 0)
        text.setMinimumWidth(TITLE_WIDTH)
        self._row.addWidget(text, 0, Qt.AlignmentFlag.AlignTop)
        return self

    def untitled(self) -> "Field":
        self.title.hide()
        return self

    def explained(self, text: str) -> "Field":
        self.setToolTip(tooltip(text))
        return self

    @property
    def key(self) -> Place:
        return (*self.place, *self._lens.key(value_at(self.editor.job, self.place)))

    def value(self, job: Job) -> Any:
        return self._lens.read(value_at(job, self.place))

    def fields(self) -> Iterator["Field"]:
        yield self

    def present(self, job: Job) -> None:
        if not self._busy:  # what is being typed stays as it is typed
            self._busy = True
            self.show_value(self.value(job))
            self._busy = False

    def show_value(self, value: Any) -> None:
        """Put a value in the control."""

    def commit(self, shown: Any) -> None:
        if self._busy:
            return
        job, self._busy = self.editor.job, True
        try:
            value = self._lens.write(value_at(job, self.place), shown)
            self.editor.edit(with_value(job, self.place, value), id(self) if self.types else None)
        finally:
            self._busy = False

    def mark(self, problems: list[Problem]) -> None:
        job = self.editor.job
        wanted = bool(problems or self._busy or self._relevant(job) or self.value(job))
        if wanted == self.isHidden():
            self.setVisible(wanted)
        if problems != self.problems:
            self.problems = problems
            text = "\n".join(f"{SIGNS[problem.level]} {problem.text}" for problem in problems[:MAX_MESSAGES])
            self.message.setText(text)
            self.message.setVisible(bool(text))
            self.control.setAccessibleDescription(text)
            restyle(self.message, "role", problems[0].level if problems else "")
            restyle(self.control, "invalid", bool(problems) and problems[0].level == "error")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            for keys, action in (
                (QKeySequence.StandardKey.Undo, self.editor.undo),
                (QKeySequence.StandardKey.Redo, self.editor.redo),
            ):
                if event.matches(keys):
                    action()
                    return True
        if event.type() == QEvent.Type.Wheel and isinstance(watched, QComboBox):
            event.ignore()  # scrolling the form must not change the job
            return True
        return False


class Text(Field):
    def __init__(self, editor: Editor, place: Place, title: str, hint: str = "") -> None:
        self.line = QLineEdit()
        self.line.setPlaceholderText(hint)
        self.line.setMaxLength(2**23)
        self.line.setMinimumWidth(60)
        super().__init__(editor, place, title, self.line)
        self._secret: Callable[[Job], bool] = lambda _: False
        self.line.textEdited.connect(self._edited)

    def secret_if(self, secret: Callable[[Job], bool]) -> "Text":
        self._secret = secret
        return self

    def present(self, job: Job) -> None:
        mode = QLineEdit.EchoMode.Password if self._secret(job) else QLineEdit.EchoMode.Normal
        if mode != self.line.echoMode():
            self.line.setEchoMode(mode)
        super().present(job)

    def show_value(self, value: Any) -> None:
        if self.parse(self.line.text()) != value:
            self.line.setText("" if value is None else str(value))
            if not self.line.hasFocus():
                self.line.setCursorPosition(0)

    def parse(self, text: str) -> Any:
        return text

    def _edited(self, text: str) -> None:
        self.commit(self.parse(text))


class Number(Text):
    """`blank` is the value of an empty box."""

    def __init__(
        self, editor: Editor, place: Place, title: str, hint: str = "", *, blank: Any = None, whole: bool = True
    ) -> None:
        super().__init__(editor, place, title, hint)
        self._blank = blank
        # The sign is allowed so that a negative number from a file can be edited.
        pattern = r"-?[0-9]{0,15}" if whole else r"-?[0-9]{0,15}([.,][0-9]{0,2}|\.[0-9]{0,17})?"
        self.line.setValidator(QRegularExpressionValidator(QRegularExpression(pattern), self))

    def parse(self, text: str) -> Any:
        try:
            number = float(text.replace(",", "."))
        except ValueError:
            return self._blank
        return int(number) if number.is_integer() else number


class Script(Field):
    def __init__(self, editor: Editor, place: Place, title: str, lines: int = 3, hint: str = "") -> None:
        self.box = QPlainTextEdit()
        self.box.setFont(code_font())
        self.box.setPlaceholderText(hint)
        self.box.setTabChangesFocus(True)
        self.box.setUndoRedoEnabled(False)
        self.box.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        super().__init__(editor, place, title, self.box)
        self.box.viewport().setAcceptDrops(False)
        self._lines, self._shown = lines, ""
        self.box.textChanged.connect(self._edited)
        self._fit()

    def show_value(self, value: Any) -> None:
        if value != self._shown:
            position = self.box.textCursor().position()
            self._shown = value
            self.box.setPlainText(value)
            cursor = self.box.textCursor()
            cursor.setPosition(min(position, self.box.document().characterCount() - 1))
            self.box.setTextCursor(cursor)

    def _edited(self) -> None:
        self._fit()
        if not self._busy:
            # toPlainText would turn no-break spaces into plain ones.
            self._shown = self.box.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")
            self.commit(self._shown)
            self._shown = self.value(self.editor.job)

    def _fit(self) -> None:
        lines = min(max(self._lines, self.box.blockCount()), 22)
        self.box.setFixedHeight(lines * self.box.fontMetrics().lineSpacing() + 30)


class Check(Field):
    types = False

    def __init__(self, editor: Editor, place: Place, text: str) -> None:
        self.box = QCheckBox(text)
        super().__init__(editor, place, "", self.box)
        self.title.setContentsMargins(0, 0, 0, 0)
        self.box.setAccessibleName(text)
        self.box.toggled.connect(self.commit)

    def show_value(self, value: Any) -> None:
        self.box.setChecked(bool(value))


class Checks(Field):
    """Any number of names. One that a file brought gets a box as well."""

    types = False

    def __init__(self, editor: Editor, place: Place, title: str, choices: Mapping[str, str]) -> None:
        super().__init__(editor, place, title, flow())
        self.title.setContentsMargins(0, 0, 0, 0)
        self.boxes: dict[str, QCheckBox] = {}
        for name, text in choices.items():
            self._add(name, text)

    def _add(self, name: str, text: str) -> None:
        box = self.boxes[name] = QCheckBox(text.replace("&", "&&"))
        box.toggled.connect(self._toggled)
        layout = self.control.layout()
        assert layout is not None
        layout.addWidget(box)

    def show_value(self, value: Any) -> None:
        for name in value[:50]:
            if name not in self.boxes:
                self._add(name, name[:40])
        for name, box in self.boxes.items():
            box.setChecked(name in value)

    def _toggled(self) -> None:
        self.commit(tuple(name for name, box in self.boxes.items() if box.isChecked()))


Choices = Sequence[tuple[str, Any]]


class Choice(Field):
    """(text, value) entries, which may depend on the job. An editable one takes any other text as the value."""

    def __init__(
        self,
        editor: Editor,
        place: Place,
        title: str,
        choices: Choices | Callable[[Job], Choices],
        *,
        editable: bool = False,
        hint: str = "",
    ) -> None:
        self.combo = QComboBox()
        self.combo.setEditable(editable)
        self.combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.combo.setMinimumContentsLength(8)
        self.combo.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.combo.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.combo.setMaxVisibleItems(20)
        super().__init__(editor, place, title, self.combo)
        self._source, self.types = choices, editable
        self._choices: Choices = []
        self.combo.currentTextChanged.connect(self._chosen)
        if (line := self.combo.lineEdit()) and (completer := self.combo.completer()):
            line.setPlaceholderText(hint)
            line.setAcceptDrops(False)
            self.combo.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
            completer.setFilterMode(Qt.MatchFlag.MatchContains)

    def show_value(self, value: Any) -> None:
        choices = list(self._source(self.editor.job) if callable(self._source) else self._source)
        if not self.combo.isEditable() and value not in [known for _, known in choices]:
            choices.append((str(value), value))
        if choices != self._choices:
            self._choices = choices
            self.combo.clear()
            self.combo.addItems([text for text, _ in choices])
        elif self._meaning(self.combo.currentText()) == value and self.combo.hasFocus():
            return
        position = next((at for at, (_, known) in enumerate(choices) if known == value), -1)
        text = choices[position][0] if position >= 0 else value
        if (position, text) != (self.combo.currentIndex(), self.combo.currentText()):
            self.combo.setCurrentIndex(position)
            if line := self.combo.lineEdit():
                line.setText(text)
                line.setCursorPosition(len(text) if self.combo.hasFocus() else 0)

    def _meaning(self, text: str) -> Any:
        return next((value for known, value in self._choices if known == text), text.strip())

    def _chosen(self, text: str) -> None:
        self.commit(self._meaning(text))

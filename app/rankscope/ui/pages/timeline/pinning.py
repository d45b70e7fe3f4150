"""The ranks that stay at the top of the Timeline, and the field in which they are shown and typed."""

from collections.abc import Iterable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QToolTip

from rankscope.errors import InputError
from rankscope.formatting import parse_ranks, ranks_text
from rankscope.i18n import tr
from rankscope.ui.pages.timeline.canvas import TimelineCanvas
from rankscope.ui.widgets.basics import restyle, tooltip

DEFAULT_PINS = 4


class PinField(QLineEdit):
    pinned = Signal()

    def __init__(self, canvas: TimelineCanvas) -> None:
        super().__init__()
        self._canvas = canvas
        self.are_chosen = False  # or else they are the culprits, and follow the verdict
        self.setPlaceholderText(tr("Such as 0-3,8"))
        self.setFixedWidth(104)
        self.editingFinished.connect(self._pin_typed)
        canvas.pin_toggled.connect(self._toggle)

    def pin(self, ranks: Iterable[int]) -> None:
        if scene := self._canvas.scene:
            self.are_chosen = True
            scene.pinned = tuple(rank for rank in dict.fromkeys(ranks) if rank in scene.index.track_counts)
            self.pinned.emit()

    def pin_path(self) -> None:
        if (scene := self._canvas.scene) and scene.index.path:
            self.pin(scene.index.path.ranks_between(scene.begin, scene.finish)[: 2 * DEFAULT_PINS])
            self._canvas.verticalScrollBar().setValue(0)

    def unpin_all(self) -> None:
        self.pin(())

    def show_ranks(self, ranks: Iterable[int]) -> None:
        self.setText(ranks_text(ranks))
        restyle(self, "invalid", False)
        self.setToolTip("")

    def _toggle(self, rank: int) -> None:
        if scene := self._canvas.scene:
            self.pin([each for each in scene.pinned if each != rank] if rank in scene.pinned else [*scene.pinned, rank])

    def _pin_typed(self) -> None:
        scene, text = self._canvas.scene, self.text().strip()
        if scene is None or (text == ranks_text(scene.pinned) and not self.property("invalid")):
            return
        try:
            ranks = parse_ranks(text) if text else []
            if absent := [rank for rank in ranks if rank not in scene.index.track_counts]:
                raise InputError(tr("Ranks {ranks} are not in this profile").format(ranks=ranks_text(absent, 6)))
        except InputError as error:
            restyle(self, "invalid", True)
            self.setToolTip(tooltip(str(error)))
            QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), self.toolTip(), self)
        else:
            self.pin(ranks)

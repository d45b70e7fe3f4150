"""The rank grid with its controls: dimension tabs, metric, frames, Find, and the groups of the chosen cell."""

from __future__ import annotations

from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QApplication, QCheckBox, QHBoxLayout, QLineEdit, QMenu, QTabBar, QVBoxLayout, QWidget

from rankscope.diagnosis.views.layout.study import View
from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.strategy.grid import DRAWN_KINDS, Dimension, Grid, dimension_title, dimensions
from rankscope.ui.pages.strategy.colouring import Colouring
from rankscope.ui.pages.strategy.describing import KIND_TITLES, description, heading, ranks_of
from rankscope.ui.pages.strategy.geometry import Frames, Shape
from rankscope.ui.pages.strategy.grid_view import ZOOM_STEP, GridView
from rankscope.ui.pages.strategy.painting import KIND_COLOURS, GridScene
from rankscope.ui.widgets.basics import FlowLayout, button, clear_layout, flow, label, restyle, tooltip


class GridPanel(QWidget):
    dimension_requested = Signal(object)
    selected = Signal(object, object)  # ranks; the profile's group, or None
    group_opened = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.view: View | None = None
        self.ranks: tuple[int, ...] = ()
        self._blame: dict[int, str] = {}
        self._followed: int | None = None  # the rank to bring into view in the next dimension
        self.tabs = QTabBar()
        self.tabs.setAccessibleName(tr("Dimension"))
        self.tabs.setUsesScrollButtons(False)
        self.tabs.currentChanged.connect(self._tab_chosen)
        self.colouring = Colouring(self)
        self.colouring.changed.connect(self._restage)
        self.finder = QLineEdit(placeholderText=tr("Find a rank"))
        self.finder.setAccessibleName(tr("Find a rank"))
        self.finder.setToolTip(tooltip(tr("Type a rank such as 12, or indices such as dp1-pp0")))
        self.finder.setFixedWidth(110)
        self.finder.returnPressed.connect(self._find)
        self.frame_boxes = {kind: self._frame_box(kind) for kind in DRAWN_KINDS}
        self.grid = GridView(self._describe)
        self.grid.chosen.connect(self.choose)
        self.grid.expanded.connect(self.expand)
        self.grid.collapsed.connect(self.collapse)
        self.grid.menu_requested.connect(self._show_menu)
        self._culprit_key = label(tr("(!) culprit"), "error")
        self._groups = QWidget()
        self._group_row = FlowLayout(self._groups, across=6, down=2)
        self.caption = label(role="muted", wrap=True)
        top = QHBoxLayout()
        top.addWidget(self.tabs)
        top.addStretch()
        top.addWidget(self.finder)
        for text, name, action in (
            ("−", tr("Zoom out"), partial(self.grid.zoom, 1 / ZOOM_STEP)),
            ("+", tr("Zoom in"), partial(self.grid.zoom, ZOOM_STEP)),
            (tr("Fit"), tr("Show every column"), self.grid.fit),
        ):
            top.addWidget(control := button(text, action))
            control.setAccessibleName(name)
            control.setToolTip(name)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(top)
        frames = QWidget()
        legend = QHBoxLayout(frames)
        legend.setContentsMargins(0, 0, 0, 0)
        legend.setSpacing(14)
        for widget in (label(tr("Frames"), "muted"), *self.frame_boxes.values()):
            legend.addWidget(widget)
        column.addWidget(flow((tr("Colour"), self.colouring.metric), self.colouring.range, frames))
        column.addWidget(self.grid)
        bottom = QHBoxLayout()
        bottom.addWidget(self.caption, 1)
        bottom.addWidget(self._culprit_key)
        bottom.addWidget(self.colouring.bar)
        column.addLayout(bottom)
        column.addWidget(self._groups)

    def set_view(self, view: View | None, blame: dict[int, str]) -> None:
        changed, self.view, self._blame = view is not self.view, view if view and view.grid else None, blame
        if changed:
            self.colouring.set_view(self.view)
        if self.view is None or (grid := self.view.grid) is None:
            self.grid.set_scene(None)
            return
        self._show_tabs(grid)
        for kind, box in self.frame_boxes.items():
            box.setVisible(kind in grid.links)
        self._restage()
        self._show_selection()
        if self._followed is not None and self._followed < grid.strategy.world_size:
            self.grid.reveal(int(grid.cell_of_rank[self._followed]), blink=True)
        self._followed = None

    def set_selection(self, ranks: tuple[int, ...]) -> None:
        if ranks != self.ranks:
            self.ranks, self.grid.active, self.grid.chosen_shape = ranks, None, None
            self._show_selection()

    def choose(self, target: int | Shape | None, only: tuple[int, ...] = ()) -> None:
        """Select the target's ranks, or `only` those of them."""
        if self.view is None:
            return
        self.ranks = () if target is None else only or tuple(ranks_of(self.view, target))
        self.grid.chosen_shape = target if isinstance(target, Shape) else None
        if not isinstance(target, Shape):
            self.grid.active = target
        self._show_selection()
        self.selected.emit(self.ranks, self._recorded_group(target))

    def locate(self, ranks: tuple[int, ...]) -> None:
        """Select these ranks, and blink the first one's cell."""
        self.set_selection(ranks)
        if self.grid.active is not None:
            self.grid.reveal(self.grid.active, blink=True)
        self.selected.emit(ranks, None)

    def expand(self, cell: int) -> None:
        self._drill(cell, 1)

    def collapse(self, cell: int) -> None:
        self._drill(cell, -1)

    def menu_for(self, target: int | Shape | None) -> QMenu:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if isinstance(target, int):
            at, values = self.tabs.currentIndex(), self.colouring.values_ms()
            menu.addAction(tr("Expand"), partial(self.expand, target)).setEnabled(at < self.tabs.count() - 1)
            menu.addAction(tr("Collapse"), partial(self.collapse, target)).setEnabled(at > 0)
            if values is not None and np.isfinite(values[target]):
                value = float(values[target].round(3))
                menu.addAction(tr("Use as Lower Bound"), partial(self.colouring.lowest.setValue, value))
                menu.addAction(tr("Use as Upper Bound"), partial(self.colouring.highest.setValue, value))
        if (group := self._recorded_group(target)) is not None:
            menu.addAction(tr("Open in Communication"), partial(self.group_opened.emit, group))
        if target is not None:
            menu.addAction(tr("Copy Attributes"), partial(QApplication.clipboard().setText, self._describe(target)))
        menu.addAction(self.grid.save_action)
        return menu

    def _frame_box(self, kind: str) -> QCheckBox:
        swatch = QPixmap(12, 4)
        swatch.fill(QColor(KIND_COLOURS[kind]))
        box = QCheckBox(KIND_TITLES[kind])
        box.setIcon(QIcon(swatch))
        box.setStyleSheet("QCheckBox { spacing: 3px }")
        box.setChecked(kind == "dp")
        box.toggled.connect(self._restage)
        return box

    def _show_tabs(self, grid: Grid) -> None:
        offered = dimensions(grid.strategy)
        self.tabs.blockSignals(True)
        while self.tabs.count():
            self.tabs.removeTab(0)
        for dimension in offered:
            self.tabs.setTabData(self.tabs.addTab(dimension_title(grid.strategy, dimension)), dimension.value)
        self.tabs.setCurrentIndex(offered.index(grid.dimension))
        self.tabs.blockSignals(False)

    def _restage(self) -> None:
        view = self.view
        if view is None or (grid := view.grid) is None:
            return
        hosts, measures = view.study.hosts, view.study.measures
        absent = ~self._cells_of(grid, measures.ranks) if measures else np.zeros(grid.count, bool)
        culprits = self._cells_of(grid, np.array(list(self._blame), int))
        frames = [Frames(grid, kind) for kind in grid.links if self.frame_boxes[kind].isChecked()]
        selected = self._cells_of(grid, np.array(self.ranks, int))
        names = hosts.names if hosts else []
        self.grid.set_scene(
            GridScene(grid, self.colouring.colours(), view.host_of_cell, names, absent, culprits, selected, frames)
        )
        self._culprit_key.setVisible(bool(culprits.any()))

    @staticmethod
    def _cells_of(grid: Grid, ranks: np.ndarray) -> np.ndarray:
        return np.bincount(grid.cell_of_rank[ranks[ranks < grid.strategy.world_size]], minlength=grid.count) > 0

    def _show_selection(self) -> None:
        view, scene = self.view, self.grid.scene
        if view is None or scene is None:
            return
        scene.selected = self._cells_of(scene.grid, np.array(self.ranks, int))
        active = self.grid.active
        if active is None or not scene.selected[active]:
            active = int(scene.selected.argmax()) if scene.selected.any() else None
        self.grid.set_active(active)
        target = self.grid.chosen_shape or active
        hint = tr("Click a cell to see its groups, double-click to expand it. Drag to pan; Ctrl + wheel zooms.")
        self._say(hint if target is None else heading(view, target), "muted" if target is None else "strong")
        had_focus = self._groups.isAncestorOf(QApplication.focusWidget() or self)
        clear_layout(self._group_row)
        for link in scene.links:
            self._group_row.addWidget(button(heading(view, link), partial(self.choose, link), "link"))
        if (group := self._recorded_group(target)) is not None:
            self._group_row.addWidget(button(tr("Open in Communication"), partial(self.group_opened.emit, group)))
        if had_focus:
            self.grid.setFocus()

    def _say(self, text: str, role: str) -> None:
        self.caption.setText(text)
        restyle(self.caption, "role", role)

    def _recorded_group(self, target: int | Shape | None) -> int | None:
        if self.view is None or not isinstance(target, Shape):
            return None
        return self.view.study.recorded_group(target.kind, ranks_of(self.view, target))

    def _describe(self, target: int | Shape) -> str:
        return description(self.view, target, self._blame) if self.view else ""

    def _find(self) -> None:
        if self.view is not None and self.view.grid is not None:
            try:
                rank = self.view.grid.find_rank(self.finder.text())
            except InputError as error:
                self._say(str(error), "error")
            else:
                cell = int(self.view.grid.cell_of_rank[rank])
                self.choose(cell, (rank,))
                self.grid.reveal(cell, blink=True)

    def _drill(self, cell: int, levels: int) -> None:
        if self.view is not None and 0 <= self.tabs.currentIndex() + levels < self.tabs.count():
            # A rank that was found inside a folded cell stays the selection, so expanding leads to it.
            self.choose(cell, self.ranks if set(self.ranks) <= set(ranks_of(self.view, cell)) else ())
            self.tabs.setCurrentIndex(self.tabs.currentIndex() + levels)

    def _tab_chosen(self, at: int) -> None:
        self._followed = self.ranks[0] if self.ranks else None
        self.dimension_requested.emit(Dimension(self.tabs.tabData(at)))

    def _show_menu(self, target: int | Shape | None, position: QPoint) -> None:
        self.menu_for(target).popup(position)

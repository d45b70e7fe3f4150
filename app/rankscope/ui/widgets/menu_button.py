"""A button that opens a menu."""

from PySide6.QtWidgets import QMenu, QPushButton

from rankscope.ui.widgets.basics import button


def menu_button(text: str, menu: QMenu) -> QPushButton:
    opener = button(text)
    opener.setMenu(menu)
    opener.setStyleSheet("QPushButton::menu-indicator { subcontrol-position: right center; right: 4px; }")
    return opener

# ruff: noqa: F811 - fixtures are imported by name
from PySide6.QtWidgets import QApplication, QDialog

from rankscope.ui import theme
from tests.ui.windows import start, window  # noqa: F401


def corner(widget):
    return widget.grab().toImage().pixelColor(1, 1).name().upper()


def test_a_hidden_page_changes_theme_when_it_is_shown(window):
    for key in ("schedulers", "summary"):
        window.show_page(key)
    window.set_theme("light")
    assert theme.DARK.window in window.page("schedulers").styleSheet()
    assert (corner(window.menuBar()), corner(window.start_page)) == (theme.LIGHT.window, theme.LIGHT.panel)
    window.show_page("schedulers")
    assert theme.LIGHT.window in window.page("schedulers").styleSheet()
    assert not QApplication.instance().styleSheet()


def test_the_windows_dialogs_wear_the_theme(window):
    dialog = QDialog(window)
    dialog.show()
    assert corner(dialog) == theme.DARK.window
    window.set_theme("light")
    assert corner(dialog) == theme.LIGHT.window
    dialog.close()

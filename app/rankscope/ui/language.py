"""The language of the interface: Qt's translators, behind `i18n.tr`."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from rankscope import i18n
from rankscope.assets import resource

SOURCE, SYSTEM = "en", "system"
NAMES = {"en": "English", "zh_CN": "简体中文"}  # each in itself, so that anyone finds their own

_current = SOURCE
_installed: list[QTranslator] = []


def current() -> str:
    return _current


def resolve(choice: str) -> str:
    """The language that a choice stands for. The system's is the first of its preferences that we have."""
    if choice != SYSTEM:
        return choice
    ours = {name.partition("_")[0]: name for name in NAMES}
    wanted = (tag.partition("-")[0] for tag in QLocale.system().uiLanguages())
    return next((ours[each] for each in wanted if each in ours), SOURCE)


def apply(choice: str) -> None:
    """Text made from now on is in this language; `MainWindow.set_language` also makes its widgets again."""
    global _current
    _current = resolve(choice)
    while _installed:
        QCoreApplication.removeTranslator(_installed.pop())
    i18n.set_translator(translator(_current))
    qts, folder = QTranslator(), QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if _current != SOURCE and qts.load(f"qtbase_{_current}", folder):
        QCoreApplication.installTranslator(qts)
        _installed.append(qts)


def translator(name: str) -> Callable[[str], str]:
    return str if name == SOURCE else _catalogue(name, resource("translations"))


@cache
def _catalogue(name: str, folder: Path) -> Callable[[str], str]:
    ours = QTranslator()
    ours.load(f"rankscope_{name}", str(folder))
    # Workers translate too: the cache spares them a call into Qt, and so a wait for the GIL, for every text.
    return cache(lambda text: ours.translate(i18n.CONTEXT, text) or text)

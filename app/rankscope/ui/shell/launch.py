"""Opens the window, or says plainly why this machine cannot."""

import argparse
import ctypes
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from rankscope import __version__
from rankscope.allocator import import_numpy_without_huge_pages, share_one_heap
from rankscope.errors import InputError
from rankscope.i18n import tr

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

DEBIAN_PACKAGES = (
    "libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon0 libx11-xcb1 libxkbcommon-x11-0 "
    "libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-image0 libxcb-randr0 libxcb-render-util0 libxcb-shape0 "
    "libxcb-sync1 libxcb-xfixes0 libxcb-xkb1"
)
_COMMANDS_HELP = """commands that need no display (each takes --help):
  rankscope analyze PATH     say which rank is slow, why, and what it costs
  rankscope operators PATH   say which operators take the time
  rankscope predict PATH     predict the step time and memory of another layout
  rankscope compare A B      what changed between two profiles
  rankscope run PLAN         run a wave plan
  rankscope size CONFIG      the fewest serving instances that meet a latency target
  rankscope job check FILE   validate an AIHC job; `job submit` submits it"""


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        "rankscope",
        description="Open the Rankscope window.",
        epilog=_COMMANDS_HELP,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "paths",
        nargs="*",
        type=Path,
        metavar="PATH",
        help="a profile (folders, files or archives), "
        "or a job, plan, event file, Triton config, request trace or model config",
    )
    parser.add_argument("--demo", action="store_true", help="open a simulated cluster")
    parser.add_argument("--screenshot", type=Path, metavar="DIR", help="save one PNG per page, then exit")
    parser.add_argument("--theme", choices=("dark", "light"), help="for this run only")
    parser.add_argument("--language", choices=("system", "en", "zh_CN"), help="for this run only")
    parser.add_argument("--version", action="version", version=f"rankscope {__version__}")
    options = parser.parse_intermixed_args(arguments)
    for path in options.paths:
        if not path.exists():
            raise InputError(tr("{path} does not exist").format(path=path))
    share_one_heap()
    import_numpy_without_huge_pages()
    application = _start_qt(headless_allowed=options.screenshot is not None)

    from PySide6.QtCore import qInstallMessageHandler

    from rankscope.ui.shell.application import run

    if application.platformName() == "offscreen":
        qInstallMessageHandler(_print_unless_size_hint)
    try:
        return run(application, options)
    finally:
        qInstallMessageHandler(None)


def _print_unless_size_hint(_kind: object, _context: object, message: str) -> None:
    """Offscreen, Qt complains whenever the main window's minimum size changes, having no window manager to tell."""
    if "propagateSizeHints" not in message:
        print(message, file=sys.stderr)


def _start_qt(*, headless_allowed: bool) -> "QApplication":
    if sys.platform == "linux" and not any(map(os.environ.get, ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"))):
        if not headless_allowed:
            raise InputError(tr("There is no display. Use `rankscope analyze PATH` here, or connect with `ssh -X`"))
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise InputError(_missing_library(error)) from error

    def intercept_abort(kind: QtMsgType, _context: object, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            print("rankscope:", _why_no_platform(), file=sys.stderr, flush=True)
            os._exit(2)

    qInstallMessageHandler(intercept_abort)
    application = QApplication(["rankscope"])
    qInstallMessageHandler(None)
    return application


def _missing_library(error: Exception) -> str:
    text = tr(
        "Qt cannot start: {reason}. On Debian or Ubuntu run `sudo apt-get install {packages}`, "
        "or use `rankscope analyze PATH`, which needs no window"
    )
    return text.format(reason=error, packages=DEBIAN_PACKAGES)


def _why_no_platform() -> str:
    """Qt blames libxcb-cursor whichever library is missing; loading its plugin names the right one."""
    from PySide6.QtCore import QLibraryInfo

    plugin = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms", "libqxcb.so")
    try:
        if plugin.exists():
            ctypes.CDLL(str(plugin))
    except OSError as error:
        return _missing_library(error)
    settings = ", ".join(f"{name}={os.environ[name]}" for name in ("DISPLAY", "QT_QPA_PLATFORM") if name in os.environ)
    return tr("Qt cannot open the display ({settings}). Use `rankscope analyze PATH` here").format(settings=settings)

"""What goes into the bundle. Everything is admitted by name, so nothing GPL can come along unseen."""

import re
import sys
import tomllib
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parents[1]
# All under the LGPL.
QT_MODULES = {"Core", "Gui", "Widgets", "Svg", "DBus", "OpenGL", "OpenGLWidgets", "XcbQpa", "WaylandClient"}
QT_PLUGINS = re.compile(
    r"(lib)?(q(xcb|offscreen|wayland.*|windows|cocoa|svg|svgicon|ico|jpeg|xdgdesktopportal)"
    r"|(compose|ibus)platforminputcontextplugin|xdg-shell|bradient)\.(so|dll|dylib)"
)
# Linux libraries that a desktop may lack, or have in another version. The rest, such as OpenGL, fontconfig, glib and
# the C++ runtime, must match the user's drivers and settings, and so come from the user's system.
SYSTEM_LIBRARIES = re.compile(
    r"lib(python3.*|ssl|crypto|sqlite3|bz2|lzma|ffi|uuid|mpdec|xkbcommon(-x11)?"
    r"|xcb-(cursor|icccm|image|keysyms|render-util|shape|util|xkb))\.so.*"
)
_UNWANTED_MODULES = (
    *("readline", "_gdbm", "_dbm"),  # link to GPL libraries
    *("tkinter", "curses", "_curses", "lib2to3", "distutils", "test", "PySide6.QtNetwork", "PySide6.QtTest"),
    *("pyqtgraph.examples", "pyqtgraph.opengl", "pyqtgraph.jupyter", "pydantic.mypy", "pydantic.v1.mypy", "numpy.f2py"),
)


def dependencies() -> dict[str, metadata.Distribution]:
    """What `pip install rankscope` brings, as it is installed here."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pending, seen, found = list(map(Requirement, project["dependencies"])), set(), {}
    while pending:
        requirement = pending.pop()
        name = canonicalize_name(requirement.name)
        found[name] = metadata.distribution(name)
        for extra in {"", *requirement.extras}:
            if (name, extra) not in seen:
                seen.add((name, extra))
                needed = map(Requirement, found[name].requires or ())
                pending += [each for each in needed if not each.marker or each.marker.evaluate({"extra": extra})]
    return dict(sorted(found.items()))


def excluded_modules() -> list[str]:
    """Libraries import much that is optional. What merely happens to be installed here stays out."""
    wanted = {"rankscope", *dependencies()}
    strangers = [
        module
        for module, owners in metadata.packages_distributions().items()
        if module.isidentifier()
        and module not in sys.stdlib_module_names
        and not wanted & set(map(canonicalize_name, owners))
    ]
    return [*_UNWANTED_MODULES, *strangers]


def is_wanted(destination: str, source: str) -> bool:
    """For a file or link that PyInstaller collected."""
    path = Path(destination)
    in_qt = path.parts[0] == "PySide6"
    if in_qt and "translations" in path.parts:
        return path.name == "qtbase_zh_CN.qm"
    if in_qt and "plugins" in path.parts:
        return bool(QT_PLUGINS.fullmatch(path.name))
    if module := re.search(r"(?:^|/)(?:lib)?Qt6?([A-Z]\w+)(?:\.(?:so|abi3|dll|pyd|framework)|$)", path.as_posix()):
        return module[1] in QT_MODULES
    if is_system_library(Path(source)):
        return bool(SYSTEM_LIBRARIES.fullmatch(path.name))
    return path.suffix != ".ts" and path.name != "direct_url.json"


def is_system_library(source: Path) -> bool:
    in_package = {"site-packages", "dist-packages"} & set(source.parts)
    is_library = re.fullmatch(r"lib.*\.so(\..*)?", source.name)
    return sys.platform == "linux" and source.is_absolute() and bool(is_library) and not in_package

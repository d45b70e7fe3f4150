"""Gathers the licence of everything in the bundle, and refuses what is under the GPL."""

import platform
import re
import shutil
import subprocess
import sysconfig
from importlib import metadata
from pathlib import Path

import contents

HERE = Path(__file__).resolve().parent
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
_GPL = re.compile(r"(?<![A-Za-z])A?GPL|(?<!Lesser )(?<!Library )General Public License")
_INTRODUCTION = """Third-party software in this folder. The full licences are under licences/.

Qt and Qt for Python are used under the LGPL, version 3. They are unmodified shared libraries in _internal/PySide6 and
_internal/shiboken6, which you may replace. Their source is at https://download.qt.io/official_releases/, and the
notices of the code within Qt are at https://doc.qt.io/qt-6/licenses-used-in-qt.html. The text of the GPL is included
because the LGPL refers to it.

The launcher is PyInstaller's, and NumPy carries the GCC runtime. Each is under the GPL with an exception that lets
programs under any licence include it.
"""


def is_gpl(licence: str) -> bool:
    """Whether a licence expression leaves no choice but the GPL."""
    return all(_GPL.search(choice) for choice in re.split(r" OR |; ", licence, flags=re.IGNORECASE))


def write_notices(bundle: Path, sources: list[Path]) -> None:
    """`sources` are the files that PyInstaller took."""
    folder, lines = bundle / "licences", []
    for name, package in {**contents.dependencies(), "pyinstaller": metadata.distribution("pyinstaller")}.items():
        licence = "GPL-2.0-or-later WITH Bootloader-exception" if name == "pyinstaller" else _licence_of(package)
        if name != "pyinstaller" and is_gpl(licence):
            raise SystemExit(f"{name} is under the GPL ({licence}) and may not be bundled")
        texts = {Path(*file.parts[1:]): Path(str(file.locate())) for file in package.files or () if _is_licence(file)}
        if name.startswith(("pyside6", "shiboken6")):
            licence, texts = "LGPL-3.0-only", {Path(file.name): file for file in (HERE / "licences").iterdir()}
        if not texts:
            raise SystemExit(f"{name} has no licence file")
        for place, text in texts.items():
            _copy(text, folder / name / Path(*(part for part in place.parts if part != "licenses")))
        lines.append(f"{package.name} {package.version}: {licence}")
    homes = (Path(sysconfig.get_path("stdlib")), Path(sysconfig.get_config_var("installed_base")))
    _copy(next(text for home in homes for text in home.glob("LICENSE*")), folder / "python" / "LICENSE.txt")
    lines.append(f"Python {platform.python_version()}: PSF-2.0")
    for library in sorted(filter(contents.is_system_library, sources), key=lambda each: each.name):
        if not library.name.startswith("libpython"):
            texts = _system_licences(library)
            for text in texts:
                _copy(text, folder / "system" / f"{library.name}-{text.name}.txt")
            if not texts:
                print(f"warning: add the licence of {library} to {folder} before you pass the bundle on")
            lines.append(f"{library.name}: see licences/system")
    (bundle / "THIRD-PARTY-NOTICES.txt").write_text("\n".join([_INTRODUCTION, *lines, ""]), encoding="utf-8")


def _licence_of(package: metadata.Distribution) -> str:
    fields = package.metadata
    classified = [each.split(" :: ")[-1] for each in fields.get_all("Classifier", []) if each.startswith("License ::")]
    stated = (fields.get("License") or "").strip().partition("\n")[0]
    return fields.get("License-Expression") or "; ".join(classified) or stated or "see its licence file"


def _is_licence(file: metadata.PackagePath) -> bool:
    named = _LICENCE_FILE.search(file.name) or "licenses" in file.parts
    return bool(named) and file.suffix not in (".py", ".pyc", ".pyi") and ".." not in file.parts


def _system_licences(library: Path) -> list[Path]:
    """From Debian's or Red Hat's package database."""
    if shutil.which("dpkg-query"):
        owners = _output("dpkg-query", "--search", f"*/{library.resolve().name}")
        texts = [Path("/usr/share/doc", line.partition(":")[0], "copyright") for line in owners[:1]]
    else:
        texts = list(map(Path, _output("rpm", "-qfL", str(library)))) if shutil.which("rpm") else []
    return [text for text in texts if text.is_file()]


def _output(*command: str) -> list[str]:
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.splitlines()


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)

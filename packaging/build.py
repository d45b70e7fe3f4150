"""Builds the folder dist/rankscope/, which runs without Python, and an archive of it. Needs the `bundle` extra."""

import argparse
import json
import platform
import runpy
import shutil
import subprocess
import sys
import tarfile
import tempfile
from importlib.util import find_spec
from pathlib import Path

HERE = Path(__file__).resolve().parent
ICON = HERE.parent / "resources" / "icons" / "rankscope.svg"
MAX_BYTES = 350 * 10**6


def draw_icon(target: Path, pixels: int) -> None:
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImageReader

    reader = QImageReader(str(ICON))
    reader.setScaledSize(QSize(pixels, pixels))
    if not reader.read().save(str(target)):
        raise SystemExit(f"{target} could not be drawn")


def size_of(folder: Path) -> int:
    return sum(file.lstat().st_size for file in folder.rglob("*") if not file.is_dir())


def make_archive(bundle: Path) -> Path:
    version = runpy.run_path(str(HERE.parent / "app" / "rankscope" / "__init__.py"))["__version__"]
    base = bundle.with_name(f"rankscope-{version}-{platform.system()}-{platform.machine()}".lower())
    if sys.platform == "win32":
        return Path(shutil.make_archive(str(base), "zip", bundle.parent, bundle.name))
    with tarfile.open(f"{base}.tar.gz", "w:gz", compresslevel=6) as archive:
        for folder in filter(Path.exists, (bundle, bundle.with_name("Rankscope.app"))):
            archive.add(
                folder, folder.name, filter=lambda each: each.replace(uid=0, gid=0, uname="", gname="", deep=False)
            )
    return Path(f"{base}.tar.gz")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dist", type=Path, default=HERE.parent / "dist", metavar="DIR", help="where to put them")
    bundle = parser.parse_args().dist.resolve() / "rankscope"
    if find_spec("PyInstaller") is None:
        raise SystemExit('PyInstaller is missing. Run: python -m pip install ".[bundle]"')
    from notices import write_notices

    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        if sys.platform != "linux":
            draw_icon(work / ("rankscope.ico" if sys.platform == "win32" else "rankscope.icns"), 256)
        options = ["--noconfirm", "--log-level=WARN", f"--distpath={bundle.parent}", f"--workpath={work}"]
        subprocess.run([sys.executable, "-m", "PyInstaller", *options, HERE / "rankscope.spec"], check=True)
        write_notices(bundle, list(map(Path, json.loads((work / "sources.json").read_bytes()))))
    draw_icon(bundle / "rankscope.png", 256)
    desktop = [HERE / "rankscope.desktop", HERE / "install-desktop-entry.sh"] if sys.platform == "linux" else []
    for file in (ICON, *desktop):
        shutil.copy(file, bundle)
    if (size := size_of(bundle)) > MAX_BYTES:
        raise SystemExit(f"{bundle} takes {size / 1e6:.0f} MB; the limit is {MAX_BYTES / 1e6:.0f} MB")
    archive = make_archive(bundle)
    print(f"{bundle}: {size / 1e6:.0f} MB\n{archive}: {archive.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()

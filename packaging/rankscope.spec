# PyInstaller's description of the bundle. Run it through build.py, which draws the icons and adds the licences.
import json
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules

here, work = Path(SPECPATH), Path(workpath)
sys.path[:0] = [str(here), str(here.parent / "app")]

import contents
from rankscope import __version__

analysis = Analysis(
    [str(here / "entry.py")],
    pathex=[str(here.parent / "app")],
    datas=[(str(here.parent / "resources"), "rankscope/resources")],
    # Commands and pages are imported by name.
    hiddenimports=collect_submodules("rankscope"),
    excludes=contents.excluded_modules(),
)
analysis.binaries = [entry for entry in analysis.binaries if contents.is_wanted(*entry[:2])]
analysis.datas = [entry for entry in analysis.datas if contents.is_wanted(*entry[:2])]
sources = [source for _, source, kind in (*analysis.pure, *analysis.binaries, *analysis.datas) if kind != "SYMLINK"]
(work.parent / "sources.json").write_text(json.dumps(sources), encoding="utf-8")

icon = {"win32": "rankscope.ico", "darwin": "rankscope.icns"}.get(sys.platform)
icon = icon and str(work.parent / icon)
executable = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="rankscope",
    icon=icon,
    upx=False,
    # One program serves the terminal too; on Windows it hides a console that was opened only for it.
    console=True,
    hide_console="hide-early" if sys.platform == "win32" else None,
)
folder = COLLECT(executable, analysis.binaries, analysis.datas, name="rankscope", upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Rankscope.app",
        icon=icon,
        version=__version__,
        info_plist={"LSBackgroundOnly": False, "NSHighResolutionCapable": True},
    )

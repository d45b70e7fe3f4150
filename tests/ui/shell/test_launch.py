"""The `rankscope` command that opens the window, as a whole process."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

from rankscope.ui.pages.registry import PAGES
from rankscope.workspace.settings import SettingsStore
from tests.ui.windows import ROOT, slow  # noqa: F401

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="displays and libraries are Linux's")
_DISPLAYS = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def environment(**extra):
    return {name: value for name, value in os.environ.items() if name not in _DISPLAYS} | extra


def launch(*arguments, **extra):
    command = [sys.executable, "-m", "rankscope", *map(str, arguments)]
    return subprocess.run(command, env=environment(**extra), capture_output=True, text=True, timeout=240)


def refusal(done):
    assert done.returncode == 2
    [line] = done.stderr.splitlines()
    return line


def test_screenshots_need_no_display_and_follow_but_never_change_the_settings(slow, tmp_path):  # noqa: F811
    store = SettingsStore()
    store.set(theme="light")
    store.flush()
    done = launch(slow, "--screenshot", tmp_path / "new" / "folder")
    assert (done.returncode, done.stderr) == (0, "")
    files = [tmp_path / "new" / "folder" / f"{key}.png" for key in PAGES]
    assert len({file.read_bytes() for file in files}) == len(PAGES)
    assert QImage(str(files[0])).pixelColor(700, 5).lightness() > 200
    assert SettingsStore().settings == store.settings


def test_screenshots_of_nothing_usable(tmp_path):
    assert "No usable profile" in refusal(launch(tmp_path, "--screenshot", tmp_path / "pages"))


def test_a_path_that_does_not_exist(tmp_path):
    assert "does not exist" in refusal(launch(tmp_path / "absent"))


def test_no_display():
    assert "rankscope analyze" in refusal(launch())


def test_a_platform_that_cannot_start():
    assert "Qt cannot" in refusal(launch(QT_QPA_PLATFORM="absent"))


@pytest.mark.parametrize("library", ["libEGL.so.1", "libxcb-icccm.so.4"])
def test_a_missing_system_library_is_named(tmp_path, library):
    (tmp_path / library).touch()  # found first, and no use
    line = refusal(launch(QT_QPA_PLATFORM="xcb", LD_LIBRARY_PATH=str(tmp_path)))
    assert all(words in line for words in (library, "apt-get install", "rankscope analyze"))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_stopping_mid_load_exits_cleanly(slow, stop):  # noqa: F811
    script = """
import signal, sys
from rankscope import cli
from rankscope.workspace import archives
signal.signal(signal.SIGINT, signal.default_int_handler)  # a test run in the background inherits SIG_IGN

def endless(paths, *, progress, **options):
    print("loading", flush=True)
    progress.stop.wait()
    progress.check()

archives.load_unpacked = endless
sys.exit(cli.main())
"""
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [sys.executable, "-c", script, slow], env=environment(QT_QPA_PLATFORM="offscreen"), **streams
    ) as process:
        try:
            assert process.stdout.readline() == "loading\n"
            process.send_signal(stop)
            assert (process.communicate(timeout=120)[1], process.returncode) == ("", 0)
        finally:
            process.kill()
    assert SettingsStore().settings.layout.geometry


def test_a_checkout_uses_its_own_resources_beside_a_stale_copy(tmp_path):
    shutil.copytree(ROOT / "resources", tmp_path / "rankscope" / "resources")  # as an editable install leaves it
    search = os.pathsep.join(map(str, (tmp_path, ROOT / "app")))
    code = "from rankscope.assets import resource; print(resource())"
    found = subprocess.check_output([sys.executable, "-c", code], env=environment(PYTHONPATH=search), text=True)
    assert Path(found.strip()) == ROOT / "resources"

"""A real file system of a few pages, which only the process under test sees."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.mishaps.watching import ending
from tests.workspace import clusters

UNSHARE = ("unshare", "--user", "--map-root-user", "--mount")
MOUNTED = """
disk=$1 size=$2; shift 2
mount -t tmpfs -o size="$size" tmpfs "$disk" && printf old > "$disk/old.html" && "$@"; status=$?
cp -r "$disk" "$disk-after"; exit $status
"""
ROOM_SEEMS_ENOUGH = (
    "import shutil; usage = shutil.disk_usage('/')._replace(free=10**12); shutil.disk_usage = lambda _: usage"
)
SAY_WHAT_THE_WINDOW_SHOWS = """
from rankscope.ui.shell import application
def say(window, folder, stopped):
    application._settle(window, stopped)
    print(window.page("summary").verdict.text(), window.status.message.text(), sep="\\n")
application.save_screenshots = say
"""


@pytest.fixture
def disk(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    if not shutil.which("unshare") or subprocess.run([*UNSHARE, "mount", "-t", "tmpfs", "tmpfs", disk]).returncode:
        pytest.skip("this system lets no user mount a private tmpfs")
    return disk


def holding(disk, size):
    return (*UNSHARE, "sh", "-c", MOUNTED, "sh", disk, size)


def files_left(disk):
    after = disk.with_name("disk-after")
    return {path.name: path.read_bytes() for path in after.rglob("*") if path.is_file() and path.stat().st_size}


@pytest.mark.parametrize("prelude", ["", ROOM_SEEMS_ENOUGH], ids=["foreseen", "filled meanwhile"])
@pytest.mark.parametrize("kind", ["zip", "gztar"])
def test_unpacking(start, cluster, disk, tmp_path, monkeypatch, kind, prelude):
    archive = Path(shutil.make_archive(str(tmp_path / "run"), kind, cluster))
    monkeypatch.setenv("TMPDIR", str(disk))
    status, _, (message,) = ending(start("analyze", archive, prelude=prelude, wrapper=holding(disk, "200k")))
    assert status == 2
    assert f"not enough free space in {disk} to unpack {archive}" in message
    assert files_left(disk) == {"old.html": b"old"}


@pytest.mark.parametrize(("flag", "name"), [("--report", "old.html"), ("--trace", "a.json"), ("--export-db", "a.db")])
def test_exporting_still_prints_the_verdict(start, cluster, disk, flag, name):
    status, output, (message,) = ending(
        start("analyze", cluster, "--json", flag, disk / name, wrapper=holding(disk, "8k"))
    )
    assert (status, json.loads(output)["findings"][0]["ranks"]) == (2, [clusters.SLOW_RANK])
    assert f"not enough free space to write {disk / name}" in message
    assert files_left(disk) == {"old.html": b"old"}


def test_the_window_gives_the_verdict_when_it_cannot_cache_it(start, cluster, disk, tmp_path, monkeypatch):
    monkeypatch.setenv("RANKSCOPE_HOME", str(disk))
    process = start(cluster, "--screenshot", tmp_path, prelude=SAY_WHAT_THE_WINDOW_SHOWS, wrapper=holding(disk, "4k"))
    status, output, errors = ending(process)
    verdict, message = output.splitlines()
    assert (status, errors) == (0, [])
    assert f"ank {clusters.SLOW_RANK}" in verdict
    assert "is full" in message
    assert files_left(disk) == {"old.html": b"old"}


def test_output_that_is_sent_to_a_full_disk(start, cluster, disk):
    redirected = (*holding(disk, "4k"), "sh", "-c", '"$@" > "$0"', disk / "verdict.txt")
    status, _, (message,) = ending(start("analyze", cluster, "--votes-only", wrapper=redirected))
    assert (status, "No space left" in message) == (2, True)

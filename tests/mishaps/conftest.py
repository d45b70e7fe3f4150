import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.workspace import clusters

collect_ignore_glob = [] if sys.platform == "linux" else ["test_*"]  # signals, limits and mounts are Linux's


@pytest.fixture(scope="package")
def cluster(tmp_path_factory):
    return clusters.write(tmp_path_factory.mktemp("cluster") / "run")


@pytest.fixture(scope="package")
def archive(cluster):
    return Path(shutil.make_archive(str(cluster), "gztar", cluster))


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    """The temporary folder of the processes that a test starts."""
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    return folder


@pytest.fixture
def start(temporary):
    """Starts `rankscope` in a process group of its own, as a shell does. `prelude` is Python that runs first."""
    started = []

    def start(*arguments, prelude="", wrapper=()):
        script = f"import sys\nfrom rankscope import cli\n{prelude}\nsys.exit(cli.main())"
        command = [*map(str, wrapper), sys.executable, "-c", script, *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen(command, start_new_session=True, **pipes))
        return started[-1]

    yield start
    for process in started:
        with suppress(ProcessLookupError):
            if process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)
        process.communicate()

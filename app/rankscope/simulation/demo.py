"""The simulated profile behind `--demo`, written once and kept in the cache."""

import hashlib
import sqlite3
from contextlib import suppress
from pathlib import Path

from rankscope import __version__
from rankscope.files.saving import is_disk_full, no_room_for
from rankscope.files.scratch import scratch_folder
from rankscope.folders import cache_folder, scratch_home
from rankscope.progress import Progress
from rankscope.simulation.ascend_files import write_job
from rankscope.simulation.job import DEMO


def demo_folder() -> Path:
    edition = hashlib.sha256(f"{__version__} {DEMO}".encode()).hexdigest()[:12]
    return (cache_folder() / f"demo-{edition}" / "simulated-demo").resolve()


def write_demo(progress: Progress | None = None) -> Path:
    folder = demo_folder()
    if not folder.is_dir():
        folder.parent.mkdir(exist_ok=True)
        with scratch_folder(scratch_home()) as scratch:
            draft = scratch / folder.name
            try:
                write_job(DEMO, draft, progress)
            except (OSError, sqlite3.Error) as error:
                if is_disk_full(error):
                    raise no_room_for(folder) from error
                raise
            with suppress(OSError):  # another process got there first
                draft.rename(folder)
    return folder

"""The simulated profile behind `--demo`, written once and kept in the cache."""

import hashlib
import tempfile
from contextlib import suppress
from pathlib import Path

from rankscope import __version__
from rankscope.folders import cache_folder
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
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch) / folder.name
            write_job(DEMO, draft, progress)
            with suppress(OSError):  # another process got there first
                draft.rename(folder)
    return folder

"""Temporary folders that do not pile up: each is locked while its process lives, and any that is not can be cleared."""

import atexit
import os
import re
import shutil
import tempfile
import threading
import time
import uuid
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from rankscope.files.locks import FileLock

PREFIX = "rankscope-scratch-"
UNLOCKED_GRACE_S = 60  # a folder is made a moment before it is locked
_DRAFT_NOTE, _DRAFT_NAME = "draft", re.compile(r"\.rankscope-[0-9a-f]{8}-[0-9a-f]{32}")

_lasting: dict[Path, tuple[Path, ExitStack]] = {}
_lasting_lock = threading.Lock()


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """An empty folder under `parent`, or else under the system's temporary folder."""
    if parent:
        parent.mkdir(parents=True, exist_ok=True)
    with ExitStack() as cleanup:
        holder = Path(tempfile.mkdtemp(prefix=PREFIX, dir=parent)).resolve()
        cleanup.callback(shutil.rmtree, holder, ignore_errors=True)
        with suppress(OSError):  # some cluster file systems have no locks; nothing is cleared on those
            if lock := FileLock.acquire(holder / "lock"):
                cleanup.enter_context(lock)
        (holder / "files").mkdir()
        # First, and under the lock: if this is interrupted, what remains can still be told to be abandoned.
        cleanup.callback(shutil.rmtree, holder / "files", ignore_errors=True)
        yield holder / "files"


def draft_family(target: Path) -> str:
    """How the name of each draft of this file begins."""
    return f".rankscope-{zlib.crc32(os.fsencode(target.name)):08x}-"


def new_draft(target: Path) -> Path:
    return target.with_name(f"{draft_family(target)}{uuid.uuid4().hex}{target.suffix}")


@contextmanager
def noting_draft(draft: Path) -> Iterator[None]:
    """If the process is killed in the block, `clear_abandoned` removes this file, wherever it is."""
    with ExitStack() as cleanup:
        with suppress(OSError):  # no reason not to save
            (cleanup.enter_context(scratch_folder()).parent / _DRAFT_NOTE).write_bytes(os.fsencode(draft))
        yield


def lasting_scratch(parent: Path) -> Path:
    """The same folder at every call, until `end_lasting_scratch` or the end of the process."""
    with _lasting_lock:
        if parent not in _lasting:
            cleanup = ExitStack()
            _lasting[parent] = cleanup.enter_context(scratch_folder(parent)), cleanup
        return _lasting[parent][0]


@atexit.register
def end_lasting_scratch() -> None:
    with _lasting_lock:
        while _lasting:
            _lasting.popitem()[1][1].close()


def outside_scratch(path: Path) -> Path:
    """The nearest place that users know, for a message."""
    return next((each.parent for each in reversed(path.parents) if each.name.startswith(PREFIX)), path)


def clear_abandoned(parent: Path | None = None) -> None:
    """Remove the scratch folders and drafts of processes that were killed."""
    with suppress(OSError):
        for holder in (parent or Path(tempfile.gettempdir())).glob(PREFIX + "*"):
            with suppress(OSError):  # another user's, or just removed
                was_locked = (holder / "files").is_dir() or time.time() - holder.stat().st_mtime > UNLOCKED_GRACE_S
                if was_locked and not holder.is_symlink() and (lock := FileLock.acquire(holder / "lock")):
                    lock.release()
                    _remove_noted_draft(holder)
                    shutil.rmtree(holder)


def _remove_noted_draft(holder: Path) -> None:
    """Anyone may have written the note, so it can name nothing but a draft."""
    with suppress(OSError, ValueError):
        if (note := holder / _DRAFT_NOTE).is_file():
            draft = Path(os.fsdecode(note.read_bytes()))
            if _DRAFT_NAME.match(draft.name):
                draft.unlink()

"""Atomic saving: a file is either its old self or its new self, never half of each."""

import errno
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rankscope.errors import DiskFull
from rankscope.files.scratch import draft_family, new_draft, noting_draft
from rankscope.i18n import tr

ABANDONED_AFTER_S = 60  # without a write to a draft
_NO_ROOM = (errno.ENOSPC, errno.EFBIG, getattr(errno, "EDQUOT", errno.ENOSPC))


def is_disk_full(error: BaseException) -> bool:
    """A quota counts too."""
    if getattr(error, "sqlite_errorname", "") == "SQLITE_FULL":
        return True
    return isinstance(error, OSError) and error.errno in _NO_ROOM


def no_room_for(path: Path) -> DiskFull:
    text = tr("There is not enough free space to write {file}; free some, or choose another place")
    return DiskFull(text.format(file=path))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write to; it takes the place of `path` if the block ends without an error."""
    is_stream = path.is_char_device() or path.is_fifo()  # such as /dev/stdout, which must not be replaced
    target = path.resolve()
    draft = new_draft(target)
    try:
        if is_stream:
            yield path
            return
        _clear_abandoned_drafts(target.parent, draft_family(target))
        with noting_draft(draft):
            yield draft
            with draft.open("r+b") as written:
                os.fsync(written.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        if is_disk_full(error):
            raise no_room_for(path) from error
        if error.filename == str(draft):
            error.filename = str(path)
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def _clear_abandoned_drafts(folder: Path, family: str) -> None:
    """Those of the same file, which a killed process left and no scratch folder here has a note of."""
    with suppress(OSError):
        for draft in folder.glob(family + "*"):
            if time.time() - draft.stat().st_mtime > ABANDONED_AFTER_S:
                draft.unlink()


def save_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="")

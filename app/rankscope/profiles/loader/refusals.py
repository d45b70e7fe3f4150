"""Why a file or folder in which no reader found anything is no profile, and what to do about it."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from rankscope.i18n import mark, tr
from rankscope.profiles.readers.sources import Source

_HEAD_BYTES = 4096
_FILES_EXAMINED = 200
_OTHER_ARCHIVE = mark("{file} is a kind of archive that is not read; unpack it, or pack it as .zip or .tar.gz")
_OTHER_PROFILER = mark("{file} is from a profiler that is not read; record with torch.profiler or Nsight Systems")
_BY_SUFFIX = (
    ((".7z", ".rar", ".zst", ".lz4"), _OTHER_ARCHIVE),
    ((".xplane.pb", ".pftrace", ".perfetto-trace", ".nvvp", ".nvprof", ".ncu-rep", ".rpd"), _OTHER_PROFILER),
    ((".qdstrm",), mark("{file} is a Nsight Systems recording that was never finished; run QdstrmImporter on it")),
)
_BY_START = (
    (b"version https://git-lfs", mark("{file} is only a Git LFS pointer; fetch the file with git lfs pull")),
    (b"/annex/objects/", mark("{file} is only a git-annex pointer; fetch the file with git annex get")),
)
# Among a folder's files these would be noise.
_BY_START_IF_OPENED = (
    ((b"<!doctype html", b"<html"), mark("{file} is a web page, as a failed download may leave")),
    ((b"pk\x03\x04",), mark("{file} is a zip archive; give it a name that ends in .zip")),
    ((b"sqlite format 3",), mark("{file} is a database without any profiler's tables")),
)
_EMPTY = mark("{file} is empty")
_OTHER_TRACE = mark("{file} is a Chrome trace, but not from PyTorch's or Ascend's profiler")


def why_not_file(path: Path) -> str:
    return _reason(path, opened=True) or tr("{file} is not a profiler file").format(file=path)


def why_no_content(source: Source) -> list[str]:
    """For a rank that gave nothing: its files may be mere stand-ins, which its reader takes for damage."""
    reasons = []
    for path in source.files.values():
        with suppress(OSError), path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
            texts = [text for start, text in _BY_START if head.startswith(start)] if head else [_EMPTY]
            reasons += [tr(text).format(file=path) for text in texts]
    return reasons[:1]


def why_not_folder(folder: Path) -> list[str]:
    """A reason for each of its first files that has one."""
    files = list(islice(_files(folder), _FILES_EXAMINED))
    if not files and os.access(folder, os.R_OK):
        return [tr("{path} holds no files").format(path=folder)]
    return [reason for file in files if (reason := _reason(file, opened=False))]


def _files(folder: Path) -> Iterator[Path]:
    for parent, subfolders, names in os.walk(folder):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith("."))


def _reason(path: Path, *, opened: bool) -> str:
    name = path.name.lower()
    if path.is_symlink() and not path.exists():
        return tr("The link {file} leads nowhere").format(file=path)
    if not path.is_file():
        return ""
    try:
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES).lstrip().lower()
    except OSError as error:
        return tr("{file} cannot be read: {reason}").format(file=path, reason=error.strerror)
    texts = [text for suffixes, text in _BY_SUFFIX if name.endswith(suffixes)]
    texts += [text for start, text in (*_BY_START, *(_BY_START_IF_OPENED if opened else ())) if head.startswith(start)]
    if head.startswith((b"{", b"[")) and (b'"traceevents"' in head or (b'"ph"' in head and b'"pid"' in head)):
        texts.append(_OTHER_TRACE)
    if not head and (opened or name.endswith((".json", ".gz", ".db", ".sqlite"))):
        texts.append(_EMPTY)
    return tr(texts[0]).format(file=path) if texts else ""

"""Finds dumps, status files and logs among the files that hold no profile, and sorts them into captures.

A dump's rank is only in its name, and users choose the names:

    trace_0  trace_1                      ranks 0 and 1
    run7_0_1712.pkl  run7_1_1712.pkl      the number that differs
    live/rank0.json  after/rank0.json     two captures, because a rank repeats
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto
from itertools import takewhile
from pathlib import Path

from rankscope.errors import InputError
from rankscope.files.streams import pieces
from rankscope.files.text import decode
from rankscope.formatting import MAX_RANK
from rankscope.profiles.loader.discovery import Discovery
from rankscope.profiles.readers.sources import rank_in_name
from rankscope.progress import Progress

HEAD_BYTES = 4096

_STATUS_NAME = re.compile(r"torch_hccl_status-(\d{1,6})_")
_DUMP_NAME = re.compile(r"(?:nccl|hccl|comm_lib)_trace_rank_\d+$")
_DUMP_SUFFIXES = (
    "",
    ".json",
    ".pkl",
    ".pickle",
    ".pk",
    ".gz",
    ".dump",
    ".trace",
    ".fr",
    ".bin",
    ".dat",
    ".txt",
    ".log",
)
_LOG_NAME = re.compile(
    r"\.(?:log|out|err|txt|stdout|stderr|[oe]\d+)(?:\.\d+)?(?:\.gz)?$|(?:^|[._-])(?:log|std(?:out|err))[^.]*$"
)
_DUMP_KEYS = re.compile(
    r"pg_config|pg_status|seq_id|record_id|comm_lib_version|[nh]ccl_comm_state|entries.{1,20}frames", re.S
)
_TRACE_KEYS = re.compile(r"traceEvents|distributedInfo|schemaVersion")
_NUMBER = re.compile(r"\d+")


class HangFileKind(Enum):
    PICKLE = auto()
    JSON = auto()
    STATUS = auto()
    LOG = auto()


@dataclass
class HangCapture:
    """One moment of one job."""

    dumps: dict[int, list[Path]] = field(default_factory=dict)  # by rank; the same dump in other formats follows
    statuses: dict[int, Path] = field(default_factory=dict)
    logs: list[Path] = field(default_factory=list)
    foreign: list[Path] = field(default_factory=list)  # beside the dumps, and of no use
    unranked: list[Path] = field(default_factory=list)
    time: float = 0.0

    @property
    def files(self) -> list[Path]:
        return [*(path for paths in self.dumps.values() for path in paths), *self.statuses.values(), *self.logs]

    @property
    def home(self) -> Path:
        return Path(os.path.commonpath({path.parent for path in self.files}))

    @property
    def ranks(self) -> set[int]:
        return self.dumps.keys() | self.statuses.keys()

    @property
    def label(self) -> str:
        first = next((paths[0] for paths in self.dumps.values()), None)
        name = f"{first.parent.name}/{_NUMBER.sub('*', first.name)}" if first else self.home.name
        return f"{datetime.fromtimestamp(self.time):%Y-%m-%d %H:%M:%S} {name}"


def hang_file_kind(path: Path) -> HangFileKind | None:
    name = path.name.lower()
    if _STATUS_NAME.match(name):
        return HangFileKind.STATUS
    if path.suffix.lower() in _DUMP_SUFFIXES or _NUMBER.search(path.suffix):
        with suppress(OSError, InputError):
            head = _head(path)
            if head.startswith(b"\x80") and _DUMP_KEYS.search(head.decode("latin-1")):
                return HangFileKind.PICKLE
            text = decode(head, "replace")
            if text.lstrip().startswith("{") and _DUMP_KEYS.search(text) and not _TRACE_KEYS.search(text):
                return HangFileKind.JSON
    if _DUMP_NAME.search(name):
        return HangFileKind.PICKLE
    return HangFileKind.LOG if _LOG_NAME.search(name) else None


def _head(path: Path) -> bytes:
    if path.suffix.lower() == ".gz":
        with closing(pieces(path)) as stream:
            return next(stream, b"")[:HEAD_BYTES]
    with path.open("rb") as file:
        return file.read(HEAD_BYTES)


def find_hang_captures(discovery: Discovery, progress: Progress) -> list[HangCapture]:
    """Newest first. Logs lie beside most profiles, so alone they are a capture only where there is no profile."""
    files, has_profile = discovery.others, bool(discovery.sources or discovery.summaries)
    kinds = {path: hang_file_kind(path) for path in progress.each(files)}
    series: defaultdict[tuple[Path, str], list[Path]] = defaultdict(list)
    for path in kinds:
        series[path.parent, _pattern(path)].append(path)
    parts = []
    unranked: list[Path] = []
    for paths in series.values():
        # A file named like the dumps beside it is one, however damaged.
        if found := [path for path in paths if kinds[path] in (HangFileKind.PICKLE, HangFileKind.JSON)]:
            suffixes = {_NUMBER.sub("", path.suffix) for path in found}
            paths = [path for path in paths if _NUMBER.sub("", path.suffix) in suffixes]
            kinds |= {path: HangFileKind.JSON for path in paths if kinds[path] is not HangFileKind.PICKLE}
            paths.sort(key=lambda path: kinds[path] is not HangFileKind.PICKLE)  # only pickles have stacks
            part = HangCapture(time=max(map(_modified, paths)))
            for path, rank in zip(paths, _ranks(paths), strict=True):
                (unranked if rank is None else part.dumps.setdefault(rank, [])).append(path)
            parts += [part] * bool(part.dumps)
    parts.sort(key=lambda part: (-int(part.time), kinds[part.files[0]] is not HangFileKind.PICKLE))
    captures = _joined(parts)
    statuses, logs = (
        [path for path in kinds if kinds[path] is kind] for kind in (HangFileKind.STATUS, HangFileKind.LOG)
    )
    if not captures and unranked:
        captures = [HangCapture({0: [unranked.pop(0)]}, time=_modified(files[0]))]
    if not captures and (statuses or (logs and not has_profile)):
        captures = [HangCapture(time=max(map(_modified, statuses or logs)))]
    if captures:
        _share_out(captures, sorted(statuses, key=_started), logs)
    for capture in captures:
        folders = {paths[0].parent for paths in capture.dumps.values()} | {p.parent for p in capture.statuses.values()}
        capture.foreign = [path for path, kind in kinds.items() if kind is None and path.parent in folders]
        capture.unranked = unranked
    return captures


def _pattern(path: Path) -> str:
    return _NUMBER.sub("#", re.sub(r"(\.[A-Za-z]+)?(\.gz)?$", "", path.name))


def _modified(path: Path) -> float:
    return path.stat().st_mtime


def _started(status_file: Path) -> int:
    """A restarted rank writes a new file, whose name ends with the time."""
    return int(_NUMBER.findall(status_file.name)[-1])


def _ranks(paths: list[Path]) -> list[int | None]:
    """For files whose names differ only in their numbers."""
    named = [rank_in_name(path.name) for path in paths]
    if None not in named:
        return named
    columns = zip(*([int(digits) for digits in _NUMBER.findall(path.name)] for path in paths), strict=False)
    fitting = [column for column in columns if max(column) <= MAX_RANK]
    folder = paths[0].parent.name
    in_folder = int(folder) if not fitting and re.fullmatch(r"[0-9]{1,5}", folder) else rank_in_name(folder)
    if not fitting or (in_folder is not None and len(set(zip(*fitting, strict=True))) == 1):
        return [in_folder] * len(paths)
    return list(max(reversed(fitting), key=lambda column: (len(set(column)), -max(column) * (len(set(column)) > 1))))


def _joined(parts: list[HangCapture]) -> list[HangCapture]:
    """Each host may have a folder or a prefix of its own. Parts join unless a rank would repeat."""
    captures: list[tuple[Path, HangCapture]] = []
    for part in parts:
        first = part.files[0]
        free = [(seen, each) for seen, each in captures if each.dumps.keys().isdisjoint(part.dumps)]
        if free:
            _, capture = max(free, key=lambda each: _likeness(each[0], first))
            capture.dumps |= part.dumps
        else:
            captures.append((first, part))
    return [capture for _, capture in captures]


def _likeness(one: Path, other: Path) -> tuple[bool, int]:
    return _pattern(one) == _pattern(other), sum(map(str.__eq__, one.parts, other.parts))


def _share_out(captures: list[HangCapture], statuses: Iterable[Path], logs: Iterable[Path]) -> None:
    """A log or a status file belongs to the captures that are nearest to it in the tree of folders."""
    homes = [capture.home if capture.dumps else Path() for capture in captures]

    def nearest(path: Path) -> list[HangCapture]:
        depths = [sum(takewhile(bool, map(str.__eq__, home.parts, path.parts))) for home in homes]
        return [capture for capture, depth in zip(captures, depths, strict=True) if depth == max(depths)]

    for path in statuses:
        for capture in nearest(path):
            capture.statuses[int(_NUMBER.findall(path.name)[0])] = path
    for path in logs:
        for capture in nearest(path):
            capture.logs.append(path)

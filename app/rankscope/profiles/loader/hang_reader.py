"""Reads one capture of a job that hung into a `ClusterProfile` that has `hang` and no measurements."""

import gc
import os
import re
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from rankscope.errors import InputError
from rankscope.files.streams import pieces
from rankscope.files.text import MEGABYTE, decode
from rankscope.formatting import ranks_text
from rankscope.i18n import tr
from rankscope.logs import LogReport, read_logs
from rankscope.logs.prefixes import rank_of_log
from rankscope.profiles.hang_records import DEFAULT_GROUP, HangGroup, HangRecords, RankRecord
from rankscope.profiles.loader.hang_files import HangCapture
from rankscope.profiles.model import ClusterProfile, RankInfo
from rankscope.profiles.readers.flight_recorder.dumps import Dump, ranks_in, read_dump
from rankscope.profiles.readers.flight_recorder.logged_waits import records_of
from rankscope.profiles.readers.flight_recorder.status_files import read_status_file
from rankscope.progress import Progress
from rankscope.runner import Runner

MAX_LOG_MB = 128  # of a longer log, the end is read
MAX_NAMED_FILES = 20
_HOST_NAME = re.compile(r".*(?:node|host|worker|master|pod|gpu|npu|server).*\d.*|\d+(?:[.-]\d+){3}", re.IGNORECASE)


class _RankDumps(NamedTuple):
    rank: int
    dumps: list[Path]
    status: Path | None


class _RankRead(NamedTuple):
    rank: int
    path: Path
    dump: Dump | None
    warnings: list[str]


def read_hang(
    capture: HangCapture, wanted: Collection[int] | None, warnings: list[str], progress: Progress, runner: Runner
) -> ClusterProfile | None:
    """None if there is no readable dump and the logs show no failure. Problems are added to `warnings`."""
    ranks = sorted(capture.ranks if wanted is None else capture.ranks & set(wanted))
    items = [_RankDumps(rank, capture.dumps.get(rank, []), capture.statuses.get(rank)) for rank in ranks]
    batches = runner.map_batches(tr("Reading dumps"), _read_batch, items, progress)
    # Parsing holds the GIL, so threads would gain nothing.
    serial = Runner().map(tr("Reading dumps"), _read_rank, items, (), progress)
    dumps: dict[int, Dump] = {}
    paths: dict[int, Path] = {}
    groups: dict[str, HangGroup] = {}
    members_in, stacks = cache(ranks_in), dict[tuple[str, ...], tuple[str, ...]]()
    for rank, path, dump, problems in serial if batches is None else chain.from_iterable(batches):
        warnings += problems
        if dump:
            dumps[rank], paths[rank] = dump, path
            _share_stacks(dump.record, stacks)
            for name in dump.roles.keys() | dump.members.keys():
                known, members = groups.get(name, HangGroup()), members_in(dump.members.get(name, ""))
                groups[name] = HangGroup(known.role or dump.roles.get(name, ""), max(known.members, members, key=len))
            dump.members, dump.roles = {}, {}
    errors = [(f"rank{rank} {paths[rank].name}", dump.error) for rank, dump in dumps.items() if dump.error]
    logs = read_logs(chain(_log_texts(capture.logs, warnings, progress), errors), progress)
    if not dumps and not logs.first_error:
        return None
    records = _records(capture, dumps, groups, logs)
    hosts = _hosts_of_folders(paths) | logs.hosts
    source = next(
        (dump.source for dump in dumps.values() if dump.source), tr("flight recorder") if dumps else tr("logs")
    )
    home = capture.home
    infos = {
        rank: RankInfo(rank, source, paths.get(rank, home), hosts.get(rank, ""), hosts.get(rank, ""))
        for rank in dumps or logs.ranks
    }
    missing = tuple(
        rank for rank in range(records.world_size) if rank not in infos and (wanted is None or rank in wanted)
    )
    _warn_of_files(capture, logs, warnings)
    if missing and dumps:
        warnings.append(tr("Ranks without a readable dump: {ranks}").format(ranks=ranks_text(missing, 20)))
    if wanted is not None and dumps:
        records = replace(records, unread=records.unread | (set(range(records.world_size)) - set(wanted)))
    return ClusterProfile(
        rank_info=infos, missing_ranks=missing, warnings=warnings, files=tuple(capture.files), hang=records
    )


def _read_batch(items: Sequence[_RankDumps]) -> list[_RankRead]:
    return list(map(_read_rank, items))


def _read_rank(files: _RankDumps) -> _RankRead:
    warnings: list[str] = []
    collecting = gc.isenabled()
    gc.disable()  # a dump is a hundred thousand containers without a cycle
    try:
        for path in [*files.dumps, *filter(None, [files.status])]:
            try:
                dump = read_status_file(path) if path == files.status else read_dump(path)
            except (InputError, OSError) as error:
                warnings.append(tr("Rank {rank}: {problem}").format(rank=files.rank, problem=error))
            else:
                return _RankRead(files.rank, path, dump, warnings)
    finally:
        if collecting:
            gc.enable()
    return _RankRead(files.rank, Path(), None, warnings)


def _share_stacks(record: RankRecord, stacks: dict[tuple[str, ...], tuple[str, ...]]) -> None:
    for row, detail in record.details.items():
        record.details[row] = detail._replace(stack=stacks.setdefault(detail.stack, detail.stack))


def _log_texts(paths: list[Path], warnings: list[str], progress: Progress) -> Iterator[tuple[str, str]]:
    home = Path(os.path.commonpath({path.parent for path in paths})) if paths else Path()
    for done, path in enumerate(paths):
        progress.report(tr("Reading logs"), done, len(paths))
        end: deque[bytes] = deque()
        size, is_cut = 0, False
        try:
            for piece in progress.each(pieces(path, only_last=(MAX_LOG_MB + 1) * MEGABYTE)):
                end.append(piece)
                if (size := size + len(piece)) > MAX_LOG_MB * MEGABYTE:
                    size, is_cut = size - len(end.popleft()), True
        except (InputError, OSError) as error:
            warnings.append(str(error))
        if is_cut:
            text = tr("Only the last {size} MB of {file} were read, and its line numbers count from there")
            warnings.append(text.format(size=MAX_LOG_MB, file=path))
        yield str(path.relative_to(home)), decode(b"".join(end), "replace")


def _records(
    capture: HangCapture, dumps: dict[int, Dump], groups: dict[str, HangGroup], logs: LogReport
) -> HangRecords:
    # gloo files every group's members under the empty name, so they tell only how large the job is.
    unnamed = groups.pop("", HangGroup()).members
    ranks = {rank: dump.record for rank, dump in dumps.items()} or records_of(logs)
    if not dumps:
        groups = {event.group: HangGroup(event.group_role) for event in logs.events if event.group}
        groups[DEFAULT_GROUP] = HangGroup("default_pg")
    stated = max([max(unnamed, default=-1) + 1, *(dump.world_size for dump in dumps.values())])
    seen = [*capture.ranks, *(max(group.members) for group in groups.values() if group.members)]
    world_size = max(stated, max(seen, default=-1) + 1, logs.world_size)
    is_recorded = bool(stated) or bool(groups.get(DEFAULT_GROUP, HangGroup()).members)
    for name, group in groups.items():
        if not group.members and (group.role == "default_pg" or (name == DEFAULT_GROUP and not group.role)):
            groups[name] = HangGroup(group.role, tuple(range(world_size)))
    unread = frozenset(capture.ranks - dumps.keys())
    return HangRecords(ranks, groups, world_size, is_recorded, unread, logs, from_logs=not dumps)


def _hosts_of_folders(paths: dict[int, Path]) -> dict[int, str]:
    """A dump records no host, but dumps gathered from several machines often lie in folders named after them."""
    names = {rank: path.parent.name for rank, path in paths.items()}
    distinct = set(names.values())
    return names if len(distinct) > 1 and all(map(_HOST_NAME.fullmatch, distinct)) else {}


def _warn_of_files(capture: HangCapture, logs: LogReport, warnings: list[str]) -> None:
    telling = {Path(event.source).name for event in logs.events}
    notes = [path for path in capture.logs if path.suffix == ".txt" and path.name not in telling]
    notes = [path for path in notes if rank_of_log(str(path)) is None]
    for paths, text in (
        (sorted(capture.foreign + notes), tr("Skipped, as neither a dump nor the log of a job: {files}")),
        (capture.unranked, tr("Skipped, as dumps whose names tell no rank: {files}")),
    ):
        if paths:
            names = [path.name for path in paths[:MAX_NAMED_FILES]] + ["…"] * (len(paths) > MAX_NAMED_FILES)
            warnings.append(text.format(files=", ".join(names)))

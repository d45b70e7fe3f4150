"""The way in: paths to a `ClusterProfile`."""

import os
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from rankscope.errors import InputError
from rankscope.formatting import ranks_text
from rankscope.i18n import tr
from rankscope.profiles.loader.assembly import Assembly
from rankscope.profiles.loader.batch import TABLES, Batch
from rankscope.profiles.loader.captures import Recording, find_recordings
from rankscope.profiles.loader.discovery import Discovery, discover
from rankscope.profiles.loader.hang_files import HangCapture, find_hang_captures
from rankscope.profiles.loader.rank_reader import read_ranks, read_ranks_together, read_summary
from rankscope.profiles.loader.refusals import why_not_file, why_not_folder
from rankscope.profiles.model import Capture, ClusterProfile
from rankscope.profiles.part import Part
from rankscope.profiles.readers import all_readers, reader_named
from rankscope.profiles.readers.sources import Source
from rankscope.progress import Progress
from rankscope.runner import Runner

PathLike = str | os.PathLike[str]
_SIZES_SAMPLED = 64


def read_profile(
    paths: PathLike | Iterable[PathLike],
    *,
    capture: int = 0,
    ranks: Collection[int] | None = None,
    details: bool = True,
    launches: bool = True,
    progress: Progress | None = None,
    runner: Runner | None = None,
    meanwhile: Callable[[], object] | None = None,
    found: Discovery | None = None,
    once_read: Callable[[int, int], object] | None = None,
) -> ClusterProfile:
    """Read one capture, 0 being the newest. Without `details`, read only what the vote needs.

    Without `launches`, operations get the step in which they ran, not the one that launched them: quicker, and enough
    for a vote over all steps. If other processes do the reading, `meanwhile` is called once they are at work.
    `found` spares a second search of the paths. `once_read` is told how many operations and kernels are in memory,
    before they are joined and repaired.
    """
    given = [paths] if isinstance(paths, str | os.PathLike) else paths
    opened = tuple(dict.fromkeys(Path(os.path.realpath(Path(path).expanduser())) for path in given))
    progress = progress or Progress()
    found = discover(opened, progress, found)
    recordings = find_recordings(found)
    hangs = find_hang_captures(found, progress)
    captures = (
        *(Capture(each.label, len(each.sources)) for each in recordings),
        *(Capture(each.label, len(each.ranks)) for each in hangs),
    )
    if not captures:
        reasons = found.warnings or [each for path in opened if path.is_dir() for each in why_not_folder(path)]
        raise _nothing_usable(opened, reasons)
    if not 0 <= capture < len(captures):
        raise InputError(
            tr("There is no capture {number}: {count} found, numbered from 0").format(
                number=capture, count=len(captures)
            )
        )
    if capture >= len(recordings):
        hang = _read_hang(opened, found, hangs[capture - len(recordings)], ranks, progress, runner or Runner())
        if len(captures) > 1:
            hang.warnings.append(_only_one_shown(opened, captures, capture))
        return replace(hang, paths=opened, captures=captures, capture=capture)
    recording = recordings[capture]
    wanted = None if ranks is None else set(ranks)
    read = partial(read_ranks, details=details, launches=launches)
    assembly = _read(recording, wanted, read, progress, runner or Runner(), meanwhile)
    if not assembly.infos:
        if wanted is not None:
            raise InputError(
                tr("None of ranks {ranks} can be read from this profile").format(ranks=ranks_text(wanted, 8))
            )
        older = (
            [tr("An older capture exists; choose it with --capture 1")] if len(recordings) > 1 and not capture else []
        )
        raise _nothing_usable(opened, assembly.finish()["warnings"][:1] + older + found.warnings)
    if once_read:
        once_read(*assembly.rows_in_memory())
    fields = assembly.finish()
    if not fields["parallel_settings"].get("world_size") and not any(group.recorded for group in fields["groups"]):
        assembly.world_size = max(assembly.world_size, _size_of_repeats(recording, recordings))
    missing = [
        rank for rank in range(assembly.world_size) if rank not in assembly.infos and (wanted is None or rank in wanted)
    ]
    warnings = fields["warnings"] = found.warnings + recording.warnings + fields["warnings"]
    if missing:
        warnings.append(
            tr("Ranks missing or unreadable: {ranks}. The result is incomplete").format(ranks=ranks_text(missing, 20))
        )
    if wanted and (beyond := [rank for rank in wanted if rank >= assembly.world_size]):
        warnings.append(
            tr("Ranks {ranks} were asked for but are not in this profile").format(ranks=ranks_text(beyond, 20))
        )
    if len(recordings) > 1:
        warnings.append(_only_one_shown(opened, captures, capture))
    if hangs:
        text = tr("There are also dumps of a hang here; open them as capture {number} (--capture {number})")
        warnings.append(text.format(number=len(recordings)))
    profile = ClusterProfile(
        **fields,
        paths=opened,
        rank_info=dict(sorted(assembly.infos.items())),
        missing_ranks=tuple(missing),
        captures=captures,
        capture=capture,
        folders=tuple(path for path, source in found.sources.items() if path not in source.files.values()),
        files=tuple(
            path
            for source in (*found.sources.values(), *found.summaries.values())
            for path in (*source.earlier, *source.files.values())
        ),
    )
    if profile.partial:
        return profile
    from rankscope.profiles.repairs.pipeline import repair

    return repair(profile, progress)


def _only_one_shown(opened: Sequence[Path], captures: Sequence[Capture], shown: int) -> str:
    text = tr("{count} captures were found in {path}; only {label} is shown")
    return text.format(count=len(captures), path=opened[0], label=captures[shown].label)


def _read_hang(
    opened: Sequence[Path],
    found: Discovery,
    capture: HangCapture,
    ranks: Collection[int] | None,
    progress: Progress,
    runner: Runner,
) -> ClusterProfile:
    from rankscope.profiles.loader.hang_reader import read_hang

    settled = set(map(why_not_file, found.others))
    warnings = [warning for warning in found.warnings if warning not in settled]
    if profile := read_hang(capture, ranks, warnings, progress, runner):
        return profile
    if capture.ranks:
        raise _nothing_usable(opened, warnings)
    raise _nothing_usable(opened, [*found.warnings[:2], tr("The logs there show no failure")])


def _size_of_repeats(recording: Recording, recordings: list[Recording]) -> int:
    """Captures that share a folder are of one job, so a rank in one of them is missing from any that lacks it."""
    homes = {source.path.parent for source in recording.sources}
    ranks = (source.rank or 0 for each in recordings for source in each.sources if source.path.parent in homes)
    return max(ranks, default=-1) + 1


def _read(
    recording: Recording,
    wanted: set[int] | None,
    read: Callable[..., list[Part]],
    progress: Progress,
    runner: Runner,
    meanwhile: Callable[[], object] | None,
) -> Assembly:
    sources = sorted(
        (each for each in recording.sources if wanted is None or each.rank in wanted), key=lambda each: each.rank or 0
    )
    assembly = Assembly()
    assembly.world_size = max(((source.rank or 0) + 1 for source in recording.sources), default=0)
    warned: defaultdict[str, list[int]] = defaultdict(list)

    def note_warnings(part: Part) -> None:
        for warning in part.warnings:
            warned[warning] += [info.rank for info in part.infos]
        part.warnings = []

    shared: defaultdict[Path, list[Source]] = defaultdict(list)
    for source in sources:
        if source.piece is not None and reader_named(source.reader).reads_pieces_together:
            shared[source.path].append(source)
    for pieces in shared.values():
        for part in runner.run(tr("Reading ranks"), partial(read_ranks_together, pieces, progress), progress):
            note_warnings(part)
            assembly.add(part)
    sources = [source for source in sources if source.path not in shared]
    labels = [tr("rank {rank}").format(rank=source.rank) for source in sources]
    size = _estimated_bytes(sources)
    batches = runner.map_batches(tr("Reading ranks"), partial(_read_batch, read), sources, progress, labels, size)
    if batches is not None:
        for number, batch in enumerate(batches):
            if meanwhile and not number:
                meanwhile()
            for part in batch.parts:
                note_warnings(part)
            assembly.add_batch(batch)
    else:
        read_one = partial(_read_one, partial(read, progress=None if runner.remote else progress))
        for part in runner.map(tr("Reading ranks"), read_one, sources, labels, progress):
            note_warnings(part)
            assembly.add(part)
    assembly.add(Part(warnings=[_said_once(warning, set(ranks)) for warning, ranks in warned.items()]))
    if (summary := recording.summary) and (
        not assembly.infos or reader_named(summary.reader).probe_summary(summary) - assembly.infos.keys()
    ):
        part = runner.run(tr("Reading the cluster summary"), lambda: read_summary(summary, progress), progress)
        _add_summary(assembly, part, wanted)
    return assembly


def _estimated_bytes(sources: Sequence[Source]) -> int:
    """From a sample: on shared storage, asking for each file's size would hold up the reading for long."""
    sample = sources[:: len(sources) // _SIZES_SAMPLED | 1]  # an odd stride, which meets every place in a node
    return sum(source.size_bytes for source in sample) * len(sources) // max(1, len(sample))


def _read_batch(read: Callable[..., list[Part]], sources: Sequence[Source]) -> Batch:
    return Batch(read(sources))


def _read_one(read: Callable[..., list[Part]], source: Source) -> Part:
    return read([source])[0]


def _said_once(warning: str, ranks: set[int]) -> str:
    if len(ranks) < 2:
        return warning
    return tr("Ranks {ranks}: {problem}").format(ranks=ranks_text(ranks, 8), problem=warning)


def _add_summary(assembly: Assembly, part: Part, wanted: set[int] | None) -> None:
    """A cluster summary stands in for the ranks that have no files, if it is of the same recording."""
    ranks = [info.rank for info in part.infos]
    if assembly.infos:
        steps, first, last = assembly.extent()
        elsewhen = len(part.ops) and last and (part.ops.start.min() > last or part.ops.end.max() < first)
        if elsewhen or not set(part.step_times.step.tolist()) <= steps:
            return
    part.world_size = max([part.world_size, *(rank + 1 for rank in ranks)])
    kept = {rank for rank in ranks if rank not in assembly.infos and (wanted is None or rank in wanted)}
    if len(kept) < len(ranks):
        part.infos = [info for info in part.infos if info.rank in kept]
        for name in TABLES:
            table = getattr(part, name)
            setattr(part, name, table.take(np.isin(table.source if name == "links" else table.rank, list(kept))))
    assembly.add(part)


def _nothing_usable(paths: Sequence[Path], problems: list[str]) -> InputError:
    opening = tr("No usable profile in {paths}").format(paths=", ".join(map(str, paths[:3])))
    sought = ", ".join([*(tr(reader.looks_for) for reader in all_readers()), tr("flight-recorder dumps and logs")])
    # A reason may end in a command, which a full stop would spoil.
    return InputError(". ".join([opening, *problems[:3]]) + " - " + tr("Looked for {formats}").format(formats=sought))

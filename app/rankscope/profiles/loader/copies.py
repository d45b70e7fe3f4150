"""Leaves out backups of a rank, which would otherwise pass for a second capture and split the real one."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from rankscope.i18n import tr
from rankscope.profiles.readers.sources import Source

_COPIES_NAMED = 3
_HEAD_BYTES = 4096
_BLOCK_BYTES = 65536


def without_copies(sources: list[Source], named_time: Callable[[Source], float]) -> tuple[list[Source], list[str]]:
    """The sources but for copies, whole or cut off, and the warnings. Names with different times are no copies."""
    by_rank = defaultdict(list)
    for source in sources:
        by_rank[source.rank, source.piece].append(source)
    if len(by_rank) == len(sources):
        return sources, []
    original_of, merit = {}, _merit(sources)
    for members in by_rank.values():
        kept: defaultdict[bytes, list[Source]] = defaultdict(list)
        for source in sorted(members, key=merit) if len(members) > 1 else ():
            peers = kept[_head(source)]
            time = named_time(source)
            alike = (each for each in peers if not time or named_time(each) in (0, time))
            if original := next((each for each in alike if _is_copy(source, each)), None):
                original_of[source] = original
            else:
                peers.append(source)
    return _without(sources, original_of)


def without_lesser_copies(sources: list[Source], times: Mapping[Source, float]) -> tuple[list[Source], list[str]]:
    """Of sources with one rank and one time, keep the fullest: a backup may be packed, or lack files.

    Two folders or files that both hold all ranks stay apart, since either may have been edited on purpose.
    """
    twins, homes = defaultdict(list), defaultdict(list)
    for source in sources:
        twins[source.rank, times[source]].append(source)
        homes[_home(source)].append(source.rank)
    everyone = Counter({source.rank for source in sources})
    whole = {home for home, ranks in homes.items() if len(everyone) > 1 and Counter(ranks) == everyone}
    original_of, merit = {}, _merit(sources)
    for members in twins.values():
        if len(members) > 1:
            best = min(members, key=lambda each: (_home(each) not in whole, merit(each)))
            original_of.update({each: best for each in members if each is not best and _home(each) not in whole})
    return _without(sources, original_of)


def _home(source: Source) -> Path:
    return source.path.parent if source.piece is None else source.path


def _merit(sources: list[Source]) -> Callable[[Source], tuple[int, int, int, str]]:
    """Sorts the likeliest original first: the largest, among the most ranks, with the plainest name."""
    neighbours = Counter(source.path.parent for source in sources)
    return lambda each: (-sum(_sizes(each)), -neighbours[each.path.parent], len(str(each.path)), str(each.path))


def _sizes(source: Source) -> tuple[int, ...]:
    with suppress(OSError):
        return tuple(sorted(path.stat().st_size for path in source.files.values()))
    return ()


def _head(source: Source) -> bytes:
    """Tells nearly all different recordings apart, so that few are compared in full."""
    with suppress(OSError, ValueError), max(source.files.values(), key=os.path.getsize).open("rb") as file:
        return file.read(_HEAD_BYTES)
    return b""


def _is_copy(source: Source, original: Source) -> bool:
    if not any(_sizes(source)) or not source.files.keys() <= original.files.keys():
        return False
    # With no rank recorded, the numbers in the names are all that tells two workers apart.
    numbers, original_numbers = (re.findall(r"\d+", each.path.name) for each in (source, original))
    if source.rank is None and numbers[: len(original_numbers)] != original_numbers:
        return False
    with suppress(OSError):
        return all(_is_start_of(path, original.files[role]) for role, path in source.files.items())
    return False


def _is_start_of(copy: Path, original: Path) -> bool:
    with copy.open("rb") as shorter, original.open("rb") as longer:
        while block := shorter.read(_BLOCK_BYTES):
            if block != longer.read(len(block)):
                return False
    return True


def _without(sources: list[Source], original_of: dict[Source, Source]) -> tuple[list[Source], list[str]]:
    files = {copy.path: original.path for copy, original in original_of.items()}
    text = tr("{copy} repeats {original} and was skipped")
    warnings = [text.format(copy=copy, original=files[copy].name) for copy in list(files)[:_COPIES_NAMED]]
    if len(files) > _COPIES_NAMED:
        warnings.append(tr("{count:,} copies were skipped in all").format(count=len(files)))
    return [source for source in sources if source not in original_of], warnings

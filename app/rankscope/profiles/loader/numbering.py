"""Gives ranks to the sources that record none.

Two such files of one host are two ranks if they ran at the same time, and otherwise two captures of one rank:

    worker0.1000.json  |-----|              rank 0
    worker0.2000.json            |-----|    rank 0 again
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from rankscope.formatting import ranks_text
from rankscope.i18n import tr
from rankscope.profiles.readers import reader_named
from rankscope.profiles.readers.sources import Source
from rankscope.progress import Progress


class _UnnumberedRank(NamedTuple):
    """Sorts in the order in which ranks are handed out."""

    host: str
    device: int
    place: int  # among the processes that ran there at once
    path: str  # if neither the device nor the time is known


def number_unranked(sources: list[Source], progress: Progress) -> list[str]:
    """Hand out the free numbers in order of host and device. Gives a warning if that was a guess."""
    cards: defaultdict[tuple[str, int], list[Source]] = defaultdict(list)
    for source in sources:
        if source.rank is None:
            cards[reader_named(source.reader).probe_card(source)].append(source)
    workers: defaultdict[_UnnumberedRank, list[Source]] = defaultdict(list)
    for (host, device), members in cards.items():
        places = _places(members, progress)
        for source in members:
            path = _natural(str(source.path)) if device < 0 and source not in places else ""
            workers[_UnnumberedRank(_natural(host), device, places.get(source, 0), path)].append(source)
    taken = {source.rank for source in sources}
    free = (rank for rank in count() if rank not in taken)
    guessed = {}
    for rank, worker in zip(free, sorted(workers), strict=False):
        for source in workers[worker]:
            source.rank, source.is_only_rank = rank, len(workers) == 1 and taken == {None}
        if not reader_named(workers[worker][0].reader).reports_guessed_rank:
            guessed[rank] = workers[worker][0].path.name
    if not guessed or sources[0].is_only_rank:
        return []
    text = tr("No rank id is recorded in {names}; numbered {ranks} by host and device")
    names = list(dict.fromkeys(guessed.values()))
    return [text.format(names=", ".join(names[:4] + ["…"] * (len(names) > 4)), ranks=ranks_text(guessed))]


def _places(sources: list[Source], progress: Progress) -> dict[Source, int]:
    """Each source's place, by name, among those that ran with it; nothing if the time of any is unknown."""
    if len(sources) == 1:
        return {sources[0]: 0}
    spans = {}
    for source in progress.each(sources):
        if not (span := reader_named(source.reader).probe_span_ns(source, progress)):
            return {}
        spans[source] = span
    return {
        source: place
        for together in _overlapping(spans)
        for place, source in enumerate(sorted(together, key=lambda each: (_natural(str(each.path)), each.piece or 0)))
    }


def _overlapping(spans: dict[Source, tuple[int, int]]) -> Iterator[list[Source]]:
    together: list[Source] = []
    reach = 0
    for source, (first, last) in sorted(spans.items(), key=lambda item: item[1]):
        if together and first >= reach:
            yield together
            together = []
        together.append(source)
        reach = max(reach, last)
    yield together


def _natural(name: str) -> str:
    """Sorts worker2 before worker10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)

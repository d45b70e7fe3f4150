"""Neighbouring parts, joined where they are read. With many small ranks, handling each table alone costs the most."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, groupby, pairwise

import numpy as np

from rankscope.profiles.model import Links, Tables
from rankscope.profiles.part import Part

TABLES = (
    *("ops", "kernels", "copies", "pauses", "step_spans", "step_times"),
    *("frequencies", "links", "transfers", "memory_peaks"),
)
NAME_COLUMNS = ("name", "sample", "transport")
_BLANK = Tables()


@dataclass(frozen=True, eq=False)
class Joined:
    """`group` columns point into the parts' lists of groups, laid end to end."""

    parts: list[Part]
    tables: Part  # the rows of all of them; a single part keeps its own
    link_bounds: Sequence[int] = ()  # links name no rank, so only this tells whose they are

    def links_by_part(self) -> Iterator[tuple[Part, Links]]:
        rows = pairwise(self.link_bounds or (0, len(self.tables.links)))
        return ((part, self.tables.links.take(slice(*own))) for part, own in zip(self.parts, rows, strict=True))


class Batch:
    """Parts that share one list of names. Neighbouring ranks repeat most of theirs, so little is left to send."""

    def __init__(self, parts: Iterable[Part]) -> None:
        names = _Names()
        numbers: dict[Part, np.ndarray] = {}
        for part in parts:
            numbers[part], part.names = names.numbers_of(part.names), []
        self.parts, self.names = list(numbers), names.listed
        self.joined: list[Joined] = []
        # An unsettled part stays whole, since its reader has yet to complete it.
        with_ranks = (part for part in self.parts if part.infos)
        for _, alike in groupby(with_ranks, lambda part: part if part.unsettled else part.group_local):
            self.joined.append(joined := _join(list(alike), numbers))
            renumber(joined.tables, NAME_COLUMNS, np.concatenate([numbers[part] for part in joined.parts]))


class _Names:
    """A rank mostly has the name that the one before it had in the same place, and comparing beats looking up."""

    def __init__(self) -> None:
        self.listed: list[str] = []  # may repeat
        self._last, self._last_numbers = np.empty(0, object), np.empty(0, np.int32)

    def numbers_of(self, names: list[str]) -> np.ndarray:
        texts, numbers = np.fromiter(names, object, len(names)), np.empty(len(names), np.int32)
        shared, differs = min(len(texts), len(self._last)), np.ones(len(texts), bool)
        numbers[:shared], differs[:shared] = self._last_numbers[:shared], texts[:shared] != self._last[:shared]
        (new,) = differs.nonzero()
        numbers[new] = np.arange(len(self.listed), len(self.listed) + len(new))
        self.listed += texts.take(new).tolist()
        self._last, self._last_numbers = texts, numbers
        return numbers


def _join(parts: list[Part], name_numbers: dict[Part, np.ndarray]) -> Joined:
    if len(parts) == 1:
        return Joined(parts, parts[0])
    first_name = np.cumsum([0, *(len(name_numbers[part]) for part in parts[:-1])], dtype=np.int32)
    first_group = np.cumsum([0, *(len(part.groups) for part in parts[:-1])], dtype=np.int32)
    shifts = dict.fromkeys(NAME_COLUMNS, first_name) | {"group": first_group}
    link_bounds = list(accumulate((len(part.links) for part in parts), initial=0))
    tables = Part(group_local=parts[0].group_local)
    for name in TABLES:
        blank, own = getattr(_BLANK, name), [getattr(part, name) for part in parts]
        if any(lengths := list(map(len, own))):
            table = blank.join(own)
            shifted = {
                key: getattr(table, key) + by.repeat(lengths) for key, by in shifts.items() if hasattr(blank, key)
            }
            setattr(tables, name, table.replace(**shifted))
        for part in parts:
            setattr(part, name, blank)
    return Joined(parts, tables, link_bounds)


def renumber(part: Part, columns: tuple[str, ...], numbers: np.ndarray) -> None:
    for name, present in _tables_with(columns):
        if len(table := getattr(part, name)):
            setattr(part, name, table.replace(**{each: numbers.take(getattr(table, each)) for each in present}))


@cache
def _tables_with(columns: tuple[str, ...]) -> list[tuple[str, list[str]]]:
    found = [(name, [each for each in columns if hasattr(getattr(_BLANK, name), each)]) for name in TABLES]
    return [(name, present) for name, present in found if present]

"""Several ranks on one time axis, end to end, so that one array operation serves them all.

They lie so far apart that nothing of one reaches into the next: sorting, searching and running maxima need not know
where a rank ends.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rankscope.diagnosis.arrays import search_from_guess
from rankscope.profiles.model import Spans

_MARGIN_NS = 10**9  # more than any tolerance with which times are compared
_EXACT_NS = 2**50  # below this, a float holds quarters of a nanosecond


class Times(NamedTuple):
    """The rows of a table, on the axis."""

    start: np.ndarray
    end: np.ndarray
    bounds: np.ndarray  # each rank's first row, and then the number of rows


@dataclass(frozen=True, eq=False)
class Axis:
    ranks: np.ndarray  # ascending
    origins: np.ndarray  # on each rank's own clock
    longest: int  # no rank's work ends later than this after its origin

    @cached_property
    def bases(self) -> np.ndarray:
        return bases_for(len(self.ranks), self.longest)

    def only(self, at: int) -> "Axis":
        return Axis(self.ranks[at : at + 1], self.origins[at : at + 1], self.longest)

    def bounds(self, table: Spans) -> np.ndarray:
        return np.append(table.rank.searchsorted(self.ranks), len(table))

    def times(self, table: Spans) -> Times:
        bounds = self.bounds(table)
        start, end = self.placed(bounds, table.start, table.end)
        return Times(start, end, bounds)

    def clipped(self, table: Spans) -> Times:
        """For spans that may lie outside the rank's work, as the host's do."""
        start, end, bounds = self.times(table)
        low = spread(self.bases, bounds)
        return Times(start.clip(low, low + self.longest), end.clip(low, low + self.longest), bounds)

    def placed(self, bounds: np.ndarray, *columns: np.ndarray) -> list[np.ndarray]:
        """Times on the ranks' own clocks, as places on the axis."""
        shift = spread(self.origins - self.bases.astype(np.int64), bounds)
        return [np.subtract(column, shift, out=np.empty(len(column)), dtype=np.int64) for column in columns]

    def since_origins(self, bounds: np.ndarray, *columns: np.ndarray) -> list[np.ndarray]:
        """Places on the axis, as times from each rank's origin."""
        if len(self.ranks) == 1:
            return list(columns)
        shift = spread(self.bases, bounds)
        return [column - shift for column in columns]


def bases_for(count: int, longest: int) -> np.ndarray:
    """Where the origin of each rank lies, if none works for longer than this."""
    return np.arange(count) * float(_pitch(longest))


def most_on_axis(longest: int) -> int:
    """How many such ranks fit without losing a digit of their times."""
    return max(1, _EXACT_NS // _pitch(longest))


def _pitch(longest: int) -> int:
    return 4 * longest + _MARGIN_NS


def search_alike(ordered: np.ndarray, bounds: np.ndarray, keys: np.ndarray, key_bounds: np.ndarray) -> np.ndarray:
    """As `searchsorted`. Where the ranks have equally many keys, the first rank's places are a guess at the others'."""
    counts = key_bounds[1:] - key_bounds[:-1]
    if len(counts) < 2 or (counts != counts[0]).any():
        return ordered.searchsorted(keys)
    return search_from_guess(ordered, keys, (bounds[:-1, None] + ordered.searchsorted(keys[: counts[0]])).ravel())


def spread(per_rank: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    """Each rank's value for every row of that rank. A single value stays one, and broadcasts."""
    return per_rank.repeat(bounds[1:] - bounds[:-1]) if len(per_rank) > 1 else per_rank

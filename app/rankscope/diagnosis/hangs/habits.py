"""What a rank would have done next, had its training loop gone on as before."""

import numpy as np

from rankscope.profiles.hang_records import RankRecord

CONTEXT = 64  # earlier operations compared, to tell the places in a loop apart


def _marks(record: RankRecord, end: int, in_group: bool = False) -> np.ndarray:
    """Equal for operations that look alike."""
    operations = record.operations[: end + 1]
    if in_group:
        operations = operations[operations["group"] == operations["group"][-1]]
    marks = operations["elements"].copy()
    for name in ("group", "kind", "dtype"):
        marks = marks * 1_000_003 + operations[name]
    return marks


def _last_time_here(marks: np.ndarray) -> int | None:
    """The latest earlier row that has the longest run of the same operations before it as the last row has."""
    row = len(marks) - 1
    places, best = np.arange(1, row), None
    for back in range(1, min(CONTEXT, row) + 1):
        places = places[places >= back]
        places = places[marks[places - back] == marks[row - back]]
        if not len(places):
            break
        best = int(places[-1])
    return best


def breaks_habit(record: RankRecord, row: int, in_group: bool = False) -> bool | None:
    """Whether it did something else when it was last at this place; None if it never was."""
    marks = _marks(record, row, in_group)
    earlier = _last_time_here(marks)
    return None if earlier is None else bool(marks[earlier] != marks[-1])


def has_left_loop(record: RankRecord, row: int) -> bool:
    """Whether the operation breaks its habit and is no part of the last round of its loop either."""
    marks = _marks(record, row)
    earlier = _last_time_here(marks)
    return earlier is not None and marks[row] not in marks[earlier:row]

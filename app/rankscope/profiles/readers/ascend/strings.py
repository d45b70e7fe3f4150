"""STRING_IDS, the table in which a main database keeps every text."""

from collections.abc import Callable, Sequence

import numpy as np

from rankscope.files.sqlite import Database

NO_TEXT = "N/A"
_FEW_ROWS, _DENSE_IDS = 1000, 100_000


def numbered_texts(db: Database, ids: np.ndarray, number: Callable[[list[str]], Sequence[int]]) -> np.ndarray:
    """For each id, the number that its text is given. `number` is shown each id's text once, in order of id."""
    if not len(ids):
        return np.zeros(0, np.int32)
    if ids.view(np.uint64).max() >= _DENSE_IDS:  # as is any negative one
        distinct = np.unique(ids)
        return np.array(number(_texts(db, distinct.tolist())), np.int32).take(distinct.searchsorted(ids))
    numbers = np.bincount(ids).astype(np.int32)
    (distinct,) = numbers.nonzero()
    numbers[distinct] = number(_texts(db, distinct.tolist()))
    return numbers.take(ids)


def _texts(db: Database, ids: list[int]) -> list[str]:
    if len(ids) < _FEW_ROWS:
        text_of = dict(db.rows(f"SELECT id, ifnull(value, '') || '' FROM STRING_IDS WHERE id IN ({str(ids)[1:-1]})"))
    else:
        (found,), (values,) = db.columns(f"STRING_IDS WHERE id BETWEEN {ids[0]} AND {ids[-1]}", ("id",), ("value",))
        text_of = dict(zip(found.tolist(), values, strict=True))
    return [text_of.get(each, NO_TEXT) for each in ids]


def strings_like(db: Database, *patterns: str) -> list[dict[int, str]]:
    """For each GLOB pattern, the texts by id. One pass serves them all."""
    prefixes = [pattern.partition("*")[0] for pattern in patterns]
    # Comparing with a prefix rules a text out far sooner than the pattern would.
    tests = [
        f"(value >= '{a}' AND value < '{a}~' AND value GLOB '{b}')" for a, b in zip(prefixes, patterns, strict=True)
    ]
    found = db.rows(f"SELECT id, value FROM STRING_IDS WHERE value < '{max(prefixes)}~' AND ({' OR '.join(tests)})")
    return [{int(key): text for key, text in found if text.startswith(prefix)} for prefix in prefixes]

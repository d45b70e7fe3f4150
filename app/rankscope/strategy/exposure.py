"""How much of a rank's communication ran while nothing computed."""

import numpy as np

from rankscope.profiles.model import Spans


def without_repeats(start: np.ndarray, end: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Spans in order of start, each cut to the part that no earlier one covers."""
    reach = np.maximum.accumulate(end)
    return np.maximum(start, np.concatenate([start[:1], reach[:-1]])), reach


def covered_time(spans: Spans, moments: np.ndarray) -> np.ndarray:
    """How long one rank's spans had been running, together, by each moment."""
    if not len(spans):
        return np.zeros(len(moments), np.int64)
    start, end = without_repeats(spans.start, spans.end)
    latest = np.maximum(np.searchsorted(start, moments, "right") - 1, 0)
    lengths = end - start
    return np.cumsum(lengths)[latest] - np.clip(end[latest] - moments, 0, lengths[latest])

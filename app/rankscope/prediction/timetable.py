"""What each stage does when in a predicted step, for drawing. Wherever a stage does nothing, it is in a bubble."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from rankscope.prediction.results import Prediction
from rankscope.prediction.schedules import can_replay, replay_schedule


class StageActivity(IntEnum):
    FORWARD = 0
    BACKWARD = 1
    GRADIENTS = 2
    UPDATE = 3


class StageRow(NamedTuple):
    """In time order."""

    start: np.ndarray
    end: np.ndarray
    activity: np.ndarray
    microbatch: np.ndarray  # -1 outside the passes
    chunk: np.ndarray


class Timetable(NamedTuple):
    rows: list[StageRow]
    step_ns: float


def timetable_of(prediction: Prediction) -> Timetable | None:
    """None if the step has too many passes to replay."""
    layout, costs, step_ns = prediction.layout, prediction.costs, prediction.step_ns
    if not can_replay(layout):
        return None
    stages: list[list[tuple[float, ...]]] = [[] for _ in range(layout.pp)]
    for each in replay_schedule(layout, costs):
        stages[each.stage].append((each.start, each.end, each.backward, each.microbatch, each.chunk))
    rows = []
    for spans, gradients in zip(stages, costs.gradients.tolist(), strict=True):
        done = spans[-1][1]
        spans.append((done, done + gradients, StageActivity.GRADIENTS, -1, 0))
        spans.append((step_ns - costs.update, step_ns, StageActivity.UPDATE, -1, 0))
        table = np.array(spans).T
        rows.append(StageRow(*table[:2], *table[2:].astype(int)))
    return Timetable(rows, step_ns)

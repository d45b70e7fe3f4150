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
    passes, starts, ends = replay_schedule(layout, costs)
    rows = [
        StageRow(
            np.r_[start, end[-1], step_ns - costs.update],
            np.r_[end, end[-1] + gradients, step_ns],
            np.r_[backward, StageActivity.GRADIENTS, StageActivity.UPDATE],
            np.r_[microbatch, -1, -1],
            np.r_[virtual_stage // layout.pp, 0, 0],
        )
        for virtual_stage, microbatch, backward, start, end, gradients in zip(
            *passes, starts, ends, costs.gradients, strict=True
        )
    ]
    return Timetable(rows, step_ns)

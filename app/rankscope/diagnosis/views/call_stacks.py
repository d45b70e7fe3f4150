"""From a launch back to the line of code."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from rankscope.profiles.host.activity import HostActivity
from rankscope.profiles.host.records import HostLayer

_PLUMBING = re.compile(r"(?:^|[/\\])(?:(?:torch|torch_npu|triton|multiprocessing)[/\\]|(?:contextlib|threading)\.py)")


class StackFrame(NamedTuple):
    name: str
    layer: HostLayer
    row: int | None  # of `HostActivity.calls`; None for a frame that was recorded without times
    forward: bool  # it belongs to the forward operator whose gradient this is


def call_stack(activity: HostActivity, row: int) -> list[StackFrame]:
    """The call and its callers, innermost first. It may read the file, so use a worker.

    A queued launch goes on with the thread that queued it. A backward operator goes on with its forward one, which
    is where the model's code shows.
    """
    calls, request = activity.calls, int(activity.requests_of(np.array([row]))[0])
    frames = _frames(activity, activity.around(row), forward=False) if request != row else []
    own = activity.around(request)
    forward = next((int(calls.forward[at]) for at in own if calls.forward[at] >= 0), None)
    if forward is None:
        return frames + _frames(activity, own, forward=False)
    # What lies around a backward operator is the one call to backward(), which tells nothing.
    last = max(position for position, at in enumerate(own) if calls.forward[at] == forward)
    frames += _frames(activity, own[: last + 1], forward=False)
    return frames + _frames(activity, activity.around(forward), forward=True)


def calling_line(frames: Iterable[StackFrame]) -> str:
    """The innermost Python frame outside PyTorch itself; empty if there is none."""
    python = (each.name for each in frames if each.layer == HostLayer.PYTHON)
    return next((name for name in python if ".py(" in name and not _PLUMBING.search(name)), "")


def _frames(activity: HostActivity, rows: list[int], *, forward: bool) -> list[StackFrame]:
    """An operator's recorded stack has the line of each call, so it replaces the timed Python frames."""
    timed = [StackFrame(activity.name_of(at), activity.layer_of(at).layer, at, forward) for at in rows]
    number = next((int(activity.calls.stack[at]) for at in rows if activity.calls.stack[at] >= 0), None)
    if number is None or timed[0].layer == HostLayer.PYTHON or not (recorded := activity.stack(number)):
        return timed
    kept = [frame for frame in timed if frame.layer != HostLayer.PYTHON]
    return kept + [StackFrame(name, HostLayer.PYTHON, None, forward) for name in recorded]

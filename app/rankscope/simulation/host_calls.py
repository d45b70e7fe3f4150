"""The simulated host's calls, as torch_npu records them with `with_stack=True` and no task queue.

train.py(88): train_step                      PYTORCH_API, Python frames
  nn.Module: TransformerLayer_0
    aten::matmul                              PYTORCH_API, operators, each with its call stack
      aclnnMatmul                             ... and through CONNECTION_IDS, its kernel's connection id
        aclnnMatmul                           CANN_API, around the launch
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count, groupby
from typing import NamedTuple

from rankscope.simulation.operators import launching_operators
from rankscope.simulation.training import Activity

OPERATOR_TYPE, FRAME_TYPE, ACL_TYPE = 50001, 50003, 20000
TABLES = {
    "PYTORCH_API": "startNs TEXT, endNs TEXT, globalTid INTEGER, connectionId INTEGER, name INTEGER,"
    " sequenceNumber INTEGER, fwdThreadId INTEGER, inputDtypes INTEGER, inputShapes INTEGER, callchainId INTEGER,"
    " type INTEGER",
    "CONNECTION_IDS": "id INTEGER, connectionId INTEGER",
    "PYTORCH_CALLCHAINS": "id INTEGER, stack INTEGER, stackDepth INTEGER",
}
Rows = defaultdict[str, list[Sequence[object]]]
_OPERATOR_NS = 150_000  # before the launch
_NESTING_NS = 100  # between the edges of a call and of the one around it


class HostTurn(NamedTuple):
    """When the host was busy with one activity."""

    number: int  # the activity's connection id
    activity: Activity
    start: int
    end: int


def host_turns(activities: list[Activity], times: list[list[int]], step_bounds: list[int]) -> list[HostTurn]:
    """In order, and none overlaps the next. `times` has each activity's launch, start and end."""
    turns: list[HostTurn] = []
    for number, (activity, (launch, start, end)) in enumerate(zip(activities, times, strict=True)):
        if end > start:
            if activity.is_launched:
                start, end = launch - _OPERATOR_NS, launch
            start = max(start, step_bounds[activity.step - 1], turns[-1].end if turns else 0)
            turns.append(HostTurn(number, activity, start, max(start, end)))
    return turns


def add_host_calls(rows: Rows, text: defaultdict[str, int], turns: list[HostTurn], thread: int) -> None:
    """In place of the short rows that a job without host calls has."""
    calls = rows["PYTORCH_API"] = []
    chains: defaultdict[tuple[str, ...], int] = defaultdict(count().__next__)

    def add(start: int, end: int, name: str, kind: int, link: int | None = None, chain: int | None = None) -> None:
        calls.append((start, end, thread, link, text[name], None, None, None, None, chain, kind))

    for depth in range(max(len(turn.activity.stack) for turn in turns)):
        for (_, stack), members in groupby(turns, lambda turn: (turn.activity.step, turn.activity.stack[: depth + 1])):  # noqa: B023
            if len(stack) > depth:
                run = list(members)
                add(run[0].start, run[-1].end, stack[-1], FRAME_TYPE)
    for number, activity, start, end in turns:
        if activity.role in ("dataloader", "host"):
            add(start, end, activity.name, OPERATOR_TYPE)
        elif activity.is_launched and end - start > 30 * _NESTING_NS:
            outer, inner = launching_operators(activity.name)
            middle, chain = min((start + end) // 2, end - 25 * _NESTING_NS), chains[activity.stack]
            add(start + _NESTING_NS, end - _NESTING_NS, outer, OPERATOR_TYPE, chain=chain)
            add(middle, end - 2 * _NESTING_NS, inner, OPERATOR_TYPE, number, chain)
            rows["CONNECTION_IDS"].append((number, number))
            call = (middle + _NESTING_NS, end - 3 * _NESTING_NS, ACL_TYPE, thread, turns[-1].number + 1 + number)
            rows["CANN_API"].append((*call, text[inner]))
    for stack, chain in chains.items():
        lines = [frame for frame in reversed(stack) if not frame.startswith("nn.Module")]
        rows["PYTORCH_CALLCHAINS"] += [(chain, text[line], depth) for depth, line in enumerate(lines)]

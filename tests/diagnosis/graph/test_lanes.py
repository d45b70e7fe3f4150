from dataclasses import replace

import numpy as np
import pytest

from rankscope.diagnosis.graph.activities import STEP_END
from rankscope.diagnosis.graph.lane_building import build_lanes
from rankscope.profiles.model import HostKind, Kernels
from tests.diagnosis.matching.by_hand import MS, Op, profile_of
from tests.diagnosis.on_paper import Collective, Copy, Idle, Kernel, run


def lane_of(kernels, *ops, done=None):
    rows = [(0, 0, round(start * MS), round(end * MS), 0) for start, end in kernels]
    profile = replace(profile_of(list(ops)), kernels=Kernels.from_rows(("rank", "step", "start", "end", "name"), rows))
    return build_lanes(profile, [0], coarse=False, done=done).by_rank[0]


def ms(values):
    return (np.asarray(values) / MS).round(3).tolist()


def test_an_operation_holds_the_rank_only_after_the_kernel_beside_it():
    lane = lane_of([(0, 4), (6, 8)], Op(0, "allReduce", 2, 5))
    assert (ms(lane.work), ms(lane.gap), ms(lane.held)) == ([4, 0, 2], [0, 0, 1], [1])
    assert lane.overlapped.tolist() == [True]


def test_a_hidden_operation_holds_nothing():
    lane = lane_of([(0, 4), (4, 8)], Op(0, "allReduce", 2, 5))
    assert ms(lane.held) == [0] and np.isnan(lane.join).all()


def test_kernels_on_two_streams_count_once():
    lane = lane_of([(0, 4), (1, 3), (3, 6)], Op(0, "allReduce", 6, 7))
    assert (ms(lane.length), ms(lane.work)) == ([4, 2, 3, 0], [4, 0, 2, 0])
    assert ms(lane.holding(lane.length / 2)) == [2, 0, 1, 0]


def test_a_rounding_overlap_is_none():
    lane = lane_of([(0, 4.05), (6, 8)], Op(0, "allReduce", 4, 6))
    assert lane.overlapped.tolist() == [False] and ms(lane.gap) == [0, 0, 0]


def test_own_time_leaves_the_waiting_out():
    lane = lane_of([(0, 2), (8, 9)], Op(0, "allReduce", 3, 7))
    assert ms(lane.spent()) == [0, 0, 2, 3, 3, 4, 5]
    assert lane.place(np.array([1, 7, 9]) * MS).tolist() == [1.5, 4, 6]
    assert ms(lane.spent(less_work=lane.work / 2))[-1] == 3.5


def test_the_work_between_operations_leaves_out_gaps_and_what_follows_the_last():
    ops = Op(0, "allReduce", 2, 3), Op(0, "allReduce", 3, 4), Op(0, "allReduce", 9, 10)
    assert ms(lane_of([(0, 2), (4, 5), (6, 8), (10, 11)], *ops).work_until_next) == [0, 3, np.inf]


def test_gaps_are_split_by_what_fills_them():
    program = [Kernel("a", 1), Idle(2, HostKind.DATALOADER), Copy(3), Idle(4, HostKind.GC), Idle(5), Kernel("b", 1)]
    lane = build_lanes(run([[*program, Collective(1)]], steps=1), [0], coarse=False).by_rank[0]
    assert [ms(part.sum()) for part in (lane.loader, lane.copy, lane.gc, lane.idle)] == [2, 3, 4, 5]


def test_idle_time_at_a_steps_end_belongs_to_that_step():
    lane = build_lanes(run([[Kernel("a", 1), Collective(1), Idle(3)]], steps=2), [0], coarse=False).by_rank[0]
    assert ms(lane.idle[lane.label == STEP_END]) == [3, 3]


@pytest.mark.parametrize(("arrived", "held", "idle"), [(2, 0, 3), (6, 2, 1)])
def test_a_receive_that_is_waited_for_late_holds_only_until_its_data_came(arrived, held, idle):
    lane = lane_of([(1, 4), (7, 8)], Op(0, "receive", 0, 7), done=np.array([arrived * MS]))
    assert ms(lane.held) == [held] and ms(lane.idle[-1]) == idle
    assert np.isfinite(lane.join).all()

"""Step arithmetic against counting every tick, and what names say."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankscope.files.sqlite import SEPARATOR
from rankscope.profiles.intervals import covered_before, merged
from rankscope.profiles.model import NO_STEP, Kernels, OpKind, Ops, Spans
from rankscope.profiles.naming import group_key, op_kind, op_kinds, tag_group
from rankscope.profiles.op_names import OpNames
from rankscope.profiles.steps import measure_steps, step_of_launch

EPOCH = 1_760_000_000 * 10**9 + 1  # a float would round this
SPANS = st.lists(st.tuples(st.integers(0, 80), st.integers(1, 25), st.sampled_from([NO_STEP, 1, 2])), max_size=12)


def columns(spans):
    start, length, step = np.array(sorted(spans), np.int64).reshape(-1, 3).T
    return {"rank": 0, "step": step, "start": EPOCH + start, "end": EPOCH + start + length}


def ticks(spans, step=None):
    return {tick for start, length, own in spans if step in (None, own) for tick in range(start, start + length)}


@given(SPANS, SPANS)
def test_step_time_follows_the_profilers_definitions(kernels, ops):
    times = measure_steps(
        0,
        Kernels.of(len(kernels), **columns(kernels)),
        Ops.of(len(ops), **columns(ops), kind=OpKind.RECEIVE),
        Spans.of(),
    )
    assert times.step.tolist() == sorted({step for *_, step in kernels + ops} - {NO_STEP})
    earlier_end = 0
    for at, step in enumerate(times.step):
        computing, communicating = ticks(kernels, step), ticks(ops, step)
        busy = computing | communicating
        assert (times.computing[at], times.communication[at]) == (len(computing), len(communicating))
        assert times.overlapped[at] == len(computing & communicating)
        end = max(busy) + 1
        begin = earlier_end if min(busy) < earlier_end < end else min(busy)
        assert times.span[at] == max(end - begin, len(busy)) == len(busy) + times.free[at]
        earlier_end = end
        assert times.bubble[at] == sum(length for _, length, own in ops if own == step)


@given(SPANS)
def test_unions_of_intervals(spans):
    start, end, moments = columns(spans)["start"], columns(spans)["end"], np.arange(-2, 110)
    first, last = merged(start[::-1], end[::-1])
    assert (first[1:] > last[:-1]).all() and (last - first).sum() == len(ticks(spans))
    covered = sorted(ticks(spans))
    assert (covered_before(start, end, EPOCH + moments) == np.searchsorted(covered, moments)).all()


def test_work_without_a_launch_was_launched_no_later_than_what_follows_it():
    steps = Spans.of(2, rank=0, step=[7, 8], start=[100, 200], end=[199, 299])
    launch, start = np.array([50, 199, -1, 199, 200, -1, 300]), np.array([60, 210, 220, 230, 240, 250, 310])
    assert step_of_launch(steps, launch, start).tolist() == [NO_STEP, 7, 7, 7, 8, 8, NO_STEP]


@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30) | st.just(2**63 - 1)), min_size=1, max_size=5))
def test_a_launch_is_in_the_last_step_that_began_before_it_unless_that_is_over(marks):
    start, end = np.array(sorted(marks)).T
    steps, launch = Spans.of(len(marks), rank=0, step=range(len(marks)), start=start, end=end), np.arange(33)
    begun = [max((at for at in steps.step if start[at] <= moment), default=NO_STEP) for moment in launch]
    expected = [at if moment <= end[at] else NO_STEP for at, moment in zip(begun, launch, strict=True)]
    assert step_of_launch(steps, launch, launch).tolist() == expected


NAMES = st.lists(st.sampled_from(["hcom_send_", "hcom_all2all_", "hcom_allReduce__", "归约_", ""]), max_size=12)


@given(st.lists(NAMES, min_size=1, max_size=2), st.randoms())
def test_a_ranks_names_do_not_depend_on_those_of_the_rank_before(programs, random):
    reading = OpNames()
    for program in programs:
        names = [f"{kind}{at}" for at, kind in enumerate(program)]
        for _ in range(4):
            split, kinds = reading.split(SEPARATOR.join(names), len(names))
            assert (split, kinds.tolist()) == (names, list(map(op_kind, names)))
            names = [name[:-1] + random.choice("0127x") if random.random() < 0.2 else name for name in names]


@pytest.mark.parametrize(
    ("spelling", "number"),
    [
        ("group_name_0", "5862276093215481612"),
        ("group_name_19", "3985310405473756128"),
        ("group_name_23", "3985310504258004061"),
        ("18446744073709551615", "18446744073709551615"),
    ],
)
def test_group_strings_hash_to_the_profilers_numbers(spelling, number):
    assert group_key(spelling) == number


@pytest.mark.parametrize(
    ("name", "kind", "tag"),
    [
        ("hcom_allReduce__612_4_1", OpKind.ALL_REDUCE, "612"),
        ("hcom_broadcast__483_0", OpKind.BROADCAST, "483"),
        ("hcom_REDUCESCATTER__061_-1_1", OpKind.REDUCE_SCATTER, "061"),
        ("hcom_alltoallvc__7_12_1", OpKind.ALL_TO_ALL, "007"),
        ("hcom_batchSendRecv__128_3_1", OpKind.BATCH_SEND_RECEIVE, "128"),
        ("allgatherAicpuKernel_503_0_1", OpKind.ALL_GATHER, "503"),
        ("N/A", OpKind.OTHER, "?"),
    ],
)
def test_an_operations_name_gives_its_kind_and_group_tag(name, kind, tag):
    assert (op_kinds([name])[0], tag_group(name)) == (kind, f"tag {tag}")

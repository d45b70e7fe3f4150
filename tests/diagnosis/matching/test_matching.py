from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rankscope.diagnosis.arrays import combine, occurrence, quantile_by
from rankscope.diagnosis.matching.events import match
from rankscope.profiles.model import OpKind
from rankscope.simulation.job import Fault, SimulatedJob
from tests.diagnosis import planted, second_model

JOBS = st.builds(
    SimulatedJob,
    tp=st.sampled_from([1, 2]),
    dp=st.integers(2, 3),
    pp=st.integers(1, 3),
    steps=st.integers(2, 3),
    layers=st.just(1),
    seed=st.integers(0, 999),
    ranks_per_host=st.just(2),
    metadata=st.booleans(),
    level1=st.booleans(),
)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(JOBS)
def test_clock_skew_changes_no_wait(job):
    true, skewed = (match(second_model.profile_of(replace(job, clock_skew_ns=skew))) for skew in (0, 40_000_000))
    assert skewed.trusted and not skewed.warnings
    assert np.ptp(skewed.clocks.offset) > 0 or job.world_size == 2
    assert np.abs(true.wait - skewed.wait).max() < 100_000


@pytest.mark.parametrize("level1", [True, False])
@pytest.mark.parametrize("sends", ["blocking", "async", "batched"])
def test_every_send_finds_its_neighbouring_stage(sends, level1):
    profile = planted.profile_of(SimulatedJob(tp=1, dp=2, pp=3, sends=sends, level1=level1))
    matching, ops = match(profile), profile.ops
    rows = np.flatnonzero(ops.kind >= OpKind.SEND)
    assert (matching.members[rows] == 2).mean() > 0.97
    assert set(np.abs(ops.rank[rows] - ops.rank[matching.last[rows]])) == {0, 2}


def test_operations_split_into_waiting_and_transfer():
    job = SimulatedJob(tp=4, dp=1, pp=1, noise=0, faults=(Fault("compute", (2,), 0.5),))
    profile = planted.profile_of(job)
    matching, ops = match(profile), profile.ops
    assert (matching.wait + matching.transfer == ops.duration).all()
    after_work = ops.kind == OpKind.REDUCE_SCATTER
    assert set(ops.rank[matching.last[after_work]]) == {2}
    assert matching.transfer[after_work] == pytest.approx(0.2 * job.kernel_ns, abs=5_000)


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(-(2**40), 2**40), st.integers(0, 3), st.integers(-(2**40), 2**40)), min_size=1))
def test_array_helpers_agree_with_plain_python(rows):
    rows += rows[::2]
    first, second, third = np.array(rows).T
    key = combine(first, second, third)
    assert [rows[at] for at in np.argsort(key, kind="stable")] == sorted(rows)
    assert occurrence(key).tolist() == [rows[:at].count(row) for at, row in enumerate(rows)]
    for number, median in enumerate(quantile_by(second, third, 4)):
        values = sorted(third[second == number])
        assert median == values[(len(values) - 1) // 2] if values else np.isnan(median)

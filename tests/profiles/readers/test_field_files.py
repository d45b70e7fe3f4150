"""Public files as real jobs wrote them. The figures are those of their own tools, or of their SOURCES.txt."""

import numpy as np
import pytest

from rankscope import load_profile
from rankscope.profiles.intervals import covered
from rankscope.profiles.model import NO_STEP, HostKind
from rankscope.profiles.part import Part
from rankscope.profiles.readers.ascend.text_files import read_kernel_table
from rankscope.profiles.readers.ascend.trace_view import read_trace_view
from rankscope.progress import Progress

MS = 10**6


@pytest.fixture
def field(shared_data):
    return shared_data / "field"


def test_a_merged_trace_is_four_ranks(field):
    profile = load_profile(field / "amd-ddp4-merged")
    assert (profile.ranks, profile.steps, profile.warnings) == ([0, 1, 2, 3], [9, 10, 11], [])
    assert [info.device for info in profile.rank_info.values()] == [2, 3, 4, 5]
    assert [group.members for group in profile.groups] == [(0, 1, 2, 3)]
    assert profile.step_spans.duration.mean() / MS == pytest.approx(46.1, abs=0.05)
    assert (profile.kernels.launch > 0).all() and len(profile.copies) == 3906
    computing = profile.step_times.computing.reshape(4, 3).mean(axis=1) / MS
    assert (computing.min(), computing.max()) == pytest.approx((14.0, 15.9), abs=0.1)
    name, start, duration = (getattr(profile.ops, each).reshape(4, 21) for each in ("name", "start", "duration"))
    assert (name == name[0]).all() and (start.argmax(axis=0) == 3).all()
    assert duration.sum(axis=1) / MS == pytest.approx([64.5, 47.0, 49.9, 3.6], abs=0.1)


@pytest.mark.parametrize(("capture", "first", "step_ms"), [(0, 16, 153.0), (1, 5, 174.8)])
def test_two_cycles_of_one_worker_are_two_captures(field, capture, first, step_ms):
    profile = load_profile(field / "two-cycles-one-worker", capture=capture)
    assert profile.ranks == [0] and [each.ranks for each in profile.captures] == [1, 1]
    assert profile.steps == list(range(first, first + 6))
    assert profile.step_spans.duration.mean() / MS == pytest.approx(step_ms, rel=0.01)
    assert profile.step_times.computing.mean() / MS == pytest.approx(98.6, rel=0.01)
    assert (profile.pauses.kind == HostKind.DATALOADER).sum() == 6


def test_trace_view_alone_gives_the_work_and_the_missing_ranks(field):
    profile = load_profile(field / "trace-view-only")
    assert (profile.ranks, profile.missing_ranks, profile.steps) == ([0, 1], (2, 3, 4, 5, 6, 7), [50])
    assert np.bincount(profile.kernels.rank).tolist() == [187, 187] and len(profile.copies.of_rank(0)) == 24
    assert (profile.kernels.launch > 0).all() and len(set(profile.kernels.of_rank(0).stream)) == 2
    times = profile.step_times
    measured = np.array([times.computing[0], times.not_overlapped[0], times.free[0]]) / MS
    assert measured == pytest.approx([8.874, 101.963, 25.744], abs=0.001)


def test_untyped_tasks_are_compute(field):
    profile = load_profile(field / "trace-view-2024")
    assert (len(profile.kernels), len(profile.copies)) == (274, 2)
    assert np.abs(profile.kernels.start - profile.kernels.launch).max() < MS
    times = profile.step_times
    assert (times.computing[0] / MS, times.free[0] / MS) == pytest.approx((1.788, 9.482), abs=0.001)


def test_a_kernel_table_takes_its_launches_from_trace_view(field, shared_data):
    alone = load_profile(field / "trace-view-only", ranks=[0])
    table = shared_data / "ascend/ddp2-text-level1/rank0_ascend_pt/ASCEND_PROFILER_OUTPUT/kernel_details.csv"
    part = Part([alone.rank_info[0]])
    read_kernel_table(table, part)
    read_trace_view(next(field.glob("trace-view-only/rank0*/*/trace_view.json")), part, Progress())
    assert part.kernels.launch.tolist() == alone.kernels.launch.tolist()


def test_mtia_kernels_are_device_work(field):
    profile = load_profile(field / "hta-singles" / "mtia")
    assert not profile.rank_info[0].on_cpu
    assert {profile.names[at] for at in profile.kernels.name} == {"pe_exe", "merge", "remote"}
    start, end = (np.r_[getattr(profile.kernels, each), getattr(profile.copies, each)] for each in ("start", "end"))
    # The streams' waits for one another, which are no work, make up the rest.
    assert covered(start, end) / MS == pytest.approx(424, rel=0.01)


def test_a_device_that_lags_its_host_keeps_its_steps(field):
    profile = load_profile(field / "hta-singles" / "device-lags-host")
    step = profile.kernels.step
    assert np.unique(step[step != NO_STEP], return_counts=True)[1].tolist() == [1060] * 5
    times = profile.step_times
    measured = np.array([times.span, times.computing + times.not_overlapped, times.free]).mean(axis=1) / MS
    assert measured == pytest.approx([215, 68, 147], abs=1)


def test_databases_and_kernel_tables_give_the_streams(shared_data):
    for name in ("ddp2-db-level1", "ddp2-text-level1"):
        streams = load_profile(shared_data / "ascend" / name, ranks=[0]).kernels.stream
        assert np.unique(streams, return_counts=True)[1].tolist() == [185, 2]

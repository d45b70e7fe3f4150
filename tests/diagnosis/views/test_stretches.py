import pytest

from rankscope import analyze, load_profile
from rankscope.diagnosis.findings import RankInterval
from rankscope.diagnosis.views.operators.calls import GroupBy
from rankscope.diagnosis.views.operators.stretches import sum_device_work, sum_host_calls
from rankscope.profiles.host.activity import host_activity
from tests.profiles.trace_files import launched, span, step, write_trace


@pytest.fixture
def analysis(tmp_path):
    events = [step(1, 0, 400), span("cpu_op", "aten::linear", 5, 30), span("cpu_op", "aten::mm", 8, 20)]
    events += [span("cpu_op", "aten::relu", 40, 10), *launched("gemm", 10, 100, 50), *launched("split", 20, 150, 20)]
    events += launched("relu", 42, 200, 100)
    return analyze(load_profile(write_trace(tmp_path / "trace.json", events, world_size=1)))


def stretch(analysis, begin_us, finish_us):
    zero = int(analysis.profile.step_spans.start[0])
    return [RankInterval(0, zero + 1000 * begin_us, zero + 1000 * finish_us)]


def test_a_kernel_that_sticks_out_counts_with_its_part_inside(analysis):
    found = sum_device_work(analysis, stretch(analysis, 120, 210), GroupBy.OPERATOR)
    sums = [(key.operator.name, each.calls, each.time) for key, each in found.sums.items()]
    assert sums == [("aten::mm", 2, 50_000), ("aten::relu", 1, 10_000)]
    assert (found.length, found.idle) == (90_000, 30_000)
    by_name = sum_device_work(analysis, stretch(analysis, 120, 210), GroupBy.NAME)
    assert [key.operator.name for key in by_name.sums] == ["gemm", "split", "relu"]


def test_a_host_calls_own_time_leaves_out_the_calls_of_its_layer_inside_it(analysis):
    profile = analysis.profile
    found = sum_host_calls(profile, {0: host_activity(profile, 0)}, stretch(analysis, 0, 25))
    assert {key.operator.name: (each.time, each.own) for key, each in found.sums.items()} == {
        "aten::mm": (17_000, 17_000),
        "ProfilerStep#1": (25_000, 5_000),
        "aten::linear": (20_000, 3_000),
        "cudaLaunchKernel": (2_000, 2_000),
    }


def test_a_range_outside_the_recording_is_empty(analysis):
    profile, beyond = analysis.profile, stretch(analysis, 500, 600)
    assert not sum_host_calls(profile, {0: host_activity(profile, 0)}, beyond).sums
    found = sum_device_work(analysis, beyond, GroupBy.SHAPE)
    assert not found.sums and found.idle == found.length

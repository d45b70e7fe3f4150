import json
from collections import Counter, defaultdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankscope import load_profile
from rankscope.cli import main
from rankscope.diagnosis.analysis import analyze, count_votes
from rankscope.errors import Cancelled, InputError
from rankscope.progress import Progress
from rankscope.reports import perfetto
from rankscope.reports.aligned import stack_levels
from rankscope.reports.perfetto import export_trace


def exported(analysis, folder, ranks=None):
    export_trace(analysis, folder / "trace.json", ranks)
    return json.loads((folder / "trace.json").read_bytes())


def slices(trace, category=None):
    return [each for each in trace["traceEvents"] if each["ph"] == "X" and category in (None, each["cat"])]


def processes(trace):
    return [each["args"]["name"] for each in trace["traceEvents"] if each["name"] == "process_name"]


def assert_slices_nest(trace):
    """Perfetto drops a slice that overlaps another on its thread without lying inside it."""
    open_ends = defaultdict(list)
    for each in sorted(slices(trace), key=lambda each: each["ts"]):
        start, ends = int(each["ts"] * 1000), open_ends[each["tid"]]
        end = start + int(each["dur"] * 1000)
        while ends and ends[-1] <= start:
            ends.pop()
        assert 0 <= start <= end <= min(ends, default=end)
        ends.append(end)


@given(st.lists(st.tuples(st.integers(0, 60), st.integers(1, 20)), max_size=30))
def test_stacking_leaves_no_overlap_and_wastes_no_level(spans):
    start, length = np.array(sorted(spans), int).reshape(-1, 2).T
    levels, end = stack_levels(start, start + length), start + length
    for level in set(levels):
        assert (start[levels == level][1:] >= end[levels == level][:-1]).all()
    assert len(set(levels)) == max((((start <= time) & (time < end)).sum() for time in start), default=0)


def test_by_default_the_trace_has_the_culprit_and_a_peer(slow_card, tmp_path):
    trace = exported(slow_card, tmp_path)
    culprit, peer = processes(trace)
    assert culprit == "Rank 5 · node000 · Slow compute · Simulated data"
    assert peer.startswith(f"Rank {slow_card.verdict.findings[0].peers[0]} ")
    assert trace["otherData"]["simulated"] and trace["otherData"]["format_version"] == 1


def test_every_span_is_there_to_the_nanosecond(slow_card, tmp_path):
    trace, profile = exported(slow_card, tmp_path, [9]), slow_card.profile
    zero = int(trace["otherData"]["zero_ns"]["9"])
    for category, table in (("compute", profile.kernels), ("communication", profile.ops), ("pause", profile.pauses)):
        own = table.of_rank(9)
        written = [(each["name"], int(each["ts"] * 1000), int(each["dur"] * 1000)) for each in slices(trace, category)]
        assert written == list(zip([profile.names[at] for at in own.name], own.start - zero, own.duration, strict=True))
        assert written


def test_clocks_are_aligned_and_waiting_is_nested(slow_card, tmp_path):
    trace = exported(slow_card, tmp_path, range(16))
    assert_slices_nest(trace)
    assert abs(trace["otherData"]["clock_offset_ns"]["8"]) > 2e6
    ends = defaultdict(list)
    for each in slices(trace, "communication"):
        ends[each["args"]["group"], each["name"]].append(each["ts"] + each["dur"])
    assert 16 in map(len, ends.values())
    assert max(np.ptp(each) for each in ends.values() if len(each) == 16) < 200
    waited = Counter()
    for each in slices(trace, "waiting"):
        waited[each["pid"] - 1] += each["dur"] * 1000
    assert waited[4] == pytest.approx(slow_card.matching.wait[slow_card.profile.ops.rows_of(4)].sum())


def test_a_trace_can_be_written_before_the_verdict(slow_card, tmp_path):
    trace = exported(count_votes(slow_card.profile), tmp_path)
    assert len(processes(trace)) == 4 and slices(trace, "communication") and not slices(trace, "waiting")


@pytest.mark.parametrize(("ranks", "cause"), [([], "at least one"), ([3, 99], "99"), (range(16), "fewer ranks")])
def test_a_bad_choice_of_ranks_is_refused_before_anything_is_written(slow_card, tmp_path, monkeypatch, ranks, cause):
    monkeypatch.setattr(perfetto, "MAX_SPANS", 1000)
    with pytest.raises(InputError, match=cause):
        exported(slow_card, tmp_path, ranks)
    assert not list(tmp_path.iterdir())


def test_cancelling_keeps_the_earlier_file(slow_card, tmp_path):
    (path := tmp_path / "trace.json").write_text("earlier")
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        export_trace(slow_card, path, None, progress)
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "earlier"


def test_an_input_is_never_overwritten(slow_card):
    with pytest.raises(InputError, match="part of the input"):
        export_trace(slow_card, slow_card.profile.files[0])


def test_the_command_writes_the_chosen_ranks(slow_card, tmp_path):
    path = tmp_path / "轨迹 #1.json"
    assert main(["analyze", str(slow_card.profile.paths[0]), "--trace", str(path), "--trace-ranks", "1-2"]) == 0
    assert [name[:6] for name in processes(json.loads(path.read_bytes()))] == ["Rank 1", "Rank 2"]


@pytest.mark.parametrize("name", ["cluster8-db-2024", "ddp2-db-level1", "qwen3-pp2dp2-4rank"])
def test_real_profiles_give_slices_that_nest(shared_data, tmp_path, name):
    analysis = analyze(load_profile(shared_data / "ascend" / name))
    trace = exported(analysis, tmp_path, analysis.profile.ranks)
    assert len(slices(trace, "communication")) == len(analysis.profile.ops)
    assert_slices_nest(trace)

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankscope import analyze, load_profile
from rankscope.diagnosis.views.memory.growth import memory_growth
from rankscope.diagnosis.views.memory.notes import memory_caveats, memory_notes
from rankscope.diagnosis.views.memory.outline import outline
from rankscope.diagnosis.views.memory.peaks import peaks_by_rank, peaks_by_stage
from rankscope.diagnosis.views.memory.study import study_memory
from rankscope.profiles.model import ClusterProfile, MemoryPeaks, RankInfo, Spans
from rankscope.reports.summary import as_json, as_text
from rankscope.strategy import Strategy
from tests.recordings.kept import folder_of

MIB, GIB = 2**20, 2**30
KEPT_BYTES = 2048 * 64 * 4  # what rank 1 of `recordings/leak.py` keeps of each step


def profile_of(allocated, left=None, reserved=None, chip="", refused=-1):
    """Bytes by [rank, step]."""
    allocated = np.array(allocated)
    rank, step = np.indices(allocated.shape).reshape(2, -1)
    sizes = {"allocated": allocated, "left": left, "reserved": reserved}
    sizes = {name: np.ravel(allocated if each is None else each) for name, each in sizes.items()}
    return ClusterProfile(
        memory_peaks=MemoryPeaks.of(len(rank), rank=rank, step=step, refused=refused, **sizes),
        step_spans=Spans.of(len(rank), rank=rank, step=step),
        rank_info={each: RankInfo(each, "", Path(), chip=chip) for each in range(len(allocated))},
    )


def concerns(profile, strategy=None):
    notes = memory_notes(profile, peaks_by_rank(profile, strategy=strategy), memory_growth(profile))
    return {note.concern.value: note.ranks for note in notes}


def test_peaks_by_rank_step_and_stage():
    profile = profile_of([[5, 7], [9, 6], [2, 1], [3, 4]], reserved=[[20, 10], [10, 10], [5, 5], [5, 6]])
    peaks = peaks_by_rank(profile, strategy=Strategy(dp=2, pp=2))
    assert (peaks.allocated.tolist(), peaks.reserved.tolist()) == ([7, 9, 2, 4], [20, 10, 5, 6])
    assert peaks_by_rank(profile, 1).allocated.tolist() == [7, 6, 1, 4]
    assert peaks_by_stage(peaks).frame().to_numpy().tolist() == [[0, 9, 20, 1], [1, 4, 6, 3]]
    assert not len(peaks_by_stage(peaks_by_rank(profile, strategy=Strategy(pp=2))))  # too small for these ranks


@pytest.mark.parametrize(
    ("left", "leaking"),
    [
        ([10, 15, 20], True),
        ([10, 11, 15, 16, 22, 30], True),
        ([10, 15], False),
        ([10, 12, 20], False),
        ([10, 30, 30, 30], False),
        ([20, 15, 10], False),
        ([10, 10.001, 10.002], False),
    ],
)
def test_only_a_steady_rise_is_a_leak(left, leaking):
    assert memory_growth(profile_of([np.multiply(left, MIB)])).leaking.tolist() == [leaking]


def test_varying_batches_on_many_ranks_are_no_leak():
    left = np.random.default_rng(1).integers(GIB, 2 * GIB, (1024, 5))
    assert (np.diff(left) > 0).all(axis=1).any()
    assert not memory_growth(profile_of(left)).leaking.any()


def test_each_concern_names_its_ranks():
    assert concerns(profile_of([[40 * GIB], [41 * GIB]], chip="NVIDIA H100")) == {}
    assert concerns(profile_of([[75 * GIB], [76 * GIB]], chip="NVIDIA H100")) == {"nearly_full": (1, 0)}
    assert concerns(profile_of([[75 * GIB], [76 * GIB]], chip="Unheard of")) == {}
    assert concerns(profile_of([[GIB], [GIB]], reserved=[[GIB], [3 * GIB]])) == {"fragmentation": (1,)}
    assert concerns(profile_of([[MIB]], reserved=[[20 * MIB]])) == {}
    assert concerns(profile_of([[GIB], [GIB]], refused=[-1, MIB])) == {"out_of_memory": (1,)}
    staged = profile_of([[20], [20], [10], [12]])
    assert concerns(staged, Strategy(dp=2, pp=2)) == {"uneven_ranks": (3,), "uneven_stages": (0, 1)}


def test_a_leak_says_when_the_card_is_full():
    profile = profile_of([np.array([68, 69, 70]) * GIB], chip="NVIDIA H100")
    (note,) = memory_notes(profile, peaks_by_rank(profile), memory_growth(profile))
    assert "1 GiB more" in note.headline and "within 11 steps" in note.headline


def test_a_real_leak_is_found_with_its_size_and_operator():
    analysis = analyze(load_profile(folder_of("leak")))
    answer = json.loads(json.dumps(as_json(analysis)))
    assert [each["leaking"] for each in answer["memory_growth"]] == [False, True]
    assert answer["memory_growth"][1]["bytes_per_step"] == KEPT_BYTES
    assert [(each["concern"], each["ranks"]) for each in answer["memory_notes"]] == [("leak", [1])]
    assert (
        "512 KiB more allocated" in as_text(analysis) and "weights are left out" in memory_caveats(analysis.profile)[0]
    )
    for row, path in zip(answer["memory"], sorted(folder_of("leak").iterdir()), strict=True):
        events = [each["args"] for each in json.loads(path.read_text())["traceEvents"] if each["name"] == "[memory]"]
        assert row["peak_allocated_bytes"] == max(each["Total Allocated"] for each in events)
    memory = study_memory(analysis.profile, 1)
    assert (memory.kept.operators[0], memory.kept.size[0]) == ("aten::softmax", 3 * KEPT_BYTES)
    assert memory.at_peak.total == answer["memory"][1]["peak_allocated_bytes"]
    assert study_memory(analysis.profile, 1, 2).at_peak.total == peaks_by_rank(analysis.profile, 2).allocated[1]
    assert "aten::softmax" not in study_memory(analysis.profile, 0).kept.operators


def test_a_profile_without_memory_has_no_rows_and_names_the_option():
    analysis = analyze(load_profile(folder_of("healthy")))
    assert as_json(analysis)["memory"] == [] and "profile_memory=True" in memory_caveats(analysis.profile)[0]


@given(st.lists(st.tuples(st.integers(0, 10**4), st.integers(0, 99)), min_size=1, max_size=80), st.integers(1, 9))
def test_an_outline_loses_no_spike(rows, buckets):
    time, size = np.array(sorted(rows, key=lambda row: row[0])).T
    x, y = outline(time, size, -1, 10**4, buckets)
    assert (y.min(), y.max(), y[-1]) == (size.min(), size.max(), size[-1])
    assert len(x) == len(y) <= 6 * buckets and (np.diff(x) >= 0).all()

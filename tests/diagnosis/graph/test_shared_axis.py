"""Ranks that are worked on together get the lanes and the replay that each would get alone."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rankscope import analyze, load_profile
from rankscope.diagnosis import threads
from rankscope.diagnosis.graph.lane_building import build_lanes
from rankscope.profiles.model import HostKind, HostSpans, Kernels, Spans
from rankscope.reports.summary import as_json
from tests.diagnosis.matching.by_hand import MS, Op, profile_of
from tests.recordings.kept import folder_of

ARRAYS = ["post", "end", "held", "join", "overlapped", "queued_behind", "step_ends", "step", "label", "start", "reach"]
ARRAYS += ["length", "work", "gap", "idle", "copy", "gc", "loader", "work_until_next"]
SPANS = st.lists(st.tuples(st.integers(0, 60), st.sampled_from([0, 0.02, 1, 3, 3.05, 12])), max_size=6).map(sorted)
KINDS = st.lists(st.sampled_from(["allReduce", "send"]), min_size=6, max_size=6)
RANK = st.tuples(SPANS, SPANS.filter(bool), KINDS, SPANS, st.sampled_from([0, 0, 7, 10**6]))


def drawn_profile(ranks):
    """Each rank is its kernels, operations, their kinds, its pauses, and how far its clock is ahead."""
    ops, kernels, pauses, marks = [], [], [], []
    for rank, (computing, talking, kinds, pausing, ahead) in enumerate(ranks):
        for (start, length), kind in zip(talking, kinds, strict=False):
            ops.append(Op(rank, kind, ahead + start, ahead + start + length, step=start // 31))
        for rows, spans, kind in ((kernels, computing, ()), (pauses, pausing, (HostKind.GC,))):
            for start, length in spans:
                times = (ahead + start) * MS, round((ahead + start + length) * MS)
                rows.append((rank, start // 31, *times, 0, *kind))
        marks += [(rank, step, (ahead + 31 * step) * MS, (ahead + 31 * step + 31) * MS) for step in (0, 1)]
    columns = ("rank", "step", "start", "end", "name", "kind")
    return replace(
        profile_of(ops),
        kernels=Kernels.from_rows(columns, kernels),
        pauses=HostSpans.from_rows(columns, pauses),
        step_spans=Spans.from_rows(columns, marks),
    )


def assert_as_if_alone(profile, coarse=False):
    together = build_lanes(profile, profile.ranks, coarse=coarse).by_rank
    assert list(together) == profile.ranks
    for rank, lane in together.items():
        alone = build_lanes(profile, [rank], coarse=coarse).by_rank[rank]
        assert (lane.origin, lane.rows, lane.program) == (alone.origin, alone.rows, alone.program)
        for name in ARRAYS:
            np.testing.assert_array_equal(getattr(lane, name), getattr(alone, name), name)
        np.testing.assert_equal(lane.totals, alone.totals)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(RANK, min_size=2, max_size=4), st.booleans())
def test_no_rank_reaches_into_the_next(ranks, coarse):
    assert_as_if_alone(drawn_profile(ranks), coarse)


def test_a_rank_with_a_wild_timestamp_costs_the_others_no_digit():
    sound = ([(0, 1.000001), (3, 1)], [(1, 1.000003)], ["allReduce"], [], 0)
    wild = ([(0, 1), (6 * 10**10, 1)], *sound[1:])
    assert_as_if_alone(drawn_profile([sound, wild, sound]))


def assert_same_analysis(folder, monkeypatch):
    profile = load_profile(folder)
    together = analyze(profile)
    monkeypatch.setattr(threads, "ACTIVITIES_AT_ONCE", 1)
    alone = analyze(profile)
    assert as_json(together) == as_json(alone)
    np.testing.assert_equal(vars(together.verdict.critical_path), vars(alone.verdict.critical_path))


@pytest.mark.parametrize("name", ["1f1b-ddp-slow-rank", "fsdp-slow-rank", "moe-hot-expert"])
def test_a_real_run_on_cpus(name, monkeypatch):
    assert_same_analysis(folder_of(name), monkeypatch)


@pytest.mark.parametrize("name", ["ascend/qwen3-pp2dp2-4rank", "pytorch/param_dlrm_8rank", "cases/all-hosts-slow"])
def test_a_job_whose_host_runs_ahead(name, shared_data, monkeypatch):
    assert_same_analysis(shared_data / name, monkeypatch)

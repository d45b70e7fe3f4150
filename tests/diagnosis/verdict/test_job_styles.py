"""Real gloo jobs written unlike the recorder's, without shapes. Timed waits stand in for device time.

open-sends     1F1B by hand on 4 stages, whose isends are waited for at the end of the step; rank 1 is slow
named-ranges   DDP on 4 ranks, whose layers wait under record_function("layer_compute"); rank 1 is slow
short-steps    healthy DDP on 8 ranks and two cores, at 44 ms a step
"""

import json
from itertools import pairwise

import numpy as np
import pytest

from rankscope import load_profile
from rankscope.diagnosis.analysis import analyze
from rankscope.diagnosis.findings import BudgetPart, Cause, Outcome
from rankscope.profiles.model import OpKind
from tests.recordings.kept import RECORDINGS, folder_of

STYLES = RECORDINGS / "styles"


def findings(verdict):
    return [(each.ranks, each.cause) for each in verdict.findings]


def renamed(tmp_path, name):
    for path in folder_of("named-ranges", STYLES).iterdir():
        (tmp_path / path.name).write_text(path.read_text().replace("layer_compute", name))
    return analyze(load_profile(tmp_path)).verdict


@pytest.mark.parametrize(("run", "rerun_gain"), [("open-sends", 0.167), ("named-ranges", 0.258)])
def test_the_slow_rank_is_named_and_priced(run, rerun_gain):
    verdict = analyze(load_profile(folder_of(run, STYLES))).verdict
    assert findings(verdict) == [((1,), Cause.COMPUTE)]
    assert verdict.findings[0].recoverable_fraction == pytest.approx(rerun_gain, rel=0.2)


def test_open_sends_get_the_peers_of_their_schedule():
    ops = load_profile(folder_of("open-sends", STYLES)).ops.of_rank(1)
    assert ops.peer[ops.kind == OpKind.SEND].tolist() == ([2] * 3 + [0, 2] * 5 + [0] * 3) * 6


def test_a_range_that_names_no_model_work_is_the_hosts(tmp_path):
    assert findings(renamed(tmp_path, "logging")) == [((1,), Cause.HOST)]


def test_a_range_named_for_loading_is_the_data_loader(tmp_path):
    verdict = renamed(tmp_path, "data_loading")
    assert findings(verdict) == [((1,), Cause.DATALOADER)]
    assert verdict.budget[BudgetPart.DATALOADER] > 0.5


def test_ranks_that_take_cores_from_one_another_are_healthy():
    verdict = analyze(load_profile(folder_of("short-steps", STYLES))).verdict
    assert verdict.outcome == Outcome.HEALTHY
    assert verdict.replay_error < 0.005


def test_a_stage_whose_longer_calls_have_larger_shapes_is_heavy(tmp_path):
    ((ranks, cause),) = findings(analyze(load_profile(folder_of("1f1b-slow-rank"))).verdict)
    assert cause == Cause.COMPUTE
    for path in folder_of("1f1b-slow-rank").iterdir():
        trace = json.loads(path.read_bytes())
        width = 128 if trace["distributedInfo"]["rank"] in ranks else 64
        for event in trace["traceEvents"]:
            if event.get("cat") == "cpu_op" and not event["name"].startswith("c10d::"):
                event["args"] = {"Input Dims": [[8, width]], "Input type": ["float"]}
        (tmp_path / path.name).write_text(json.dumps(trace))
    assert findings(analyze(load_profile(tmp_path)).verdict) == [(ranks, Cause.STAGE)]


def written(folder, events_of, ranks=2):
    """Events are (category, name, thread, start, length, args), in milliseconds."""
    for rank in range(ranks):
        events = [
            {"ph": "X", "cat": cat, "name": name, "pid": 1, "tid": tid, "ts": ts * 1e3, "dur": dur * 1e3, "args": args}
            for cat, name, tid, ts, dur, args in events_of(rank)
        ]
        info = {"backend": "gloo", "rank": rank, "world_size": ranks}
        trace = {"schemaVersion": 1, "distributedInfo": info, "host_name": "localhost", "traceEvents": events}
        (folder / f"rank{rank}.json").write_text(json.dumps(trace))
    return analyze(load_profile(folder)).verdict


def data_parallel(work, closes_late=0):
    """`work` is by [rank, step]. Rank 0 goes on `closes_late` before its all-reduce's span ends."""
    begins = 100 + np.r_[0, np.cumsum(np.max(work, axis=0) + 7)]
    jitter = np.random.default_rng(0)

    def events_of(rank):
        for step, own in enumerate(work[rank]):
            at, end = begins[step : step + 2].tolist()
            yield "user_annotation", f"ProfilerStep#{step}", 1, at, end - at, {}
            cuts = at + own * (np.arange(11) + np.r_[0, jitter.normal(0, 0.005, 9), 0]) / 10
            yield from (("cpu_op", "aten::mm", 1, start, stop - start, {}) for start, stop in pairwise(cuts.tolist()))
            late = closes_late * (rank == 0)
            yield "user_annotation", "gloo:all_reduce", 5, at + own, end - 6 + late - at - own, {}
            yield "cpu_op", "aten::add_", 1, end - 6, 6, {}

    return events_of


def test_a_wait_is_not_idling_because_its_span_closed_late(tmp_path):
    verdict = written(tmp_path, data_parallel([[50] * 6, [90] * 6], closes_late=4))
    assert findings(verdict) == [((1,), Cause.COMPUTE)]
    assert verdict.findings[0].recoverable_fraction == pytest.approx(40 / 97, rel=0.05)


@pytest.mark.parametrize(
    ("slow", "found"), [([104] * 6, True), ([100] * 5 + [124], False), ([100] * 5 + [160], True)], ids=str
)
def test_on_shared_cores_a_small_delay_counts_only_if_it_is_steady(tmp_path, slow, found):
    verdict = written(tmp_path, data_parallel([[100] * 6, slow]))
    assert verdict.culprits == ({1} if found else set())
    assert any("share a machine's cores" in each for each in verdict.caveats) != found

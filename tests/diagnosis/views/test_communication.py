import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankscope import load_profile
from rankscope.diagnosis.matching.events import match
from rankscope.diagnosis.views.communication.links import link_matrix
from rankscope.diagnosis.views.communication.study import Side, study_communication
from rankscope.diagnosis.views.communication.waiting import Scope, telling_ranks
from rankscope.profiles.model import ClusterProfile, Group, Links, OpKind
from rankscope.simulation.job import Fault, SimulatedJob
from rankscope.strategy import Strategy
from rankscope.strategy.detection.naming import group_labels
from tests.strategy.profiles import simulated_profile

JOB = SimulatedJob(tp=2, dp=4, pp=1, steps=2, ranks_per_host=4)
LAYOUT = Strategy(tp=2, dp=4)
NAMES = ["allreduce-total", "HCCS", "RDMA"]


def side_of(profile, group=None, **scope):
    at = group and group_labels(profile, LAYOUT).index(group)
    return Side(profile, match(profile), LAYOUT, Scope(group=at, **scope))


def slow_links(links):
    return list(zip(links.source[links.slow].tolist(), links.target[links.slow].tolist(), strict=True))


def matrix_of(*links):
    """Each link is (transport, MB, GB/s), and runs from rank n to n + 1."""
    transport, size, bandwidth = zip(*links, strict=True)
    size, source = np.array(size) * 1e6, np.arange(len(links))
    table = Links.of(
        len(links),
        step=1,
        group=0,
        sample=0,
        transport=[NAMES.index(each) for each in transport],
        source=source,
        target=source + 1,
        size_bytes=size,
        transit=size / bandwidth,
    )
    return link_matrix(ClusterProfile(names=NAMES, groups=[Group("g", "g")], links=table), ["dp"], Scope())


@pytest.fixture(scope="module")
def healthy(tmp_path_factory):
    return simulated_profile(JOB, tmp_path_factory.mktemp("healthy"))


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    faults = Fault("link", (3, 5), 2.0), Fault("compute", (6,), 0.4)
    return simulated_profile(replace(JOB, faults=faults), tmp_path_factory.mktemp("faulty"))


def test_a_planted_link_is_the_only_slow_one(healthy, faulty):
    assert slow_links(study_communication(side_of(healthy)).links) == []
    links = study_communication(side_of(faulty)).links
    assert slow_links(links) == [(3, 5)]
    assert (links.transport[0], links.speed[0]) == ("RDMA", pytest.approx(1 / 3, abs=0.02))


def test_a_groups_links_are_in_global_ranks_and_judged_against_other_groups(faulty):
    links = study_communication(side_of(faulty, "dp (1, 3, 5, 7)")).links
    assert {*links.source.tolist(), *links.target.tolist()} == {1, 3, 5, 7}
    assert slow_links(links) == [(3, 5)]


def test_links_are_judged_only_against_their_own_type_and_load():
    assert slow_links(matrix_of(*[("HCCS", 100, 20)] * 4, *[("RDMA", 100, 5)] * 2)) == []
    assert slow_links(matrix_of(*[("HCCS", 1000, 20)] * 4, *[("HCCS", 2, 8)] * 2, ("HCCS", 0.01, 0.1))) == []
    assert slow_links(matrix_of(("HCCS", 100, 20), ("HCCS", 100, 10))) == [(1, 2)]
    assert np.isnan(matrix_of(("HCCS", 100, 20), ("RDMA", 100, 1)).speed).all()


@given(st.lists(st.booleans(), min_size=2, max_size=12).filter(lambda slow: sum(slow) <= len(slow) / 2))
def test_up_to_half_of_the_links_can_be_slow(slow):
    links = matrix_of(*[("HCCS", 100, 8 if each else 20) for each in slow])
    assert sorted(links.source[links.slow].tolist()) == np.flatnonzero(slow).tolist()


def test_waiting_and_transfer_add_up_and_filters_partition_them(faulty):
    whole = study_communication(side_of(faulty))
    assert whole.times.elapsed.tolist() == np.bincount(faulty.ops.rank, faulty.ops.duration).tolist()
    for field, values in (("step", faulty.steps), ("group", whole.groups), ("kind", whole.kinds)):
        parts = [study_communication(replace(whole.side, scope=Scope(**{field: value}))) for value in values]
        assert len(parts) > 1
        assert sum(part.times.waiting.sum() for part in parts) == whole.times.waiting.sum()
        assert sum(part.links.size_bytes.sum() for part in parts) == whole.links.size_bytes.sum()
        assert sum(len(part.operators.last) for part in parts) == len(whole.operators.last)


def test_a_group_waits_for_its_slow_member(faulty, healthy):
    study = study_communication(side_of(faulty, "tp (6, 7)"))
    assert [each.rank for each in study.suspects] == [6]
    assert study.times.waiting[1] > 5 * study.times.waiting[0]
    assert study.times.transfer[0] == pytest.approx(study.times.transfer[1], rel=0.02)
    assert (np.diff(study.operators.waiting) <= 0).all()
    assert telling_ranks(faulty, study.side.matching, study.suspects[0].worst[0][0]) == (6, 7)
    assert study_communication(side_of(healthy, "tp (6, 7)")).suspects == []
    assert study_communication(side_of(faulty)).suspects is None


def test_nobody_is_suspected_in_a_pipeline(tmp_path):
    profile = simulated_profile(SimulatedJob(tp=1, dp=1, pp=2, steps=1), tmp_path)
    group = int(profile.ops.group[profile.ops.kind == OpKind.SEND][0])
    assert study_communication(Side(profile, match(profile), None, Scope(group=group))).suspects is None


def test_the_baseline_is_matched_by_members_and_compared_per_step(faulty, tmp_path):
    longer = simulated_profile(replace(JOB, steps=5, metadata=False), tmp_path)
    study = study_communication(side_of(longer, "tp (6, 7)"), baseline=side_of(faulty))
    changes = study.baseline.changes
    assert (changes.ranks.tolist(), changes.calls.round(6).tolist()) == ([6, 7], [0, 0])
    assert changes.waiting[1] < -20e6 < -1e6 < changes.transfer[1] < 1e6


def test_a_group_that_the_baseline_lacks_is_not_compared(healthy, tmp_path):
    other = simulated_profile(replace(JOB, tp=4, dp=2), tmp_path)
    assert study_communication(side_of(healthy, "tp (0, 1)"), baseline=side_of(other)).baseline is None


def test_the_real_level1_matrix_equals_the_profilers_file(shared_data):
    folder = shared_data / "ascend" / "ddp2-text-level1"
    (step,) = json.loads(next(folder.glob("rank0*/*/communication_matrix.json")).read_text()).values()
    recorded = next(links for name, links in step["collective"].items() if name.startswith("allreduce-total"))
    profile = load_profile([folder])
    links = link_matrix(profile, ["dp"], Scope())
    shown = {f"0-{links.target[at]}": at for at in np.flatnonzero(links.source == 0)}
    assert shown.keys() == recorded.keys()
    for pair, at in shown.items():
        assert links.size_bytes[at] / 1e6 == pytest.approx(recorded[pair]["Transit Size(MB)"], rel=1e-4)
        assert links.bandwidth[at] == pytest.approx(recorded[pair]["Bandwidth(GB/s)"], rel=1e-3)
    assert slow_links(links) == []


def test_the_real_qwen_links_become_global_ranks(shared_data):
    folder = shared_data / "ascend" / "qwen3-pp2dp2-4rank"
    with closing(sqlite3.connect(f"file:{next(folder.glob('rank_3*/*/analysis.db'))}?immutable=1", uri=True)) as file:
        query = "SELECT max(dst_rank) FROM CommAnalyzerMatrix WHERE hccl_op_name LIKE 'batch%'"
        assert int(file.execute(query).fetchone()[0]) == 1
    profile, layout = load_profile([folder]), Strategy(dp=2, pp=2)
    group = group_labels(profile, layout).index("pp (1, 3)")
    study = study_communication(Side(profile, match(profile), layout, Scope(group=group)))
    assert {*study.links.source.tolist(), *study.links.target.tolist()} == {1, 3}
    assert study.times.waiting[0] > study.times.waiting[1]  # the first stage waits for the heavy one
    assert slow_links(study_communication(replace(study.side, scope=Scope())).links) == []

"""Faults put into simulated NCCL and HCCL jobs, at any rank and any place in the step."""

import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from rankscope.diagnosis.findings import Outcome
from rankscope.diagnosis.hangs.study import Doubt, HangKind
from tests.hang_cases import diagnosed
from tests.hang_jobs import HangingJob

FORMS = st.fixed_dictionaries(
    {"ring": st.sampled_from([2000, 7]), "only_active": st.booleans(), "as_json": st.booleans()}
)


@st.composite
def places(draw, least_pp=1):
    job = HangingJob(tp=draw(st.sampled_from([2, 4])), pp=draw(st.integers(least_pp, 3)), dp=draw(st.integers(2, 3)))
    rank = draw(st.integers(0, job.size - 1))
    per_step = len(job.programs[rank]) // job.steps
    return job, rank, 3 * per_step + draw(st.integers(0, per_step - 1))


def judged(job, without=(), **form):
    with tempfile.TemporaryDirectory() as folder:
        job.run().write(Path(folder), **form)
        for rank in without:
            Path(folder, f"nccl_trace_rank_{rank}").unlink()
        return diagnosed(folder)


def faults(study):
    return [(fault.kind, fault.ranks, fault.doubt) for fault in study.faults]


@settings(max_examples=10)
@given(places(), FORMS, st.booleans())
def test_a_job_that_finished_names_nobody(place, form, hccl):
    verdict, _ = judged(place[0], hccl=hccl, **form)
    assert (verdict.outcome, verdict.findings) == (Outcome.HEALTHY, ())


@given(places(), FORMS)
def test_a_stalled_host_is_named_alone(place, form):
    job, rank, at = place
    job.host_stops[rank] = at
    _, study = judged(job, **form)
    assert faults(study) == [(HangKind.NEVER_ENTERED, (rank,), Doubt.NONE)]
    assert study.waiting == set(range(job.size)) - {rank}


@settings(max_examples=30)
@given(places(), FORMS)
def test_a_stalled_host_is_named_without_the_names_that_hccl_leaves_out(place, form):
    job, rank, at = place
    job.host_stops[rank] = at
    _, study = judged(job, hccl=True, frames=0 if form["as_json"] else 2, **form)
    assert faults(study) == [(HangKind.NEVER_ENTERED, (rank,), Doubt.NONE)]


@settings(max_examples=30)
@given(places(), FORMS)
def test_a_rank_that_died_without_a_dump_is_named(place, form):
    job, rank, at = place
    job.host_stops[rank] = at
    assert faults(judged(job, without=[rank], **form)[1]) == [(HangKind.NO_DUMP, (rank,), Doubt.NONE)]


@settings(max_examples=30)
@given(places(), FORMS, st.integers(1, 7))
def test_a_victim_whose_dump_is_lost_is_not_blamed(place, form, distance):
    job, rank, at = place
    job.host_stops[rank] = at
    assert judged(job, without=[(rank + distance % (job.size - 1) + 1) % job.size], **form)[1].culprits == {rank}


@given(places(), FORMS, st.integers(1, 4))
def test_a_device_that_stopped_reporting_is_named(place, form, lag):
    job, rank, at = place
    job.device_stops[rank], job.events_stop[rank] = at, at - lag
    _, study = judged(job, **form | {"ring": 2000})
    assert rank in study.culprits
    # Of a longer pipeline, a dump of unfinished work alone cannot show that a transfer was answered.
    assert study.culprits == {rank} or (form["only_active"] and job.pp > 2 and study.faults[0].doubt)


@given(places(), FORMS)
def test_a_device_that_hangs_is_among_the_candidates_of_one_operation(place, form):
    job, rank, at = place
    job.device_stops[rank] = at
    _, study = judged(job, **form)
    (fault,) = study.faults
    assert (fault.kind, fault.doubt) == (HangKind.NOBODY_FINISHED, Doubt.ALL_ALIKE)
    assert rank in fault.ranks
    assert set(fault.ranks) <= set(job.programs[rank][at].group)


@given(places(), FORMS)
def test_a_rank_that_skips_an_operation_is_among_few_named(place, form):
    job, rank, at = place
    skipped = job.programs[rank].pop(at)
    _, study = judged(job, **form)
    assert rank in study.culprits
    if form["ring"] > 100 and not form["only_active"] and skipped.peer is None:
        assert study.culprits == {rank}


@settings(max_examples=30)
@given(places(), st.booleans())
def test_another_size_is_named_even_in_a_group_of_two(place, hccl):
    job, rank, _ = place
    at = len(job.programs[rank]) // job.steps * 4 - 2
    job.programs[rank][at] = job.programs[rank][at]._replace(size=4000)
    assert faults(judged(job, hccl=hccl)[1]) == [(HangKind.DIFFERENT_ARGUMENTS, (rank,), Doubt.NONE)]


def test_two_stalled_hosts_are_one_finding():
    job = HangingJob(tp=4, dp=4)
    job.host_stops = {3: 24, 9: 25}
    verdict, _ = judged(job, only_active=True)
    assert [finding.ranks for finding in verdict.findings] == [(3, 9)]


def test_a_second_stalled_host_is_named_although_its_peers_wait_elsewhere_first():
    job = HangingJob(tp=2, pp=2, dp=2)
    job.host_stops = {4: 24, 6: 30, 0: 25}
    _, study = judged(job, only_active=True)
    assert study.culprits == {rank for rank, stop in job.host_stops.items() if job.done[rank] == stop}


def test_a_second_stuck_device_is_named_although_nobody_waits_for_it_yet():
    job = HangingJob(tp=2, pp=4, dp=2)
    job.host_stops, job.events_stop = {0: 25}, {0: 21, 10: 30}
    _, study = judged(job, only_active=True)
    assert faults(study) == [(HangKind.DEVICE_STUCK, (0, 10), Doubt.NONE)]

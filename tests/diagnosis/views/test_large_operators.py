"""The operators of a profile that is too large for memory are those that it would have there."""

import tracemalloc
from pathlib import Path

import numpy as np
import pytest

from rankscope import analyze, load_profile
from rankscope.diagnosis.graph import storage
from rankscope.diagnosis.views.layout.batches import end_to_end
from rankscope.diagnosis.views.operators import calls, listing
from rankscope.diagnosis.views.operators.advice import operator_advice
from rankscope.diagnosis.views.operators.calls import GroupBy, gather_calls
from rankscope.diagnosis.views.operators.differences import against_baseline, against_peers
from rankscope.diagnosis.views.operators.listing import list_calls
from rankscope.diagnosis.views.operators.study import study_operators
from rankscope.profiles import spool
from rankscope.profiles.model import ClusterProfile, Kernels, RankInfo
from rankscope.profiles.operators import details
from rankscope.reports import operator_tables as tables
from rankscope.simulation.ascend_files import write_job
from rankscope.simulation.job import Fault, SimulatedJob

JOB = SimulatedJob(tp=2, dp=2, pp=2, steps=3, shapes=True, faults=(Fault("compute", (1,), 0.3, extra_kernels=True),))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    write_job(JOB, folder := tmp_path_factory.mktemp("job"))
    return folder


def answers(analysis, step):
    profile, study = analysis.profile, study_operators(analysis, (), step, GroupBy.SHAPE)
    listed = list_calls(study.calls, GroupBy.SHAPE, study.totals.keys[0])[0]
    return [
        tables.totals_table(study.totals) | {"MFU": np.array([study.rates.mfu])},
        tables.rates_table(study.rates),
        tables.calls_table(study.calls, listed, described=True),
        tables.differences_table(against_peers(analysis, 1, step, GroupBy.TYPE), baseline=False),
        {"time": against_baseline(profile, profile, (), (step, None), GroupBy.NAME).time.ravel()},
        {each.key: np.array([each.recoverable_fraction]) for each in operator_advice(analysis)},
    ]


@pytest.mark.parametrize("packed_bytes, step", [(10**6, None), (0, 2)])
def test_every_table_is_the_same(folder, monkeypatch, packed_bytes, step):
    expected = answers(analyze(load_profile(folder)), step)
    for module, name, value in (
        (spool, "MAX_IN_MEMORY", 20),
        (spool, "PIECE", 50),
        (storage, "MAX_KEPT_ACTIVITIES", 0),
        (storage, "MAX_KEPT_BYTES", 0),
        (details, "MAX_KEPT_BYTES", 0),
        (details, "MAX_PACKED_BYTES", packed_bytes),
        (calls, "MAX_UNMERGED_SUMS", 0),
    ):
        monkeypatch.setattr(module, name, value)
    analysis = analyze(load_profile(folder))
    assert isinstance(analysis.profile.kernels, spool.SpooledKernels)
    for table, wanted in zip(answers(analysis, step), expected, strict=True):
        assert wanted and list(table) == list(wanted)
        for title, values in table.items():
            assert values.tolist() == pytest.approx(wanted[title].tolist(), nan_ok=True)


def test_ranks_are_laid_end_to_end_alike(folder, monkeypatch):
    def starts():
        return [kernels.start.tolist() for _, _, kernels in end_to_end(load_profile(folder))]

    expected = starts()
    monkeypatch.setattr(spool, "MAX_IN_MEMORY", 20)
    monkeypatch.setattr(spool, "PIECE", 50)
    assert starts() == expected and expected[0] == sorted(expected[0])


def test_past_the_limit_the_longest_calls_are_listed(folder, monkeypatch):
    study = study_operators(analyze(load_profile(folder)))
    every, count = list_calls(study.calls, GroupBy.TYPE, study.totals.keys[0])
    monkeypatch.setattr(listing, "MAX_LISTED_CALLS", 7)
    longest, same_count = list_calls(study.calls, GroupBy.TYPE, study.totals.keys[0])
    assert len(every) == count == same_count == study.totals.calls[0] > 7
    assert every.critical.sum() == study.totals.critical[0] > 0
    assert longest.frame().equals(every.take(slice(7)).frame())


def test_memory_does_not_grow_with_the_ranks():
    def peak(ranks):
        row = np.arange(ranks * 20_000)
        kernels = Kernels.of(len(row), rank=row // 20_000, step=1, start=10 * row, end=10 * row + 5, name=row % 2)
        infos = {rank: RankInfo(rank, "synthetic", Path("absent")) for rank in range(ranks)}
        profile = ClusterProfile(names=["Add", "Mul"], kernels=kernels, rank_info=infos)
        tracemalloc.start()
        try:
            assert len(gather_calls(profile, detailed=False)) == len(row)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(32) < 1.5 * peak(2)

"""Ranks that are joined in their worker give the profile that they give one at a time."""

import pickle
import shutil
from dataclasses import fields

import numpy as np
import pytest

from rankscope import Runner
from rankscope.profiles.load import read_profile
from rankscope.profiles.loader.batch import NAME_COLUMNS, TABLES
from rankscope.simulation.ascend_files import write_job
from rankscope.simulation.job import SimulatedJob
from tests.recordings.kept import folder_of


class InThrees(Runner):
    def map_batches(self, title, function, items, progress, labels=(), size_bytes=0):
        return (pickle.loads(pickle.dumps(function(items[at : at + 3]))) for at in range(0, len(items), 3))


def contents(profile):
    names = np.array(profile.names, object)
    tables = {name: getattr(profile, name) for name in TABLES}
    columns = {(name, at.name): getattr(table, at.name) for name, table in tables.items() for at in fields(table)}
    texts = {key: names[values] for key, values in columns.items() if key[1] in NAME_COLUMNS}
    lists = {key: values.tolist() for key, values in (columns | texts).items()}
    return lists, profile.groups, profile.warnings, profile.rank_info, profile.missing_ranks


def read_both_ways(folder):
    profile = read_profile(folder, runner=InThrees())
    assert contents(profile) == contents(read_profile(folder))
    return profile


@pytest.mark.parametrize("metadata", [True, False])
def test_a_pipeline_with_an_unreadable_and_a_missing_rank(tmp_path, metadata):
    write_job(SimulatedJob(tp=2, dp=2, pp=3, metadata=metadata), tmp_path)
    next(tmp_path.rglob("ascend_pytorch_profiler_7.db")).parent.joinpath("analysis.db").unlink()
    next(tmp_path.rglob("ascend_pytorch_profiler_7.db")).write_bytes(b"cut off")
    shutil.rmtree(next(tmp_path.rglob("ascend_pytorch_profiler_2.db")).parents[1])
    profile = read_both_ways(tmp_path)
    assert profile.missing_ranks == (2, 7) and (profile.ops.peer >= 0).any() and len(profile.links)


def test_ranks_that_their_reader_completes_later():
    assert len(read_both_ways(folder_of("hsdp-healthy")).groups) > 1


@pytest.mark.parametrize("name", ["cluster8-db-2024", "cluster8-text-advisor", "qwen3-pp2dp2-4rank"])
def test_real_ascend_profiles(shared_data, name):
    read_both_ways(shared_data / "ascend" / name)

"""Kernels on disk are the same table as kernels in memory."""

import pickle
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rankscope.folders import scratch_home
from rankscope.profiles import spool
from rankscope.profiles.model import Kernels
from rankscope.profiles.spool import SpooledKernels, edited, gathered, pieces
from rankscope.progress import Progress
from rankscope.workspace.storing import read_tree, write_tree


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    monkeypatch.setattr(spool, "MAX_IN_MEMORY", 10)
    monkeypatch.setattr(spool, "PIECE", 7)


def kernels_of(rank, count, stream=2):
    start = 10**18 + rank + 100 * np.arange(count)
    return Kernels.of(count, rank=rank, step=start // 500 % 7, start=start, end=start + 9, name=rank % 3, stream=stream)


def same(one, other):
    return one.frame().equals(other.frame())


@settings(derandomize=True, max_examples=40, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.dictionaries(st.integers(0, 12), st.tuples(st.integers(0, 9), st.sampled_from([2, 2, 5])), min_size=1))
def test_ranks_in_any_order_give_the_table_that_memory_would(sizes):
    parts = {rank: kernels_of(rank, *size) for rank, size in sizes.items()}
    table, expected = gathered(Kernels, parts.values()), Kernels.join([parts[rank] for rank in sorted(parts)])
    assert isinstance(table, SpooledKernels) == (len(expected) > 10)
    assert same(table, expected) and same(Kernels.join(list(pieces(table))), expected)
    assert [table.rows_of(rank) for rank in range(14)] == [expected.rows_of(rank) for rank in range(14)]
    assert same(table.take(table.step > 1), expected.take(expected.step > 1))
    assert same(edited(table, lambda each: each.replace(end=each.end + 1)), expected.replace(end=expected.end + 1))
    assert same(pickle.loads(pickle.dumps(table)), expected)


def test_no_file_can_be_left_behind_and_views_outlive_a_release():
    table = gathered(Kernels, [kernels_of(rank, 9) for rank in range(6)])
    first = table.of_rank(0)
    table.release()
    assert same(first, kernels_of(0, 9)) and not list(scratch_home().iterdir())


def test_the_cache_gives_back_a_table_on_disk(tmp_path):
    table, other = gathered(Kernels, [kernels_of(rank, 9) for rank in range(6)]), kernels_of(7, 3)
    write_tree(tmp_path / "entry", [table, other, other], b"1", Progress())
    read, one, again = read_tree(tmp_path / "entry", b"1", Progress())
    assert isinstance(read, SpooledKernels) and same(read, table) and one is again and same(one, other)


FULL_DISK = """
import resource, signal
import numpy as np
from rankscope.profiles import spool
from rankscope.profiles.model import Kernels

signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, [{limit}] * 2)
spool.MAX_IN_MEMORY = 150
parts = [Kernels.of(100, rank=rank, start=np.arange(100) + rank, end=np.arange(100) + 200) for rank in range(9)]
table = spool.gathered(Kernels, parts)
print(type(table).__name__, table.frame().equals(Kernels.join(parts).frame()))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
@pytest.mark.parametrize("limit", [0, 300, 2000])
def test_with_a_full_disk_the_kernels_stay_in_memory(limit):
    command = [sys.executable, "-B", "-c", FULL_DISK.format(limit=limit)]
    assert subprocess.run(command, capture_output=True, text=True).stdout == "Kernels True\n"

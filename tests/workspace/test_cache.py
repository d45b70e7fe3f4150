import json
import os
import shutil
import zipfile
from dataclasses import fields, is_dataclass

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from rankscope import load_profile
from rankscope.cli import main
from rankscope.diagnosis.analysis import analyze
from rankscope.errors import Cancelled
from rankscope.progress import Progress
from rankscope.reports.summary import as_json
from rankscope.workspace import cache as caching
from rankscope.workspace.cache import Cache, entry_for
from rankscope.workspace.storing import read_tree, write_tree
from tests.workspace import clusters

THRESHOLD = 0.02


def assert_same(one, other):
    assert type(one) is type(other)
    if isinstance(one, np.ndarray | np.generic | float):
        np.testing.assert_array_equal(one, other, strict=True)
    elif is_dataclass(one):
        for field in fields(one):
            assert_same(getattr(one, field.name), getattr(other, field.name))
    elif isinstance(one, dict):
        assert_same(list(one.items()), list(other.items()))
    elif isinstance(one, list | tuple):
        for pair in zip(one, other, strict=True):
            assert_same(*pair)
    else:
        assert one == other


def entry(folder, capture=0, language="en"):
    return entry_for([folder], capture, language, Progress())


def cached(folder, threshold=THRESHOLD, **options):
    return Cache().get(entry(folder, **options), threshold, Progress())


def keep(folder):
    analysis = analyze(load_profile(folder))
    Cache().put(entry(folder), THRESHOLD, analysis, Progress())
    return analysis


@pytest.fixture
def folder(tmp_path):
    return clusters.write(tmp_path / "run")


def test_an_analysis_comes_back_whole(folder):
    analysis = keep(folder)
    assert analysis.verdict.culprits == {clusters.SLOW_RANK}
    assert_same(analysis, cached(folder))
    assert as_json(cached(folder)) == as_json(analysis)


def test_every_real_set_comes_back_whole(shared_data):
    sets = [each for each in (shared_data / "ascend").iterdir() if each.is_dir()]
    for folder in (*sets, shared_data / "pytorch" / "hta_2of128_sampled"):
        assert_same(keep(folder), cached(folder))


leaves = st.one_of(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    arrays.arrays(st.sampled_from([np.int8, np.int64, np.float32, bool]), arrays.array_shapes(min_side=0, max_side=3)),
    st.floats().map(np.float64),
    st.integers(0, 9).map(lambda length: np.broadcast_to(np.int32(7), length)),
    st.frozensets(st.integers() | st.tuples(st.integers())),
)


def branches(inner):
    return st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(st.integers() | st.tuples(st.text()), inner)


@given(st.recursive(leaves, branches, max_leaves=12))
def test_any_tree_comes_back(tmp_path_factory, tree):
    path = tmp_path_factory.getbasetemp() / "tree"
    write_tree(path, [tree, tree], b"label", Progress())
    assert_same([tree, tree], read_tree(path, b"label", Progress()))


def rewrite_keeping_size_and_time(folder):
    file = next(folder.rglob("*.db"))
    before = file.stat()
    while file.stat().st_ctime_ns == before.st_ctime_ns:  # the file system's clock is coarse
        file.write_bytes(file.read_bytes())
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.parametrize(
    "change",
    [
        rewrite_keeping_size_and_time,
        lambda folder: next(folder.rglob("analysis.db")).unlink(),
        lambda folder: shutil.rmtree(next(folder.glob("*_pt"))),
        lambda folder: shutil.copytree(next(folder.glob("*_pt")), folder / "later" / "another_ascend_pt"),
        lambda folder: (folder / "unparsed_ascend_pt").mkdir(),
        lambda folder: next(folder.rglob("analysis.db")).with_name("kernel_details.csv").touch(),
        lambda folder: next(folder.rglob("analysis.db")).with_name("analysis.db-wal").touch(),
    ],
)
def test_changed_added_and_removed_files_are_noticed(folder, change):
    keep(folder)
    (folder / "report.html").touch()
    assert cached(folder)
    change(folder)
    assert cached(folder) is None


def test_another_threshold_capture_language_or_version_misses(folder, monkeypatch):
    keep(folder)
    assert [cached(folder, 0.1), cached(folder, capture=1), cached(folder, language="zh_CN")] == [None] * 3
    monkeypatch.setattr(caching, "__version__", "99")
    monkeypatch.setattr(caching, "program_edition", caching.program_edition.__wrapped__)
    assert cached(folder) is None


def test_damage_is_a_miss_and_never_a_wrong_answer(folder):
    analysis = keep(folder)
    [file] = Cache().analyses.iterdir()
    whole, wanted, misses = file.read_bytes(), entry(folder), 0
    for at in range(0, len(whole), len(whole) // 25):
        file.write_bytes(whole[:at] + bytes([whole[at] ^ 0x10]) + whole[at + 1 :])
        if (found := Cache().get(wanted, THRESHOLD, Progress())) is None:
            misses += 1
        else:
            assert_same(analysis, found)
    assert misses > 15
    file.write_bytes(whole[:-100])
    assert cached(folder) is None


@pytest.mark.parametrize(
    "name", ["pathlib:Path", "rankscope.profiles.load:Path", "rankscope.profiles.load:load_profile"]
)
def test_a_file_cannot_name_foreign_classes(tmp_path, name):
    with zipfile.ZipFile(tmp_path / "tree", "w") as archive:
        archive.writestr("tree.json", json.dumps(["object", name, []]))
    with pytest.raises(TypeError, match=r"not a stored class|cannot be stored"):
        read_tree(tmp_path / "tree", b"", Progress())


def test_pickled_arrays_are_neither_written_nor_read(tmp_path):
    with pytest.raises(TypeError):
        write_tree(tmp_path / "tree", np.array([{}]), b"", Progress())
    with zipfile.ZipFile(tmp_path / "tree", "w") as archive:
        archive.writestr("tree.json", '["array", 0]')
        with archive.open("0.npy", "w") as member:
            np.save(member, np.array([{}]))
    with pytest.raises(ValueError, match="allow_pickle"):
        read_tree(tmp_path / "tree", b"", Progress())


def test_the_least_recently_used_goes_first(tmp_path):
    folders = [clusters.write(tmp_path / name) for name in "abc"]
    for age, folder in enumerate(folders):
        keep(folder)
        os.utime(file := Cache().analyses / entry(folder).name, (age, age))
    assert cached(folders[0])
    assert Cache(int(2.5 * file.stat().st_size)).trim() > 0
    assert [cached(folder) is not None for folder in folders] == [True, False, True]


def test_trimming_spares_what_is_in_use_or_being_unpacked():
    cache = Cache(10)
    opened, closed = "0" * 16, "1" * 16
    kept = {cache.archives / opened, cache.archives / "rankscope-scratch-fresh"}
    for folder in (*kept, cache.archives / closed, cache.folder / "older-layout"):
        folder.mkdir()
        (folder / "file").write_bytes(bytes(100))
    (cache.analyses / opened).write_bytes(bytes(100))  # the same name, but another kind
    assert cache.trim({opened}) == 300
    assert {*cache.folder.glob("*/*"), *cache.archives.iterdir()} == kept


def test_a_cancelled_or_oversized_analysis_leaves_nothing(folder):
    analysis, stopped = analyze(load_profile(folder)), Progress()
    stopped.cancel()
    with pytest.raises(Cancelled):
        Cache().put(entry(folder), THRESHOLD, analysis, stopped)
    Cache(1000).put(entry(folder), THRESHOLD, analysis, Progress())
    assert not list(Cache().folder.glob("*/*"))


def test_the_command_does_not_use_the_cache(folder, private_home, capsys):
    assert main(["analyze", str(folder)]) == 0
    assert not (private_home / "cache").exists()

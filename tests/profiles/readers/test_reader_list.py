import subprocess
import sys
from types import ModuleType

import pytest

from rankscope import load_profile
from rankscope.errors import InputError
from rankscope.profiles import readers
from rankscope.profiles.host_calls import host_calls
from rankscope.profiles.model import Kernels
from rankscope.profiles.readers.reader import Reader
from rankscope.profiles.readers.sources import Source
from rankscope.progress import Progress
from rankscope.workspace.routing import route


class ToyReader(Reader):
    """A file holds the length of one kernel."""

    key, looks_for, suffixes = "toy", "toy files", (".toy",)

    def sources_at(self, path, warnings):
        return [Source(path, {"toy": path})] if path.suffix == ".toy" else []

    def read(self, source, part, request):
        end = [int(source.path.read_text())]
        part.kernels = Kernels.of(1, rank=source.rank, step=0, start=0, end=end, name=part.add_names(["toy"]))

    def host_calls(self, source, windows, progress):
        return [(*windows[0], source.path.name)]


@pytest.fixture
def toy(monkeypatch):
    module = ModuleType("toy")
    module.READER = ToyReader()
    monkeypatch.setitem(sys.modules, f"{readers.__name__}.toy", module)
    monkeypatch.setattr(readers, "MODULES", (*readers.MODULES, "toy"))
    readers.all_readers.cache_clear()
    yield
    readers.all_readers.cache_clear()


def test_a_module_and_a_line_are_a_new_format(toy, tmp_path):
    with pytest.raises(InputError, match=r"Looked for .*toy files"):
        load_profile(tmp_path)
    for rank in (0, 2):
        (tmp_path / f"rank{rank}.toy").write_text(str(70 + rank))
    profile = load_profile(tmp_path)
    assert (profile.ranks, profile.missing_ranks, profile.step_times.computing.tolist()) == ([0, 2], (1,), [70, 72])
    assert host_calls(profile, 2, [(5, 6)]) == [(5, 6, "rank2.toy")]
    assert route([tmp_path / "rank0.toy"], Progress()).profile == [tmp_path / "rank0.toy"]


def test_each_reader_has_its_own_key_and_says_what_it_looks_for():
    listed = readers.all_readers()
    assert len({reader.key for reader in listed} - {""}) == len(listed)
    assert all(reader.looks_for for reader in listed)


def test_listing_the_readers_imports_no_parser():
    code = "import sys; from rankscope.profiles.readers import all_readers; all_readers(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "rankscope.profiles.readers.pytorch.trace_reader" in loaded
    assert not {"pandas", "msgspec"} & set(loaded)

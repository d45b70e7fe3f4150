import io
import json
import os
import shutil
import tarfile
import tempfile
import zipfile
from pathlib import Path

import pytest

from rankscope.cli import main
from rankscope.errors import Cancelled, InputError
from rankscope.files import archives as unpacking
from rankscope.files.archives import unpack
from rankscope.progress import Progress
from rankscope.workspace.archives import Inputs
from tests.workspace import clusters


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    return clusters.write(tmp_path_factory.mktemp("cluster") / "run")


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def packed(folder, base, kind):
    return Path(shutil.make_archive(str(base), kind, folder))


def with_entries(path, entries):
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in entries.items():
                archive.writestr(name, content)
        return path
    with tarfile.open(path, "w:gz") as archive:
        for name, content in entries.items():
            member = tarfile.TarInfo(name)
            if isinstance(content, tuple):
                member.type, member.linkname = content
                archive.addfile(member)
            else:
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
    return path


def analyzed(capsys, *arguments):
    assert main(["analyze", *map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out) | {"captures": None}  # named after the folder


@pytest.mark.parametrize("kind", ["zip", "gztar", "tar", "xztar"])
def test_an_archive_reads_as_its_folder_and_leaves_nothing(cluster, tmp_path, out, capsys, monkeypatch, kind):
    monkeypatch.setattr(tempfile, "tempdir", str(out))
    archive = packed(cluster, tmp_path / "压缩 #1", kind)
    archive = archive.rename(archive.with_name(archive.name.upper()))
    assert analyzed(capsys, archive) == analyzed(capsys, cluster)
    assert not list(out.iterdir())


def test_one_archive_for_each_rank_is_one_profile(cluster, tmp_path, capsys):
    archives = [packed(rank, tmp_path / rank.name, "gztar") for rank in cluster.iterdir()]
    assert analyzed(capsys, *archives) == analyzed(capsys, cluster)


def test_compare_takes_archives(cluster, tmp_path, capsys):
    before = clusters.write(tmp_path / "before", clusters.HEALTHY)
    main(["compare", str(before), str(cluster), "--json"])
    expected = capsys.readouterr().out
    archives = packed(before, tmp_path / "a", "zip"), packed(cluster, tmp_path / "b", "gztar")
    assert main(["compare", *map(str, archives), "--json"]) == 0
    assert capsys.readouterr().out == expected


def test_messages_name_the_archive_and_no_export_replaces_it(cluster, tmp_path, capsys):
    next(shutil.copytree(cluster, tmp_path / "copy").rglob("ascend_*.db")).write_bytes(b"broken" * 100)
    archive = packed(tmp_path / "copy", tmp_path / "run", "zip")
    assert any(str(archive) in warning for warning in analyzed(capsys, archive)["warnings"])
    before = archive.read_bytes()
    assert main(["analyze", str(archive), "--report", str(archive)]) == 2
    assert archive.read_bytes() == before
    empty = with_entries(tmp_path / "empty.zip", {"notes.txt": b"nothing"})
    assert main(["analyze", str(empty)]) == 2
    assert f"No usable profile in {empty}" in capsys.readouterr().err


def test_it_is_unpacked_once_until_it_changes(tmp_path, out):
    archive = with_entries(tmp_path / "a.zip", {"file": b"old"})
    [first] = Inputs([archive], out, Progress()).readable
    (first / "mark").touch()
    assert (Inputs([archive], out, Progress()).readable[0] / "mark").exists()
    with_entries(archive, {"file": b"newer"})
    assert (Inputs([archive], out, Progress()).readable[0] / "file").read_bytes() == b"newer"


@pytest.mark.parametrize("suffix", [".zip", ".tgz"])
@pytest.mark.parametrize("name", ["../escaped", "a/../../escaped", "..\\escaped"])
def test_an_entry_that_points_outside_is_refused(tmp_path, out, suffix, name):
    with pytest.raises(InputError, match="points outside"):
        unpack(with_entries(tmp_path / f"a{suffix}", {name: b"x"}), out, Progress())
    assert not (tmp_path / "escaped").exists()


def test_only_plain_files_appear_and_only_inside(tmp_path, out):
    entries = {
        "link": (tarfile.SYMTYPE, str(tmp_path)),
        "link/file": b"through",
        "pipe": (tarfile.FIFOTYPE, ""),
        f"{tmp_path}/absolute": b"absolute",
        "windows\\file": b"same",
        "twin": (tarfile.LNKTYPE, "windows/file"),
        "foreign": (tarfile.LNKTYPE, __file__),
    }
    unpack(with_entries(tmp_path / "a.tgz", entries), out, Progress())
    assert sorted(each.name for each in tmp_path.iterdir()) == ["a.tgz", "out"]
    found = {each.name: each for each in out.iterdir()}
    assert found.keys() == {"link", "windows", "twin", tmp_path.parts[1]}
    assert not found["link"].is_symlink()
    assert found["twin"].read_bytes() == (found["windows"] / "file").read_bytes() == b"same"


@pytest.mark.parametrize("suffix", [".zip", ".tgz"])
@pytest.mark.parametrize(
    ("limit", "value", "message"),
    [("MAX_BYTES", 10**6, "holds more than"), ("MAX_ENTRIES", 1, "holds more")],
)
def test_limits_refuse_before_writing(tmp_path, out, monkeypatch, suffix, limit, value, message):
    monkeypatch.setattr(unpacking, limit, value)
    archive = with_entries(tmp_path / f"a{suffix}", {"small": b"x", "zeros": bytes(2 * 10**6)})
    with pytest.raises(InputError, match=message):
        unpack(archive, out, Progress())
    assert not list(out.iterdir())


@pytest.mark.parametrize("kind", ["zip", "gztar"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: data[: len(data) // 2] + bytes(300) + data[len(data) // 2 + 300 :],
        lambda data: b"",
        lambda data: b"<html>Sign in to download</html>",
    ],
)
def test_a_damaged_archive_is_one_clear_error(cluster, tmp_path, out, kind, damage):
    archive = packed(cluster, tmp_path / "run", kind)
    archive.write_bytes(damage(archive.read_bytes()))
    with pytest.raises(InputError, match="is damaged") as caught:
        Inputs([archive], out, Progress())
    assert str(archive) in str(caught.value)
    assert not list(out.iterdir())


def test_a_password_is_named(tmp_path, out):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("file", b"x")
        archive.infolist()[0].flag_bits |= 1
    with pytest.raises(InputError, match="needs a password"):
        unpack(tmp_path / "a.zip", out, Progress())


@pytest.mark.parametrize("kind", ["zip", "gztar"])
def test_file_times_are_kept(tmp_path, out, kind):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "file").touch()
    os.utime(tmp_path / "in" / "file", (1_700_000_000, 1_700_000_000))
    unpack(packed(tmp_path / "in", tmp_path / "a", kind), out, Progress())
    assert (out / "file").stat().st_mtime == 1_700_000_000


def test_cancelling_leaves_nothing(cluster, tmp_path, out):
    progress = Progress(lambda *_: progress.cancel())
    with pytest.raises(Cancelled):
        Inputs([packed(cluster, tmp_path / "run", "zip")], out, progress)
    assert not list(out.iterdir())

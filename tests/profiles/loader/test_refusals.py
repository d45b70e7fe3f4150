"""A refusal gives its true reason, and what only looks foreign is not refused."""

import gzip
import shutil

import pytest

from rankscope import load_profile
from rankscope.errors import InputError


def refusal(path):
    with pytest.raises(InputError) as error:
        load_profile(path)
    return str(error.value).partition("Looked for")[0]


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("run.7z", b"7z", "unpack it"),
        ("host.xplane.pb", b"\n", "a profiler that is not read"),
        ("report.qdstrm", b"x", "QdstrmImporter"),
        ("trace.json", b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        ("a.pt.trace.json", b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        ("ascend_pytorch_profiler_0.db", b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        ("trace.json", b"", "is empty"),
        ("ascend_pytorch_profiler_0.db", b"", "is empty"),
        ("jax.json", b'{"traceEvents": [{"ph": "M", "pid": 1}]}', "Chrome trace, but not from"),
    ],
)
def test_a_file_and_its_folder_give_the_reason(tmp_path, name, content, reason):
    (tmp_path / name).write_bytes(content)
    assert reason in refusal(tmp_path / name) and reason in refusal(tmp_path)


def test_an_empty_folder_and_a_looping_link_say_so(tmp_path):
    assert "holds no files" in refusal(tmp_path)
    (tmp_path / "latest").symlink_to("latest")
    assert "leads nowhere" in refusal(tmp_path) and "leads nowhere" in refusal(tmp_path / "latest")


@pytest.mark.parametrize(
    ("folder", "reason"),
    [
        ("h_1_20250228021645572_ascend_pt/FRAMEWORK", "run torch_npu"),
        ("h_1_20250228021645572_ascend_ms/FRAMEWORK", "run mindspore"),
        ("PROF_000001_20250228021645572_ABC/host", "run msprof"),
        ("h_1_20250228021645572_ascend_pt/ASCEND_PROFILER_OUTPUT", "holds no database"),
    ],
)
def test_a_rank_folder_without_results_names_its_own_tool(tmp_path, folder, reason):
    (tmp_path / folder).mkdir(parents=True)
    assert reason in refusal(tmp_path)


@pytest.mark.parametrize(
    ("pattern", "host"),
    [
        ("node_a_354303{rank}_20250228021645572_ascend_ms", "node_a"),
        ("rank_{rank}/ubuntu_20250228021645_ascend_ms", "ubuntu"),
        ("profiler/rank-{rank}_20240613093012_ascend_ms", ""),
    ],
)
def test_mindspore_folder_names_give_ranks_and_hosts(shared_data, tmp_path, pattern, host):
    for rank in (0, 1):
        folder = tmp_path / pattern.format(rank=rank)
        source = shared_data / "ascend" / "ddp2-text-level0" / f"rank{rank}_ascend_pt"
        shutil.copytree(source / "ASCEND_PROFILER_OUTPUT", folder / "ASCEND_PROFILER_OUTPUT")
        if folder.parent.name == "profiler":
            (folder.parent / f"PROF_00000{rank}_20240613093012000_AB").mkdir()
        if not pattern.startswith("rank_"):
            home = folder.parent if folder.parent.name == "profiler" else folder
            (home / f"profiler_info_{rank}.json").write_text("{}")
    profile = load_profile(tmp_path)
    assert (profile.ranks, len(profile.captures), profile.warnings) == ([0, 1], 1, [])
    assert {info.host_name for info in profile.rank_info.values()} == {host}


def test_renamed_and_packed_timelines_open(shared_data, tmp_path):
    for rank, file in enumerate(sorted((shared_data / "field" / "trace-view-only").rglob("trace_view.json"))):
        (tmp_path / f"timeline_rank{rank}.json.gz").write_bytes(gzip.compress(file.read_bytes(), 1))
    profile = load_profile(tmp_path)
    assert (profile.ranks, len(profile.kernels), len(profile.missing_ranks)) == ([0, 1], 2 * 187, 6)

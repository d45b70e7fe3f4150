"""Real gloo jobs with several groups. `calls` marks each operation's true group, size and peer in its own trace."""

import json
import shutil
from collections import Counter

import numpy as np
import pytest

from rankscope import load_profile
from rankscope.profiles.model import OpKind
from tests.recordings.kept import folder_of, read_answers
from tests.recordings.truth import read_operations, true_operations, without_shapes


def edited(tmp_path, run, edit):
    for path in folder_of(run).iterdir():
        trace = json.loads(path.read_bytes())
        edit(trace)
        (tmp_path / path.name).write_text(json.dumps(trace))
    return tmp_path


def on_hosts_of_their_own(trace):
    rank = trace["distributedInfo"]["rank"]
    trace["host_name"] = f"node{rank}"
    trace["baseTimeNanoseconds"] += rank * 37_000_000


def test_every_operation_has_its_true_kind_group_size_and_peer():
    profile = load_profile(folder_of("calls"))
    assert read_operations(profile) == true_operations(folder_of("calls"))
    assert not profile.warnings


def test_hosts_with_clocks_of_their_own_get_the_same_groups(tmp_path):
    profile = load_profile(edited(tmp_path, "calls", on_hosts_of_their_own))
    assert read_operations(profile) == true_operations(folder_of("calls"))


def test_without_shapes_only_the_sizes_are_lost(tmp_path):
    profile = load_profile(edited(tmp_path, "calls", without_shapes))
    truth = true_operations(folder_of("calls"))
    assert read_operations(profile) == Counter(each._replace(size_bytes=-1) for each in truth.elements())


@pytest.mark.parametrize("ranks", [[0], [0, 1], [1, 3], [0, 3], [0, 1, 2]])
def test_with_ranks_missing_a_group_is_right_or_left_unknown(ranks):
    profile = load_profile(folder_of("calls"), ranks=ranks)
    read, truth = read_operations(profile), true_operations(folder_of("calls"))
    assert {each for each in read if each.members} <= truth.keys()
    assert any(not each.members for each in read) == any("do not tell" in each for each in profile.warnings)


@pytest.mark.parametrize(
    ("run", "expected"),
    [
        ("hsdp-healthy", {("all_gather", (0, 1)): 16, ("reduce_scatter", (0, 1)): 8, ("all_reduce", (1, 3)): 8}),
        ("hsdp-host-pause", {("all_gather", (0, 1)): 16, ("reduce_scatter", (0, 1)): 8, ("all_reduce", (1, 3)): 8}),
        ("tp-fsdp-healthy", {("all_gather", (1, 3)): 16, ("reduce_scatter", (1, 3)): 8, ("all_reduce", (0, 1)): 12}),
        ("1f1b-ddp-healthy", {("send", (1, 3)): 16, ("receive", (1, 3)): 16, ("all_reduce", (0, 1)): 8}),
    ],
)
def test_a_mesh_gets_its_groups(run, expected):
    read = read_operations(load_profile(folder_of(run)))
    assert Counter((each.kind, each.members) for each in read.elements() if each.rank == 1) == expected


def test_groups_with_the_same_members_stay_apart():
    profile = load_profile(folder_of("moe-healthy"))
    used = {(profile.groups[group].role, kind) for group, kind in zip(profile.ops.group, profile.ops.kind, strict=True)}
    assert used == {("ep", OpKind.ALL_TO_ALL), ("default_pg", OpKind.ALL_REDUCE)}


@pytest.mark.parametrize("run", ["1f1b-slow-rank", "gpipe-healthy", "1f1b-ddp-healthy"])
def test_stages_without_shapes_never_get_a_wrong_peer(tmp_path, run):
    known, blind = (load_profile(each).ops for each in (folder_of(run), edited(tmp_path, run, without_shapes)))
    stride = read_answers()[run]["job"]["dp"]
    sends = np.isin(known.kind, (OpKind.SEND, OpKind.RECEIVE))
    assert (np.abs(known.peer - known.rank)[sends] == stride).all()
    assert ((blind.peer == known.peer) | (blind.peer < 0)).all()
    assert (blind.peer[sends] >= 0).mean() > 0.9


def test_a_send_that_is_waited_for_late_ends_with_its_receive():
    ops = load_profile(folder_of("calls")).ops
    late = ops.take(ops.size_bytes == 4 * 32)
    for step in np.unique(late.step):
        for column in (0, 1):
            pair = late.take((late.step == step) & (late.rank % 2 == column))
            # Both sides compute for 60 ms before they wait.
            assert len(pair) == 2
            assert pair.end.max() - pair.start.max() < 10_000_000


def test_a_rank_that_is_cut_off_is_left_out_and_the_others_keep_their_groups(tmp_path):
    folder = shutil.copytree(folder_of("hsdp-healthy"), tmp_path / "cut")
    path = folder / "rank0.pt.trace.json"
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 9 // 10])
    profile = load_profile(folder)
    read, whole = read_operations(profile), read_operations(load_profile(folder_of("hsdp-healthy")))
    assert {each for each in read if each.rank} == {each for each in whole if each.rank}
    assert not any(each.members for each in read if not each.rank)


def test_work_beside_an_open_send_is_compute_and_an_operator_that_only_waits_is_not():
    profile = load_profile(folder_of("calls"))
    long = profile.kernels.take(profile.kernels.duration > 10_000_000)
    assert {profile.names[each] for each in long.name} == {"timed::activation"}
    assert (long.duration > 60_000_000).sum() == 4 * 3

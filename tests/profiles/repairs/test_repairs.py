"""Each flaw is put into a job with a known culprit. The verdict must be that of the rerun, with a note on the flaw."""

import tracemalloc
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from rankscope.profiles.model import ClusterProfile, Group, Kernels, OpKind, Ops, RankInfo
from rankscope.profiles.repairs.kernel_families import family_of
from rankscope.profiles.repairs.pipeline import repair
from tests.diagnosis.on_paper import MS
from tests.profiles.repairs.imitations import WRITERS, Job, Record, analyzed

STEPPED = ("kineto", "kernel table")
SLOW = Job(slow_card=2, skew_ms=40)


def assert_right(job, analysis, note=None):
    culprits = [
        ((rank,), cause) for rank, cause in ((job.slow_card, "compute"), (job.pausing_host, "host")) if rank is not None
    ]
    verdict = analysis.verdict
    assert [(each.ranks, each.cause) for each in verdict.findings] == culprits
    assert verdict.outcome == ("slow" if culprits else "healthy")
    assert verdict.recoverable_fraction == pytest.approx(job.true_gain(), abs=0.015)
    notes = [each.note for each in analysis.profile.repairs]
    assert any(note in each for each in notes) if note else not notes, notes


@pytest.mark.parametrize("written_as", WRITERS)
def test_a_sound_recording_is_left_alone(tmp_path, written_as):
    assert_right(SLOW, analyzed(SLOW, SLOW.records(), written_as, tmp_path))


@pytest.mark.parametrize(
    ("written_as", "kernels", "group_size", "fault"),
    [
        (
            "kineto",
            ("void deep_ep::internode::dispatch<8>(int4*)", "void deep_ep::internode::combine<8>()"),
            4,
            "slow_card",
        ),
        ("kineto", ("void deep_ep::internode_ll::dispatch<true, 7168>(void*)",), 0, "pausing_host"),
        ("kineto", ("void vllm::cross_device_reduce_1stage<half, 2>(vllm::RankData*)",), 2, "slow_card"),
        ("kernel table", ("MoeDistributeDispatchV2", "MoeDistributeCombineV2"), 4, "pausing_host"),
        ("kernel table", ("AllGatherMatmul", "MatmulReduceScatter"), 2, "slow_card"),
        ("kineto", ("void our_team::exchange_tokens<4>(int*)",), 4, "slow_card"),
        ("kernel table", ("ScatterToExperts", "GatherFromExperts"), 0, "pausing_host"),
        ("msmonitor", ("aclnnMatmulAllReduce_MatmulAllReduce_MatmulAllReduce",), 4, "slow_card"),
    ],
)
def test_peers_wait_inside_kernels(tmp_path, written_as, kernels, group_size, fault):
    job = Job(ranks=8, steps=3, layers=2, waiting=kernels, waiting_ranks=group_size, skew_ms=40, **{fault: 6})
    analysis = analyzed(job, job.records(), written_as, tmp_path)
    assert_right(job, analysis, "counted as communication")
    ops = analysis.profile.ops.of_rank(6)
    assert len(analysis.profile.groups[ops.group[0]].members) == (group_size or 8)


@pytest.mark.parametrize(
    "name",
    [
        "void deep_ep::layout::get_dispatch_layout<256, 32, 8>(long const*)",
        "void deep_ep::elastic::dispatch_copy_epilogue_impl<true>(void*)",
        "void flash::flash_fwd_splitkv_combine_kernel<Traits, 4>(Params)",
        "void at::native::reduce_kernel<deep_ep::intranode::dispatch>(int)",
        "Default/AllGatherMatmul-block/Add-op3",
        "MoeInitRouting",
        "GroupedMatmul",
    ],
)
def test_a_kernel_that_only_sounds_like_communication_is_computing(name):
    assert family_of(name) is None


@pytest.mark.parametrize(
    ("written_as", "name"), [("kernel table", "allgatherAicpuKernel"), ("msmonitor", "RunAicpuRpcSrvV2")]
)
def test_a_collective_also_has_a_row_as_a_kernel(tmp_path, written_as, name):
    ranks = [
        [*records, *(Record(each.step, name, each.start, each.end, stream=9) for each in records if each.members)]
        for records in SLOW.records()
    ]
    assert_right(SLOW, analyzed(SLOW, ranks, written_as, tmp_path), "repeat the time of a collective")


@pytest.mark.parametrize("seats", [False, True])
@pytest.mark.parametrize(("stages", "slow_card"), [(2, None), (3, None), (4, 5)])
def test_batched_sends_are_paired_by_their_host_records(tmp_path, stages, slow_card, seats):
    job = Job(ranks=2 * stages, stages=stages, steps=2, layers=3, slow_card=slow_card, skew_ms=40)
    analysis = analyzed(job, job.records(), "kineto", tmp_path, seats=seats)
    assert_right(job, analysis)
    assert analysis.verdict.matched_share == 1


@pytest.mark.parametrize("written_as", STEPPED)
@pytest.mark.parametrize(("rank", "shift"), [(0, 1), (2, -7)])
def test_a_rank_numbers_its_steps_differently(tmp_path, written_as, rank, shift):
    ranks = SLOW.records()
    ranks[rank] = [replace(each, step=each.step + shift) for each in ranks[rank]]
    analysis = analyzed(SLOW, ranks, written_as, tmp_path)
    assert_right(SLOW, analysis, f"Rank {rank}: steps had other numbers")
    assert (analysis.profile.steps, analysis.verdict.findings[0].pattern) == ([10, 11, 12, 13, 14], "persistent")


@pytest.mark.parametrize("shifted", [[0], [2, 3]], ids=["one of two", "whole stage"])
def test_a_stage_numbers_its_steps_differently(tmp_path, shifted):
    job = Job(ranks=6, stages=3, steps=3, layers=3, slow_card=4, skew_ms=40)
    ranks = job.records()
    for rank in shifted:
        ranks[rank] = [replace(each, step=each.step + 1) for each in ranks[rank]]
    analysis = analyzed(job, ranks, "kineto", tmp_path)
    assert_right(job, analysis, "steps had other numbers")
    assert (analysis.profile.steps, analysis.profile.repairs[0].ranks) == ([10, 11, 12], tuple(shifted))


def test_ranks_of_other_groups_run_ahead_of_a_late_monitor(tmp_path):
    job = Job(ranks=8, layers=2, waiting=("reduceScatter",), waiting_ranks=2, late=(3, 400), slow_card=4)
    assert_right(job, analyzed(job, job.records(), "msmonitor", tmp_path), "Rank 3: recording started later")


@pytest.mark.parametrize("job", [SLOW, Job()], ids=["slow", "healthy"])
def test_a_rank_records_other_steps_under_the_same_numbers(tmp_path, job):
    ranks = [[each for each in records if each.step < 14] for records in job.records()]
    ranks[1] = [replace(each, step=each.step - 1) for each in job.records()[1] if each.step > 10]
    analysis = analyzed(job, ranks, "kernel table", tmp_path)
    assert_right(job, analysis, "left out on every rank")
    assert analysis.profile.steps == [11, 12, 13]


@pytest.mark.parametrize("job", [SLOW, Job(skew_ms=40)], ids=["slow", "healthy"])
def test_monitors_start_at_different_operations(tmp_path, job):
    ranks = [records[lost:] for records, lost in zip(job.records(), (5, 0, 13, 10), strict=True)]
    assert_right(job, analyzed(job, ranks, "msmonitor", tmp_path), "paired by time")


@pytest.mark.parametrize("written_as", WRITERS)
@pytest.mark.parametrize("slow_card", [None, 3])
def test_a_profiler_starts_late(tmp_path, written_as, slow_card):
    job = Job(late=(1, 2500), slow_card=slow_card)
    analysis = analyzed(job, job.records(), written_as, tmp_path)
    assert_right(job, analysis, "Rank 1: ")
    assert analysis.verdict.step_ns.sum() < 5 * 40 * MS


@pytest.mark.parametrize("written_as", WRITERS)
@pytest.mark.parametrize(("job", "rank"), [(SLOW, 0), (SLOW, 2), (Job(), 1)], ids=["peer", "culprit", "healthy"])
def test_kernels_have_no_timestamp(tmp_path, written_as, job, rank):
    ranks = job.records()
    computing = sum(each.end - each.start for each in ranks[rank] if not each.members)
    for at in [at for at, each in enumerate(ranks[rank]) if not each.members][26:33]:
        ranks[rank][at] = replace(ranks[rank][at], start=0, end=0, launch=ranks[rank][at].start - 3000)
    analysis = analyzed(job, ranks, written_as, tmp_path)
    assert_right(job, analysis, f"Rank {rank}: kernels with a timestamp of zero")
    assert analysis.profile.step_times.of_rank(rank).computing.sum() == pytest.approx(computing, rel=0.005)


@pytest.mark.parametrize("written_as", WRITERS)
@pytest.mark.parametrize("factor", [2.5, 40])
def test_kernels_outlast_their_successors(tmp_path, written_as, factor):
    ranks = SLOW.records()
    for at in (4, 21, 41, len(ranks[0]) - 2):
        start, end = ranks[0][at].start, ranks[0][at].end
        ranks[0][at] = replace(ranks[0][at], end=start + int((factor if at < 50 else 40) * (end - start)))
    assert_right(SLOW, analyzed(SLOW, ranks, written_as, tmp_path), "were shortened (4 in all)")


def test_kernels_that_always_run_side_by_side_are_not_shortened(tmp_path):
    ranks = Job().records()
    for records in ranks:
        records += [Record(each.step, "branch", each.start - 10, each.start + 5 * MS) for each in records[::4]]
    assert not analyzed(Job(), ranks, "kernel table", tmp_path).profile.repairs


@pytest.mark.parametrize("written_as", STEPPED)
@pytest.mark.parametrize("who", [[2], [0], [0, 1, 2, 3]], ids=["culprit", "peer", "all"])
def test_kernels_are_dropped_at_the_start(tmp_path, written_as, who):
    ranks = SLOW.records()
    for rank in who:
        ranks[rank] = [each for at, each in enumerate(ranks[rank]) if at > 10 or each.members]
    assert_right(SLOW, analyzed(SLOW, ranks, written_as, tmp_path), "missing at the start")


def test_a_sound_profile_is_not_copied():
    ranks, steps, each = 64, 4, 8000
    rank, place = np.divmod(np.arange(ranks * steps * each), steps * each)
    start = 10**15 + 1000 * place
    columns = {"rank": rank, "step": place // each, "start": start, "end": start + 900}
    kernels = Kernels.of(len(rank), **columns, name=place % 50, stream=place % 2)
    columns = {name: column[::200] for name, column in columns.items()}
    ops = Ops.of(len(rank) // 200, **columns, name=place[::200] // 200, group=0, kind=int(OpKind.ALL_REDUCE))
    profile = ClusterProfile(
        names=[str(at) for at in range(200)],
        groups=[Group("0", "0", members=tuple(range(ranks)))],
        kernels=kernels,
        ops=ops,
        rank_info={at: RankInfo(at, "", Path()) for at in range(ranks)},
    )
    tracemalloc.start()
    repaired, peak = repair(profile), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert repaired is profile and peak < len(kernels)

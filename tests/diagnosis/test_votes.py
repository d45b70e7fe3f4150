"""The vote, and the defects of msprof-analyze's that lie outside the statistical test itself."""

import json
import statistics

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankscope import load_profile
from rankscope.cli import main
from rankscope.diagnosis.votes import STATISTICS, flag_late, vote
from rankscope.profiles.model import ClusterProfile, Group, OpKind, Ops
from tests.profiles import ascend
from tests.profiles.ascend import BASE, Work, collectives, edit


def late(durations):
    return np.flatnonzero(flag_late(np.array([durations], float))[0]).tolist()


def profile_of(rounds):
    """One group; a row of durations for each collective."""
    durations = np.array(rounds).T
    ranks, count = durations.shape
    end = np.tile(10**7 * np.arange(1, count + 1), ranks)
    ops = Ops.of(
        durations.size,
        **{"rank": np.arange(ranks).repeat(count), "name": np.tile(np.arange(count), ranks), "group": 0, "step": 1},
        **{"start": end - durations.ravel(), "end": end, "kind": OpKind.ALL_REDUCE},
    )
    return ClusterProfile(names=[f"op{at}" for at in range(count)], groups=[Group("1", "1")], ops=ops)


@pytest.fixture
def analyze(tmp_path, capsys):
    def analyze(*options):
        assert main(["analyze", str(tmp_path), "--votes-only", "--json", *options]) == 0
        return json.loads(capsys.readouterr().out)

    return analyze


def test_a_chosen_step_holds_what_it_launched_although_the_device_ran_it_later(tmp_path, analyze):
    job = collectives([[100, 101, 102, 10]])
    behind = {
        rank: [each._replace(start=each.start + ascend.STEP_US, end=each.end + ascend.STEP_US) for each in work]
        + [Work("next", 1.9 * ascend.STEP_US, 1.9 * ascend.STEP_US + 1, step=2)]
        for rank, work in job.items()
    }
    ascend.pytorch(tmp_path, behind)
    assert [analyze(*step)["votes"] for step in ([], ["--step", "1"], ["--step", "2"])] == [{"3": 1}, {"3": 1}, {}]


def test_the_check_case_in_microseconds(tmp_path):
    ascend.pytorch(tmp_path, collectives([BASE]))
    votes = vote(load_profile(tmp_path))
    assert (votes.counts, votes.tested, votes.timestamps.tolist()) == ({3: 1}, 1, [ascend.nanoseconds(4900)])
    assert dict(zip(STATISTICS, votes.statistics_us[0], strict=True)) == pytest.approx(
        {"mean": 782.5, "std": 455.0733, "min": 100, "q1": 775, "median": 1005, "q3": 1012.5, "max": 1020, "sum": 3130}
    )


@pytest.mark.parametrize(
    ("size", "near", "far", "critical"),
    [
        (4, 1, 1, 920),
        (7, 1, 1, 680),
        (8, 1, 2, 723),
        (10, 1, 2, 638),
        (11, 2, 2, 707),
        (13, 2, 2, 649),
        (14, 2, 3, 672),
        (100, 2, 3, 341),
    ],
)
def test_dixons_ratio_must_exceed_its_critical_value(size, near, far, critical):
    def durations(gap):
        middle = np.linspace(gap, 1000, size - near - far + 1)
        return [*range(near), *middle, *(5000 * np.arange(1, far))]

    assert len(durations(0)) == size
    assert (late(durations(critical)), late(durations(critical + 0.01))) == ([], [0])


@pytest.mark.parametrize("durations", [[5], [100_000, 100], [100_000, 100_010, 100], [1000] * 7 + [100], [7] * 200])
def test_too_few_distinct_durations_give_no_vote(durations):
    assert late(durations) == []


def test_past_100_members_three_sigma_takes_over():
    usual = [1000 + at % 5 for at in range(99)]
    assert late([*usual[:98], 100, 101]) == [98]
    assert late([*usual, 100, 101]) == [99, 100]
    assert late([1001, *usual, 5000]) == [1]


_ROUNDS = st.integers(4, 110).flatmap(
    lambda size: st.lists(st.tuples(st.permutations(range(size)), st.integers(0, 3000)), min_size=1, max_size=4)
)


def durations_of(rounds):
    """All different, and the least of each round shorter by some amount."""
    return np.array([[5000 + 7 * each - (each == 0) * shorter for each in order] for order, shorter in rounds])


@given(_ROUNDS, st.integers(1, 64), st.integers(0, 10**6))
def test_votes_follow_the_ranks_and_ignore_scale_and_offset(rounds, scale, offset):
    durations = durations_of(rounds)
    counts, last = vote(profile_of(1000 * durations)).counts, durations.shape[1] - 1
    changed = vote(profile_of(1000 * (durations[:, ::-1] * scale + offset))).counts
    # A ratio exactly at its critical value stays there, since whole microseconds are exact.
    assert {last - rank: count for rank, count in changed.items()} == counts


@given(_ROUNDS)
def test_each_flagged_collective_is_described_truly(rounds):
    profile = profile_of(durations_of(rounds))
    votes, ops = vote(profile), profile.ops
    assert sum(votes.counts.values()) == sum(map(len, votes.late)) and votes.tested == len(rounds)
    assert votes.timestamps.tolist() == sorted(ops.start[rows].min() for rows in votes.late)
    for members, flagged, row in zip(votes.members, votes.late, votes.statistics_us, strict=True):
        times = (ops.duration[members] / 1000).tolist()
        assert ops.duration[flagged].min() == ops.duration[members].min()
        quartiles = statistics.quantiles(times, method="inclusive")
        expected = [statistics.mean(times), statistics.stdev(times), min(times), *quartiles, max(times), sum(times)]
        assert row == pytest.approx(expected)


def test_an_extra_operation_in_one_group_leaves_the_others_alone(tmp_path, analyze):
    pair = collectives([(500, 510), (500, None)], group="pair", ranks=(4, 5))
    ascend.pytorch(tmp_path, collectives([BASE], work=pair))
    assert analyze()["votes"] == {"3": 1}


def test_an_operation_that_one_member_lacks_is_the_only_one_skipped(tmp_path, analyze):
    ascend.pytorch(tmp_path, collectives([BASE] * 10 + [(1000, 1010, 1020, None)]))
    assert analyze()["votes"] == {"3": 10}
    assert vote(load_profile(tmp_path)).skipped == 1


@pytest.mark.parametrize("options", [(), ("--step", "1")])
def test_a_missing_launch_row_costs_no_vote(tmp_path, analyze, options):
    edit(ascend.pytorch(tmp_path, collectives([BASE] * 10))[0], "DELETE FROM CANN_API WHERE connectionId = 4")
    assert analyze(*options)["votes"] == {"3": 10}


@pytest.mark.parametrize("kind", ["batchSendRecv", "BatchSendRecv", "send", "Send", "receive", "Receive"])
def test_point_to_point_operations_never_vote(tmp_path, analyze, kind):
    ascend.pytorch(tmp_path, collectives([BASE], kind=kind))
    assert analyze()["votes"] == {}


def test_two_devices_in_the_device_map_do_not_double_the_rows(tmp_path, analyze):
    for rank, path in ascend.pytorch(tmp_path, collectives([BASE])).items():
        edit(path, f"INSERT INTO RANK_DEVICE_MAP VALUES ({rank}, 7)")
    assert analyze()["votes"] == {"3": 1}


def test_the_file_name_gives_the_rank_that_the_device_map_lacks(tmp_path, analyze):
    for path in ascend.pytorch(tmp_path, collectives([BASE])).values():
        edit(path, "UPDATE RANK_DEVICE_MAP SET rankId = -1")
    assert analyze()["votes"] == {"3": 1}


def test_a_step_that_was_not_captured_is_refused(tmp_path, capsys):
    ascend.pytorch(tmp_path, collectives([BASE]))
    assert main(["analyze", str(tmp_path), "--votes-only", "--step", "9"]) == 2
    out, error = capsys.readouterr()
    assert not out and "Step 9" in error


def test_a_corrupt_late_rank_marks_the_result_incomplete(tmp_path, analyze, capsys):
    ascend.pytorch(tmp_path, collectives([BASE]))[3].write_bytes(b"corrupt" * 999)
    result = analyze()
    assert result["missing_ranks"] == [3] and "incomplete" in result["warnings"][-1]
    main(["analyze", str(tmp_path)])
    assert "incomplete" in capsys.readouterr().out


def test_step_and_rank_filters(tmp_path, analyze):
    work = collectives([(*BASE, 1030)] * 2)
    ascend.pytorch(tmp_path, collectives([(100, 1000, 1010, 1020, 1030)], step=2, work=work))
    assert analyze()["votes"] == {"3": 2, "0": 1}
    assert analyze("--step", "2")["votes"] == {"0": 1}
    assert analyze("--ranks", "1-4")["votes"] == {"3": 2}


def test_a_name_used_twice_is_two_collectives(tmp_path, analyze):
    name = "hcom_allReduce__612_-1_1"
    work = {rank: [Work(name, end - own, end, "g") for end in (5000, 9000)] for rank, own in enumerate(BASE)}
    ascend.pytorch(tmp_path, work)
    assert analyze()["votes"] == {"3": 2}

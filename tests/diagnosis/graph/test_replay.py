import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rankscope import analyze
from rankscope.diagnosis.findings import BudgetPart
from rankscope.diagnosis.graph.levels import LongestPaths
from rankscope.diagnosis.graph.step_graph import Fix
from rankscope.profiles.model import HostKind
from rankscope.progress import Progress
from tests.diagnosis.on_paper import MS, Collective, Copy, Idle, Kernel, rerun_gain, run, step_ms

THREE_AND_FIVE = [[Kernel("a", 3), Collective(1)], [Kernel("a", 5), Collective(1)]]


def replayed_ms(analysis, fix):
    return (analysis.replay.run([fix], Progress())[0].step_ns / MS).round(3).tolist()


def faster(analysis, rank, share):
    return Fix(work={rank: analysis.graph.lanes[rank].work * share})


def test_longest_paths_take_the_longer_way_for_each_set_of_lengths():
    paths = LongestPaths(np.array([0, 0, 1, 2]), np.array([1, 2, 3, 3]), 4)
    times = paths.times([paths.bundled(np.array(lengths)) for lengths in ([1.0, 2, 5, 1], [1.0, 2, 1, 5])])
    assert times.T.tolist() == [[0, 1, 2, 6], [0, 1, 2, 7]]


def test_a_cycle_is_cut_and_does_not_hang():
    paths = LongestPaths(np.array([0, 1, 2]), np.array([1, 2, 1]), 3)
    assert paths.times([paths.bundled(np.ones(3))]).ravel().tolist() == [0, 1, 2]


def test_a_ring_that_nothing_leads_into_stays_at_the_start():
    paths = LongestPaths(np.array([1, 2, 3, 0]), np.array([2, 3, 1, 4]), 5)
    assert paths.times([paths.bundled(np.ones(4))]).ravel().tolist() == [0, 0, 0, 0, 1]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 28), st.integers(1, 3), st.integers(0, 9)), min_size=1, max_size=45))
def test_longest_paths_are_those_found_edge_by_edge(edges):
    source, ahead, length = np.array(edges).T
    expected = [0] * 32
    for node, step, time in sorted(edges):
        expected[node + step] = max(expected[node + step], expected[node] + time)
    paths = LongestPaths(source, source + ahead, 32)
    assert paths.times([paths.bundled(length.astype(float))]).ravel().tolist() == expected


def test_a_step_ends_with_its_last_rank():
    analysis = analyze(run(THREE_AND_FIVE, steps=2))
    assert replayed_ms(analysis, Fix()) == [6, 6]
    assert replayed_ms(analysis, faster(analysis, 0, 0.5)) == [6, 6]
    assert replayed_ms(analysis, faster(analysis, 1, 0.2)) == [5, 5]
    assert replayed_ms(analysis, faster(analysis, 1, 0.8)) == [4, 4]
    assert replayed_ms(analysis, faster(analysis, 0, -1)) == [7, 7]
    assert replayed_ms(analysis, Fix(transfer=np.full(4, 0.5 * MS))) == [5.5, 5.5]


def test_a_delay_passes_through_a_rank_between():
    left, right = Collective(1, (0, 1)), Collective(1, (1, 2))
    analysis = analyze(run([[Kernel("a", 9), left], [Kernel("a", 2), left, right], [Kernel("a", 2), right]], steps=1))
    assert replayed_ms(analysis, Fix()) == [11]
    assert replayed_ms(analysis, faster(analysis, 0, 1 / 3)) == [8]
    assert next(iter(analysis.verdict.critical_path.rank_shares)) == 0


def test_a_faster_device_meets_the_hosts_pace():
    """Launches of 0.04 hide behind kernels of 0.1, until the kernels are ten times as fast."""

    def job(kernel_ms):
        return run([[*[Kernel("a", kernel_ms, launch_ms=0.04)] * 100, Collective(0.5)]] * 2)

    analysis = analyze(job(0.1))
    fix = Fix.all_of(faster(analysis, rank, 0.9) for rank in (0, 1))
    assert analysis.gains([fix]) == [pytest.approx(rerun_gain(job(0.1), job(0.01)), abs=0.01)]
    fix.instant_host = True
    assert analysis.gains([fix]) == [pytest.approx(9 / 10.54, abs=0.01)]


def test_the_budget_is_the_average_ranks_step_and_the_path_the_last_ranks():
    start = [Idle(2, HostKind.DATALOADER), Copy(1), Idle(1, HostKind.GC), Idle(3)]
    verdict = analyze(run([[*start, Kernel("a", work), Collective(2)] for work in (7, 11)])).verdict
    parts = {"dataloader": 2, "copy": 1, "gc": 1, "host": 3, "communication": 2, "bubble": 0}
    assert verdict.budget == pytest.approx({k: v / 20 for k, v in (parts | {"compute": 9, "waiting": 2}).items()})
    on_path = parts | {"compute": 11, "waiting": 0}
    assert verdict.critical_path.shares == pytest.approx({k: v / 20 for k, v in on_path.items()})
    assert (verdict.critical_path.end - verdict.critical_path.start).sum() == 4 * 20 * MS


durations = st.integers(1, 40).map(lambda tenths: tenths / 10)


@given(st.lists(st.lists(durations, min_size=4, max_size=4), min_size=2, max_size=4), st.integers(0, 1), durations)
def test_the_replay_of_any_fix_equals_a_rerun(kernels, rank, factor):
    def job(scale):
        def program(own, each):
            pair = Collective(0.3, (0, 1)) if each < 2 else Kernel("e", 0.1)
            a, b, c, d = (Kernel(name, ms * scale.get(each, 1)) for name, ms in zip("abcd", own, strict=True))
            return [a, pair, b, Collective(0.2), c, d, Collective(0.5)]

        return run([program(own, each) for each, own in enumerate(kernels)], steps=2)

    analysis = analyze(job({}))
    assert analysis.verdict.replay_error == 0
    assert sum(analysis.verdict.budget.values()) == pytest.approx(1)
    assert set(analysis.verdict.budget) == set(BudgetPart)
    replayed = np.mean(replayed_ms(analysis, faster(analysis, rank, 1 - factor)))
    assert replayed == pytest.approx(step_ms(job({rank: factor})), abs=0.01)

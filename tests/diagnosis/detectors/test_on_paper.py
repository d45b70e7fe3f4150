"""Each cause on a small job, with its cost held against a rerun with the fix that the advice names."""

from dataclasses import replace

import pytest

from rankscope import analyze
from rankscope.diagnosis.findings import Outcome, Pattern
from rankscope.profiles.model import HostKind
from tests.diagnosis.on_paper import Collective, Copy, Idle, Kernel, in_stages, rerun_gain, run

REDUCE, EXCHANGE = Collective(0.2), Collective(0.1, name="allToAll")


def layers(count, scale=1.0):
    return [Kernel(name, scale) for name in ("gemm", "softmax", "norm")] * count


def assert_found(job, fixed, cause, ranks):
    [finding] = analyze(job).verdict.findings
    assert (finding.cause, finding.ranks) == (cause, ranks)
    assert finding.recoverable_fraction == pytest.approx(rerun_gain(job, fixed), abs=0.01)
    return finding


def assert_shared(job, fixed, cause):
    verdict = analyze(job).verdict
    first = verdict.opportunities[0]
    assert (verdict.outcome, verdict.findings, first.cause) == (Outcome.HEALTHY, (), cause)
    assert first.recoverable_fraction == pytest.approx(rerun_gain(job, fixed), abs=0.01)
    assert first.headline in verdict.headline and first.example.end > first.example.start
    return first


def test_a_slow_copy():
    def job(*copies):
        return run([[Copy(ms), *layers(4), REDUCE] for ms in copies])

    assert_found(job(1, 1, 5, 1), job(1, 1, 1, 1), "copy", (2,))


def test_more_layers_on_one_rank_are_moved_and_longer_ones_are_a_slow_card():
    even = [*layers(5), REDUCE]
    more = run([[*layers(count), REDUCE] for count in (4, 8, 4, 4)])
    assert assert_found(more, run([even] * 4), "workload", (1,)).pattern == Pattern.PERSISTENT
    assert_found(run([even, [*layers(5, 1.6), REDUCE], even, even]), run([even] * 4), "compute", (1,))


def test_one_slow_call_in_a_job_without_noise():
    usual = [*layers(4), REDUCE]
    job = run([usual, lambda step: [*layers(2), *layers(1, 5 if step == 2 else 1), *layers(1), REDUCE]])
    assert_found(job, run([usual] * 2), "compute", (1,))


def test_calls_that_fall_to_another_rank_each_step():
    def program(rank, images):
        return lambda step: [*[Kernel("vision", 2)] * images[(rank + step) % 4], *layers(4), REDUCE]

    uneven, even = (run([program(rank, images) for rank in range(4)]) for images in ((0, 1, 2, 5), (2, 2, 2, 2)))
    finding = assert_found(uneven, even, "workload", (0, 1, 2, 3))
    assert finding.pattern == Pattern.MOVING and "vision from 0 to 5 times" in " ".join(finding.evidence)


def test_a_slow_card_stands_out_of_uneven_calls():
    def program(rank, scale):
        return lambda step: [*[Kernel("vision", 2 * scale)] * ((rank + step) % 4), *layers(6, scale), REDUCE]

    findings = analyze(run([program(rank, 1.5 if rank == 5 else 1) for rank in range(8)])).verdict.findings
    assert (findings[0].cause, findings[0].ranks) == ("compute", (5,))


@pytest.mark.parametrize(("name", "between"), [("gemm", [EXCHANGE]), ("GroupedMatmul", [])])
def test_a_hot_expert_is_known_by_its_place_or_its_name(name, between):
    def job(*experts):
        return run([[*[*layers(1), *between, Kernel(name, ms), *between] * 3, REDUCE] for ms in experts])

    assert "experts" in assert_found(job(1, 1, 5, 1), job(2, 2, 2, 2), "workload", (2,)).advice


def test_a_slow_card_in_a_job_with_experts_is_a_slow_card():
    def job(*scales):
        layer = [[*layers(1, each), EXCHANGE, Kernel("GroupedMatmul", 4 * each), EXCHANGE] for each in scales]
        return run([[*each * 3, REDUCE] for each in layer])

    assert_found(job(1, 1.4, 1, 1), job(1, 1, 1, 1), "compute", (1,))


@pytest.mark.parametrize(("counts", "heavy"), [((4, 4, 10), (4, 5)), ((7, 7, 4), (0, 1, 2, 3))])
def test_a_heavy_stages_layers_move(counts, heavy):
    def job(counts):
        return in_stages(run([[*layers(count), REDUCE] for count in counts for _ in "ab"]), (0, 2, 4), (1, 3, 5))

    assert_found(job(counts), job((6, 6, 6)), "stage", heavy)


def test_a_stage_of_one_rank_with_longer_calls_is_a_slow_card():
    def job(*scales):
        return in_stages(run([[*layers(4, each), REDUCE] for each in scales]), (0, 1, 2))

    assert_found(job(1, 1.5, 1), job(1, 1, 1), "compute", (1,))


def test_a_rank_that_trails_in_a_job_whose_idle_time_scatters():
    def job(*gaps):
        return run([[*[Idle(gap), Kernel("a", 0.5)] * 10, REDUCE] * 2 for gap in gaps])

    finding = assert_found(job(1.7, 2, 1.9, 2.15), job(1.7, 2, 1.9, 2), "host", (3,))
    assert "last to reach 8 of its 8" in " ".join(finding.evidence)


RINGS = [(0, 2), (1, 4), (3, 5), (6, 7)]
HOSTS = ["a", "a", "b", "b", "c", "c", "b", "c"]


def rings_job(slow_ms, sizes=(1, 1, 1, 1)):
    """Host a holds a member of the first two rings."""
    rings = [
        Collective(size * (slow_ms if at < 2 else 2), ring, size_bytes=round(size * 2**24))
        for at, (ring, size) in enumerate(zip(RINGS, sizes, strict=True))
    ]
    return run(
        [[*layers(4), next(each for each in rings if rank in each.members), REDUCE] for rank in range(8)], 4, HOSTS
    )


@pytest.mark.parametrize("sizes", [(1, 1, 1, 1), (1, 1.1, 0.9, 1.05)])
def test_slow_rings_name_the_host_that_they_share(sizes):
    finding = assert_found(rings_job(6, sizes), rings_job(2, sizes), "link", (0, 1))
    assert "passes through a," in " ".join(finding.evidence)


def test_one_host_can_slow_most_rings():
    def job(slow_ms):
        rings = [Collective(slow_ms if at < 3 else 2, ring) for at, ring in enumerate([(0, 3), (1, 4), (2, 5), (6, 7)])]
        programs = [[*layers(4), next(each for each in rings if rank in each.members), REDUCE] for rank in range(8)]
        return run(programs, 4, "aaabbcbc")

    assert_found(job(6), job(2), "link", (0, 1, 2))


@pytest.mark.parametrize(
    ("pause", "cause"),
    [(Idle(6, HostKind.DATALOADER), "dataloader"), (Idle(6, HostKind.GC), "gc"), (Copy(6), "copy"), (Idle(6), "host")],
)
def test_a_pause_on_every_rank(pause, cause):
    assert_shared(run([[pause, *layers(4), REDUCE]] * 4), run([[*layers(4), REDUCE]] * 4), cause)


def test_launches_that_outlast_their_kernels():
    def job(launch_ms):
        return run([[*[Kernel(name, 0.02, launch_ms) for name in "abcd"] * 50, Collective(0.05)]] * 2)

    first = analyze(job(0.05)).verdict.opportunities[0]
    assert first.cause == "host" and "graph" in first.advice
    assert first.recoverable_fraction == pytest.approx(rerun_gain(job(0.05), job(0.001)), abs=0.025)


def test_gradients_that_wait_for_the_backward_pass():
    first = assert_shared(
        run([[*layers(8), *[Collective(2)] * 4]] * 2), run([[*layers(8), Collective(2)]] * 2), "communication"
    )
    assert "during the backward pass" in first.advice


@pytest.mark.parametrize(("repeats", "flag"), [(1, "--overlap-grad-reduce"), (6, "--tp-comm-overlap")])
def test_gradients_are_told_from_a_layers_own_communication(repeats, flag):
    pair = [Collective(3 / repeats, name="reduceScatter"), Collective(2 / repeats, name="allGather")]
    first = analyze(run([[*layers(6 // repeats), *pair] * repeats] * 2)).verdict.opportunities[0]
    assert first.cause == "communication" and flag in first.advice


def test_a_dominant_operator():
    def job(ms):
        return run([[*layers(1), Kernel("void attention<64>(Params)", ms), REDUCE]] * 2)

    assert ": attention is 87 % of all computing" in assert_shared(job(20), job(18), "operator").headline


def test_a_ranks_own_excess_is_no_opportunity():
    verdict = analyze(
        run([[Idle(ms, HostKind.DATALOADER), *layers(4), REDUCE] for ms in (0.01, 0.01, 8, 0.01)])
    ).verdict
    assert [each.cause for each in verdict.findings] == ["dataloader"] and verdict.opportunities == ()


def test_one_rank_gets_its_budget_and_opportunities_but_no_tick():
    verdict = analyze(run([[Idle(6, HostKind.DATALOADER), *layers(4)]])).verdict
    assert verdict.outcome == Outcome.INCONCLUSIVE
    assert verdict.budget["dataloader"] == pytest.approx(1 / 3) and verdict.opportunities[0].cause == "dataloader"


def test_no_tick_when_the_replay_does_not_fit():
    """The ranks take turns at being late, and wait for each other in something that was not recorded."""

    def program(rank):
        return [Kernel("a", 2 + 6 * rank), REDUCE, Kernel("b", 8 - 6 * rank), Collective(0.2, name="allGather")]

    job = run([program(0), program(1)])
    verdict = analyze(replace(job, ops=job.ops.take(job.ops.kind != job.ops.kind[0]))).verdict
    assert verdict.replay_error > 0.02 and verdict.outcome != Outcome.HEALTHY
    assert any("rough" in each for each in verdict.caveats)

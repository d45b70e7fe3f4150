import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankscope.errors import Cancelled, InputError
from rankscope.progress import Progress
from rankscope.scheduling.events import Granted
from rankscope.scheduling.monitor.boards import Board
from rankscope.scheduling.serving.config import Batching, ServingConfig
from rankscope.scheduling.serving.simulation import Simulation, simulate, smallest, split_rows, sweep
from rankscope.scheduling.serving.workload import ServiceModel, Workload, poisson

ONE = ServingConfig()


def latencies_ms(config, arrivals_ms, **service):
    simulation = Simulation(config, Workload("", np.array(arrivals_ms) / 1000), ServiceModel(10, **service))
    simulation.advance()
    return [None if math.isnan(value) else round(value * 1000, 6) for value in simulation.latencies_s()]


def batched(largest, *batching, **options):
    return replace(ONE, max_batch=largest, batching=Batching(*batching, **options))


@pytest.mark.parametrize(("cards", "slots", "load"), [(1, 1, 0.5), (2, 2, 0.7), (4, 2, 0.8)])
def test_it_agrees_with_the_mmc_formulas(cards, slots, load):
    servers, service_rate = cards * slots, 100.0
    offered = servers * load
    queued = offered**servers / math.factorial(servers) / (1 - load)
    erlang_c = queued / (queued + sum(offered**k / math.factorial(k) for k in range(servers)))
    drain = service_rate * (servers - offered)

    def share_slower_than(seconds):
        own, wait = math.exp(-service_rate * seconds), math.exp(-drain * seconds)
        return (1 - erlang_c) * own + erlang_c * (drain * own - service_rate * wait) / (drain - service_rate)

    result = simulate(
        ONE.resized(cards, slots), poisson(offered * service_rate, 150_000), ServiceModel(10, exponential=True)
    )
    assert result.mean_ms == pytest.approx(1000 * (erlang_c / drain + 1 / service_rate), rel=0.03)
    assert result.utilisation == pytest.approx(load, rel=0.02)
    assert share_slower_than(result.p50_ms / 1000) == pytest.approx(0.5, abs=0.015)
    assert share_slower_than(result.p99_ms / 1000) == pytest.approx(0.01, abs=0.002)


def test_it_agrees_with_the_md1_formula_and_with_loss_in_a_finite_queue():
    assert simulate(ONE, poisson(60, 100_000), ServiceModel(10)).mean_ms == pytest.approx(17.5, rel=0.02)
    full = simulate(batched(1, max_queue=2), poisson(100, 100_000), ServiceModel(10, exponential=True))
    assert full.rejected / 100_000 == pytest.approx(1 / 4, abs=0.01)
    assert not full.meets(math.inf)


def test_a_batch_waits_for_its_delay_unless_it_is_preferred_or_full():
    assert latencies_ms(batched(4, (), 5000), [0, 1], extra_row=0) == [15, 14]
    assert latencies_ms(batched(4, (2,), 5000), [0, 1], extra_row=0) == [11, 10]
    assert latencies_ms(batched(2, (), 5000), [0, 1], extra_row=0.5) == [16, 15]


def test_a_free_caller_takes_the_largest_preferred_size_and_everything_once_it_is_overdue():
    assert latencies_ms(batched(8, (2, 4)), [0, *[1] * 5], extra_row=0) == [10, 19, 19, 19, 19, 29]
    assert latencies_ms(batched(8, (1, 4), 2000), [0, *[1] * 5], extra_row=0) == [10, 19, 19, 19, 19, 19]


def test_timeouts_reject_or_delay():
    assert latencies_ms(batched(1, timeout_us=5000), [0, 1, 8]) == [10, None, 12]
    assert latencies_ms(batched(1, timeout_us=5000, timeout_rejects=False), [0, 1, 8]) == [10, 29, 12]


def test_ge_splits_a_batch_over_its_slots_and_holds_them_all():
    assert split_rows(10, 4) == [3, 3, 2, 2]
    config = replace(batched(10, (10,), 1000), ge=True, slots=((0, 4),), slots_per_job=4)
    assert latencies_ms(config, [0] * 10) == [30] * 10
    assert latencies_ms(replace(config, static_graph=True), [0] * 10, extra_row=0) == [30] * 10
    assert latencies_ms(replace(config, callers=2, batching=None), [0, 0]) == [10, 20]


def test_ge_runs_an_unmerged_batch_one_by_one_and_is_limited_by_its_callers():
    config = replace(batched(4, (), 1000), ge=True, slots=((4, 1), (5, 1)), fixed_outputs=False)
    assert latencies_ms(config, [0, 0, 0], extra_row=0) == [11, 21, 31]


def test_slots_on_one_card_slow_each_other_down():
    assert latencies_ms(ONE.resized(1, 2), [0, 0], sharing=0.5) == [10, 15]
    assert latencies_ms(ONE.resized(2, 2), [0, 0], sharing=0.5) == [10, 10]


def test_grants_follow_the_pools_policy():
    seen = []
    Simulation(ONE.resized(2, 4), Workload("", np.zeros(4)), ServiceModel(), seen.append).advance()
    assert [event.slots for event in seen if type(event) is Granted] == [(0,), (4,), (1,), (5,)]


def test_service_times_come_from_tokens_or_the_trace():
    trace = Workload("t", np.zeros(1), np.array([0.5]), np.array([100.0]), np.array([4.0]))
    assert ServiceModel(10, 0.1, 20).times_s(trace) == pytest.approx([0.1])
    assert ServiceModel(from_trace=True).times_s(trace) == [0.5]
    for model in (ServiceModel(from_trace=True), ServiceModel(0)):
        with pytest.raises(InputError):
            model.times_s(poisson(1, 5))


@given(
    st.lists(st.integers(0, 60), min_size=1, max_size=40),
    st.builds(Batching, st.sampled_from([(), (2, 4)]), st.sampled_from([0, 3000]), st.integers(0, 3)),
    st.integers(1, 6),
    st.integers(1, 3),
    st.booleans(),
)
def test_playing_in_steps_gives_the_same_figures_and_leaves_the_pool_empty(arrivals, batching, callers, per_job, ge):
    config = ServingConfig(((0, 2), (1, 2)), callers, per_job, 4, batching, ge=ge)
    inputs = config, Workload("", np.sort(arrivals) / 1000), ServiceModel(7, exponential=True, extra_row=0.3)
    whole, board = Simulation(*inputs), Board()
    whole.advance()
    played = Simulation(*inputs, board)
    while not played.finished:
        played.advance(played.now + 0.0023, 3)
        assert len(board.holders) <= min(4, callers * per_job)
    assert np.array_equal(played.latencies_s(), whole.latencies_s(), equal_nan=True)
    assert (board.holders, board.queue, board.backlog.requests) == ({}, {}, 0)
    assert batching.max_queue or whole.result().served == len(arrivals)


def test_the_sweep_names_the_smallest_pool_that_meets_the_target():
    results = sweep(ONE, Workload("", np.arange(200) * 0.002), ServiceModel(9.9), 4, 2)
    assert len(results) == 8
    assert smallest(results, 10).config.slots == ((0, 2), (1, 2), (2, 2))
    assert smallest(results, 9) is None
    progress = Progress(lambda *_: progress.cancel())
    with pytest.raises(Cancelled):
        sweep(ONE, poisson(1, 10), ServiceModel(), 4, 2, progress)

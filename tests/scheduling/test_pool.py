import random
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankscope.errors import Cancelled
from rankscope.scheduling import EventLog, InstancePool
from rankscope.scheduling.monitor.boards import Board, Feed
from tests.scheduling.support import make_pool, wait_until


def indexes(lease):
    return [instance.index for instance in lease.instances]


def test_single_grants_alternate_between_cards():
    pool = make_pool(2, 4)
    assert [indexes(pool.acquire())[0] for _ in range(4)] == [0, 4, 1, 5]


def test_load_outranks_context_and_context_breaks_ties():
    pool = make_pool(2, 4)
    assert [indexes(pool.acquire(1, "card1"))[0] for _ in range(3)] == [4, 0, 5]


def test_the_simple_strategy_ignores_load():
    pool = make_pool(2, 2, strategy="simple")
    assert indexes(pool.acquire(3, "card1")) == [2, 3, 0]


def test_task_counts_never_affect_a_pick():
    pool = make_pool(1, 4)
    for _ in range(10):
        with pool.acquire() as lease:
            assert lease.instances[0].status == "running"
    assert [(each.task_count, each.status) for each in pool.instances] == [(10, "idle")] + [(0, "idle")] * 3
    assert "index=3" in pool.describe()


def test_each_pick_of_one_grant_counts_toward_its_card():
    assert indexes(make_pool(2, 4).acquire(4)) == [0, 4, 1, 5]
    pool = make_pool(2, 4)
    pool.acquire(1, "card1")
    pool.acquire(3)
    assert (pool.running_count(0), pool.running_count(1)) == (2, 2)


def test_one_release_starts_every_waiter_that_fits():
    pool = make_pool(1, 2)
    both = pool.acquire(2)
    with ThreadPoolExecutor(2) as threads:
        waiters = [threads.submit(pool.acquire, timeout=20) for _ in range(2)]
        wait_until(lambda: pool.waiting_count() == 2)
        both.release()
        assert sorted(indexes(waiter.result())[0] for waiter in waiters) == [0, 1]


@pytest.mark.parametrize("wanted", [3, 0, -1])
def test_a_grant_that_can_never_be_made_is_refused_at_once(wanted):
    pool = make_pool(1, 2)
    with pytest.raises(ValueError, match=f"{wanted} .* 2"):
        pool.acquire(wanted)
    assert pool.has_idle(2)


def test_small_requests_cannot_starve_a_large_one():
    pool = make_pool(1, 2)
    held, large, small = pool.acquire(), pool.request(2), pool.request(1)
    assert (large.held, small.held) == (False, False)
    held.release()
    assert (large.held, small.held) == (True, False)
    large.release()
    assert small.held


def test_a_waiter_behind_a_larger_one_is_shown_its_reason():
    board = Board()
    pool = make_pool(1, 2, listener=board)
    first, _second = pool.acquire(), pool.acquire()
    pool.request(2, holder="B")
    pool.request(1, holder="C")
    first.release()
    assert [board.wait_reason(waiter) for waiter in board.queue.values()] == ["needs 2, 1 idle", "behind B"]


def test_a_failure_releases_the_lease():
    pool = make_pool(1, 1)
    with pytest.raises(KeyError), pool.acquire():
        raise KeyError
    assert pool.has_idle()


def test_a_repeated_release_cannot_free_another_lease():
    pool = make_pool(1, 1)
    first = pool.acquire()
    first.release()
    second = pool.acquire()
    first.release()
    assert second.held
    assert not pool.has_idle()


def test_adding_a_slot_serves_the_queue_and_keeps_leases_valid():
    pool = InstancePool()
    pool.add(0, group=5)
    held, waiter = pool.acquire(), pool.request()
    pool.add(1, group=2)
    assert indexes(waiter) == [1]
    held.release()
    assert (pool.running_count(5), pool.running_count(2)) == (0, 1)
    with pytest.raises(ValueError, match="already"):
        pool.add(1, group=2)


def test_a_waiter_that_gives_up_lets_those_behind_it_through():
    pool = make_pool(1, 2)
    pool.acquire()
    large, small = pool.request(2), pool.request(1)
    with pytest.raises(TimeoutError):
        large.wait(0.01)
    assert small.held
    with pytest.raises(TimeoutError):
        pool.acquire(timeout=0)
    assert pool.waiting_count() == 0


def test_a_wait_can_be_cancelled_by_event_or_by_release():
    pool, cancel = make_pool(1, 1), threading.Event()
    pool.acquire()
    ticket = pool.request()
    with ThreadPoolExecutor(2) as threads:
        waits = [threads.submit(pool.acquire, cancel=cancel), threads.submit(ticket.wait)]
        wait_until(lambda: pool.waiting_count() == 2)
        cancel.set()
        ticket.release()
        assert [type(wait.exception()) for wait in waits] == [Cancelled, Cancelled]
    assert pool.waiting_count() == 0


@given(st.lists(st.tuples(st.sampled_from("attr"), st.integers(0, 4), st.sampled_from([None, "x", "y"])), max_size=80))
def test_picks_agree_with_the_rule_written_out_plainly(steps):
    pool, slots, busy, leases = InstancePool(), [], set(), []
    for action, number, context in [("a", 3, "x"), *steps]:
        if action == "a":
            slots.append((number, context))
            pool.add(len(slots) - 1, number, context)
        elif action == "r" and leases:
            lease = leases.pop(number % len(leases))
            lease.release()
            busy -= set(indexes(lease))
        elif action == "t" and 1 <= number <= len(slots) - len(busy):
            leases.append(pool.acquire(number, context, timeout=0))
            for index in indexes(leases[-1]):
                loads = Counter(slots[each][0] for each in busy)
                order = [
                    (loads[card], context is None or own != context, card, each)
                    for each, (card, own) in enumerate(slots)
                    if each not in busy
                ]
                assert index == min(order)[-1]
                busy.add(index)


def test_under_many_threads_no_slot_is_granted_twice_and_no_waiter_is_lost():
    log = EventLog(keep=500)
    pool = make_pool(3, 2, listener=log)
    guards = [threading.Lock() for _ in range(6)]

    def work(seed):
        chance, granted = random.Random(seed), 0
        for _ in range(150):
            impatient = chance.random() < 0.2
            try:
                lease = pool.acquire(chance.randint(1, 4), f"card{seed % 3}", timeout=0.0005 if impatient else 60)
            except TimeoutError:
                assert impatient
                continue
            with lease:
                assert all(guards[index].acquire(blocking=False) for index in indexes(lease))
                threading.Event().wait(0.00005)
                granted += len(lease.instances)
                for index in indexes(lease):
                    guards[index].release()
        return granted

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(32) as threads:
            granted = sum(threads.map(work, range(32)))
    finally:
        sys.setswitchinterval(interval)
    assert granted == sum(instance.task_count for instance in pool.instances) > 5000
    assert pool.has_idle(6)
    board = Feed(log, Board).pump(10)
    assert (len(board.card_of), board.holders, board.queue) == (6, {}, {})


def test_the_log_stays_bounded_and_keeps_what_is_still_held():
    log = EventLog(keep=50)
    pool, feed = make_pool(1, 2, listener=log), Feed(log, Board)
    pool.acquire(holder="long job")
    feed.pump()
    for _ in range(2000):
        pool.acquire().release()
    assert len(log) < 150
    assert [grant.holder for grant in feed.pump(10).holders.values()] == ["long job"]

import numpy as np

from rankscope.diagnosis.matching.events import match
from rankscope.diagnosis.matching.pairing import match_collectives, pair_by_end, pair_in_order
from tests.diagnosis.matching.by_hand import MS, Op, partners, profile_of


def collectives(rows):
    return partners(match_collectives(profile_of(rows).ops))


def in_order(rows):
    event = np.full(len(rows), -1)
    pair_in_order(profile_of(rows), event)
    return partners(event)


def by_end(rows, missing=()):
    profile, event = profile_of(rows, missing=missing), np.full(len(rows), -1)
    pair_by_end(profile, event, profile.ops.start, profile.ops.end, slack=MS // 10)
    return partners(event)


def test_one_name_in_two_groups_is_two_collectives():
    assert collectives([Op(rank, "allReduce_1", 0, 1, group=rank % 2) for rank in range(4)]) == [[0, 2], [1, 3]]


def test_a_name_that_a_rank_uses_twice_is_two_collectives():
    assert collectives([Op(rank, "allReduce", at, at + 1) for rank in (0, 1) for at in (0, 5)]) == [[0, 2], [1, 3]]


def test_ranks_that_count_from_different_numbers_are_matched_from_the_end():
    first = [Op(0, f"allReduce_{at}", 10 * at, 10 * at + 1, step=at) for at in range(3)]
    second = [Op(1, f"allReduce_{at - 1}", 10 * at, 10 * at + 1, step=at) for at in (1, 2)]
    assert collectives(first + second) == [[0], [1, 3], [2, 4]]


def test_the_second_send_to_a_peer_is_its_second_receive():
    sends = [Op(0, "send", at, at + 1, peer=peer) for at, peer in enumerate((1, 2, 1))]
    receives = [Op(1, "receive", 0, 1, peer=0), Op(1, "receive", 2, 3, peer=0), Op(2, "receive", 1, 2, peer=0)]
    assert in_order(sends + receives) == [[0, 3], [1, 5], [2, 4]]


def test_a_lost_receive_leaves_its_step_to_be_paired_by_time():
    rows = [Op(0, "send", 0, 1), Op(0, "send", 2, 3), Op(1, "receive", 2, 3)]
    assert in_order(rows) == []
    assert by_end(rows) == [[1, 2]]


def test_a_send_without_a_peer_pairs_with_the_receive_that_ends_with_it():
    rows = [Op(0, "send", 9, 10), Op(1, "receive", 0, 10), Op(1, "send", 19, 20), Op(2, "receive", 0, 20)]
    assert by_end(rows) == [[0, 1], [2, 3]]


def test_two_sends_that_end_together_are_no_pair():
    assert by_end([Op(0, "send", 9, 10), Op(1, "send", 9, 10)]) == []


def test_everybody_waits_until_the_last_arrival_and_the_rest_is_transfer():
    arrivals = {0: 2, 1: 7, 2: 4}
    matching = match(profile_of([Op(rank, "allReduce_0", start, 10) for rank, start in arrivals.items()]))
    assert (matching.wait / MS).tolist() == [5, 0, 3]
    assert (matching.transfer / MS).tolist() == [3, 3, 3]
    assert matching.last.tolist() == [1, 1, 1]

from rankscope.diagnosis.matching.clocks import align_clocks
from rankscope.diagnosis.matching.pairing import match_collectives
from tests.diagnosis.matching.by_hand import MS, Op, profile_of


def clocks_of(rows, hosts=None):
    profile = profile_of(rows, hosts)
    return align_clocks(profile, match_collectives(profile.ops))


def reductions(rank, *ends, group=0):
    return [Op(rank, f"allReduce_{at}", end - 1, end, group) for at, end in enumerate(ends)]


def test_the_offset_is_the_difference_of_the_ends_whoever_arrived_first():
    clocks = clocks_of([Op(0, "allReduce_0", 10, 100), Op(1, "allReduce_0", 125, 130)])
    assert (clocks.offset / MS).tolist() == [0, 30]
    assert clocks.domain.tolist() == [0, 0]


def test_one_late_end_does_not_move_a_clock():
    clocks = clocks_of(reductions(0, 100, 200, 300) + reductions(1, 130, 290, 330))
    assert (clocks.offset / MS).tolist() == [0, 30]


def test_offsets_add_up_along_a_chain_of_groups():
    rows = reductions(0, 100) + reductions(1, 130) + reductions(1, 230, group=1) + reductions(2, 180, group=1)
    assert (clocks_of(rows).offset / MS).tolist() == [0, 30, -20]


def test_ranks_that_share_nothing_stay_in_separate_domains():
    rows = reductions(0, 100) + reductions(1, 130) + reductions(2, 500, group=1) + reductions(3, 507, group=1)
    clocks = clocks_of(rows)
    assert clocks.domain.tolist() == [0, 0, 2, 2]
    assert (clocks.offset / MS).tolist() == [0, 30, 0, 7]


def test_a_shared_host_joins_two_domains():
    rows = reductions(0, 100) + reductions(1, 130) + reductions(2, 500, group=1) + reductions(3, 507, group=1)
    clocks = clocks_of(rows, {0: "a", 1: "b", 2: "b", 3: "c"})
    assert clocks.domain.tolist() == [0, 0, 0, 0]
    assert (clocks.offset / MS).tolist() == [0, 30, 30, 37]


def test_a_shift_within_its_own_uncertainty_is_not_made():
    clocks = clocks_of(reductions(0, 100, 200, 300) + reductions(1, 96, 201, 306))
    assert (clocks.residual / MS).tolist() == [5, 5]
    assert clocks.offset.tolist() == [0, 0]


def test_a_broadcast_is_an_anchor_only_for_lack_of_a_better_one():
    early, late = Op(0, "broadcast_0", 0, 1), Op(1, "broadcast_0", 0, 50)
    assert clocks_of([early, late]).offset[1] == 49 * MS
    assert clocks_of([early, *reductions(0, 100), late, *reductions(1, 130)]).offset[1] == 30 * MS


def test_sends_without_peers_align_by_the_shift_that_makes_their_ends_coincide():
    sends = [Op(0, f"send_{end}", end - 1, end) for end in (10, 25, 70)]
    receives = [Op(1, f"receive_{end}", end - 5, end) for end in (18, 33, 78)]
    assert (clocks_of(sends + receives).offset / MS).tolist() == [0, 8]

import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankscope.strategy import Algorithm, Strategy, StrategyError
from tests.strategy.strategies import valid_strategies


def test_every_group_recorded_from_the_frameworks_matches(shared_data):
    cases = json.loads((shared_data / "strategy-groups.json").read_text())
    assert len(cases) == 40
    for case in cases:
        settings = {key: value for key, value in case.items() if key not in ("id", "source", "groups")}
        groups = Strategy(**settings).groups()
        assert {kind: groups.get(kind) for kind in case["groups"]} == case["groups"], case["id"]


def test_legacy_experts_follow_dp_and_folded_experts_follow_cp():
    sizes = {"tp": 2, "cp": 2, "dp": 2, "ep": 2}
    assert Strategy(**sizes, expert_layout="legacy").groups()["exp"] == [[0, 4], [1, 5], [2, 6], [3, 7]]
    assert Strategy(**sizes).groups()["exp"] == [[0, 2], [1, 3], [4, 6], [5, 7]]


def test_vllm_data_groups_span_only_the_replicas_that_share_experts():
    groups = Strategy(Algorithm.VLLM, tp=2, dp=4, ep=4).groups()
    assert groups["dp"] == [[0, 2], [1, 3], [4, 6], [5, 7]]
    assert groups["exp"] == [[0, 1, 2, 3], [4, 5, 6, 7]]


def test_embedding_groups_hold_the_ends_of_a_pipeline():
    strategy = Strategy(dp=2, pp=3)
    assert strategy.groups()["embd"] == [[0, 4], [1, 5]]
    assert strategy.group_of("embd", 2) == []
    assert strategy.group_of("pos_embd", 1) == [1]


@pytest.mark.parametrize(("spelling", "kind"), [("EP", "exp"), ("dp-cp", "dp_cp"), ("moeTp", "moe_tp"), ("mc2", "exp")])
def test_other_spellings_name_the_same_groups(spelling, kind):
    strategy = Strategy(tp=2, cp=2, dp=4, ep=4)
    assert strategy.grouping(spelling).groups() == strategy.groups()[kind]


@given(valid_strategies())
def test_every_kind_but_embd_partitions_the_ranks(strategy):
    for kind, groups in strategy.groups().items():
        assert groups == sorted(map(sorted, groups))
        assert {len(group) for group in groups} == {strategy.groupings[kind].size}
        if kind != "embd":
            assert sorted(rank for group in groups for rank in group) == list(range(strategy.world_size))


@given(valid_strategies(), st.data())
def test_indices_lead_back_to_the_rank_and_give_its_place_in_each_group(strategy, data):
    rank = data.draw(st.integers(0, strategy.world_size - 1))
    indices = strategy.indices(rank)
    assert strategy.rank(**{axis: indices[axis] for axis in ("tp", "cp", "dp", "pp")}) == rank
    for kind, index in (("tp", "tp"), ("pp", "pp"), ("exp", "ep"), ("moe_tp", "moe_tp")):
        if kind in strategy.groupings:
            assert strategy.group_of(kind, rank).index(rank) == indices[index]


@given(valid_strategies())
def test_a_strategy_survives_json(strategy):
    assert Strategy.from_dict(json.loads(json.dumps(strategy.to_dict()))) == strategy


def test_ranks_and_indices_outside_the_layout_are_refused():
    with pytest.raises(StrategyError, match="last rank is 3"):
        Strategy(dp=4).indices(4)
    with pytest.raises(StrategyError, match="DP index must be from 0 to 3"):
        Strategy(dp=4).rank(dp=4)


def test_the_engine_loads_neither_numpy_nor_profiles():
    script = "import sys, rankscope.strategy; sys.exit(any(m in sys.modules for m in ('numpy', 'rankscope.profiles')))"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0

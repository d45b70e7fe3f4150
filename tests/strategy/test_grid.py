import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankscope.errors import InputError
from rankscope.strategy import Algorithm, Strategy
from rankscope.strategy.grid import Dimension, Grid, dimension_title, dimensions, first_dimension
from tests.strategy.strategies import valid_strategies


def test_rows_are_stages_whatever_the_rank_order():
    assert Grid(Strategy(tp=2, dp=2, pp=2)).cell_at.tolist() == [[0, 1, 2, 3], [4, 5, 6, 7]]
    assert Grid(Strategy(Algorithm.VLLM, tp=2, dp=2, pp=2)).cell_at.tolist() == [[0, 1, 4, 5], [2, 3, 6, 7]]


def test_folded_cells_have_names_and_ranks():
    strategy = Strategy(tp=2, dp=4, pp=2)
    assert Grid(strategy).name(11) == "dp1-pp1-tp1"
    assert Grid(strategy, Dimension.PP).name(5) == "dp1-pp1"
    assert Grid(strategy, Dimension.DP).ranks[0].tolist() == [0, 1, 8, 9]


def test_dimensions_on_offer():
    plain, large = Strategy(tp=8, dp=8), Strategy(tp=8, cp=2, dp=8)
    assert [dimension_title(plain, each) for each in dimensions(plain)] == ["DP", "DP + PP", "DP + PP + TP"]
    assert Dimension.CP in dimensions(large)
    assert (first_dimension(plain), first_dimension(large)) == (Dimension.TP, Dimension.PP)


def test_expert_links_appear_only_where_they_join_whole_cells():
    def linked(strategy):
        return [each for each in dimensions(strategy) if "exp" in Grid(strategy, each).links]

    assert linked(Strategy(tp=2, dp=4, pp=2, ep=2)) == [Dimension.PP, Dimension.TP]
    assert linked(Strategy(Algorithm.MINDSPEED, tp=2, cp=2, dp=2, ep=4)) == [Dimension.CP, Dimension.TP]
    assert linked(Strategy(Algorithm.VLLM, tp=2, dp=2, ep=4)) == [Dimension.TP]


@pytest.mark.parametrize("text", ["11", " Rank 11 ", "rank11", "dp1-pp1-tp1", "TP=1, PP=1, DP=1"])
def test_find_takes_a_rank_or_indices(text):
    assert Grid(Strategy(tp=2, dp=4, pp=2), Dimension.PP).find_rank(text) == 11


@pytest.mark.parametrize("text", ["", "16", "-1", "dp4", "node3"])
def test_find_says_what_is_wrong(text):
    with pytest.raises(InputError):
        Grid(Strategy(tp=2, dp=4, pp=2)).find_rank(text)


@given(valid_strategies(), st.sampled_from(Dimension))
def test_cells_partition_the_ranks_and_links_are_the_groups_once_each(strategy, dimension):
    grid = Grid(strategy, dimension)
    assert sorted(grid.ranks.ravel()) == list(range(strategy.world_size))
    for cell in (0, grid.count // 2, grid.count - 1):
        column, row = grid.position(cell)
        assert grid.cell_at[row, column] == cell
        assert set(grid.cell_of_rank[grid.ranks[cell]]) == {cell}
    for kind, links in grid.links.items():
        groups = {tuple(sorted(set(grid.cell_of_rank[group]))) for group in strategy.groupings[kind].groups()}
        assert sorted(map(tuple, links)) == sorted(groups)

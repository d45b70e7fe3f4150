import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from rankscope.strategy import ALGORITHMS, Strategy, StrategyError, StrategyManager
from rankscope.strategy.grid import Dimension
from rankscope.strategy.manager import ProjectStrategy

MEGATRON, PP_FIRST, MINDSPEED, _, VLLM = ALGORITHMS


@pytest.fixture
def manager():
    return StrategyManager()


def test_an_update_in_the_same_family_keeps_the_object_and_drops_its_grids(manager):
    entry = manager.add_or_update("a", Strategy(MEGATRON, dp=2, pp=2))
    grid = entry.grid(Dimension.TP)
    assert entry.grid(Dimension.TP) is grid
    assert manager.add_or_update("a", Strategy(PP_FIRST, dp=2, pp=2)) is entry
    assert grid.links["pp"].tolist() == [[0, 2], [1, 3]]
    assert entry.grid(Dimension.TP).links["pp"].tolist() == [[0, 1], [2, 3]]


def test_another_family_gets_a_new_object(manager):
    entry = manager.add_or_update("a", Strategy(MEGATRON, dp=2))
    assert manager.add_or_update("a", Strategy(VLLM, dp=2)) is not entry
    assert entry.strategy.algorithm == MEGATRON


def test_hybrid_groups_do_not_outlive_an_update(manager):
    hybrid = Strategy(MINDSPEED, cp=4, mindspeed={"cp_algo": "hybrid_cp_algo", "ulysses_degree": 2})
    assert "cp_ring" in manager.add_or_update("a", hybrid).strategy.groups()
    assert "cp_ring" not in manager.add_or_update("a", Strategy(MINDSPEED, cp=4)).strategy.groups()


def test_a_name_in_mixed_case_works_all_the_way(manager):
    assert manager.add_or_update("a", {"algorithm": VLLM.upper(), "tp": 2}).grid(Dimension.TP).count == 2
    assert manager.config("a")["algorithm"] == VLLM


@pytest.mark.parametrize("settings", [{"algorithm": "megatron-next"}, {"algorithm": "other"}, {"tp": 0}])
def test_a_refused_update_changes_nothing(manager, settings):
    entry = manager.add_or_update("a", Strategy(tp=2))
    with pytest.raises(StrategyError):
        manager.add_or_update("a", settings)
    assert manager.get("a") is entry
    assert entry.strategy == Strategy(tp=2)


def test_config_is_a_copy_and_has_unset_sizes_for_an_unknown_project(manager):
    manager.add_or_update("a", Strategy(tp=2))
    manager.config("a")["tp"] = 8
    assert manager.config("a")["tp"] == 2
    assert manager.get("b") is None
    assert [manager.config("b")[key] for key in ("algorithm", "tp", "dp", "pp", "cp", "ep")] == [
        MEGATRON,
        0,
        0,
        0,
        1,
        1,
    ]


def test_delete_and_reset(manager):
    with manager.lock:
        for project in "abc":
            manager.add_or_update(project, Strategy())
    assert [manager.delete("a"), manager.delete("a")] == [True, False]
    assert manager.projects() == ["b", "c"]
    manager.reset()
    assert manager.projects() == []


def test_threads_share_one_object_and_leave_no_stale_grid(manager, monkeypatch):
    def made_slowly(strategy):
        time.sleep(0.05)  # other threads get here too, unless they are kept out
        return ProjectStrategy(strategy)

    monkeypatch.setattr("rankscope.strategy.manager.ProjectStrategy", made_slowly)

    def update(size):
        entry = manager.add_or_update("a", Strategy(dp=size))
        entry.grid(Dimension.TP)
        return entry

    with ThreadPoolExecutor(8) as pool:
        (entry,) = set(pool.map(update, range(1, 400)))
    assert entry.grid(Dimension.TP).strategy == entry.strategy

import re

import numpy as np
import pytest

from rankscope.strategy import ALGORITHMS, Strategy, StrategyError

MEGATRON, PP_FIRST, MINDSPEED, MINDIE, VLLM = ALGORITHMS


def mindspeed(cp=1, tp=1, **options):
    return {"algorithm": MINDSPEED, "cp": cp, "tp": tp, "mindspeed": options}


@pytest.mark.parametrize(
    ("settings", "field", "message"),
    [
        ({"algorithm": "megatron"}, "algorithm", "“megatron” is not an algorithm"),
        ({"tp": 0, "pp": 10_001}, "pp", "PP must be a whole number from 1 to 10000, not 10001"),
        ({"tp": 2.0}, "tp", "TP must be a whole number"),
        ({"dp": True}, "dp", "DP must be a whole number"),
        ({"dp": "4"}, "dp", "not '4'"),
        ({"tp": 1000, "dp": 1001}, "dp", "1,001,000 ranks; the limit is 1,000,000"),
        ({"tp": 2, "world_size": 8}, "world_size", "world size (8) must equal"),
        ({"cp": 2, "dp": 3, "ep": 2, "expert_layout": "legacy"}, "ep", "DP (3) must be a multiple of EP (2)"),
        ({"tp": 2, "etp": 1, "expert_layout": "legacy"}, "etp", "only in the folded"),
        ({"tp": 2, "dp": 3, "ep": 2}, "ep", "TP × CP × DP (6) must be a multiple of ETP × EP (4)"),
        ({"expert_layout": "new"}, "expert_layout", "legacy or folded"),
        ({"algorithm": PP_FIRST, "pp": 2, "dp": 2, "ep": 2, "expert_layout": "folded"}, "expert_layout", "EP = 1"),
        ({"algorithm": MINDSPEED, "cp": 3, "ep": 2}, "ep", "DP × CP (3) must be a multiple of EP (2)"),
        (mindspeed(cp_algo="ring"), "cp_algo", "“ring” is not a cp_algo"),
        (mindspeed(windows=2), "mindspeed", "options are cp_algo"),
        (mindspeed(tp=4, use_tp2d=True, nd2_dim1=3), "nd2_dim1", "TP (4) must be a multiple of nd2_dim1 (3)"),
        (mindspeed(4, cp_algo="hybrid_cp_algo", ulysses_degree=0), "ulysses_degree", "whole number"),
        (mindspeed(4, cp_algo="hybrid_adaptive_cp_algo", ulysses_degree=3), "ulysses_degree", "multiple"),
        (mindspeed(4, cp_algo="hybrid_cp_algo", ulysses_degree=4), "ulysses_degree", "less than CP (4)"),
        (mindspeed(8, cp_algo="hybrid_cp_algo", ulysses_degree=2, win_size=4), "win_size", "CP / ulysses_degree (4)"),
        (mindspeed(4, cp_algo="megatron_cp_algo", win_size=3), "win_size", "CP (4) must be a multiple of win_size"),
        ({"algorithm": MINDIE, "cp": 2, "dp": 2, "ep": 4}, "cp", "only with DP = 1"),
        ({"algorithm": MINDIE, "tp": 2, "dp": 2}, "moe_tp", "MoE-TP × EP (1) must equal TP × DP (4)"),
        ({"algorithm": VLLM, "tp": 2, "dp": 3, "ep": 4}, "ep", "TP × DP (6) must be a multiple of EP (4)"),
        ({"algorithm": VLLM, "tp": 4, "dp": 2, "ep": 2}, "ep", "EP (2) must be a multiple of TP (4)"),
    ],
)
def test_a_refusal_names_the_broken_rule(settings, field, message):
    with pytest.raises(StrategyError, match=re.escape(message)) as refusal:
        Strategy(**settings)
    assert refusal.value.field == field


@pytest.mark.parametrize(
    ("settings", "world_size"),
    [
        ({"algorithm": " Megatron-LM (TP-CP-EP-DP-PP)", "dp": np.int64(3)}, 3),
        ({"tp": 4, "dp": 2, "ep": 8, "etp": 1}, 8),
        ({"algorithm": MINDIE, "tp": 2, "cp": 2, "ep": 4}, 4),
        (mindspeed(4, cp_algo="kvallgather_cp_algo"), 4),
        (mindspeed(4, ulysses_degree=3, win_size=7), 4),
        (mindspeed(1, cp_algo="megatron_cp_algo"), 1),
    ],
)
def test_what_the_frameworks_launch_is_accepted(settings, world_size):
    assert Strategy(**settings).world_size == world_size


def test_the_misspelt_hybrid_is_understood():
    assert Strategy(**mindspeed(4, cp_algo="hybird_cp_algo", ulysses_degree=2)).groups()["cp_ring"] == [[0, 2], [1, 3]]


def test_experts_are_legacy_by_default_only_where_folding_is_refused():
    assert Strategy(PP_FIRST, pp=2, dp=2).expert_layout == "folded"
    assert Strategy(PP_FIRST, pp=2, dp=2, ep=2).expert_layout == "legacy"


def test_mindie_with_dp_and_pp_is_laid_out_with_a_caution():
    assert "refuses" in Strategy(MINDIE, dp=2, pp=2, ep=2).cautions[0]
    assert Strategy(MINDIE, dp=2, ep=2).cautions == []


@pytest.mark.parametrize("saved", [{"version": 2, "tp": 2}, [2, 2], {"algorithm": MINDSPEED, "mindspeed": 3}])
def test_saved_settings_that_cannot_be_read_are_refused(saved):
    with pytest.raises(StrategyError):
        Strategy.from_dict(saved)

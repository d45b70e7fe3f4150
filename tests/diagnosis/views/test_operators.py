import csv
import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankscope import analyze, load_profile
from rankscope.diagnosis.analysis import count_votes
from rankscope.diagnosis.views.operators.advice import operator_advice
from rankscope.diagnosis.views.operators.calls import GroupBy, readable_name
from rankscope.diagnosis.views.operators.differences import against_baseline, against_peers, peers_of, rank_to_compare
from rankscope.diagnosis.views.operators.fusions import FUSIONS, fusible_time, letter_of
from rankscope.diagnosis.views.operators.listing import list_calls
from rankscope.diagnosis.views.operators.peaks import device_of
from rankscope.diagnosis.views.operators.study import study_operators
from rankscope.errors import InputError
from rankscope.profiles.stated_peaks import StatedPeaks, save_peaks
from rankscope.simulation.ascend_files import write_job
from rankscope.simulation.job import Fault, SimulatedJob
from tests.recordings.kept import folder_of

JOB = SimulatedJob(tp=2, dp=2, pp=2, steps=3, microbatches=2, shapes=True)
CONVERTING = replace(JOB, faults=(Fault("compute", (1,), 0.3, extra_kernels=True),))
HEADER = "Step Id,Name,Type,OP State,Accelerator Core,Start Time(us),Duration(us),Block Dim"


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """Each job's analysis, and its step time by the simulator."""
    found = {}
    for name, job in (("healthy", JOB), ("converting", CONVERTING)):
        run = write_job(job, folder := tmp_path_factory.mktemp(name))
        found[name] = analyze(load_profile(folder)), run.step_ns
    return found


def by_sql(profile, ranks, column="opType", window="1"):
    totals = Counter()
    query = (
        f"SELECT value, count(*), sum(endNs - startNs) FROM TASK JOIN COMPUTE_TASK_INFO AS info USING (globalTaskId)"
        f" JOIN STRING_IDS ON id = info.{column} WHERE {window} GROUP BY 1"
    )
    for rank in ranks:
        with closing(sqlite3.connect(f"{profile.rank_info[rank].path.as_uri()}?immutable=1", uri=True)) as db:
            for name, calls, time in db.execute(query):
                totals.update({(name, "calls"): calls, (name, "time"): time})
    return totals


def as_counter(totals):
    rows = zip(totals.keys, totals.calls.tolist(), totals.total.tolist(), strict=True)
    return Counter(
        {each: n for key, *row in rows for each, n in zip(((key.name, "calls"), (key.name, "time")), row, strict=True)}
    )


@given(st.sets(st.integers(0, 7), min_size=1), st.sampled_from([(GroupBy.TYPE, "opType"), (GroupBy.NAME, "name")]))
def test_totals_equal_plain_sql(runs, ranks, grouping):
    analysis = runs["converting"][0]
    totals = study_operators(analysis, sorted(ranks), None, grouping[0]).totals
    assert as_counter(totals) == by_sql(analysis.profile, ranks, grouping[1])
    assert (np.diff(totals.total) <= 0).all()


def test_steps_and_shapes_split_the_same_total(runs):
    analysis = runs["healthy"][0]
    whole = study_operators(analysis).totals
    by_shape = [study_operators(analysis, (), step, GroupBy.SHAPE).totals for step in analysis.profile.steps]
    assert sum(each.total.sum() for each in by_shape) == whole.total.sum()
    assert len(by_shape[0]) > len(whole)


def test_mean_and_spread_are_those_of_the_calls(runs):
    study = study_operators(runs["converting"][0], [1, 3, 6])
    lengths = list_calls(study.calls, GroupBy.TYPE, study.totals.keys[0])[0].duration
    assert (study.totals.mean[0], study.totals.spread[0]) == pytest.approx((lengths.mean(), lengths.std()))
    assert (lengths[0], lengths[-1]) == (study.totals.longest[0], study.totals.shortest[0])


def test_the_slow_ranks_extra_kernels_lie_on_the_critical_path(runs):
    analysis = runs["converting"][0]
    slow, peer = (study_operators(analysis, [rank]).totals for rank in (1, 2))
    at = [key.name for key in slow.keys].index("TransData")
    assert slow.critical[at] > 0.3 * slow.total[at] and (slow.critical <= slow.total).all()
    assert peer.critical.sum() < 0.5 * slow.critical.sum()


@pytest.mark.parametrize(
    "name, rank, top, calls, total_ns, all_ns",
    [
        ("ddp2-db-level1", 0, "ForeachAddList", 3, 1_947_618, 8_903_431),
        ("ddp2-text-level1", 0, "ForeachAddList", 3, 1_959_079, 8_873_737),
        ("qwen3-pp2dp2-4rank", 0, "FlashAttentionScoreGrad", 28, 63_128_660, 231_290_100),
        ("qwen3-pp2dp2-4rank", 2, "MatMulV3", 284, 99_557_380, 400_448_260),
    ],
)
def test_real_totals_equal_the_reference(shared_data, name, rank, top, calls, total_ns, all_ns):
    totals = study_operators(count_votes(load_profile(shared_data / "ascend" / name)), [rank]).totals
    assert (totals.keys[0].name, totals.calls[0], totals.total[0], totals.total.sum()) == (top, calls, total_ns, all_ns)


def test_real_databases_equal_plain_sql(shared_data):
    for name, column in (("ddp2-db-level1", "opType"), ("ddp2-db-level0", "name"), ("slowed-rank0-16rank", "opType")):
        profile = load_profile(shared_data / "ascend" / name)
        assert as_counter(study_operators(count_votes(profile)).totals) == by_sql(profile, profile.ranks, column)


def test_a_real_gpu_trace_equals_the_reference(shared_data):
    profile = load_profile(shared_data / "pytorch/format_variants/nccl_2024_a100.json.gz")
    totals = study_operators(count_votes(profile)).totals
    assert ("nchwToNhwcKernel" in totals.keys[0].name, totals.calls[0], totals.total[0]) == (True, 474, 12_616_974)


@pytest.mark.parametrize("rank, tflops, share", [(0, 186.5, 0.69), (2, 152.4, 0.56)])
def test_qwen3_rates_equal_the_reference(shared_data, rank, tflops, share):
    rates = study_operators(count_votes(load_profile(shared_data / "ascend/qwen3-pp2dp2-4rank")), [rank]).rates
    assert rates.device.flops == pytest.approx(270.3e12, rel=1e-3)
    assert rates.overall(attention=False) == (pytest.approx(tflops * 1e12, rel=1e-3), pytest.approx(share, abs=0.005))
    assert rates.assumes_causal


def test_mfu_is_the_flop_over_what_the_peak_allows_in_the_step(runs):
    analysis, step_ns = runs["healthy"]
    rates = study_operators(analysis).rates
    allowed = 24 * 1800e6 * 8192 * step_ns / 1e9 * JOB.steps * JOB.world_size
    assert rates.mfu == pytest.approx(rates.flops.sum() / allowed, rel=0.02)


def test_an_unknown_device_has_no_peak_until_one_is_stated(private_home):
    analysis = count_votes(load_profile(folder_of("healthy")))
    rates = study_operators(analysis).rates
    assert len(rates) and rates.mfu is None and np.isnan(rates.peak).all()
    save_peaks(analysis.profile, StatedPeaks(flops=1e9))
    assert study_operators(analysis).rates.mfu > 0
    assert device_of(load_profile(folder_of("backward"))).flops is None
    (stored := private_home / "config/device-peaks.json").write_text('{"version": 2, "devices": {}}')
    with pytest.raises(InputError, match="another version"):
        save_peaks(analysis.profile, StatedPeaks(flops=2e9))
    assert '"version": 2' in stored.read_text()


def test_a_rank_is_held_against_its_own_stage(runs):
    analysis = runs["converting"][0]
    assert (rank_to_compare(analysis), peers_of(analysis, 1), peers_of(analysis, 5)) == (1, [0, 2, 3], [4, 6, 7])
    differences = against_peers(analysis, 1, None, GroupBy.TYPE)
    assert (differences.keys[0].name, differences.count[:, 0].tolist()) == ("TransData", [4, 0])
    assert differences.lost[0] == pytest.approx(0.3 * 4 * 12 * JOB.kernel_ns) and not differences.is_uniform


@pytest.mark.parametrize("run, rank, more_work", [("moe-hot-expert", 2, True), ("moe-slow-rank", 1, False)])
def test_real_shapes_tell_more_work_from_a_slower_rank(run, rank, more_work):
    differences = against_peers(analyze(load_profile(folder_of(run))), rank, None, GroupBy.TYPE)
    assert differences.time_ratio[0] > 1.4 and (differences.work_ratio[0] > 1.4) == more_work


def test_a_fix_shows_as_a_gain_against_the_baseline(runs):
    after, before = (runs[name][0].profile for name in ("healthy", "converting"))
    differences = against_baseline(after, before, [1], (None, 2), GroupBy.TYPE)
    assert differences.keys[-1].name == "TransData"
    assert differences.lost[-1] == pytest.approx(-0.3 * 4 * 12 * JOB.kernel_ns)
    assert against_baseline(after, before, [99], (None, None), GroupBy.TYPE) is None


def test_advice_is_priced_as_the_rerun_measures(runs):
    (converting, slow_ns), (healthy, fixed_ns) = runs["converting"], runs["healthy"]
    advice = {each.key: each for each in operator_advice(converting)}
    assert advice["format"].recoverable_fraction == pytest.approx(1 - fixed_ns / slow_ns, abs=0.01)
    assert [key.name for key in advice["format"].operators] == ["TransData"]
    assert "format" not in {each.key for each in operator_advice(healthy)}


def advice_for(folder, kernels):
    """One rank that runs these (type, core, µs, blocks, state, µs before it) in each of two steps."""
    output, now = folder / "rank0_ascend_pt/ASCEND_PROFILER_OUTPUT", 1_700_000_000_000_000
    output.mkdir(parents=True)
    with (output / "kernel_details.csv").open("w", newline="") as file:
        (writer := csv.writer(file)).writerow(HEADER.split(","))
        for step in (1, 2):
            for kind, core, length, blocks, state, gap in kernels:
                writer.writerow([step, f"aclnn{kind}", kind, state, core, now := now + gap, length, blocks])
                now += length
    return {each.key: each.recoverable_fraction for each in operator_advice(analyze(load_profile(folder)))}


FULL = ("MatMul", "AI_CORE", 9000, 24, "static", 0)
NORM = [(kind, "AI_VECTOR_CORE", 200, 48, "static", 0) for kind in ("Pows", "ReduceMean", "Add", "Rsqrt", "Mul")]


@pytest.mark.parametrize(
    "kernels, expected",
    [
        ([FULL, ("Unique", "AI_CPU", 1000, 0, "static", 0)], {"ai_cpu": 0.098}),
        ([FULL, ("Unique", "AI_CPU", 40, 0, "static", 0)], {}),
        ([FULL, ("Conv2D", "AI_CORE", 1000, 6, "static", 0)], {"cores": 0.075}),
        ([FULL, ("Conv2D", "AI_CORE", 1000, 48, "static", 0)], {}),
        ([FULL, *NORM], {"fusion": 0.08}),
        ([("MatMul", "AI_CORE", 450, 24, "dynamic", 50)] * 50, {"dynamic_shapes": 0.1}),
        ([("MatMul", "AI_CORE", 450, 24, "static", 50)] * 50, {}),
    ],
)
def test_each_rule_prices_its_own_fault_and_stays_out_when_trivial(tmp_path, kernels, expected):
    assert advice_for(tmp_path, kernels) == pytest.approx(expected, abs=0.003)


def test_a_written_out_attention_keeps_its_two_products():
    operators = ["aten::mm", "aten::bmm", "aten::div", "aten::masked_fill_", "aten::_softmax", "aten::bmm", "aten::add"]
    saved = fusible_time(FUSIONS[0], list(map(letter_of, operators)), np.arange(1, 8))
    assert saved.tolist() == [0, 0, 3, 4, 5, 0, 0]


def test_a_readable_name_keeps_what_tells_kernels_apart():
    name = (
        "void at::native::(anonymous namespace)::apply<4, at::native::Mul<float>, (mode)2>(int, std::array<char*, 2ul>)"
    )
    assert readable_name(name) == "apply<4, Mul<float>, (mode)2>"
    assert readable_name("aten::mm") == "aten::mm"

import json
import math

import pytest

from rankscope import cli
from rankscope.scheduling.serving.config import read_config


@pytest.fixture
def size(tmp_path, capsys):
    def size(options, config='name: "m" instance_group { gpus: 0 }', log=None):
        (tmp_path / "config.pbtxt").write_text(config)
        (tmp_path / "log.csv").write_text(log or "")
        given = ["--log", str(tmp_path / "log.csv")] if log else []
        status = cli.main(["size", str(tmp_path / "config.pbtxt"), *given, *options.split()])
        printed = capsys.readouterr()
        return status, json.loads(printed.out) if "--json" in options else printed.out + printed.err

    return size


def burst(requests):
    return "arrival_s,service_ms\n" + "0,10\n" * requests


def share_slower_than(seconds, servers, rate, mean_s):
    """In an M/M/c queue, by Erlang's formula."""
    load, spare = rate * mean_s, (servers - rate * mean_s) / mean_s
    tail = load**servers / math.factorial(servers) * servers / (servers - load)
    waits = tail / (tail + sum(load**count / math.factorial(count) for count in range(servers)))
    served, drained = math.exp(-seconds / mean_s), math.exp(-seconds * spare)
    return (1 - waits) * served + waits * (spare * served - drained / mean_s) / (spare - 1 / mean_s)


def test_a_rate_needs_as_many_instances_as_queueing_theory_says(size):
    expected = next(count for count in range(5, 20) if share_slower_than(0.08, count, 230, 0.02) <= 0.05)
    status, answer = size("--rate 230 --service-ms 20 --exponential --target-ms 80 --percentile 95 --json")
    assert (status, answer["instances"], answer["simulated"]) == (0, expected, True)
    assert answer["best"]["p50_ms"] < answer["best"]["p95_ms"] <= 80 < answer["pools"][-2]["p95_ms"]


@pytest.mark.parametrize(("requests", "target_ms", "expected"), [(3, 30, 1), (12, 20, 6), (74, 20, 37), (300, 10, 300)])
def test_a_burst_needs_exactly_its_share(size, requests, target_ms, expected):
    assert size(f"--target-ms {target_ms} --percentile 99.9 --json", log=burst(requests))[1]["instances"] == expected


def test_the_table_and_the_saved_config_keep_the_cards_and_whole_jobs(size, tmp_path):
    config = 'backend: "npu_ge" parameters { key: "device_ids" value { string_value: "4,5" } }\n'
    config += 'parameters { key: "instance_exec_blocks" value { string_value: "4" } }'
    status, text = size(f"--target-ms 20 --save {tmp_path / 'new.pbtxt'}", config, burst(6))
    assert status == 0 and "for p99 ≤ 20 ms: 12 (2 × 6" in text and "optimistic" in text
    assert [line.split()[-1] for line in text.splitlines() if line.split()[:1] in (["10"], ["12"])] == ["No", "Yes"]
    assert read_config(tmp_path / "new.pbtxt").slots == ((4, 6), (5, 6))


def test_a_pool_that_falls_behind_a_steady_rate_never_meets_the_target(size):
    answer = size("--rate 101 --service-ms 10 --target-ms 5000 --requests 500 --json")[1]
    assert (answer["instances"], answer["pools"][0]["overloaded"]) == (2, True)
    assert answer["pools"][0]["p99_ms"] < 5000


def test_an_empty_batching_block_merges_on_ge_as_it_does_with_the_largest_size_preferred(size):
    config = 'backend: "npu_ge" max_batch_size: 8 dynamic_batching { %s max_queue_delay_microseconds: 900 }'
    options = "--target-ms 12 --extra-row 0 --json"
    default, spelt = (size(options, config % field, burst(16))[1] for field in ("", "preferred_batch_size: 8"))
    assert default == spelt and (default["instances"], default["best"]["mean_batch"]) == (2, 8)


def test_a_target_out_of_reach_says_why(size):
    status, answer = size("--target-ms 5 --json", log=burst(3))
    assert (status, answer["instances"], len(answer["pools"])) == (1, None, 4)
    assert "service times alone give 10.0 ms" in answer["verdict"]
    assert "up to 2 instances" in size("--target-ms 10 --most-per-card 2", log=burst(3))[1]


@pytest.mark.parametrize(
    ("options", "log", "cause"),
    [
        ("--rate 5", None, "Say how long a request takes"),
        ("--rate 5 --output-token-ms 2", None, "no token counts"),
        ("--model other", burst(1), "no “other”"),
        ("", "arrival_s;service_ms\n0;1.200\n", "line 2: service_ms “1.200” is ambiguous"),
    ],
)
def test_unusable_input_is_one_line(size, options, log, cause):
    status, text = size(f"--target-ms 50 {options}", log=log)
    assert (status, text.count("\n")) == (2, 1) and cause in text

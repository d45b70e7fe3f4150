import json

import numpy as np
import pytest

from rankscope.assets import resource
from rankscope.errors import InputError
from rankscope.scheduling.recognise import kind_of, recognises
from rankscope.scheduling.serving import csv_traces
from rankscope.scheduling.serving.traces import read_trace

AZURE = "TIMESTAMP,ContextTokens,GeneratedTokens\n"
BURST = "Timestamp,Session ID,Elapsed time,Model,Request tokens,Response tokens,Total tokens,Log Type\n"
BURST += "5,s,2,ChatGPT,10,20,30,API log\n6,,9,GPT-4,10,0,10,API log\n9,,3,GPT-4,40,50,90,API log\n"
EPOCH = 1_700_000_000_000_000_001


def read(folder, name, content):
    (folder / name).write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
    workloads = read_trace(folder / name)
    assert kind_of(folder / name) == "trace"
    return workloads


def stamps(request, **times):
    return {"id": request, "timestamps": [{"name": name, "ns": EPOCH + ns} for name, ns in times.items()]}


def test_a_triton_trace_is_merged_by_id_and_split_by_model(tmp_path):
    entries = [
        {"id": 1, "model_name": "ensemble", "model_version": 1},
        stamps(1, REQUEST_START=0),
        {"id": 2, "model_name": "bert", "parent_id": 1},
        stamps(3, COMPUTE_END=9000),
        stamps(2, COMPUTE_END=700, REQUEST_START=1, QUEUE_START=100, COMPUTE_START=200),
        {"id": 2, "activity": "TENSOR_QUEUE_INPUT", "tensor": {"name": "x"}},
        {"id": 3, "model_name": "bert"},
        stamps(3, REQUEST_START=4101, COMPUTE_START=8000),
        {"id": 4, "model_name": "ge"},
        stamps(4, QUEUE_START=5),
    ]
    bert, ge = read(tmp_path, "trace.json", entries)
    assert (bert.name, list(bert.arrival_s * 1e9)) == ("bert", pytest.approx([0, 4001]))
    assert list(bert.service_s * 1e9) == pytest.approx([500, 1000])
    assert "1 request in 1000" in bert.notes[0]
    assert (ge.name, ge.service_s) == ("ge", None)


def test_a_perf_analyzer_export_has_a_workload_for_each_experiment(tmp_path):
    requests = [{"timestamp": EPOCH + at, "response_timestamps": [EPOCH + at + 1, EPOCH + at + 7]} for at in (50, 0)]
    experiments = [
        {"experiment": {"mode": "concurrency", "value": 1}, "requests": requests},
        {"experiment": {"mode": "request_rate", "value": 9}, "requests": [*requests, {"timestamp": EPOCH + 60}]},
    ]
    alone, loaded = read(tmp_path, "export.json", {"experiments": experiments})
    assert (alone.name, list(alone.arrival_s * 1e9)) == ("concurrency 1", pytest.approx([0, 50]))
    assert list(loaded.service_s * 1e9) == pytest.approx([7, 7, 7])
    assert ["overstate" in " ".join(each.notes) for each in (alone, loaded)] == [False, True]


@pytest.mark.parametrize("large_mb", [0, 4])
def test_burstgpt_leaves_out_failures_and_offers_each_model(tmp_path, monkeypatch, large_mb):
    monkeypatch.setattr(csv_traces, "LARGE_MB", large_mb)
    whole, *models = read(tmp_path, "burst.csv", BURST)
    assert (list(whole.arrival_s), list(whole.service_s), list(whole.output_tokens)) == ([0, 4], [2, 3], [20, 50])
    assert [(model.name, list(model.input_tokens)) for model in models] == [("ChatGPT", [10]), ("GPT-4", [40])]


@pytest.mark.parametrize("large_mb", [0, 4])
@pytest.mark.parametrize(
    "text",
    [
        AZURE + "2023-11-16 23:59:59.5000000,1200,7\r\n2023-11-17 00:00:01.0000000,30,8\r\n",
        AZURE + "2023-11-17 00:00:01+00:00,30,8\n2023-11-16 23:59:59.5+00:00,1200,7\n",
        "\ufeffMy trace\n\ngenerated tokens;timestamp;context tokens\n7;16.11.2023 23:59:59,5;1 200\n;;\n"
        "8;17.11.2023 00:00:01;30",
        AZURE + "11/16/2023 11:59:59.5 PM,1200,7\n11/17/2023 12:00:01 AM,30,8\n",
        AZURE + "2023/1/2 10:00:00,1200,7\n2023/1/2 10:00:01.5,30,8\n",
        AZURE + "01/02/2023 10:00:00,1200,7\n01/02/2023 10:00:01.5,30,8\n",
    ],
)
def test_azure_however_it_was_saved(tmp_path, monkeypatch, text, large_mb):
    monkeypatch.setattr(csv_traces, "LARGE_MB", large_mb)
    (trace,) = read(tmp_path, "azure.csv", text)
    assert (list(trace.arrival_s), list(trace.input_tokens), list(trace.output_tokens)) == (
        [0, 1.5],
        [1200, 30],
        [7, 8],
    )


def test_plain_arrivals_and_mooncake(tmp_path):
    (plain,) = read(tmp_path, "own.csv", "arrival_s,service_ms\n10,5\n10.5,20\n")
    assert (list(plain.arrival_s), list(plain.service_s)) == ([0, 0.5], [0.005, 0.02])
    lines = "".join(json.dumps({"timestamp": at, "input_length": 3, "output_length": 4}) + "\r\n\n" for at in (0, 250))
    for name in ("moon.jsonl", "moon.json"):
        assert list(read(tmp_path, name, lines)[0].arrival_s) == [0, 0.25]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", AZURE, "no requests"),
        ("a.csv", AZURE + "2023-11-16 10:00:00,1,1\n17:04.0,1,1", "line 3: TIMESTAMP “17:04.0” is not a date"),
        ("a.csv", AZURE + "01/02/2023 10:00,1,1\n02/02/2023 10:00,1,1", "line 3: .* day first or month first"),
        ("a.csv", AZURE + "2023-11-16 10:00:00,-1,1", "line 2: ContextTokens “-1”"),
        ("a.csv", AZURE + "2023-11-16 10:00:00,,1", "line 2: ContextTokens"),
        ("a.csv", "Concurrency,Inferences/Second\n1,2", "totals, not requests"),
        ("a.csv", "x,y\n1,2", "has no UTF-8 header"),
        (
            "a.jsonl",
            '{"timestamp": 0, "input_length": 1, "output_length": 1}\n{"timestamp": 1}',
            "line 2: input_length",
        ),
        ("a.jsonl", "\n\n{oops", "line 3: not valid JSON"),
        ("a.json", '[{"id": 1, "timestamps": [{"name": "QUEUE_START", "ns": NaN}]}]', r"\[0\]\.ns"),
        ("a.json", '{"experiments": [{"requests": [{"timestamp": 9, "response_timestamps": [1]}]}]}', "ends before"),
        ("a.json", "[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[-25:],
)
def test_a_bad_trace_is_refused_with_its_place(tmp_path, name, text, message):
    with pytest.raises(InputError, match=rf"{name}.*{message}"):
        read(tmp_path, name, text)


def test_real_traces(shared_data, monkeypatch):
    path = shared_data / "serving" / "azure_llm_2023_code.csv"
    (code,) = read_trace(path)
    assert (len(code), round(code.span_s, 1)) == (8819, 3435.9)
    monkeypatch.setattr(csv_traces, "LARGE_MB", 0)
    assert np.array_equal(read_trace(path)[0].arrival_s, code.arrival_s)
    (moon,) = read_trace(shared_data / "serving" / "mooncake_conversation_first2000.jsonl")
    assert "2,000 requests share 224" in moon.notes[0]


def test_the_examples_and_only_our_kinds_of_file_are_recognised(tmp_path):
    assert sorted(map(kind_of, resource("examples").glob("*.*"))) == ["config", "model", "plan"]
    others = {
        "job.yaml": "name: a\njobSpec:\n  image: b\n  tasks: []\ncommand: c",
        "job.json": '{"name": "a", "command": "b", "jobSpec": {"envs": [{"timestamp": 1}]}}',
        "trace.json": '{"traceEvents": [{"args": {"id": 1, "timestamps": []}}]}',
        "kernel_details.csv": "Name,Start Time(us)\n",
    }
    for name, text in others.items():
        (tmp_path / name).write_text(text)
    assert not any(map(recognises, [tmp_path, tmp_path / "absent.yaml", *tmp_path.iterdir()]))


def test_among_all_real_files_exactly_ours_are_recognised(shared_data):
    files = [path for path in shared_data.rglob("*") if path.is_file() and path.name != "SOURCES.txt"]
    assert {*filter(recognises, files)} == {path for path in files if path.parent.name in ("models", "serving")}


@pytest.mark.parametrize("large_mb", [0, 4])
def test_model_names_ignore_case_and_a_thousands_point_is_no_fraction(tmp_path, monkeypatch, large_mb):
    monkeypatch.setattr(csv_traces, "LARGE_MB", large_mb)
    workloads = read(tmp_path, "burst.csv", BURST + "12,,1,chatgpt,1,1,2,API log\n")
    assert [(each.name, len(each)) for each in workloads[1:]] == [("ChatGPT", 2), ("GPT-4", 1)]
    rows = "2023-11-16 18:17:03,4.808,1.000\n2023-11-16 18:17:04,30,10\n"
    (azure,) = read(tmp_path, "azure.csv", AZURE + rows)
    assert (azure.input_tokens.tolist(), azure.output_tokens.tolist()) == ([4808, 30], [1000, 10])
    with pytest.raises(InputError, match=r"line 3: ContextTokens “2\.000” is ambiguous: it is 2 if .* 2000 if"):
        read(tmp_path, "azure.csv", AZURE + "2023-11-16 18:17:03,30,10\n2023-11-16 18:17:04,2.000,10\n")


@pytest.mark.parametrize("large_mb", [0, 4])
@pytest.mark.parametrize(
    ("rows", "service_ms"),
    [
        ("0;1.200 0,5;950", [1200, 950]),
        ("0;1.200 0.5;950", [1.2, 950]),
        ("0;1,200 0,5;950", [1.2, 950]),
        ("0;1,200 0.5;950", [1200, 950]),
        ("0;1.200 1;1.200,5", [1200, 1200.5]),
        ("0;1.200 1;1.200.000", [1200, 1.2e6]),
        ("0;1,200.500 1;1,20,000", [1200.5, 120_000]),
        ("0;1.200,500 1;3", [1200.5, 3]),
        ("0,1.200 1,3.400", [1.2, 3.4]),
        ("0,1.234 1,950", [1.234, 950]),
        ("0;1.200 1;950", None),
        ("0;1.200 1;3.400", None),
        ("0;1,200 1;950", None),
        ("0,1.200 1,950", None),
        ("0.5;1.200 1,5;950", None),
    ],
)
def test_a_point_or_comma_is_read_as_the_file_uses_it_or_refused(tmp_path, monkeypatch, rows, service_ms, large_mb):
    monkeypatch.setattr(csv_traces, "LARGE_MB", large_mb)
    text = f"arrival_s{';' if ';' in rows else ','}service_ms\n" + rows.replace(" ", "\n")
    if service_ms is None:
        with pytest.raises(InputError, match=r"line 2: service_ms “1.200” is ambiguous: it is 1\.2 if .* 1200 if"):
            read(tmp_path, "own.csv", text)
    else:
        assert list(read(tmp_path, "own.csv", text)[0].service_s * 1000) == pytest.approx(service_ms)


@pytest.mark.parametrize("large_mb", [0, 4])
@pytest.mark.parametrize(
    "text",
    [
        "id,arrival_s,region,service_ms,note\na,0,eu,5,slow\nb,1.5,us,20\n",
        "id,arrival_s,service_ms\na,0,5\nb,1.5,20\nTotal,1.5,25\n",
        "arrival_s,ContextTokens,Elapsed time,Model,service_ms\n0,x,soon,,5\n1.5,,,,20\n",
        'arrival_ms,service_s,prompt\n0,0.005,"request tokens,\nContextTokens"\n1500,0.02,"1,5"\n',
        "timestamp,service_ms,status\n2024-05-01T10:00:00Z,5,200\n2024-05-01T10:00:01.5Z,20,200\n",
        "Arrival (s),Service (ms)\n0,5\nArrival (s),Service (ms)\n1.5,20\n",
    ],
)
def test_other_columns_are_ignored(tmp_path, monkeypatch, text, large_mb):
    monkeypatch.setattr(csv_traces, "LARGE_MB", large_mb)
    (own,) = read(tmp_path, "own.csv", text)
    assert (list(own.arrival_s), list(own.service_s)) == ([0, 1.5], [0.005, 0.02])
    (azure,) = read(tmp_path, "azure.csv", AZURE.strip() + ",Elapsed time,service_ms\n2023-11-16 18:17:03,3,1,n/a,")
    assert (azure.service_s, list(azure.input_tokens)) == (None, [3])


@pytest.mark.parametrize("text", ["{0}\r{0}\r", "{0}\r\n\r\n{0}", "[\n{0},\n{0}]"])
def test_mooncake_however_it_was_saved(tmp_path, text):
    request = '{"timestamp": 5, "input_length": 7, "output_length": 9}'
    assert read(tmp_path, "trace.jsonl", text.format(request))[0].output_tokens.tolist() == [9, 9]

import gzip
import inspect
import json
import shutil
import sqlite3
from contextlib import closing

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankscope import load_profile
from rankscope.diagnosis.views.call_stacks import call_stack, calling_line
from rankscope.errors import InputError
from rankscope.profiles.host import records
from rankscope.profiles.host.activity import HostActivity, host_activity
from rankscope.profiles.host.records import HostLayer, HostRecords, Launched, RecordedCalls
from tests.profiles.ascend import edit
from tests.profiles.trace_files import launched, span, step, write_trace

DB = "rank0_ascend_pt/ASCEND_PROFILER_OUTPUT/ascend_pytorch_profiler_0.db"


def stacks_of(path, rank=None):
    """The rank's kernels, its activity, and each kernel's stack."""
    profile = load_profile(path)
    rank = profile.ranks[0] if rank is None else rank
    kernels, activity = profile.kernels.of_rank(rank), host_activity(profile, rank)
    launches = activity.launches_of(kernels.start, kernels.end).tolist()
    return kernels, activity, [call_stack(activity, row) if row >= 0 else [] for row in launches]


def names(stack):
    return [frame.name for frame in stack]


def innermost_operator(stack):
    return next(frame for frame in stack if frame.layer == HostLayer.FRAMEWORK)


@given(st.recursive(st.just([]), lambda inner: st.lists(inner, max_size=4), max_leaves=30), st.randoms())
def test_calls_in_any_order_nest_as_they_were_made(tree, random):
    made, clock = [], 0

    def call(children, callers):
        nonlocal clock
        made.append(own := {"start": clock, "name": len(made), "callers": callers})
        for each in children:
            call(each, [own["name"], *callers])
        own["end"] = clock = clock + 2

    call(tree, [])
    shuffled = random.sample(made, len(made))
    columns = {key: [each[key] for each in shuffled] for key in ("start", "end", "name")}
    calls = RecordedCalls.of(len(made), thread=1, layer=0, **columns)
    activity = HostActivity(HostRecords(calls, [str(each) for each in range(len(made))], Launched.of()))
    for row, name in enumerate(activity.calls.name):
        assert activity.calls.name[activity.around(row)].tolist() == [name, *made[name]["callers"]]
        assert activity.calls.depth[row] == len(made[name]["callers"])


def test_neighbours_that_overlap_by_rounding_stay_side_by_side():
    calls = RecordedCalls.of(4, start=[0, 99, 99, 150], end=[100, 200, 120, 160], name=0, thread=1, layer=0)
    activity = HostActivity(HostRecords(calls, ["call"], Launched.of()))
    assert (activity.calls.depth.tolist(), activity.calls.parent.tolist()) == ([0, 0, 1, 1], [-1, -1, 1, 1])


def test_kernels_that_start_together_on_two_streams_keep_their_own_launches(tmp_path):
    events = [step(1, 0, 500), span("cpu_op", "aten::mm", 9, 4), span("cpu_op", "aten::relu", 19, 4)]
    events += [*launched("long", 10, 100, 50), *launched("short", 20, 100, 5)]
    events.append(span("kernel", "early", 30, 5, {"correlation": 1}, pid=0, tid=7))
    kernels, _, stacks = stacks_of(write_trace(tmp_path / "trace.json", events, world_size=1))
    by_length = dict(zip(kernels.duration[1:].tolist(), map(names, stacks[1:]), strict=True))
    assert stacks[0] == []
    assert by_length == {
        50_000: ["cudaLaunchKernel", "aten::mm", "ProfilerStep#1"],
        5_000: ["cudaLaunchKernel", "aten::relu", "ProfilerStep#1"],
    }


def test_odd_arguments_cost_only_their_own_call_its_stack(tmp_path):
    odd = {"Call stack": ["a"], "Sequence number": "x"}
    huge = {"Call stack": "model.py(7): forward;train.py(1): main", "Sequence number": 2**70}
    events = [span("cpu_op", "aten::mm", 9, 4, odd), span("cpu_op", "aten::relu", 19, 4, huge)]
    events += [*launched("first", 10, 100, 5), *launched("second", 20, 110, 5)]
    stacks = stacks_of(write_trace(tmp_path / "trace.json", events, world_size=1))[2]
    assert list(map(calling_line, stacks)) == ["", "model.py(7): forward"]


def test_msmonitors_lines_link_a_kernel_to_its_launch(tmp_path):
    lines = [
        {"kind": "Kernel", "name": "MatMul", "startNs": 5000, "endNs": 6000, "correlationId": 9},
        {"kind": "Kernel", "name": "Add", "startNs": 7000, "endNs": 8000},
        {"kind": "NodeAPI", "name": "launch", "startNs": 100, "endNs": 120, "correlationId": 9},
        {"kind": "AclAPI", "name": "aclnnMatmul", "startNs": 90, "endNs": 150},
    ]
    (tmp_path / "msmonitor_1_20250101000000000_0.jsonl").write_text("\n".join(map(json.dumps, lines)))
    assert list(map(names, stacks_of(tmp_path)[2])) == [["launch", "aclnnMatmul"], []]


def test_a_file_that_is_gone_or_too_large_says_so(tmp_path, monkeypatch):
    profile = load_profile(
        path := write_trace(tmp_path / "trace.json", launched("a", 1, 5, 5) + launched("b", 2, 15, 5))
    )
    monkeypatch.setattr(records, "MAX_HOST_CALLS", 1)
    with pytest.raises(InputError, match="over 1 host calls"):
        host_activity(profile, 0)
    path.unlink()
    with pytest.raises(InputError, match="no longer there"):
        host_activity(profile, 0)


def test_a_real_backward_operator_leads_to_the_function_that_ran_its_forward(tmp_path):
    torch = pytest.importorskip("torch")
    weight = torch.ones(8, 8, requires_grad=True)

    def project():
        return weight @ weight

    with torch.profiler.profile(activities=[torch.profiler.ProfilerActivity.CPU], with_stack=True) as recording:
        project().sum().backward()
    recording.export_chrome_trace(str(tmp_path / "trace.json"))
    stack = next(each for each in stacks_of(tmp_path / "trace.json")[2] if "MmBackward" in each[0].name)
    assert "aten::mm" in names(frame for frame in stack if frame.forward)
    assert calling_line(stack).endswith(f"test_activity.py({inspect.getsourcelines(project)[1]}): project")


def test_ascends_queue_leads_to_the_operator_that_the_profiler_links(shared_data):
    folder = shared_data / "ascend/ddp2-db-level1"
    with closing(sqlite3.connect((folder / DB).as_uri() + "?immutable=1", uri=True)) as db:
        linked = dict(
            db.execute(
                "SELECT TASK.startNs, CAST(api.startNs AS INTEGER) FROM TASK"
                " JOIN COMPUTE_TASK_INFO USING (globalTaskId) JOIN CONNECTION_IDS AS link USING (connectionId)"
                " JOIN PYTORCH_API AS api ON api.connectionId = link.id AND api.type = 50001"
            )
        )
    kernels, activity, stacks = stacks_of(folder)
    found = [int(activity.calls.start[innermost_operator(each).row]) for each in stacks]
    assert len(linked) > 180 and linked.items() <= dict(zip(kernels.start.tolist(), found, strict=True)).items()
    gradient = next(each for each in stacks if "ConvolutionBackward0" in names(each))
    assert calling_line(gradient).endswith("torchvision/models/alexnet.py(48): forward")


@pytest.mark.parametrize("name", ["trace-view-only/rank0_ascend_pt/ASCEND_PROFILER_OUTPUT", "trace-view-2024"])
def test_a_trace_view_leads_to_the_operator_that_its_own_arrows_name(shared_data, name):
    path = shared_data / "field" / name / "trace_view.json"
    tails = (each for each in json.loads(path.read_bytes()) if each.get("cat") == "async_npu" and each["ph"] == "s")
    linked = {each["id"]: int(each["ts"].replace(".", "")) for each in tails}  # the id is the kernel's start
    kernels, activity, stacks = stacks_of(path)
    found = [int(activity.calls.start[innermost_operator(each).row]) for each in stacks]
    assert len(found) > 180 and found == [linked[start] for start in kernels.start.tolist()]


def test_backward_operators_are_paired_as_the_traces_own_arrows_pair_them(shared_data):
    path = shared_data / "pytorch/format_variants/nccl_2024_a100.json.gz"
    trace = json.loads(gzip.decompress(path.read_bytes()))
    flows = [each for each in trace["traceEvents"] if each.get("cat") == "fwdbwd"]
    tails, heads = ({each["id"]: each["ts"] for each in flows if each["ph"] == phase} for phase in "sf")
    profile = load_profile(path)
    calls = host_activity(profile, profile.ranks[0]).calls
    backward = np.flatnonzero(calls.forward >= 0)
    start = (calls.start - trace.get("baseTimeNanoseconds", 0)) / 1000
    keys = sorted(heads.keys() & tails.keys())
    nearest = [backward[np.abs(start[backward] - heads[key]).argmin()] for key in keys]
    assert len(keys) > 500
    assert start[calls.forward[nearest]] == pytest.approx([tails[key] for key in keys], abs=0.01, rel=0)


@pytest.mark.parametrize("name", ["field/nsight-2gpu", "pytorch/hta_2of128_sampled", "ascend/ddp2-db-level0"])
def test_every_known_launch_is_found_inside_an_operator(shared_data, name):
    profile = load_profile(shared_data / name)
    kernels, activity = profile.kernels.of_rank(profile.ranks[-1]), host_activity(profile, profile.ranks[-1])
    kernels = kernels.take(kernels.launch > 0)
    launches = activity.launches_of(kernels.start, kernels.end)
    assert len(kernels) > 100 and (activity.calls.start[launches] == kernels.launch).all()
    for row in launches[::25].tolist():
        assert innermost_operator(call_stack(activity, row))


def test_a_database_without_the_frameworks_tables_still_has_its_launches(shared_data, tmp_path):
    path = shutil.copyfile(shared_data / "ascend/ddp2-db-level1" / DB, tmp_path / "ascend_pytorch_profiler_0.db")
    edit(path, "DROP TABLE PYTORCH_CALLCHAINS; DROP TABLE CONNECTION_IDS")
    assert {stack[0].name for stack in stacks_of(path)[2]} == {"launch"}
    edit(path, "DROP TABLE PYTORCH_API")
    assert {each.layer for each in stacks_of(path)[1].layers} == {HostLayer.RUNTIME}

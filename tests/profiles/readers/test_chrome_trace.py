"""Times, damage, limits and cancellation, whatever the events mean."""

import codecs
import gzip
import json
import tracemalloc

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankscope import load_profile
from rankscope.errors import Cancelled, InputError
from rankscope.files import streams as unpacking
from rankscope.profiles.readers.chrome_trace import events
from rankscope.profiles.readers.chrome_trace.events import EventStream, nanoseconds
from rankscope.progress import Progress
from tests.profiles.trace_files import BASE_NS, launched, span, step, write_trace

EVENTS = [step(1, 0, 9000), *(event for at in range(1, 41) for event in launched(f"k{at}", 100 * at, 100 * at + 5, 50))]
AWKWARD_TEXT = st.lists(st.sampled_from(['"', "\\", "}, {", "]", "{", "},{", "é", "核", "\n", "a"])).map("".join)


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("streams") / "trace.json"


@pytest.fixture
def trace(tmp_path):
    return write_trace(tmp_path / "trace.json", EVENTS, world_size=1)


def streamed(path, piece_bytes):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(unpacking, "PIECE_BYTES", piece_bytes)
        stream = EventStream(path, Progress())
        return [event.name for batch in stream for event in batch], stream


@pytest.mark.parametrize(
    ("written", "base"),
    [
        ("1768554939949735.405", None),
        ('"1768554939949735.405"', None),
        ("1768554939949735405", None),
        ("1365627949735.405", BASE_NS),
        ('"1365627949735.405"', str(BASE_NS)),
        ("1768554939949735.405", BASE_NS),
    ],
)
def test_every_nanosecond_of_a_time_is_kept(tmp_path, written, base):
    path = write_trace(tmp_path / "trace.json", [span("kernel", "k", "TIME", "0.011")], baseTimeNanoseconds=base)
    path.write_text(path.read_text().replace('"TIME"', written))
    kernels = load_profile(path).kernels
    assert (kernels.start.tolist(), kernels.duration.tolist()) == ([1768554939949735405], [11])


@given(st.lists(st.integers(0, 2**61) | st.integers(0, 2**52)), st.sampled_from(["%d.%03d", '"%d.%03d"']))
def test_microseconds_become_nanoseconds_exactly(times, form):
    assert nanoseconds([msgspec.Raw((form % divmod(each, 1000)).encode()) for each in times]).tolist() == times


@given(st.lists(AWKWARD_TEXT, max_size=12), st.integers(16, 400), st.sampled_from([None, 2]), st.booleans())
def test_the_events_do_not_depend_on_where_the_pieces_end(scratch, names, piece_bytes, indent, packed):
    listed = [span("cpu_op", name, 1, 1, {"nested": [{"a": name}, {"b": [1e-7, True]}]}) for name in names]
    content = {"traceEvents": listed, "after": [{"ph": "X"}, {"ph": "X"}], "baseTimeNanoseconds": 7}
    text = json.dumps(content, indent=indent, ensure_ascii=False).encode()
    scratch.write_bytes(gzip.compress(text) if packed else text)
    found, stream = streamed(scratch, piece_bytes)
    assert (found, stream.warnings, stream.header.base_ns) == (names, [], 7)


@given(st.data())
def test_a_cut_anywhere_keeps_every_whole_event(scratch, data):
    pieces = [json.dumps(span("cpu_op", f"op{at}", 1, 1, {"in": [{"a": 1}, {"b": 2}]})) for at in range(8)]
    text = ", ".join(pieces)
    kept = text[: data.draw(st.integers(0, len(text)))]
    scratch.write_text('{"traceEvents": [' + kept)
    found, stream = streamed(scratch, data.draw(st.integers(16, 2000)))
    assert found == [f"op{at}" for at, piece in enumerate(pieces) if piece in kept]
    assert stream.cut_off


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.replace(b"\n", b"\r\n"),
        lambda text: json.dumps(json.loads(text), separators=(",", ":"), sort_keys=True).encode(),
        lambda text: json.dumps(json.loads(text, parse_int=float)).encode(),
        lambda text: gzip.compress(text[:999]) + gzip.compress(text[999:]),
        lambda text: text.replace(b'"correlation": 300', b'"occupancy": NaN, "correlation": 300'),
        lambda text: text.replace(b'"k3"', b'"k3\t\xff"'),
    ],
    ids=["bom and crlf", "compact", "floats", "two gzip members", "nan", "raw bytes"],
)
def test_other_ways_of_saving_give_the_same_kernels(trace, save):
    clean = load_profile(trace).kernels
    trace.write_bytes(save(trace.read_bytes()))
    assert load_profile(trace).kernels.frame().equals(clean.frame())


@pytest.mark.parametrize(("good", "bad"), [(b'"k3"', b'"k"3"'), (b'"ts": 305', b'"ts": "soon"')])
def test_a_damaged_event_is_skipped_and_counted(trace, good, bad):
    trace.write_bytes(trace.read_bytes().replace(good, bad))
    profile = load_profile(trace)
    assert len(profile.kernels) == 39
    assert profile.warnings == [f"{trace}: 1 damaged events were skipped"]


@pytest.mark.parametrize("content", [b"", b"<html>", b"\x1f\x8bnot gzip", b'{"traceEvents": []}', b"[" * 100_000])
def test_an_unreadable_file_costs_only_its_own_rank(trace, content):
    (bad := trace.with_name("rank1.pt.trace.json")).write_bytes(content)
    profile = load_profile(trace.parent)
    assert (profile.ranks, profile.missing_ranks) == ([0], (1,))
    assert str(bad) in profile.warnings[0]


def test_a_file_past_the_limit_is_refused_from_its_first_part(tmp_path, monkeypatch):
    line = json.dumps(step(1, 0, 1)).encode() + b","
    path = tmp_path / "rank0.pt.trace.json.gz"
    path.write_bytes(gzip.compress(b'{"traceEvents": [' + line * (40 * 2**20 // len(line)), 1))
    monkeypatch.setattr(unpacking, "MAX_UNPACKED_BYTES", 32 * 2**20)
    monkeypatch.setattr(unpacking, "_SAMPLE_BYTES", 2**20)
    read = []
    with pytest.raises(InputError):
        for piece in unpacking.pieces(path):
            read.append(len(piece))
    assert sum(read) < 16 * 2**20
    with pytest.raises(InputError, match=r"rank0.*the limit for a trace"):
        load_profile(tmp_path)


def test_an_endless_event_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(events, "MAX_EVENT_BYTES", 2**18)
    with pytest.raises(InputError, match="has an event of over"):
        load_profile(write_trace(tmp_path / "trace.json", [span("kernel", "k" * 2**20, 1, 1)]))


def test_memory_stays_far_below_the_size_of_the_file(trace):
    load_profile(trace)
    padded = [span("kernel", "gemm", at, 1, {"correlation": at, "stack": "x" * 1000}) for at in range(20_000)]
    write_trace(trace, padded)
    tracemalloc.start()
    try:
        assert len(load_profile(trace).kernels) == 20_000
        assert tracemalloc.get_traced_memory()[1] < trace.stat().st_size / 3
    finally:
        tracemalloc.stop()


def test_reading_can_be_cancelled_within_a_file(trace, monkeypatch):
    monkeypatch.setattr(unpacking, "PIECE_BYTES", 512)
    progress = Progress()
    batches = iter(EventStream(trace, progress))
    next(batches)
    progress.cancel()
    with pytest.raises(Cancelled):
        next(batches)

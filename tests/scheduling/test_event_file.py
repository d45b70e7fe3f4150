import json
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rankscope.errors import InputError
from rankscope.scheduling import DistributedTaskScheduler, EventFile, EventLog
from rankscope.scheduling.monitor.boards import DONE, FAILED, PENDING, RUNNING, STATES, STOPPED, TaskState
from rankscope.scheduling.monitor.recording import Player, RecordedEvents
from rankscope.scheduling.monitor.wording import STATE_NAMES
from rankscope.scheduling.recognise import kind_of
from tests.scheduling.support import board_of, make_pool


def record(path, label="量化\n“a”"):
    """Three waves on a pool, of which the second fails. Returns the events as they happened."""
    log = EventLog()
    with EventFile(path) as file:

        def listener(event):
            log(event), file(event)

        scheduler = DistributedTaskScheduler(pool=make_pool(1, 2, listener=listener), listener=listener)
        for text in ("1", "x", "2"):
            scheduler.submit(int, (text,), dependencies=["m"], label=label + text)
        scheduler.run()
    return log.read()[0]


def read(path):
    (recording := RecordedEvents(path)).read_more()
    return recording


def test_every_state_has_its_name_whatever_the_order_of_the_names():
    assert {state.name.lower() for state in TaskState} == set(STATE_NAMES)
    assert [STATES[state] for state in (PENDING, FAILED, STOPPED)] == ["pending", "failed", "stopped"]


def test_events_come_back_as_they_were_and_replay_both_ways(tmp_path):
    happened, recording = record(path := tmp_path / "new" / "run.log"), read(path)
    assert [(type(each), each[1:]) for each in recording.events] == [(type(each), each[1:]) for each in happened]
    assert (kind_of(path), recording.header["version"], recording.is_live) == ("events", 1, False)
    assert "1 of 3 tasks are done.\n量化\n“a”x failed: invalid literal" in recording.status()[0]
    player, first_start = Player(recording), board_of(path).starts[0]
    for moment, states in ((1e9, [DONE, FAILED, PENDING]), (first_start, [RUNNING, PENDING, PENDING])):
        player.move_to(moment, 60)
        assert list(player.board.states) == states


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.floats(0, 1), max_size=6))
def test_a_file_that_grows_by_any_bytes_gives_the_same_events(tmp_path_factory, shares):
    record(whole := tmp_path_factory.mktemp("growing") / "whole")
    header, _, rest = whole.read_bytes().partition(b"\n")
    (path := whole.with_name("growing")).write_bytes(header + b"\n")
    recording, expected, written = read(path), read(whole).events, 0
    for cut in [*sorted(round(share * len(rest)) for share in shares), len(rest)]:
        with path.open("ab") as file:
            written += file.write(rest[written:cut])
        recording.read_more()
        assert recording.events == expected[: rest[: cut + 1].count(b"\n")]
    assert recording.events == expected


def test_a_run_without_an_end_is_live_only_while_its_process_may_be(tmp_path):
    record(path := tmp_path / "run.jsonl")
    header, *lines = path.read_text().splitlines()
    lines = lines[: 1 + next(at for at, line in enumerate(lines) if "task_started" in line)]
    for change, words, state in (
        ({}, "Following the run live", RUNNING),
        ({"started": 0}, "ended before the run did", STOPPED),
        ({"host": "elsewhere"}, "may have died", RUNNING),
    ):
        path.write_text("\n".join([json.dumps(json.loads(header) | change), *lines, '{"event": "task_fin']))
        os.utime(path, (1, 1))
        assert words in read(path).status()[0] and board_of(path).states[0] == state


def test_later_additions_are_passed_over_but_a_later_version_or_damage_is_named(tmp_path):
    happened, text = record(path := tmp_path / "run.jsonl"), path.read_text()
    path.write_text(text.replace('"time"', '"new": 1, "time"') + '{"event": "new_kind"}\n')
    assert len(read(path).events) == len(happened)
    for changed, message in (
        (text.replace('"version": 1', '"version": 2'), "version 2 needs a newer"),
        (text.replace('"slot": 0', '"slot": "x"'), "line 2: is not an event"),
        (text.replace('"state": "done"', '"state": "odd"'), r"line \d+: is not an event"),
        (text.replace('"task_submitted"', '"gone"'), r"line \d+: is not an event"),
        (text + "[]\n", r"line \d+: is not an event"),
    ):
        path.write_text(changed)
        with pytest.raises(InputError, match=message):
            read(path)


def test_a_new_run_replaces_old_events_and_no_other_file(tmp_path):
    record(path := tmp_path / "run.jsonl")
    following = read(path)
    record(path, "again")
    following.read_more()
    assert following.replaced and [task.label for task in board_of(path).tasks] == ["again1", "againx", "again2"]
    path.write_text("tasks: []")
    with pytest.raises(InputError, match="is not replaced"):
        record(path)
    assert path.read_text() == "tasks: []"

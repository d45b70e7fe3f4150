from hypothesis import given
from hypothesis import strategies as st

from rankscope.jobs.service.paging import LogCursor, every_row, log_lines


@given(
    st.lists(st.lists(st.sampled_from(["", "a", "b"]), max_size=30), max_size=6),
    st.lists(st.integers(1, 9), min_size=1, max_size=5),
    st.sampled_from(["empty", "unchanged", "always"]),
)
def test_a_growing_log_comes_once_whatever_the_page_sizes_and_the_last_marker(bursts, sizes, last_marker):
    log, read, cursor, calls = [], [], LogCursor(), []

    def fetch(marker):
        calls.append(marker)
        start = int(marker or 0)
        end = min(len(log), start + sizes[len(calls) % len(sizes)])
        at_end = {"empty": "", "unchanged": marker, "always": str(end)}[last_marker]
        return {"logs": log[start:end], "nextMarker": str(end) if end < len(log) else at_end}

    for burst in bursts:
        log += burst
        while True:
            lines, cursor = log_lines(fetch, cursor)
            read += lines
            if not cursor.more:
                break
        assert read == log


def test_empty_pages_in_the_middle_of_a_log_are_passed():
    pages = {"": (["a"], "1"), "1": ([], "2"), "2": (None, "3"), "3": (["b"], "")}
    lines, cursor = log_lines(lambda at: {"logs": pages[at][0], "nextMarker": pages[at][1]}, LogCursor())
    assert (lines, cursor.more) == (["a", "b"], False)


def test_a_marker_that_never_settles_ends_the_reading():
    lines, cursor = log_lines(lambda at: {"logs": [], "nextMarker": at + "x"}, LogCursor())
    assert (lines, cursor.more) == ([], False)


@given(st.integers(0, 40), st.integers(1, 7), st.integers(1, 5), st.integers(-9, 9))
def test_jobs_that_come_and_go_between_pages_hide_no_other(count, size, when, change):
    jobs = [{"jobId": str(number)} for number in range(count)]
    lasting, calls = jobs[max(0, -change) :], []

    def fetch(page):
        calls.append(page)
        if len(calls) == when + 1:
            jobs[:] = [{"jobId": f"new{number}"} for number in range(change)] + lasting
        return {"jobs": jobs[(page - 1) * size : page * size], "totalCount": len(jobs)}

    listed = [row["jobId"] for row in every_row(fetch, "jobs", "jobId")]
    assert len(listed) == len(set(listed))
    assert set(listed) >= {row["jobId"] for row in lasting}

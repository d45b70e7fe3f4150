"""Reading the service's paged lists and logs so that nothing is lost and nothing comes twice.

Lists go by page number, so a job that is created or deleted meanwhile shifts the later pages. Logs go by marker, and
the last page has none after it, so it is read again as it grows:

    marker "100" gives [a, b]      new: a, b
    marker "100" gives [a, b, c]   new: c
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rankscope.i18n import tr
from rankscope.jobs.service.replies import Raw, number, rows, text
from rankscope.jobs.service.transport import ServiceError

MAX_PAGES = 1000
MAX_PASSES = 3
EMPTY_PAGE_TRIES = 3
LOG_PAGES_PER_READ = 20
MAX_EMPTY_LOG_PAGES = 50  # in a row, each with a new marker: a marker that only tells the time would never end


@dataclass(frozen=True)
class LogCursor:
    """How far a pod's log has been read."""

    marker: str = ""
    seen: tuple[str, ...] = ()  # the lines from the marker on that were given out already
    more: bool = False  # whether further pages are waiting already


def every_row(fetch: Callable[[int], Raw], key: str, *identity: str) -> Iterator[Raw]:
    """Every row once, although the service may cap the page size, ignore paging, or change the list meanwhile."""
    given: set[str] = set()
    for _ in range(MAX_PASSES):
        totals: set[float] = set()
        met: set[str] = set()
        for page, total in _one_pass(fetch, key):
            totals |= {total} if total else set()
            for raw in page:
                met.add(name := text(raw, *identity))
                if name not in given:
                    given.add(name)
                    yield raw
        if len(totals) <= 1 and len(met) >= max(totals, default=0):
            return


def _one_pass(fetch: Callable[[int], Raw], key: str) -> Iterator[tuple[list[Raw], float | None]]:
    count, total, before = 0, None, None
    for position in range(1, MAX_PAGES + 1):
        for _ in range(EMPTY_PAGE_TRIES):
            reply = fetch(position)
            page, told = rows(reply, key), number(reply, "totalCount")
            total = told or total
            if page or (not total and (told == 0 or position > 1)):
                break
        yield page, total
        count += len(page)
        if not page or count >= (total or float("inf")) or (page == before and not total):
            return
        before = page
    raise ServiceError(tr("The list is longer than {count:,} pages.").format(count=MAX_PAGES), uncertain=False)


def log_lines(fetch: Callable[[str], Raw], cursor: LogCursor) -> tuple[list[str], LogCursor]:
    """The lines after `cursor`, some pages at a time, and where to go on from."""
    lines: list[str] = []
    full = empty = 0
    while full < LOG_PAGES_PER_READ and empty < MAX_EMPTY_LOG_PAGES:
        # A page that the one before announced, or a reply without any list, is doubted when it is empty.
        for _ in range(EMPTY_PAGE_TRIES):
            reply = fetch(cursor.marker)
            page, marker = _entries(reply), text(reply, "nextMarker")
            last = marker in ("", cursor.marker)
            if page or not last or not (cursor.more or cursor.seen or "logs" not in reply):
                break
        within = cursor.seen[: len(page)] == page  # a page may also come back shorter than before
        lines += () if within else page[_overlap(cursor.seen, page) :]
        if last:
            return lines, LogCursor(cursor.marker, cursor.seen if within else page)
        cursor = LogCursor(marker, cursor.seen[len(page) :] if within else (), more=True)
        full, empty = (full + 1, 0) if page else (full, empty + 1)
    return lines, LogCursor(cursor.marker, cursor.seen, more=not empty)


def _entries(reply: Raw) -> tuple[str, ...]:
    logs = reply.get("logs")
    if isinstance(logs, str):
        return tuple(logs.removesuffix("\n").split("\n")) if logs else ()
    return tuple("" if each is None else str(each) for each in logs) if isinstance(logs, list) else ()


def _overlap(seen: tuple[str, ...], page: tuple[str, ...]) -> int:
    """How many lines at the start of a page were read before, whether the page has grown or slid."""
    for start in range(max(0, len(seen) - len(page)), len(seen)):
        if seen[start] == page[0] and seen[start:] == page[: len(seen) - start]:
            return len(seen) - start
    return 0

"""Finds the events in one log.

Tracebacks of many ranks may be interleaved line by line. Whatever stands before the word "Traceback" is taken as that
process's prefix, and the lines that start with it belong to that traceback, so no launcher needs to be known:

    node-1: [rank9]: Traceback (most recent call last):
    node-0: [rank2]: Traceback (most recent call last):
    node-1: [rank9]:   File "train.py", line 40, in step
    node-1: [rank9]: ValueError: no labels
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from rankscope.logs import messages, prefixes
from rankscope.logs.events import LogEvent, Symptom
from rankscope.progress import Progress

BLOCK_CHARS = 1 << 16  # a block without a marker is passed over whole
MAX_LINE_CHARS = 4000
MAX_MESSAGE_CHARS = 600
MAX_FRAMES = 200
MAX_TRACEBACK_GAP = 20_000  # lines of other processes between two lines of one traceback
MAX_EVENTS_ALIKE = 8  # per rank and symptom: the first, and the latest of the rest

_TRACEBACK = "Traceback (most recent call last):"
_MARKERS = (_TRACEBACK, "Exception ignored", "(local_rank:", *messages.MARKERS)
_FRAME = re.compile(r'\s*File "(.*)", line (\d+), in (.*)')
_EXCEPTION = re.compile(
    r"((?:\w+\.)*_?(?:[A-Z]\w*)?(?:Error|Exception|Interrupt|Exit|Iteration|Timeout)|(?:\w+\.)+[A-Z]\w+)(?::|\s*$)"
)
_ANY_EXCEPTION = re.compile(r"([A-Z][a-z]\w+)(?::|\s*$)")
_TABLE_ROW = re.compile(r"  (time|host|rank|exitcode) +: (\S+)(?: \(local_rank: (\d{1,4})\))?")
_WORLD_SIZE = re.compile(r"(?:world_size|WORLD_SIZE|world size)[\"']?(?: ?[=:] ?| \.{3,} )[\"']?(\d{1,6})\b")
_NCCL_INIT = re.compile(r"([\w.-]+):\d+:\d+ \[\d+\] NCCL INFO .{0,40}comm 0x\w+ rank (\d{1,6}) n[rR]anks (\d{1,6})")


@dataclass
class _Traceback:
    event: LogEvent
    last_line: int
    ignored: bool  # Python printed it and went on
    frames: list[str] = field(default_factory=list)


@dataclass
class ScannedLog:
    source: str
    events: list[LogEvent] = field(default_factory=list)
    ranks: set[int] = field(default_factory=set)  # that wrote to it
    hosts: dict[int, str] = field(default_factory=dict)
    world_size: int = 0
    lines: int = 0


class _Scanner:
    def __init__(self, source: str) -> None:
        self.log = ScannedLog(source)
        self._open: dict[str, _Traceback] = {}  # by prefix
        self._prefix_lengths: Counter[int] = Counter()
        self._ignoring: set[int | None] = set()
        self._row: dict[str, str] = {}
        self._alike: dict[tuple[int | None, Symptom], list[LogEvent]] = {}
        self._largest_communicator = 0

    def read_block(self, block: str) -> None:
        block = prefixes.without_colours(block)
        first = self.log.lines + 1
        self.log.lines += block.count("\n")
        self._note_ranks(block)
        markers = [marker for marker in _MARKERS if marker in block]
        if not (markers or self._open or self._row or "  host " in block):
            return
        lines = block.split("\n")
        for at, line in enumerate(lines):
            if len(line) > MAX_LINE_CHARS or "\r" in line:  # a progress bar redraws itself on one line
                line = line.rstrip("\r").rpartition("\r")[2][:MAX_LINE_CHARS]
            if self._open and self._continues_traceback(line, first + at):
                continue
            if " : " in line and (row := _TABLE_ROW.search(line)):
                self._read_table_row(row, line, first + at)
            elif marker := next((marker for marker in markers if marker in line), None):
                if line.rstrip().endswith("timeout:"):  # wrapped
                    line += " " + "".join(lines[at + 1 : at + 2]).strip()[:MAX_LINE_CHARS]
                self._read_line(line, marker, first + at)
        for prefix, traceback in list(self._open.items()):
            if self.log.lines - traceback.last_line > MAX_TRACEBACK_GAP:
                self._close(prefix)

    def finish(self) -> ScannedLog:
        log = self.log
        log.events = sorted((each for alike in self._alike.values() for each in alike), key=lambda each: each.line)
        named = prefixes.rank_of_log(log.source)
        if named is not None and log.ranks <= {named}:
            log.ranks.add(named)
            for event in log.events:
                event.rank = named if event.rank is None and event.local_rank is None else event.rank
        return log

    def _note_ranks(self, block: str) -> None:
        self.log.ranks.update(map(int, set(prefixes.TORCH_RANK.findall(block))))
        if "orld" in block or "WORLD" in block:
            self.log.world_size = max([self.log.world_size, *map(int, _WORLD_SIZE.findall(block))])
        if "NCCL INFO" not in block:
            return
        # In the largest communicator, ranks are global.
        for line in block.split("\n"):
            if "anks " in line and (found := _NCCL_INIT.search(line[:400])):
                if (size := int(found[3])) > self._largest_communicator:
                    self._largest_communicator = size
                    self.log.hosts.clear()
                if size == self._largest_communicator:
                    self.log.hosts.setdefault(int(found[2]), found[1])
                    self.log.world_size = max(self.log.world_size, size)

    def _event(self, symptom: Symptom, line: str, start: int, number: int) -> LogEvent:
        """`start` is where the process's own words begin, at the latest."""
        prefix, source = line[:start], self.log.source
        begin = max((found.end() for found in prefixes.TORCH_RANK.finditer(prefix)), default=0)
        event = LogEvent(symptom, source, number, line[begin:].lstrip(": ").rstrip(), prefixes.rank_in(prefix))
        event.host, event.time = prefixes.host_in(prefix), prefixes.time_in(line)
        event.local_rank = prefixes.local_rank_in(prefix, source)
        return event

    def _keep(self, event: LogEvent) -> None:
        if event.is_consequence or event.symptom is Symptom.WATCHDOG_STUCK:
            messages.read_communication(event)
        event.message = event.message[:MAX_MESSAGE_CHARS]
        writer = next((each for each in (event.rank, event.group_rank, event.local_rank) if each is not None), None)
        alike = self._alike.setdefault((writer, event.symptom), [])
        alike.append(event)
        if len(alike) > MAX_EVENTS_ALIKE:
            del alike[1]

    def _read_line(self, line: str, marker: str, number: int) -> None:
        start = line.index(marker)
        event = self._event(Symptom.EXCEPTION, line, start, number)
        if marker == _TRACEBACK:
            prefix = prefixes.without_times(line[:start])
            if (own := prefix.rfind("[rank")) > 0 and "[rank" in prefix[:own]:
                prefix = prefix[own:]
            self._prefix_lengths[len(prefix)] += prefix not in self._open
            self._open[prefix] = _Traceback(event, number, event.rank in self._ignoring)
            self._ignoring.discard(event.rank)
        elif marker == "Exception ignored":
            self._ignoring.add(event.rank)
        elif symptom := messages.symptom_of(line):
            event.symptom = symptom
            self._keep(event)
        elif messages.read_ending(event):
            self._keep(event)

    def _continues_traceback(self, line: str, number: int) -> bool:
        if _TRACEBACK in line:
            return False
        plain = prefixes.without_times(line[:200]) + line[200:]
        lengths = sorted(self._prefix_lengths, reverse=True)
        prefix = next((plain[:length] for length in lengths if plain[:length] in self._open), None)
        if prefix is None:
            return False
        traceback, body = self._open[prefix], plain[len(prefix) :]
        if frame := _FRAME.match(body):
            traceback.frames = [*traceback.frames[1 - MAX_FRAMES :], f"{frame[1]}:{frame[2]} in {frame[3].strip()}"]
        elif not body[:1].isspace():
            # Without a prefix, a line of another process may come between, so only a plain exception name will do.
            if not (name := _EXCEPTION.match(body) or (prefix and _ANY_EXCEPTION.match(body))):
                return False
            self._close(prefix)
            event = traceback.event
            event.stack, event.line = tuple(reversed(traceback.frames)), number
            event.message = line[line.index(name[1]) :].rstrip() if name[1] in line else body
            if not traceback.ignored and (symptom := messages.symptom_of_exception(name[1], body, event.stack)):
                event.symptom = symptom
                self._keep(event)
            elif messages.read_ending(event):
                self._keep(event)
        traceback.last_line = number
        return True

    def _close(self, prefix: str) -> None:
        del self._open[prefix]
        self._prefix_lengths -= Counter([len(prefix)])

    def _read_table_row(self, found: re.Match[str], line: str, number: int) -> None:
        """torchrun ends with a table of the workers that failed: the one place that ties a rank to a host."""
        self._row[found[1]] = found[2]
        if found[3]:
            self._row["local_rank"] = found[3]
        if found[1] != "exitcode":
            return
        row, self._row = self._row, {}
        if re.fullmatch(r"\d{1,6} -?\d{1,3}", f"{row.get('rank')} {found[2]}") and "local_rank" in row:
            message = " ".join(line[found.start() :].split())
            event = LogEvent(
                messages.symptom_of_exit(int(found[2])), self.log.source, number, message, int(row["rank"])
            )
            event.host, event.local_rank = row.get("host", ""), int(row["local_rank"])
            event.time = prefixes.time_in(row.get("time", ""))
            self._keep(event)


def _blocks(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = text.find("\n", start + BLOCK_CHARS) + 1 or len(text)
        yield text[start:end]
        start = end


def scan(source: str, text: str, progress: Progress) -> ScannedLog:
    scanner = _Scanner(source)
    for block in progress.each(_blocks(text.removeprefix("\ufeff"))):
        scanner.read_block(block)
    return scanner.finish()

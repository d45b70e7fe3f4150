"""What the messages of PyTorch, torch_npu, HCCL, gloo and the launchers mean."""

import re
import signal

from rankscope.logs.events import LogEvent, Symptom

# A message has the first symptom of which it holds a phrase. Timeouts come first: their advice mentions the others.
_PHRASES = {
    Symptom.TIMEOUT: (
        "Watchdog caught collective operation timeout",
        "Timed out waiting",
        "EI0002",
        "EI0006",
        "failed to pass monitoredBarrier",
        "Timed out after",
        "wait timeout after",
    ),
    Symptom.STATUS: ("ast enqueued NCCL work", "ast enqueued HCCL work", "last enqueued work"),
    Symptom.WATCHDOG_STUCK: ("watchdog got stuck for",),
    Symptom.OUT_OF_MEMORY: (
        "CUDA out of memory",
        "NPU out of memory",
        "HIP out of memory",
        "OutOfMemoryError",
        "error: out of memory",
        "can't allocate memory",
        "EL0004",
        "OOMKilled",
        "oom-kill",
        "oom_kill",
        "Out of memory: Kill",
    ),
    Symptom.CONNECTION_LOST: (
        "Connection closed by peer",
        "Connection reset by peer",
        "ncclRemoteError",
        "remote process exited",
        "communicator was aborted",
        "Connection was likely closed",
        "Application timeout caused pair closure",
    ),
    Symptom.DEVICE_ERROR: (
        "CUDA error:",
        "HIP error:",
        "uncorrectable ECC",
        "NVRM: Xid",
        "aicore exception",
        "aivec error",
        "aicore error",
        "EZ9999",
    ),
    Symptom.EXCEPTION: ("  what():  ",),  # of C++
}
# Outside a traceback these also come from downloads and loggers, so there they count only beside a backend's name.
_EVERYDAY = ("Timed out waiting", "Timed out after", "wait timeout after", "Connection reset by peer")
_BACKEND = re.compile(r"gloo|nccl|hccl|c10d|Dist\w+Error|clients joined", re.IGNORECASE)
_LAUNCHER_ERRORS = ("ChildFailedError", "CalledProcessError", "ProcessRaisedException", "ProcessExitedException")
_STOPS = ("KeyboardInterrupt", "SignalException", "RendezvousConnectionError", "RendezvousClosedError")
_ENDINGS = (
    re.compile(r"failed \(exitcode: (?P<code>-?\d{1,3})\) local_rank: (?P<local>\d{1,4})"),  # torchrun
    re.compile(
        r"[Pp]rocess (?P<local>\d{1,4}) terminated with (?:signal (?P<name>SIG\w+)|exit code (?P<code>\d{1,3}))"
    ),
    re.compile(r"process rank (?P<rank>\d{1,6}) with PID \d+ on node (?P<host>\S+) exited on signal (?P<number>\d\d?)"),
    re.compile(r"srun: error: (?P<host>[\w.-]+): task \d+: (?P<word>Killed|Segmentation fault|Bus error)"),
    re.compile(r"exits with return code = (?P<code>-?\d{1,3})"),  # DeepSpeed
    re.compile(
        r"(?:Fatal Python error: |line \d+: +\d+ |^)(?P<word>Killed|Segmentation fault|Bus error)(?:$|  | \(| py)"
    ),
)
_ENDING_MARKERS = ("(exitcode:", "terminated with", "exited on signal", "return code =", "Killed", "Segmentation f")
MARKERS = (*(phrase for phrases in _PHRASES.values() for phrase in phrases), *_ENDING_MARKERS, "Bus error")

_WORK = re.compile(r"SeqNum=(\d{1,18}),\s*OpType=(\w+)(?:,\s*NumelIn=(\d{1,18}),\s*NumelOut=(\d{1,18}))?")
_GROUP = re.compile(r"\[(?:PG (?:ID \d+ PG GUID (\w+)|\d+) ?(?:\(([^()]*)\))? ?)?Rank (\d{1,6})\]")
_COUNTERS = re.compile(r"ast enqueued (?:\w+ )?work: (-?\d{1,18}), last completed (?:\w+ )?work: (-?\d{1,18})")
_FAILED_WORK = re.compile(r"(?:at (?:\w+ )?work|work sequence id): (\d{1,18})")
_HCCL_TAG = re.compile(r"tag\[(?:Hcom)?([A-Za-z]+)_")
_BARRIER_ABSENT = re.compile(r"Ranks? (\d{1,6}(?:, \d{1,6})*) failed to pass monitoredBarrier")
_SENT_BY_OTHERS = {"SIGTERM", "SIGINT", "SIGHUP", 1, 2, 15}


def symptom_of(message: str) -> Symptom | None:
    for symptom, phrases in _PHRASES.items():
        if any(phrase in message and (phrase not in _EVERYDAY or _BACKEND.search(message)) for phrase in phrases):
            return symptom
    return None


def symptom_of_exception(name: str, message: str, stack: tuple[str, ...]) -> Symptom | None:
    """None for a launcher's own report that a worker failed."""
    if name.endswith(_LAUNCHER_ERRORS):
        return None
    if name.endswith(_STOPS):
        return Symptom.STOPPED
    if name == "MemoryError":
        return Symptom.OUT_OF_MEMORY
    in_collective = bool(stack) and "distributed_c10d.py" in stack[0]
    if symptom := symptom_of(message + " c10d" * in_collective):
        return symptom
    lost = name.endswith("DistNetworkError") or ("gloo/transport" in message and "nforce fail" not in message)
    return Symptom.CONNECTION_LOST if lost else Symptom.EXCEPTION


def symptom_of_exit(code: int) -> Symptom:
    """A negative code is a signal. A watchdog ends its own process with SIGABRT, so that tells no more than an exit."""
    if -code in _SENT_BY_OTHERS:
        return Symptom.STOPPED
    return Symptom.KILLED if code < 0 and -code != signal.SIGABRT else Symptom.EXITED


def read_ending(event: LogEvent) -> bool:
    """Whether the message tells how a process ended; if so, the event is filled in."""
    found = next(filter(None, (pattern.search(event.message) for pattern in _ENDINGS)), None)
    if not found:
        return False
    fields = {name: value for name, value in found.groupdict().items() if value}
    if "code" in fields or "number" in fields:
        event.symptom = symptom_of_exit(int(fields.get("code") or "-" + fields["number"]))
    else:
        event.symptom = Symptom.STOPPED if fields.get("name") in _SENT_BY_OTHERS else Symptom.KILLED
    event.host = fields.get("host", event.host)
    if "local" in fields:
        event.rank, event.local_rank = None, int(fields["local"])
    if "rank" in fields:
        event.rank = int(fields["rank"])
    return True


def read_communication(event: LogEvent) -> None:
    """Fill in what the message says of the operation and its group."""
    text = event.message
    if group := _GROUP.search(text):
        event.group_role, event.group_rank = group[2] or "", int(group[3])
        event.group = group[1] or ("0" if event.group_role == "default_pg" else "")
    if work := _WORK.search(text):
        event.seq, event.operation = int(work[1]), work[2]
        event.elements = (int(work[3]), int(work[4])) if work[3] else None
    elif failed := _FAILED_WORK.search(text):
        event.seq = int(failed[1])
    elif tag := _HCCL_TAG.search(text):
        event.operation = tag[1]
    if counters := _COUNTERS.search(text):
        event.enqueued, event.completed = int(counters[1]), int(counters[2])
    if absent := _BARRIER_ABSENT.search(text):
        event.absent = tuple(map(int, absent[1].split(", ")))

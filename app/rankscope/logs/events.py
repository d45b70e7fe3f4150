"""One thing that a log says went wrong."""

from dataclasses import dataclass
from enum import StrEnum

from rankscope.i18n import mark, tr


class Symptom(StrEnum):
    OUT_OF_MEMORY = "out-of-memory"
    DEVICE_ERROR = "device-error"
    EXCEPTION = "exception"
    KILLED = "killed"  # by a signal that no launcher or watchdog sends
    EXITED = "exited"  # with an error code, as its launcher saw it
    WATCHDOG_STUCK = "watchdog-stuck"
    # What a rank says when another is at fault:
    TIMEOUT = "timeout"
    CONNECTION_LOST = "connection-lost"
    STOPPED = "stopped"  # by the launcher, the scheduler or the user
    STATUS = "status"  # a group's counters, printed on another rank's timeout


CAUSES = (Symptom.OUT_OF_MEMORY, Symptom.DEVICE_ERROR, Symptom.EXCEPTION, Symptom.KILLED)
WAITS = (Symptom.TIMEOUT, Symptom.CONNECTION_LOST)

_TITLES = {
    Symptom.OUT_OF_MEMORY: mark("Out of memory"),
    Symptom.DEVICE_ERROR: mark("Device error"),
    Symptom.EXCEPTION: mark("Python exception"),
    Symptom.KILLED: mark("Killed by a signal"),
    Symptom.EXITED: mark("Exited with an error"),
    Symptom.WATCHDOG_STUCK: mark("Watchdog blocked"),
    Symptom.TIMEOUT: mark("Timed out waiting for other ranks"),
    Symptom.CONNECTION_LOST: mark("Lost the connection to another rank"),
    Symptom.STOPPED: mark("Stopped from outside"),
    Symptom.STATUS: mark("Told of another rank's timeout"),
}


def symptom_title(symptom: Symptom) -> str:
    return tr(_TITLES[symptom])


@dataclass
class LogEvent:
    symptom: Symptom
    source: str  # the log's name
    line: int  # from 1
    message: str
    rank: int | None = None  # global
    host: str = ""
    stack: tuple[str, ...] = ()  # innermost first
    time: str = ""  # MMDDhhmmss and any fraction, on its host's clock: for ordering only
    local_rank: int | None = None  # on its host
    # Of the communication that it was in:
    group: str = ""  # the name, which is the same on every member
    group_role: str = ""
    group_rank: int | None = None
    seq: int | None = None
    operation: str = ""
    elements: tuple[int, int] | None = None  # in and out
    enqueued: int | None = None
    completed: int | None = None
    absent: tuple[int, ...] = ()  # the global ranks that the message itself says it waited for

    @property
    def is_consequence(self) -> bool:
        """Whether the cause lies with another rank."""
        return self.symptom in (*WAITS, Symptom.STOPPED, Symptom.STATUS)

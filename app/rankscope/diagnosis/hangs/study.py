"""What the hang diagnosis concludes."""

from dataclasses import dataclass, field
from enum import StrEnum

from rankscope.logs import LogEvent
from rankscope.profiles.hang_records import Collective


class HangKind(StrEnum):
    CRASHED = "crashed"  # its log has an error of its own
    NEVER_ENTERED = "never-entered"
    NO_DUMP = "no-dump"
    DIFFERENT_COLLECTIVE = "different-collective"
    DIFFERENT_ARGUMENTS = "different-arguments"
    UNEVEN_DATA = "uneven-data"
    DEVICE_STUCK = "device-stuck"  # it issued the operation, and only its own device did not get through it
    CYCLE = "cycle"
    NOBODY_FINISHED = "nobody-finished"


class Doubt(StrEnum):
    """Why the ranks of a fault are only candidates."""

    NONE = ""
    TIE = "tie"
    UNNUMBERED = "unnumbered"
    HIDDEN_TRANSFERS = "hidden-transfers"
    UNKNOWN_MEMBERS = "unknown-members"
    UNKNOWN_PEER = "unknown-peer"
    MAY_BE_UNCOLLECTED = "may-be-uncollected"
    UNREAD = "unread"
    ALL_ALIKE = "all-alike"
    SHORTER_QUEUE = "shorter-queue"


@dataclass(frozen=True)
class GroupWait:
    """Ranks that wait in one operation of one group."""

    group: str
    seq: int  # 0 if unknown
    kind: Collective
    ranks: tuple[int, ...]
    waits_for: tuple[int, ...]  # empty if everybody has entered
    doubt: Doubt = Doubt.NONE  # about `waits_for`


@dataclass(frozen=True)
class HangFault:
    kind: HangKind
    ranks: tuple[int, ...]
    wait: GroupWait | None = None  # the operation at which it shows
    doubt: Doubt = Doubt.NONE
    rows: dict[int, int] = field(default_factory=dict)  # of a mismatch: each member's row for the operation
    cycle: tuple[GroupWait, ...] = ()
    error: LogEvent | None = None
    went_on: bool = False  # the job got past the operation


@dataclass(frozen=True, eq=False)
class HangStudy:
    faults: tuple[HangFault, ...] = ()  # one for each of the verdict's findings
    waits: tuple[GroupWait, ...] = ()
    stuck_rows: dict[int, int] = field(default_factory=dict)  # rank -> the row of the operation that it is in

    @property
    def culprits(self) -> set[int]:
        return {rank for fault in self.faults for rank in fault.ranks}

    @property
    def waiting(self) -> set[int]:
        """The ranks that merely wait."""
        return {rank for wait in self.waits for rank in wait.ranks} - self.culprits

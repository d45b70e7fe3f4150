"""What the diagnosis concludes."""

from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np

DEFAULT_THRESHOLD = 0.02


class Cause(StrEnum):
    COMPUTE = "compute"
    FREQUENCY = "frequency"
    HOST = "host"
    GC = "gc"
    DATALOADER = "dataloader"
    LINK = "link"
    STAGE = "stage"
    WORKLOAD = "workload"
    UNKNOWN = "unknown"
    COPY = "copy"
    HANG = "hang"
    # Only of opportunities, which all ranks share:
    COMMUNICATION = "communication"
    BUBBLE = "bubble"
    OPERATOR = "operator"


class BudgetPart(StrEnum):
    COMPUTE = "compute"
    COPY = "copy"
    COMMUNICATION = "communication"  # transfers that no kernel hides
    WAITING = "waiting"  # for a later rank
    BUBBLE = "bubble"  # the waiting that a pipeline has even when no rank is late
    DATALOADER = "dataloader"
    GC = "gc"
    HOST = "host"


class Pattern(StrEnum):
    PERSISTENT = "persistent"
    ONSET = "onset"  # from some step to the last
    INTERMITTENT = "intermittent"
    ONE_OFF = "one-off"
    MOVING = "moving"  # the late rank changes from step to step


class Outcome(StrEnum):
    SLOW = "slow"
    HEALTHY = "healthy"
    INCONCLUSIVE = "inconclusive"


class GapKind(StrEnum):
    NOT_READ = "not_read"
    NOT_COMPARED = "not_compared"
    NOT_MATCHED = "not_matched"
    CUT_SHORT = "cut_short"
    LOST_OPERATIONS = "lost_operations"
    LOST_KERNELS = "lost_kernels"


@dataclass(frozen=True)
class Gap:
    """Ranks that could not be checked, so that the job cannot be called healthy."""

    kind: GapKind
    ranks: tuple[int, ...]
    lack: str
    remedy: str

    @property
    def is_damage(self) -> bool:
        return self.kind in (GapKind.LOST_OPERATIONS, GapKind.LOST_KERNELS)


@dataclass(frozen=True)
class Victim:
    rank: int
    wait_ns: float  # per step; the waiting that fixing the finding would spare it
    waited_for: int  # the rank that it waited for most, which may only have passed the delay on


@dataclass(frozen=True)
class RankInterval:
    """A stretch of one rank's time, on its own clock."""

    rank: int
    start: int
    end: int


@dataclass(frozen=True, eq=False)
class Finding:
    ranks: tuple[int, ...]
    cause: Cause
    recoverable_fraction: float | None  # of step time, if this finding alone were fixed
    headline: str
    evidence: tuple[str, ...]
    advice: str
    pattern: Pattern = Pattern.PERSISTENT
    steps: tuple[int, ...] = ()  # in which it shows
    fraction_after_others: float | None = None  # what it would cost once the other findings are fixed
    estimated: bool = False
    peers: tuple[int, ...] = ()  # healthy ranks that do the same work
    worst_op: int | None = None  # the row of `profile.ops` at its worst moment
    victims: tuple[Victim, ...] = ()
    fixed_step_ns: np.ndarray = field(default_factory=lambda: np.zeros(0))  # beside `Verdict.step_ns`
    example: RankInterval | None = None  # where it shows best

    @property
    def is_hidden(self) -> bool:
        """Whether most of its cost shows only once the other findings are fixed."""
        return (self.fraction_after_others or 0) > 2 * (self.recoverable_fraction or 0)


@dataclass(frozen=True, eq=False)
class Opportunity:
    """Time that all ranks lose alike."""

    cause: Cause
    recoverable_fraction: float  # of step time, if the advice alone were followed
    headline: str
    evidence: tuple[str, ...]
    advice: str
    estimated: bool = False
    example: RankInterval | None = None  # where it shows best
    reason: str = ""  # the clause of the headline that says what is lost


@dataclass(frozen=True, eq=False)
class CriticalPath:
    """The chain of work that sets the length of the capture: a row per stretch, in order, on its rank's own clock."""

    rank: np.ndarray
    start: np.ndarray
    end: np.ndarray
    op: np.ndarray  # the row of `profile.ops` whose transfer this is, or -1 for the rank's own work and idle time
    shares: dict[BudgetPart, float]  # they sum to 1
    rank_shares: dict[int, float]  # of the path's length, largest first


@dataclass(frozen=True, eq=False)
class Verdict:
    outcome: Outcome
    headline: str
    findings: tuple[Finding, ...] = ()  # costliest first
    recoverable_fraction: float | None = None  # with every finding fixed
    caveats: tuple[str, ...] = ()  # what the data could not support
    threshold: float = DEFAULT_THRESHOLD
    step_ns: np.ndarray = field(default_factory=lambda: np.zeros(0))  # for each of `profile.steps`
    budget: dict[BudgetPart, float] = field(default_factory=dict)  # shares of the average rank's step, which sum to 1
    opportunities: tuple[Opportunity, ...] = ()  # costliest first
    replay_error: float | None = None  # the unchanged replay's distance from the measured step time, as a share of it
    critical_path: CriticalPath | None = None
    matched_share: float | None = None  # of the time in communication; None if there is none
    gaps: tuple[Gap, ...] = ()

    @property
    def culprits(self) -> set[int]:
        return {rank for finding in self.findings for rank in finding.ranks}

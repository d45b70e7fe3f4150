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


@dataclass(frozen=True)
class Victim:
    rank: int
    wait_ns: float  # per step; the waiting that fixing the finding would spare it
    waited_for: int  # the rank that it waited for most, which may only have passed the delay on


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

    @property
    def is_hidden(self) -> bool:
        """Whether most of its cost shows only once the other findings are fixed."""
        return (self.fraction_after_others or 0) > 2 * (self.recoverable_fraction or 0)


@dataclass(frozen=True, eq=False)
class Verdict:
    outcome: Outcome
    headline: str
    findings: tuple[Finding, ...] = ()  # costliest first
    recoverable_fraction: float | None = None  # with every finding fixed
    caveats: tuple[str, ...] = ()  # what the data could not support
    threshold: float = DEFAULT_THRESHOLD
    step_ns: np.ndarray = field(default_factory=lambda: np.zeros(0))  # for each of `profile.steps`

    @property
    def culprits(self) -> set[int]:
        return {rank for finding in self.findings for rank in finding.ranks}

"""Requests to serve, and how long each one takes."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from rankscope.errors import InputError
from rankscope.i18n import tr

MAX_REQUESTS = 30_000_000
TRACE_REQUESTS = 200_000  # of a log, used at first; the user can ask for all


@dataclass(frozen=True, eq=False)
class Workload:
    name: str
    arrival_s: np.ndarray  # ascending, from 0
    service_s: np.ndarray | None = None  # as the trace recorded them
    input_tokens: np.ndarray | None = None
    output_tokens: np.ndarray | None = None
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.arrival_s)

    @property
    def span_s(self) -> float:
        return float(self.arrival_s[-1])

    def rows(self, chosen: np.ndarray | slice) -> Workload:
        columns = (self.service_s, self.input_tokens, self.output_tokens)
        service, inputs, outputs = (None if column is None else column[chosen] for column in columns)
        arrivals = self.arrival_s[chosen]
        return Workload(self.name, arrivals - arrivals[0], service, inputs, outputs, self.notes)

    def faster(self, factor: float) -> Workload:
        """The same requests at `factor` times the rate."""
        return replace(self, arrival_s=self.arrival_s / factor)


def poisson(rate_per_s: float, requests: int, seed: int = 0) -> Workload:
    if not (rate_per_s > 0 and 1 <= requests <= MAX_REQUESTS):
        raise InputError(
            tr("A Poisson load needs a rate above 0 and from 1 to {most:,} requests.").format(most=MAX_REQUESTS)
        )
    arrivals = np.random.default_rng(seed).exponential(1 / rate_per_s, requests).cumsum()
    return Workload(tr("Poisson load"), arrivals - arrivals[0])


@dataclass(frozen=True)
class ServiceModel:
    """What the user knows of the model's speed; the simulation has no other source for it."""

    fixed_ms: float = 10.0
    per_input_token_ms: float = 0.0
    per_output_token_ms: float = 0.0
    exponential: bool = False  # draw each time at random, with that mean
    from_trace: bool = False
    extra_row: float = 1.0  # a batch takes its longest row's time, plus this share of every other row's
    sharing: float = 0.0  # a job is slower by this share for every other slot that is busy on its card as it starts

    def times_s(self, workload: Workload) -> np.ndarray:
        if self.from_trace:
            if workload.service_s is None:
                raise InputError(tr("{name} has no service times; give them instead.").format(name=workload.name))
            return workload.service_s
        times = np.full(len(workload), self.fixed_ms, dtype=float)
        if workload.input_tokens is not None and workload.output_tokens is not None:
            times += workload.input_tokens * self.per_input_token_ms + workload.output_tokens * self.per_output_token_ms
        if not (times.any() and times.min() >= 0 and np.isfinite(times).all()):
            raise InputError(tr("Give a service time above 0."))
        # A seed apart from the load's, or long gaps would go with long services.
        return times / 1000 * (np.random.default_rng([1, 1]).exponential(size=len(times)) if self.exponential else 1)

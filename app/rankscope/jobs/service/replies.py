"""What the service says about pools, queues and jobs. Its sources disagree, so every field may be absent."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any, Self

from rankscope.jobs.spec import catalogue
from rankscope.jobs.spec.model import Target

Raw = dict[str, Any]


def rows(raw: Raw, key: str) -> list[Raw]:
    value = raw.get(key)
    return [row for row in value if isinstance(row, dict)] if isinstance(value, list) else []


def text(raw: Raw, *keys: str) -> str:
    return next((str(raw[key]) for key in keys if raw.get(key) not in (None, "")), "")


def number(raw: Raw, key: str) -> float | None:
    try:
        value = float(raw[key])
    except (KeyError, TypeError, ValueError):
        return None
    return value if math.isfinite(value) else None


def epoch_s(raw: Raw, key: str) -> float | None:
    """A time that is given in seconds or milliseconds since 1970, or as ISO text."""
    if (value := number(raw, key)) is not None:
        return value / 1000 if value > 1e11 else value
    try:
        stamp = datetime.fromisoformat(text(raw, key))
    except ValueError:
        return None
    return stamp.replace(tzinfo=stamp.tzinfo or UTC).timestamp() if stamp.year > 1970 else None


@dataclass(frozen=True)
class Pool:
    id: str
    name: str
    managed: bool
    phase: str

    @classmethod
    def read(cls, raw: Raw, managed: bool) -> Self:
        return cls(text(raw, "resourcePoolId"), text(raw, "name", "resourcePoolId"), managed, text(raw, "phase"))


def _amounts(raw: Any) -> dict[str, float]:
    """Amounts under the names that a job's resources use."""
    if not isinstance(raw, dict):
        return {}
    cores, thousandths = number(raw, "cpuCores"), number(raw, "milliCPUcores")
    amounts = {"cpu": thousandths / 1000 if cores is None and thousandths is not None else cores}
    amounts["memory"] = number(raw, "memoryGi")
    for card in rows(raw, "acceleratorCardList"):
        name = text(card, "acceleratorDescription", "acceleratorType")
        amounts[name] = (amounts.get(name) or 0) + (number(card, "acceleratorCount") or 0)
    return {name: amount for name, amount in amounts.items() if name and amount is not None}


@dataclass(frozen=True)
class Queue:
    target: Target
    name: str
    kind: str
    opened: bool
    capability: dict[str, float]
    allocated: dict[str, float]

    @property
    def accelerators(self) -> list[str]:
        return [name for name in self.capability if name not in catalogue.GENERAL_RESOURCES]

    def free(self, resource: str) -> float:
        return max(0.0, self.capability.get(resource, 0) - self.allocated.get(resource, 0))

    @classmethod
    def leaves(cls, raw: Raw, pool: Pool) -> Iterator[Self]:
        """Jobs go to the leaves of a queue's tree."""
        children = rows(raw, "children")
        for child in children:
            yield from cls.leaves(child, pool)
        if not children:
            name = text(raw, "queueName", "queueId")
            yield cls(
                Target(pool.id, text(raw, "queueId") if pool.managed else name, pool.managed),
                name,
                text(raw, "queueType"),
                text(raw, "opened").lower() != "false",
                _amounts(raw.get("capability")),
                _amounts(raw.get("allocated")),
            )


@dataclass(frozen=True)
class Pod:
    name: str
    status: str
    role: str
    node: str
    replaced: bool

    @classmethod
    def read(cls, raw: Raw, replaced: bool) -> Self:
        name, status = text(raw, "name", "podName"), text(raw, "status")
        return cls(name, status, text(raw, "replicaType"), text(raw, "nodeName"), replaced)


@dataclass(frozen=True)
class PodMetric:
    pod: str
    samples: list[tuple[float, float]]  # epoch seconds and value, oldest first

    @classmethod
    def read(cls, raw: Raw) -> Self:
        pairs = ((epoch_s(each, "time"), number(each, "value")) for each in rows(raw, "metrics"))
        return cls(text(raw, "podName"), sorted((at, value) for at, value in pairs if at and value is not None))


@dataclass(frozen=True)
class JobEvent:
    time: str
    kind: str
    reason: str
    message: str
    count: int

    @classmethod
    def read(cls, raw: Raw) -> Self:
        time, count = text(raw, "lastTimestamp", "firstTimestamp"), int(number(raw, "count") or 1)
        return cls(time, text(raw, "type"), text(raw, "reason"), text(raw, "message"), count)


@dataclass(frozen=True)
class RemoteJob:
    id: str
    name: str
    status: str
    target: Target
    raw: Raw = field(default_factory=dict, repr=False)

    @classmethod
    def read(cls, raw: Raw, asked: Target) -> Self:
        # Calls about a job are refused through any queue but its own.
        queue = text(raw, "queueId", "queue") if asked.managed else text(raw, "queue", "queueName")
        target = replace(asked, queue=queue or asked.queue or text(raw, "queueId"))
        return cls(text(raw, "jobId"), text(raw, "name", "jobName"), text(raw, "status"), target, raw)

    @property
    def final(self) -> bool:
        return self.status in catalogue.FINAL_STATES

    @property
    def queued(self) -> bool:
        """Whether its priority can still be changed."""
        return self.status in ("Created", "Pending")

    @property
    def labels(self) -> dict[str, str]:
        if isinstance(labels := self.raw.get("labels"), dict):
            return labels
        return {text(label, "key"): text(label, "value") for label in rows(self.raw, "labels")}

    @property
    def pods(self) -> list[Pod]:
        return [Pod.read(pod, key != "pods") for key in ("pods", "historyPods") for pod in rows(self.raw, key)]

    @property
    def history(self) -> list[JobEvent]:
        return [
            JobEvent(text(step, "time"), "", text(step, "conditionType"), text(step, "conditionMessage"), 1)
            for step in rows(self.raw, "jobTimeLine")
        ]

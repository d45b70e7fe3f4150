"""Staying with a job: its changes of state, and a pod's whole log, as it stands or as it grows."""

import re
from collections.abc import Iterator
from pathlib import Path

from rankscope.files.saving import replacing
from rankscope.i18n import tr
from rankscope.jobs.service.client import Client
from rankscope.jobs.service.paging import LogCursor
from rankscope.jobs.service.replies import RemoteJob, rows, text
from rankscope.jobs.spec import secrets
from rankscope.progress import Progress

SHORTEST_POLL_S = 0.5
LONGEST_POLL_S = 5.0
OUTAGE_S = 600.0  # how long the service may fail before a wait that has begun gives up
COLOUR_CODES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


def polled(client: Client, job: RemoteJob, progress: Progress, interval_s: float = 0) -> Iterator[RemoteJob]:
    """The job as given, then afresh until it has ended. Without an interval, calls thin out while the state stays."""
    pause_s = SHORTEST_POLL_S
    yield job
    while not job.final:
        progress.stop.wait(interval_s or pause_s)
        before, job = job, client.describe(job, progress)
        pause_s = min(pause_s * 1.2, LONGEST_POLL_S) if job.status == before.status else SHORTEST_POLL_S
        yield job


class PodLog:
    """Reads on from where it stopped. Lines come without their line ends and without secrets."""

    def __init__(self, client: Client, job: RemoteJob, pod: str) -> None:
        self._client, self._job, self._pod = client, job, pod
        self._cursor = LogCursor()
        self._secrets = secrets_in(job)

    def batches(self, progress: Progress) -> Iterator[list[str]]:
        """Everything that the pod has written since the last call."""
        while True:
            entries, self._cursor = self._client.logs(self._job, self._pod, self._cursor, progress)
            if entries:
                joined = "\n".join(entry.removesuffix("\n").removesuffix("\r") for entry in entries)
                yield secrets.scrub(joined, self._secrets).split("\n")
            if not self._cursor.more:
                return

    def save(self, path: Path, progress: Progress) -> int:
        """Write the log as it arrives, and count its lines. A failure leaves any earlier file as it was."""
        count = 0
        with replacing(path) as draft, draft.open("w", encoding="utf-8", errors="replace", newline="") as file:
            for lines in self.batches(progress):
                file.write("\n".join(lines) + "\n")
                count += len(lines)
                progress.report(tr("Saving the log of {pod}: {count:,} lines").format(pod=self._pod, count=count))
        return count


def secrets_in(job: RemoteJob) -> list[str]:
    """The values of the job's secret variables, which its script may well print."""
    spec = job.raw.get("jobSpec")
    specs = [each for each in (spec, *spec.values()) if isinstance(each, dict)] if isinstance(spec, dict) else []
    values = [(text(env, "name"), text(env, "value")) for each in specs for env in rows(each, "envs")]
    return [
        value for name, value in values if len(value) >= secrets.MIN_LITERAL_LENGTH and secrets.is_secret(name, value)
    ]

"""The AIHC v2 calls that Rankscope makes. Each blocks, so the window makes them on workers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from rankscope.i18n import tr
from rankscope.jobs.service.replies import JobEvent, Pool, Queue, Raw, RemoteJob, number, rows, text
from rankscope.jobs.service.signing import Keys
from rankscope.jobs.service.transport import TIMEOUT_S, ServiceError, Transport
from rankscope.jobs.spec.model import Job, Target
from rankscope.jobs.spec.secrets import secrets_of
from rankscope.progress import Progress

PAGE_SIZE = 50
MAX_PAGES = 1000
LOG_PAGES_PER_READ = 20


@dataclass(frozen=True)
class JobPage:
    jobs: list[RemoteJob]
    total: int


@dataclass(frozen=True)
class LogCursor:
    """How far a pod's log has been read. The last page has no marker after it, so it is read again as it grows."""

    marker: str = ""
    seen: tuple[str, ...] = ()
    more: bool = False  # whether further pages are waiting already


class Client:
    def __init__(self, endpoint: str, keys: Keys, timeout_s: float = TIMEOUT_S) -> None:
        self._transport = Transport(endpoint, keys, timeout_s)
        self.endpoint = self._transport.endpoint

    def pools(self, progress: Progress) -> tuple[list[Pool], list[ServiceError]]:
        """Pools of both kinds. An account may be denied one kind, so only the failure of both raises."""
        pools: list[Pool] = []
        failures: list[ServiceError] = []
        for kind in ("common", "dedicatedV2"):
            try:
                found = self._listed("DescribeResourcePools", {"resourcePoolType": kind}, "resourcePools", progress)
                pools += [Pool.read(raw, kind != "common") for raw in found]
            except ServiceError as problem:
                if failures or not problem.code:
                    raise
                failures.append(problem)
        return pools, failures

    def queues(self, pool: Pool, progress: Progress) -> list[Queue]:
        found = self._listed("DescribeQueues", {"resourcePoolId": pool.id}, "queues", progress)
        return list({queue.target: queue for raw in found for queue in Queue.leaves(raw, pool)}.values())

    def create(self, job: Job, progress: Progress) -> str:
        """Send the job, once, and return its ID. `submitting.submit` also deals with a lost answer."""
        reply = self._transport.call("CreateJob", job.target.query, job.body(), progress, secrets_of(job))
        if job_id := text(reply, "jobId"):
            return job_id
        raise ServiceError(tr("The service's answer names no job."), uncertain=True, request_id=reply["requestId"])

    def jobs(self, target: Target, progress: Progress, page: int = 1, name: str = "", status: str = "") -> JobPage:
        reply = self._jobs(target, progress, page, name, status)
        jobs = [RemoteJob.read(raw, target) for raw in rows(reply, "jobs")]
        return JobPage(jobs, int(number(reply, "totalCount") or len(jobs)))

    def jobs_named(self, target: Target, name: str, progress: Progress) -> Iterator[RemoteJob]:
        """Newest first. The service matches parts of names too."""
        for raw in _pages(lambda page: self._jobs(target, progress, page, name, ""), "jobs", "jobId"):
            yield RemoteJob.read(raw, target)

    def describe(self, job: RemoteJob, progress: Progress) -> RemoteJob:
        reply = self._about(job, "DescribeJob", progress, needDetail=True)
        if isinstance(reply.get("job"), dict):
            reply = reply | reply["job"]
            del reply["job"]
        return RemoteJob.read({"jobId": job.id} | reply, job.target)

    def events(self, job: RemoteJob, progress: Progress, pod: str = "") -> list[JobEvent]:
        reply = self._about(job, "DescribePodEvents" if pod else "DescribeJobEvents", progress, podName=pod)
        return [JobEvent.read(raw) for raw in rows(reply, "events")]

    def logs(self, job: RemoteJob, pod: str, cursor: LogCursor, progress: Progress) -> tuple[list[str], LogCursor]:
        """The lines after `cursor`, and where to go on from."""
        lines: list[str] = []
        for _ in range(LOG_PAGES_PER_READ):
            reply = self._about(job, "DescribeJobLogs", progress, podName=pod, marker=cursor.marker)
            page = tuple(map(str, reply["logs"])) if isinstance(reply.get("logs"), list) else ()
            lines += page[_overlap(cursor.seen, page) :]
            if (marker := text(reply, "nextMarker")) in ("", cursor.marker):
                return lines, LogCursor(cursor.marker, page or cursor.seen)
            cursor = LogCursor(marker, more=bool(page))
            if not page:
                break
        return lines, cursor

    def stop(self, job: RemoteJob, progress: Progress) -> None:
        self._about(job, "StopJob", progress)

    def delete(self, job: RemoteJob, progress: Progress) -> None:
        self._about(job, "DeleteJob", progress)

    def _about(self, job: RemoteJob, action: str, progress: Progress, **more: Any) -> Raw:
        body = {"jobId": job.id} | {key: value for key, value in more.items() if value}
        return self._transport.call(action, job.target.query, body, progress)

    def _jobs(self, target: Target, progress: Progress, page: int, name: str, status: str) -> Raw:
        body = {"queue": target.queue, "status": status, "keywordType": name and "name", "keyword": name}
        body = {key: value for key, value in body.items() if value}
        paging = {"pageNumber": page, "pageSize": PAGE_SIZE}
        return self._transport.call("DescribeJobs", target.query, {**body, **paging}, progress)

    def _listed(self, action: str, query: dict[str, str], key: str, progress: Progress) -> list[Raw]:
        def fetch(page: int) -> Raw:
            return self._transport.call(
                action, query | {"pageNumber": str(page), "pageSize": str(PAGE_SIZE)}, None, progress
            )

        return list(_pages(fetch, key, *(("queueId", "queueName") if key == "queues" else ("resourcePoolId",))))


def _pages(fetch: Callable[[int], Raw], key: str, *identity: str) -> Iterator[Raw]:
    """Every row once, although the service may cap the page size, or ignore paging and repeat itself."""
    seen: set[str] = set()
    for page in range(1, MAX_PAGES + 1):
        reply = fetch(page)
        new = {text(raw, *identity): raw for raw in rows(reply, key) if text(raw, *identity) not in seen}
        yield from new.values()
        seen.update(new)
        if not new or len(seen) >= (number(reply, "totalCount") or float("inf")):
            return


def _overlap(seen: tuple[str, ...], page: tuple[str, ...]) -> int:
    """How many lines at the start of a page were read before, whether the page has grown or slid."""
    for start in range(max(0, len(seen) - len(page)), len(seen)):
        if seen[start] == page[0] and seen[start:] == page[: len(seen) - start]:
            return len(seen) - start
    return 0

"""The AIHC v2 calls that Rankscope makes. Each blocks, so the window makes them on workers."""

import copy
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from rankscope.i18n import tr
from rankscope.jobs.service.paging import LogCursor as LogCursor
from rankscope.jobs.service.paging import every_row, log_lines
from rankscope.jobs.service.replies import JobEvent, PodMetric, Pool, Queue, Raw, RemoteJob, number, rows, text
from rankscope.jobs.service.retrying import Retries
from rankscope.jobs.service.signing import Keys
from rankscope.jobs.service.transport import TIMEOUT_S, ServiceError, Transport
from rankscope.jobs.spec.model import Job, Target
from rankscope.jobs.spec.secrets import secrets_of
from rankscope.progress import Progress

PAGE_SIZE = 50
PATIENCE_S = 30.0


@dataclass(frozen=True)
class JobPage:
    jobs: list[RemoteJob]
    total: int


class Client:
    def __init__(self, endpoint: str, keys: Keys, timeout_s: float = TIMEOUT_S) -> None:
        self._transport = Transport(endpoint, keys, timeout_s)
        self.endpoint = self._transport.endpoint
        self._patience_s = 0.0

    def patient(self, seconds: float | None = None) -> Self:
        """A client that asks again, for this long, after throttling or a lost answer. It never resends a job."""
        client = copy.copy(self)
        client._patience_s = PATIENCE_S if seconds is None else seconds
        return client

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

    def jobs_named(self, target: Target, name: str, progress: Progress, status: str = "") -> Iterator[RemoteJob]:
        """Those of every page, newest first. The service matches parts of names too, so no name gives all."""
        for raw in every_row(lambda page: self._jobs(target, progress, page, name, status), "jobs", "jobId"):
            yield RemoteJob.read(raw, target)

    def describe(self, job: RemoteJob, progress: Progress) -> RemoteJob:
        def fetch() -> RemoteJob:
            body = {"jobId": job.id, "needDetail": True}
            reply = self._transport.call("DescribeJob", job.target.query, body, progress)
            if isinstance(reply.get("job"), dict):
                reply = reply | reply["job"]
                del reply["job"]
            described = RemoteJob.read({"jobId": job.id} | reply, job.target)
            if not (described.status or described.name):
                raise ServiceError(tr("The service's answer is empty."), uncertain=True)
            return described

        return Retries(self._patience_s, progress).run(fetch)

    def events(self, job: RemoteJob, progress: Progress, pod: str = "") -> list[JobEvent]:
        reply = self._about(job, "DescribePodEvents" if pod else "DescribeJobEvents", progress, podName=pod)
        return [JobEvent.read(raw) for raw in rows(reply, "events")]

    def logs(self, job: RemoteJob, pod: str, cursor: LogCursor, progress: Progress) -> tuple[list[str], LogCursor]:
        """The lines after `cursor`, and where to go on from."""
        return log_lines(lambda at: self._about(job, "DescribeJobLogs", progress, podName=pod, marker=at), cursor)

    def nodes(self, job: RemoteJob, progress: Progress) -> list[str]:
        found = self._about(job, "DescribeJobNodes", progress).get("nodes")
        nodes = [text(each, "nodeName", "name") if isinstance(each, dict) else each for each in found or ()]
        return [str(node) for node in nodes if node]

    def metrics(
        self, job: RemoteJob, kind: str, start_s: int, end_s: int, step_s: int, progress: Progress
    ) -> list[PodMetric]:
        """One of `catalogue.METRICS`, between two epoch times. The service refuses times that are not strings."""
        times = {"startTime": str(start_s), "endTime": str(end_s), "timeStep": str(step_s)}
        reply = self._about(job, "DescribeJobMetrics", progress, metricType=kind, **times)
        return [PodMetric.read(raw) for raw in rows(reply, "metrics") or rows(reply, "podMetrics")]

    def set_priority(self, job: RemoteJob, priority: str, progress: Progress) -> None:
        self._about(job, "ModifyJob", progress, priority=priority)

    def stop(self, job: RemoteJob, progress: Progress) -> None:
        """After a lost answer the job's state tells whether the call arrived; only if not is it sent again."""
        retries = Retries(self._patience_s, progress)
        while True:
            try:
                self._transport.call("StopJob", job.target.query, {"jobId": job.id}, progress)
            except ServiceError as problem:
                retries.wait_after(problem)
                if problem.uncertain and ((now := self.describe(job, progress)).final or now.status == "Stopping"):
                    return
            else:
                return

    def delete(self, job: RemoteJob, progress: Progress) -> None:
        self._transport.call("DeleteJob", job.target.query, {"jobId": job.id}, progress)

    def _repeatable(self, action: str, query: dict[str, str], body: Raw | None, progress: Progress) -> Raw:
        return Retries(self._patience_s, progress).run(lambda: self._transport.call(action, query, body, progress))

    def _about(self, job: RemoteJob, action: str, progress: Progress, **more: Any) -> Raw:
        body = {"jobId": job.id} | {key: value for key, value in more.items() if value}
        return self._repeatable(action, job.target.query, body, progress)

    def _jobs(self, target: Target, progress: Progress, page: int, name: str, status: str) -> Raw:
        body = {"queue": target.queue, "status": status, "keywordType": name and "name", "keyword": name}
        body = {key: value for key, value in body.items() if value}
        paging = {"pageNumber": page, "pageSize": PAGE_SIZE}
        return self._repeatable("DescribeJobs", target.query, {**body, **paging}, progress)

    def _listed(self, action: str, query: dict[str, str], key: str, progress: Progress) -> list[Raw]:
        def fetch(page: int) -> Raw:
            paging = {"pageNumber": str(page), "pageSize": str(PAGE_SIZE)}
            return self._repeatable(action, query | paging, None, progress)

        return list(every_row(fetch, key, *(("queueId", "queueName") if key == "queues" else ("resourcePoolId",))))

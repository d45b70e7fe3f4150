"""Why a job failed or is stuck, from the logs of all its pods."""

from collections import Counter, deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

from rankscope.formatting import ranks_text
from rankscope.i18n import tr
from rankscope.jobs.runs import JobRun, RankPlace
from rankscope.jobs.service.client import Client
from rankscope.jobs.service.following import PodLog
from rankscope.jobs.service.replies import Pod, RemoteJob
from rankscope.jobs.service.transport import ServiceError
from rankscope.logs import LogEvent, LogReport, read_logs, symptom_title
from rankscope.progress import Progress

PODS_AT_ONCE = 4
MAX_LOG_CHARACTERS = 64 * 2**20  # of each pod; the end is kept
PODS_NAMED = 6


@dataclass(frozen=True)
class PodError:
    event: LogEvent
    pod: str
    node: str


@dataclass(frozen=True)
class JobDiagnosis:
    headline: str
    first_error: PodError | None  # None unless a log holds a real error: a timeout only says that a rank waited
    errors: tuple[PodError, ...]  # the real ones, the first first, then what they caused
    suspects: tuple[int, ...]  # without a real error: the ranks that the others waited for
    notes: tuple[str, ...]
    unread: tuple[str, ...]  # pods whose logs the service did not give


def diagnose_job(client: Client, job: RemoteJob, run: JobRun, progress: Progress) -> JobDiagnosis:
    pods = {pod.name: pod for pod in reversed(run.pods)}  # a restarted pod keeps its name; its latest node counts
    names = list(dict.fromkeys(pod.name for pod in run.pods))
    failures: dict[str, ServiceError] = {}
    shortened: list[str] = []

    def fetch(name: str) -> str:
        batches: deque[str] = deque()
        size = 0
        try:
            for lines in PodLog(client, job, name).batches(progress):
                batches.append("\n".join(lines))
                size += len(batches[-1])
                while size > MAX_LOG_CHARACTERS and len(batches) > 1:
                    size -= len(batches.popleft())
                    shortened.append(name)
        except ServiceError as problem:
            failures[name] = problem
        return "\n".join(batches)

    def texts() -> Iterator[tuple[str, str]]:
        # A few at a time, so that memory does not grow with the number of pods.
        with ThreadPoolExecutor(PODS_AT_ONCE) as pool:
            try:
                for start in range(0, len(names), PODS_AT_ONCE):
                    progress.report(tr("Reading the logs of {name}").format(name=job.name), start, len(names))
                    some = names[start : start + PODS_AT_ONCE]
                    yield from zip(some, pool.map(fetch, some), strict=True)
            except KeyboardInterrupt:
                progress.cancel()
                raise

    report = read_logs(texts(), progress)
    if names and len(failures) == len(names) and not report.events:
        raise failures[names[0]]
    notes = []
    if failures:
        text = tr("The logs of {pods} could not be read in full, so an earlier error may be missing. {problem}")
        notes.append(text.format(pods=_listed(list(failures)), problem=next(iter(failures.values()))))
    if shortened:
        text = tr("Only the last {size} MB of the logs of {pods} were searched, and lines count from there.")
        notes.append(text.format(size=MAX_LOG_CHARACTERS >> 20, pods=_listed(list(dict.fromkeys(shortened)))))
    return _conclude(report, job, run, pods, notes, tuple(failures))


def _conclude(
    report: LogReport, job: RemoteJob, run: JobRun, pods: dict[str, Pod], notes: list[str], unread: tuple[str, ...]
) -> JobDiagnosis:
    def placed(event: LogEvent) -> PodError:
        pod = pods[event.source]
        ranks = run.ranks_of(pod)
        local = 0 if len(ranks) == 1 else event.local_rank
        if event.rank is None and local is not None and local < len(ranks):
            event = replace(event, rank=ranks[local])
        return PodError(event, pod.name, pod.node)

    errors, waits = tuple(map(placed, report.errors)), tuple(map(placed, report.waits))
    if errors:
        first = errors[0]
        where = RankPlace(first.pod, first.node)
        text = tr("{what} in {where}.") if first.event.rank is None else tr("{what} on rank {rank}, in {where}.")
        headline = text.format(what=symptom_title(first.event.symptom), rank=first.event.rank, where=where)
        return JobDiagnosis(headline, first, errors + waits, (), tuple(notes), unread)

    suspects = _suspects(waits, report, run, unread)
    if suspects:
        places = [str(place) for rank in suspects if (place := run.place_of(rank))]
        headline = tr("No log holds a real error, but other ranks waited for rank {ranks}.")
        headline = headline.format(ranks=ranks_text(suspects, 6))
        if places:
            headline += " " + tr("Look at {where}.").format(where=_listed(list(dict.fromkeys(places))))
    elif quiet := _quiet_pods(waits, [pod for pod in pods.values() if pod.name not in unread and not pod.replaced]):
        headline = tr("No log holds a real error, but fewer ranks waited in {where} than elsewhere. Look there.")
        headline = headline.format(where=_listed([str(RankPlace(pod.name, pod.node)) for pod in quiet]))
    elif waits:
        headline = tr("The logs show only ranks that waited, and not for whom.")
    elif not pods:
        headline = tr("{name} has no pods, and so no log: it is {state}.").format(name=job.name, state=tr(job.status))
    elif report.first_error is not None:
        headline = tr("The job was stopped from outside, and its logs hold no error before that.")
    else:
        headline = tr("The logs hold no error that Rankscope knows. That does not prove the job healthy.")
    if failed := [str(RankPlace(pod.name, pod.node)) for pod in pods.values() if pod.status == "Failed"]:
        notes.append(tr("The service marks as failed: {pods}. See their events.").format(pods=_listed(failed)))
    if pods and (waits or not job.final):
        notes.append(tr("A stuck rank logs nothing. The flight recorder's dumps show where each rank stopped."))
    return JobDiagnosis(headline, None, waits, suspects, tuple(notes), unread)


def _suspects(waits: tuple[PodError, ...], report: LogReport, run: JobRun, unread: tuple[str, ...]) -> tuple[int, ...]:
    waiting = {each.event.rank for each in waits}
    if named := {rank for each in waits for rank in each.event.absent} - waiting:
        return tuple(sorted(named))
    if not waits or None in waiting:
        return ()
    # The job knows its last ranks even if they never wrote a line. Silence in a log that was not read means nothing.
    known = {rank for pod in run.pods for rank in run.ranks_of(pod)} | set(report.silent_ranks)
    silent = known - waiting - {rank for pod in run.pods if pod.name in unread for rank in run.ranks_of(pod)}
    # A launcher stops its other ranks once one times out, so a silent majority tells nothing.
    return tuple(sorted(silent)) if len(silent) <= len(waiting) else ()


def _quiet_pods(waits: tuple[PodError, ...], pods: list[Pod]) -> list[Pod]:
    """For logs that name no ranks: the pods with fewer timeouts than most have."""
    counts = Counter(each.pod for each in waits)
    quiet = [pod for pod in pods if counts[pod.name] < max(counts.values(), default=0)]
    return quiet if 2 * len(quiet) <= len(pods) else []


def _listed(names: list[str]) -> str:
    return ", ".join(names[:PODS_NAMED] + ["…"] * (len(names) > PODS_NAMED))

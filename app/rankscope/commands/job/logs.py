"""`job logs`."""

import argparse
import json
from collections.abc import Iterator

from rankscope.commands.job.connecting import job_for_id
from rankscope.commands.job.console import printable, say
from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.jobs.service import following
from rankscope.jobs.service.replies import RemoteJob
from rankscope.jobs.spec.catalogue import WAITING_STATES
from rankscope.progress import Progress

PODS_NAMED = 12


def run_logs(options: argparse.Namespace) -> int:
    progress = Progress()
    client, job = job_for_id(options, progress)
    states: Iterator[RemoteJob] = iter([job])
    if options.follow:
        client = client.patient(following.OUTAGE_S)
        states = following.polled(client, job, progress, options.interval)
    for job in states:
        # A pod that was named may start after the others.
        if job.pods and (job.status not in WAITING_STATES or _matching(job, options.pod)):
            break
    if not job.pods:
        say(tr("{name} has no pods, and so no log: it is {state}.").format(name=job.name, state=job.status))
        if options.json:
            print(json.dumps({"job_id": job.id, "pod": None, "lines": [], "complete": True}))
        return 0
    pod = _chosen(job, options.pod)
    log = following.PodLog(client, job, pod)

    def batches() -> Iterator[list[str]]:
        yield from log.batches(progress)
        for _ in states:  # the state is asked for first, so the last reading comes after the job's end
            yield from log.batches(progress)

    if options.json:
        _print_json(job, pod, batches())
    else:
        for lines in batches():
            print(printable(following.COLOUR_CODES.sub("", "\n".join(lines)), keeping="\t\r"), flush=True)
    return 0


def _matching(job: RemoteJob, wanted: str | None) -> list[str]:
    names = list(dict.fromkeys(pod.name for pod in job.pods))
    if not wanted:
        return names[:1]
    return [wanted] if wanted in names else [name for name in names if name.endswith(f"-{wanted}")]


def _chosen(job: RemoteJob, wanted: str | None) -> str:
    if len(found := _matching(job, wanted)) == 1:
        return found[0]
    names = ", ".join([pod.name for pod in job.pods[:PODS_NAMED]] + ["…"] * (len(job.pods) > PODS_NAMED))
    raise InputError(
        printable(tr("“{pod}” does not name one pod. The job has: {names}").format(pod=wanted, names=names))
    )


def _print_json(job: RemoteJob, pod: str, batches: Iterator[list[str]]) -> None:
    """One object, written as the lines arrive, and closed even if the reading is cut short."""
    print(json.dumps({"job_id": job.id, "pod": pod}).removesuffix("}") + ', "lines": [', end="")
    separator, complete = "\n", False
    try:
        for lines in batches:
            print(separator + ",\n".join(map(json.dumps, lines)), end="", flush=True)
            separator = ",\n"
        complete = True
    finally:
        print(f'\n], "complete": {json.dumps(complete)}}}')

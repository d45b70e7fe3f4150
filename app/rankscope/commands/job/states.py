"""`job list`, `status`, `wait`, `stop` and `priority`."""

import argparse
import json
import threading
from itertools import islice
from typing import Any

from rankscope.commands.job.connecting import client_for, job_for_id, target_for
from rankscope.commands.job.console import confirmed, printable, say, table
from rankscope.errors import Cancelled
from rankscope.i18n import tr
from rankscope.jobs.runs import RunStore
from rankscope.jobs.service import following
from rankscope.jobs.service.replies import RemoteJob, number, text
from rankscope.jobs.spec import catalogue
from rankscope.jobs.spec.secrets import scrub
from rankscope.progress import Progress

TIMED_OUT = 124  # as timeout(1) has it


def job_json(job: RemoteJob) -> dict[str, Any]:
    """Only these fields: the service's own reply holds the job's variables, secrets among them."""
    cards = number(job.raw, "gpuCount")
    return {
        "job_id": job.id,
        "name": job.name,
        "status": job.status,
        "final": job.final,
        "pool": job.target.query["resourcePoolId"],
        "queue": job.target.queue,
        "priority": text(job.raw, "priority") or None,
        "cards": int(cards) if cards is not None and cards.is_integer() else cards,
        "created_at": text(job.raw, "createdAt") or None,
        "finished_at": text(job.raw, "finishedAt") or None,
    }


def _detail_json(job: RemoteJob) -> dict[str, Any]:
    hidden = following.secrets_in(job)
    return job_json(job) | {
        "pods": [
            {"name": pod.name, "status": pod.status, "role": pod.role, "node": pod.node, "replaced": pod.replaced}
            for pod in job.pods
        ],
        "nodes": list(dict.fromkeys(pod.node for pod in job.pods if pod.node and not pod.replaced)),
        "history": [{"time": e.time, "event": e.reason, "message": scrub(e.message, hidden)} for e in job.history],
    }


def run_list(options: argparse.Namespace) -> int:
    target, client = target_for(options), client_for(options).patient()
    state = next((each for each in catalogue.STATES if each.lower() == options.status.lower()), options.status)
    jobs = [job_json(job) for job in islice(client.jobs_named(target, options.name, Progress(), state), options.limit)]
    jobs.sort(key=lambda job: job["created_at"] or "", reverse=True)
    if options.json:
        print(json.dumps({"jobs": jobs}, indent=2))
    elif jobs:
        titles = (tr("ID"), tr("Name"), tr("State"), tr("Queue"), tr("Cards"), tr("Created at"))
        keys = ("job_id", "name", "status", "queue", "cards", "created_at")
        print(table([titles, *(["" if job[key] is None else job[key] for key in keys] for job in jobs)]))
    else:
        say(tr("No jobs"))
    return 0


def run_status(options: argparse.Namespace) -> int:
    client, job = job_for_id(options, Progress())
    paths = RunStore().run_of(job, client.endpoint).profile_paths
    detail: dict[str, Any] = _detail_json(job) | {"profile_path": paths[0] if paths else None}
    if options.json:
        print(json.dumps(detail, indent=2))
        return 0
    titles = {
        "job_id": tr("ID"),
        "name": tr("Name"),
        "status": tr("State"),
        "pool": tr("Pool"),
        "queue": tr("Queue"),
        "priority": tr("Priority"),
        "cards": tr("Cards"),
        "created_at": tr("Created at"),
        "finished_at": tr("Finished at"),
        "profile_path": tr("Profile"),
    }
    parts = [table([(title, detail[key]) for key, title in titles.items() if detail[key]])]
    if job.pods:
        pods = [(p.name, p.role, p.status, p.node, tr("earlier") if p.replaced else tr("current")) for p in job.pods]
        parts.append(table([(tr("Pod"), tr("Role"), tr("State"), tr("Node"), tr("Attempt")), *pods]))
    if detail["history"]:
        parts.append(table([tuple(step.values()) for step in detail["history"]]))
    print("\n\n".join(parts))
    return 0


def run_wait(options: argparse.Namespace) -> int:
    progress, job = Progress(), None
    deadline = threading.Timer(options.deadline or 0, progress.cancel)
    if options.deadline:
        deadline.start()
    try:
        client, first = job_for_id(options, progress)
        for now in following.polled(client.patient(following.OUTAGE_S), first, progress, options.interval):
            if not now.final and (job is None or now.status != job.status):
                say(f"{now.name}: {now.status}")
            job = now
    except Cancelled:
        say(tr("The job has not ended after {seconds:g} s.").format(seconds=options.deadline))
    finally:
        deadline.cancel()
    timed_out = job is None or not job.final
    if options.json:
        detail = _detail_json(job) if job else {"job_id": options.id, "status": None, "final": False}
        print(json.dumps(detail | {"timed_out": timed_out}, indent=2))
    elif job is not None:
        print(printable(job.status))
    return TIMED_OUT if job is None or timed_out else int(job.status != "Succeeded")


def run_stop(options: argparse.Namespace) -> int:
    client, job = job_for_id(options, Progress())
    facts = [(tr("Job"), job.name), (tr("ID"), job.id), (tr("Queue"), job.target.queue), (tr("State"), job.status)]
    if job.final:
        return _outcome(options, job, "ended", tr("{name} has ended already: {state}."), 0)
    unasked = tr("There is no terminal to confirm on; pass --yes to stop the job")
    if not options.yes and not confirmed(facts, tr("Stop this job? [y/N]"), unasked):
        return _outcome(options, job, "declined", tr("Nothing was sent."), 1)
    client.stop(job, Progress())
    return _outcome(options, job, "stopping", tr("{name} was told to stop."), 0)


def run_priority(options: argparse.Namespace) -> int:
    client, job = job_for_id(options, Progress())
    if not job.queued:
        return _outcome(options, job, "refused", tr("{name} is no longer queued, so its priority is fixed."), 1)
    client.set_priority(job, options.priority, Progress())
    return _outcome(options, job, "changed", tr("The priority of {name} was changed."), 0)


def _outcome(options: argparse.Namespace, job: RemoteJob, state: str, wording: str, status: int) -> int:
    message = wording.format(name=job.name, state=job.status)
    if options.json:
        print(json.dumps({"state": state, "job_id": job.id, "message": message}))
    say(message)
    return status

"""Submitting exactly once. The service has no idempotency token, so a lost answer is looked up, never resent."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rankscope.i18n import tr
from rankscope.jobs.service.client import Client
from rankscope.jobs.service.transport import ServiceError
from rankscope.jobs.spec.catalogue import SUBMISSION_LABEL
from rankscope.jobs.spec.model import Job, Label, Target
from rankscope.progress import Progress

LOOKUP_WAITS_S = (0.0, 1.0, 3.0)


@dataclass(frozen=True)
class Ticket:
    """All that is needed to find one submission again."""

    token: str
    name: str
    target: Target
    endpoint: str


@dataclass(frozen=True)
class SubmitResult:
    state: Literal["created", "refused", "unknown"]
    text: str
    ticket: Ticket
    job_id: str = ""


def new_token() -> str:
    return uuid.uuid4().hex


def labelled(job: Job, token: str) -> Job:
    labels = [label for label in job.labels if label.key != SUBMISSION_LABEL]
    return job.but(labels=(*labels, Label(key=SUBMISSION_LABEL, value=token)))


def submit(client: Client, job: Job, token: str, progress: Progress) -> SubmitResult:
    ticket = Ticket(token, job.name, job.target, client.endpoint)
    progress.report(tr("Submitting {name}").format(name=job.name))
    try:
        job_id = client.create(labelled(job, token), progress)
    except ServiceError as problem:
        if not problem.uncertain:
            return SubmitResult("refused", tr("The job was not created. {problem}").format(problem=problem), ticket)
        found = look_up(client, ticket, progress, LOOKUP_WAITS_S)
        text = tr("{outcome}\nWhat went wrong: {problem}").format(outcome=found.text, problem=problem)
        return SubmitResult(found.state, text, ticket, found.job_id)
    return SubmitResult("created", tr("{name} was created as {id}.").format(name=job.name, id=job_id), ticket, job_id)


def look_up(client: Client, ticket: Ticket, progress: Progress, waits_s: Sequence[float] = (0.0,)) -> SubmitResult:
    """Search the queue for the job that carries the ticket's label. Not finding it proves nothing."""
    finding = ""
    for wait_s in waits_s:
        progress.stop.wait(wait_s)
        progress.report(tr("Looking for {name}").format(name=ticket.name))
        try:
            if job_id := _find(client, ticket, progress):
                text = tr("{name} was created all the same, as {id}. Do not submit it again.")
                return SubmitResult("created", text.format(name=ticket.name, id=job_id), ticket, job_id)
            finding = tr("The queue does not list it yet, but it may still appear.")
        except ServiceError as problem:
            finding = tr("Looking for it failed: {problem}").format(problem=problem)
    return unknown(ticket, finding)


def unknown(ticket: Ticket, finding: str) -> SubmitResult:
    text = tr("It is not known whether {name} was created, and it was not sent again. Its label is {label}. {finding}")
    label = f"{SUBMISSION_LABEL}={ticket.token}"
    return SubmitResult("unknown", text.format(name=ticket.name, label=label, finding=finding).strip(), ticket)


def _find(client: Client, ticket: Ticket, progress: Progress) -> str:
    for job in client.jobs_named(ticket.target, ticket.name, progress):
        if not job.labels and job.name == ticket.name:  # a list may leave the labels out
            job = client.describe(job, progress)
        if job.labels.get(SUBMISSION_LABEL) == ticket.token:
            return job.id
    return ""

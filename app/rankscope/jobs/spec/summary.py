"""The few lines that a user confirms before a job is sent."""

from rankscope.i18n import tr
from rankscope.jobs.spec import catalogue
from rankscope.jobs.spec.model import Job, Role


def _size(role: Role) -> str:
    cards = " + ".join(
        f"{card.quantity:g} {catalogue.ACCELERATORS.get(card.name, card.name)}" for card in role.accelerators
    )
    text = tr("{replicas} × {cards}") if cards else tr("{replicas} × no accelerator")
    return text.format(replicas=role.replicas, cards=cards)


def summary(job: Job, endpoint: str) -> list[tuple[str, str]]:
    return [
        (tr("Job"), f"{job.name} ({job.job_type})"),
        (tr("Endpoint"), endpoint),
        (tr("Pool"), job.pool),
        (tr("Queue"), job.queue),
        *((role.name or tr("Replicas"), _size(role)) for role in job.roles),
        (tr("Cards"), f"{job.cards:g}"),
        (tr("Image"), ", ".join(dict.fromkeys(role.image for role in job.roles))),
    ]

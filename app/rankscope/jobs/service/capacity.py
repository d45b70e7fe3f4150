"""Whether a job fits a queue at this moment. The queue's totals say nothing of how its free cards are spread."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from rankscope.i18n import tr
from rankscope.jobs.service.replies import Queue
from rankscope.jobs.spec import catalogue
from rankscope.jobs.spec.model import Job


@dataclass(frozen=True)
class Fit:
    state: Literal["fits", "waits", "never", "unknown"]
    text: str


def resource_title(name: str) -> str:
    return {"cpu": tr("CPU cores"), "memory": tr("Memory (GB)")}.get(name) or catalogue.ACCELERATORS.get(name, name)


def fit(job: Job, queue: Queue) -> Fit:
    if not queue.opened:
        return Fit("never", tr("The queue is closed."))
    if not queue.capability:
        return Fit("unknown", tr("The queue does not report its size."))
    needs: dict[str, float] = defaultdict(float)
    for role in job.roles:
        for resource in role.resources:
            counted = resource.name not in catalogue.GENERAL_RESOURCES or resource.name in queue.capability
            if counted and resource.name and resource.quantity > 0:
                needs[resource.name] += role.replicas * resource.quantity
    needs = {name: round(need, 6) for name, need in needs.items()}
    lines = [
        tr("{resource}: needs {need:g}, {free:g} of {total:g} free").format(
            resource=resource_title(name), need=need, free=queue.free(name), total=queue.capability.get(name, 0)
        )
        for name, need in needs.items()
    ]
    if not needs:
        return Fit("fits", tr("The job asks for nothing that the queue counts."))
    if any(name not in queue.capability for name in needs):
        offered = ", ".join(map(resource_title, queue.accelerators)) or tr("no accelerators")
        verdict = Fit("never", tr("The queue has no such cards. It has: {offered}.").format(offered=offered))
    elif all(need <= queue.free(name) + 1e-9 for name, need in needs.items()):
        verdict = Fit("fits", tr("Fits the queue now."))
    elif all(need <= queue.capability[name] for name, need in needs.items()):
        verdict = Fit("waits", tr("Will wait until other jobs finish."))
    elif queue.kind == "Elastic":
        verdict = Fit("waits", tr("Larger than the queue: it starts only if this elastic queue can borrow the rest."))
    else:
        verdict = Fit("never", tr("Larger than the whole queue, so it cannot start."))
    return Fit(verdict.state, "\n".join([verdict.text, *lines]))

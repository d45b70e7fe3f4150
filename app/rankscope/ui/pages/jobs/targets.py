"""Choosing a pool and a queue: from the service's lists once connected, and by typing at any time."""

from rankscope.i18n import tr
from rankscope.jobs.service.replies import Pool, Queue
from rankscope.jobs.spec.model import Job, Target
from rankscope.ui.pages.jobs.editor import Editor
from rankscope.ui.pages.jobs.fields import Choice, Choices, Lens
from rankscope.ui.pages.jobs.service import Service


def _pool_title(pool: Pool) -> str:
    kind = tr("fully managed") if pool.managed else tr("self-managed")
    state = [pool.phase] if pool.phase.lower() not in ("", "running") else []
    return f"{pool.name} ({', '.join([pool.id, kind, *state])})"


def _queue_title(queue: Queue) -> str:
    name = f"{queue.name} ({queue.target.queue})" if queue.target.managed else queue.name
    return name if queue.opened else tr("{queue} (closed)").format(queue=name)


def pool_field(editor: Editor, service: Service) -> Choice:
    def write(job: Job, pool: str) -> Job:
        # The two kinds of pool name their queues differently.
        target = service.resolved(Target(pool, job.queue))
        same_kind = service.pool(pool) is None or target.managed == job.queue.startswith("aihcq-")
        return job.sent_to(target if same_kind else Target(pool, "", target.managed))

    def choices(_: Job) -> Choices:
        return [(_pool_title(pool), pool.id) for pool in service.pools]

    field = Choice(editor, (), tr("Pool"), choices, editable=True, hint=tr("connect to choose, or type its ID"))
    field.through(Lens(lambda job: job.pool, write, lambda _: ("pool",)))
    field.explained(tr("The ID of a self-managed pool (cce-…), or aihc-serverless for any fully managed one."))
    return field


def queue_field(editor: Editor, service: Service, hint: str = "") -> Choice:
    def choices(job: Job) -> Choices:
        queues = sorted(service.queues(job.pool), key=lambda queue: not queue.opened)
        return [(_queue_title(queue), queue.target.queue) for queue in queues]

    field = Choice(editor, ("queue",), tr("Queue"), choices, editable=True, hint=hint)
    field.explained(tr("The queue's name in a self-managed pool; its ID (aihcq-…) in a fully managed one."))
    return field

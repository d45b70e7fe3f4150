"""From the options to a client, and from a job's ID to the job."""

import argparse
import os

from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.jobs.runs import JobRun, RunStore
from rankscope.jobs.service import account
from rankscope.jobs.service.client import Client
from rankscope.jobs.service.replies import RemoteJob
from rankscope.jobs.spec.catalogue import SERVERLESS
from rankscope.jobs.spec.model import Target
from rankscope.progress import Progress

POOL_VARIABLE = "AIHC_POOL"


def client_for(options: argparse.Namespace, remembered: str = "") -> Client:
    endpoint = account.region_endpoint(options.region) if options.region else options.endpoint
    if not (
        endpoint := endpoint or os.environ.get(account.ENDPOINT_VARIABLE) or remembered or account.saved_endpoint()
    ):
        raise InputError(tr("Give --region or --endpoint, or set {name}").format(name=account.ENDPOINT_VARIABLE))
    endpoint = account.checked_endpoint(endpoint)
    if (keys := account.find_keys()) is None:
        text = tr("No keys: set {access} and {secret}, or keep them in the keyring from the Jobs page")
        raise InputError(text.format(access=account.KEY_VARIABLES[0], secret=account.KEY_VARIABLES[1]))
    return Client(endpoint, keys, options.timeout)


def target_for(options: argparse.Namespace, known: JobRun | None = None) -> Target:
    remembered = known.job.target.query if known else {}
    pool = options.pool or remembered.get("resourcePoolId") or os.environ.get(POOL_VARIABLE)
    queue = options.queue or (remembered["queueID"] if pool == remembered.get("resourcePoolId", "") else "")
    if not pool:
        raise InputError(tr("Give the resource pool with --pool, or set {name}").format(name=POOL_VARIABLE))
    if pool == SERVERLESS and not queue:
        raise InputError(tr("A fully managed pool needs the queue's ID (aihcq-…); give it with --queue"))
    return Target(pool, queue, pool == SERVERLESS)


def job_for_id(options: argparse.Namespace, progress: Progress) -> tuple[Client, RemoteJob]:
    """The job as it is now. One that was submitted from this computer needs no pool, queue or endpoint."""
    known = RunStore().get(options.id)
    target = target_for(options, known)
    client = client_for(options, known.endpoint if known else "").patient()
    job: RemoteJob | None = RemoteJob(options.id, "", "", target)
    if not target.queue:  # calls about a job must name its queue, which the pool's list tells
        job = next((each for each in client.jobs_named(target, "", progress) if each.id == options.id), None)
    if job is None:
        raise InputError(tr("The pool {pool} lists no job {id}").format(pool=target.pool, id=options.id))
    return client, client.describe(job, progress)

"""The actions of `rankscope job` and their options."""

import argparse
import math
from pathlib import Path

from rankscope.i18n import tr
from rankscope.jobs.spec.catalogue import PRIORITIES


def parser() -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(prog="rankscope job", description=tr("Check, submit and follow Baidu AIHC jobs."))
    actions = root.add_subparsers(dest="action", required=True)

    def add(name: str, module: str, text: str) -> argparse.ArgumentParser:
        action = actions.add_parser(name, help=text, description=text)
        action.set_defaults(module=module)
        if module == "files":
            action.add_argument("file", type=Path, metavar="FILE", help=tr("a job as JSON or YAML"))
            action.add_argument("--job", metavar="NAME|N", help=tr("one job of several, by name or counted from 1"))
            copying = tr("copy this variable from the environment")
            action.add_argument("--env", action="append", default=[], metavar="NAME", help=copying)
        elif name != "list":
            action.add_argument("id", type=str.strip, metavar="ID", help=tr("the job's ID, as submit printed it"))
        action.add_argument("--json", action="store_true", help=tr("print one JSON object"))
        action.add_argument("--pool", metavar="ID", help=tr("the pool's ID, or aihc-serverless if fully managed"))
        action.add_argument("--queue", help=tr("the queue's name, or its ID in a fully managed pool"))
        if name != "check":
            where = action.add_mutually_exclusive_group()
            where.add_argument("--region", help=tr("such as bj, gz or su"))
            where.add_argument("--endpoint", metavar="URL", help=tr("in place of a region"))
        if name not in ("check", "wait"):
            action.add_argument("--timeout", type=_seconds, metavar="SECONDS", help=tr("per call; 30 by default"))
        action.set_defaults(timeout=30.0)
        return action

    add("check", "files", tr("import a job file and say what is wrong with it"))
    submit = add("submit", "files", tr("check a job, then send it once"))
    listing = add("list", "states", tr("list the jobs of a pool or queue, newest first"))
    listing.add_argument("--name", default="", metavar="TEXT", help=tr("only jobs whose name holds this"))
    listing.add_argument("--status", default="", metavar="STATE", help=tr("only jobs in this state, such as Running"))
    listing.add_argument("--limit", type=_count, metavar="N", help=tr("only the newest N"))
    add("status", "states", tr("show a job's state, pods and nodes"))
    logs = add("logs", "logs", tr("print a pod's whole log"))
    logs.add_argument("--pod", metavar="NAME", help=tr("its name, or the end of it; the first pod by default"))
    logs.add_argument("--follow", "-f", action="store_true", help=tr("keep printing until the job ends"))
    wait = add("wait", "states", tr("wait for a job to end; the exit status is 0 only if it succeeded"))
    giving_up = tr("give up after this long, with exit status 124")
    wait.add_argument("--timeout", dest="deadline", type=_duration, metavar="SECONDS", help=giving_up)
    add("diagnose", "diagnosing", tr("find the first real error in the logs of all pods"))
    stop = add("stop", "states", tr("stop a job"))
    priority = add("priority", "states", tr("change the priority of a job that is still queued"))
    priority.add_argument("priority", type=str.lower, choices=PRIORITIES)
    for action in (logs, wait):
        pause = tr("between calls; 0.5 to 5 by default")
        action.add_argument("--interval", type=_seconds, default=0.0, metavar="SECONDS", help=pause)
    for action in (submit, stop):
        action.add_argument("--yes", "-y", action="store_true", help=tr("do not ask for confirmation"))
    return root


def _seconds(text: str) -> float:
    if not 0 < float(text) <= 3600:
        raise argparse.ArgumentTypeError(tr("give a time of up to 3600 seconds"))
    return float(text)


def _duration(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(tr("give a number above 0"))
    return min(float(text), 1e9)


def _count(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError(tr("give a number above 0"))
    return int(text)

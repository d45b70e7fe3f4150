"""`rankscope job`: check an AIHC job file, or submit it."""

import argparse
import json
import os
import re
import sys
from pathlib import Path
from typing import Any

from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.jobs.checks.validation import validate
from rankscope.jobs.formats import variables
from rankscope.jobs.formats.exporting import PASSWORD_VARIABLE
from rankscope.jobs.formats.importing import Imported, import_file
from rankscope.jobs.service import account
from rankscope.jobs.spec import secrets
from rankscope.jobs.spec.model import Env, Job, Target
from rankscope.jobs.spec.summary import summary
from rankscope.progress import Progress


def main(arguments: list[str]) -> int:
    options = _parser().parse_args(arguments)
    account.hide_environment_keys()
    found = import_file(options.file)
    if options.job is not None:
        found = [_chosen(found, options.job, options.file)]
    found = [Imported(_adjusted(each.job, options), each.notes) for each in found]
    return _check(found, options) if options.action == "check" else _submit(found, options)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="rankscope job", description=tr("Check or submit a Baidu AIHC job."))
    actions = parser.add_subparsers(dest="action", required=True)
    check = actions.add_parser("check", help=tr("import a job file and say what is wrong with it"))
    submit = actions.add_parser("submit", help=tr("check a job, then send it once"))
    for action in (check, submit):
        action.add_argument("file", type=Path, metavar="FILE", help=tr("a job as JSON or YAML"))
        action.add_argument("--json", action="store_true", help=tr("print one JSON object"))
        action.add_argument("--job", metavar="NAME|N", help=tr("one job of several, by name or counted from 1"))
        action.add_argument("--pool", metavar="ID", help=tr("the pool's ID, or aihc-serverless if fully managed"))
        action.add_argument("--queue", help=tr("the queue's name, or its ID in a fully managed pool"))
        action.add_argument(
            "--env", action="append", default=[], metavar="NAME", help=tr("copy this variable from the environment")
        )
    where = submit.add_mutually_exclusive_group()
    where.add_argument("--region", help=tr("such as bj, gz or su"))
    where.add_argument("--endpoint", metavar="URL", help=tr("in place of a region"))
    submit.add_argument("--timeout", type=_seconds, default=30.0, metavar="SECONDS", help=tr("per call; 30 by default"))
    submit.add_argument("--yes", "-y", action="store_true", help=tr("do not ask for confirmation"))
    return parser


def _seconds(text: str) -> float:
    if not 0 < float(text) <= 3600:
        raise argparse.ArgumentTypeError(tr("give a time of up to 3600 seconds"))
    return float(text)


def _chosen(found: list[Imported], wanted: str, file: Path) -> Imported:
    matches = [each for each in found if each.job.name == wanted]
    matches = matches or [each for number, each in enumerate(found, 1) if str(number) == wanted]
    if len(matches) != 1:
        raise InputError(_choose_one(found, file))
    return matches[0]


def _choose_one(found: list[Imported], file: Path) -> str:
    names = ", ".join(f"{number} {each.job.name}" for number, each in enumerate(found[:20], 1))
    return _printable(tr("{file}: choose one job with --job: {names}").format(file=file, names=names))


def _adjusted(job: Job, options: argparse.Namespace) -> Job:
    if options.pool and options.pool != job.pool:
        job = job.sent_to(Target(options.pool, job.queue))
    if missing := [name for name in options.env if name not in os.environ]:
        name = missing[0].partition("=")[0]
        raise InputError(tr("--env takes the name of a variable that is set, and {name} is not").format(name=name))
    copied = [Env(name=name, value=os.environ[name]) for name in options.env]
    roles = []
    for role in job.roles:
        registry = role.image_config
        if registry.username and not registry.password:
            role = role.but(image_config=registry.but(password=os.environ.get(PASSWORD_VARIABLE, "")))
        roles.append(role.but(envs=variables.merged(role.envs, copied)) if copied else role)
    return job.but(queue=options.queue or job.queue, roles=tuple(roles))


def _report(imported: Imported) -> dict[str, Any]:
    job = imported.job
    lines: dict[str, list[str]] = {"error": [], "warning": [], "converted": [], "empty": []}
    for note in imported.notes:
        level = {"unreadable": "error", "dropped": "warning"}.get(note.kind, note.kind)
        lines[level].append(note.key if level == "empty" else f"{note.key}: {note.text}")
    unreadable = {note.key for note in imported.notes if note.kind == "unreadable"}
    for problem in validate(job):
        if (name := job.wire_name(problem.place)) not in unreadable:
            hint = tr("Set it in {variable}.").format(variable=PASSWORD_VARIABLE) if name.endswith(".password") else ""
            lines[problem.level].append(f"{name}: {problem.text} {hint}".rstrip())
    passwords = [each for each in secrets.secrets_of(job) if len(each) >= secrets.MIN_LITERAL_LENGTH]
    lines = {level: [secrets.hide_known(line, passwords) for line in found] for level, found in lines.items()}
    hidden = secrets.masked(job)
    return {
        "body": hidden.body(),
        "errors": lines["error"],
        "warnings": lines["warning"],
        "converted": lines["converted"],
        "empty": lines["empty"],
        "pool": hidden.target.query["resourcePoolId"] or None,
    }


def _printable(text: str) -> str:
    """A file's or the service's text must not steer the terminal, nor fail on one that lacks its characters."""
    encoding = sys.stdout.encoding or "utf-8"
    text = text.encode(encoding, "backslashreplace").decode(encoding)
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "\ufffd", text)


def _report_text(report: dict[str, Any]) -> str:
    head = tr("{name}: not valid") if report["errors"] else tr("{name}: valid")
    lines = [head.format(name=report["body"]["name"] or tr("Unnamed job"))]
    for key, title in (("errors", tr("error")), ("warnings", tr("warning")), ("converted", tr("converted"))):
        lines += [f"  {title:<10}{line}" for line in report[key]]
    if report["empty"]:
        lines.append(f"  {tr('empty'):<10}{', '.join(report['empty'])}")
    return _printable("\n".join(lines))


def _check(found: list[Imported], options: argparse.Namespace) -> int:
    reports = [_report(each) for each in found]
    print(json.dumps({"jobs": reports}, indent=2) if options.json else "\n\n".join(map(_report_text, reports)))
    return int(any(report["errors"] for report in reports))


def _submit(found: list[Imported], options: argparse.Namespace) -> int:
    from rankscope.jobs.service import submitting
    from rankscope.jobs.service.client import Client

    if len(found) > 1:
        raise InputError(_choose_one(found, options.file))
    job, report = found[0].job, _report(found[0])

    def finish(state: str, message: str, status: int, job_id: str = "", token: str = "") -> int:
        if options.json:
            print(json.dumps({"state": state, "job_id": job_id or None, "label": token or None, "message": message}))
        elif job_id:
            print(_printable(job_id))
        print(_printable(message), file=sys.stderr)
        return status

    if report["errors"]:
        return finish("invalid", _report_text(report), 1)
    if not report["pool"]:
        raise InputError(tr("{file} names no resource pool; give one with --pool").format(file=options.file))
    endpoint = account.region_endpoint(options.region) if options.region else options.endpoint
    if not (endpoint := endpoint or account.saved_endpoint()):
        raise InputError(tr("Give --region or --endpoint, or set {name}").format(name=account.ENDPOINT_VARIABLE))
    endpoint = account.checked_endpoint(endpoint)
    if (keys := account.find_keys()) is None:
        text = tr("No keys: set {access} and {secret}, or keep them in the keyring from the Jobs page")
        raise InputError(text.format(access=account.KEY_VARIABLES[0], secret=account.KEY_VARIABLES[1]))
    if report["warnings"]:
        print(_report_text(report), file=sys.stderr)
    if not options.yes and not _confirmed(job, endpoint):
        return finish("declined", tr("Nothing was sent."), 1)

    token = submitting.new_token()
    try:
        outcome = submitting.submit(Client(endpoint, keys, options.timeout), job, token, Progress())
    except KeyboardInterrupt:
        outcome = submitting.unknown(submitting.Ticket(token, job.name, job.target, endpoint), "")
    status = 0 if outcome.state == "created" else 1
    return finish(outcome.state, outcome.text, status, outcome.job_id, token)


def _confirmed(job: Job, endpoint: str) -> bool:
    if not sys.stdin.isatty():
        raise InputError(tr("There is no terminal to confirm on; pass --yes to submit"))
    print(_printable("\n".join(f"{title:<10}{value}" for title, value in summary(job, endpoint))), file=sys.stderr)
    print(tr("Submit this job? [y/N]"), end=" ", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")

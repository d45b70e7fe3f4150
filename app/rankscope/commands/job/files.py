"""`job check` and `job submit`."""

import argparse
import json
import os
import sys
from pathlib import Path
from typing import Any

from rankscope.commands.job.console import confirmed, printable, say
from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.jobs.checks.validation import validate
from rankscope.jobs.formats import variables
from rankscope.jobs.formats.exporting import PASSWORD_VARIABLE
from rankscope.jobs.formats.importing import Imported, import_file
from rankscope.jobs.spec import secrets
from rankscope.jobs.spec.model import Env, Job, Target
from rankscope.jobs.spec.summary import summary
from rankscope.progress import Progress


def _read(options: argparse.Namespace) -> list[Imported]:
    found = import_file(options.file)
    if options.job is not None:
        found = [_chosen(found, options.job, options.file)]
    return [Imported(_adjusted(each.job, options), each.notes) for each in found]


def _chosen(found: list[Imported], wanted: str, file: Path) -> Imported:
    matches = [each for each in found if each.job.name == wanted]
    matches = matches or [each for number, each in enumerate(found, 1) if str(number) == wanted]
    if len(matches) != 1:
        raise InputError(_choose_one(found, file))
    return matches[0]


def _choose_one(found: list[Imported], file: Path) -> str:
    names = ", ".join(f"{number} {each.job.name}" for number, each in enumerate(found[:20], 1))
    return printable(tr("{file}: choose one job with --job: {names}").format(file=file, names=names))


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


def _report_text(report: dict[str, Any]) -> str:
    head = tr("{name}: not valid") if report["errors"] else tr("{name}: valid")
    lines = [head.format(name=report["body"]["name"] or tr("Unnamed job"))]
    for key, title in (("errors", tr("error")), ("warnings", tr("warning")), ("converted", tr("converted"))):
        lines += [f"  {title:<10}{line}" for line in report[key]]
    if report["empty"]:
        lines.append(f"  {tr('empty'):<10}{', '.join(report['empty'])}")
    return printable("\n".join(lines))


def run_check(options: argparse.Namespace) -> int:
    reports = [_report(each) for each in _read(options)]
    print(json.dumps({"jobs": reports}, indent=2) if options.json else "\n\n".join(map(_report_text, reports)))
    return int(any(report["errors"] for report in reports))


def run_submit(options: argparse.Namespace) -> int:
    from rankscope.commands.job.connecting import client_for
    from rankscope.jobs.runs import JobRun, RunStore
    from rankscope.jobs.service import submitting

    if len(found := _read(options)) > 1:
        raise InputError(_choose_one(found, options.file))
    job, report = found[0].job, _report(found[0])

    def finish(state: str, message: str, status: int, job_id: str = "", token: str = "") -> int:
        if options.json:
            print(json.dumps({"state": state, "job_id": job_id or None, "label": token or None, "message": message}))
        elif job_id:
            print(printable(job_id))
        print(printable(message), file=sys.stderr)
        return status

    if report["errors"]:
        return finish("invalid", _report_text(report), 1)
    if not report["pool"]:
        raise InputError(tr("{file} names no resource pool; give one with --pool").format(file=options.file))
    client = client_for(options)
    if report["warnings"]:
        print(_report_text(report), file=sys.stderr)
    unasked = tr("There is no terminal to confirm on; pass --yes to submit")
    if not options.yes and not confirmed(summary(job, client.endpoint), tr("Submit this job? [y/N]"), unasked):
        return finish("declined", tr("Nothing was sent."), 1)

    token = submitting.new_token()
    try:
        outcome = submitting.submit(client, job, token, Progress())
    except KeyboardInterrupt:
        outcome = submitting.unknown(submitting.Ticket(token, job.name, job.target, client.endpoint), "")
    if outcome.job_id:
        (runs := RunStore()).keep(JobRun(id=outcome.job_id, endpoint=client.endpoint, job=job))
        if runs.problem is not None:
            text = tr("The settings folder cannot be written, so commands about this job need --pool. {problem}")
            say(text.format(problem=runs.problem))
    status = 0 if outcome.state == "created" else 1
    return finish(outcome.state, outcome.text, status, outcome.job_id, token)

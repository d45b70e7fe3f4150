"""`job diagnose`."""

import argparse
import json
from typing import Any

from rankscope.commands.job.connecting import job_for_id
from rankscope.commands.job.console import printable, table
from rankscope.commands.terminal import terminal_progress
from rankscope.i18n import tr
from rankscope.jobs.diagnosing import PodError, diagnose_job
from rankscope.jobs.runs import RunStore
from rankscope.logs import symptom_title

ERRORS_LISTED = 10  # after the first; the JSON has all


def run_diagnose(options: argparse.Namespace) -> int:
    with terminal_progress() as progress:
        client, job = job_for_id(options, progress)
        found = diagnose_job(client, job, RunStore().run_of(job, client.endpoint), progress)
    if options.json:
        result = {
            "job_id": job.id,
            "status": job.status,
            "headline": found.headline,
            "first_error": _error_json(found.first_error) if found.first_error else None,
            "errors": [_error_json(each) for each in found.errors],
            "suspects": found.suspects,
            "notes": found.notes,
            "unread_pods": found.unread,
        }
        print(json.dumps(result, indent=2))
        return 0
    lines = [found.headline]
    if first := found.first_error:
        lines.append(tr("Line {line}: {message}").format(line=first.event.line, message=first.event.message))
        lines += [f"  {frame}" for frame in first.event.stack]
    if later := found.errors[bool(first) :][:ERRORS_LISTED]:
        rows = [(e.event.rank, symptom_title(e.event.symptom), e.pod, e.node, e.event.line) for e in later]
        titles = (tr("Rank"), tr("What happened"), tr("Pod"), tr("Node"), tr("Line"))
        lines += ["", table([titles, *(["" if cell is None else cell for cell in row] for row in rows)]), ""]
    print(printable("\n".join([*lines, *found.notes]).rstrip(), keeping="\t"))
    return 0


def _error_json(error: PodError) -> dict[str, Any]:
    event = error.event
    return {
        "symptom": event.symptom,
        "consequence": event.is_consequence,
        "rank": event.rank,
        "pod": error.pod,
        "node": error.node or None,
        "line": event.line,
        "message": event.message,
        "stack": event.stack,
    }

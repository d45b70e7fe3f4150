"""`rankscope compare`: what changed between two profiles."""

import argparse
import json
from contextlib import ExitStack
from pathlib import Path

from rankscope.commands.terminal import terminal_progress
from rankscope.diagnosis.analysis import analyze
from rankscope.diagnosis.comparison import STATUS_TITLES, Change, Comparison, FindingChange, compare
from rankscope.i18n import tr
from rankscope.reports.summary import printable
from rankscope.workspace.archives import temporary_inputs

SHOWN_ROWS = 8
NAME_WIDTH = 44


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("rankscope compare", description="Say what changed from profile A to profile B.")
    add = parser.add_argument
    add("baseline", metavar="A", help="the baseline: the profile from before the change")
    add("current", metavar="B", help="the profile from after it")
    add("--json", action="store_true", help="print one JSON object")
    add("--step", type=int, metavar="N", help="use only this step of B")
    add("--baseline-step", type=int, metavar="N", help="use only this step of A")
    add("--capture", type=int, default=0, metavar="N", help="which of B's captures to use; 0 is the newest")
    add("--baseline-capture", type=int, default=0, metavar="N", help="which of A's captures to use")
    add("--report", type=Path, metavar="FILE.html", help="write B's report, with the comparison in it")
    return parser


def main(arguments: list[str]) -> int:
    options = _parser().parse_args(arguments)
    sides = (
        (options.baseline, options.baseline_capture, options.baseline_step),
        (options.current, options.capture, options.step),
    )
    with terminal_progress() as progress, ExitStack() as cleanup:
        # Both are read before either is analysed, so that a wrong second path is reported early.
        profiles = [
            cleanup.enter_context(temporary_inputs([path], progress)).load(capture=at).only_step(step)
            for path, at, step in sides
        ]
        for profile in profiles:
            profile.refuse_hang()
        baseline, current = (analyze(profile, progress) for profile in profiles)
        comparison = compare(baseline, current, progress)
        if options.report:
            from rankscope.reports.html_report import export_report

            export_report(current, options.report, progress, baseline=baseline, comparison=comparison)
    warnings = [f"{name}: {text}" for name, side in (("A", baseline), ("B", current)) for text in side.warnings]
    print(json.dumps(comparison.to_dict() | {"warnings": warnings}) if options.json else _text(comparison, warnings))
    return 0


def _text(comparison: Comparison, warnings: list[str]) -> str:
    lines = [*filter(None, (comparison.headline, comparison.movement)), "", tr("Findings")]
    lines += _remedy_lines(comparison.findings) or ["  " + tr("Neither profile has any.")]
    if comparison.opportunities:
        lines += ["", tr("What all ranks share"), *_remedy_lines(comparison.opportunities)]
    lines += _table(tr("Budget"), comparison.budget)
    lines += _table(tr("Operators"), comparison.operators[:SHOWN_ROWS])
    lines += _table(tr("Collectives"), comparison.collectives[:SHOWN_ROWS])
    lines += _table(tr("Memory"), comparison.memory)
    lines += _table(tr("Per rank and step"), [comparison.step_time, *comparison.indicators])
    lines += _table(tr("Communication"), comparison.communication)
    if notes := [*filter(None, [comparison.checks]), *comparison.caveats, *warnings]:
        lines += ["", tr("Notes"), *(f"  {note}" for note in notes)]
    return printable(lines)


def _remedy_lines(changes: list[FindingChange]) -> list[str]:
    lines = []
    for each in changes:
        lines.append(f"  {tr(STATUS_TITLES[each.status])}: {each.finding.headline}")
        if each.before and each.after:
            before, after = each.costs()
            lines.append("    " + tr("Its cost went from {before} to {after}.").format(before=before, after=after))
    return lines


def _table(heading: str, changes: list[Change]) -> list[str]:
    rows = [(heading, "A", "B", tr("Change"), ""), *((f"  {each.title}", *each.texts()) for each in changes)]
    names = [name if len(name) <= NAME_WIDTH else name[: NAME_WIDTH - 1] + "…" for name, *_ in rows]
    lines = [
        name.ljust(NAME_WIDTH) + "".join(f"{cell:>13}" for cell in row[1:])
        for name, row in zip(names, rows, strict=True)
    ]
    return ["", *map(str.rstrip, lines)] if changes else []

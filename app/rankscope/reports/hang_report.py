"""What the HTML report of a hang holds."""

from typing import Any

from rankscope import __version__
from rankscope.diagnosis.analysis import Analysis
from rankscope.diagnosis.hangs.wording import kind_title, who_text
from rankscope.i18n import tr
from rankscope.reports.hang_diagram import BOX_HEIGHT, BOX_WIDTH, wait_diagram
from rankscope.reports.hang_tables import SHOWN_RUNS, last_operations, operations_table
from rankscope.reports.summary import base_info

MAX_ROWS, MAX_STACKS, MAX_WARNINGS = 40, 4, 30


def hang_contents(analysis: Analysis) -> dict[str, Any]:
    records, study, verdict = analysis.profile.hang, analysis.hang, analysis.verdict
    assert records and study and verdict
    rows, warnings = last_operations(analysis), analysis.warnings
    table = operations_table(analysis, rows[:MAX_ROWS], SHOWN_RUNS)
    if len(warnings) > MAX_WARNINGS:
        warnings = [*warnings[:MAX_WARNINGS], tr("… and {count:,} more").format(count=len(warnings) - MAX_WARNINGS)]
    stack_title = tr("{who}: the stack, innermost call first")
    return {
        "generator": f"Rankscope {__version__}",
        "title": analysis.profile.title,
        "verdict": verdict,
        "findings": [
            (finding, kind_title(fault.kind), who_text(fault.ranks) if fault.ranks else "")
            for finding, fault in zip(verdict.findings, study.faults, strict=True)
        ],
        "diagram": wait_diagram(records, study),
        "box_size": (BOX_WIDTH, BOX_HEIGHT),
        "headers": list(table),
        "rows": list(zip(*table.values(), strict=True)),
        "footnote": tr("The first {shown} of {count:,} rows.").format(shown=MAX_ROWS, count=len(rows))
        * (len(rows) > MAX_ROWS),
        "stacks": [(stack_title.format(who=who_text(row.ranks)), row.stack) for row in rows if row.stack][:MAX_STACKS],
        "facts": base_info(analysis),
        "warnings": warnings,
        "words": {
            "report": tr("Hang report"),
            "verdict": tr("Verdict"),
            "next_step": tr("Next step"),
            "graph": tr("Who Waits for Whom"),
            "legend": tr("An arrow points at the ranks that are waited for. Red boxes are to blame."),
            "operations": tr("Last Operations"),
            "base_info": tr("Base Info"),
            "warnings": tr("Warnings"),
            "footer": tr("Made by Rankscope {version}").format(version=__version__),
        },
    }

"""A hang as text for a terminal."""

from collections.abc import Callable

from rankscope.diagnosis.analysis import Analysis
from rankscope.diagnosis.hangs.wording import kind_title
from rankscope.i18n import tr
from rankscope.reports.hang_diagram import wait_diagram


def hang_lines(analysis: Analysis, wrapped: Callable[[str, str], list[str]]) -> list[str]:
    records, study, verdict = analysis.profile.hang, analysis.hang, analysis.verdict
    assert records and study and verdict
    lines = [] if verdict.findings else ["", *wrapped(verdict.headline, "")]
    for number, (finding, fault) in enumerate(zip(verdict.findings, study.faults, strict=True), 1):
        advice = tr("Next step: {advice}").format(advice=finding.advice)
        lines += ["", *wrapped(finding.headline, f"{number}. ")]
        for fact in (f"{kind_title(fault.kind)} [{finding.cause}]", *finding.evidence, advice):
            lines += wrapped(fact, "   - ")
    if boxes := [box for box in wait_diagram(records, study).boxes if not box.is_culprit]:
        lines += ["", tr("Who waits, from the nearest to the culprit to the furthest:")]
        lines += [line for box in boxes for line in wrapped("{}: {}, {}".format(*box.lines), "   ")]
    return lines + [line for caveat in verdict.caveats for line in wrapped(caveat, tr("Note: "))]

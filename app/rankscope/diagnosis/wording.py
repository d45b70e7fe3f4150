"""Findings in words."""

from rankscope.diagnosis.findings import Cause, Finding, Pattern
from rankscope.formatting import percent_text, ranks_text
from rankscope.i18n import mark, tr

_CAUSE_TITLES = {
    Cause.COMPUTE: mark("Slow compute"),
    Cause.FREQUENCY: mark("Low core frequency"),
    Cause.HOST: mark("Host-bound"),
    Cause.GC: mark("Garbage collection"),
    Cause.DATALOADER: mark("Slow data loader"),
    Cause.LINK: mark("Slow link"),
    Cause.STAGE: mark("Heavy pipeline stage"),
    Cause.WORKLOAD: mark("Uneven workload"),
    Cause.UNKNOWN: mark("Unknown cause"),
}
_PATTERNS = {
    Pattern.PERSISTENT: mark("persistent"),
    Pattern.ONSET: mark("began at step {first}"),
    Pattern.INTERMITTENT: mark("intermittent, in steps {steps}"),
    Pattern.ONE_OFF: mark("once, in step {first}"),
    Pattern.MOVING: mark("moves between ranks"),
}


def cause_title(cause: Cause) -> str:
    return tr(_CAUSE_TITLES[cause])


def pattern_text(finding: Finding) -> str:
    return tr(_PATTERNS[finding.pattern]).format(
        first=min(finding.steps, default=0), steps=ranks_text(finding.steps, 6)
    )


def cost_text(finding: Finding) -> str:
    if finding.recoverable_fraction is None:
        return "?"
    return "≈ " * finding.estimated + percent_text(finding.recoverable_fraction)

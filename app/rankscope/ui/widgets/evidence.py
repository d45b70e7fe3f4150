"""The ways from a finding, an opportunity or a part of the budget to the page that shows it."""

from rankscope.diagnosis.findings import BudgetPart, Cause, Finding, Verdict
from rankscope.diagnosis.verdict.remedies import Remedy, remedy_for
from rankscope.profiles.model import ClusterProfile
from rankscope.ui.state.session import Moment, Session

IN_KERNELS = (Cause.COMPUTE, Cause.FREQUENCY, Cause.STAGE, Cause.WORKLOAD, Cause.OPERATOR)
IN_TRANSFERS = (Cause.LINK, Cause.COMMUNICATION)
_PAGE_OF_PART = {
    BudgetPart.COMPUTE: "operators",
    BudgetPart.COMMUNICATION: "communication",
    BudgetPart.WAITING: "communication",
}


def has_timeline(profile: ClusterProfile) -> bool:
    return bool(len(profile.ops) or len(profile.kernels))


def show_in_timeline(session: Session, remedy: Remedy) -> None:
    """At its worst moment. What has none, because it is the same all through the step, opens the Timeline as it is."""
    profile = session.current.profile if session.current else None
    if profile and isinstance(remedy, Finding) and remedy.worst_op is not None:
        culprit = int(profile.ops.rank[remedy.worst_op])
        session.go_to("timeline", Moment(remedy.worst_op, (culprit, *remedy.peers[:1])))
    else:
        session.go_to("timeline", remedy.example)


def show_operators(session: Session, remedy: Remedy) -> None:
    session.go_to("operators", remedy if isinstance(remedy, Finding) else "totals")


def show_part(session: Session, verdict: Verdict, part: BudgetPart) -> None:
    """The evidence of the fix for this part; without one, the page that breaks the part down."""
    profile = session.current.profile if session.current else None
    if (remedy := remedy_for(verdict, part)) and part != BudgetPart.COMPUTE and profile and has_timeline(profile):
        show_in_timeline(session, remedy)
    else:
        session.go_to(_PAGE_OF_PART.get(part, "timeline"), "totals" if part == BudgetPart.COMPUTE else None)

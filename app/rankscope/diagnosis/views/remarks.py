"""What the Strategy and Communication pages say in words. Whatever blames or clears is quoted from the verdict."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from rankscope.diagnosis.findings import BudgetPart, Cause, Finding, Outcome, Verdict
from rankscope.diagnosis.verdict.remedies import Remedy, ranked_remedies, remedy_title
from rankscope.diagnosis.verdict.wording import shares_text
from rankscope.diagnosis.views.communication.links import SLOW_BELOW, LinkMatrix
from rankscope.diagnosis.views.communication.study import CommunicationStudy
from rankscope.diagnosis.views.communication.waiting import SUSPECT_FROM, LateRank
from rankscope.diagnosis.views.layout.lateness import LateCell
from rankscope.formatting import duration_text, percent_text
from rankscope.i18n import tr

LISTED_LINKS = 4
LISTED_REMEDIES = 5
_OF_THE_LAYOUT = (Cause.BUBBLE, Cause.COMMUNICATION)
_OF_THE_WIRE = (Cause.LINK, Cause.COMMUNICATION)
_IN_COMMUNICATION = (BudgetPart.COMMUNICATION, BudgetPart.WAITING, BudgetPart.BUBBLE)


class Tone(StrEnum):
    MEASURED = "info"
    ADVICE = "advice"
    DOUBT = "warning"
    HEALTHY = "success"


@dataclass(frozen=True)
class Remark:
    text: str
    tone: Tone = Tone.MEASURED
    remedy: Remedy | None = None  # the one that it quotes

    @property
    def ranks(self) -> tuple[int, ...]:
        return self.remedy.ranks if isinstance(self.remedy, Finding) else ()


def _quoted(remedies: list[Remedy]) -> list[Remark]:
    remarks = [Remark(each.headline, Tone.ADVICE, each) for each in remedies[:LISTED_REMEDIES]]
    if rest := len(remedies) - len(remarks):
        remarks.append(Remark(tr("The Summary lists {count:,} more.").format(count=rest)))
    return remarks


def layout_remarks(verdict: Verdict) -> list[Remark]:
    """The slow ranks, and the opportunities that a layout can change. With no slow rank, the verdict itself leads."""
    remedies = [each for each in ranked_remedies(verdict) if isinstance(each, Finding) or each.cause in _OF_THE_LAYOUT]
    if verdict.findings:
        return _quoted(remedies)
    tone = Tone.HEALTHY if verdict.outcome == Outcome.HEALTHY else Tone.DOUBT
    return [
        Remark(verdict.headline, tone),
        *_quoted([each for each in remedies if each.headline not in verdict.headline]),
    ]


def blamed_cells(late: list[LateCell], verdict: Verdict) -> list[LateCell]:
    """A cell without a culprit that arrives last only passes a delay on, or costs too little to matter."""
    return [each for each in late if not verdict.culprits.isdisjoint(each.ranks)]


def communication_remarks(verdict: Verdict) -> list[Remark]:
    """Communication's parts of the budget, and what the verdict says of links and of overlap."""
    remarks = _quoted([each for each in ranked_remedies(verdict) if each.cause in _OF_THE_WIRE])
    if parts := shares_text({part: verdict.budget.get(part, 0) for part in _IN_COMMUNICATION}):
        remarks.insert(0, Remark(tr("Of the average rank's step: {parts}.").format(parts=parts)))
    return remarks


def links_remark(links: LinkMatrix, verdict: Verdict) -> Remark:
    """For a matrix in which some link has others to be measured against."""
    slow, share = np.flatnonzero(links.slow), percent_text(SLOW_BELOW)
    if len(slow):
        text = tr("Marked ▼, under {share} of the speed of links of their type with the same work ({count}): {links}.")
        listed = [
            f"{links.source[at]} → {links.target[at]} ({links.transport[at]}, {percent_text(links.speed[at])})"
            for at in slow[:LISTED_LINKS]
        ]
        text = text.format(share=share, count=len(slow), links=", ".join(listed))
    else:
        text = tr("Each link here reaches {share} of the speed of links of its type with the same work.")
        text = text.format(share=share)
    findings = [each for each in verdict.findings if each.cause == Cause.LINK]
    ends = {*links.source[slow].tolist(), *links.target[slow].tolist()}
    if named := next((each for each in findings if not ends.isdisjoint(each.ranks)), next(iter(findings), None)):
        return Remark(f"{text} {_names(named)}", Tone.ADVICE, named)
    if verdict.outcome == Outcome.INCONCLUSIVE:
        return Remark(f"{text} {tr('There is no verdict on this profile.')}")
    none = tr("The verdict finds no link that costs {share} of step time.")
    return Remark(f"{text} {none.format(share=percent_text(verdict.threshold))}")


def waiting_remarks(study: CommunicationStudy, verdict: Verdict) -> list[Remark]:
    """Who arrives last in the chosen group, and what the verdict makes of each."""
    profile, group = study.side.profile, study.side.scope.group
    if not len(study.times.ranks):
        return [Remark(tr("No operation matches this choice."))]
    if not study.side.matching.trusted:
        text = tr("The ranks' operations do not pair up, so waiting cannot be told from transfer.")
        return [Remark(text, Tone.DOUBT)]
    remarks = [_late_rank(study, late, verdict) for late in study.suspects or ()]
    if study.suspects == []:
        text = tr("The members' totals are within {share} of each other.")
        remarks.append(Remark(text.format(share=percent_text(SUSPECT_FROM))))
    members = set(profile.ranks if group is None else study.times.ranks.tolist())
    unsaid = [each for each in verdict.findings if all(each is not remark.remedy for remark in remarks)]
    return remarks + _quoted([each for each in unsaid if each.cause != Cause.LINK and members & set(each.ranks)])


def _late_rank(study: CommunicationStudy, late: LateRank, verdict: Verdict) -> Remark:
    profile = study.side.profile
    worst = [f"{profile.names[profile.ops.name[row]]} ({duration_text(gap)})" for row, gap in late.worst]
    text = tr("The group waits for rank {rank}, whose total is {time} shorter; most of all at {operators}.")
    text = text.format(rank=late.rank, time=duration_text(late.shorter_ns), operators=", ".join(worst))
    if own := next((each for each in verdict.findings if late.rank in each.ranks), None):
        return Remark(f"{text} {_names(own)}", Tone.ADVICE, own)
    text = tr("Rank {rank} spends {time} less in this group than the member that waits longest.")
    text = text.format(rank=late.rank, time=duration_text(late.shorter_ns))
    if source := next((each for each in verdict.findings if any(v.rank == late.rank for v in each.victims)), None):
        held_up = tr("It is itself held up by: {finding}.").format(finding=remedy_title(source))
        return Remark(f"{text} {held_up}", remedy=source)
    return Remark(f"{text} {tr('The verdict does not name it.')}")


def _names(finding: Finding) -> str:
    return tr("The verdict names: {finding}.").format(finding=remedy_title(finding))

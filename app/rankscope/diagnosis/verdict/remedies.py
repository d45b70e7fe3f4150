"""The verdict's findings and opportunities as one ranked list, in the words that every page and report uses."""

import heapq
from collections.abc import Sequence

from rankscope.diagnosis.findings import BudgetPart, Cause, Finding, Opportunity, Verdict
from rankscope.diagnosis.verdict.wording import cause_title, cost_text, gain_text, pattern_text, shares_text
from rankscope.formatting import percent_text, ranks_text
from rankscope.i18n import tr

Remedy = Finding | Opportunity

_CAUSES_OF_PART = {
    BudgetPart.COMPUTE: (Cause.OPERATOR,),
    BudgetPart.COPY: (Cause.COPY,),
    BudgetPart.COMMUNICATION: (Cause.COMMUNICATION, Cause.LINK),
    BudgetPart.BUBBLE: (Cause.BUBBLE,),
    BudgetPart.DATALOADER: (Cause.DATALOADER,),
    BudgetPart.GC: (Cause.GC,),
    BudgetPart.HOST: (Cause.HOST,),
}


def ranked_remedies(verdict: Verdict) -> list[Remedy]:
    """The largest gain first. A finding that others hide counts by what it costs once they are fixed."""
    lists: tuple[Sequence[Remedy], ...] = verdict.findings, verdict.opportunities
    return list(heapq.merge(*lists, key=lambda each: -_weight(each)))


def _weight(remedy: Remedy) -> float:
    hidden = remedy.fraction_after_others if isinstance(remedy, Finding) and remedy.is_hidden else None
    return hidden or remedy.recoverable_fraction or 0


def remedy_for(verdict: Verdict, part: BudgetPart) -> Remedy | None:
    """The one that shrinks this part of the budget most. Waiting is what every finding causes on the other ranks."""
    if part == BudgetPart.WAITING:
        return next(iter(verdict.findings), None)
    return next((each for each in ranked_remedies(verdict) if each.cause in _CAUSES_OF_PART[part]), None)


def part_of(opportunity: Opportunity) -> BudgetPart:
    return next(part for part, causes in _CAUSES_OF_PART.items() if opportunity.cause in causes)


def whose_text(remedy: Remedy, most: int = 6) -> str:
    if isinstance(remedy, Opportunity):
        return tr("All ranks")
    who = tr("Rank {ranks}") if len(remedy.ranks) == 1 else tr("Ranks {ranks}")
    return who.format(ranks=ranks_text(remedy.ranks, most)) if remedy.ranks else ""


def remedy_title(remedy: Remedy) -> str:
    return " · ".join(filter(None, (whose_text(remedy), cause_title(remedy.cause))))


def remedy_aside(remedy: Remedy) -> str:
    """What follows the title: when a finding shows, or what all ranks lose the time to."""
    if isinstance(remedy, Opportunity):
        return remedy.reason
    return "" if remedy.cause == Cause.HANG else pattern_text(remedy)


def worth_text(remedy: Remedy) -> str:
    """The share of step time that it regains; a rough one has ≈ before it."""
    return cost_text(remedy) if isinstance(remedy, Finding) else gain_text(remedy)


def remedies_note(verdict: Verdict) -> str:
    """How to read the list's figures."""
    remedies, notes = ranked_remedies(verdict), []
    if len(remedies) > 1:
        notes.append(tr("Each gain is that of its fix alone, so they need not add up."))
    notes.append(together_text(verdict))
    if any(each.estimated for each in remedies):
        notes.append(tr("≈ marks a rough figure."))
    if any(each.is_hidden for each in verdict.findings):
        notes.append(tr("→ leads to the gain once the other findings are fixed."))
    return " ".join(filter(None, notes))


def together_text(verdict: Verdict) -> str:
    if len(verdict.findings) < 2 or verdict.recoverable_fraction is None:
        return ""
    text = tr("Fixing all the slow ranks regains {share} of step time.")
    return text.format(share=percent_text(verdict.recoverable_fraction))


def trust_text(verdict: Verdict) -> str:
    """How well the replay fits, then the verdict's caveats."""
    return " ".join(filter(None, [replay_text(verdict), *verdict.caveats]))


def replay_text(verdict: Verdict) -> str:
    text = tr("Replayed unchanged, the job is {error} off its measured step time.")
    return "" if verdict.replay_error is None else text.format(error=percent_text(verdict.replay_error))


def path_text(verdict: Verdict) -> str:
    path = verdict.critical_path
    return tr("The critical path: {parts}.").format(parts=shares_text(path.shares)) if path else ""


def mean_step_ns(verdict: Verdict) -> float:
    """What the budget's shares are shares of; 0 if no step has a time."""
    timed = verdict.step_ns[verdict.step_ns > 0]
    return float(timed.mean()) if len(timed) else 0.0

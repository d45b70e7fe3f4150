"""Prices what all ranks lose alike."""

from collections.abc import Sequence

from rankscope.diagnosis.detectors.inspection import Inspection
from rankscope.diagnosis.detectors.shared.bubble import bubble_losses
from rankscope.diagnosis.detectors.shared.communication import communication_losses
from rankscope.diagnosis.detectors.shared.host import host_losses
from rankscope.diagnosis.detectors.shared.operator import operator_losses
from rankscope.diagnosis.detectors.shared.pauses import pause_losses
from rankscope.diagnosis.detectors.suspects import Suspect
from rankscope.diagnosis.findings import BudgetPart, Opportunity
from rankscope.diagnosis.graph.step_graph import Fix
from rankscope.diagnosis.verdict import wording
from rankscope.diagnosis.verdict.costs import Costing

DETECTORS = (pause_losses, host_losses, communication_losses, bubble_losses, operator_losses)


def find_opportunities(
    job: Inspection,
    budget: dict[BudgetPart, float],
    costing: Costing,
    reported: Sequence[Suspect],
    threshold: float,
    *,
    estimated: bool,
) -> tuple[Opportunity, ...]:
    """Costliest first. What the `reported` suspects lose beyond their peers is theirs, and is not counted again."""
    if not budget:
        return ()
    excess = Fix.all_of(suspect.fix for suspect in reported)
    losses = [loss for detector in job.progress.each(DETECTORS) for loss in detector(job, budget, excess)]
    opportunities = []
    for loss, gain in zip(losses, costing.shared_gains(losses), strict=True):
        if gain >= threshold:
            rough = estimated or loss.fix is None
            headline = wording.opportunity_headline(loss, gain, estimated=rough)
            facts = tuple(loss.facts)
            opportunities.append(
                Opportunity(loss.cause, round(gain, 5), headline, facts, loss.advice, rough, loss.example, loss.reason)
            )
    return tuple(sorted(opportunities, key=lambda each: -each.recoverable_fraction))

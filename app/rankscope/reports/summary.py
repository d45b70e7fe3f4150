"""An analysis as one JSON object, or as text for a terminal."""

import textwrap
from typing import Any

import numpy as np

from rankscope.diagnosis.analysis import Analysis
from rankscope.diagnosis.findings import Finding, Gap, Opportunity, Verdict
from rankscope.diagnosis.verdict.remedies import (
    Remedy,
    mean_step_ns,
    path_text,
    ranked_remedies,
    remedy_title,
    replay_text,
    together_text,
    worth_text,
)
from rankscope.diagnosis.verdict.wording import cause_title, pattern_text, shares_text
from rankscope.formatting import NO_BREAK, duration_text, ranks_text, unbreakable
from rankscope.i18n import tr

SHOWN_RANKS = 16
STRATEGY_KEYS = ("algorithm", "tp", "cp", "dp", "pp", "ep")


def as_json(analysis: Analysis) -> dict[str, Any]:
    from rankscope.reports.memory_tables import memory_json

    profile, verdict, times = analysis.profile, analysis.verdict, analysis.profile.step_times
    columns = {
        "rank": times.rank,
        "step": times.step,
        "computing_us": times.computing / 1000,
        "communication_us": times.communication / 1000,
        "communication_not_overlapped_us": times.not_overlapped / 1000,
        "overlapped_us": times.overlapped / 1000,
        "free_us": times.free / 1000,
    }
    detection = analysis.strategy
    strategy = detection and {key: getattr(detection.strategy, key) for key in STRATEGY_KEYS} | {
        "source": detection.source
    }
    report: dict[str, Any] = {
        "ranks": profile.ranks,
        "missing_ranks": list(profile.missing_ranks),
        "steps": profile.steps,
        "warnings": analysis.warnings,
        "simulated": profile.simulated,
        "captures": [capture.label for capture in profile.captures],
        "votes": {str(rank): count for rank, count in analysis.votes.ranking},
        "step_time": [
            dict(zip(columns, row, strict=True))
            for row in zip(*(each.tolist() for each in columns.values()), strict=True)
        ],
        "strategy": strategy,
        "outcome": verdict and verdict.outcome.value,
        "verdict": verdict and verdict.headline,
        "caveats": list(verdict.caveats) if verdict else [],
        "matched_share": verdict and verdict.matched_share,
        "unchecked": [_gap_json(gap) for gap in verdict.gaps] if verdict else [],
        "notes": [repair.note for repair in profile.repairs],
        "findings": [_finding_json(finding) for finding in verdict.findings] if verdict else [],
        "recoverable_fraction": verdict and verdict.recoverable_fraction,
        "budget": verdict and {part.value: share for part, share in verdict.budget.items()},
        "opportunities": [_opportunity_json(each) for each in verdict.opportunities] if verdict else [],
        "replay_error": verdict and verdict.replay_error,
        "critical_path": verdict and _path_json(verdict),
        **memory_json(analysis),
        "hang": None,
    }
    if analysis.hang:
        from rankscope.reports.hang_tables import fault_json, hang_json

        report["hang"] = hang_json(analysis)
        for finding, fault in zip(report["findings"], analysis.hang.faults, strict=True):
            finding |= fault_json(analysis, fault)
    return report


def _gap_json(gap: Gap) -> dict[str, Any]:
    return {"kind": gap.kind.value, "ranks": list(gap.ranks), "lack": gap.lack, "remedy": gap.remedy}


def _opportunity_json(opportunity: Opportunity) -> dict[str, Any]:
    return {
        "cause": opportunity.cause.value,
        "recoverable_fraction": opportunity.recoverable_fraction,
        "headline": opportunity.headline,
        "evidence": " ".join(opportunity.evidence),
        "advice": opportunity.advice,
        "estimated": opportunity.estimated,
    }


def _path_json(verdict: Verdict) -> dict[str, Any] | None:
    if (path := verdict.critical_path) is None:
        return None
    return {
        "parts": {part.value: share for part, share in path.shares.items()},
        "ranks": {str(rank): share for rank, share in path.rank_shares.items()},
    }


def _finding_json(finding: Finding) -> dict[str, Any]:
    return {
        "ranks": list(finding.ranks),
        "cause": finding.cause.value,
        "recoverable_fraction": finding.recoverable_fraction,
        "evidence": " ".join(finding.evidence),
        "headline": finding.headline,
        "advice": finding.advice,
        "pattern": finding.pattern.value,
        "steps": list(finding.steps),
        "fraction_after_others": finding.fraction_after_others,
        "estimated": finding.estimated,
    }


def base_info(analysis: Analysis) -> dict[str, str]:
    """The facts that head every view of a profile, by their titles."""
    profile, times = analysis.profile, analysis.profile.step_times
    infos = profile.rank_info.values()
    loaded, missing = len(profile.ranks), len(profile.missing_ranks)
    step_ns = profile.step_spans.duration if len(profile.step_spans) else times.span + times.preparing
    mean_ns = (mean_step_ns(analysis.verdict) if analysis.verdict else 0) or (len(step_ns) and float(step_ns.mean()))
    info = {
        tr("Ranks"): tr("{loaded} of {all}").format(loaded=loaded, all=loaded + missing) if missing else str(loaded),
        tr("Hosts"): str(len({each.host or each.host_name for each in infos} - {""}) or ""),
        tr("Steps"): _steps_text(profile.steps),
        tr("Step time"): duration_text(mean_ns) if mean_ns else "",
        tr("Communication operations"): "" if profile.hang else f"{len(profile.ops):,}",
        tr("Kernels"): f"{len(profile.kernels):,}" if len(profile.kernels) else "",
        tr("Chip"): ", ".join(sorted({each.chip for each in infos} - {""})),
        tr("Source"): ", ".join(sorted({f"{each.source} {each.level}".strip() for each in infos})),
    }
    if detection := analysis.strategy:
        sizes = {key.upper(): getattr(detection.strategy, key) for key in STRATEGY_KEYS[1:]}
        title = tr("Layout (recorded)") if detection.source == "recorded" else tr("Layout (inferred)")
        info[title] = " × ".join(f"{key} {size}" for key, size in sizes.items() if size > 1)
    return {title: value for title, value in info.items() if value}


def _steps_text(steps: list[int]) -> str:
    """The count, then the numbers: a lone `10` would read as a count."""
    text = tr("1 (step {steps})") if len(steps) == 1 else tr("{count:,} (steps {steps})")
    return text.format(count=len(steps), steps=ranks_text(steps, 4)) if steps else ""


def votes_sentence(analysis: Analysis) -> str:
    votes = analysis.votes
    if not votes.tested:
        return tr("No votes: the test needs a collective with at least four loaded members.")
    text = tr("{flagged:,} of {tested:,} collectives flagged a late rank.").format(
        flagged=len(votes.late), tested=votes.tested
    )
    if votes.skipped:
        text += " " + tr("{count:,} more were skipped because a member lacks them.").format(count=votes.skipped)
    return text


def as_text(analysis: Analysis) -> str:
    profile, verdict = analysis.profile, analysis.verdict
    lines = [profile.title + (" " + tr("(simulated data)") if profile.simulated else "")]
    lines += _wrapped("; ".join(f"{title}: {value}" for title, value in base_info(analysis).items()))
    if analysis.hang:
        from rankscope.reports.hang_text import hang_lines

        lines += hang_lines(analysis, _wrapped)
    elif verdict:
        if not verdict.findings:
            lines += ["", *_wrapped(verdict.headline)]
        lines += _verdict_lines(verdict)
        lines += [line for caveat in verdict.caveats for line in _wrapped(caveat, tr("Note: "))]
    if memory := _memory_sentences(analysis):
        lines += ["", *_wrapped(memory[0]), *(line for note in memory[1:] for line in _wrapped(note, "   - "))]
    lines += [] if analysis.hang else ["", votes_sentence(analysis)]
    for rank, count in analysis.votes.ranking[:5]:
        lines.append("  " + tr("rank {rank}, votes: {count:,}").format(rank=rank, count=count))
    lines += _step_time_lines(analysis)
    lines += [""] * bool(analysis.warnings) + [tr("Warning: {text}").format(text=text) for text in analysis.warnings]
    return printable(lines)


def printable(lines: list[str]) -> str:
    """Names come from files, and a control character in one could drive the terminal."""
    return "\n".join("".join(each if each.isprintable() else "?" for each in line) for line in lines)


def _verdict_lines(verdict: Verdict) -> list[str]:
    """The findings come first, since the first of them is the verdict."""
    lines, ranked = [], ranked_remedies(verdict)
    listed: list[Remedy] = [*verdict.findings, *verdict.opportunities]
    for number, each in enumerate(listed, 1):
        lines += ["", *_wrapped(each.headline, f"{number}. ")]
        pattern = f", {pattern_text(each)}" if isinstance(each, Finding) else ""
        facts = (f"{cause_title(each.cause)} [{each.cause}]{pattern}", *each.evidence)
        lines += [line for fact in facts for line in _wrapped(fact, "   - ")]
    budget = tr("The step goes to: {parts}.").format(parts=shares_text(verdict.budget)) if verdict.budget else ""
    gains = "; ".join(f"{remedy_title(each)} {worth_text(each)}" for each in ranked[:SHOWN_RANKS])
    order = tr("Largest gain first: {fixes}.").format(fixes=gains) if ranked != listed else ""
    closing = [order, together_text(verdict), budget, path_text(verdict), replay_text(verdict)]
    return lines + [""] * any(closing) + [line for text in closing for line in _wrapped(text)]


def _wrapped(text: str, lead: str = "") -> list[str]:
    lines = textwrap.wrap(unbreakable(text), 110, initial_indent=lead, subsequent_indent=" " * len(lead))
    return [line.replace(NO_BREAK, " ") for line in lines]


def _step_time_lines(analysis: Analysis) -> list[str]:
    times = analysis.profile.step_times
    if not len(times):
        return []
    ranks, which = np.unique(times.rank, return_inverse=True)
    parts = (times.computing, times.not_overlapped, times.overlapped, times.free)
    means = np.stack([np.bincount(which, part) / np.bincount(which) / 1e6 for part in parts], axis=1)
    shown = np.sort(np.argsort(-(means[:, 0] + means[:, 3]), kind="stable")[:SHOWN_RANKS])
    title = tr("Mean per step, in ms:")
    if len(shown) < len(ranks):
        title = tr("Mean per step, in ms, of the {count} ranks with the most computing and free time:").format(
            count=len(shown)
        )
    header = (tr("rank"), tr("computing"), tr("communication"), tr("overlapped"), tr("free"))
    rows = [f"{ranks[at]:>15}" + "".join(f"{value:>15,.3f}" for value in means[at]) for at in shown]
    return ["", title, "".join(f"{name:>15}" for name in header), *rows]


def _memory_sentences(analysis: Analysis) -> list[str]:
    if not len(analysis.profile.memory_peaks):
        return []
    from rankscope.reports.memory_tables import memory_sentences

    return memory_sentences(analysis)

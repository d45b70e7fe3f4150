"""The analysis as one HTML file that needs no script, no network and no other file."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import jinja2
import numpy as np

from rankscope import __version__
from rankscope.assets import resource
from rankscope.diagnosis.analysis import Analysis
from rankscope.diagnosis.comparison import Comparison, compare
from rankscope.diagnosis.findings import Finding, Verdict
from rankscope.diagnosis.verdict.remedies import (
    ranked_remedies,
    remedies_note,
    remedy_aside,
    remedy_title,
    trust_text,
    worth_text,
)
from rankscope.diagnosis.verdict.wording import cause_title
from rankscope.diagnosis.views.details import compare_operators, longest_gaps
from rankscope.files.saving import replacing
from rankscope.formatting import duration_text, percent_text, ranks_text
from rankscope.i18n import tr
from rankscope.profiles.hints import Recordable, with_hint
from rankscope.progress import Progress
from rankscope.reports import colours
from rankscope.reports.aligned import clock_note
from rankscope.reports.budget_bars import legend_of
from rankscope.reports.destination import check_destination
from rankscope.reports.finding_tables import Table, gap_table, operator_table, victim_table
from rankscope.reports.hang_report import hang_contents
from rankscope.reports.html_blocks import MAX_ROWS, ReportBlock, ReportSection, prose, table_block
from rankscope.reports.html_charts import SvgSeries, bar_chart
from rankscope.reports.html_sections import (
    budget_section,
    comparison_section,
    layouts_section,
    memory_section,
    operators_section,
)
from rankscope.reports.summary import base_info, votes_sentence

FORMAT_VERSION = 1
# What keeps the file small, however large the cluster.
MAX_FINDINGS = 50
MAX_DETAILED_FINDINGS = 8
MAX_BARS = 64
MAX_HOSTS = 24
MAX_RANKS_PER_HOST = 16
MAX_WARNINGS = 30


def export_report(
    analysis: Analysis,
    path: Path,
    progress: Progress | None = None,
    *,
    baseline: Analysis | None = None,
    comparison: Comparison | None = None,
) -> None:
    """With a `baseline` it also says what changed; give the `comparison` too if it is at hand."""
    progress = progress or Progress()
    check_destination(analysis.profile, path)
    if baseline:
        check_destination(baseline.profile, path)
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(resource("report")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["prose"] = prose
    environment.globals["legend_of"] = legend_of
    if analysis.hang:
        page = environment.get_template("hang.html").render(hang_contents(analysis), format_version=FORMAT_VERSION)
    else:
        compared = None
        if baseline and not baseline.hang:
            compared = comparison_section(comparison or compare(baseline, analysis, progress), baseline.profile.title)
        page = environment.get_template("report.html").render(_contents(analysis, progress), comparison=compared)
    progress.check()
    with replacing(path) as draft:
        # A folder's name need not be valid Unicode.
        draft.write_bytes(page.encode(errors="replace"))


def _contents(analysis: Analysis, progress: Progress) -> dict[str, Any]:
    profile, verdict = analysis.profile, analysis.verdict
    warnings = analysis.warnings
    if len(warnings) > MAX_WARNINGS:
        # The last ones sum up, so keep them.
        omitted = tr("… and {count:,} more").format(count=len(warnings) - MAX_WARNINGS)
        warnings = [*warnings[: MAX_WARNINGS - 3], omitted, *warnings[-3:]]
    return {
        "format_version": FORMAT_VERSION,
        "generator": f"Rankscope {__version__}",
        "title": profile.title,
        "simulated": profile.simulated,
        "outcome": verdict.outcome.value if verdict else "inconclusive",
        "headline": verdict.headline if verdict else tr("No verdict: only the votes were counted."),
        "trust": trust_text(verdict) if verdict else "",
        "budget": budget_section(verdict),
        "remedies": _cards(analysis, verdict, progress) if verdict else [],
        "remedies_note": _remedies_note(verdict) if verdict else "",
        "studies": [section(analysis, progress) for section in (operators_section, memory_section, layouts_section)],
        "facts": base_info(analysis),
        "clocks": clock_note(analysis) if analysis.matching and len(profile.ops) else "",
        "layout": list(analysis.strategy.evidence[:MAX_ROWS]) if analysis.strategy else [],
        **_hosts(analysis),
        "sections": [ReportSection("ranks", [_step_times(analysis)]), ReportSection("votes", [_votes(analysis)])],
        "warnings": warnings,
        "words": {
            "report": tr("Performance report"),
            "remedies": tr("What to Fix"),
            "simulated": tr("Simulated data"),
            "simulated_note": tr("This profile comes from Rankscope's simulator, not from a real cluster."),
            "verdict": tr("Verdict"),
            "of_step_time": tr("of step time"),
            "next_step": tr("Next step"),
            "details": tr("Details"),
            "base_info": tr("Base Info"),
            "layout": tr("Layout"),
            "culprit": tr("▲ Culprit"),
            "warnings": tr("Warnings"),
            "footer": tr("Made by Rankscope {version}").format(version=__version__),
        },
    }


def _remedies_note(verdict: Verdict) -> str:
    notes = [remedies_note(verdict)]
    if len(verdict.findings) > MAX_DETAILED_FINDINGS:
        text = tr("Of {count:,} findings, the {listed} costliest are listed and {detailed} are shown in detail.")
        count = len(verdict.findings)
        notes.append(text.format(count=count, listed=min(count, MAX_FINDINGS), detailed=MAX_DETAILED_FINDINGS))
    notes.append(tr("Findings are reported from {share} of step time.").format(share=percent_text(verdict.threshold)))
    return " ".join(filter(None, notes))


def _cards(analysis: Analysis, verdict: Verdict, progress: Progress) -> list[dict[str, Any]]:
    cards, detailed = [], 0
    remedies = ranked_remedies(replace(verdict, findings=verdict.findings[:MAX_FINDINGS]))
    for done, remedy in enumerate(remedies):
        progress.report(tr("Writing the report"), done, len(remedies))
        card: dict[str, Any] = {
            "title": remedy_title(remedy),
            "shared": not isinstance(remedy, Finding),
            "aside": remedy_aside(remedy),
            "cost": worth_text(remedy),
            "headline": remedy.headline,
            "evidence": remedy.evidence,
            "advice": remedy.advice,
            "blocks": [],
        }
        if isinstance(remedy, Finding):
            card["blocks"] = _details(analysis, remedy) if detailed < MAX_DETAILED_FINDINGS else []
            detailed += 1
        cards.append(card)
    return cards


def _details(analysis: Analysis, finding: Finding) -> list[ReportBlock]:
    profile = analysis.profile
    nobody = tr("Nobody is seen waiting: this needs each rank's communication operations.")
    blocks = [_gain(analysis, finding), table_block(tr("Who Waited for Whom"), victim_table(finding), nobody)]
    loaded = [rank for rank in finding.ranks if rank in profile.rank_info]
    if loaded:
        worst = None if finding.worst_op is None else int(profile.ops.rank[finding.worst_op])
        rank = worst if worst is not None and worst in loaded else loaded[0]
        blocks += [
            table_block(
                tr("Operators of Rank {rank} Against Its Peers").format(rank=rank),
                operator_table(compare_operators(profile, rank, finding.peers)),
                with_hint(tr("This needs the kernels of the rank and of a peer."), profile, Recordable.KERNELS),
            ),
            table_block(
                tr("Longest Idle Gaps of Rank {rank}").format(rank=rank),
                gap_table(longest_gaps(profile, rank, MAX_ROWS // 2)),
                with_hint(tr("This needs the rank's kernels."), profile, Recordable.KERNELS),
            ),
        ]
    return blocks


def _gain(analysis: Analysis, finding: Finding) -> ReportBlock:
    assert analysis.verdict is not None
    title, now, fixed = tr("Step Time Now and Once Fixed"), analysis.verdict.step_ns, finding.fixed_step_ns
    if not len(fixed):
        return ReportBlock(title, tr("The data is not enough to say what fixing this would regain."))
    text = tr("A step takes {now} now, and would take {fixed} with this finding fixed.").format(
        now=duration_text(float(np.nanmean(now))), fixed=duration_text(float(np.nanmean(fixed)))
    )
    steps = np.array(analysis.profile.steps)
    bins = np.array_split(np.arange(len(steps)), min(len(steps), MAX_BARS))
    series = [
        SvgSeries(name, colour, np.array([values[each].mean() for each in bins]) / 1e6)
        for name, colour, values in ((tr("Now"), colours.NEUTRAL, now), (tr("Once fixed"), colours.FIXED, fixed))
    ]
    labels = [ranks_text(steps[each].tolist(), 2) for each in bins]
    chart = bar_chart((tr("Step"), tr("Step time (ms)")), labels, series, stacked=False, height=190)
    return ReportBlock(
        title, text, chart, footnote=tr("Each bar is the mean of several steps.") * (len(bins) < len(steps))
    )


def _hosts(analysis: Analysis) -> dict[str, Any]:
    """Which ranks share a machine. Hosts and ranks with a finding are the last to be left out."""
    profile, culprits = analysis.profile, analysis.verdict.culprits if analysis.verdict else set()
    by_host: dict[str, list[int]] = {}
    for rank in profile.ranks:
        if host := profile.rank_info[rank].host or profile.rank_info[rank].host_name:
            by_host.setdefault(host, []).append(rank)
    hosts = []
    for ranks in sorted(sorted(by_host.values(), key=culprits.isdisjoint)[:MAX_HOSTS]):
        shown = sorted(sorted(ranks, key=lambda rank: rank not in culprits)[:MAX_RANKS_PER_HOST])
        hosts.append(
            {
                "name": profile.rank_info[ranks[0]].host_name or tr("Unnamed host"),
                "ranks": [(rank, rank in culprits) for rank in shown],
                "more": len(ranks) - len(shown),
            }
        )
    footnote = tr("{shown} of {count:,} hosts are shown.").format(shown=len(hosts), count=len(by_host))
    return {"hosts": hosts, "hosts_footnote": footnote * (len(hosts) < len(by_host))}


def _step_times(analysis: Analysis) -> ReportBlock:
    title, times = tr("Computation/Communication Overview"), analysis.profile.step_times
    if not len(times):
        return ReportBlock(title, with_hint(tr("There are no step times."), analysis.profile, Recordable.KERNELS))
    culprits = analysis.verdict.culprits if analysis.verdict else set()
    ranks, which = np.unique(times.rank, return_inverse=True)
    parts = (
        (tr("Computing (not overlapped)"), colours.COMPUTE, times.computing - times.overlapped),
        (tr("Overlapped"), colours.OVERLAPPED, times.overlapped),
        (tr("Communication (not overlapped)"), colours.COMMUNICATION, times.not_overlapped),
        (tr("Free"), colours.IDLE, times.free),
    )
    own_time = np.bincount(which, times.computing + times.free) / np.bincount(which)
    shown = np.sort(np.lexsort((-own_time, ~np.isin(ranks, list(culprits))))[:MAX_BARS])
    series = [
        SvgSeries(name, colour, (np.bincount(which, part) / np.bincount(which))[shown] / 1e6)
        for name, colour, part in parts
    ]
    titles = tr("Rank"), tr("Time per step (ms)")
    chart = bar_chart(titles, ranks[shown].tolist(), series, stacked=True, marked=culprits)
    footnote = tr("{shown} of {count:,} ranks: the culprits, then those with the most computing and free time.")
    return ReportBlock(
        title, chart=chart, footnote=footnote.format(shown=len(shown), count=len(ranks)) * (len(shown) < len(ranks))
    )


def _votes(analysis: Analysis) -> ReportBlock:
    ranking, sentence = analysis.votes.ranking, votes_sentence(analysis)
    total = sum(count for _, count in ranking)
    columns: Table = {
        tr("Rank"): [rank for rank, _ in ranking],
        tr("Host"): [analysis.profile.rank_info[rank].host_name or "–" for rank, _ in ranking],
        tr("Votes"): [count for _, count in ranking],
        tr("Share of votes (%)"): [round(100 * count / total) for _, count in ranking],
    }
    if verdict := analysis.verdict:
        causes = {rank: cause_title(each.cause) for each in reversed(verdict.findings) for rank in each.ranks}
        columns[tr("Finding")] = [causes.get(rank, "–") for rank, _ in ranking]
    caution = tr("A vote can blame a rank that only passes a delay on.")
    return table_block(tr("Votes"), columns, sentence, f"{sentence} {caution}")

"""The report's sections on the budget, operators, memory, other layouts and the baseline."""

from dataclasses import replace

from rankscope.diagnosis.analysis import Analysis
from rankscope.diagnosis.changes import MAX_RANKS_READ_AGAIN
from rankscope.diagnosis.comparison import Comparison
from rankscope.diagnosis.findings import Verdict
from rankscope.diagnosis.verdict.remedies import path_text
from rankscope.diagnosis.views.memory.growth import memory_growth
from rankscope.diagnosis.views.memory.study import study_memory
from rankscope.diagnosis.views.operators.calls import ranks_with_kernels
from rankscope.diagnosis.views.operators.study import study_operators
from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.prediction.facts import JobFacts, predictor_for
from rankscope.prediction.search import search_layouts
from rankscope.profiles.hints import Recordable, with_hint
from rankscope.progress import Progress
from rankscope.reports import memory_tables, predictions
from rankscope.reports.budget_bars import budget_rows, compared_rows
from rankscope.reports.comparison_tables import LIST_TITLES, change_lists, changes_table, remedies_table
from rankscope.reports.html_blocks import MAX_ROWS, ReportBlock, ReportSection, table_block
from rankscope.reports.operator_tables import rate_figures, totals_table


def budget_section(verdict: Verdict | None) -> ReportSection | None:
    if not (verdict and verdict.budget):
        return None
    block = ReportBlock(tr("Where the Step Goes"), budgets=budget_rows(verdict), footnote=path_text(verdict))
    return ReportSection("budget", [block])


def layouts_section(analysis: Analysis, progress: Progress) -> ReportSection:
    title = tr("Other Layouts")
    try:
        ranking = search_layouts(predictor_for(analysis, JobFacts(), progress), None, progress)
    except InputError as error:
        return ReportSection("predictions", [ReportBlock(title, str(error))])
    best, columns = ranking.best, predictions.ranking_columns(ranking.leaders(MAX_ROWS - 1), ranking.current)
    fastest = [predictions.layout_text(best.layout), predictions.headline(best)]
    fastest += [f"{name}: {' '.join(lines)}" for name, lines in predictions.grounds_lists(best.grounds).items()]
    blocks = [table_block(title, columns, "", predictions.ranking_sentence(ranking), 1)]
    return ReportSection("predictions", [*blocks, ReportBlock(tr("Fastest"), "\n".join(fastest))])


def comparison_section(comparison: Comparison, baseline_title: str) -> ReportSection:
    notes = " ".join(filter(None, [comparison.checks, *comparison.caveats]))
    lead = ReportBlock(
        tr("Compared with {name}").format(name=baseline_title),
        "\n".join(filter(None, (comparison.headline, comparison.movement))),
        footnote=notes,
        budgets=compared_rows(comparison),
    )
    blocks = [lead, table_block(tr("What to Fix"), remedies_table(comparison), tr("Neither profile has any findings."))]
    for key, listed in change_lists(comparison).items():
        if listed.changes and key != "indicators":
            blocks.append(
                table_block(
                    tr(LIST_TITLES[key]), changes_table(listed.changes, listed.heading), "", "", listed.decimals
                )
            )
    return ReportSection("comparison", blocks)


def operators_section(analysis: Analysis, progress: Progress) -> ReportSection:
    profile, title = analysis.profile, tr("Top Operators")
    if not (ranks := ranks_with_kernels(profile)):
        lack = tr("Kernels were not read.") if profile.partial else tr("This profile has no kernels.")
        text = lack if profile.partial else with_hint(lack, profile, Recordable.KERNELS)
        return ReportSection("operators", [ReportBlock(title, text)])
    study = study_operators(analysis, progress=progress, detailed=len(ranks) <= MAX_RANKS_READ_AGAIN)
    # A printed page has no room for these.
    left_out = tr("Launched by"), tr("Std. dev. (µs)")
    columns = {header: values for header, values in totals_table(study.totals).items() if header not in left_out}
    rates = [tr("{title}: {value}").format(title=name, value=value) for name, value in rate_figures(study.rates)]
    text = "\n".join(filter(None, [tr("Summed over all ranks and steps."), " · ".join(rates)]))
    block = table_block(title, columns, "", text, 1)
    return ReportSection("operators", [replace(block, footnote=" ".join([block.footnote, *study.caveats]).strip())])


def memory_section(analysis: Analysis, progress: Progress) -> ReportSection:
    profile, title = analysis.profile, tr("Memory")
    if not len(peaks := memory_tables.detected_peaks(analysis)):
        lack = tr("Memory was not read.") if profile.partial else tr("This profile has no memory records.")
        text = lack if profile.partial else with_hint(lack, profile, Recordable.MEMORY)
        return ReportSection("memory", [ReportBlock(title, text)])
    order = (-peaks.allocated).argsort(kind="stable")
    ranks = {
        header: values[order] for header, values in memory_tables.ranks_table(peaks, memory_growth(profile)).items()
    }
    blocks = [table_block(title, ranks, "", "\n".join(memory_tables.memory_sentences(analysis)), 1)]
    rank = int(peaks.rank[peaks.fullest])
    if (memory := study_memory(profile, rank, None, progress)) and len(memory.at_peak):
        text = "\n".join([memory_tables.alive_sentence(memory, memory.peak_time, memory.at_peak), *memory.remarks])
        heading = tr("What Holds the Peak on Rank {rank}").format(rank=rank)
        blocks.append(table_block(heading, memory_tables.holders_table(memory.at_peak), "", text, 1))
    return ReportSection("memory", blocks)

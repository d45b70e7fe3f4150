from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankscope import load_profile
from rankscope.cli import main
from rankscope.diagnosis.analysis import analyze, count_votes
from rankscope.diagnosis.verdict.remedies import ranked_remedies, remedy_aside, remedy_title
from rankscope.errors import InputError
from rankscope.formatting import percent_text
from rankscope.reports.html_charts import SvgSeries, bar_chart
from rankscope.reports.html_report import export_report
from rankscope.reports.memory_tables import memory_sentences
from rankscope.simulation.ascend_files import write_job
from rankscope.simulation.job import SimulatedJob


class Report(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.source, self.tags, self.attributes, self.text = path.read_text(encoding="utf-8"), [], [], ""
        self.feed(self.source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data


def report(analysis, folder):
    export_report(analysis, folder / "report.html")
    return Report(folder / "report.html")


def test_the_report_gives_the_verdict_with_its_evidence(slow_card, tmp_path):
    page, finding = report(slow_card, tmp_path), slow_card.verdict.findings[0]
    titles = ("Who Waited for Whom", "Operators of Rank 5", "Longest Idle Gaps of Rank 5", "with this finding fixed")
    for text in (slow_card.verdict.headline, *finding.evidence, finding.advice, *titles, "MatMulV3", "Simulated data"):
        assert text in page.text
    assert page.tags.count("svg") == len(slow_card.verdict.findings) + 1


def test_the_report_has_the_budget_and_the_fixes_in_the_summarys_order(slow_card, tmp_path):
    page, verdict = report(slow_card, tmp_path), slow_card.verdict
    places = [page.text.index(f"{remedy_title(each)} {remedy_aside(each)}") for each in ranked_remedies(verdict)]
    assert verdict.opportunities and places == sorted(places)
    for text in (f"Computing {percent_text(verdict.budget['compute'])}", "off its measured step time", "Top Operators"):
        assert text in page.text
    assert '<span class="figure">40 %</span>' in page.source


def test_the_report_says_what_holds_the_peak_memory(tmp_path):
    analysis = analyze(load_profile(Path(__file__).parents[1] / "recordings" / "leak.tar.xz"))
    text = report(analysis, tmp_path).text
    assert all(sentence in text for sentence in memory_sentences(analysis))
    assert "What Holds the Peak on Rank" in text and "Allocated by" in text


def test_the_report_needs_no_other_file(slow_card, tmp_path):
    page = report(slow_card, tmp_path)
    assert not {"script", "link", "img", "iframe"} & set(page.tags)
    assert "url(" not in page.source and "@import" not in page.source
    targets = {value for name, value in page.attributes if name in ("href", "src")}
    assert targets and targets <= {f"#{value}" for name, value in page.attributes if name == "id"}
    assert str(slow_card.profile.paths[0].parent) not in page.text


def test_names_from_the_profile_stay_text(slow_card, tmp_path):
    name, profile = '<b onclick="x">节点 & {{ 7*7 }}</b>', slow_card.profile
    profile = replace(
        profile,
        names=[name + each for each in profile.names],
        rank_info={rank: replace(info, host_name=name) for rank, info in profile.rank_info.items()},
        warnings=[name],
        paths=(tmp_path / "<i>\udcff",),
    )
    page = report(replace(slow_card, profile=profile), tmp_path)
    assert f"{name}MatMulV3" in page.text and "<i>?" in page.text
    assert "onclick" not in dict(page.attributes)


def test_a_healthy_job_has_no_findings(tmp_path):
    write_job(SimulatedJob(tp=2, dp=2, pp=1, steps=2), tmp_path / "job")
    page = report(analyze(load_profile(tmp_path / "job")), tmp_path)
    assert "No slow rank" in page.text and page.tags.count("article") == page.attributes.count(("class", "shared"))


def test_votes_alone_are_not_passed_off_as_a_verdict(slow_card, tmp_path):
    assert "only the votes were counted" in report(count_votes(slow_card.profile), tmp_path).text


def test_a_flood_of_findings_and_warnings_is_cut_short_and_says_so(slow_card, tmp_path):
    verdict = replace(slow_card.verdict, findings=slow_card.verdict.findings[:1] * 300)
    profile = replace(slow_card.profile, warnings=[f"warning {at}" for at in range(1030)])
    page = report(replace(slow_card, profile=profile, verdict=verdict), tmp_path)
    assert "Of 300 findings" in page.text and "1,000 more" in page.text and "warning 1029" in page.text
    assert len(page.source) < 200_000


def test_an_input_is_never_overwritten(slow_card):
    with pytest.raises(InputError, match="part of the input"):
        export_report(slow_card, slow_card.profile.folders[0] / "report.html")


@pytest.mark.parametrize("options", [[], ["--step", "2"], ["--ranks", "5"], ["--votes-only"]])
def test_the_command_writes_a_report(slow_card, tmp_path, options):
    path = tmp_path / "报告 100%.html"
    assert main(["analyze", str(slow_card.profile.paths[0]), "--report", str(path), *options]) == 0
    assert "Verdict" in Report(path).text


@pytest.mark.parametrize("name", ["cluster8-db-2024", "cluster8-text-advisor", "ddp2-db-level1", "qwen3-pp2dp2-4rank"])
def test_real_profiles_are_reported(shared_data, tmp_path, name):
    analysis = analyze(load_profile(shared_data / "ascend" / name))
    page = report(analysis, tmp_path)
    assert analysis.verdict.headline in page.text
    assert "Simulated" not in page.text and "nan" not in page.text.split()


_VALUES = st.one_of(st.floats(1e-6, 1e9), st.sampled_from([0.0, -1.0, np.nan]))


@given(st.lists(st.tuples(_VALUES, _VALUES), min_size=1, max_size=64), st.booleans())
def test_bars_stay_inside_the_chart(values, stacked):
    series = [SvgSeries("name", "style", each) for each in np.array(values).T]
    chart = bar_chart(("x", "y"), range(len(values)), series, stacked=stacked)
    for bar in (bar for column in chart.columns for bar in column.bars):
        assert chart.left <= bar.x < bar.x + bar.width <= chart.width
        assert chart.ticks[-1][0] <= bar.y <= bar.y + bar.height <= chart.floor + 0.2

"""Joins a profile to the AIHC job that wrote it, so that the verdict can name pods and nodes."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from rankscope.diagnosis.analysis import Analysis
from rankscope.folders import config_folder
from rankscope.formatting import ranks_text
from rankscope.i18n import tr

if TYPE_CHECKING:
    from rankscope.jobs.runs import JobRun, RankPlace

PODS_NAMED = 4


def run_behind(paths: Iterable[Path | str]) -> JobRun | None:
    """The job from which this profile was once opened."""
    with suppress(OSError):
        if (config_folder() / "job-runs").is_dir():  # whoever runs no jobs is spared the import
            from rankscope.jobs.runs import RunStore

            return RunStore().with_profile(Path(path).resolve() for path in paths)
    return None


def placed(analysis: Analysis, run: JobRun | None) -> Analysis:
    """The same analysis, with each finding's pods and nodes in its evidence, and the first one's in the headline."""
    verdict = analysis.verdict
    if run is None or verdict is None:
        return analysis
    if 0 < run.rank_count < (size := 1 + max([*analysis.profile.ranks, *analysis.profile.missing_ranks], default=0)):
        text = tr("This profile has {size} ranks and the job {name} has {count}, so it is another job's profile.")
        caveat = text.format(size=size, name=run.job.name, count=run.rank_count)
        return replace(analysis, verdict=replace(verdict, caveats=(*verdict.caveats, caveat)))
    if not verdict.findings:
        return analysis
    sentences = [_whereabouts(analysis, run, finding.ranks) for finding in verdict.findings]
    findings = tuple(
        replace(finding, evidence=(*finding.evidence, sentence)) if sentence else finding
        for finding, sentence in zip(verdict.findings, sentences, strict=True)
    )
    caveats = verdict.caveats
    if not all(sentences):
        caveats += (tr("The job {name} does not tell in which pod every rank ran.").format(name=run.job.name),)
    headline = f"{verdict.headline} {sentences[0]}".rstrip()
    return replace(analysis, verdict=replace(verdict, headline=headline, findings=findings, caveats=caveats))


def _whereabouts(analysis: Analysis, run: JobRun, ranks: tuple[int, ...]) -> str:
    infos = analysis.profile.rank_info
    by_place: dict[RankPlace, list[int]] = {}
    for rank in ranks:
        if place := run.place_of(rank, infos[rank].host_name if rank in infos else ""):
            by_place.setdefault(place, []).append(rank)
    sentences = [
        (tr("Rank {ranks} ran in {place}.") if len(own) == 1 else tr("Ranks {ranks} ran in {place}.")).format(
            ranks=ranks_text(own, 6), place=place
        )
        for place, own in list(by_place.items())[:PODS_NAMED]
    ]
    return " ".join(sentences + ["…"] * (len(by_place) > PODS_NAMED))

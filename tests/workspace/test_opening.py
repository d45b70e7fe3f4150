"""What the window gets first: the votes, or the verdict if it is near."""

import pytest

from rankscope.diagnosis.findings import DEFAULT_THRESHOLD
from rankscope.progress import Progress
from rankscope.scheduling import app_work
from rankscope.workspace import opening
from rankscope.workspace.cache import Cache
from tests.workspace import clusters


@pytest.mark.parametrize(
    ("many_ranks", "long_analysis", "first"),
    [(False, False, "votes, read in part"), (True, True, "votes"), (True, False, "verdict")],
)
def test_the_first_result(tmp_path, monkeypatch, many_ranks, long_analysis, first):
    if many_ranks:
        monkeypatch.setattr(app_work, "SPAWN_FROM_ITEMS", 1)
    if long_analysis:
        monkeypatch.setattr(opening, "VOTES_FIRST_FROM_ACTIVITIES", 1)
    reading = opening.Opening((clusters.write(tmp_path / "run"),), 0, Cache())
    analysis = reading.begin(DEFAULT_THRESHOLD, False, Progress())
    assert first == ("verdict" if analysis.verdict else "votes" + ", read in part" * analysis.profile.partial)
    assert not reading.from_cache

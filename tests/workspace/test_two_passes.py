"""The window reads a profile for the votes first. What it ends with must be what the command reads in one pass."""

import pytest

from rankscope import analyze, as_json, load_profile
from rankscope.progress import Progress
from rankscope.workspace.cache import Cache
from rankscope.workspace.opening import Opening


@pytest.mark.parametrize("name", ["field/text-memory", "field/trace-view-only", "ascend/ddp2-text-level1"])
def test_the_second_pass_leaves_nothing_out(shared_data, name):
    opening = Opening((shared_data / name,), 0, Cache())
    first = opening.begin(0.02, False, Progress())
    found, expected = (
        as_json(opening.finish(first.profile, 0.02, Progress())),
        as_json(analyze(load_profile(shared_data / name))),
    )
    for key in ("memory", "budget", "outcome", "step_time"):
        assert found[key] == expected[key]

"""Commands that need measured steps say so when they are given a hang's dumps."""

import pytest

from rankscope.cli import main
from tests.recordings.kept import RECORDINGS

DUMPS = str(RECORDINGS / "hangs" / "skip.tar.xz")


@pytest.mark.parametrize(
    "words", [["compare", DUMPS], ["operators"], ["predict", "--pp", "2"], ["analyze", "--step", "1"]]
)
def test_dumps_are_refused_with_their_true_reason(capsys, words):
    assert main([*words, DUMPS]) == 2
    assert "skip.tar.xz holds what a hung job left" in capsys.readouterr().err

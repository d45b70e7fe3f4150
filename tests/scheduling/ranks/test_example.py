import json
import sys

import pytest

from rankscope.scheduling.monitor.boards import DONE
from tests.scheduling.support import board_of, torchrun


@pytest.mark.skipif(sys.platform != "linux", reason="names Linux's loopback interface")
def test_the_example_gives_every_rank_the_int8_weights_of_a_serial_run(tmp_path):
    torchrun(2, "--module", "tests.scheduling.ranks.small_gpt2", tmp_path)
    report = json.loads((tmp_path / "report.json").read_text())
    shared, serial = report["shared"], report["serial"]
    assert shared["digests"] == serial["digests"] == [serial["digests"][0]] * 2
    assert len(report["int8"]) == 3 * 4 and report["layer_alone_is_causal"]
    assert shared["perplexity_before"] != shared["perplexity_after"] == serial["perplexity_after"]
    assert shared["perplexity_after"] == pytest.approx(shared["perplexity_before"], rel=0.02)
    compensated, plain = report["errors"]
    assert compensated < plain / 2
    board = board_of(tmp_path / "run.jsonl")
    assert ([wave.counts[DONE] for wave in board.waves], set(board.lanes)) == ([8, 3, 4], {0, 1})

"""Ranks that are read side by side, a table at a time, against each read alone."""

from rankscope.profiles.loader.discovery import discover
from rankscope.profiles.loader.rank_reader import read_rank, read_ranks
from rankscope.profiles.model import RankInfo
from rankscope.profiles.part import Part
from rankscope.profiles.readers.ascend.file_roles import main_db
from rankscope.profiles.readers.ascend.main_db import read_main_db
from rankscope.progress import Progress
from rankscope.simulation.ascend_files import write_job
from rankscope.simulation.job import SimulatedJob


def operations(part):
    return [part.names[at] for at in part.ops.name], part.ops.kind.tolist(), part.ops.start.tolist()


def test_a_damaged_database_spoils_no_rank_that_is_read_beside_it(tmp_path):
    write_job(SimulatedJob(tp=2, dp=5, pp=2, steps=2, microbatches=2, layers=2), tmp_path)
    sources = sorted(discover([tmp_path], Progress()).ranks, key=lambda source: source.rank)
    damaged = main_db(sources[3])
    damaged.write_bytes(damaged.read_bytes()[:-8192] + b"\xff" * 8192)
    together = read_ranks(sources)
    assert [bool(part.warnings) for part in together] == [source.rank == 3 for source in sources]
    assert list(map(operations, together)) == [operations(read_rank(source)) for source in sources]

    last = Part([RankInfo(19, "", sources[19].path)])
    read_main_db(main_db(sources[19]), last, Progress(), details=True)
    assert len(last.ops) and operations(last) == operations(together[19])

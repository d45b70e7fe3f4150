"""Has a source read by its reader, and completes what every format leaves to be worked out."""

from dataclasses import replace
from functools import partial

from rankscope.profiles.model import RankInfo
from rankscope.profiles.part import Part
from rankscope.profiles.readers import reader_named
from rankscope.profiles.readers.reader import ReadRequest, attempt
from rankscope.profiles.readers.sources import Source
from rankscope.profiles.steps import measure_steps
from rankscope.progress import Progress


def read_rank(source: Source, *, details: bool = True, launches: bool = True, progress: Progress | None = None) -> Part:
    """The rank's part; if nothing in it is usable, a part with no ranks and a warning."""
    assert source.rank is not None
    reader, request = reader_named(source.reader), ReadRequest(progress or Progress(), details, launches)
    request.progress.check()
    part = Part([RankInfo(source.rank, "", source.path, reader=source.reader)])
    attempt(part, source.rank, partial(reader.read, source, part, request))
    if not len(part.step_times) and (len(part.kernels) or (details and len(part.step_spans))):
        part.step_times = measure_steps(source.rank, part.kernels, part.ops, part.step_spans)
    if not part.is_empty:
        return part
    if part.partial and not details:
        # A rank that never communicates has only the details.
        return read_rank(source, progress=progress)
    return Part(warnings=part.warnings or [reader.why_empty(source)], world_size=max(part.world_size, source.rank + 1))


def read_summary(source: Source, progress: Progress) -> Part:
    part = Part()
    reader_named(source.reader).read(source, part, ReadRequest(progress))
    part.infos = [replace(info, reader=source.reader) for info in part.infos]
    return part

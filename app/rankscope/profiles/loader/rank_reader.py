"""Has a source read by its reader, and completes what every format leaves to be worked out."""

from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import zip_longest

from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.profiles.loader.refusals import why_no_content
from rankscope.profiles.model import RankInfo
from rankscope.profiles.part import Part
from rankscope.profiles.readers import reader_named
from rankscope.profiles.readers.reader import ReadRequest, attempt_in_stages
from rankscope.profiles.readers.sources import Source
from rankscope.profiles.steps import measure_steps
from rankscope.progress import Progress

_RANKS_OPEN = 16  # at once; a stage may end with a file still open


def read_rank(source: Source, *, details: bool = True, launches: bool = True, progress: Progress | None = None) -> Part:
    """The rank's part; if nothing in it is usable, a part with no ranks and a warning."""
    return read_ranks([source], details=details, launches=launches, progress=progress)[0]


def read_ranks(
    sources: Sequence[Source], *, details: bool = True, launches: bool = True, progress: Progress | None = None
) -> list[Part]:
    """As `read_rank`, a stage at a time for all of them, so that each stage's code stays in the processor's cache."""
    request, parts = ReadRequest(progress or Progress(), details, launches), list(map(_blank_part, sources))
    request.progress.check()
    pairs = list(zip(sources, parts, strict=True))
    for first in range(0, len(pairs), _RANKS_OPEN):
        with ExitStack() as stack:
            stages = [stack.enter_context(closing(_stages(*pair, request))) for pair in pairs[first:][:_RANKS_OPEN]]
            for _ in zip_longest(*stages):
                request.progress.check()
    return [_completed(source, part, request) for source, part in pairs]


def _stages(source: Source, part: Part, request: ReadRequest) -> Generator[None, None, None]:
    yield from attempt_in_stages(part, source.rank, reader_named(source.reader).read_in_stages(source, part, request))


def read_ranks_together(sources: Sequence[Source], progress: Progress) -> list[Part]:
    """The ranks that share one file, in one pass over it."""
    request, parts = ReadRequest(progress), list(map(_blank_part, sources))
    try:
        reader_named(sources[0].reader).read_together(sources, parts, request)
    except (InputError, OSError) as error:
        return [Part(warnings=[str(error)])]
    return [_completed(source, part, request) for source, part in zip(sources, parts, strict=True)]


def _blank_part(source: Source) -> Part:
    assert source.rank is not None
    return Part([RankInfo(source.rank, "", source.path, reader=source.reader, piece=source.piece)])


def _completed(source: Source, part: Part, request: ReadRequest) -> Part:
    assert source.rank is not None
    reader, details, progress = reader_named(source.reader), request.details, request.progress
    if not len(part.step_times) and (len(part.kernels) or (details and len(part.step_spans))):
        part.step_times = measure_steps(source.rank, part.kernels, part.ops, part.step_spans)
    if not part.is_empty:
        return part
    if part.partial and not details:
        # A rank that never communicates has only the details.
        return read_rank(source, progress=progress)
    hollow = [tr("Rank {rank}: {problem}").format(rank=source.rank, problem=each) for each in why_no_content(source)]
    return Part(
        warnings=hollow or part.warnings or [reader.why_empty(source)], world_size=max(part.world_size, source.rank + 1)
    )


def read_summary(source: Source, progress: Progress) -> Part:
    part = Part()
    reader_named(source.reader).read(source, part, ReadRequest(progress))
    part.infos = [replace(info, reader=source.reader) for info in part.infos]
    return part

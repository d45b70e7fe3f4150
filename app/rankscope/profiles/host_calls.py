"""Host calls are many and seldom needed, so they stay in the file until a few moments are asked for."""

from contextlib import suppress

from rankscope.errors import InputError
from rankscope.profiles.loader.discovery import source_at
from rankscope.profiles.model import ClusterProfile
from rankscope.profiles.readers.ascend.main_db import read_host_calls
from rankscope.profiles.readers.sources import FileRole
from rankscope.progress import Progress


def host_calls(
    profile: ClusterProfile, rank: int, windows: list[tuple[int, int]], progress: Progress | None = None
) -> list[tuple[int, int, str]]:
    """Start, end and name of the rank's calls that overlap any window; none if its format or file has none.

    A JSON file is parsed again, which takes about as long as loading that rank did.
    """
    from rankscope.profiles.readers.ascend.msmonitor import read_msmonitor_calls
    from rankscope.profiles.readers.ascend.trace_view import read_trace_view_calls
    from rankscope.profiles.readers.pytorch.kineto import read_kineto_calls

    progress = progress or Progress()
    with suppress(InputError, OSError):
        source = source_at(profile.rank_info[rank].path) if windows else None
        if source is None:
            return []
        if FileRole.PYTORCH_TRACE in source.files:
            return read_kineto_calls(source.path, windows, progress)
        if FileRole.MSMONITOR_LINES in source.files:
            return read_msmonitor_calls([*source.earlier, source.path], windows, progress)
        if source.main_db == profile.rank_info[rank].path:
            return read_host_calls(profile.rank_info[rank].path, windows)
        if FileRole.TRACE_VIEW in source.files:
            return read_trace_view_calls(source.files[FileRole.TRACE_VIEW], windows, progress)
    return []

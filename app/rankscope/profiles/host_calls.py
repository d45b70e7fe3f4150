"""Host calls are many and seldom needed, so they stay in the file until a few moments are asked for."""

from contextlib import suppress

from rankscope.errors import InputError
from rankscope.profiles.main_db import read_host_calls
from rankscope.profiles.model import ClusterProfile


def host_calls(profile: ClusterProfile, rank: int, windows: list[tuple[int, int]]) -> list[tuple[int, int, str]]:
    """Start, end and name of the rank's calls that overlap any window; none if its format or file has none."""
    path = profile.rank_info[rank].path
    with suppress(InputError, OSError):
        if path.is_file():
            return read_host_calls(path, windows)
    return []

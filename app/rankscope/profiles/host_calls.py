"""Host calls are many and seldom needed, so they stay in the file until a few moments are asked for."""

from rankscope.profiles.model import ClusterProfile
from rankscope.profiles.on_demand import ask_reader
from rankscope.progress import Progress


def host_calls(
    profile: ClusterProfile, rank: int, windows: list[tuple[int, int]], progress: Progress | None = None
) -> list[tuple[int, int, str]]:
    """Start, end and name of the rank's calls that overlap any window; none if its format or file has none.

    A JSON file is parsed again, which takes about as long as loading that rank did.
    """
    if not windows:
        return []
    return (
        ask_reader(profile, rank, lambda reader, source: reader.host_calls(source, windows, progress or Progress()))
        or []
    )

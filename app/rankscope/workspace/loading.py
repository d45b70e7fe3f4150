"""`load_profile` as programs call it: it picks a runner, and hands that to the reading of the profile."""

from collections.abc import Collection, Iterable

from rankscope.profiles.load import PathLike, read_profile
from rankscope.profiles.model import ClusterProfile
from rankscope.progress import Progress
from rankscope.runner import Runner


def load_profile(
    paths: PathLike | Iterable[PathLike],
    *,
    capture: int = 0,
    ranks: Collection[int] | None = None,
    details: bool = True,
    launches: bool = True,
    progress: Progress | None = None,
    dask_address: str | None = None,
    may_fork: bool = False,
    runner: Runner | None = None,
) -> ClusterProfile:
    """As `read_profile`. Unless a `runner` is given, ranks are read on threads, or on the cluster at `dask_address`.

    `may_fork` lets a program that has no window read on every core.
    """
    if runner is None:
        from rankscope.scheduling.app_work import WaveRunner
        from rankscope.scheduling.forked import ForkingRunner

        runner = ForkingRunner() if may_fork and dask_address is None else WaveRunner(dask_address)
    return read_profile(
        paths, capture=capture, ranks=ranks, details=details, launches=launches, progress=progress, runner=runner
    )

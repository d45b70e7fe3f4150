"""`load_profile` as programs call it: it picks a runner, and hands that to the reading of the profile."""

import os
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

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
    unpack: bool = True,
) -> ClusterProfile:
    """As `read_profile`. Unless a `runner` is given, ranks are read on every core, or on the cluster at `dask_address`.

    A large profile is read in new processes; `may_fork` saves the time to start them, in a program that has no window.
    Archives stay unpacked until the program ends.
    """
    if runner is None:
        from rankscope.scheduling.app_work import WaveRunner
        from rankscope.scheduling.forked import ForkingRunner

        runner = ForkingRunner() if may_fork and dask_address is None else WaveRunner(dask_address)
    given = [paths] if isinstance(paths, str | os.PathLike) else paths
    opened = [Path(os.path.realpath(Path(path).expanduser())) for path in given]
    options: dict[str, Any] = {"capture": capture, "ranks": ranks, "details": details, "launches": launches}
    if unpack:
        from rankscope.workspace.archives import Inputs, archives_at, unpacked_name

        if any(map(archives_at, opened)):
            from rankscope.workspace.cache import Cache
            from rankscope.workspace.leftovers import clear_leftovers

            clear_leftovers()
            cache = Cache()
            inputs = Inputs(opened, cache.archives, progress or Progress())
            cache.trim(list(map(unpacked_name, opened)))
            return inputs.load(runner=runner, **options)
    return read_profile(opened, progress=progress, runner=runner, **options)

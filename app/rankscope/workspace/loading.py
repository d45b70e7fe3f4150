"""`load_profile` as programs call it: it unpacks archives into the cache, and reads the profile."""

import os
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from rankscope.profiles.load import PathLike
from rankscope.profiles.model import ClusterProfile
from rankscope.progress import Progress
from rankscope.runner import Runner
from rankscope.workspace.archives import Inputs, archives_at, unpacked_name
from rankscope.workspace.leftovers import clear_leftovers
from rankscope.workspace.reading import load_unpacked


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
    """As `read_profile`. Unless a `runner` is given, ranks are read on every core, or on the cluster at `dask_address`.

    A large profile is read in new processes; `may_fork` saves the time to start them, in a program that has no window.
    Archives stay unpacked until the program ends.
    """
    given = [paths] if isinstance(paths, str | os.PathLike) else paths
    opened = [Path(os.path.realpath(Path(path).expanduser())) for path in given]
    options: dict[str, Any] = {"capture": capture, "ranks": ranks, "details": details, "launches": launches}
    options |= {"dask_address": dask_address, "may_fork": may_fork, "runner": runner}
    if not any(map(archives_at, opened)):
        return load_unpacked(opened, progress=progress, **options)
    from rankscope.workspace.cache import Cache

    clear_leftovers()
    cache = Cache()
    inputs = Inputs(opened, cache.archives, progress or Progress())
    cache.trim(list(map(unpacked_name, opened)))
    return inputs.load(**options)

"""Picks a runner, and hands it to the reading of a profile. This keeps the scheduler out of `profiles`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rankscope.profiles.load import read_profile
from rankscope.profiles.model import ClusterProfile
from rankscope.runner import Runner


def load_unpacked(
    paths: Sequence[Path],
    *,
    dask_address: str | None = None,
    may_fork: bool = False,
    runner: Runner | None = None,
    **options: Any,
) -> ClusterProfile:
    """As `loading.load_profile`, for paths that hold no archives."""
    if runner is None:
        from rankscope.scheduling.app_work import WaveRunner
        from rankscope.scheduling.forked import ForkingRunner

        runner = ForkingRunner() if may_fork and dask_address is None else WaveRunner(dask_address)
    return read_profile(paths, runner=runner, **options)

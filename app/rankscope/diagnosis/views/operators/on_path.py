"""How much of each kernel lies on the critical path."""

import numpy as np

from rankscope.diagnosis.findings import CriticalPath
from rankscope.profiles.intervals import covered_before, merged
from rankscope.profiles.model import Kernels


def time_on_path(kernels: Kernels, path: CriticalPath) -> np.ndarray:
    """For each kernel of one rank, how much of it ran while the path followed that rank's own work."""
    if not len(kernels) or not len(own := np.flatnonzero((path.rank == kernels.rank[0]) & (path.op < 0))):
        return np.zeros(len(kernels), np.int64)
    covered = merged(path.start[own].astype(np.int64), path.end[own].astype(np.int64))
    return covered_before(*covered, kernels.end) - covered_before(*covered, kernels.start)

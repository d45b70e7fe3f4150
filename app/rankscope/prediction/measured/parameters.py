"""How large a rank's gradients are, from its kernels' shapes, for a job that never exchanged them."""

import re

import numpy as np

from rankscope.profiles.model import ClusterProfile
from rankscope.profiles.operators.details import kernel_details
from rankscope.progress import Progress

_ACCUMULATES = re.compile("AccumulateGrad")  # once for each parameter and microbatch
_UPDATES = re.compile(r"Apply(Adam|Momentum|Lamb)")  # Ascend's, once for each parameter


def shaped_gradient_bytes(
    profile: ClusterProfile, rank: int, step: int, microbatches: int, progress: Progress
) -> float:
    """0 if the profile has no such kernels, or no shapes."""
    kernels = profile.kernels.of_rank(rank)
    used = np.unique(kernels.name).tolist()
    for pattern, times in ((_ACCUMULATES, microbatches), (_UPDATES, 1)):
        names = [at for at in used if pattern.search(profile.names[at])]
        if (chosen := (kernels.step == step) & np.isin(kernels.name, names)).any():
            details = kernel_details(profile, rank, progress)
            sizes = details.column(lambda each: each.inputs[0].size_bytes if each.inputs else 0, float)
            return float(sizes[chosen].sum()) / times
    return 0.0

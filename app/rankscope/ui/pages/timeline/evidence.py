"""What to pick when another page asks for a stretch of a rank's time."""

from typing import NamedTuple

import numpy as np

from rankscope.diagnosis.findings import RankInterval
from rankscope.profiles.intervals import covered
from rankscope.profiles.model import ClusterProfile
from rankscope.ui.pages.timeline.tracks import Item, Kind


class Evidence(NamedTuple):
    item: Item | None  # the span that the stretch stands for
    is_idle: bool  # the device mostly idles, so the answer is on the host


def evidence_in(profile: ClusterProfile, moment: RankInterval) -> Evidence:
    """A kernel stands for its whole time; an operation for any wait that it ends."""
    kernels, ops = profile.kernels.of_rank(moment.rank), profile.ops.of_rank(moment.rank)
    for kind, table, same in (
        (Kind.KERNEL, profile.kernels, (kernels.start == moment.start) & (kernels.end == moment.end)),
        (Kind.OP, profile.ops, ops.end == moment.end),
    ):
        if same.any():
            return Evidence(Item(kind, table.rows_of(moment.rank).start + int(same.argmax())), False)
    copies = profile.copies.of_rank(moment.rank)
    start, end = np.r_[kernels.start, copies.start], np.r_[kernels.end, copies.end]
    inside = (start < moment.end) & (end > moment.start)
    busy = covered(start[inside].clip(moment.start), end[inside].clip(max=moment.end))
    return Evidence(None, 2 * busy < moment.end - moment.start)

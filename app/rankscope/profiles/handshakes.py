"""How long each collective waited for each peer. They are many and seldom needed, so they stay in the file."""
# ruff: noqa: RUF009

from dataclasses import dataclass

import numpy as np

from rankscope.profiles.columns import Columns, column


@dataclass(frozen=True, eq=False)
class Handshakes(Columns):
    """One rank's first wait on each peer in each operation, before any data moves."""

    op_start: np.ndarray = column(np.int64)  # tells the operation
    group_rank: np.ndarray = column(np.int32)  # the peer's position in the group
    start: np.ndarray = column(np.int64)
    end: np.ndarray = column(np.int64)

"""Clears what a killed window or command left."""

from rankscope.files.scratch import clear_abandoned
from rankscope.folders import scratch_home


def clear_leftovers() -> None:
    clear_abandoned()
    clear_abandoned(scratch_home())

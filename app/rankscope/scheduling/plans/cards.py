"""Which cards a plan runs on."""

import os
import re
import shutil
import subprocess
from contextlib import suppress

from rankscope.errors import InputError
from rankscope.files.text import problem
from rankscope.i18n import tr
from rankscope.scheduling.plans.plan import DEVICES_VARIABLE, Plan
from rankscope.scheduling.plans.processes import outside_environment
from rankscope.scheduling.plans.reading import check_cards, parse_cards

NPU_SMI_TIMEOUT_S = 20


def choose_cards(plan: Plan, given: tuple[int, ...] = ()) -> tuple[int, ...]:
    """The given cards, else the plan's, else this machine's. Every task must fit on them."""
    cards = given or plan.cards or detect_cards()
    if not cards:
        raise problem(plan.path, tr("names no cards, and npu-smi finds none here; give the cards, such as 0-3"))
    check_cards(plan, cards)
    return cards


def detect_cards() -> tuple[int, ...]:
    """The logical ids that `npu-smi` lists, less those that this process is told not to use."""
    if (program := shutil.which("npu-smi")) is None:
        return ()
    try:
        listing = subprocess.run(
            [program, "info", "-m"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=NPU_SMI_TIMEOUT_S,
            env=outside_environment(),
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise InputError(tr("npu-smi failed: {cause}").format(cause=error)) from error
    if listing.returncode:
        cause = " ".join((listing.stderr or listing.stdout).split())[:200] or listing.returncode
        raise InputError(tr("npu-smi failed: {cause}").format(cause=cause))
    cards = set(_logical_ids(listing.stdout))
    with suppress(InputError):
        cards &= set(parse_cards(os.environ.get(DEVICES_VARIABLE, "")))
    return tuple(sorted(cards))


def _logical_ids(listing: str) -> list[int]:
    """Chips that run no work, such as the `Mcu`, have `-` for a logical id."""
    column, ids = None, []
    for line in listing.splitlines():
        cells = re.split(r"\s{2,}|\t", line.strip())
        if "NPU ID" in cells:
            column = cells.index("Chip Logic ID" if "Chip Logic ID" in cells else "NPU ID")
        elif column is not None and column < len(cells) and cells[column].isdecimal():
            ids.append(int(cells[column]))
    return ids

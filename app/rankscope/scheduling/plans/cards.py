"""Which cards a plan runs on."""

import os
import re
import shutil
import subprocess
from contextlib import suppress

from rankscope.errors import InputError
from rankscope.files.text import problem
from rankscope.i18n import tr
from rankscope.scheduling.plans.plan import DEVICES_VARIABLE, GPU_VARIABLE, Plan
from rankscope.scheduling.plans.processes import outside_environment
from rankscope.scheduling.plans.reading import check_cards, parse_cards

NPU_SMI_TIMEOUT_S = 20


def choose_cards(plan: Plan, given: tuple[int, ...] = ()) -> tuple[int, ...]:
    """The given cards, else the plan's, else this machine's. Every task must fit on them."""
    cards = given or plan.cards or detect_cards()
    if not cards:
        raise problem(
            plan.path,
            tr("names no cards, and npu-smi and nvidia-smi find none; give them, such as 0-3"),
        )
    check_cards(plan, cards)
    return cards


def detect_cards() -> tuple[int, ...]:
    """This machine's NPUs, else its GPUs, less those that this process is told not to use."""
    return tuple(sorted(_npus() or _gpus()))


def _npus() -> set[int]:
    cards = set(_logical_ids(_listing("npu-smi", "info", "-m")))
    with suppress(InputError):
        cards &= set(parse_cards(os.environ.get(DEVICES_VARIABLE, "")))
    return cards


def _gpus() -> set[int]:
    listing = _listing("nvidia-smi", "--query-gpu=index,uuid", "--format=csv,noheader")
    uuids = {int(index): uuid for index, uuid in re.findall(r"^\s*(\d+)\b[, ]*(\S*)", listing, re.MULTILINE)}
    if not uuids or (visible := os.environ.get(GPU_VARIABLE)) is None:
        return set(uuids)
    cards = set()
    for entry in map(str.strip, visible.split(",")):
        if entry.startswith("MIG-"):
            raise InputError(tr("{name} names a MIG instance, and a plan leases whole cards").format(name=GPU_VARIABLE))
        named = [
            at for at, uuid in uuids.items() if entry == str(at) or (entry[:4] == "GPU-" and uuid.startswith(entry))
        ]
        if len(named) != 1:  # CUDA reads no further than the first entry that names no card
            break
        cards.add(named[0])
    return cards


def _listing(tool: str, *arguments: str) -> str:
    """Empty on a machine without the tool."""
    if (program := shutil.which(tool)) is None:
        return ""
    failed = tr("{tool} failed: {cause}")
    try:
        listing = subprocess.run(
            [program, *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=NPU_SMI_TIMEOUT_S,
            env=outside_environment(),
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise InputError(failed.format(tool=tool, cause=error)) from error
    if listing.returncode:
        cause = " ".join((listing.stderr or listing.stdout).split())[:200] or listing.returncode
        raise InputError(failed.format(tool=tool, cause=cause))
    return listing.stdout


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

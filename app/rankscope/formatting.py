"""Numbers and rank lists as people read and type them."""

import re
from collections.abc import Iterable

from rankscope.errors import InputError
from rankscope.i18n import tr

MAX_RANK = 1_000_000
NO_BREAK = "\N{NO-BREAK SPACE}"
# What a line must not break inside.
FIGURE_WITH_UNIT = re.compile(r"(?:≈ )?\d[\d,.]{0,20} (?:%|(?:[mµn]?s|[KMGT]i?B)(?![A-Za-z]))")


def duration_text(nanoseconds: float) -> str:
    for scale, unit in ((1e9, "s"), (1e6, "ms"), (1e3, "µs")):
        if abs(nanoseconds) >= scale * 0.9995:
            value = nanoseconds / scale
            return f"{value:,.0f} {unit}" if abs(value) >= 99.95 else f"{value:.3g} {unit}"
    return f"{nanoseconds:.0f} ns" if nanoseconds else "0"


def memory_unit(size: float) -> tuple[int, str]:
    """The bytes in the unit that suits this size, and its name. Cards and allocators count in powers of 1,024."""
    units = ((2**30, "GiB"), (2**20, "MiB"), (2**10, "KiB"))
    return next((unit for unit in units if abs(size) >= unit[0]), (1, "B"))


def memory_text(size: float) -> str:
    scale, unit = memory_unit(size)
    value = size / scale
    return f"{value:,.0f} {unit}" if abs(value) >= 99.95 else f"{value:.3g} {unit}"


def percent_text(fraction: float) -> str:
    return f"{100 * fraction:.0f} %" if abs(fraction) >= 0.0995 else f"{100 * fraction:.1f} %"


def unbreakable(text: str) -> str:
    return FIGURE_WITH_UNIT.sub(lambda found: found[0].replace(" ", NO_BREAK), text)


def short_kernel_name(name: str) -> str:
    """For a sentence: `void flash::fwd<128, bf16>(Params)` is `flash::fwd`."""
    bare = re.split(r"[<(]", name.replace("(anonymous namespace)::", "").removeprefix("void "), maxsplit=1)[0].strip()
    return (bare or name)[:80]


def ranks_text(ranks: Iterable[int], most: int | None = None) -> str:
    """`0-3, 8, 12`; after `most` runs, an ellipsis."""
    runs: list[list[int]] = []
    for rank in sorted(set(ranks)):
        if runs and runs[-1][1] == rank - 1:
            runs[-1][1] = rank
        else:
            runs.append([rank, rank])
    parts = [
        str(first) if first == last else f"{first}{', ' if last == first + 1 else '-'}{last}" for first, last in runs
    ]
    return ", ".join(parts if most is None or len(parts) <= most else [*parts[:most], "…"])


def parse_ranks(text: str) -> list[int]:
    """The ranks of `0-3, 8 12`."""
    ranks: set[int] = set()
    for part in re.split(r"[\s,;，、]+", re.sub(r"\s*[-–~]\s*", "-", text).strip(" \t\n[](),")):
        found = re.fullmatch(r"(\d{1,7})(?:-(\d{1,7}))?", part)
        first, last = (int(found[1]), int(found[2] or found[1])) if found else (1, 0)
        if not first <= last <= MAX_RANK:
            raise InputError(tr("“{text}” is not a list of ranks such as 0-3,8").format(text=text))
        ranks.update(range(first, last + 1))
    return sorted(ranks)

"""The words for a cell, a link or a frame of the rank grid."""

from __future__ import annotations

import numpy as np

from rankscope.diagnosis.views.layout.indicators import is_ratio, title
from rankscope.diagnosis.views.layout.study import View
from rankscope.formatting import duration_text, ranks_text
from rankscope.i18n import tr
from rankscope.strategy.detection.naming import members_text
from rankscope.ui.pages.strategy.geometry import Shape

KIND_TITLES = {"pp": "PP", "tp": "TP", "cp": "CP", "dp": "DP", "exp": "EP", "moe_tp": "MoE-TP"}


def ranks_of(view: View, target: int | Shape) -> list[int]:
    assert view.grid is not None
    return np.sort(view.grid.ranks[[target] if isinstance(target, int) else list(target.cells)], axis=None).tolist()


def heading(view: View, target: int | Shape) -> str:
    assert view.grid is not None
    ranks = ranks_of(view, target)
    if isinstance(target, Shape):
        if target.is_frame or view.grid.folded:
            return tr("{kind}: ranks {ranks}").format(kind=KIND_TITLES[target.kind], ranks=members_text(ranks))
        return f"{target.kind} ({members_text(ranks)})"
    text = tr("{name}: ranks {ranks}") if view.grid.folded else tr("Rank {ranks} ({name})")
    return text.format(name=view.grid.name(target), ranks=members_text(ranks))


def description(view: View, target: int | Shape, blame: dict[int, str]) -> str:
    """`blame` says, for the ranks that the verdict names, what it holds against them."""
    ranks, lines = ranks_of(view, target), [heading(view, target)]
    if (hosts := view.study.hosts) and (used := [at for at in np.unique(hosts.of_rank[ranks]) if at >= 0]):
        names = [hosts.names[at] for at in used[:4]] + ["…"] * (len(used) > 4)
        lines.append(tr("Host: {names}").format(names=", ".join(names)))
    if blamed := sorted(blame.keys() & set(ranks)):
        causes = ", ".join(dict.fromkeys(blame[rank] for rank in blamed))
        lines.append(tr("Culprit: rank {ranks} ({cause})").format(ranks=ranks_text(blamed, 4), cause=causes))
    if isinstance(target, int):
        figures = indicator_lines(view, target)
        lines += figures or ([tr("No data in this profile")] if view.study.measures else [])
    return "\n".join(lines)


def indicator_lines(view: View, cell: int) -> list[str]:
    lines = []
    for key in view.changes or view.values:
        value = view.values[key][cell] if key in view.values else np.nan
        change = view.changes[key][cell] if view.changes else np.nan
        if np.isfinite(value) or np.isfinite(change):
            signed = f"  ({'+' if change >= 0 else '−'}{_amount(key, abs(change))})" if np.isfinite(change) else ""
            lines.append(f"{title(key)}: {_amount(key, value) if np.isfinite(value) else '–'}{signed}")
    return lines


def _amount(key: str, value: float) -> str:
    return f"{value:.1f} %" if is_ratio(key) else duration_text(1000 * value)

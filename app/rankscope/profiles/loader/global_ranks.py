"""Peers and link ends are written as positions in a group. They also reveal members that were not collected."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rankscope.formatting import MAX_RANK
from rankscope.profiles.columns import UNKNOWN
from rankscope.profiles.loader.batch import Joined
from rankscope.profiles.model import Group, Links
from rankscope.profiles.part import Part

_RANK_COLUMNS = {"ops": ("peer",), "links": ("source", "target")}


class _Positioned(NamedTuple):
    """The rows of one column that hold a position in their group."""

    tables: Part
    table: str
    column: str
    rows: np.ndarray
    group: np.ndarray
    position: np.ndarray


def make_ranks_global(everything: Sequence[Joined], groups: list[Group], world_size: int) -> int:
    """Rewrites the tables, and completes `groups`. Gives the job's size, which is at least `world_size`."""
    local = [each for each in everything if each.tables.group_local]
    parts = [part for each in local for part in each.parts]
    sizes = np.array([len(group.members) for group in groups], np.int64)
    for part in parts:
        for at, size in part.group_sizes.items():
            sizes[at] = max(sizes[at], size)
    positioned = [each for joined in local for each in _positioned(joined.tables)]
    for each in positioned:
        np.maximum.at(sizes, each.group, each.position + 1)
    world_size = max([world_size, *sizes.tolist()])
    first = np.r_[0, np.cumsum(sizes)]
    rank_at = np.full(first[-1] + 1, UNKNOWN, np.int32)
    for at, group in enumerate(groups):
        if len(group.members) == sizes[at]:
            rank_at[first[at] : first[at + 1]] = group.members
        elif sizes[at] == world_size and not group.recorded:
            whole_job = _size_is_stated(everything, groups, world_size)
            links = [pair for each in local for pair in each.links_by_part()]
            if whole_job or _counts_from_rank_zero(at, groups, links):
                rank_at[first[at] : first[at + 1]] = np.arange(sizes[at])
                if whole_job or _ends_at(at, world_size, links):
                    groups[at] = replace(group, members=tuple(range(sizes[at])), recorded=True)
    for part in parts:
        for at, group_rank in part.own_positions.items():
            if group_rank < sizes[at]:
                rank_at[first[at] + group_rank] = part.infos[0].rank
    for each in positioned:
        table = getattr(each.tables, each.table)
        ranks = np.full(len(table), UNKNOWN, np.int32)
        ranks[each.rows] = rank_at[first[each.group] + each.position]
        setattr(each.tables, each.table, table.replace(**{each.column: ranks}))
    return world_size


def _positioned(tables: Part) -> Iterator[_Positioned]:
    for name, columns in _RANK_COLUMNS.items():
        table = getattr(tables, name)
        for column in columns if len(table) else ():
            position = getattr(table, column)
            if len(rows := ((position >= 0) & (position < MAX_RANK)).nonzero()[0]):
                yield _Positioned(tables, name, column, rows, table.group[rows], position[rows].astype(np.int64))


def _size_is_stated(everything: Sequence[Joined], groups: list[Group], world_size: int) -> bool:
    """Otherwise `world_size` is only the most that any rank or position has shown."""
    stated = (part.parallel_settings.get("world_size") for each in everything for part in each.parts)
    return world_size in stated or any(
        group.role and len(group.members) == world_size and group.recorded for group in groups
    )


def _counts_from_rank_zero(at: int, groups: list[Group], links: list[tuple[Part, Links]]) -> bool:
    """Whether a group's positions are ranks. Seen from rank 0 alone, (0, 1) and (0, 8) look the same."""
    group_ranks = [
        (part.infos[0].rank, group_rank)
        for part, own in links
        if (group_rank := _group_rank(part, own, at)) is not None
    ]
    if any(rank != group_rank for rank, group_rank in group_ranks):
        return False
    neighbours = (np.diff(groups[at].members) == 1).any()
    return bool(len(groups) == 1 or neighbours or any(group_rank for _, group_rank in group_ranks))


def _group_rank(part: Part, links: Links, at: int) -> int | None:
    """The rank's own position in a group: as recorded, or the one end that all of its links share."""
    if at in part.own_positions:
        return part.own_positions[at]
    rows = (links.group == at) & (links.source >= 0) & (links.target >= 0)
    source, target = links.source[rows], links.target[rows]
    shared = [end for end in {*source[:1].tolist(), *target[:1].tolist()} if ((source == end) | (target == end)).all()]
    return shared[0] if len(shared) == 1 else None


def _ends_at(at: int, size: int, links: list[tuple[Part, Links]]) -> bool:
    """Whether the group's size is recorded, or a link joins its last position to its first and so closes the ring."""
    for part, own in links:
        ends = np.sort([own.source, own.target], axis=0)[:, own.group == at]
        if part.group_sizes.get(at) == size or (size > 2 and ((ends[0] == 0) & (ends[1] == size - 1)).any()):
            return True
    return False

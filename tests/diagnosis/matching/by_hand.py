"""Profiles of a few rows, with times in milliseconds, whose answers one can work out on paper."""

from pathlib import Path
from typing import NamedTuple

from rankscope.profiles.model import ClusterProfile, Group, Ops, RankInfo
from rankscope.profiles.naming import op_kind

MS = 1_000_000


class Op(NamedTuple):
    rank: int
    name: str  # which also gives its kind
    start: float
    end: float
    group: int = 0
    peer: int = -1
    step: int = 0


def profile_of(rows, hosts=None, missing=()):
    """Rows must be in order of rank and then of start, so that results line up with them."""
    assert rows == sorted(rows, key=lambda row: (row.rank, row.start))
    names, ranks = sorted({row.name for row in rows}), sorted({row.rank for row in rows} | set(hosts or ()))
    table = [
        (
            *row._replace(name=names.index(row.name), start=round(row.start * MS), end=round(row.end * MS)),
            op_kind(row.name),
        )
        for row in rows
    ]
    members = [
        sorted({row.rank for row in rows if row.group == at}) for at in range(max(row.group for row in rows) + 1)
    ]
    return ClusterProfile(
        names=names,
        groups=[Group(str(at), str(at), members=tuple(each)) for at, each in enumerate(members)],
        ops=Ops.from_rows((*Op._fields, "kind"), table),
        rank_info={rank: RankInfo(rank, "by hand", Path(), (hosts or {}).get(rank, "")) for rank in ranks},
        missing_ranks=missing,
    )


def partners(event):
    """The sets of row numbers that share an event."""
    return sorted([at for at, each in enumerate(event) if each == number] for number in set(event.tolist()) - {-1})

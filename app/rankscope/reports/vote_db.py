"""The vote as msprof-analyze's SlowRank and SlowOpStats tables. Its `…Ns` columns hold microseconds, so ours do too."""

import sqlite3
from contextlib import closing
from pathlib import Path

from rankscope.diagnosis.analysis import Analysis
from rankscope.errors import InputError
from rankscope.files.saving import is_disk_full, no_room_for, replacing
from rankscope.i18n import tr
from rankscope.reports.destination import check_destination

_SCHEMA = """
BEGIN;
DROP TABLE IF EXISTS SlowRank;
DROP TABLE IF EXISTS SlowOpStats;
CREATE TABLE SlowRank (rankId INTEGER, slowAffectCount INTEGER);
CREATE INDEX ix_SlowRank_rankId ON SlowRank (rankId);
CREATE TABLE SlowOpStats (
    SlowRank TEXT, OpName TEXT, GroupName TEXT, Timestamp INTEGER, Count INTEGER,
    MeanNs REAL, StdNs REAL, MinNs REAL, Q1Ns REAL, MedianNs REAL, Q3Ns REAL, MaxNs REAL, SumNs REAL
);
"""


def export_votes(analysis: Analysis, path: Path) -> None:
    """Replace the two tables in one transaction, keeping whatever else the database holds."""
    check_destination(analysis.profile, path)
    try:
        if path.exists():
            _write(analysis, path)
        else:
            with replacing(path) as draft:
                _write(analysis, draft)
    except sqlite3.Error as error:
        if is_disk_full(error):
            raise no_room_for(path) from error
        raise InputError(tr("{file} cannot be written: {reason}").format(file=path, reason=error)) from error


def _write(analysis: Analysis, path: Path) -> None:
    profile, votes, ops = analysis.profile, analysis.votes, analysis.profile.ops
    rows = (
        (
            ",".join(map(str, ops.rank[late].tolist())),
            *(profile.names[ops.name[late[0]]], profile.groups[ops.group[late[0]]].name),
            *(timestamp, len(members), *statistics),
        )
        for late, members, timestamp, statistics in zip(
            votes.late, votes.members, votes.timestamps.tolist(), votes.statistics_us.tolist(), strict=True
        )
    )
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript(_SCHEMA)
        db.executemany("INSERT INTO SlowRank VALUES (?, ?)", votes.counts.items())
        db.executemany(f"INSERT INTO SlowOpStats VALUES (?{', ?' * 12})", rows)

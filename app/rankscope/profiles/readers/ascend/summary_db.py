"""Summary databases: a rank's `analysis.db` or `communication_analyzer.db`, and the same tables of a cluster."""

from dataclasses import dataclass
from pathlib import Path

from rankscope.files.sqlite import Database, open_database
from rankscope.profiles.model import Links, Ops, StepTimes, Transfers
from rankscope.profiles.part import Part
from rankscope.profiles.readers.ascend.summaries import (
    TOTAL_ROW,
    summary_links,
    summary_ops,
    summary_step_times,
    summary_transfers,
)
from rankscope.progress import Progress

_STEP_COLUMNS = {
    "computing": "computing",
    "communication": "communication",
    "not_overlapped": "communication_not_overlapped",
    "free": "free",
    "bubble": "bubble",
    "preparing": "preparing",
}
_SINGLE_OPS = f"WHERE hccl_op_name NOT LIKE '{TOTAL_ROW}%'"


def _scaled(column: str, factor: int) -> str:
    """SQL for `column * factor` that keeps every digit of an epoch time."""
    whole = f"CAST({column} AS INTEGER)"
    return f"({whole} * {factor} + CAST(round(({column} - {whole}) * {factor}) AS INTEGER))"


@dataclass(frozen=True)
class SummaryTables:
    """Reads whichever of a table's names exists. With no `rank`, each row names its own."""

    db: Database
    part: Part
    rank: int | None

    def step_times(self) -> StepTimes:
        if not (table := self._table("StepTraceTime")):
            return StepTimes.of()
        source, rank = (f"{table} WHERE type = 'rank'", '"index"') if self.rank is None else (table, str(self.rank))
        times = [_scaled(self.db.first_column(table, name), 1000) for name in _STEP_COLUMNS.values()]
        (ranks, *columns), (steps,) = self.db.columns(source, [rank, *times], [self.db.first_column(table, "step")])
        return summary_step_times(ranks, steps, dict(zip(_STEP_COLUMNS, columns, strict=True)))

    def ops(self) -> Ops:
        if not (table := self._table("CommunicationTime", "CommAnalyzerTime")):
            return Ops.of()
        elapsed = self.db.first_column(table, "elapse_time", "elapsed_time")
        times = [_scaled("start_timestamp", 1000), _scaled(elapsed, 10**6), _scaled("transit_time", 10**6)]
        (ranks, *numbers), labels = self.db.columns(f"{table} {_SINGLE_OPS}", [self._rank, *times], self._labels(table))
        return summary_ops(self.part, ranks, labels, numbers)

    def transfers(self) -> Transfers:
        if not (table := self._table("CommunicationBandwidth", "CommAnalyzerBandwidth")):
            return Transfers.of()
        (ranks, *numbers), labels = self.db.columns(
            f"{table} {_SINGLE_OPS}",
            [self._rank, _scaled("transit_size", 10**6), _scaled("transit_time", 10**6)],
            [*self._labels(table), self.db.first_column(table, "transport_type", "band_type")],
        )
        return summary_transfers(self.part, ranks, labels, numbers)

    def links(self) -> Links:
        if not (table := self._table("CommunicationMatrix", "CommAnalyzerMatrix")):
            return Links.of()
        numbers, labels = self.db.columns(
            f"{table} {_SINGLE_OPS}",
            ["src_rank", "dst_rank", _scaled("transit_size", 10**6), _scaled("transit_time", 10**6)],
            [*self._labels(table), "transport_type", self.db.first_column(table, "op_name")],
        )
        return summary_links(self.part, labels, numbers)

    @property
    def _rank(self) -> str:
        return "rank_id" if self.rank is None else str(self.rank)

    def _labels(self, table: str) -> list[str]:
        return [self.db.first_column(table, "step"), "hccl_op_name", self.db.first_column(table, "group_name")]

    def _table(self, *names: str) -> str:
        prefix = "Cluster" if self.rank is None else ""
        table = next((prefix + name for name in names if self.db.has(prefix + name)), "")
        return table if table and self.db.rows(f"SELECT 1 FROM {table} LIMIT 1") else ""


def read_summary_db(path: Path, part: Part, progress: Progress, *, communication: bool) -> Ops:
    """Fill in what the part lacks, and return the operations as the summary has them."""
    with open_database(path, progress) as db:
        tables = SummaryTables(db, part, part.infos[0].rank)
        part.step_times = tables.step_times()
        if not communication:
            return Ops.of()
        ops = tables.ops()
        part.transfers, part.links = tables.transfers(), tables.links()
        return ops

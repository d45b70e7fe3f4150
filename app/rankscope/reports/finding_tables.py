"""The tables that back a finding, as columns under their titles, for the window and the report alike."""

from typing import Any

from rankscope.diagnosis.findings import Finding
from rankscope.diagnosis.views.details import IdleGap, OperatorRow
from rankscope.i18n import tr

Table = dict[str, list[Any]]


def victim_table(finding: Finding) -> Table:
    direct, passed_on = tr("directly"), tr("passed on by that rank")
    victims = finding.victims
    return {
        tr("Rank"): [victim.rank for victim in victims],
        tr("Waiting caused per step (ms)"): [victim.wait_ns / 1e6 for victim in victims],
        tr("Mostly waited for rank"): [victim.waited_for for victim in victims],
        tr("Delay reached it"): [direct if victim.waited_for in finding.ranks else passed_on for victim in victims],
    }


def operator_table(rows: list[OperatorRow]) -> Table:
    return {
        tr("Operator"): [row.name for row in rows],
        tr("Per step (ms)"): [row.time_ns / 1e6 for row in rows],
        tr("Peers (ms)"): [row.peer_time_ns / 1e6 for row in rows],
        tr("Difference (ms)"): [(row.time_ns - row.peer_time_ns) / 1e6 for row in rows],
        tr("Ratio"): [row.time_ns / row.peer_time_ns if row.peer_time_ns else float("nan") for row in rows],
        tr("Calls per step"): _counts([row.count for row in rows]),
        tr("Peers' calls"): _counts([row.peer_count for row in rows]),
    }


def gap_table(gaps: list[IdleGap]) -> Table:
    return {
        tr("Step"): [gap.step for gap in gaps],
        tr("Idle (ms)"): [gap.length_ns / 1e6 for gap in gaps],
        tr("Host call behind it"): [gap.host_call or tr("none recorded") for gap in gaps],
        tr("Followed by"): [gap.followed_by for gap in gaps],
    }


def _counts(values: list[float]) -> list[Any]:
    return list(map(int, values)) if all(value.is_integer() for value in values) else values

"""Puts gloo's operations into the parts: at once for plain collectives in one group, else when all ranks are read."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from rankscope.formatting import ranks_text
from rankscope.i18n import tr
from rankscope.profiles.columns import UNKNOWN
from rankscope.profiles.model import Ops
from rankscope.profiles.part import Part
from rankscope.profiles.readers.pytorch.collectives import (
    Call,
    Groups,
    TracedOp,
    add_process_group,
    mixed_groups_warning,
    name_in_groups,
)
from rankscope.profiles.readers.pytorch.gloo.late_waits import end_when_delivered, without_waiting
from rankscope.profiles.readers.pytorch.gloo.operations import GlooGroup, GlooOp, GlooRank
from rankscope.profiles.readers.pytorch.gloo.peers import place_sends
from rankscope.profiles.readers.pytorch.gloo.threads import place_collectives
from rankscope.profiles.steps import measure_steps

_THREADS_OF_A_GROUP = 2


def add_gloo(part: Part, groups: Groups, ops: list[GlooOp], whole: bool) -> None:
    if not ops:
        return
    if part.infos[0].on_cpu:
        part.kernels = without_waiting(part.kernels, ops)
    info, served = part.infos[0], [GlooGroup(*each) for each in groups.served_by("gloo")]
    undecided = len(served) > 1 or any(op.is_point_to_point for op in ops)
    if undecided and served and all(info.rank in each.members for each in served):
        # Until the other ranks are known, the operations stand in the first group.
        position = add_process_group(part, *served[0])
        steps = frozenset(part.step_spans.step.tolist())
        part.unsettled = _UnplacedOps(GlooRank(info.rank, info.host, served, ops, steps, whole), position)
    else:
        position = groups.position(Call(), "gloo")
        if len(served) != 1 and len({op.thread for op in ops if not op.is_point_to_point}) > _THREADS_OF_A_GROUP:
            part.warnings.append(mixed_groups_warning())
    placed = name_in_groups(part, [(_traced(op), position) for op in ops], part.add_names)
    part.ops = _merged(part.ops, placed)


@dataclass(eq=False)
class _UnplacedOps:
    own: GlooRank
    stand_in: int  # the position of the group that holds them meanwhile

    @staticmethod
    def settle(parts: Sequence[Part], add_names: Callable[[Sequence[str]], np.ndarray]) -> list[str]:
        unplaced = {part: part.unsettled for part in parts if isinstance(part.unsettled, _UnplacedOps)}
        for each in unplaced.values():
            if len(each.own.groups) == 1:
                _place_in_the_only_group(each.own)
        ranks = {each.own.rank: each.own for each in unplaced.values() if each.own.whole}
        place_sends(ranks)
        if any(len(own.groups) > 1 for own in ranks.values()):
            place_collectives(ranks)
        end_when_delivered(ranks, {each.own.rank: part.kernels for part, each in unplaced.items()})
        for part, each in unplaced.items():
            each.replace_in(part, add_names)
        left = Counter(each.own.rank for each in unplaced.values() for op in each.own.ops if not op.group)
        text = tr(
            "The traces do not tell which process group {count:,} gloo operations of ranks {ranks} ran in. "
            "Record the same steps on every rank, with record_shapes=True"
        )
        return [text.format(count=left.total(), ranks=ranks_text(sorted(left), 8))] if left else []

    def replace_in(self, part: Part, add_names: Callable[[Sequence[str]], np.ndarray]) -> None:
        ops = self.own.ops
        positions = {
            group: add_process_group(part, *group or GlooGroup("gloo", (), ""))
            for group in dict.fromkeys(op.group for op in ops)
        }
        traced = [(_traced(op, self.own.rank), positions[op.group]) for op in ops]
        standing_in = (part.ops.group == self.stand_in) & np.isin(part.ops.start, [op.start for op in ops])
        part.ops = _merged(part.ops.take(~standing_in), name_in_groups(part, traced, add_names))
        if len(part.step_times):
            part.step_times = measure_steps(self.own.rank, part.kernels, part.ops, part.step_spans)


def _place_in_the_only_group(own: GlooRank) -> None:
    (group,) = own.groups
    for op in own.ops:
        op.group = group
        if 0 <= op.event.peer_position < len(group.members):
            op.peer = group.members[op.event.peer_position]


def _traced(op: GlooOp, rank: int = UNKNOWN) -> TracedOp:
    """`rank` is given once the groups are settled. An operation that has none then gets a name that matches nothing."""
    event, settled = op.event, rank != UNKNOWN
    call = Call(
        event.operation,
        elements=event.elements,
        element_bytes=event.element_bytes,
        identity=f"rank{rank}_{op.start % 10**12}" if settled and not op.group else "",
        peer=op.peer,
        peer_seat=UNKNOWN if settled else event.peer_position,
    )
    # A group's threads take work in the order of the calls, and their starts are surer than the calls found for them.
    return TracedOp(call, f"gloo:{event.span}", "gloo", op.step, op.start, op.start, op.end, op.thread)


def _merged(one: Ops, other: Ops) -> Ops:
    ops = Ops.join([one, other])
    return ops.take(np.argsort(ops.start, kind="stable"))

"""Which idle slot to hand out next. The live pool and the serving simulation share this policy."""

from bisect import insort
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

from rankscope.i18n import tr

STRATEGIES = ("least-loaded", "simple")


@dataclass(eq=False, slots=True)
class _SlotGroup:
    id: int
    bit: int = 0  # one bit, lower for a lower id
    idle: int = 0  # the bits of its idle instances
    load: int = 0


@dataclass(eq=False, slots=True)
class Instance:
    """One execution slot on a card. The object stays valid for the life of its pool."""

    index: int
    group: int
    context: Hashable
    stream: object
    session: object
    _card: _SlotGroup = field(repr=False)
    _bit: int = field(repr=False)  # one bit, lower for an earlier registration
    task_count: int = 0

    @property
    def status(self) -> str:
        return "idle" if self._card.idle & self._bit else "running"


class SlotTable:
    """Sets are bit masks, so a pick costs about the same on 8 slots as on 512. Not thread-safe."""

    def __init__(self, strategy: str = "least-loaded") -> None:
        if strategy not in STRATEGIES:
            raise ValueError(tr("Unknown strategy “{name}”; use least-loaded or simple").format(name=strategy))
        self.instances: list[Instance] = []
        self.idle_count = 0
        self._simple = strategy == "simple"
        self._indexes: set[int] = set()
        self._groups: dict[int, _SlotGroup] = {}
        self._ranked: list[_SlotGroup] = []
        self._idle = 0
        self._in_context: dict[Hashable, int] = {}
        self._groups_in_context: dict[Hashable, int] = {}
        self._open_at_load = [0]  # for each load, the groups at it that have an idle instance
        self._open_loads = 0  # the loads that have such a group

    def add(
        self, index: int, group: int, context: Hashable = None, stream: object = None, session: object = None
    ) -> Instance:
        if index in self._indexes:
            raise ValueError(tr("The pool already has instance {index}").format(index=index))
        bit = 1 << len(self.instances)
        self._in_context[context] = self._in_context.get(context, 0) | bit
        card = self._groups.get(group) or self._add_group(group)
        instance = Instance(index, group, context, stream, session, card, bit)
        self.instances.append(instance)
        self._indexes.add(index)
        self._groups_in_context[context] = self._groups_in_context.get(context, 0) | card.bit
        self._open_at_load.append(0)
        self._idle |= bit
        self.idle_count += 1
        card.idle |= bit
        self._open(card)
        return instance

    def load(self, group: int) -> int:
        return self._groups[group].load

    def take(self, count: int, context: Hashable = None) -> list[Instance]:
        """Mark `count` idle instances as running. Each pick counts toward the load that the next pick sees."""
        taken = []
        for _ in range(count):
            choices = self._choices(context)
            instance = self.instances[(choices & -choices).bit_length() - 1]
            instance.task_count += 1
            self._flip(instance, 1)
            taken.append(instance)
        return taken

    def give_back(self, instances: Iterable[Instance]) -> None:
        for instance in instances:
            self._flip(instance, -1)

    def _choices(self, context: Hashable) -> int:
        preferred = 0 if context is None else self._in_context.get(context, 0)
        if self._simple:
            return self._idle & preferred or self._idle
        candidates = self._open_at_load[(self._open_loads & -self._open_loads).bit_length() - 1]
        matching = candidates & self._groups_in_context[context] if preferred else 0
        while matching:
            if choices := self._ranked[(matching & -matching).bit_length() - 1].idle & preferred:
                return choices
            matching &= matching - 1
        return self._ranked[(candidates & -candidates).bit_length() - 1].idle

    def _flip(self, instance: Instance, change: int) -> None:
        card = instance._card
        if card.idle:
            self._open_at_load[card.load] = others = self._open_at_load[card.load] ^ card.bit
            if not others:
                self._open_loads ^= 1 << card.load
        card.idle ^= instance._bit
        card.load += change
        self._idle ^= instance._bit
        self.idle_count -= change
        if card.idle:
            self._open(card)

    def _open(self, card: _SlotGroup) -> None:
        self._open_at_load[card.load] |= card.bit
        self._open_loads |= 1 << card.load

    def _add_group(self, group: int) -> _SlotGroup:
        card = _SlotGroup(group, 1 << len(self._ranked))
        insort(self._ranked, card, key=lambda each: each.id)
        self._groups[group] = card
        if self._ranked[-1] is not card:
            self._renumber_groups()
        return card

    def _renumber_groups(self) -> None:
        self._open_at_load = [0] * len(self._open_at_load)
        for position, card in enumerate(self._ranked):
            card.bit = 1 << position
            if card.idle:
                self._open(card)
        self._groups_in_context = dict.fromkeys(self._groups_in_context, 0)
        for instance in self.instances:
            self._groups_in_context[instance.context] |= instance._card.bit

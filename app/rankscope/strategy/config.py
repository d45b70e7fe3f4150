"""A parallel strategy: checked when it is made, and never changed afterwards."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from functools import cached_property
from typing import Any

from rankscope.i18n import tr
from rankscope.strategy import kinds, rules
from rankscope.strategy.layout import Grouping
from rankscope.strategy.options import FOLDED, LEGACY, Algorithm, MindSpeedOptions, StrategyError, canonical_kind
from rankscope.strategy.sizes import Sizes

FORMAT_VERSION = 1


@dataclass(frozen=True, init=False)
class Strategy(Sizes):
    """Raises `StrategyError`, naming the rule, for sizes that the framework would refuse.

    Settings of other algorithms are dropped. `world_size` is always TP × CP × DP × PP, and is checked if given.
    Megatron's experts are folded unless `expert_layout` says otherwise or only the legacy layout allows the sizes.
    """

    def __init__(
        self,
        algorithm: str = Algorithm.MEGATRON,
        *,
        tp: int = 1,
        cp: int = 1,
        dp: int = 1,
        pp: int = 1,
        ep: int = 1,
        moe_tp: int = 1,
        expert_layout: str | None = None,
        etp: int | None = None,
        mindspeed: MindSpeedOptions | Mapping[str, Any] | None = None,
        world_size: int | None = None,
    ) -> None:
        algorithm = Algorithm.parse(algorithm)
        sizes = {"pp": pp, "tp": tp, "dp": dp, "cp": cp, "ep": ep, "moe_tp": moe_tp}
        settings = vars(self)  # the class is frozen
        settings.update({field: rules.checked_size(field, size) for field, size in sizes.items()})
        settings.update(algorithm=algorithm, expert_layout=None, etp=None, mindspeed=None)
        if algorithm is not Algorithm.MINDIE:
            settings["moe_tp"] = 1
        if algorithm is Algorithm.MINDSPEED:
            settings["mindspeed"] = _mindspeed_options(mindspeed or {})
        if algorithm.is_megatron:
            settings["etp"] = self.tp if etp is None else rules.checked_size("etp", etp)
            folds = algorithm is Algorithm.MEGATRON or self.etp != self.tp or rules.folds_with_pp_first(self)
            settings["expert_layout"] = str(expert_layout or (FOLDED if folds else LEGACY)).strip().lower()
            if self.expert_layout == LEGACY and self.etp == self.tp:
                settings["etp"] = None
        rules.check(self)
        if world_size is not None and world_size != self.world_size:
            message = tr("The world size ({given}) must equal TP × CP × DP × PP ({size})")
            raise StrategyError(message.format(given=world_size, size=self.world_size), "world_size")

    @classmethod
    def from_dict(cls, settings: Mapping[str, Any]) -> Strategy:
        """The reverse of `to_dict`. Keys that are not settings are skipped."""
        if not isinstance(settings, Mapping):
            raise StrategyError(tr("A strategy must be an object with settings such as tp, dp and pp"))
        if settings.get("version", FORMAT_VERSION) != FORMAT_VERSION:
            raise StrategyError(tr("This strategy was saved by a newer Rankscope"), "version")
        known = {"world_size", *(field.name for field in fields(cls))}
        return cls(**{key: value for key, value in settings.items() if key in known})

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values."""
        settings = {key: value for key, value in asdict(self).items() if value is not None}
        return {"version": FORMAT_VERSION, **settings, "algorithm": self.algorithm.value}

    def __str__(self) -> str:
        """`TP 2 × DP 4 × PP 2, EP 2`."""
        dense = [f"{axis.upper()} {size}" for axis, size in self.layout.axes if size > 1] or ["DP 1"]
        experts = [f"{rules.SYMBOLS[field]} {size}" for field in ("ep", "moe_tp") if (size := getattr(self, field)) > 1]
        if self.etp not in (None, self.tp):
            experts.append(f"ETP {self.etp}")
        return ", ".join([" × ".join(dense), *experts])

    @property
    def cautions(self) -> list[str]:
        """What is doubtful about a strategy that can still be laid out."""
        return rules.cautions(self)

    @cached_property
    def groupings(self) -> Mapping[str, Grouping]:
        """Kind of group to its geometry, for work that does not need the groups listed."""
        return kinds.groupings(self)

    def groups(self) -> dict[str, list[list[int]]]:
        """Kind to groups. Ranks ascend within a group, and groups are sorted by their first rank."""
        return {kind: grouping.groups() for kind, grouping in self.groupings.items()}

    def grouping(self, kind: str) -> Grouping | None:
        """The geometry of a kind in any of its spellings, or None if this framework has no such groups."""
        kind = canonical_kind(kind)
        if kind == "pos_embd" and self.algorithm.trains:
            return Grouping(self.layout, ("pp",), picks=(0,))
        return self.groupings.get(kind)

    def group_of(self, kind: str, rank: int) -> list[int]:
        """The rank's group of this kind; empty if it is in none."""
        grouping = self.grouping(kind)
        group = grouping.group_of(self.checked_rank(rank)) if grouping else []
        return group if rank in group else []

    def indices(self, rank: int) -> dict[str, int]:
        """The rank's `tp`, `cp`, `dp` and `pp` indices, and its places in its expert groups: `ep` and `moe_tp`."""
        indices = self.layout.indices(self.checked_rank(rank))
        experts = kinds.expert_axes(self).indices(rank)
        if "inner" in experts and self.ep > 1:
            experts["ep"] = experts["tp"] + self.tp * (experts["cp"] + self.cp * experts["inner"])
        return indices | {"ep": experts.get("ep", 0), "moe_tp": experts.get("etp", 0)}

    def rank(self, *, tp: int = 0, cp: int = 0, dp: int = 0, pp: int = 0) -> int:
        indices = {"tp": tp, "cp": cp, "dp": dp, "pp": pp}
        for axis, size in self.layout.axes:
            if not 0 <= indices[axis] < size:
                message = tr("The {axis} index must be from 0 to {last}, not {index}")
                raise StrategyError(message.format(axis=axis.upper(), last=size - 1, index=indices[axis]), axis)
        return self.layout.rank(**indices)

    def checked_rank(self, rank: int) -> int:
        if not 0 <= rank < self.world_size:
            message = tr("Rank {rank} is not in this layout, whose last rank is {last}")
            raise StrategyError(message.format(rank=rank, last=self.world_size - 1))
        return rank


def _mindspeed_options(given: MindSpeedOptions | Mapping[str, Any]) -> MindSpeedOptions:
    settings = asdict(given) if isinstance(given, MindSpeedOptions) else given
    names = [field.name for field in fields(MindSpeedOptions)]
    if not isinstance(settings, Mapping) or not set(settings) <= set(names):
        raise StrategyError(tr("MindSpeed's options are {names}").format(names=", ".join(names)), "mindspeed")
    # MindStudio Insight misspells "hybrid".
    cp_algo = str(settings.get("cp_algo") or "").strip().lower().replace("hybird", "hybrid")
    return MindSpeedOptions(**{**settings, "cp_algo": cp_algo})

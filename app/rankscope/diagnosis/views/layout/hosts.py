"""Which machine each rank of a layout runs on."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

import numpy as np

from rankscope.i18n import tr
from rankscope.profiles.model import ClusterProfile


@dataclass(frozen=True, eq=False)
class Hosts:
    of_rank: np.ndarray  # position in `names`; -1 where unknown
    names: list[str]

    @classmethod
    def planned(cls, world_size: int, ranks_per_host: int) -> Hosts:
        """Launchers fill one host after another."""
        of_rank = np.arange(world_size) // ranks_per_host
        name = tr("host {number}")
        return cls(of_rank, [name.format(number=number) for number in range(of_rank[-1] + 1)])

    @classmethod
    def recorded(cls, profile: ClusterProfile, world_size: int) -> Hosts:
        of_rank = np.full(world_size, -1)
        found: dict[str, tuple[int, str]] = {}
        for rank in profile.ranks:
            if (info := profile.rank_info[rank]).host and rank < world_size:
                of_rank[rank] = found.setdefault(info.host, (len(found), info.host_name))[0]
        # Machines are often all called the same, such as "ubuntu".
        uses = Counter(name for _, name in found.values())
        unnamed = tr("host {number}")
        names = [
            name if name and uses[name] == 1 else f"{name} #{number}" if name else unnamed.format(number=number)
            for number, name in found.values()
        ]
        return cls(of_rank, names)

    def spanning(self, groups: np.ndarray) -> np.ndarray:
        """For each row of ranks, whether they are known to be on more than one host."""
        hosts = self.of_rank[groups]
        return ((hosts >= 0) & (hosts != hosts.max(axis=1, keepdims=True))).any(axis=1)

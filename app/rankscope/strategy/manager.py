"""Each project's strategy, with the grids that were laid out for it."""

from __future__ import annotations

import threading
from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, Any

from rankscope.strategy.config import Strategy

if TYPE_CHECKING:
    from rankscope.strategy.grid import Dimension, Grid


class ProjectStrategy:
    """One project's strategy and what was derived from it. It stays the same object while the family does."""

    def __init__(self, strategy: Strategy) -> None:
        # One attribute, so that a reader on another thread never pairs a strategy with another one's grids.
        self._state: tuple[Strategy, dict[Dimension, Grid]] = strategy, {}

    @property
    def strategy(self) -> Strategy:
        return self._state[0]

    def grid(self, dimension: Dimension) -> Grid:
        from rankscope.strategy.grid import Grid

        strategy, grids = self._state
        return grids.get(dimension) or grids.setdefault(dimension, Grid(strategy, dimension))

    def _update(self, strategy: Strategy) -> None:
        self._state = strategy, {}


class StrategyManager:
    """Maps projects to their strategies. Safe to call from any thread; `with manager.lock` makes several calls one."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self._projects: dict[Hashable, ProjectStrategy] = {}

    def add_or_update(self, project: Hashable, strategy: Strategy | Mapping[str, Any]) -> ProjectStrategy:
        """Settings that are refused raise `StrategyError` and leave the project as it was."""
        if not isinstance(strategy, Strategy):
            strategy = Strategy.from_dict(strategy)
        with self.lock:
            entry = self._projects.get(project)
            if entry is not None and entry.strategy.algorithm.family == strategy.algorithm.family:
                entry._update(strategy)
            else:
                entry = self._projects[project] = ProjectStrategy(strategy)
            return entry

    def get(self, project: Hashable) -> ProjectStrategy | None:
        with self.lock:
            return self._projects.get(project)

    def config(self, project: Hashable) -> dict[str, Any]:
        """A copy of the settings. For an unknown project TP, DP and PP are 0, which means not set."""
        entry = self.get(project)
        return entry.strategy.to_dict() if entry else Strategy().to_dict() | {"tp": 0, "dp": 0, "pp": 0, "etp": 0}

    def delete(self, project: Hashable) -> bool:
        """Whether the project had a strategy."""
        with self.lock:
            return self._projects.pop(project, None) is not None

    def reset(self) -> None:
        with self.lock:
            self._projects.clear()

    def projects(self) -> list[Hashable]:
        with self.lock:
            return list(self._projects)

"""Parallel strategies: their rank layouts and groups, and how a profile looks in them."""

from rankscope.strategy.config import Strategy
from rankscope.strategy.manager import StrategyManager
from rankscope.strategy.options import ALGORITHMS, Algorithm, MindSpeedOptions, StrategyError

__all__ = ["ALGORITHMS", "Algorithm", "MindSpeedOptions", "Strategy", "StrategyError", "StrategyManager"]

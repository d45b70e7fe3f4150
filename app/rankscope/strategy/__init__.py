"""What a parallel layout is: its sizes, rules, ranks and groups. `detection` finds the one that a profile has.

In: sizes and an algorithm. Out: a `Strategy`. Only `detection` may import `profiles`.
"""

from rankscope.strategy.config import Strategy
from rankscope.strategy.manager import StrategyManager
from rankscope.strategy.options import ALGORITHMS, Algorithm, MindSpeedOptions, StrategyError

__all__ = ["ALGORITHMS", "Algorithm", "MindSpeedOptions", "Strategy", "StrategyError", "StrategyManager"]

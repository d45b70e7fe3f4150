from rankscope.ui.pages.slow_ranks.page import SlowRanksPage

__all__ = ["SlowRanksPage"]

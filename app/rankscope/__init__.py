"""Rankscope: which rank is slow, why, and what it costs."""

__version__ = "0.1.0"

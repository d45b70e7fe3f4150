"""Rankscope: where a step's time goes, who or what is to blame, and what fixing it regains.

The public names are imported on first use, so that `import rankscope` loads neither NumPy nor Qt.
"""

import importlib
from typing import TYPE_CHECKING, Any

from rankscope import released

__version__ = "0.1.0"

if TYPE_CHECKING:
    from rankscope.diagnosis.analysis import Analysis, analyze
    from rankscope.diagnosis.comparison import compare
    from rankscope.diagnosis.findings import Cause, Finding, Outcome, Verdict
    from rankscope.errors import Cancelled, InputError
    from rankscope.profiles.model import ClusterProfile
    from rankscope.progress import Progress
    from rankscope.reports.summary import as_json
    from rankscope.runner import Runner
    from rankscope.strategy import Strategy
    from rankscope.workspace.loading import load_profile

_HOMES = {
    "Analysis": "diagnosis.analysis",
    "Cancelled": "errors",
    "Cause": "diagnosis.findings",
    "ClusterProfile": "profiles.model",
    "Finding": "diagnosis.findings",
    "InputError": "errors",
    "Outcome": "diagnosis.findings",
    "Progress": "progress",
    "Runner": "runner",
    "Strategy": "strategy",
    "Verdict": "diagnosis.findings",
    "analyze": "diagnosis.analysis",
    "as_json": "reports.summary",
    "compare": "diagnosis.comparison",
    "load_profile": "workspace.loading",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


released.install()

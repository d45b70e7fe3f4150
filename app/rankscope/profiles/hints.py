"""Advice on what to record next time, in the terms of the profiler that wrote this profile.

tr("This needs the rank's kernels.") + " " + capture_hint(profile, Recordable.KERNELS)
"""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

from rankscope.i18n import tr
from rankscope.profiles.model import ClusterProfile
from rankscope.profiles.readers import reader_named
from rankscope.profiles.readers.reader import GENERAL_HINTS, Recordable

__all__ = ["Recordable", "capture_hint", "runs_on_cpu", "uses_torch_npu", "with_hint"]

_RANKS_ASKED = 16


def capture_hint(profile: ClusterProfile, what: Recordable, ranks: Iterable[int] | None = None) -> str:
    """A translated sentence, for the profiler of most of these ranks. It touches no file."""
    known = profile.rank_info
    infos = [known[rank] for rank in ranks or () if rank in known] or known.values()
    hints = Counter(reader_named(info.reader).hint(what, info) for info in islice(infos, _RANKS_ASKED))
    return tr(hints.most_common(1)[0][0] if hints else GENERAL_HINTS[what])


def with_hint(lack: str, profile: ClusterProfile, what: Recordable, ranks: Iterable[int] | None = None) -> str:
    """A translated sentence that says what is missing, and then how to record it."""
    return tr("{lack} {hint}").format(lack=lack, hint=capture_hint(profile, what, ranks))


def runs_on_cpu(profile: ClusterProfile) -> bool:
    """Whether the job used no accelerator, so that advice must not speak of cards."""
    return bool(profile.rank_info) and all(info.on_cpu for info in profile.rank_info.values())


def uses_torch_npu(profile: ClusterProfile) -> bool:
    """Whether torch_npu's profiler wrote it, so that advice may name torch_npu's operators."""
    return "torch_npu" in capture_hint(profile, Recordable.KERNELS)

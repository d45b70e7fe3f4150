"""Peaks that the user entered for a chip, kept in one versioned file. They overrule `devices`."""

import json
from pathlib import Path
from typing import Annotated

import msgspec

from rankscope.errors import InputError
from rankscope.files.saving import save_text
from rankscope.files.text import read_json
from rankscope.folders import config_folder
from rankscope.i18n import tr
from rankscope.profiles.model import ClusterProfile

FORMAT_VERSION = 1
MAX_MEGABYTES = 4
Rate = Annotated[float, msgspec.Meta(gt=0, lt=1e21)]


class StatedPeaks(msgspec.Struct, frozen=True, omit_defaults=True):
    """Per second; None leaves the figure as it was."""

    flops: Rate | None = None
    memory_bandwidth: Rate | None = None
    link_bandwidth: Rate | None = None


class _PeaksFile(msgspec.Struct):
    version: int
    devices: dict[str, StatedPeaks]


def stated_peaks(profile: ClusterProfile) -> StatedPeaks:
    """A file that cannot be used states nothing; `save_peaks` says why."""
    try:
        return _read().get(_key(profile), StatedPeaks())
    except (InputError, OSError):
        return StatedPeaks()


def save_peaks(profile: ClusterProfile, peaks: StatedPeaks) -> None:
    devices = {key: each for key, each in (_read() | {_key(profile): peaks}).items() if each != StatedPeaks()}
    save_text(_path(), json.dumps(msgspec.to_builtins(_PeaksFile(FORMAT_VERSION, devices)), indent=2) + "\n")


def _key(profile: ClusterProfile) -> str:
    """A profile that names no chip has peaks of its own."""
    chips = sorted({info.chip for info in profile.rank_info.values()} - {""})
    return ", ".join(chips or map(str, profile.paths))


def _path() -> Path:
    return config_folder() / "device-peaks.json"


def _read() -> dict[str, StatedPeaks]:
    if not _path().exists():
        return {}
    try:
        content = msgspec.convert(read_json(_path(), MAX_MEGABYTES), _PeaksFile)
    except msgspec.ValidationError as error:
        raise InputError(tr("{file} cannot be read: {reason}").format(file=_path(), reason=error)) from error
    if content.version != FORMAT_VERSION:
        reason = tr("another version of Rankscope wrote it")
        raise InputError(tr("{file} cannot be read: {reason}").format(file=_path(), reason=reason))
    return content.devices

"""The user's choices and recent profiles, in one versioned JSON file."""

import json
import logging
import uuid
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from rankscope.diagnosis.findings import DEFAULT_THRESHOLD
from rankscope.errors import InputError
from rankscope.files.saving import save_text
from rankscope.files.text import MEGABYTE, read_json
from rankscope.folders import config_folder
from rankscope.i18n import tr

FORMAT_VERSION = 1
MAX_PROFILES = 100
MAX_BYTES = 64 * 2**20
log = logging.getLogger(__name__)


class RecentProfile(msgspec.Struct):
    paths: Annotated[list[str], msgspec.Meta(min_length=1)]
    strategy: dict[str, Any] | None = None  # as `Strategy.to_dict` gives it; only one that the user entered
    baseline: list[str] = []  # the paths of the profile that it is compared with


class WindowLayout(msgspec.Struct):
    geometry: str = ""  # Qt's own record of the window's place and size, in Base64
    data_manager_width: Annotated[int, msgspec.Meta(ge=0, le=100_000)] = 250
    data_manager_shown: bool = True


class Settings(msgspec.Struct):
    version: int = FORMAT_VERSION
    theme: Literal["dark", "light"] = "dark"
    language: Literal["system", "en", "zh_CN"] = "system"
    threshold: Annotated[float, msgspec.Meta(gt=0, lt=1)] = DEFAULT_THRESHOLD
    layout: WindowLayout = msgspec.field(default_factory=WindowLayout)
    recent: list[RecentProfile] = []  # last opened first

    def profile(self, paths: Sequence[Path]) -> RecentProfile | None:
        wanted = set(map(str, paths))
        return next((each for each in self.recent if set(each.paths) == wanted), None)


class SettingsStore:
    """`settings` is always usable. Each change is applied to the file as it is then, so windows keep each other's."""

    def __init__(self, *, read_only: bool = False) -> None:
        self.problem = ""  # what the user should know about the file that was found
        self._read_only = read_only
        self._writer = ThreadPoolExecutor(1, "rankscope-settings")
        try:
            self.settings = self._read() or Settings()
        except OSError as error:
            self.settings = Settings()
            self.problem = tr("Settings cannot be read or kept: {reason}").format(reason=error)

    @property
    def path(self) -> Path:
        return config_folder() / "settings.json"

    def set(self, **values: Any) -> None:
        self._change(lambda settings: msgspec.structs.replace(settings, **values))

    def remember(self, paths: Sequence[Path], **values: Any) -> None:
        """Put a profile first among the recent ones, and set fields of its `RecentProfile`."""

        def edit(settings: Settings) -> Settings:
            known = settings.profile(paths) or RecentProfile(list(map(str, paths)))
            recent = [msgspec.structs.replace(known, **values), *(each for each in settings.recent if each != known)]
            return msgspec.structs.replace(settings, recent=recent[:MAX_PROFILES])

        self._change(edit)

    def forget(self, paths: Sequence[Path]) -> None:
        def edit(settings: Settings) -> Settings:
            known = settings.profile(paths)
            return msgspec.structs.replace(settings, recent=[each for each in settings.recent if each is not known])

        self._change(edit)

    def flush(self) -> None:
        """Wait until every change is on disk."""
        self._writer.submit(int).result()

    def _change(self, edit: Callable[[Settings], Settings]) -> None:
        before, self.settings = self.settings, edit(self.settings)
        if self.settings != before and not self._read_only:
            self._writer.submit(self._write, edit, before)

    def _write(self, edit: Callable[[Settings], Settings], fallback: Settings) -> None:
        try:
            save_text(self.path, json.dumps(msgspec.to_builtins(edit(self._read() or fallback)), indent=2) + "\n")
        except OSError as error:
            log.warning("Settings were not saved: %s", error)

    def _read(self) -> Settings | None:
        if not self.path.exists():
            return None
        try:
            content = read_json(self.path, MAX_BYTES // MEGABYTE)
            if not isinstance(content, dict) or content.get("version", FORMAT_VERSION) == FORMAT_VERSION:
                return msgspec.convert(content, Settings)
            reason = tr("another version of Rankscope wrote it")
        except (InputError, ValueError, msgspec.ValidationError) as error:
            reason = str(error)
        aside = self.path.replace(self.path.with_name(f"settings-unreadable-{uuid.uuid4().hex[:8]}.json"))
        text = tr("The settings file could not be used ({reason}). It is kept as {file}, and the defaults apply.")
        self.problem = text.format(reason=reason, file=aside)
        log.warning("%s", self.problem)
        return None

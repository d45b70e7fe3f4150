"""The platform's usual folders for settings, caches and logs. `RANKSCOPE_HOME` moves all three."""

import os
from pathlib import Path

import platformdirs


def _place(name: str, usual: Path) -> Path:
    home = os.environ.get("RANKSCOPE_HOME")
    return Path(home) / name if home else usual


def _folder(name: str, usual: Path) -> Path:
    folder = _place(name, usual)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def config_folder() -> Path:
    return _folder("config", platformdirs.user_config_path("rankscope", appauthor=False))


def cache_folder() -> Path:
    return _folder("cache", platformdirs.user_cache_path("rankscope", appauthor=False))


def scratch_home() -> Path:
    """For temporary folders that must be on the cache's disk. It may not exist yet."""
    return _place("cache", platformdirs.user_cache_path("rankscope", appauthor=False)) / "scratch"


def log_folder() -> Path:
    return _folder("log", platformdirs.user_log_path("rankscope", appauthor=False))

"""JSON files, and the metadata that the profiler and the training framework record."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

import orjson

from rankscope.errors import InputError
from rankscope.files.text import MEGABYTE, read_json
from rankscope.formatting import MAX_RANK
from rankscope.i18n import tr
from rankscope.profiles.part import Part

MAX_TEXT_BYTES = 2 * 1024**3
SIMULATED_KEY = "rankscope_simulated"


def check_size(path: Path) -> None:
    if path.stat().st_size > MAX_TEXT_BYTES:
        raise InputError(tr("{file} is over the 2 GB limit for text files; export the DB instead").format(file=path))


@contextmanager
def json_object(path: Path) -> Iterator[dict[str, Any]]:
    """The file's top-level object. If the block trips over its shape, that is an `InputError` too."""
    check_size(path)
    # A hook in Python lets other threads run during a long parse.
    content = read_json(path, MAX_TEXT_BYTES // MEGABYTE, object_hook=lambda each: each)
    try:
        yield {**content}
    except (KeyError, TypeError, AttributeError, ValueError, OverflowError) as error:
        reason = tr("{key} is missing").format(key=error) if isinstance(error, KeyError) else error
        raise InputError(
            tr("{file} does not have the profiler's layout: {reason}").format(file=path, reason=reason)
        ) from error


def as_rank(value: object) -> int | None:
    text = str(value).strip()
    return int(text) if text.isascii() and text.isdigit() and len(text) < 9 and int(text) <= MAX_RANK else None


def read_profiler_info(path: Path, part: Part) -> None:
    with json_object(path) as info:
        level = info.get("config", {}).get("experimental_config", {}).get("_profiler_level")
        part.update_info(level=str(level or ""))


def read_profiler_metadata(path: Path, part: Part) -> None:
    with json_object(path) as metadata:
        for key, value in metadata.items():
            apply_metadata(key, value, part)


def apply_metadata_text(key: str, text: object, part: Part, origin: Path) -> None:
    """The same entries as a database holds them, with the value as JSON text."""
    if key in ("distributed_args", "parallel_group_info", SIMULATED_KEY):
        try:
            # Every rank lists every other, which needs the fast parser; arguments may hold Infinity, which it refuses.
            parse = orjson.loads if key == "parallel_group_info" else json.loads
            apply_metadata(key, parse(str(text)), part)
        except (ValueError, TypeError, AttributeError, OverflowError, RecursionError):
            part.warnings.append(tr("{file}: {key} is damaged and was ignored").format(file=origin, key=key))


@lru_cache(maxsize=64)
def _checked_ranks(listed: tuple[Any, ...]) -> tuple[int, ...]:
    """Every member lists a group again; they share one copy."""
    members = tuple(map(int, listed))
    if members and not 0 <= min(members) <= max(members) <= MAX_RANK:
        raise ValueError("global_ranks")
    return members


def apply_metadata(key: str, value: Any, part: Part) -> None:
    if key == "distributed_args":
        part.parallel_settings.update(value)
        part.world_size = max(part.world_size, as_rank(value.get("world_size")) or 0)
    elif key == "parallel_group_info":
        for spelling, group in value.items():
            members = _checked_ranks(tuple(group.get("global_ranks") or ()))
            part.add_group(spelling, role=str(group.get("group_name") or ""), members=members)
    elif key == SIMULATED_KEY:
        part.simulated = bool(value)

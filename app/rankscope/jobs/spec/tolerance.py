"""Fault-tolerance options. The service takes one string of flags; an edit leaves the other flags as they are."""

import re
from collections.abc import Iterable
from functools import lru_cache

REPLACE = "enable-replace"
HANG = "enable-hang-detection"
LOG_TIMEOUT = "hang-detection-log-timeout-minutes"
STARTUP = "hang-detection-startup-toleration-minutes"
STACK_TIMEOUT = "hang-detection-stack-timeout-minutes"
RETRIES = "max-num-of-unconditional-retry"
OBSERVE = "unconditional-retry-observe-seconds"
PATTERNS = "custom-log-patterns"
SAME_NODES = "enable-use-nodes-of-last-job"
MIGRATE = "enable-checkpoint-migration"
PHONE = "internal-fault-tolerance-alarm-phone"

SWITCHES = (REPLACE, HANG, SAME_NODES, MIGRATE)
HANG_TIMES = (LOG_TIMEOUT, STARTUP, STACK_TIMEOUT)
COUNTS = (*HANG_TIMES, RETRIES, OBSERVE)
KNOWN = (*SWITCHES, *COUNTS, PATTERNS, PHONE)
MAX_RETRIES = 3


@lru_cache(maxsize=4)  # each of the form's controls asks
def _flags(args: str) -> tuple[tuple[str, str, str], ...]:
    """Each flag's name, value and text."""
    texts = [text.strip() for text in re.split(r"(?<=\s)(?=--)", args)]
    found = [re.fullmatch(r"(?:--)?([^=\s]*)[=\s]?(.*)", text, re.DOTALL) for text in texts if text]
    return tuple((flag[1], flag[2], flag[0]) for flag in found if flag)


def values(args: str, name: str) -> list[str]:
    return [value for flag, value, _ in _flags(args) if flag == name]


def is_on(args: str, name: str) -> bool:
    return any(value.casefold() in ("", "true", "1") for value in values(args, name)[-1:])


def with_values(args: str, name: str, new: Iterable[str]) -> str:
    flags = _flags(args)
    position = next((at for at, (flag, _, _) in enumerate(flags) if flag == name), len(flags))
    kept = [text for flag, _, text in flags if flag != name]
    return " ".join([*kept[:position], *(f"--{name}={value}" for value in new), *kept[position:]])


def unknown(args: str) -> str:
    return " ".join(text for flag, _, text in _flags(args) if flag not in KNOWN)


def with_unknown(args: str, new: str) -> str:
    return " ".join([*(text for flag, _, text in _flags(args) if flag in KNOWN), new]).strip()

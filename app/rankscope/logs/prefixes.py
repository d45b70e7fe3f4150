"""What launchers, log collectors and terminals put in front of a line."""

import re

from rankscope.formatting import MAX_RANK

# The escape character is often lost when a log is pasted.
_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|\[\d{1,2}(?:;\d{1,3}){0,4}m(?![\w\]])|\[0m")
_DATE_TIME = r"(?:\d{4}[-/])?(\d\d)[-/](\d\d)[ T_-](\d\d):(\d\d):(\d\d)(?:[.,](\d+))?"
_TIME = re.compile(_DATE_TIME + r"|\b[EWIF](\d\d?)(\d\d) (\d\d):(\d\d):(\d\d)(?:\.(\d+))?")
_CHANGING = re.compile(_DATE_TIME + r"|\d\d:\d\d:\d\d(?:[.,]\d+)?")
TORCH_RANK = re.compile(r"\[rank(\d{1,6})\]")
_OTHER_RANK = re.compile(
    r"\[\d+,(\d{1,6})\]<std|\((?:Vllm)?Worker\w* rank=(\d{1,6})|^\W{0,3}rank[ =_]?(\d{1,6})\W? ?[:|]"
)
_LOCAL_RANK = re.compile(r"\[default(\d{1,4})\]:")
_HOST = re.compile(r"([A-Za-z0-9][\w.-]*): +\[(?:rank|default)\d")  # pdsh, as DeepSpeed runs it
_RANK_IN_NAME = re.compile(r"(?<!local)(?<!local_)(?<!node)(?<!node_)rank[ _.-]?(\d{1,6})(?!\d)", re.IGNORECASE)
_TORCHRUN_FOLDER = re.compile(r"attempt_\d+[/\\](\d{1,4})[/\\]std(?:out|err)")


def without_colours(text: str) -> str:
    return _COLOUR.sub("", text)


def without_times(line: str) -> str:
    """Two lines of one process then start alike."""
    return _CHANGING.sub("", line)


def time_in(line: str) -> str:
    if not (found := _TIME.search(line, 0, 200)):
        return ""
    month, *rest = (part for part in found.groups() if part)
    return month.zfill(2) + "".join(rest)


def rank_in(prefix: str) -> int | None:
    """Where output of two ranks has run into one line, the last is the one that wrote what follows."""
    if ranks := TORCH_RANK.findall(prefix):
        return int(ranks[-1])
    found = _OTHER_RANK.search(prefix)
    return int(next(filter(None, found.groups()))) if found else None


def local_rank_in(prefix: str, source: str) -> int | None:
    found = _LOCAL_RANK.search(prefix) or _TORCHRUN_FOLDER.search(source)
    return int(found[1]) if found else None


def host_in(prefix: str) -> str:
    found = _HOST.match(prefix)
    return found[1] if found and not found[1].isdigit() else ""


def rank_of_log(source: str) -> int | None:
    """From the name of a log of one rank, or of its folder."""
    ranks = _RANK_IN_NAME.findall("/".join(re.split(r"[/\\]", source)[-2:]))
    return int(ranks[-1]) if ranks and int(ranks[-1]) <= MAX_RANK else None

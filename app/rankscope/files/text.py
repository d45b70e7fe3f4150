"""Bytes to text, and text to plain JSON, with errors that name the place.

Text is UTF-8, UTF-16 or UTF-32, with or without a byte-order mark: what `json.detect_encoding` tells apart.
"""

import json
from pathlib import Path
from typing import Any, TextIO

from rankscope.errors import InputError
from rankscope.i18n import tr

MEGABYTE = 1 << 20


def problem(path: Path | str, cause: str, line: int = 0) -> InputError:
    if line:
        return InputError(tr("{file}, line {line}: {cause}").format(file=path, line=line, cause=cause))
    return InputError(f"{path}: {cause}")


def check_size(path: Path, most_mb: int) -> None:
    if not path.is_file():
        raise problem(path, tr("is not a file") if path.exists() else tr("no such file"))
    if path.stat().st_size > most_mb * MEGABYTE:
        raise problem(path, tr("larger than the limit of {size} MB").format(size=most_mb))


def decode(data: bytes, errors: str = "strict") -> str:
    return data.decode(json.detect_encoding(data), errors)


def open_text(path: Path, errors: str = "strict") -> TextIO:
    """For reading a line at a time. Line endings stay as they are."""
    with path.open("rb") as file:
        return path.open(encoding=json.detect_encoding(file.read(4)), errors=errors, newline="")


def read_text(path: Path, most_mb: int) -> str:
    """The file's text, with its line endings as they are. The file may be a pipe."""
    if not (is_pipe := path.is_fifo()):
        check_size(path, most_mb)
    with path.open("rb") as file:
        data = file.read(most_mb * MEGABYTE + 1 if is_pipe else -1)
    if len(data) > most_mb * MEGABYTE:
        raise problem(path, tr("larger than the limit of {size} MB").format(size=most_mb))
    try:
        return decode(data)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise problem(path, tr("not UTF-8 text; save it as UTF-8"), line) from None


def read_head(path: Path, size: int) -> str:
    """The text of the first `size` bytes, whatever they are."""
    with path.open("rb") as file:
        return decode(file.read(size), "replace")


def read_tail(path: Path, size: int) -> str:
    """The text of the last `size` bytes of a UTF-8 log, which may still be growing."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - size))
        return file.read(size).decode(errors="replace")


def parse_json(path: Path, text: str, first_line: int = 1, **options: Any) -> Any:
    try:
        return json.loads(text, **options)
    except json.JSONDecodeError as error:
        cause = tr("not valid JSON ({cause}, column {column})").format(cause=error.msg, column=error.colno)
        raise problem(path, cause, first_line + error.lineno - 1) from error
    except RecursionError as error:
        raise problem(path, tr("nested too deeply")) from error
    except ValueError as error:
        raise problem(path, str(error)) from error


def read_json(path: Path, most_mb: int, **options: Any) -> Any:
    """JSON that a program wrote. What people type goes through `files.documents`."""
    return parse_json(path, read_text(path, most_mb), **options)

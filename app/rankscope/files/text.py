"""Reading the text and JSON files that plans, models and traces come in, with errors that name the place."""

import json
from pathlib import Path
from typing import Any

from rankscope.errors import InputError
from rankscope.i18n import tr

MEGABYTE = 1 << 20


def problem(path: Path, cause: str, line: int = 0) -> InputError:
    if line:
        return InputError(tr("{file}, line {line}: {cause}").format(file=path, line=line, cause=cause))
    return InputError(f"{path}: {cause}")


def check_size(path: Path, most_mb: int) -> None:
    if not path.is_file():
        raise problem(path, tr("is not a file") if path.exists() else tr("no such file"))
    if path.stat().st_size > most_mb * MEGABYTE:
        raise problem(path, tr("larger than the limit of {size} MB").format(size=most_mb))


def read_text(path: Path, most_mb: int) -> str:
    """The file's text, with its line endings as they are."""
    check_size(path, most_mb)
    try:
        return path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise problem(path, tr("not UTF-8 text; save it as UTF-8"), line) from error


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

"""Pickles of plain data. Opening one never imports or calls anything."""

import io
import pickle
from pathlib import Path
from typing import Any, NoReturn

from rankscope.errors import InputError
from rankscope.files.text import problem
from rankscope.i18n import tr


class _PlainUnpickler(pickle.Unpickler):
    """Every way in which a pickle can run code starts by looking up a class or a function."""

    def find_class(self, module: str, name: str) -> NoReturn:
        raise InputError(f"{module}.{name}"[:100])


def parse_pickle(path: Path, data: bytes) -> Any:
    try:
        return _PlainUnpickler(io.BufferedReader(io.BytesIO(data), 1 << 20)).load()
    except InputError as error:
        text = tr("refused, because it asks for {name}; only plain data is read from a pickle")
        raise problem(path, text.format(name=error)) from None
    except Exception as error:  # damage can show as any error
        raise problem(path, tr("cut short or damaged ({reason})").format(reason=str(error)[:100])) from error

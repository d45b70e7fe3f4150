"""The `rankscope` command: hands over to a terminal command or to the window, importing only that one."""

import importlib
import os
import sys
from contextlib import nullcontext
from typing import NoReturn

from rankscope.allocator import tune_for_one_analysis
from rankscope.commands.terminal import seldom_collecting
from rankscope.errors import Cancelled, InputError
from rankscope.i18n import tr
from rankscope.signals import on_stop_signals

_ANALYSING_COMMANDS = ("analyze", "compare", "operators", "predict")
COMMANDS = (*_ANALYSING_COMMANDS, "run", "size", "job")


class _Stopped(KeyboardInterrupt):
    """Any signal to stop unwinds as Ctrl+C does, so that workers are ended and temporary files removed."""


def main(arguments: list[str] | None = None) -> int:
    if getattr(sys, "frozen", False):  # a worker process starts as this executable too, and ends in this call
        importlib.import_module("multiprocessing").freeze_support()
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        with on_stop_signals(_unwind):
            return _run(arguments)
    except BrokenPipeError:  # the reader (`head`, say) has left
        _discard_output()
        return 0
    except (InputError, OSError) as error:
        return _refuse(str(error))
    except MemoryError:
        return _refuse(tr("There is not enough memory; choose fewer ranks with --ranks, or use a larger machine"))
    except _Stopped as stop:
        return 128 + stop.args[0]
    except (KeyboardInterrupt, Cancelled):
        return 130


def _run(arguments: list[str]) -> int:
    if arguments and arguments[0] in COMMANDS:
        if analysing := arguments[0] in _ANALYSING_COMMANDS:
            tune_for_one_analysis()
        with seldom_collecting() if analysing else nullcontext():
            command = importlib.import_module(f"rankscope.commands.{arguments[0]}")
        status = command.main(arguments[1:])
        sys.stdout.flush()  # here, a full disk can still be reported
        return status
    return importlib.import_module("rankscope.ui.shell.launch").main(arguments)


def _unwind(number: int) -> NoReturn:
    raise _Stopped(number)


def _refuse(message: str) -> int:
    try:
        sys.stdout.flush()
    except OSError:
        _discard_output()
    print("rankscope: " + " ".join(message.splitlines()), file=sys.stderr)
    return 2


def _discard_output() -> None:
    """Keeps the final flush from complaining too."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

"""The `rankscope` command: hands over to a terminal command or to the window, importing only that one."""

import importlib
import os
import sys

from rankscope.errors import Cancelled, InputError

COMMANDS = ("analyze", "compare", "operators", "predict", "run", "size", "job")


def main(arguments: list[str] | None = None) -> int:
    if getattr(sys, "frozen", False):  # a worker process starts as this executable too, and ends in this call
        importlib.import_module("multiprocessing").freeze_support()
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        if arguments and arguments[0] in COMMANDS:
            return importlib.import_module(f"rankscope.commands.{arguments[0]}").main(arguments[1:])
        return importlib.import_module("rankscope.ui.shell.launch").main(arguments)
    except BrokenPipeError:
        # The reader (`head`, say) has left; keep the final flush from complaining too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (InputError, OSError) as error:
        print("rankscope: " + " ".join(str(error).splitlines()), file=sys.stderr)
        return 2
    except (KeyboardInterrupt, Cancelled):
        return 130

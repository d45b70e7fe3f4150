"""`rankscope job`: check and submit job files, and look after the jobs that AIHC holds.

In: the command line. Out: text or JSON, and an exit status. It joins `jobs` to the analyses, and each action imports
only what it uses.
"""

import importlib

from rankscope.commands.job.options import parser
from rankscope.jobs.service import account


def main(arguments: list[str]) -> int:
    options = parser().parse_args(arguments)
    account.hide_environment_keys()
    module = importlib.import_module(f"{__name__}.{options.module}")
    status: int = getattr(module, f"run_{options.action}")(options)
    return status

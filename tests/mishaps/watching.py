"""What a real process of Rankscope says and leaves."""

from contextlib import suppress

import psutil

PATIENCE_S = 240

# The reading of ranks stops in every worker, which says so.
STALLED_READING = """
import os, signal, time
from rankscope.profiles import load
from rankscope.scheduling import forked
signal.signal(signal.SIGINT, signal.default_int_handler)  # a test run in the background inherits SIG_IGN
signal.signal(signal.SIGHUP, signal.SIG_DFL)
forked.SLOTS = 2
def stalled(*arguments, **options):
    os.write(1, b"%d\\n" % os.getpid())
    time.sleep(600)
load.read_ranks = stalled
"""


def ending(process):
    """The exit status, the output, and the lines on stderr."""
    output, errors = process.communicate(timeout=PATIENCE_S)
    return process.returncode, output, errors.splitlines()


def stalled_workers(process):
    workers = [psutil.Process(int(process.stdout.readline())) for _ in range(2)]
    assert process.pid not in [worker.pid for worker in workers]
    return workers


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def databases(*folders):
    return [path for folder in folders for path in folder.rglob("ascend_*.db")]

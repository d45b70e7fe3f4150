"""What the scheduling tests share. Functions that run in other processes live here, where those can import them."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from rankscope.i18n import tr
from rankscope.scheduling import InstancePool
from rankscope.scheduling.monitor.recording import Player, RecordedEvents

posix = pytest.mark.skipif(sys.platform == "win32", reason="uses a POSIX shell")
ROOT = Path(__file__).parents[2]
LOOPBACK = {"GLOO_SOCKET_IFNAME": "lo", "OMP_NUM_THREADS": "1"}


def torchrun(ranks, *arguments):
    """What the ranks printed."""
    launch = [
        "--rdzv-backend=c10d",
        "--rdzv-endpoint=127.0.0.1:0",
        "--local-addr=127.0.0.1",
        f"--nproc-per-node={ranks}",
    ]
    command = [sys.executable, "-m", "torch.distributed.run", *launch, *map(str, arguments)]
    with subprocess.Popen(command, cwd=ROOT, env=os.environ | LOOPBACK, stdout=subprocess.PIPE, text=True) as process:
        try:
            printed = process.communicate(timeout=280)[0]
        finally:
            process.terminate()  # killed outright, torchrun would leave its ranks running
    assert process.returncode == 0, printed
    return printed


def board_of(path):
    """What a file of events shows at its end."""
    (recording := RecordedEvents(Path(path))).read_more()
    (player := Player(recording)).move_to(recording.latest, 60)
    return player.board


def make_pool(cards, slots, **options):
    pool = InstancePool(**options)
    for index in range(cards * slots):
        pool.add(index=index, group=index // slots, context=f"card{index // slots}")
    return pool


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.005)


def python(code):
    return [sys.executable, "-S", "-c", code]


def write_plan(folder, tasks, **settings):
    path = folder / "plan.json"
    path.write_text(json.dumps({"cards": [0, 1], **settings, "tasks": tasks}), encoding="utf-8")
    return path


def note(name, fail_unless=None):
    check = f"; raise SystemExit(0 if __import__('os').path.exists('{fail_unless}') else 3)" if fail_unless else ""
    return python(f"open('ran', 'a').write('{name}'); print('working on {name}'){check}")


def started_processes(folder, names):
    """The processes that wrote their ids to these files. Tests only watch them."""
    wait_until(lambda: all((folder / name).exists() and (folder / name).read_text().strip() for name in names))
    return [psutil.Process(int((folder / name).read_text())) for name in names]


def square_and_pid(number):
    return number * number, os.getpid()


def refuse(text):
    raise ValueError(text)


def die():
    os._exit(9)


def described(batch):
    return list(batch), os.getpid(), tr("Reading ranks")


def hang_on_batch(marker, batch):
    return hang_the_first_time(marker)


def hang_the_first_time(marker):
    if Path(marker).exists():
        return "second try"
    Path(f"{marker}.draft").write_text(str(os.getpid()))
    Path(f"{marker}.draft").rename(marker)
    time.sleep(120)


def process_of(batch):
    return os.getpid()


class SlowToSend:
    def __reduce__(self):
        time.sleep(1.2)
        return str, ("arrived",)

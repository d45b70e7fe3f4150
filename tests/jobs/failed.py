import re

from tests.hang_cases import recorded_files
from tests.jobs.samples import body
from tests.jobs.standin import A800


def failed_job(standin, case, prefixed=False):
    """A recorded job of four ranks, with its lines dealt to two pods of two. `prefixed` adds torchrun's [rankN]."""
    job_id = standin.add_job(body(spec={"resources": [{"name": A800, "quantity": 2}]}), status="Failed")
    for name, data in sorted(recorded_files(case, "logs").items()):
        for line in data.decode().splitlines():
            rank = re.match(r"\[?rank(\d)", name) or re.match(r"\[rank(\d)", line)
            pod = "train-master-0" if rank and int(rank[1]) < 2 else "train-worker-0"
            standin.logs[job_id, pod].append(f"[rank{rank[1]}]: {line}" if prefixed else line)
    return job_id

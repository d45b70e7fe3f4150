import copy
import json

from rankscope.jobs.formats.importing import import_text
from tests.jobs.standin import A800, POOL

PASSWORD, TOKEN = "pull-me-5ecret", "hf_t0kenT0kenT0ken"

PLAIN = {
    "name": "train",
    "queue": "default",
    "jobType": "PyTorchJob",
    "command": "python train.py --out $OUT",
    "jobSpec": {
        "image": "images.test/team/train:1.0",
        "replicas": 2,
        "resources": [{"name": A800, "quantity": 8}],
        "envs": [{"name": "OUT", "value": "/mnt/out"}],
        "enableRDMA": True,
    },
    "priority": "normal",
    "labels": [],
    "datasources": [{"type": "pfs", "name": "pfs-abc123", "sourcePath": "/", "mountPath": "/mnt"}],
    "enableBccl": False,
    "faultTolerance": False,
}

FULL = PLAIN | {
    "jobSpec": PLAIN["jobSpec"]
    | {
        "imageConfig": {"username": "robot", "password": PASSWORD},
        "resources": [{"name": "cpu", "quantity": 1.5}, {"name": A800, "quantity": 8}],
        "envs": [{"name": "OUT", "value": "/mnt/out"}, {"name": "HF_TOKEN", "value": TOKEN}],
        "hostNetwork": False,
    },
    "priority": "high",
    "labels": [{"key": "team", "value": "nlp"}],
    "datasources": [
        {"type": "pfs", "name": "pfs-abc123", "sourcePath": "/", "mountPath": "/mnt", "options": {"readOnly": True}},
        {"type": "hostpath", "name": "ssd", "sourcePath": "/ssd1", "mountPath": "/ssd"},
        {"type": "bos", "name": "", "sourcePath": "bucket/data", "mountPath": "/bos"},
    ],
    "enableBccl": True,
    "faultTolerance": True,
    "faultToleranceArgs": "--enable-hang-detection=true --hang-detection-log-timeout-minutes=7",
    "tensorboardConfig": {"enable": True, "logPath": "/mnt/tb"},
    "alertConfig": {"instanceId": "prom-1", "notifyRuleId": "notify-1", "alertItems": ["jobFailed"], "for": "5m"},
    "retentionPeriod": "7d",
}


def body(base=PLAIN, spec=None, **changes):
    """A body with some keys changed; `spec` changes keys of its jobSpec."""
    changed = copy.deepcopy(base) | changes
    changed["jobSpec"] |= spec or {}
    return changed


def imported(tree):
    (only,) = import_text(json.dumps(tree), "test.json")
    return only


def job(base=PLAIN, spec=None, **changes):
    return imported(body(base, spec, **changes)).job.but(pool=POOL)


def files_text(folder):
    return "".join(path.read_text(encoding="utf-8") for path in folder.rglob("*") if path.is_file())

"""The names that the service knows. Users may still give others."""

import json
import re
from typing import Any

from rankscope.i18n import mark

PYTORCH, TENSORFLOW, MPI, RAY = JOB_TYPES = ("PyTorchJob", "TFJob", "MPIJob", "RayJob")
ROLES = {TENSORFLOW: ("Worker", "Chief", "PS", "Evaluator"), RAY: ("Head", "Worker")}
PRIORITIES = {"low": mark("Low"), "normal": mark("Normal"), "high": mark("High")}
SERVERLESS = "aihc-serverless"
SUBMISSION_LABEL = "rankscope/submission"
PLATFORM_LABELS = "aijob.cce.baidubce.com/"
CARDS_PER_NODE = 8

REGIONS = {
    "bj": mark("Beijing"),
    "gz": mark("Guangzhou"),
    "su": mark("Suzhou"),
    "bd": mark("Baoding"),
    "fwh": mark("Wuhan"),
    "yq": mark("Yangquan"),
    "hkg": mark("Hong Kong"),
}

RDMA = "rdma/hca"
GENERAL_RESOURCES = ("cpu", "memory", "sharedMemory", RDMA)
A800, ASCEND = "baidu.com/a800_80g_cgpu", "huawei.com/Ascend910"
ACCELERATORS = {
    A800: "NVIDIA A800 80 GB",
    "baidu.com/a100_80g_cgpu": "NVIDIA A100 80 GB",
    "baidu.com/a100_40g_cgpu": "NVIDIA A100 40 GB",
    "baidu.com/a10_24g_cgpu": "NVIDIA A10 24 GB",
    "baidu.com/h800_80g_cgpu": "NVIDIA H800 80 GB",
    "baidu.com/h20_96g_cgpu": "NVIDIA H20 96 GB",
    "baidu.com/h20_141g_cgpu": "NVIDIA H20-3e 141 GB",
    "baidu.com/h20z_141g_cgpu": "NVIDIA H20Z 141 GB",
    "baidu.com/b20z_180g_cgpu": "NVIDIA B20Z 180 GB",
    "baidu.com/v100_16g_cgpu": "NVIDIA V100 16 GB",
    "baidu.com/v100_32g_cgpu": "NVIDIA V100 32 GB",
    "baidu.com/l20_cgpu": "NVIDIA L20",
    "baidu.com/l40_cgpu": "NVIDIA L40",
    "baidu.com/rtx_3090_cgpu": "NVIDIA RTX 3090",
    "baidu.com/rtx_4090_cgpu": "NVIDIA RTX 4090",
    "kunlunxin.com/xpu": "Kunlunxin XPU",
    "baidu.com/xpu": "Kunlunxin XPU (baidu.com)",
    ASCEND: "Huawei Ascend 910",
}

MOUNT_TYPES = {
    "pfs": mark("PFS parallel file system"),
    "bos": mark("BOS bucket"),
    "cfs": mark("CFS file share"),
    "hostpath": mark("Path on the node"),
    "dataset": mark("Dataset"),
    "public_dataset": mark("Public dataset"),
    "rapidfs": mark("RapidFS"),
    "emptydir": mark("Empty directory"),
    "pfsl1": mark("PFS L1"),
    "pfsl2": mark("PFS L2"),
}

ALERT_ITEMS = {
    "jobRunning": mark("Started"),
    "jobSucceed": mark("Succeeded"),
    "jobFailed": mark("Failed"),
    "jobFT": mark("Recovered"),
    "nodeFT": mark("Node fault"),
    "jobHang": mark("Hung"),
}
STATE_ALERTS = tuple(ALERT_ITEMS)[:3]

# The service's name: title, unit, and what a value is divided by to be in that unit.
METRICS = {
    "GpuUsage": (mark("Card use"), "%", 1.0),
    "GpuMemoryUsage": (mark("Card memory use"), "%", 1.0),
    "CpuUsage": (mark("CPU use"), "%", 1.0),
    "MemoryUsage": (mark("Host memory use"), "%", 1.0),
    "GpuPipeTensorUsage": (mark("Tensor core use"), "%", 1.0),
    "GpuTemperature": (mark("Card temperature"), "°C", 1.0),
    "GpuPowerUsage": (mark("Card power"), "W", 1.0),
    "DiskReadRate": (mark("Disk read"), "MB/s", 1e6),
    "DiskWriteRate": (mark("Disk write"), "MB/s", 1e6),
    "RDMASendDataRate": (mark("RDMA sent"), "GB/s", 1e9),
    "RDMARecvDataRate": (mark("RDMA received"), "GB/s", 1e9),
    "RDMASendErrorRate": (mark("RDMA send errors"), "1/s", 1.0),
    "RDMARecvErrorRate": (mark("RDMA receive errors"), "1/s", 1.0),
    "NVLinkSendDataRate": (mark("NVLink sent"), "GB/s", 1e9),
    "NVLinkRecvDataRate": (mark("NVLink received"), "GB/s", 1e9),
    "PCIESendDataRate": (mark("PCIe sent"), "GB/s", 1e9),
    "PCIERecvDataRate": (mark("PCIe received"), "GB/s", 1e9),
}

# What the platform sets in every pod of a PyTorchJob.
LAUNCH_VARIABLES = ("MASTER_ADDR", "MASTER_PORT", "RANK", "WORLD_SIZE", "NPROC_PER_NODE", "PET_NNODES")

WAITING_STATES = (mark("Created"), mark("Scheduled"), mark("Starting"), mark("Pending"))
LIVE_STATES = (mark("Running"), mark("Restarting"), mark("Abnormal"), mark("Stopping"))
FINAL_STATES = (mark("Succeeded"), mark("Failed"), mark("Stopped"), mark("ManualTermination"))
STATES = (*WAITING_STATES, *LIVE_STATES, *FINAL_STATES)


def fold(name: object) -> str:
    """A key or name without its case and punctuation: the `aihc` tool prints `jobSpec` as `jobspec`."""
    return re.sub(r"[\s_-]+", "", str(name)).casefold()


def job_type_named(name: str) -> str:
    """The v2 spelling of `pytorch`, `PytorchJob` or `tensorflow`. An unknown name stays as it is."""
    known = {fold(job_type).removesuffix("job"): job_type for job_type in JOB_TYPES} | {"tensorflow": TENSORFLOW}
    return known.get(fold(name).removesuffix("job"), name)


def json_object(text: str) -> dict[str, Any] | None:
    try:
        value = json.loads(text)
        json.dumps(value, allow_nan=False)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None

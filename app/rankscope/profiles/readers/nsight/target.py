"""Which processes ran on which GPUs in an export, and what it records of their host and rank."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from rankscope.files.sqlite import Database
from rankscope.profiles.readers.metadata import as_rank
from rankscope.profiles.readers.nsight.payloads import PayloadDecoder, nvtx_source

KERNELS = "CUPTI_ACTIVITY_KIND_KERNEL"
GRAPHS = "CUPTI_ACTIVITY_KIND_GRAPH_TRACE"
# A rank often runs a few kernels on GPU 0 before it chooses its own, and a helper process a few on a rank's.
STRAY_SHARE = 0.02
# In order of trust: torchrun's own, then those of the launchers that may have started torchrun.
_RANK_VARIABLES = (
    ("RANK", "WORLD_SIZE"),
    ("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"),
    ("PMI_RANK", "PMI_SIZE"),
    ("SLURM_PROCID", "SLURM_NTASKS"),
)


@dataclass(frozen=True)
class GpuProcess:
    """One rank: a process's work on one GPU."""

    process: int  # the upper bits of `globalPid` and `globalTid`
    device: int  # as the activity tables number it
    gpu: int  # as the host numbers it
    chip: str
    host: str
    base_ns: int  # the tables' times count from here
    span_ns: tuple[int, int]  # of all the kernels in the export
    rank: int | None
    world_size: int
    is_alone: bool  # the export holds no other rank
    shares_process: bool  # its process drives other GPUs too


def is_export(db: Database) -> bool:
    described = ("META_DATA_EXPORT", "EXPORT_META_DATA", "TARGET_INFO_SESSION_START_TIME", "ANALYSIS_DETAILS")
    return db.has("StringIds") and any(map(db.has, (KERNELS, "NVTX_EVENTS", *described)))


def process_of(db: Database, table: str) -> str:
    """SQL for a row's process. An id holds host, process and thread, the last two in 24 bits each."""
    return f"ifnull({db.first_column(table, 'globalPid', 'globalTid', otherwise='0')} >> 24, 0)"


def gpu_processes(db: Database) -> list[GpuProcess]:
    counts: Counter[tuple[int, int]] = Counter()
    times = []
    for table in (KERNELS, GRAPHS):
        if db.has(table, "start", "end", "deviceId"):
            wanted = f"{process_of(db, table)}, CAST(deviceId AS INTEGER), count(*)"
            wanted += ", CAST(min(start) AS INTEGER), CAST(max(end) AS INTEGER)"
            for process, device, count, *span in db.rows(
                f"SELECT {wanted} FROM {table} WHERE end >= start AND deviceId >= 0 GROUP BY 1, 2"
            ):
                counts[process, device] += count
                times += span
    if not counts:
        return []
    kept = _without_strays(counts)
    base = _session_start(db) if max(times) < 10**18 else 0  # else exported with --ts-normalize
    host, launched_as = _environment(db)
    joined = _communicator_ranks(db)
    gpus_of = Counter(process for process, _ in kept)
    found = []
    for process, device in kept:
        gpu, chip = _gpu(db, process, device)
        # Around a launcher, the environment's rank is the host's.
        rank, world_size = joined.get((process, device)) or (launched_as if len(kept) == 1 else (None, 0))
        span = (base + min(times), base + max(times))
        facts = (process, device, gpu, chip, host, base, span, rank, world_size)
        found.append(GpuProcess(*facts, is_alone=len(kept) == 1, shares_process=gpus_of[process] > 1))
    return sorted(found, key=lambda each: (each.gpu, each.process))


def _without_strays(counts: Counter[tuple[int, int]]) -> list[tuple[int, int]]:
    most: defaultdict[tuple[str, int], int] = defaultdict(int)
    for (process, device), count in counts.items():
        for key in (("process", process), ("device", device)):
            most[key] = max(most[key], count)
    return [
        (process, device)
        for (process, device), count in counts.items()
        if count >= STRAY_SHARE * max(most["process", process], most["device", device])
    ]


def _session_start(db: Database) -> int:
    rows = db.optional_rows("TARGET_INFO_SESSION_START_TIME", "utcEpochNs")
    return rows[0][0] if rows and isinstance(rows[0][0], int) and 0 < rows[0][0] < 2**62 else 0


def _environment(db: Database) -> tuple[str, tuple[int | None, int]]:
    """The host's name, and the rank and world size that the launcher set. Nothing else is kept: it holds secrets."""
    system = {name: str(value or "") for name, value in db.optional_rows("TARGET_INFO_SYSTEM_ENV", "name", "value")}
    captured = [
        str(value) for name, value in db.optional_rows("META_DATA_CAPTURE", "name", "value") if "ENV" in str(name)
    ]
    text = ";".join([system.get("DeviceEnvironment", ""), *captured])
    variables = dict(re.findall(r'(?:^|[;\n])([A-Z_]+)="?(\d{1,7})"?(?=[;\n]|$)', text))
    for rank, size in _RANK_VARIABLES:
        if rank in variables:
            return system.get("Hostname", ""), (as_rank(variables[rank]), as_rank(variables.get(size)) or 0)
    return system.get("Hostname", ""), (None, 0)


def _communicator_ranks(db: Database) -> dict[tuple[int, int], tuple[int | None, int]]:
    """Rank and size in each GPU's largest communicator, if the recording includes NCCL's start."""
    decode = PayloadDecoder(db)
    if not decode.has_payloads:
        return {}
    name, source = nvtx_source(db)
    wanted = f"{process_of(db, 'NVTX_EVENTS')}, {decode.columns}"
    largest: dict[tuple[int, int], tuple[int | None, int]] = {}
    for process, *payload in db.rows(f"SELECT {wanted} FROM {source} WHERE {name} GLOB 'ncclCommInitRank*'"):
        call = decode(*payload)
        if 0 <= call.rank < call.ranks > largest.get((process, call.device), (None, 1))[1]:
            largest[process, call.device] = (as_rank(call.rank), as_rank(call.ranks) or 0)
    # Without a communicator of everyone, several GPUs have one rank.
    return largest if len({rank for rank, _ in largest.values()}) == len(largest) else {}


def _gpu(db: Database, process: int, device: int) -> tuple[int, str]:
    """CUDA_VISIBLE_DEVICES gives each process its own numbers."""
    mapping = db.optional_rows("TARGET_INFO_CUDA_DEVICE", "pid", "cudaId", "gpuId")
    gpu = next((as_rank(gpu) for pid, cuda, gpu in mapping if (pid, cuda) == (process & 0xFFFFFF, device)), None)
    gpu = device if gpu is None else gpu
    chips = dict(
        db.optional_rows("TARGET_INFO_GPU", "id", "name") or db.optional_rows("TARGET_INFO_CUDA_GPU", "id", "name")
    )
    return gpu, str(chips.get(gpu) or next(iter(chips.values()), None) or "")

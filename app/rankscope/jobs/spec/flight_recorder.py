"""The variables that make a job's ranks dump their last operations when it hangs."""

import re

from rankscope.jobs.spec.model import Env, Job, Role

ENTRIES = "2000"
_LASTING = ("pfs", "pfsl1", "cfs", "bos")  # storage that outlives the pods and that all of them share


def dump_prefix(job: Job) -> str:
    """Empty without storage to write to. The recorder makes no folder, so the files lie in the mount itself."""
    for source in job.datasources:
        if source.type in _LASTING and source.mount_path and not source.options.read_only:
            name = re.sub(r"[^\w.-]", "", job.name) or "job"
            return f"{source.mount_path.rstrip('/')}/{name}_trace_rank_"
    return ""


def _variables(library: str, prefix: str) -> dict[str, str]:
    """The NCCL names are the older ones, which every release of PyTorch reads."""
    values = {"TRACE_BUFFER_SIZE": ENTRIES, "DUMP_ON_TIMEOUT": "1"}
    values |= {"ENABLE_MONITORING": "1"} if library == "HCCL" else {}
    values |= {"DEBUG_INFO_TEMP_FILE": prefix} if prefix else {}
    return {f"TORCH_{library}_{name}": value for name, value in values.items()}


def _needed(job: Job, role: Role) -> dict[str, str]:
    on_ascend = any("ascend" in resource.name.lower() for resource in role.accelerators)
    return _variables("HCCL" if on_ascend else "NCCL", dump_prefix(job))


def _in_force(role: Role) -> set[str]:
    return {env.name for env in role.envs if env.value.strip().lower() not in ("", "0", "false", "no")}


def is_recording(job: Job, role: Role) -> bool:
    return _needed(job, role).keys() <= _in_force(role)


def switched(job: Job, role: Role, on: bool) -> tuple[Env, ...]:
    """The role's variables with the recorder on or off. Switching it on keeps a size or a path that the user chose."""
    if not on:
        names = _variables("NCCL", "any").keys() | _variables("HCCL", "any").keys()
        return tuple(env for env in role.envs if env.name not in names)
    new = {name: value for name, value in _needed(job, role).items() if name not in _in_force(role)}
    kept = (env for env in role.envs if env.name not in new and env != Env())
    return (*kept, *(Env(name=name, value=value) for name, value in new.items()))

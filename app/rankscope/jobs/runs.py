"""What Rankscope remembers of a job that ran: what was asked for, its pods, its profile and the job that it copies."""

import hashlib
import re
import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict

from rankscope.errors import InputError
from rankscope.files.saving import save_text
from rankscope.files.text import decode
from rankscope.folders import config_folder
from rankscope.i18n import tr
from rankscope.jobs.formats import profiling
from rankscope.jobs.formats.converting import convert
from rankscope.jobs.formats.script import JobScript
from rankscope.jobs.service.replies import Pod, RemoteJob
from rankscope.jobs.spec import catalogue
from rankscope.jobs.spec.model import Job
from rankscope.jobs.spec.secrets import masked


@dataclass(frozen=True)
class RankPlace:
    pod: str
    node: str

    def __str__(self) -> str:
        return (tr("pod {pod} on node {node}") if self.node else tr("pod {pod}")).format(pod=self.pod, node=self.node)


class JobRun(BaseModel):
    model_config = ConfigDict(frozen=True)

    version: Literal[1] = 1
    id: str
    endpoint: str
    job: Job
    pods: tuple[Pod, ...] = ()
    folder: str = ""  # its profile on this computer
    parent: str = ""  # the ID of the job that it was cloned from

    @property
    def remote(self) -> RemoteJob:
        return RemoteJob(self.id, self.job.name, "", self.job.target)

    @cached_property
    def profile_paths(self) -> list[str]:
        return profiling.profile_paths(self.job)

    def but(self, **changes: object) -> Self:
        return self.model_validate({name: getattr(self, name) for name in type(self).model_fields} | changes)

    @cached_property
    def _ranks_per_pod(self) -> int:
        """0 if the launcher does not number ranks pod after pod."""
        script = JobScript(self.job)
        elastic = script.value("--rdzv-backend") not in ("", "static")  # it numbers the nodes as they join
        if self.job.job_type != catalogue.PYTORCH or elastic:
            return 0
        return script.number("--nproc-per-node") or int(self.job.roles[0].cards)

    @property
    def rank_count(self) -> int:
        """0 if the command does not tell."""
        return self._ranks_per_pod * self.job.roles[0].replicas

    def place_of(self, rank: int, host_name: str = "") -> RankPlace | None:
        """Where a rank ran: by the host name that its profile gives, else by the order of the pods."""
        pods = [pod for pod in self.pods if not pod.replaced]
        found = [pod for pod in pods if host_name and host_name in (pod.name, pod.node)]
        if len(found) != 1 and self._ranks_per_pod:
            found = [pod for pod in pods if self.node_rank(pod) == rank // self._ranks_per_pod]
        return RankPlace(found[0].name, found[0].node) if len(found) == 1 else None

    def node_rank(self, pod: Pod) -> int | None:
        """The RANK that the platform gives a pod: 0 for the master, then the workers by their numbers."""
        if _is_master(pod):
            return 0
        number = re.search(r"(?:^|-)(\d{1,6})$", pod.name)
        return int(number[1]) + any(map(_is_master, self.pods)) if number else None

    def ranks_of(self, pod: Pod) -> range:
        position = self.node_rank(pod)
        return (
            range(0)
            if position is None
            else range(position * self._ranks_per_pod, (position + 1) * self._ranks_per_pod)
        )


def _is_master(pod: Pod) -> bool:
    return pod.role.lower() == "master" if pod.role else pod.name.endswith("-master-0")


class RunStore:
    """A file for each job. What cannot be written lasts in memory, and `problem` says why. Any thread may use it."""

    def __init__(self) -> None:
        self.problem: OSError | None = None
        self._unsaved: dict[str, JobRun] = {}
        self._lock = threading.Lock()

    def get(self, job_id: str) -> JobRun | None:
        with suppress(OSError, ValueError):
            return self._unsaved.get(job_id) or _read(_file(job_id))
        return None

    def all(self) -> list[JobRun]:
        """The last one changed comes first."""
        runs = dict(self._unsaved)
        with suppress(OSError):
            for file in sorted(_folder().glob("[!.]*.json"), key=lambda each: -each.stat().st_mtime_ns):
                with suppress(OSError, ValueError):
                    run = _read(file)
                    runs.setdefault(run.id, run)
        return list(runs.values())

    def keep(self, run: JobRun) -> JobRun:
        with self._lock:
            try:
                _folder().mkdir(exist_ok=True)
                save_text(_file(run.id), run.but(job=masked(run.job)).model_dump_json(indent=2))
                self._unsaved.pop(run.id, None)
            except OSError as problem:
                self.problem, self._unsaved[run.id] = problem, run
        return run

    def run_of(self, remote: RemoteJob, endpoint: str) -> JobRun:
        """A job that the service has described, with what is remembered of it.

        The service forgets a job's pods some time after its end, so those of a remembered job are stored.
        """
        job, stored = convert(remote.raw, [], remote.target).sent_to(remote.target), self.get(remote.id)
        known = stored or JobRun(id=remote.id, endpoint=endpoint, job=job)
        run = known.but(job=job if job.command else known.job, pods=tuple(remote.pods) or known.pods)
        return self.keep(run) if stored and run.pods != stored.pods else run

    def with_profile(self, paths: Iterable[Path]) -> JobRun | None:
        """The job whose profile this folder is, or these parts of one folder are."""
        given = list(paths)
        folders = {str(path.parent if len(given) > 1 else path) for path in given}
        return next((run for run in self.all() if {run.folder} == folders), None)

    def find_profile(self, run: JobRun, chosen: Path | None = None) -> Path | None:
        """The job's profile on this computer: in or under `chosen`, else where it, or another on its storage, was."""
        if chosen is not None:
            found = profiling.find_folder(run.profile_paths, [chosen])
            above, named, _ = "".join(run.profile_paths[:1]).partition(f"/{run.job.name}")
            shared = PurePosixPath(above).name
            if not found and named and shared and (chosen.name == shared or (chosen / shared).is_dir()):
                # This is the storage, with the profiles of other jobs in it.
                text = tr("{folder} holds no profile of {name} yet. The job writes it to {path}.")
                raise InputError(text.format(folder=chosen, name=run.job.name, path=run.profile_paths[0]))
            return (found or chosen).resolve()
        if run.folder and Path(run.folder).is_dir():
            return Path(run.folder)
        others = [other for other in self.all() if other.folder and _storage(other) == _storage(run)]
        roots = [profiling.storage_root(other.profile_paths, Path(other.folder)) for other in others]
        found = profiling.find_folder(run.profile_paths, dict.fromkeys(root for root in roots if root))
        same_path = (Path(path) for path in run.profile_paths if path.count("/") > 1 and path.startswith("/"))
        found = found or next((path for path in same_path if path.is_dir()), None)
        return found.resolve() if found else None


def _storage(run: JobRun) -> tuple[str, ...]:
    mount = profiling.mount_of(run.job, "".join(run.profile_paths[:1]))
    return (mount.type, mount.name, mount.source_path) if mount else ()


def _folder() -> Path:
    return config_folder() / "job-runs"


def _file(job_id: str) -> Path:
    safe = (
        job_id if re.fullmatch(r"[\w-]{1,80}", job_id) else hashlib.sha256(job_id.encode(errors="replace")).hexdigest()
    )
    return _folder() / f"{safe}.json"


def _read(file: Path) -> JobRun:
    return JobRun.model_validate_json(decode(file.read_bytes()))

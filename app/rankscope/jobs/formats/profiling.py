"""Where a job's command writes its profile, and where that folder is on this computer."""

import posixpath
import re
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from rankscope.jobs.formats.script import JobScript
from rankscope.jobs.spec.model import Datasource, Job

PROFILE_VARIABLE = "PROFILE_DIR"  # for scripts of the user's own


def profile_paths(job: Job) -> list[str]:
    """The folders in the container that may hold the profile, likeliest first; none if profiling is off."""
    texts = (job.command, *(f"{env.name} {env.value}" for env in job.roles[0].envs))
    if not any("--profile" in text or PROFILE_VARIABLE in text for text in texts):
        return []  # the form asks at every keystroke
    script = JobScript(job)
    paths = []
    if script.has("--profile") and script.has("--use-pytorch-profiler"):
        if board := script.value("--tensorboard-dir"):
            paths = [f"{board}/../torch_profile", board]  # older versions of Megatron write into the folder itself
    elif script.has("--profile") and (script.has("--profile-save-path") or script.has("--profile-level")):
        paths = [script.value("--profile-save-path") or "profile_dir"]
    if not paths and script.variables.get(PROFILE_VARIABLE):
        paths = [script.expand(script.variables[PROFILE_VARIABLE])]
    folder = ""
    for word in re.findall(r"(?:^|[;&\n])[ \t]*+cd[ \t]++([^\s;&|]++)", script.command):
        folder = posixpath.join(folder, script.expand(word))
    return list(dict.fromkeys(_known_part(posixpath.join(folder, path)) for path in paths))


def _known_part(path: str) -> str:
    """The folders before the first one that only the shell could name, such as `$(date +%F)`."""
    known, *unknown = re.split(r"[$`]", posixpath.normpath(path), maxsplit=1)
    return posixpath.dirname(known) or "." if unknown else known


def mount_of(job: Job, path: str) -> Datasource | None:
    """The mount that a path in the container lies on. What is written elsewhere goes with the pod."""
    mounts = [
        each for each in job.datasources if each.mount_path and PurePosixPath(path).is_relative_to(each.mount_path)
    ]
    mount = max(mounts, key=lambda each: len(each.mount_path), default=None)
    return mount if mount and mount.type != "emptydir" else None


def find_folder(paths: list[str], places: Iterable[Path]) -> Path | None:
    """The profile under one of `places`, each of which may be the storage's root or any folder on the way down.

    `/mnt/work/profiles/run` is looked for as `PLACE/mnt/work/profiles/run`, then `PLACE/work/profiles/run`, and so on.
    """
    for place in places:
        for path in paths:
            parts = [part for part in PurePosixPath(path).parts if part not in ("/", "..")]
            # `torch_profile` or `tensorboard` alone could be any job's, so the folder above has to match too.
            for start in range(len(parts) - (len(paths) > 1)):
                if _holds_files(folder := place.joinpath(*parts[start:])):
                    return folder
    return None


def storage_root(paths: list[str], folder: Path) -> Path | None:
    """The local folder at which the paths in the container and here stop agreeing, from which others can be found."""
    for path in paths:
        root, parts = folder, list(PurePosixPath(path).parts)
        while parts and parts[-1] != root.name:  # the folder may be one above the profile itself
            parts.pop()
        while parts and root.name == parts.pop():
            root = root.parent
        if root != folder:
            return root
    return None


def _holds_files(folder: Path) -> bool:
    try:
        return any(folder.iterdir())
    except (OSError, ValueError):
        return False

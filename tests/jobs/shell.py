"""Runs a job's command in a real shell, with a torchrun that only prints its arguments."""

import os
import shutil
import subprocess

import pytest


def arguments_of(job, folder):
    if not shutil.which("bash") or os.name == "nt":
        pytest.skip("needs bash")
    role = job.roles[0]
    platform = {"WORLD_SIZE": role.replicas, "RANK": 0, "NPROC_PER_NODE": int(role.cards), "AIHC_JOB_NAME": job.name}
    platform |= {"MASTER_ADDR": "127.0.0.1", "MASTER_PORT": 23456, "PATH": os.environ["PATH"]}
    variables = {name: str(value) for name, value in platform.items()} | {env.name: env.value for env in role.envs}
    script = "cd() { :; }; source() { :; }; torchrun() { printf '%s\\0' \"$@\"; }\n" + job.command
    result = subprocess.run(["bash", "-c", script], env=variables, cwd=folder, capture_output=True, check=True)
    return result.stdout.decode().split("\0")[:-1]


def flags_of(job, folder):
    """Flag to its values."""
    flags, values = {}, []
    for word in arguments_of(job, folder):
        if word.startswith("--"):
            values = flags[word] = []
        else:
            values.append(word)
    return {flag: " ".join(values) for flag, values in flags.items()}

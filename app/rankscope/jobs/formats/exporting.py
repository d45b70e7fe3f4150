"""A job as text: its file, its request body, its changes, or a script for the official SDK. None holds a secret."""

import difflib
import json
from pathlib import Path
from typing import Any

import yaml

from rankscope.files.saving import save_text
from rankscope.jobs.formats.importing import FORMAT_KEY, FORMAT_VERSION
from rankscope.jobs.spec.model import Job
from rankscope.jobs.spec.secrets import MASK, masked

PASSWORD_VARIABLE = "AIHC_REGISTRY_PASSWORD"
# The SDK's CreateJob has no parameter for these.
_BEYOND_SDK = ("visibleScope", "preInitCommand", "advancedSettings")


class _Dumper(yaml.SafeDumper):
    """Writes scripts as blocks, so that they read as scripts."""

    def represent_text(self, text: str) -> yaml.ScalarNode:
        odd_breaks = any(character in text for character in "\x85\u2028\u2029")  # only escapes keep these
        return self.represent_scalar(
            "tag:yaml.org,2002:str", text, '"' if odd_breaks else "|" if "\n" in text else None
        )


_Dumper.add_representer(str, _Dumper.represent_text)


def _json(tree: Any) -> str:
    return json.dumps(tree, indent=2, ensure_ascii=False) + "\n"


def _yaml(tree: Any) -> str:
    return yaml.dump(tree, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=2**20)


def body_text(job: Job) -> str:
    return _json(masked(job).body())


def save_job(job: Job, path: Path) -> None:
    """Save the body and its pool, as YAML if the name says so and otherwise as JSON."""
    tree: dict[str, Any] = {FORMAT_KEY: FORMAT_VERSION}
    job = masked(job)
    if job.pool:
        tree |= {"resourcePoolId": job.pool, "resourcePoolType": "dedicatedV2" if job.target.managed else "common"}
    tree["job"] = job.body()
    save_text(path, _yaml(tree) if path.suffix.lower() in (".yaml", ".yml") else _json(tree))


def difference(old: Job, new: Job) -> str:
    """A unified diff, in YAML so that a long command differs by the line. Empty when nothing visible differs."""
    before, after = (
        _yaml({"resourcePoolId": job.target.query["resourcePoolId"]} | masked(job).body()).splitlines()
        for job in (old, new)
    )
    lines = list(difflib.unified_diff(before, after, lineterm="", n=2))[3:]
    return "\n".join("…" if line.startswith("@@") else line for line in lines)


def beyond_sdk(job: Job) -> list[str]:
    """The fields of this job that the official SDK cannot send."""
    body = job.body()
    return [key for key in _BEYOND_SDK if key in body and (key, body[key]) != ("visibleScope", 1)]


class _Code(str):
    """Python source, as opposed to a string for it."""


def _python(value: Any, indent: int) -> str:
    inner = "\n" + " " * (indent + 4)
    if isinstance(value, _Code):
        return value
    if isinstance(value, str) and "\n" in value.rstrip("\n"):
        lines, brackets = [repr(line) for line in value.splitlines(keepends=True)], "()"
    elif isinstance(value, dict) and any(isinstance(item, dict | list) for item in value.values()):
        lines, brackets = [f"{key!r}: {_python(item, indent + 4)}," for key, item in value.items()], "{}"
    elif isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {_python(item, indent)}" for key, item in value.items()) + "}"
    elif isinstance(value, list) and value:
        lines, brackets = [f"{_python(item, indent + 4)}," for item in value], "[]"
    else:
        return repr(value)
    return brackets[0] + inner + inner.join(lines) + "\n" + " " * indent + brackets[1]


def sdk_script(job: Job, endpoint: str = "") -> str:
    """A script that submits the job once through bce-python-sdk, taking its secrets from the environment."""
    job = masked(job)
    body = job.body()
    for spec in body["jobSpec"].values() if job.has_roles else [body["jobSpec"]]:
        if "imageConfig" in spec:
            spec["imageConfig"]["password"] = _Code(f"os.environ[{PASSWORD_VARIABLE!r}]")
        for env in spec["envs"]:
            if MASK in env["value"]:
                env["value"] = _Code(f"os.environ[{env['name']!r}]")
    query = job.target.query
    arguments = query | {"resourcePoolId": query["resourcePoolId"] or _Code("os.environ['AIHC_POOL']")}
    arguments |= {
        "dataSources" if key == "datasources" else key: value
        for key, value in body.items()
        if key not in ("queue", *_BEYOND_SDK)
    }
    call = "".join(f"    {key}={_python(value, 4)},\n" for key, value in arguments.items())
    stops = ""
    if lost := beyond_sdk(job):
        stops += f'raise SystemExit("The SDK cannot send {", ".join(lost)}. Delete this line to submit without.")\n'
    if MASK in call:
        stops += f'raise SystemExit("Put the secret back where the job says {MASK}, then delete this line.")\n'
    return f'''"""Submit one AIHC job. Needs bce-python-sdk 0.9.79 or later."""

import os

from baidubce import protocol
from baidubce.auth.bce_credentials import BceCredentials
from baidubce.bce_client_configuration import BceClientConfiguration
from baidubce.retry.retry_policy import NoRetryPolicy
from baidubce.services.aihc.aihc_client import AihcClient

{stops}endpoint = {repr(endpoint) if endpoint else "os.environ['AIHC_ENDPOINT']"}
client = AihcClient(
    BceClientConfiguration(
        credentials=BceCredentials(os.environ['BCE_ACCESS_KEY_ID'], os.environ['BCE_SECRET_ACCESS_KEY']),
        endpoint=endpoint,
        protocol=protocol.HTTP if endpoint.startswith('http://') else protocol.HTTPS,
        # By default the SDK resends after a timeout, which can start the job four times.
        retry_policy=NoRetryPolicy(),
    )
)
reply = client.job.CreateJob(
{call})
print(reply.jobId)
'''

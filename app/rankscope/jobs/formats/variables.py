"""Environment variables from a pasted .env block."""

import io

from dotenv.parser import parse_stream

from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.jobs.formats.documents import MAX_JOB_CHARACTERS
from rankscope.jobs.spec.model import Env

MAX_LINES = 3000


def parse_dotenv(text: str) -> list[Env]:
    """`$VAR` stays as it is: it belongs to the container, not to this computer."""
    if len(text) > MAX_JOB_CHARACTERS or text.count("\n") > MAX_LINES:
        limits = tr("The block is too large. The limits are {size:,} characters and {count:,} lines.")
        raise InputError(limits.format(size=MAX_JOB_CHARACTERS, count=MAX_LINES))
    envs = []
    for binding in parse_stream(io.StringIO(text.removeprefix("\ufeff"), newline=None)):
        if binding.error or (binding.key is not None and binding.value is None):
            written = binding.original.string
            line = binding.original.line + written[: len(written) - len(written.lstrip())].count("\n")
            raise InputError(tr("Line {line} is not NAME=value.").format(line=line))
        if binding.key is not None:
            envs.append(Env(name=binding.key, value=binding.value or ""))
    return envs


def merged(envs: tuple[Env, ...], new: list[Env]) -> tuple[Env, ...]:
    """New values take the place of old ones of the same name; other names go to the end."""
    latest = {env.name: env for env in new}
    present = {env.name for env in envs}
    kept = [latest.get(env.name, env) for env in envs if env != Env()]
    return (*kept, *(env for name, env in latest.items() if name not in present))

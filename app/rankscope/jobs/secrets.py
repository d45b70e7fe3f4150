"""Keeping passwords and tokens out of everything that is shown or saved."""

import re
from collections.abc import Iterable

from rankscope.jobs.model import Datasource, Env, Job, Role

MASK = "********"
MIN_LITERAL_LENGTH = 8  # a shorter password may well be an ordinary word of the command

_SECRET_NAME = re.compile(
    r"(?:PASSWORD|PASSWD|PASSPHRASE|SECRET|CREDENTIALS?|TOKEN|(?:API|ACCESS|SECRET|PRIVATE|AUTH)_?KEY(?:_?ID)?"
    r"|(?:^|_)(?:AK|SK|PASS)|_PWD)$"
)
_VOCABULARY = re.compile(r"(?:^|_)(?:EOS|BOS|EOD|PAD|UNK|MASK|SEP|CLS|STOP|START|END|SPECIAL|IMAGE|PER)_TOKEN$")
_NOT_A_SECRET = re.compile(r"|true|false|none|\d{1,7}|\$\{?\w+\}?|/[\w.-]+/[a-z0-9_./-]+", re.IGNORECASE)
_VALUE = r"""(?P<value>"[^"\n]*"|'[^'\n]*'|[^\s"';&|\\]+)"""
_SETTINGS = (
    re.compile(r"(?<![\w-])(?P<name>[\w-]++)=(?=" + _VALUE + ")"),
    re.compile(r"(?<![\w-])--(?P<name>[\w-]++)[ \t]++(?![-#])(?=" + _VALUE + ")"),
    re.compile(r'"(?P<name>[\w-]++)"\s*+:\s*+(?=(?P<value>"[^"\n]*"))'),
)
_URL_PASSWORD = re.compile(r"(://[^\s/:@]*+:)(?!\$)[^\s/@]++@")
_known: set[str] = set()


def remember(*secrets: str) -> None:
    """Hide these texts wherever they turn up from now on. The account's keys are announced here."""
    _known.update(secret for secret in secrets if len(secret) >= MIN_LITERAL_LENGTH)


def is_secret_name(name: str) -> bool:
    name = name.strip().upper().replace("-", "_")
    return bool(_SECRET_NAME.search(name)) and not _VOCABULARY.search(name)


def is_secret(name: str, value: str) -> bool:
    if not is_secret_name(name):
        return False
    # A password may well be a short number, or look like a path.
    if "PASS" in name.upper():
        return not re.fullmatch(r"|true|false|\$\{\w+\}|\$[A-Z_]+", value)
    return len(value) >= 40 or not _NOT_A_SECRET.fullmatch(value)


def secrets_of(job: Job) -> list[str]:
    found = [role.image_config.password for role in job.roles]
    found += [env.value for role in job.roles for env in role.envs if is_secret(env.name, env.value)]
    return [secret for secret in dict.fromkeys(found) if secret and secret != MASK]


def hide_known(text: str, secrets: Iterable[str] = ()) -> str:
    """Hide the account's keys and the given secrets."""
    for secret in sorted({*_known, *secrets}, key=len, reverse=True):
        text = text.replace(secret, MASK)
    return text


def scrub(text: str, secrets: Iterable[str] = ()) -> str:
    """Hide what is known to be secret and what looks so: `TOKEN=…` settings and the passwords of URLs."""
    text = hide_known(text, secrets)
    for setting in _SETTINGS:
        pieces, position = [], 0
        for found in setting.finditer(text):
            if found.start() < position or not is_secret_name(found["name"]):
                continue
            quoted = int(found["value"][0] in "\"'")
            start, end = found.start("value") + quoted, found.end("value") - quoted
            expands = found["value"][0] != "'" and text[start : start + 1] in ("$", "`")
            if not expands and is_secret(found["name"], text[start:end]):
                pieces += [text[position:start], MASK]
                position = end
        text = "".join(pieces) + text[position:]
    return _URL_PASSWORD.sub(rf"\1{MASK}@", text)


def masked(job: Job) -> Job:
    """The job as it may be shown or saved. It fails validation until its secrets are typed again."""
    literals = [secret for secret in secrets_of(job) if len(secret) >= MIN_LITERAL_LENGTH]

    def hide(text: str) -> str:
        return scrub(text, literals) if text else text

    def env(old: Env) -> Env:
        value = MASK if is_secret(old.name, old.value) else hide(old.value)
        return old if value == old.value else old.but(value=value)

    def role(old: Role) -> Role:
        registry = old.image_config.but(password=MASK if old.image_config.password else "")
        return old.but(image_config=registry, envs=tuple(map(env, old.envs)), command=hide(old.command))

    def source(old: Datasource) -> Datasource:
        return old.but(source_path=hide(old.source_path), options=old.options.but(other=hide(old.options.other)))

    return job.but(
        roles=tuple(map(role, job.roles)),
        datasources=tuple(map(source, job.datasources)),
        labels=tuple(label.but(value=scrub(label.value)) for label in job.labels),
        command=hide(job.command),
        pre_init_command=hide(job.pre_init_command),
        advanced_settings=job.advanced_settings.but(runtime_env=hide(job.advanced_settings.runtime_env)),
    )


def without_masked_passwords(job: Job) -> Job:
    """Empty the passwords that were read back as the mask: behind dots they would look filled in."""
    roles = [
        role.but(image_config=role.image_config.but(password="")) if set(role.image_config.password) == {"*"} else role
        for role in job.roles
    ]
    return job.but(roles=tuple(roles))

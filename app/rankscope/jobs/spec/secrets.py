"""Keeping passwords and tokens out of everything that is shown or saved."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rankscope.jobs.spec.model import Datasource, Env, Job, Role, texts, with_value

MASK = "********"
MIN_LITERAL_LENGTH = 8  # a shorter password may well be an ordinary word of the command

_SECRET_NAME = re.compile(
    r"(?:PASSWORD|PASSWD|PASSPHRASE|SECRET|CREDENTIALS?|TOKEN|(?:API|ACCESS|SECRET|PRIVATE|AUTH)_?KEY(?:_?ID)?"
    r"|(?:^|_)(?:AK|SK|PASS)|_PWD)$"
)
_VOCABULARY = re.compile(r"(?:^|_)(?:EOS|BOS|EOD|PAD|UNK|MASK|SEP|CLS|STOP|START|END|SPECIAL|IMAGE|PER)_TOKEN$")
_NOT_A_SECRET = re.compile(r"|true|false|none|\d{1,7}|\$\{?\w+\}?|/[\w.-]+/[a-z0-9_./-]+", re.IGNORECASE)
_VALUE = re.compile(r""""[^"\n]*+"|'[^'\n]*+'|[^\s"';&|\\]++""")
_SETTINGS = (
    re.compile(r"(?<![\w-])([\w-]++)="),
    re.compile(r"(?<![\w-])--([\w-]++)[ \t]++(?![-#])"),
    re.compile(r'"([\w-]++)"\s*+:\s*+(?=")'),
    # Commands that take a secret without naming it.
    re.compile(r"""(?:(?:docker|podman|nerdctl) login\b[^\n;&|]{0,300}? -p|sshpass -p|wandb login)()[ \t]++(?![-#])"""),
)
# The first group stays; the rest of the match is the secret.
_SHAPES = (
    re.compile(r"(://[^\s/:@]*+:)(?!\$)[^\s/@]++(?=@)"),
    re.compile(r"(https?://)[\w-]{20,}+(?=@)"),
    re.compile(r"(Authorization: *+(?:Bearer|Basic|token) ++)[\w.~+/=-]{8,}+", re.IGNORECASE),
    re.compile(r"\b(hf_|ghp_|ALTAK-?)[A-Za-z0-9]{20,}+(?:/[0-9a-f]{32,}+)?(?![\w-])"),
)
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
    for secret in sorted((each for each in (*_known, *secrets) if each in text), key=len, reverse=True):
        text = text.replace(secret, MASK)
    return text


def scrub(text: str, secrets: Iterable[str] = ()) -> str:
    """Hide what is known to be secret and what looks so: `TOKEN=…` settings, logins, and the passwords of URLs."""
    text = hide_known(text, secrets)
    return _hide_by_look(text) if text else text


@lru_cache(maxsize=16)  # the form asks about the same long script several times a keystroke
def _hide_by_look(text: str) -> str:
    for setting in _SETTINGS:
        pieces, position = [], 0
        for found in setting.finditer(text):
            name, start = found[1] or "password", found.end()
            if found.start() < position or text.startswith(("$", "`", '"$', '"`'), start) or not is_secret_name(name):
                continue
            if value := _VALUE.match(text, start):
                quoted = int(value[0][0] in "\"'")
                start, end = start + quoted, value.end() - quoted
                if is_secret(name, text[start:end]):
                    pieces += [text[position:start], MASK]
                    position = end
        text = "".join(pieces) + text[position:]
    for shape in _SHAPES:
        text = shape.sub(rf"\1{MASK}", text)
    return text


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

    hidden = job.but(
        roles=tuple(map(role, job.roles)),
        datasources=tuple(map(source, job.datasources)),
        labels=tuple(label.but(value=scrub(label.value)) for label in job.labels),
        command=hide(job.command),
        pre_init_command=hide(job.pre_init_command),
        advanced_settings=job.advanced_settings.but(runtime_env=hide(job.advanced_settings.runtime_env)),
    )
    # The account's keys and the registry's passwords go even from a field that they were pasted into by mistake.
    passwords = {each.image_config.password for each in job.roles}.intersection(literals)
    for place, text in texts(hidden) if passwords or _known else ():
        if text and (safe := hide_known(text, passwords)) != text:
            hidden = with_value(hidden, place, safe)
    return hidden


def without_masked_passwords(job: Job) -> Job:
    """Empty the passwords that were read back as the mask: behind dots they would look filled in."""
    roles = [
        role.but(image_config=role.image_config.but(password="")) if set(role.image_config.password) == {"*"} else role
        for role in job.roles
    ]
    return job.but(roles=tuple(roles))

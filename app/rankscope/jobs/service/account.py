"""Which endpoint to call, and with whose keys. Keys live in the keyring, the environment or memory; never in a file."""

import ipaddress
import json
import os
import re
from contextlib import suppress
from urllib.parse import urlsplit

from rankscope.errors import InputError
from rankscope.files.saving import save_text
from rankscope.files.text import read_json
from rankscope.folders import config_folder
from rankscope.i18n import tr
from rankscope.jobs.service.signing import Keys
from rankscope.jobs.spec import secrets

ENDPOINT_VARIABLE = "AIHC_ENDPOINT"
KEY_VARIABLES = ("BCE_ACCESS_KEY_ID", "BCE_SECRET_ACCESS_KEY", "BCE_SESSION_TOKEN")
SETTINGS_VERSION = 1
_KEYRING_ENTRY = ("rankscope", "aihc-keys-v1")
_typed: list[Keys] = []  # at most one; outlives the window, which a change of language rebuilds


def region_endpoint(region: str) -> str:
    if not re.fullmatch(r"[a-z0-9-]+", region):
        raise InputError(tr("“{text}” is not a region such as bj").format(text=region))
    return f"https://aihc.{region}.baidubce.com"


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def checked_endpoint(text: str) -> str:
    """`scheme://host[:port]`. HTTPS is the default, and the only choice beyond this computer."""
    text = text.strip()
    try:
        url = urlsplit(text if "://" in text else f"https://{text}")
        host, _ = url.hostname or "", url.port
        usable = url.scheme in ("http", "https") and re.fullmatch(r"[a-z0-9._:-]+", host) and "@" not in url.netloc
    except ValueError:
        usable = False
    if not usable or url.path.strip("/") or url.query or url.fragment:
        raise InputError(tr("The endpoint must be a host name, with https:// and a port at most"))
    if url.scheme == "http" and not is_loopback(host):
        raise InputError(tr("Plain HTTP is allowed only to this computer; use https://{host}").format(host=url.netloc))
    return f"{url.scheme}://{url.netloc.lower()}"


def saved_endpoint() -> str:
    """The environment's endpoint, else the one last connected to, else nothing."""
    if endpoint := os.environ.get(ENDPOINT_VARIABLE):
        return endpoint
    with suppress(OSError, InputError, KeyError, TypeError):
        settings = read_json(config_folder() / "aihc.json", most_mb=1)
        if settings["version"] == SETTINGS_VERSION:
            return str(settings["endpoint"])
    return ""


def save_endpoint(endpoint: str) -> None:
    save_text(config_folder() / "aihc.json", json.dumps({"version": SETTINGS_VERSION, "endpoint": endpoint}))


def checked_keys(access_key: str, secret_key: str, session_token: str = "") -> Keys:
    parts = [access_key.strip(), secret_key.strip(), session_token.strip()]
    if not (parts[0] and parts[1]):
        raise InputError(tr("Give both the access key and the secret key"))
    if not all(re.fullmatch(r"[!-~]*", part) for part in parts) or "/" in parts[0]:
        raise InputError(tr("A key holds a space or another character that keys never have; copy it again"))
    secrets.remember(*parts)
    return Keys(*parts)


def hide_environment_keys() -> None:
    """Mask the environment's keys in any job that repeats them, even before a connection is made."""
    secrets.remember(*(os.environ.get(name, "").strip() for name in KEY_VARIABLES))


def environment_keys() -> Keys | None:
    parts = [os.environ.get(name, "") for name in KEY_VARIABLES]
    return checked_keys(*parts) if parts[0] or parts[1] else None


def find_keys() -> Keys | None:
    """The keys typed since the app started, else the environment's, else the keyring's. The keyring may block."""
    if keys := (_typed[0] if _typed else environment_keys()):
        return keys
    import keyring

    # Backends raise their platform's own errors as well as keyring's.
    with suppress(Exception):
        return checked_keys(*json.loads(keyring.get_password(*_KEYRING_ENTRY) or ""))
    return None


def keep_keys(keys: Keys, *, in_keyring: bool) -> bool:
    """Use these keys until the app closes. Returns whether the keyring holds them too."""
    _typed[:] = [keys]
    if in_keyring:
        import keyring

        with suppress(Exception):
            # Backends below this priority keep plain files, or nothing.
            if keyring.get_keyring().priority >= 1:
                keyring.set_password(
                    *_KEYRING_ENTRY, json.dumps([keys.access_key, keys.secret_key, keys.session_token])
                )
                return True
    return False


def forget_keys() -> None:
    import keyring
    import keyring.errors

    _typed.clear()
    try:
        keyring.delete_password(*_KEYRING_ENTRY)
    except (keyring.errors.NoKeyringError, keyring.errors.PasswordDeleteError):
        pass  # nothing was stored
    except keyring.errors.KeyringError as problem:
        raise InputError(tr("The keyring did not delete the keys: {reason}").format(reason=problem)) from None

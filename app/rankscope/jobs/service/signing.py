"""Baidu Cloud's request signature, bce-auth-v1."""

import hmac
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import quote

VALID_SECONDS = 1800


@dataclass(frozen=True)
class Keys:
    access_key: str = field(repr=False)
    secret_key: str = field(repr=False)
    session_token: str = field(default="", repr=False)  # temporary keys only


def _encode(text: str) -> str:
    return quote(text, safe="")


def _digest(key: str, text: str) -> str:
    return hmac.new(key.encode(), text.encode(), "sha256").hexdigest()


def canonical_query(query: Mapping[str, str]) -> str:
    pairs = (f"{_encode(key)}={_encode(value)}" for key, value in query.items() if key.lower() != "authorization")
    return "&".join(sorted(pairs))


def authorization(
    keys: Keys, method: str, path: str, query: Mapping[str, str], headers: Mapping[str, str], timestamp: str
) -> str:
    """The Authorization header, which signs every one of `headers` that has a value."""
    signed = {name.lower(): value.strip() for name, value in headers.items() if value.strip()}
    lines = sorted(f"{_encode(name)}:{_encode(value)}" for name, value in signed.items())
    prefix = f"bce-auth-v1/{keys.access_key}/{timestamp}/{VALID_SECONDS}"
    request = "\n".join([method, quote(path), canonical_query(query), *lines])
    return f"{prefix}/{';'.join(sorted(signed))}/{_digest(_digest(keys.secret_key, prefix), request)}"

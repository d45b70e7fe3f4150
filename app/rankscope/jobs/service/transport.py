"""One signed call to the service: sent once, within a deadline, and cancellable at any moment."""

import asyncio
import json
import re
import ssl
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

import httpx

from rankscope.errors import InputError
from rankscope.i18n import mark, tr
from rankscope.jobs.service.account import checked_endpoint, is_loopback
from rankscope.jobs.service.signing import Keys, authorization, canonical_query
from rankscope.jobs.spec.secrets import scrub
from rankscope.progress import Progress

TIMEOUT_S = 30.0
MAX_REPLY_BYTES = 32 * 2**20
_CANCEL_POLL_S = 0.05
_THROTTLING = re.compile(r"Throttl|TooManyRequests|(?:Request|Rate|Qps)\w*Limit|SlowDown", re.IGNORECASE)
_BAD_REQUEST = mark("The service could not read the request.")
_EXPLANATIONS = {
    "InvalidAccessKeyId": mark("The service does not know this access key."),
    "SignatureDoesNotMatch": mark("The secret key does not belong to this access key."),
    "InvalidHTTPAuthHeader": mark("The service could not read the signature. Check the keys."),
    "RequestExpired": mark("The request looked out of date. Check this computer's clock."),
    "AccessDenied": mark("This account may not do that, or the job is in another queue."),
    "OptInRequired": mark("AIHC is not enabled for this account."),
    "InvalidParam": mark("The service refused a value in the request."),
    "MalformedJSON": _BAD_REQUEST,
    "InappropriateJSON": _BAD_REQUEST,
    "InvalidHTTPRequest": _BAD_REQUEST,
    "InvalidURI": _BAD_REQUEST,
    "InvalidVersion": mark("This endpoint does not speak version 2 of the AIHC API."),
    "InternalError": mark("The service failed internally."),
    "cce.warning.GetAIJobByJobIdFailed": mark("The service cannot find the job."),
}


class ServiceError(InputError):
    """A failed call, in plain words. It is `uncertain` if the service may have acted on it all the same."""

    def __init__(self, text: str, *, uncertain: bool, code: str = "", request_id: str = "") -> None:
        if request_id:
            text = tr("{problem} (Request ID: {request_id})").format(problem=text, request_id=request_id)
        super().__init__(text)
        self.uncertain, self.code, self.request_id = uncertain, code, request_id


class Unreachable(ServiceError):
    """No connection was made, so nothing was sent."""


class Throttled(ServiceError):
    """The service asks for fewer calls."""

    retry_after_s = 0.0


class Transport:
    def __init__(self, endpoint: str, keys: Keys, timeout_s: float = TIMEOUT_S) -> None:
        self.endpoint = checked_endpoint(endpoint)
        self._keys, self._timeout_s = keys, timeout_s
        try:
            self._url = httpx.URL(self.endpoint)
        except httpx.InvalidURL as problem:
            raise InputError(f"{self.endpoint}: {problem}") from None

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        return httpx.create_ssl_context()

    def call(
        self,
        action: str,
        query: dict[str, str],
        body: dict[str, Any] | None,
        progress: Progress,
        secrets: Iterable[str] = (),
    ) -> dict[str, Any]:
        """A job call if there is a body, else a pool or queue call. `secrets` are hidden if an error quotes them."""
        progress.check()
        try:
            response, content = self._send(self._request(action, query, body), progress)
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as problem:
            text = tr("Cannot connect to {endpoint}: {reason}.")
            reason = str(problem).rstrip(".") or tr("no answer")
            raise Unreachable(text.format(endpoint=self.endpoint, reason=scrub(reason)), uncertain=False) from None
        except (httpx.TimeoutException, TimeoutError):
            text = tr("The service did not answer within {seconds:g} s.").format(seconds=self._timeout_s)
            raise ServiceError(text, uncertain=True) from None
        except (httpx.HTTPError, ssl.SSLError):
            raise ServiceError(tr("The connection broke before the answer was complete."), uncertain=True) from None
        if response.is_success and action.startswith("Describe") and content.strip() in (b"", b"{}"):
            # Taken at its word, this would end a list or a log early.
            raise ServiceError(tr("The service's answer is empty."), uncertain=True)
        try:
            return _reply(response, content, secrets)
        except ServiceError as problem:
            if response.status_code != 429 and not _THROTTLING.search(problem.code):
                raise
            throttled = Throttled(str(problem), uncertain=problem.uncertain, code=problem.code)
            throttled.request_id = problem.request_id
            with suppress(ValueError):
                throttled.retry_after_s = int(response.headers.get("Retry-After", ""))
            raise throttled from None

    def _request(self, action: str, query: dict[str, str], body: dict[str, Any] | None) -> httpx.Request:
        method, version = ("GET", "version") if body is None else ("POST", "X-API-Version")
        query = {"action": action} | {key: value for key, value in query.items() if value}
        now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        headers = {"Host": self._url.netloc.decode(), "x-bce-date": now}
        if self._keys.session_token:
            headers["x-bce-security-token"] = self._keys.session_token
        headers["Authorization"] = authorization(self._keys, method, "/", query, headers, now)
        return httpx.Request(
            method,
            self._url.copy_with(path="/", query=canonical_query(query).encode()),
            headers=headers | {"Content-Type": "application/json", version: "v2"},
            content=None if body is None else json.dumps(body).encode(),
            # Connecting gives up well before the deadline, so that "never sent" can be told from "no answer".
            extensions={"timeout": httpx.Timeout(None, connect=self._timeout_s / 2).as_dict()},
        )

    def _send(self, request: httpx.Request, progress: Progress) -> tuple[httpx.Response, bytes]:
        """On a thread of its own: Ctrl+C inside an event loop would leave its tasks half done, and tracebacks."""
        caller = Progress()
        with ThreadPoolExecutor(1) as thread:
            try:
                return thread.submit(asyncio.run, self._watch(request, progress, caller)).result()
            finally:
                caller.cancel()

    async def _watch(
        self, request: httpx.Request, progress: Progress, caller: Progress
    ) -> tuple[httpx.Response, bytes]:
        exchange = asyncio.ensure_future(asyncio.wait_for(self._exchange(request), self._timeout_s))
        while not (await asyncio.wait([exchange], timeout=_CANCEL_POLL_S))[0]:
            progress.check()
            caller.check()
        return exchange.result()

    async def _exchange(self, request: httpx.Request) -> tuple[httpx.Response, bytes]:
        # A transport of our own bypasses any proxy, which must not see plain HTTP meant for this computer.
        direct = httpx.AsyncHTTPTransport(verify=self._tls) if is_loopback(self._url.host) else None
        try:
            client = httpx.AsyncClient(verify=self._tls, transport=direct)
        except (ImportError, ValueError) as problem:  # a proxy of a kind that httpx cannot use
            raise httpx.ProxyError(str(problem)) from None
        async with client:
            response = await client.send(request, stream=True)
            content = bytearray()
            try:
                async for chunk in response.aiter_bytes():
                    content += chunk
                    if len(content) > MAX_REPLY_BYTES:
                        text = tr("The answer is larger than {size} MB.").format(size=MAX_REPLY_BYTES >> 20)
                        raise ServiceError(text, uncertain=True)
            finally:
                await response.aclose()
            return response, bytes(content)


def _reply(response: httpx.Response, content: bytes, secrets: Iterable[str]) -> dict[str, Any]:
    try:
        reply = json.loads(content.decode(errors="replace") or "{}")
    except (ValueError, RecursionError):
        reply = None
    status, request_id = response.status_code, response.headers.get("x-bce-request-id", "")
    uncertain = not response.is_client_error or status in (408, 499)
    if not isinstance(reply, dict) or not (reply or response.is_success):
        text = tr("The answer (HTTP {status}) is not from the AIHC API. A gateway or proxy may be in the way.")
        raise ServiceError(text.format(status=status), uncertain=uncertain, request_id=request_id)
    request_id = str(reply.get("requestId") or request_id)
    if response.is_success and not (reply.get("code") and reply.get("message") and len(reply) <= 3):
        return reply | {"requestId": request_id}
    code = str(reply.get("code") or "")
    if code in _EXPLANATIONS:
        text = tr(_EXPLANATIONS[code])
    elif status == 429:
        text = tr("The service is getting too many requests. Try again shortly.")
    else:
        text = tr("The service failed.") if uncertain else tr("The service refused the request.")
    message = " ".join(scrub(str(reply.get("message") or ""), secrets).split())[:600]
    text = tr("{explanation} It said: {code} (HTTP {status}) {message}").format(
        explanation=text, code=code[:80], status=status, message=message
    )
    raise ServiceError(text.strip(), uncertain=uncertain, code=code, request_id=request_id)

"""Fixtures that the job tests share with the page's tests."""

import socket

import keyring
import keyring.backend
import keyring.errors
import pytest

from rankscope.jobs.service import account, following, retrying, submitting
from rankscope.jobs.service.client import Client
from rankscope.jobs.service.signing import Keys
from rankscope.jobs.spec import secrets
from tests.jobs.standin import ACCESS_KEY, SECRET_KEY, StandIn


@pytest.fixture(autouse=True)
def isolated(monkeypatch):
    """No keys or endpoint of the user's, and no way out of this computer. Yields the connections attempted."""
    for name in (*account.KEY_VARIABLES, account.ENDPOINT_VARIABLE, "AIHC_REGISTRY_PASSWORD", "AIHC_POOL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(account, "_typed", [])
    monkeypatch.setattr(secrets, "_known", set())
    monkeypatch.setattr(submitting, "LOOKUP_WAITS_S", (0, 0))
    monkeypatch.setattr(retrying, "FIRST_PAUSE_S", 0.001)
    monkeypatch.setattr(retrying, "LONGEST_PAUSE_S", 0.002)
    monkeypatch.setattr(following, "SHORTEST_POLL_S", 0.001)
    attempts = []

    def guarded(real, host_of):
        def call(*arguments, **options):
            attempts.append(host_of(arguments))
            if attempts[-1] != "127.0.0.1":
                raise OSError("Tests stay on loopback")
            return real(*arguments, **options)

        return call

    monkeypatch.setattr(socket.socket, "connect", guarded(socket.socket.connect, lambda given: given[1][0]))
    monkeypatch.setattr(socket, "getaddrinfo", guarded(socket.getaddrinfo, lambda given: given[0]))
    yield attempts
    assert set(attempts) <= {"127.0.0.1"}


@pytest.fixture
def standin():
    with StandIn() as server:
        yield server


@pytest.fixture
def client(standin):
    return Client(standin.endpoint, Keys(ACCESS_KEY, SECRET_KEY))


@pytest.fixture
def signed_in(standin, monkeypatch):
    monkeypatch.setenv("AIHC_ENDPOINT", standin.endpoint)
    monkeypatch.setenv("BCE_ACCESS_KEY_ID", ACCESS_KEY)
    monkeypatch.setenv("BCE_SECRET_ACCESS_KEY", SECRET_KEY)
    return standin


@pytest.fixture
def memory_keyring():
    class Memory(keyring.backend.KeyringBackend):
        priority = 1

        def get_password(self, service, username):
            return self.entries.get((service, username))

        def set_password(self, service, username, password):
            self.entries[service, username] = password

        def delete_password(self, service, username):
            if self.entries.pop((service, username), None) is None:
                raise keyring.errors.PasswordDeleteError

    before, backend = keyring.get_keyring(), Memory()
    backend.entries = {}
    keyring.set_keyring(backend)
    yield backend
    keyring.set_keyring(before)

import logging
import socket
import ssl
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankscope.errors import Cancelled, InputError
from rankscope.jobs.checks.validation import validate
from rankscope.jobs.service import account, capacity, cloning, submitting
from rankscope.jobs.service.client import Client, LogCursor
from rankscope.jobs.service.paging import _overlap
from rankscope.jobs.service.replies import Pool, Queue
from rankscope.jobs.service.signing import Keys
from rankscope.jobs.service.transport import ServiceError
from rankscope.jobs.spec.model import Target
from rankscope.progress import Progress
from tests.jobs.samples import FULL, PASSWORD, PLAIN, body, files_text, job
from tests.jobs.standin import ACCESS_KEY, MANAGED_POOL, MANAGED_QUEUE, POOL, SECRET_KEY, StandIn, queue

KEYS, DEFAULT = Keys(ACCESS_KEY, SECRET_KEY), Target(POOL, "default")


def submit(client, sent=None):
    return submitting.submit(client, sent or job(), submitting.new_token(), Progress())


def only_job(client, target=DEFAULT):
    (listed,) = client.jobs(target, Progress()).jobs
    return client.describe(listed, Progress())


@pytest.mark.parametrize(
    "endpoint",
    [
        "http://aihc.invalid",
        "HTTP://aihc.invalid:80",
        "http://127.0.0.1.invalid",
        "http://localhost@aihc.invalid",
        "http://192.0.2.1",
        "ftp://aihc.invalid",
        "https://aihc.invalid/path",
        "https://aihc.invalid:port",
        "",
    ],
)
def test_an_unsafe_endpoint_is_refused_before_any_connection(isolated, endpoint):
    with pytest.raises(InputError):
        Client(endpoint, KEYS)
    assert isolated == []


def test_https_is_the_default_and_http_is_for_loopback():
    assert account.checked_endpoint(" AIHC.invalid/ ") == "https://aihc.invalid"
    for endpoint in ("http://127.0.0.1:1", "http://localhost:1", "http://[::1]:1"):
        assert account.checked_endpoint(endpoint) == endpoint


def test_a_proxy_never_sees_plain_http(client, monkeypatch):
    with StandIn() as proxy:
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", proxy.endpoint)
        assert client.pools(Progress())[0]
        assert proxy.calls == []


def test_https_works_only_with_a_trusted_certificate(tmp_path, monkeypatch):
    x509 = pytest.importorskip("cryptography.x509")
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key, name, now = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=x"), datetime.now(UTC)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, path = serialization.Encoding.PEM, tmp_path / "server.pem"
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + private)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(path)
    with StandIn(tls) as server:
        refused = submit(Client(server.endpoint, KEYS))
        assert (refused.state, server.calls) == ("refused", [])
        assert "certificate" in refused.text
        monkeypatch.setenv("SSL_CERT_FILE", str(path))
        assert submit(Client(server.endpoint, KEYS)).state == "created"


def test_pools_and_queues_of_both_kinds_across_pages(standin, client):
    standin.page_limit = 3
    standin.pools["common"] += [{"resourcePoolId": f"cce-{number}"} for number in range(7)]
    standin.queues[MANAGED_POOL] += [queue(f"q{number}") for number in range(7)]
    pools, failures = client.pools(Progress())
    assert ([pool.managed for pool in pools], failures) == ([False] * 8 + [True], [])
    assert [each.target for each in client.queues(pools[0], Progress())] == [DEFAULT, Target(POOL, "closed")]
    managed = client.queues(pools[-1], Progress())
    assert len(managed) == 8
    assert managed[0].target.query == {"resourcePoolId": "aihc-serverless", "queueID": MANAGED_QUEUE}


def test_one_kind_of_pool_may_be_denied(standin, client):
    standin.fail("DescribeResourcePools", "error", status=403, code="AccessDenied")
    pools, failures = client.pools(Progress())
    assert ([pool.id for pool in pools], [each.code for each in failures]) == ([MANAGED_POOL], ["AccessDenied"])


@pytest.mark.parametrize(
    ("raw", "spec", "state"),
    [
        (queue("q", 32, 16), {}, "fits"),
        (queue("q", 32, 17), {}, "waits"),
        (queue("q", 8, 0), {}, "never"),
        (queue("q", 8, 0, queueType="Elastic"), {}, "waits"),
        (queue("q", opened=False), {}, "never"),
        (queue("q"), {"resources": [{"name": "baidu.com/xpu", "quantity": 1}]}, "never"),
        (queue("q"), {"resources": [{"name": "memory", "quantity": 2000}]}, "waits"),
        (queue("q", capability={"milliCPUcores": "3000"}), {"resources": [{"name": "cpu", "quantity": 2}]}, "never"),
        ({"queueName": "q"}, {}, "unknown"),
    ],
)
def test_whether_a_job_fits(raw, spec, state):
    (leaf,) = Queue.leaves(raw, Pool(POOL, "", False, ""))
    assert capacity.fit(job(spec=spec), leaf).state == state


@pytest.mark.parametrize("target", [DEFAULT, Target(MANAGED_POOL, MANAGED_QUEUE, managed=True)])
def test_a_jobs_life(standin, client, target):
    standin.nests_job = target.managed
    outcome = submit(client, job(name="训练 a+b").sent_to(target))
    remote = only_job(client, target)
    assert (outcome.state, remote.id, remote.name, len(remote.pods)) == ("created", outcome.job_id, "训练 a+b", 2)
    assert remote.pods[1].name in client.events(remote, Progress(), remote.pods[1].name)[0].message
    client.stop(remote, Progress())
    assert only_job(client, target).final
    client.delete(remote, Progress())
    assert not standin.jobs


LOST_ANSWERS = [
    ("drop", {}),
    ("stall", {}),
    ("trickle", {}),
    ("redirect", {}),
    ("error", {"status": 500}),
    ("error", {"status": 503}),
    ("html", {"status": 502}),
    ("html", {"status": 200}),
    ("empty", {"status": 200}),
    ("empty", {"status": 504}),
]


@pytest.mark.parametrize("accepted", [True, False])
@pytest.mark.parametrize(("how", "details"), LOST_ANSWERS)
def test_a_lost_answer_is_looked_up_and_never_resent(standin, how, details, accepted):
    namesake = standin.add_job(PLAIN)
    standin.fail("CreateJob", how, accept=accepted, **details)
    outcome = submit(Client(standin.endpoint, KEYS, timeout_s=1 if how in ("stall", "trickle") else 30))
    assert len(standin.sent("CreateJob")) == 1
    assert outcome.state == ("created" if accepted else "unknown")
    assert {namesake, outcome.job_id or namesake} == set(standin.jobs)


def test_a_job_that_never_left_is_known_not_to_exist():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        outcome = submit(Client(f"http://127.0.0.1:{deaf.getsockname()[1]}", KEYS, timeout_s=10))
    assert (outcome.state, "Cannot connect" in outcome.text) == ("refused", True)


@pytest.mark.parametrize(("status", "state"), [(403, "refused"), (408, "unknown"), (429, "refused")])
def test_a_gateways_refusal_is_not_resent_either(standin, client, status, state):
    standin.fail("CreateJob", "html", status=status)
    assert (submit(client).state, len(standin.sent("CreateJob"))) == (state, 1)


def test_the_look_up_pages_and_reads_labels_that_the_list_leaves_out(standin, client):
    outcome = submit(client)
    for _ in range(5):
        standin.add_job(PLAIN)
    standin.page_limit, standin.lists_labels = 2, False
    assert submitting.look_up(client, outcome.ticket, Progress()).job_id == outcome.job_id


def test_a_failed_look_up_says_so_and_can_be_repeated(standin, client):
    standin.fail("CreateJob", "drop", accept=True)
    standin.fail("DescribeJobs", "error", times=2)
    outcome = submit(client)
    assert outcome.state == "unknown"
    assert "Looking for it failed" in outcome.text
    assert outcome.ticket.token in outcome.text
    assert submitting.look_up(client, outcome.ticket, Progress()).job_id in standin.jobs


def test_a_refusal_is_plain_and_quotes_no_secret(standin, client, caplog):
    caplog.set_level(logging.DEBUG)
    standin.fail("CreateJob", "error", status=400, code="InvalidParam", message=f"bad login robot/{PASSWORD}")
    outcome = submit(client, job(FULL))
    assert (outcome.state, standin.sent("DescribeJobs")) == ("refused", [])
    assert all(words in outcome.text for words in ("refused a value", "bad login", "request-1"))
    assert not any(secret in outcome.text + caplog.text for secret in (PASSWORD, SECRET_KEY, ACCESS_KEY))


@pytest.mark.parametrize(
    ("keys", "skew_s", "words"),
    [(Keys("other", SECRET_KEY), 0, "access key"), (Keys(ACCESS_KEY, "other"), 0, "secret key"), (KEYS, 3600, "clock")],
)
def test_key_and_clock_errors(standin, keys, skew_s, words):
    standin.clock_skew_s = skew_s
    with pytest.raises(ServiceError, match=words):
        Client(standin.endpoint, keys).pools(Progress())


def test_a_temporary_keys_token_is_sent_and_signed(standin):
    Client(standin.endpoint, Keys(ACCESS_KEY, SECRET_KEY, "to/ken=")).pools(Progress())
    headers = standin.calls[0].headers
    assert headers["x-bce-security-token"] == "to/ken="
    assert "x-bce-security-token" in headers["authorization"]


def test_a_stalled_call_can_be_cancelled(standin, client):
    standin.fail("DescribeJobs", "stall")
    progress = Progress()
    with ThreadPoolExecutor() as pool:
        call = pool.submit(client.jobs, DEFAULT, progress)
        assert standin.stalled.wait(10)
        progress.cancel()
        assert isinstance(call.exception(10), Cancelled)


def test_following_a_log_gives_each_line_once(standin, client):
    job_id, standin.log_page = standin.add_job(PLAIN), 3
    remote, cursor, read = only_job(client), LogCursor(), []
    written = standin.logs[job_id, remote.pods[0].name]
    for count in (0, 1, 1, 0, 7, 2, 70):
        written += ["the same line"] * count
        while True:
            lines, cursor = client.logs(remote, remote.pods[0].name, cursor, Progress())
            read += lines
            if not cursor.more:
                break
        assert read == written


@given(st.integers(1, 20), st.integers(0, 30), st.integers(1, 20))
def test_a_page_that_shows_only_the_tail_is_followed_too(first, more, window):
    log = tuple(map(str, range(first + more)))
    seen, page = log[:first][-window:], log[-window:]
    assert page[_overlap(seen, page) :] == log[first:][-window:]


def test_a_clone_asks_again_for_what_the_service_blanks(standin, client):
    cfs = {"type": "cfs", "mountPath": "/cfs", "options": {"cfsInstanceId": "cfs-1", "cfsMountPoint": "cfs.test"}}
    shm = {"type": "emptydir", "name": "devshm", "mountPath": "/dev/shm", "options": {"sizeLimit": 10}}
    submit(client, job(FULL, datasources=[cfs, shm]))
    original, copy = cloning.clone(only_job(client))
    assert copy.job == original.but(name="train-copy")
    assert {copy.job.wire_name(each.place) for each in validate(copy.job) if each.level == "error"} == {
        "jobSpec.imageConfig.password",
        "datasources[0].options.cfsInstanceId",
    }
    sent = copy.job.body()
    assert (sent["labels"], sent["jobSpec"]["envs"]) == (FULL["labels"], FULL["jobSpec"]["envs"])
    assert sent["jobSpec"]["resources"][-1] == {"name": "sharedMemory", "quantity": 10}
    assert [note for note in copy.notes if note.kind in ("dropped", "unreadable")] == []


def test_a_clone_is_the_job_that_was_sent(standin, client):
    submit(client)
    assert cloning.clone(only_job(client))[0].body() == body()
    assert [cloning.copy_name(name) for name in ("a-copy", "a" * 50)] == ["a-copy2", "a" * 45 + "-copy"]


def test_keys_last_in_memory_without_a_keyring(private_home):
    assert account.find_keys() is None
    assert not account.keep_keys(KEYS, in_keyring=True)
    assert account.find_keys() == KEYS
    assert SECRET_KEY not in files_text(private_home) + repr(KEYS)
    account.forget_keys()
    assert account.find_keys() is None


def test_the_environment_comes_before_the_keyring(memory_keyring, monkeypatch):
    assert account.keep_keys(KEYS, in_keyring=True)
    monkeypatch.setattr(account, "_typed", [])  # a restart
    assert account.find_keys() == KEYS
    monkeypatch.setenv("BCE_ACCESS_KEY_ID", "ak")
    with pytest.raises(InputError, match="both"):
        account.find_keys()
    monkeypatch.setenv("BCE_SECRET_ACCESS_KEY", "sk\n")
    assert account.find_keys() == Keys("ak", "sk")
    account.forget_keys()
    assert memory_keyring.entries == {}

"""The official SDK as an independent client of the stand-in, and as the reference for bodies and signatures."""

import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankscope.jobs.formats import exporting
from rankscope.jobs.service.paging import LogCursor
from rankscope.jobs.service.replies import RemoteJob
from rankscope.jobs.service.signing import Keys, authorization
from rankscope.jobs.spec.model import Target
from rankscope.progress import Progress
from tests.jobs.samples import FULL, PASSWORD, PLAIN, TOKEN, job
from tests.jobs.standin import A800, ACCESS_KEY, POOL, SECRET_KEY

with warnings.catch_warnings(action="ignore"):  # of its invalid escapes, if the installer did not compile it
    from baidubce.auth import bce_v1_signer
    from baidubce.auth.bce_credentials import BceCredentials
    from baidubce.bce_client_configuration import BceClientConfiguration
    from baidubce.exception import BceHttpClientError
    from baidubce.retry.retry_policy import NoRetryPolicy
    from baidubce.services.aihc.aihc_client import AihcClient
    from baidubce.services.aihc.modules.job import job_model as model

STAMP = "2026-01-01T00:00:00Z"
HEADERS = {"Host": "aihc.bj.baidubce.com", "x-bce-date": STAMP}


def sdk(standin, secret_key=SECRET_KEY):
    credentials = BceCredentials(ACCESS_KEY, secret_key)
    return AihcClient(
        BceClientConfiguration(credentials=credentials, endpoint=standin.endpoint, retry_policy=NoRetryPolicy())
    )


def test_the_published_signature():
    query = {"action": "CreateJob", "resourcePoolId": "cce-example", "queueID": "default"}
    assert authorization(Keys("example-ak", "example-sk"), "POST", "/", query, HEADERS, STAMP) == (
        f"bce-auth-v1/example-ak/{STAMP}/1800/host;x-bce-date/"
        "6ddc98ad988b4fb9c084811adf578d26f350081840047f4a8550816895da5a08"
    )


@given(st.dictionaries(st.text("abAB_-1", min_size=1), st.text(st.characters(codec="utf-8"))))
def test_any_query_is_signed_as_the_sdk_signs_it(query):
    headers = {name.lower().encode(): value.encode() for name, value in HEADERS.items()}
    theirs = bce_v1_signer.sign(BceCredentials("ak", "sk"), b"GET", b"/", headers, query, 1767225600, 1800, [*headers])
    assert authorization(Keys("ak", "sk"), "GET", "/", query, HEADERS, STAMP) == theirs.decode()


def test_our_body_is_the_sdks_plus_the_queue(standin, client):
    sdk(standin).job.CreateJob(
        POOL,
        "default",
        name="train",
        command=PLAIN["command"],
        jobSpec=model.JobSpec(
            image="images.test/team/train:1.0",
            replicas=2,
            imageConfig=model.ImageConfig("robot", PASSWORD),
            resources=[model.Resource("cpu", 1.5), model.Resource(A800, 8)],
            envs=[model.Env("OUT", "/mnt/out"), model.Env("HF_TOKEN", TOKEN)],
            enableRDMA=True,
            hostNetwork=False,
        ),
        jobType="PyTorchJob",
        labels=[model.Label("team", "nlp")],
        priority="high",
        dataSources=[
            model.Datasource("pfs", "pfs-abc123", "/mnt", "/", model.Option(True)),
            model.Datasource("hostpath", "ssd", "/ssd", "/ssd1"),
            model.Datasource("bos", "", "/bos", "bucket/data"),
        ],
        enableBccl=True,
        faultTolerance=True,
        faultToleranceArgs=FULL["faultToleranceArgs"],
        tensorboardConfig=model.TensorboardConfig(True, "/mnt/tb"),
        alertConfig=model.AlertConfig(
            instanceId="prom-1", notifyRuleId="notify-1", alertItems=["jobFailed"], for_="5m"
        ),
        retentionPeriod="7d",
    )
    client.create(job(FULL), Progress())
    theirs, ours = standin.sent("CreateJob")
    assert (ours.body, ours.query) == (theirs.body | {"queue": "default"}, theirs.query)


def test_the_sdk_can_use_every_call_of_the_stand_in(standin):
    api, job_id = sdk(standin), standin.add_job(PLAIN)
    about = (POOL, "default", job_id)
    assert api.resource_pool.DescribeResourcePools("common").resourcePools[0].resourcePoolId == POOL
    assert api.resource_pool.DescribeQueues(POOL).queues[0].queueName == "default"
    assert api.job.DescribeJobs(POOL, keywordType="name", keyword="tra").jobs[0].jobId == job_id
    pod = api.job.DescribeJob(*about, needDetail=True).pods[0].name
    assert api.job.DescribeJobLogs(*about, pod).logs == [f"stand-in log of {pod}"]
    assert api.job.DescribeJobEvents(*about).events[0].reason == "Scheduled"
    assert pod in api.job.DescribeJobPodEvents(*about, pod).events[0].message
    api.job.StopJob(*about)
    assert standin.jobs[job_id]["status"] == "ManualTermination"
    api.job.DeleteJob(*about)
    assert not standin.jobs


def test_our_calls_about_a_job_are_the_sdks(standin, client):
    api, job_id = sdk(standin).job, standin.add_job(PLAIN, status="Created")
    about, remote = (POOL, "default", job_id), RemoteJob(job_id, "", "", Target(POOL, "default"))
    assert client.nodes(remote, Progress()) == api.DescribeJobNodes(*about).nodes == ["node-0", "node-1"]
    ours = client.metrics(remote, "GpuUsage", 1000, 1060, 30, Progress())[1]
    theirs = api.DescribeJobMetrics(*about, "GpuUsage", "1000", "1060", "30").metrics[1]
    assert (ours.pod, ours.samples) == (theirs.podName, [(each.time, float(each.value)) for each in theirs.metrics])
    client.set_priority(remote, "high", Progress())
    api.ModifyJob(*about, "high")
    client.logs(remote, "train-master-0", LogCursor("0"), Progress())
    api.DescribeJobLogs(*about, "train-master-0", marker="0")
    client.stop(remote, Progress())
    api.StopJob(*about)
    sent = [(call.action, call.query, call.body) for call in standin.calls]
    assert (len(sent), sent[::2]) == (10, sent[1::2])


def test_the_stand_in_refuses_the_sdk_with_a_wrong_key(standin):
    with pytest.raises(BceHttpClientError) as caught:
        sdk(standin, "wrong").job.DescribeJobs(POOL)
    assert caught.value.code == "SignatureDoesNotMatch"


def test_the_exported_script_submits_the_same_job(signed_in, monkeypatch, capsys):
    original = job(FULL, command='echo \'"""\' \\\n  {训练}\n$HOME\n')
    script = exporting.sdk_script(original, signed_in.endpoint)
    assert PASSWORD not in script
    assert TOKEN not in script
    monkeypatch.setenv("AIHC_REGISTRY_PASSWORD", PASSWORD)
    monkeypatch.setenv("HF_TOKEN", TOKEN)
    exec(script, {})
    (call,) = signed_in.sent("CreateJob")
    assert call.body | {"queue": "default"} == original.body()
    assert capsys.readouterr().out.split() == list(signed_in.jobs)


def test_the_exported_script_never_resends(signed_in):
    signed_in.fail("CreateJob", "error", accept=True)
    with pytest.raises(BceHttpClientError):
        exec(exporting.sdk_script(job()), {})
    assert len(signed_in.jobs) == 1


@pytest.mark.parametrize("changes", [{"visibleScope": 0}, {"command": f"HF_TOKEN={TOKEN} run"}])
def test_the_exported_script_stops_rather_than_send_a_different_job(signed_in, changes):
    with pytest.raises(SystemExit):
        exec(exporting.sdk_script(job(**changes)), {})
    assert signed_in.calls == []

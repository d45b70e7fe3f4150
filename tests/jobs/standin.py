"""A stand-in for the AIHC v2 API on loopback, written from its documentation. It shares no code with the client.

`python -m tests.jobs.standin` runs one to try the Jobs page against. It runs no jobs: states and logs are made up.
"""

import hashlib
import hmac
import json
import socket
import threading
import time
import uuid
from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, quote, urlsplit

ACCESS_KEY, SECRET_KEY = "stand-in-access-key", "stand-in-secret-key"
A800 = "baidu.com/a800_80g_cgpu"
POOL, MANAGED_POOL, MANAGED_QUEUE = "cce-standin0", "aihc-managed0", "aihcq-research"
TIME_FORMAT = "%Y-%m-%dT%H:%M:%SZ"
POOL_ACTIONS = ("DescribeResourcePools", "DescribeQueues")


class Refusal(Exception):
    def __init__(self, status, code, message):
        self.status, self.code, self.message = status, code, message


@dataclass
class Fault:
    """`how`: stall, trickle, drop, cut, html, empty, reply, redirect, error, none. With `accept`, it acts first."""

    how: str
    accept: bool = False
    status: int = 500
    code: str = "InternalError"
    message: str = "Something went wrong."
    reply: dict | None = None
    headers: dict | None = None


@dataclass
class Call:
    action: str
    query: dict
    body: dict
    headers: dict


def amounts(cards, cores, memory):
    accelerator = {"acceleratorCount": f"{cards}.0", "acceleratorType": "A800", "acceleratorDescription": A800}
    return {"cpuCores": str(cores), "memoryGi": str(memory), "acceleratorCardList": [accelerator]}


def queue(name, cards=32, used=8, **more):
    sizes = {"capability": amounts(cards, 512, 4096), "allocated": amounts(used, 64, 512)}
    return {"queueId": f"aihcq-{name}", "queueName": name, "queueType": "Regular", "opened": True, **sizes, **more}


def now():
    return datetime.now(UTC).strftime(TIME_FORMAT)


class StandIn:
    def __init__(self, tls=None):
        self.keys = {ACCESS_KEY: SECRET_KEY}
        self.pools = {
            "common": [{"resourcePoolId": POOL, "name": "stand-in", "phase": "running"}],
            "dedicatedV2": [{"resourcePoolId": MANAGED_POOL, "name": "stand-in managed", "phase": "running"}],
        }
        self.queues = {
            POOL: [queue("default"), queue("closed", opened=False)],
            MANAGED_POOL: [queue("root", queueType="Physical", children=[queue("research", 16, 12)])],
        }
        self.jobs, self.logs, self.calls = {}, defaultdict(list), []
        self.faults = defaultdict(list)
        self.before = defaultdict(list)  # by action: functions, of which each call first runs one
        self.refused_logs = set()  # pods
        self.page_limit, self.log_page = 100, 100
        self.lists_labels, self.nests_job, self.clock_skew_s = True, False, 0
        self.stalled, self.release = threading.Event(), threading.Event()
        self._lock = threading.RLock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.daemon_threads = False
        self._server.standin = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.endpoint = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_port}"
        self._thread = threading.Thread(target=self._server.serve_forever, args=(0.01,))

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self.release.set()
        self._server.shutdown()
        self._thread.join()
        self._server.server_close()

    def fail(self, action, how, times=1, **details):
        self.faults[action] += [Fault(how, **details)] * times

    def sent(self, action):
        return [call for call in self.calls if call.action == action]

    def add_job(self, body, pool=POOL, queue="default", status="Running"):
        """Keep a job as the service reads it back, with what the platform adds and what it blanks."""
        job = json.loads(json.dumps(body))
        job_id = "job-" + uuid.uuid4().hex[:12]
        single = "image" in job["jobSpec"]
        pods, cards = [], 0
        for role, spec in {"": job["jobSpec"]}.items() if single else job["jobSpec"].items():
            spec["envs"] = [*spec.get("envs", []), {"name": "AIHC_JOB_NAME", "value": job["name"]}]
            if "imageConfig" in spec:
                spec["imageConfig"]["password"] = ""
            for at in range(spec["replicas"]):
                kind = role.lower() or ("worker" if at else "master")
                name = f"{job['name']}-{kind}-{max(0, at - single)}"
                pods.append({"name": name, "status": "Running", "replicaType": kind, "nodeName": f"node-{len(pods)}"})
                cards += sum(float(each["quantity"]) for each in spec.get("resources", []) if "/" in each["name"])
        for source in job.get("datasources", []):
            if source["type"] == "cfs":
                source["options"] |= {"cfsInstanceId": "", "cfsMountPoint": ""}
        job.pop("queue", None)
        job |= {
            "jobId": job_id,
            "status": status,
            "createdAt": now(),
            "finishedAt": "",
            "jobType": job.get("jobType", "PyTorchJob").lower().removesuffix("job"),
            "resourcePoolId": pool,
            "queueId" if pool == "aihc-serverless" else "queue": queue,
            "labels": [
                *job.get("labels", []),
                {"key": "aijob.cce.baidubce.com/create-from-aihcp-api", "value": "true"},
            ],
            "gpuCount": cards,
            "jobTimeLine": [{"conditionType": "Created", "conditionMessage": "Queued by the stand-in", "time": now()}],
            "pods": pods,
        }
        with self._lock:
            self.jobs[job_id] = job
            for pod in pods:
                self.logs[job_id, pod["name"]].append(f"stand-in log of {pod['name']}")
        return job_id

    def verify(self, method, path, query, headers):
        try:
            scheme, access_key, stamp, seconds, names, signature = headers["Authorization"].split("/")
            expires = datetime.strptime(stamp, TIME_FORMAT).replace(tzinfo=UTC).timestamp() + int(seconds)
        except (AttributeError, ValueError):
            raise Refusal(400, "InvalidHTTPAuthHeader", "The authorization header is invalid.") from None
        if access_key not in self.keys:
            raise Refusal(403, "InvalidAccessKeyId", "The access key does not exist.")
        if time.time() + self.clock_skew_s > expires:
            raise Refusal(400, "RequestExpired", "The request has expired.")
        usual = ("host", "content-length", "content-type", "content-md5")
        present = [name.lower() for name in headers]
        signed = names.split(";") if names else [name for name in present if name in usual or name.startswith("x-bce-")]
        values = {name: (headers[name] or "").strip() for name in signed}
        request = [
            method,
            quote(path),
            "&".join(sorted(f"{quote(key, '')}={quote(value, '')}" for key, value in query.items())),
            "\n".join(sorted(f"{quote(name, '')}:{quote(value, '')}" for name, value in values.items() if value)),
        ]
        key = self.keys[access_key]
        for text in ("/".join((scheme, access_key, stamp, seconds)), "\n".join(request)):
            key = hmac.new(key.encode(), text.encode(), hashlib.sha256).hexdigest()
        if scheme != "bce-auth-v1" or not hmac.compare_digest(key, signature):
            raise Refusal(400, "SignatureDoesNotMatch", "The signature does not match.")

    def answer(self, method, call):
        wanted = ("GET", "version") if call.action in POOL_ACTIONS else ("POST", "x-api-version")
        if call.headers.get(wanted[1]) != "v2":
            raise Refusal(404, "InvalidVersion", "The API version is invalid.")
        if method != wanted[0] or not hasattr(self, f"do_{call.action}"):
            raise Refusal(400, "InvalidURI", "No such call.")
        with self._lock:
            if self.before[call.action]:
                self.before[call.action].pop(0)()
            return json.loads(json.dumps(getattr(self, f"do_{call.action}")(call.query, call.body)))

    def _page(self, items, key, given):
        size = min(int(given.get("pageSize", 10)), self.page_limit)
        start = (int(given.get("pageNumber", 1)) - 1) * size
        return {"totalCount": len(items), key: items[start : start + size]}

    def _job(self, query, body):
        job = self.jobs.get(body.get("jobId"))
        if job is None or job["resourcePoolId"] != query.get("resourcePoolId"):
            raise Refusal(400, "cce.warning.GetAIJobByJobIdFailed", "No such job.")
        if job.get("queueId", job.get("queue")) != query.get("queueID"):
            raise Refusal(403, "AccessDenied", "No permission for this job.")
        return job

    def do_DescribeResourcePools(self, query, body):
        return self._page(self.pools[query["resourcePoolType"]], "resourcePools", query)

    def do_DescribeQueues(self, query, body):
        pool = query.get("resourcePoolId")
        if pool not in self.queues:
            raise Refusal(400, "InvalidParam", "No such pool.")
        if pool.startswith("cce-"):  # self-managed pools ignore paging
            return {"queues": self.queues[pool]}
        return self._page(self.queues[pool], "queues", query)

    def do_CreateJob(self, query, body):
        pool, name = query.get("resourcePoolId"), query.get("queueID")
        if pool == "aihc-serverless":
            trees = [tree for owner, found in self.queues.items() if not owner.startswith("cce-") for tree in found]
            known = [leaf["queueId"] for tree in trees for leaf in tree.get("children") or [tree]]
        else:
            known = [each["queueName"] for each in self.queues.get(pool, []) if pool.startswith("cce-")]
        if name not in known or body.get("queue", name) != name:
            raise Refusal(400, "InvalidParam", f"No queue {name} in pool {pool}.")
        if not all(body.get(key) for key in ("name", "command", "jobSpec")):
            raise Refusal(400, "InvalidParam", "name, command and jobSpec are required.")
        for spec in [body["jobSpec"]] if "image" in body["jobSpec"] else body["jobSpec"].values():
            if type(spec.get("replicas")) is not int or any(type(e["value"]) is not str for e in spec.get("envs", [])):
                raise Refusal(400, "MalformedJSON", "A value has the wrong type.")
        return {"jobId": self.add_job(body, pool, name), "jobName": body["name"]}

    def do_DescribeJobs(self, query, body):
        hidden = ("pods",) if self.lists_labels else ("pods", "labels")
        jobs = [
            {key: value for key, value in job.items() if key not in hidden}
            for job in reversed(self.jobs.values())
            if job["resourcePoolId"] == query.get("resourcePoolId")
            and body.get("queue") in (None, job.get("queueId", job.get("queue")))
            and body.get("status") in (None, job["status"])
            and body.get("keyword", "") in job["name"]
        ]
        return self._page(jobs, "jobs", body)

    def do_DescribeJob(self, query, body):
        job = dict(self._job(query, body))
        detail = {"pods": job.pop("pods")}
        return ({"job": job} if self.nests_job else job) | (detail if body.get("needDetail") else {})

    def do_DescribeJobLogs(self, query, body):
        if body["podName"] in self.refused_logs:
            raise Refusal(400, "InvalidParam", "The pod is gone.")
        lines = self.logs[self._job(query, body)["jobId"], body["podName"]]
        start = int(body.get("marker", 0))
        end = start + self.log_page
        return {"logs": lines[start:end], "nextMarker": str(end) if end < len(lines) else ""}

    def do_DescribeJobEvents(self, query, body):
        job = self._job(query, body)
        event = {"reason": "Scheduled", "message": f"{body.get('podName', job['name'])} was placed", "type": "Normal"}
        return {"events": [event | {"count": 1, "lastTimestamp": job["createdAt"]}], "total": 1}

    do_DescribePodEvents = do_DescribeJobEvents

    def do_DescribeJobNodes(self, query, body):
        job = self._job(query, body)
        return {"jobId": job["jobId"], "nodes": list(dict.fromkeys(pod["nodeName"] for pod in job["pods"]))}

    def do_DescribeJobMetrics(self, query, body):
        job = self._job(query, body)
        if not all(isinstance(body.get(key, ""), str) for key in ("startTime", "endTime", "timeStep")):
            raise Refusal(400, "MalformedJSON", "cannot unmarshal number into a field of type string")
        end = int(body.get("endTime", time.time()))
        times = range(end, int(body.get("startTime", end - 3600)) - 1, -int(body.get("timeStep", 300)))[::-1]
        level = {"GpuUsage": 90, "GpuMemoryUsage": 70, "CpuUsage": 30, "MemoryUsage": 40}.get(body["metricType"])
        pods = [] if level is None else job["pods"]
        series = [[{"time": at, "value": str(level - 9 * row + at % 7)} for at in times] for row in range(len(pods))]
        return {"metrics": [{"podName": pod["name"], "metrics": each} for pod, each in zip(pods, series, strict=True)]}

    def do_ModifyJob(self, query, body):
        job = self._job(query, body)
        if job["status"] != "Created" or body.get("priority") not in ("low", "normal", "high"):
            raise Refusal(400, "InvalidParam", "Only a queued job's priority can be changed.")
        job["priority"] = body["priority"]
        return {"jobId": body["jobId"]}

    def do_StopJob(self, query, body):
        self._job(query, body).update(status="ManualTermination", finishedAt=now())
        return {"jobId": body["jobId"]}

    def do_DeleteJob(self, query, body):
        del self.jobs[self._job(query, body)["jobId"]]
        return {"jobId": body["jobId"]}


class Handler(BaseHTTPRequestHandler):
    timeout = 5

    def do_GET(self):
        standin, url = self.server.standin, urlsplit(self.path)
        query = dict(parse_qsl(url.query, keep_blank_values=True))
        content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        call = Call(query.get("action", ""), query, json.loads(content or "{}"), headers)
        standin.calls.append(call)
        self.request_id = f"request-{len(standin.calls)}"
        try:
            standin.verify(self.command, url.path, query, self.headers)
            fault = standin.faults[call.action].pop(0) if standin.faults[call.action] else None
            fault = None if fault and fault.how == "none" else fault
            reply = standin.answer(self.command, call) if fault is None or fault.accept else {}
            if fault is None:
                self.send_json(200, reply)
            else:
                self.misbehave(fault, standin)
        except Refusal as refusal:
            self.send_json(refusal.status, {"code": refusal.code, "message": refusal.message})

    do_POST = do_GET

    def handle(self):
        try:
            super().handle()
        except OSError:  # the client gave up
            self.close_connection = True

    def misbehave(self, fault, standin):
        if fault.how == "error":
            raise Refusal(fault.status, fault.code, fault.message)
        if fault.how == "reply":
            content = json.dumps(fault.reply | {"requestId": self.request_id}).encode()
            self.send(fault.status, content, **fault.headers or {})
        elif fault.how == "cut":
            self.send(200, b'{"logs": ["half', **{"Content-Length": 1000})
        elif fault.how == "html":
            self.send(fault.status, b"<html><body><h1>Bad Gateway</h1></body></html>", "text/html")
        elif fault.how == "empty":
            self.send(fault.status, b"")
        elif fault.how == "redirect":
            self.send(307, b"", Location=standin.endpoint + self.path)
        elif fault.how == "drop":
            self.connection.shutdown(socket.SHUT_RDWR)
        elif fault.how == "trickle":
            self.send_response(200)
            self.end_headers()
            while not standin.release.wait(0.02):
                self.wfile.write(b" ")
        else:
            standin.stalled.set()
            standin.release.wait()

    def send_json(self, status, reply):
        self.send(status, json.dumps(reply | {"requestId": self.request_id}).encode())

    def send(self, status, content, kind="application/json", **headers):
        self.send_response(status)
        usual = {"Content-Type": kind, "Content-Length": len(content), "x-bce-request-id": self.request_id}
        for name, value in (usual | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


if __name__ == "__main__":
    with StandIn() as running:
        variables = (
            f"AIHC_ENDPOINT={running.endpoint} BCE_ACCESS_KEY_ID={ACCESS_KEY} BCE_SECRET_ACCESS_KEY={SECRET_KEY}"
        )
        print(f"export {variables}", flush=True)
        running.release.wait()

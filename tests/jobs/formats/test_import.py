import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from rankscope.errors import InputError
from rankscope.jobs.checks.validation import validate
from rankscope.jobs.formats import documents, exporting
from rankscope.jobs.formats.importing import TEMPLATES, import_file, import_text, template
from rankscope.jobs.formats.recognise import recognises
from rankscope.jobs.spec.model import Target
from tests.jobs.samples import FULL, PASSWORD, PLAIN, body, imported


def keys(result, kind):
    return {note.key for note in result.notes if note.kind == kind}


def errors(job):
    return [job.wire_name(problem.place) for problem in validate(job) if problem.level == "error"]


@pytest.mark.parametrize(
    ("number", "expected"),
    [(1, [[]]), (2, [["command"]]), (3, [["queue"]]), (4, [[]]), (5, [[]]), (6, [["command"], ["command"], []])],
)
def test_real_files_import(shared_data, number, expected):
    (path,) = (shared_data / "aihc").glob(f"0{number}_*.json")
    found = import_file(path)
    assert recognises(path)
    assert [errors(each.job) for each in found] == expected
    assert not any(keys(each, "unreadable") for each in found)


def test_no_other_real_file_is_taken_for_a_job(shared_data):
    others = [path for path in shared_data.rglob("*") if path.is_file() and path.parent.name != "aihc"]
    assert others
    assert [path for path in others if recognises(path)] == []


def test_a_v2_body_comes_back_unchanged():
    result = imported(FULL)
    assert (result.job.body(), result.notes) == (FULL, ())


def test_v1():
    result = imported(
        {
            "name": "old",
            "jobFramework": "pytorch",
            "jobSpec": {"command": "run", "image": "a:1", "replicas": 4, "privileged": True},
            "codeSource": {"bosTemporaryToken": PASSWORD},
            "labels": [{"key": "aijob.cce.baidubce.com/ai-user-id", "value": "1"}, {"key": "k", "value": "v"}],
            "dataSources": [
                {"type": "hostPath", "sourcePath": "/a", "mountPath": "/b", "options": {"readOnly": "true"}}
            ],
            "faultTolerance": True,
            "faultToleranceConfig": {
                "enabledHangDetection": True,
                "hangDetectionTimeoutMinutes": 5,
                "faultToleranceLimit": 2,
                "customFaultTolerancePattern": ["a,b", "c"],
            },
            "tensorboardConfig": {"enableTensorboard": True, "logPath": "/b"},
        }
    )
    sent = result.job.body()
    assert (sent["queue"], sent["jobType"], sent["command"]) == ("default", "PyTorchJob", "run")
    assert sent["jobSpec"] == {"image": "a:1", "replicas": 4, "resources": [], "envs": [], "enableRDMA": False}
    assert sent["labels"] == [{"key": "k", "value": "v"}]
    assert (sent["datasources"][0]["type"], sent["datasources"][0]["options"]) == ("hostpath", {"readOnly": True})
    assert sent["faultToleranceArgs"] == (
        "--enable-hang-detection=true --hang-detection-log-timeout-minutes=5 "
        "--custom-log-patterns=a,b --custom-log-patterns=c"
    )
    assert sent["tensorboardConfig"] == {"enable": True, "logPath": "/b"}
    assert keys(result, "dropped") == {"jobSpec.privileged", "codeSource", "faultToleranceConfig.faultToleranceLimit"}
    assert PASSWORD not in repr(result)


def test_console_roles_are_added_up_and_their_differences_reported():
    master = {
        "replicas": 1,
        "image": "a",
        "tag": "1",
        "resource": {"cpu": 4, "rdma/hca": 1},
        "env": {"AIHC_X": "", "A": 1},
    }
    result = imported(
        {
            "name": "console",
            "workloadType": "PytorchJob",
            "jobSpec": {"Worker": master | {"replicas": 3, "tag": "2"}, "Master": master | {"command": "run"}},
            "labels": {"team": "nlp"},
            "imagePullSecretUsername": "robot",
            "imagePullSecretPassword": PASSWORD,
            "hostNetwork": True,
            "oversell": True,
        }
    )
    assert result.job.command == "run"
    assert result.job.body()["jobSpec"] == {
        "image": "a:1",
        "replicas": 4,
        "imageConfig": {"username": "robot", "password": PASSWORD},
        "resources": [{"name": "cpu", "quantity": 4}],
        "envs": [{"name": "A", "value": "1"}],
        "enableRDMA": True,
        "hostNetwork": True,
    }
    assert keys(result, "dropped") == {"jobSpec.Worker.image", "oversell"}


def test_roles_of_tensorflow_and_ray_are_kept():
    spec = PLAIN["jobSpec"]
    for job_type, roles in (
        ("TFJob", {"Chief": spec, "PS": spec}),
        ("RayJob", {"Head": spec | {"replicas": 1, "command": "ray start"}, "small": spec}),
    ):
        written = body(jobType=job_type, jobSpec=roles)
        job = imported(written).job
        assert (job.body(), errors(job)) == (written, [])


def test_the_flat_lower_case_output_of_the_aihc_tool():
    (result,) = import_text(
        """
openapigetjobresponseresult:
  jobid: pytorchjob-1
  status: Created
  name: flat
  resourcepoolid: cce-1
  jobframework: pytorch
  command: run
  image: a:1
  replicas: 2
  enablerdma: true
  enablefaulttolerance: true
""",
        "job.yaml",
    )
    assert (result.job.target, result.job.fault_tolerance) == (Target("cce-1", "default"), True)
    assert (result.job.roles[0].replicas, result.job.roles[0].enable_rdma, keys(result, "dropped")) == (2, True, set())


@pytest.mark.parametrize(
    "wrapped",
    [
        [PLAIN],
        {"jobs": [PLAIN]},
        {"job": PLAIN},
        {"result": PLAIN},
        {"taskParams": PLAIN},
        {"taskParams": json.dumps(PLAIN)},
        {"taskTemplates": [{"name": "train", "spec": {key: PLAIN[key] for key in PLAIN if key != "name"}}]},
    ],
)
@pytest.mark.parametrize("dump", [json.dumps, yaml.safe_dump])
def test_wrappers(wrapped, dump, tmp_path):
    path = tmp_path / "job.txt"
    path.write_text(dump(wrapped))
    assert recognises(path)
    assert [each.job.body() for each in import_file(path)] == [PLAIN]


def test_each_of_several_jobs_is_offered_with_the_wrappers_pool():
    tree = {"resourcePoolId": "cce-1", "note": "x", "jobs": [PLAIN, {"kind": "Service"}, body(name="second")]}
    found = import_text(json.dumps(tree), "jobs.json")
    assert [(each.job.name, each.job.pool) for each in found] == [("train", "cce-1"), ("second", "cce-1")]
    assert keys(found[0], "dropped") == {"note", "jobs[1]"}
    assert len(import_text(yaml.safe_dump_all([PLAIN, PLAIN]), "jobs.yaml")) == 2


def test_values_stay_as_they_were_written():
    text = "name: 2024\njobSpec:\n  envs: {A: 1.10, B: off, C: 0755, D: 12:30, E: 2026-01-01, F: 0, G: }"
    job = import_text(text, "job.yaml")[0].job
    assert job.name == "2024"
    assert [env.value for env in job.roles[0].envs] == ["1.10", "off", "0755", "12:30", "2026-01-01", "0", ""]


def test_yaml_anchors_and_merges():
    text = "jobType: TFJob\njobSpec:\n  Chief: &pod {image: 'a:1', replicas: 1}\n  Worker: {<<: *pod, replicas: 3}"
    roles = import_text(text, "job.yaml")[0].job.roles
    assert [(role.name, role.image, role.replicas) for role in roles] == [("Chief", "a:1", 1), ("Worker", "a:1", 3)]


def test_unknown_mount_options_are_sent_on():
    source = {"type": "rapidfs", "name": "r", "mountPath": "/r", "options": {"shards": 4, "warm": True, "id": "07"}}
    assert imported(body(datasources=[source])).job.body()["datasources"] == [source]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("suffix", [".json", ".yaml"])
def test_files_as_windows_saves_them(tmp_path, encoding, suffix):
    job = imported(body(command="echo 训练\necho done\n")).job
    path = tmp_path / f"job{suffix}"
    exporting.save_job(job, path)
    path.write_text(path.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    assert recognises(path)
    assert import_file(path)[0].job == job


@pytest.mark.parametrize(
    ("spec", "key"),
    [
        ({"replicas": "two"}, "jobSpec.replicas"),
        ({"replicas": 1.5}, "jobSpec.replicas"),
        ({"replicas": True}, "jobSpec.replicas"),
        ({"resources": [{"name": "memory", "quantity": "64Gi"}]}, "jobSpec.resources[0].quantity"),
        ({"resources": [{"name": "cpu", "quantity": float("nan")}]}, "jobSpec.resources[0].quantity"),
        ({"enableRDMA": "maybe"}, "jobSpec.enableRDMA"),
        ({"envs": ["A"]}, "jobSpec.envs[0]"),
    ],
)
def test_a_value_of_the_wrong_kind_is_reported(spec, key):
    assert keys(imported(body(spec=spec)), "unreadable") == {key}


def test_a_job_copied_from_markdown():
    assert import_text(f"```json\n{json.dumps(PLAIN)}\n```\n", "Clipboard")[0].job.body() == PLAIN


def wrapped_in_strings():
    """Each string is within the limit of depth; together they are not."""
    tree = PLAIN
    for level in range(60):
        tree = {"job": tree if level % 20 else json.dumps(tree)}
    return json.dumps(tree)


BOMB = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        pytest.param("", "no AIHC job", id="empty"),
        pytest.param('{"model_type": "llama"}', "no AIHC job", id="other"),
        pytest.param(f'{{"jobSpec": {{\n"password": "{PASSWORD}" "', "line 2", id="json"),
        pytest.param(f"jobSpec:\n  password: {PASSWORD}: x", "line 2", id="yaml"),
        pytest.param(f"jobSpec:\n  password: !{PASSWORD}", "in quotes", id="tag"),
        pytest.param("jobSpec: {}\nname: {{x}}", "in quotes", id="braces"),
        pytest.param('{"jobSpec": {}, "name": "a", "name": "b"}', "given twice", id="twice"),
        pytest.param('{"jobSpec": {}, "name": "\\ud800"}', "not text", id="surrogate"),
        pytest.param(json.dumps({"rankscopeJob": 2, "job": PLAIN}), "newer version", id="newer"),
        pytest.param("[" * 100_000, "levels deep", id="deep json"),
        pytest.param("a: " + "[" * 50 + "]" * 50, "levels deep", id="deep yaml"),
        pytest.param("a: " + "[" * 100_000, "levels deep|nesting depth", id="very deep yaml"),
        pytest.param("a: &a [*a]", "no earlier anchor", id="cycle"),
        pytest.param(BOMB, "too large", id="aliases"),
        pytest.param(wrapped_in_strings(), "levels deep", id="deep through strings"),
        pytest.param(json.dumps(body(command="x" * documents.MAX_JOB_CHARACTERS)), "job is too large", id="long job"),
        pytest.param(json.dumps(body(labels=[1] * documents.MAX_JOB_VALUES)), "job is too large", id="wide job"),
        pytest.param('{"jobSpec": {},\n}', "comma", id="trailing comma"),
        pytest.param('// mine\n{"jobSpec": {}}', "line 1.*no comments", id="comment"),
        pytest.param("{'jobSpec': {}}", "double quotes", id="single quotes"),
        pytest.param("jobSpec:\n\timage: a:1", "line 2.*not tabs", id="tab"),
        pytest.param("jobSpec:\n\u00a0 image: a:1", "line 2.*no-break", id="web indent"),
        pytest.param("name:\u00a0a\njobSpec: {}", "no-break", id="web space"),
        pytest.param(" " * (documents.MAX_BYTES + 1), "too large", id="size"),
    ],
)
def test_unusable_text(text, message):
    with pytest.raises(InputError, match=message) as caught:
        import_text(text, "job")
    assert PASSWORD not in str(caught.value)


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("plan.yaml", "tasks:\n- {name: a, command: run, queue: q, jobType: x}", False),
        ("config.json", '{"model_type": "llama", "task_params": {"a": 1}}', False),
        ("requests.jsonl", '{"timestamp": 0, "job_type": "chat"}\n{"timestamp": 1, "job_type": "chat"}', False),
        ("trace.json", '{"traceEvents": [{"args": {"jobSpec": 1}}', False),
        ("ci.yml", "jobs:\n  build: {name: a, image: b}", False),
        ("steps.csv", "jobSpec: {}", False),
        ("damaged.json", '{"name": "a", "jobSpec": {"image": ', True),
    ],
)
def test_recognising(tmp_path, name, text, expected):
    (tmp_path / name).write_text(text)
    assert recognises(tmp_path / name) is expected
    assert not recognises(tmp_path)
    assert not recognises(tmp_path / "absent.json")


@pytest.mark.parametrize("name", TEMPLATES)
def test_templates_are_valid_and_warn_only_of_what_the_user_must_fill_in(name):
    problems = validate(template(name))
    assert {problem.level for problem in problems} == {"warning"}
    assert {problem.place[-1] for problem in problems} == {"image", "name"}


def places(tree, path=()):
    yield path
    if isinstance(tree, dict | list):
        for key, inner in tree.items() if isinstance(tree, dict) else enumerate(tree):
            yield from places(inner, (*path, key))


def at(tree, path):
    return at(tree[path[0]], path[1:]) if path else tree


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["name", "a", "Master"]), inner),
    max_leaves=5,
)


@given(st.lists(st.tuples(st.sampled_from(list(places(FULL))[1:]), JUNK), min_size=1, max_size=8))
def test_any_value_anywhere_imports_and_validates(changes):
    tree = body(FULL)
    for path, junk in sorted(changes, key=lambda change: -len(change[0])):
        at(tree, path[:-1])[path[-1]] = junk
    job = imported(tree).job
    assert all(isinstance(job.wire_name(problem.place), str) for problem in validate(job))
    assert json.loads(exporting.body_text(job))["name"] == job.name


@pytest.mark.parametrize("path", [path for path in places(FULL) if isinstance(at(FULL, path), dict)])
def test_an_unknown_key_is_never_dropped_silently(path):
    tree = body(FULL)
    at(tree, path)["surprise"] = "x"
    result = imported(tree)
    assert "surprise" in json.dumps(result.job.body()) or any("surprise" in key for key in keys(result, "dropped"))

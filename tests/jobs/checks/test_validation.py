import json
import re

import pytest

from rankscope.errors import InputError
from rankscope.jobs.checks.validation import validate
from rankscope.jobs.formats import variables
from rankscope.jobs.formats.from_strategy import job_for
from rankscope.jobs.spec import tolerance
from rankscope.jobs.spec.model import Env
from rankscope.strategy import Strategy
from tests.jobs.samples import FULL, PLAIN, job
from tests.jobs.standin import A800

SPEC = PLAIN["jobSpec"]
ALERTS = FULL["alertConfig"]


def found(job):
    return [(problem.level, job.wire_name(problem.place)) for problem in validate(job)]


def mount(kind, **fields):
    return {"datasources": [{"type": kind, "mountPath": "/mnt", **fields}]}


def cards(quantity, name=A800):
    return {"spec": {"resources": [{"name": name, "quantity": quantity}]}}


def test_a_good_job_has_no_problems():
    assert found(job()) == []


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"name": " "}, "name"),
        ({"queue": ""}, "queue"),
        ({"command": "\n"}, "command"),
        ({"jobType": "SparkJob"}, "jobType"),
        ({"priority": "urgent"}, "priority"),
        ({"retentionPeriod": "2w"}, "retentionPeriod"),
        ({"visibleScope": 2}, "visibleScope"),
        ({"preInitCommand": "x"}, "preInitCommand"),
        ({"spec": {"image": "images.test:5000/train"}}, "jobSpec.image"),
        ({"spec": {"replicas": 0}}, "jobSpec.replicas"),
        ({"spec": {"replicas": None}}, "jobSpec.replicas"),
        ({"spec": {"imageConfig": {"username": "robot"}}}, "jobSpec.imageConfig.password"),
        ({"spec": {"envs": [{"name": "", "value": "x"}]}}, "jobSpec.envs[0].name"),
        (cards(-1), "jobSpec.resources[0].quantity"),
        (cards(0.5), "jobSpec.enableRDMA"),
        (cards(4) | {"enableBccl": True}, "enableBccl"),
        (mount("pfs"), "datasources[0].name"),
        (mount("hostpath"), "datasources[0].sourcePath"),
        (mount("bos"), "datasources[0].sourcePath"),
        (mount("cfs"), "datasources[0].options.cfsInstanceId"),
        (mount("public_dataset"), "datasources[0].id"),
        (mount("emptydir", options={"medium": "SSD"}), "datasources[0].options.medium"),
        (mount("emptydir", mountPath=""), "datasources[0].mountPath"),
        ({"jobType": "MPIJob", "faultTolerance": True}, "faultTolerance"),
        ({"faultToleranceArgs": "--max-num-of-unconditional-retry=4"}, f"faultToleranceArgs.{tolerance.RETRIES}"),
        ({"alertConfig": ALERTS | {"notifyRuleId": ""}}, "alertConfig.notifyRuleId"),
        ({"jobType": "TFJob", "alertConfig": ALERTS | {"alertItems": ["jobHang"]}}, "alertConfig.alertItems"),
        ({"jobType": "TFJob", "jobSpec": {"Boss": SPEC}}, "jobSpec.Boss.name"),
        ({"jobType": "RayJob", "jobSpec": {"Worker": SPEC}}, "jobSpec.Worker.name"),
        ({"jobType": "RayJob", "jobSpec": {"Head": SPEC | {"command": "x"}}}, "jobSpec.Head.replicas"),
        ({"jobType": "RayJob", "jobSpec": {"Head": SPEC | {"replicas": 1}}}, "jobSpec.Head.command"),
    ],
)
def test_a_documented_rule_is_an_error(changes, field):
    assert [name for level, name in found(job(**changes)) if level == "error"] == [field]


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"name": "My_Job"}, "name"),
        ({"name": "a" * 51}, "name"),
        ({"labels": [{"key": "team", "value": "two words"}]}, "labels[0].value"),
        ({"command": "a\r\nb"}, "command"),
        ({"command": "a \\ \n b"}, "command"),
        ({"spec": {"envs": [{"name": "WORLD_SIZE", "value": "16"}]}}, "jobSpec.envs[0].name"),
        ({"spec": {"enableRDMA": False}}, "jobSpec.enableRDMA"),
        (cards(16), "jobSpec.resources[0].quantity"),
        (cards(8, "acme.test/tpu"), "jobSpec.resources[0].name"),
        (mount("lustre"), "datasources[0].type"),
        ({"faultTolerance": True, "faultToleranceArgs": "--new=1"}, "faultToleranceArgs.other"),
    ],
)
def test_an_undocumented_limit_only_warns(changes, field):
    assert found(job(**changes)) == [("warning", field)]


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("torchrun --nproc_per_node=$WORLD_SIZE a.py", "as a card count"),
        ('python a.py --world-size "${WORLD_SIZE}"', "as a card count"),
        ("deepspeed --num_gpus $WORLD_SIZE a.py", "as a card count"),
        ("NUM_GPUS=$WORLD_SIZE", "as a card count"),
        ("D=$(( ${WORLD_SIZE} / 8 ))", "as a card count"),
        ("WORLD_SIZE=$((8 * 2))\ntorchrun --nnodes $WORLD_SIZE", "then passes it"),
        ("torchrun --nnodes 4 a.py", "expects 4 nodes"),
        ("N=4\ntorchrun --nproc-per-node $N a.py", "starts 4 processes"),
        ("a --tensor-model-parallel-size 8 --pipeline-model-parallel-size=4", "TP 8 × PP 4 needs 32 cards"),
        ("T=${T:-3}\na --tensor-model-parallel-size ${T}", "TP 3 = 3 does not divide"),
        ("a --tensor-parallel-size 2 --data-parallel-size 4", "TP 2 × DP 4 needs 8 cards"),
        ("export TP=2 CP=2 DP_SIZE=4 PP=2; bash a.sh", "needs 32 cards"),
    ],
)
def test_a_command_that_disagrees_with_the_cards(command, words):
    (problem,) = validate(job(command=command))
    assert problem.level == "warning"
    assert words in problem.text


@pytest.mark.parametrize(
    "command",
    [
        "torchrun --nnodes $WORLD_SIZE --nproc_per_node $NPROC_PER_NODE a.py",
        "NNODES=$WORLD_SIZE\nWORLD_SIZE=$((8 * NNODES))\ntorchrun --nnodes $NNODES a.py --world-size $WORLD_SIZE",
        "GPUS=$((WORLD_SIZE * 8)); a --world-size $((WORLD_SIZE * NPROC_PER_NODE)) --out /mnt/$WORLD_SIZE/log",
        "# torchrun --nproc_per_node $WORLD_SIZE --tp 5\necho '************ start ************'",
        "a --tensor-model-parallel-size 4 --pipeline-model-parallel-size $WORLD_SIZE",
        "a --tensor-model-parallel-size $(cat tp) --data-parallel-size 2 --expert-tensor-parallel-size 3",
    ],
)
def test_a_sound_command_is_left_alone(command):
    assert validate(job(command=command)) == []


@pytest.mark.parametrize("kind", ["dataset", "public_dataset"])
def test_a_dataset_given_by_name_alone_is_only_warned_of(kind):
    assert found(job(**mount(kind, name="c4"))) == [("warning", "datasources[0].id")]


def test_a_profile_that_would_go_with_the_pod_is_warned_of():
    assert found(job(command="a --profile --profile-save-path /tmp/p")) == [("warning", "command")]
    assert validate(job(command="a --profile --profile-save-path $OUT/p")) == []


def flag(command, name):
    return int(given[1]) if (given := re.search(rf"{name}[ =](\d+)", command)) else 1


def test_every_recorded_strategy_becomes_a_job_of_its_size(shared_data):
    for case in json.loads((shared_data / "strategy-groups.json").read_text()):
        made, _ = job_for(Strategy.from_dict(case))
        assert made.cards == case["world_size"]
        assert [problem for problem in validate(made) if problem.place[-1] not in ("image", "name")] == []
        assert flag(made.command, r"(?:--tensor-(?:model-)?parallel-size|--tp)") == case["tp"]
        assert flag(made.command, r"(?:DP|--data-parallel-size|--dp)") == case["dp"]


@pytest.mark.parametrize(
    ("settings", "shape", "flags"),
    [
        ({"tp": 4, "dp": 3}, (3, 4), ["--tensor-model-parallel-size 4", "DP=3"]),
        ({"tp": 16, "pp": 2}, (4, 8), ["--pipeline-model-parallel-size 2"]),
        (
            {"tp": 2, "cp": 2, "dp": 2, "ep": 4, "etp": 1},
            (1, 8),
            ["--context-parallel-size 2", "--expert-model-parallel-size 4", "--expert-tensor-parallel-size 1"],
        ),
        ({"algorithm": "megatron-lm(tp-cp-pp-ep-dp)", "dp": 2}, (1, 2), ["--use-tp-pp-dp-mapping"]),
        (
            {
                "algorithm": "mindspeed(tp-cp-ep-dp-pp)",
                "cp": 8,
                "mindspeed": {"cp_algo": "hybrid_cp_algo", "ulysses_degree": 2, "win_size": 2},
            },
            (1, 8),
            ["--context-parallel-algo hybrid_cp_algo", "--ulysses-degree-in-cp 2", "--cp-window-size 2"],
        ),
        ({"algorithm": "vllm(tp-pp-dp-ep)", "tp": 8, "dp": 2, "ep": 16}, (2, 8), ["--enable-expert", "--nnodes"]),
        ({"algorithm": "mindie-llm(tp-dp-ep-pp-moetp)", "tp": 8, "ep": 4, "moe_tp": 2}, (1, 8), ["--moe_ep 4"]),
    ],
)
def test_a_strategy_sets_replicas_cards_and_flags(settings, shape, flags):
    made, _ = job_for(Strategy(**settings), job(queue="research"))
    role = made.roles[0]
    assert (role.replicas, role.cards, made.queue) == (*shape, "research")
    assert [each for each in flags if each not in made.command] == []
    resized = made.but(roles=(role.but(replicas=role.replicas * 2),))
    assert ("warning", "jobSpec.replicas") in found(resized)


def test_editing_one_tolerance_flag_keeps_the_others():
    args = "--new-flag 3 --enable-replace --custom-log-patterns=a=b --custom-log-patterns=c"
    assert tolerance.is_on(args, tolerance.REPLACE)
    assert tolerance.values(args, tolerance.PATTERNS) == ["a=b", "c"]
    edited = tolerance.with_values(args, tolerance.REPLACE, ["false"])
    assert edited == args.replace("replace", "replace=false")
    assert tolerance.unknown(edited) == "--new-flag 3"


@pytest.mark.parametrize(
    ("command", "words"),
    [("cd /mnt\nrun\u00a0--fast", "Line 2"), ("echo a\n" * 20_000, "128 KB")],
    ids=["space", "long"],
)
def test_a_script_that_the_shell_would_not_run_as_it_looks(command, words):
    (problem,) = validate(job(command=command))
    assert (problem.level, words in problem.text) == ("warning", True)


def test_a_huge_dotenv_block_is_refused():
    with pytest.raises(InputError, match="too large"):
        variables.parse_dotenv("A=1\n" * (variables.MAX_LINES + 1))


def test_a_dotenv_block():
    pasted = variables.parse_dotenv('\ufeff# note\r\nexport A=1.10\r\n\r\nB="two words" # why\r\nC=${HOME}/x\r\nD=\r\n')
    merged = variables.merged((Env(name="B", value="old"), Env(name="Z", value="z")), pasted)
    assert [(env.name, env.value) for env in merged] == [
        ("B", "two words"),
        ("Z", "z"),
        ("A", "1.10"),
        ("C", "${HOME}/x"),
        ("D", ""),
    ]
    with pytest.raises(InputError, match="Line 3 "):
        variables.parse_dotenv("A=1\n\nnot a setting\n")

"""What release b7d88a1 stored still opens whole.

That release wrote every file in b7d88a1/ but plan.yaml, which it ran to write the journal. Only the folder of the
journal's logs was renamed afterwards.
"""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from rankscope.folders import config_folder
from rankscope.jobs.drafts import DraftStore
from rankscope.jobs.formats.importing import import_file
from rankscope.jobs.service import account
from rankscope.jobs.service.submitting import Ticket
from rankscope.jobs.spec import model
from rankscope.scheduling.plans.journal import JournalEntry
from rankscope.scheduling.plans.plan import Plan, PlanTask
from rankscope.scheduling.plans.reading import read_plan
from rankscope.scheduling.plans.runner import PlanRun
from rankscope.strategy import Strategy
from rankscope.workspace.settings import SettingsStore
from tests.scheduling.support import posix

FILES = Path(__file__).with_name("b7d88a1")
HEAD = model.Role(
    name="Head",
    image="images.test/train:1.0",
    image_config=model.Registry(username="robot"),
    resources=(model.Resource(name="cpu", quantity=1.5),),
    envs=(model.Env(name="OUT", value="/mnt/out"), model.Env(name="HF_TOKEN", value="********")),
    host_network=False,
    command="ray start --head",
)
WORKER = model.Role(
    name="Worker",
    image="images.test/train:1.1",
    replicas=3,
    resources=(model.Resource(name="baidu.com/a800_80g_cgpu", quantity=8),),
    enable_rdma=True,
)
PFS = model.MountOptions(read_only=True, pfs_l2_mount_target_id=("mt-1",))
MEMORY = model.MountOptions(medium="Memory", size_limit=10, other='{"shards": 4}')
JOB = model.Job(
    name="训练-1",
    queue="aihcq-1",
    job_type="RayJob",
    command="cd /mnt\npython train.py\n",
    roles=(HEAD, WORKER),
    priority="high",
    labels=(model.Label(key="team", value="nlp"),),
    datasources=(
        model.Datasource(type="pfs", name="pfs-1", source_path="/data", mount_path="/mnt", options=PFS),
        model.Datasource(type="emptydir", name="shm", mount_path="/dev/shm", options=MEMORY),
    ),
    enable_bccl=True,
    fault_tolerance=True,
    fault_tolerance_args="--enable-hang-detection=true",
    tensorboard_config=model.Tensorboard(enable=True, log_path="/mnt/tb"),
    alert_config=model.Alerts(
        instance_id="prom-1", notify_rule_id="notify-1", alert_items=("jobFailed",), duration="5m"
    ),
    retention_period="7d",
    visible_scope=0,
    pre_init_command="pip list",
    advanced_settings=model.RaySettings(runtime_env='{"pip": []}', submitter_backoff_limit=2),
    pool="aihc-1",
    managed_pool=True,
)


def install(name):
    shutil.copy(FILES / name, config_folder())


def test_settings():
    install("settings.json")
    store = SettingsStore()
    settings, before = store.settings, ["/profiles/before/rank0", "/profiles/before/rank1"]
    assert (store.problem, settings.theme, settings.language, settings.threshold) == ("", "light", "zh_CN", 0.05)
    layout = settings.layout
    assert (layout.geometry, layout.data_manager_width, layout.data_manager_shown) == ("AdnQywADAAA=", 310, False)
    newer, older = settings.recent
    assert (newer.paths, newer.baseline) == (["/profiles/训练 after"], before)
    assert Strategy.from_dict(newer.strategy) == Strategy(tp=4, dp=2, pp=3, ep=8, etp=1)
    assert (older.paths, older.baseline, older.strategy) == (before, [], None)


def test_connection(monkeypatch):
    monkeypatch.delenv(account.ENDPOINT_VARIABLE, raising=False)
    install("aihc.json")
    assert account.saved_endpoint() == "https://aihc.example:8443"


def test_draft():
    install("job-draft.json")
    draft = DraftStore().load()
    assert draft.job.model_dump() == JOB.model_dump()
    target = model.Target("aihc-1", "aihcq-1", managed=True)
    assert draft.unsettled == (Ticket("0123abcd", "训练-0", target, "https://aihc.example:8443"),)


@pytest.mark.parametrize("name", ["job.json", "job.yaml"])
def test_saved_job(name):
    (saved,) = import_file(FILES / name)
    assert saved.job.model_dump() == JOB.model_dump()
    assert (saved.native, saved.notes) == (True, ())


def test_strategies():
    hybrid = {"cp_algo": "hybrid_cp_algo", "ulysses_degree": 2, "win_size": 2}
    assert list(map(Strategy.from_dict, json.loads((FILES / "strategies.json").read_bytes()))) == [
        Strategy("mindspeed(tp-cp-ep-dp-pp)", tp=2, cp=8, dp=3, pp=4, ep=6, mindspeed=hybrid),
        Strategy(tp=4, dp=2, pp=3, ep=8, etp=1),
        Strategy("mindie-llm(tp-dp-ep-pp-moetp)", tp=8, ep=4, moe_tp=2),
    ]


def test_saved_plan():
    plan = read_plan(FILES / "saved-plan.yaml")
    assert (plan.name, [task.cost for task in plan.tasks]) == ("tiny-smooth", [512, 128, 192, 512])
    locks = ("model.layers.0.mlp.up_proj", "model.layers.0.mlp.down_proj")
    first = PlanTask("0.mlp.up_proj", "smooth --layer 0 " + " ".join(locks), locks, new_wave=True, cost=512)
    assert replace(plan.tasks[0], line=0) == first
    assert [len(wave.tasks) for wave in plan.schedule((), id).waves] == [2, 2]


@posix
def test_typed_plan():
    tasks = (
        PlanTask("calibrate", ("echo", "calibrated"), ("model",), 3, env={"SAMPLES": "128"}, cost=2.5, line=8),
        PlanTask("check", "exit 3", parallel=False, new_wave=True, workdir="usr", timeout_s=60, line=9),
        PlanTask("pack", "echo packed", ("model", "out/packed"), line=10),
    )
    path, env = FILES / "plan.yaml", {"MODE": "fast", "CUDA_VISIBLE_DEVICES": ""}
    assert read_plan(path) == Plan(path, "Pack", tasks, (2, 3), 2, Path("/"), env)


@posix
def test_a_journal_still_resumes():
    run = PlanRun(read_plan(FILES / "plan.yaml"), (2, 3))
    run.journal.folder.mkdir(parents=True)
    shutil.copy(FILES / "journal.jsonl", run.journal.folder)
    logs = "/logs/plan-1d6ad799/20261227-062944-9diurx8t"
    assert [replace(entry, fingerprint="") for entry in run.journal.read().values()] == [
        JournalEntry("calibrate", "", "done", 0, [2, 3], 0.012, f"{logs}/001-calibrate.log"),
        JournalEntry("check", "", "failed", 3, [2], 0.009, f"{logs}/002-check.log", "exit status 3"),
    ]
    run.skip_finished()
    assert run.resumed == {0}

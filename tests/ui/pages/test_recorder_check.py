from rankscope.jobs.spec import catalogue
from rankscope.jobs.spec.model import Datasource, Env, Job, Resource, Role
from rankscope.ui.pages.jobs.recorder_check import RecorderCheck
from tests.jobs.fixtures import isolated
from tests.jobs.page import drive, make_page

__all__ = ["drive", "isolated", "make_page"]

STORAGE = (Datasource(type="pfs", name="pfs-1", mount_path="/mnt/work/"),)


def tick(drive, accelerator, envs=(), storage=STORAGE):
    role = Role(resources=(Resource(name=accelerator, quantity=8),), envs=envs)
    drive.load(Job(name="run", roles=(role,), datasources=storage))
    check = drive.form.findChild(RecorderCheck)
    check.box.click()
    drive.settle()
    return check


def variables(drive):
    return {env["name"]: env["value"] for env in drive.shown_body()["jobSpec"]["envs"]}


def test_one_tick_sends_the_dumps_to_the_jobs_storage_and_another_undoes_it(drive):
    check = tick(drive, catalogue.A800, (Env(name="A", value="1"),))
    assert variables(drive) == {
        "A": "1",
        "TORCH_NCCL_TRACE_BUFFER_SIZE": "2000",
        "TORCH_NCCL_DUMP_ON_TIMEOUT": "1",
        "TORCH_NCCL_DEBUG_INFO_TEMP_FILE": "/mnt/work/run_trace_rank_",
    }
    assert check.note.isHidden()
    check.box.click()
    drive.settle()
    assert variables(drive) == {"A": "1"}


def test_ascend_gets_hccls_variables_and_keeps_the_users_size(drive):
    check = tick(drive, catalogue.ASCEND, (Env(name="TORCH_HCCL_TRACE_BUFFER_SIZE", value="50"),), storage=())
    assert variables(drive) == {
        "TORCH_HCCL_TRACE_BUFFER_SIZE": "50",
        "TORCH_HCCL_DUMP_ON_TIMEOUT": "1",
        "TORCH_HCCL_ENABLE_MONITORING": "1",
    }
    assert not check.note.isHidden()

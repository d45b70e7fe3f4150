from dataclasses import replace

from rankscope import analyze, load_profile
from rankscope.reports.summary import as_json
from rankscope.simulation.ascend_files import write_job
from rankscope.simulation.job import DEMO, Fault
from tests.profiles.ascend import query

SMALL_DEMO = replace(
    DEMO, tp=2, dp=2, steps=3, microbatches=2, layers=1, leaking=(5,), faults=(Fault("gc", (1,), 0.7),)
)


def test_host_calls_and_memory_change_no_verdict_and_cost_other_jobs_nothing(tmp_path):
    write_job(SMALL_DEMO, tmp_path / "full")
    write_job(replace(SMALL_DEMO, host_calls=False, memory=False), tmp_path / "bare")
    full, bare = (as_json(analyze(load_profile(tmp_path / name))) for name in ("full", "bare"))
    assert full["findings"] and all(full[key] == bare[key] for key in ("verdict", "budget", "step_time"))
    assert full["memory_notes"][0]["ranks"] == [5]
    tables = query(next((tmp_path / "bare").rglob("ascend_pytorch*.db")), "SELECT name FROM sqlite_master")
    assert not [name for (name,) in tables if "MEM" in name or name == "CONNECTION_IDS"]


def test_every_kernel_leads_back_to_its_operator_and_its_line_of_code(tmp_path):
    write_job(SMALL_DEMO, tmp_path)
    path = next(tmp_path.rglob("ascend_pytorch_profiler_1.db"))
    traced = query(
        path,
        "SELECT count(*) FROM TASK JOIN CANN_API launch USING (connectionId) JOIN CONNECTION_IDS link USING "
        "(connectionId) JOIN PYTORCH_API op ON op.connectionId = link.id JOIN PYTORCH_CALLCHAINS chain ON "
        "chain.id = op.callchainId WHERE stackDepth = 0 AND launch.startNs > op.startNs + 0 AND "
        "launch.endNs < op.endNs + 0",
    )
    assert traced == query(path, "SELECT count(*) FROM TASK") != [(0,)]


def test_its_tables_have_the_columns_of_a_real_database(tmp_path, shared_data):
    write_job(SMALL_DEMO, tmp_path)
    columns = "SELECT tables.name, info.name FROM sqlite_master tables, pragma_table_info(tables.name) info"
    own, real = (
        set(query(next(folder.rglob("ascend_pytorch_profiler_0.db")), columns))
        for folder in (tmp_path, shared_data / "ascend/ddp2-db-level1")
    )
    assert {table for table, _ in own - real} == {"GC_RECORD"}  # which that job did not record

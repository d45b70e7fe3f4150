"""The Jobs page against the stand-in server."""

import pytest
from PySide6.QtCore import Qt

from rankscope.jobs.spec.model import Target
from tests.jobs.fixtures import isolated, memory_keyring, signed_in, standin
from tests.jobs.page import ROLE, dialog, drive, make_page, remarks, save_to
from tests.jobs.samples import PLAIN, body, files_text, job
from tests.jobs.standin import ACCESS_KEY, MANAGED_POOL, MANAGED_QUEUE, POOL, SECRET_KEY

__all__ = ["drive", "isolated", "make_page", "memory_keyring", "save_to", "signed_in", "standin"]


@pytest.fixture
def ready(signed_in, make_page):
    """A connected page with a valid job."""
    drive = make_page()
    drive.load(job())
    drive.connect()
    return drive


def watch(drive, row=0):
    drive.hurry()
    drive.page.views.setCurrentIndex(1)
    drive.wait(lambda: drive.watcher.jobs)
    drive.watcher.table.selectRow(row)
    drive.wait(drive.detail.clone_button.isEnabled)


def sign_in(drive, endpoint, secret_key=SECRET_KEY):
    drive.page.account_button.click()
    account = dialog()
    for line, text in (
        (account.endpoint, endpoint),
        (account.access_key, ACCESS_KEY),
        (account.secret_key, secret_key),
    ):
        line.setText(text)
    account.action_button.click()
    drive.settle()


def test_from_an_empty_form_to_a_jobs_logs(drive, standin, private_home):
    drive.hurry()
    sign_in(drive, standin.endpoint)
    assert "until Rankscope closes" in drive.page.message.text()
    drive.type("first-run", "name")
    drive.choose("stand-in (", "pool")
    drive.choose("default", "queue")
    drive.type("torchrun --nnodes $WORLD_SIZE train.py", "command")
    drive.type("images.test/train:1", *ROLE, "image")
    drive.type("2", *ROLE, "replicas")
    drive.form.field((*ROLE, "resources")).add_button.click()
    drive.type("8", *ROLE, "resources", 0, "quantity")
    drive.form.field((*ROLE, "enable_rdma")).box.click()
    assert "Ready" in drive.builder.verdict.text()
    assert "needs 16, 24 of 32 free" in drive.form.fit.text()
    shown = drive.shown_body()

    drive.submit()
    drive.wait(lambda: drive.detail.pods.rows.rowCount() == 2)
    assert [call.body for call in standin.sent("CreateJob")] == [shown]
    (job_id,) = standin.jobs
    drive.detail.pods.row_activated.emit(1)
    drive.wait(drive.detail.logs.text.toPlainText)
    standin.logs[job_id, "first-run-worker-0"] += ["\x1b[32mstep 1\x1b[0m", "10%\r100%", f"key {SECRET_KEY}"]
    drive.wait(lambda: "key" in drive.detail.logs.text.toPlainText())
    assert drive.detail.logs.text.toPlainText() == "stand-in log of first-run-worker-0\nstep 1\n100%\nkey ********"
    drive.page.shutdown()
    drive.page.hide()
    drive.settle()
    assert SECRET_KEY not in files_text(private_home)
    assert ACCESS_KEY not in files_text(private_home)


def test_only_keys_that_work_reach_the_keyring(drive, standin, memory_keyring):
    sign_in(drive, standin.endpoint, "wrong")
    assert "secret key" in drive.page.message.text()
    assert (drive.page.service.client, memory_keyring.entries) == (None, {})
    sign_in(drive, standin.endpoint)
    assert SECRET_KEY in str(memory_keyring.entries)
    drive.page.account_button.click()
    dialog().forget_button.click()
    drive.settle()
    assert (drive.page.service.client, memory_keyring.entries) == (None, {})


def test_plain_http_is_refused_in_the_dialog(drive, isolated):
    sign_in(drive, "http://aihc.invalid")
    assert "Plain HTTP" in dialog().problem.text()
    assert isolated == []
    dialog().reject()


def test_a_managed_pool_is_addressed_by_its_queues_id(ready, standin):
    ready.choose("stand-in managed", "pool")
    assert ready.job.queue == ""
    ready.choose("research", "queue")
    assert "Will wait" in ready.form.fit.text()
    ready.submit()
    ready.wait(lambda: ready.watcher.jobs)
    query = standin.sent("CreateJob")[0].query
    assert (query["resourcePoolId"], query["queueID"]) == ("aihc-serverless", MANAGED_QUEUE)


def test_submit_connects_first_and_learns_the_pools_kind(signed_in, make_page):
    drive = make_page()
    drive.load(job().sent_to(Target(MANAGED_POOL, MANAGED_QUEUE)))
    drive.builder.submit_button.click()
    drive.wait(dialog)
    assert dialog().job.target.managed
    dialog().cancel_button.click()
    drive.settle()
    assert signed_in.sent("CreateJob") == []


def test_double_clicks_submit_once_and_a_repeat_is_pointed_out(ready, standin):
    ready.builder.submit()
    ready.builder.submit()
    question = dialog()
    question.action_button.click()
    question.action_button.click()
    ready.builder.submit()
    assert dialog() is None
    ready.wait(lambda: ready.watcher.jobs)
    assert len(standin.sent("CreateJob")) == 1
    ready.builder.submit()
    assert "already submitted" in remarks()
    dialog().reject()


def test_a_page_rebuilt_in_another_language_carries_on(ready, make_page):
    ready.type("secret", *ROLE, "image_config", "password")
    ready.page.shutdown()
    again = make_page()
    again.page.take_over(ready.page)
    assert (again.job, again.page.service.client) == (ready.job, ready.page.service.client)
    again.builder.undo_button.click()
    assert again.job == job()


def test_a_refusal_keeps_the_form(ready, standin):
    standin.fail("CreateJob", "error", status=403, code="OptInRequired", message="<b>no</b>")
    ready.submit()
    ready.wait(lambda: not ready.builder.submission.running)
    assert all(words in ready.page.message.text() for words in ("not enabled", "<b>no</b>", "request-"))
    assert (ready.job, ready.builder.isVisible(), ready.builder.drafts.unsettled) == (job(), True, [])


def test_a_dropped_connection_ends_at_the_job_that_was_created(ready, standin):
    standin.fail("CreateJob", "drop", accept=True)
    ready.submit()
    ready.wait(lambda: ready.watcher.jobs)
    assert "created all the same" in ready.page.message.text()
    assert [ready.detail.job.id] == list(standin.jobs)


def test_an_unknown_outcome_is_said_and_warned_of(ready, standin):
    standin.fail("CreateJob", "html", status=502)
    ready.submit()
    ready.wait(ready.builder.submission.isVisible)
    assert "not known" in ready.builder.submission.notice.text()
    ready.builder.submit_button.click()
    assert "could start a second one" in remarks()
    dialog().reject()
    ready.builder.submission.dismiss_button.click()
    assert (ready.builder.submission.isVisible(), len(standin.sent("CreateJob"))) == (False, 1)


def test_a_submission_cut_short_can_be_found_after_a_restart(ready, standin, make_page):
    standin.fail("CreateJob", "stall", accept=True)
    ready.submit()
    ready.wait(standin.stalled.is_set)
    assert not ready.builder.submit_button.isEnabled()
    again = make_page()  # as after a crash during the call
    ready.page.session.workers.cancel_all()
    assert "not known" in ready.builder.submission.notice.text()
    again.connect()
    again.builder.submission.look_button.click()
    again.wait(lambda: again.detail.job)
    assert ([again.detail.job.id], len(standin.sent("CreateJob"))) == (list(standin.jobs), 1)


def test_the_list_pages_filters_and_follows_states(ready, standin, qtbot):
    standin.page_limit = 3
    ids = [standin.add_job(body(name=f"run-{number}")) for number in range(5)]
    watch(ready, 1)
    watcher = ready.watcher
    watcher.table.sortByColumn(0, Qt.SortOrder.AscendingOrder)
    standin.jobs[ids[3]]["status"] = "Hibernating"
    ready.wait(lambda: "Hibernating" in ready.detail.state.text() and "Hibernating" in watcher.table.rows.text(1, 1))
    ready.wait(lambda: watcher.table.currentIndex().row() == 1)
    assert (ready.detail.job.id, watcher.range.text()) == (ids[3], "1–3 of 5")
    watcher.older_button.click()
    ready.wait(lambda: watcher.range.text() == "4–5 of 5")
    assert not watcher.older_button.isEnabled()
    qtbot.keyClicks(watcher.name, "run-4")
    ready.wait(lambda: [each.id for each in watcher.jobs] == [ids[4]])


def test_the_list_outlasts_a_gateway_error(ready, standin):
    standin.add_job(PLAIN)
    watch(ready)
    standin.fail("DescribeJobs", "html", times=1000, status=502)
    ready.wait(lambda: "HTTP 502" in ready.watcher.problem.text())
    assert ready.watcher.table.rows.rowCount() == 1
    standin.faults.clear()
    ready.wait(ready.watcher.problem.isHidden)


def test_events_of_the_job_and_of_a_pod(ready, standin):
    standin.add_job(PLAIN)
    watch(ready)
    detail = ready.detail
    detail.tabs.setCurrentWidget(detail.events_page)
    ready.wait(lambda: detail.events.rows.rowCount() == 2)
    detail.source.setCurrentIndex(2)
    ready.wait(lambda: detail.events.rows.rowCount() == 1)
    assert detail.events.rows.text(0, 4) == "train-worker-0 was placed"


def test_a_finished_jobs_long_log_is_read_to_its_end(ready, standin, save_to):
    job_id, standin.log_page = standin.add_job(PLAIN, status="Failed"), 2
    standin.logs[job_id, "train-master-0"][:] = [*map(str, range(60)), "HF_TOKEN=hf_abcdefgh"]
    watch(ready)
    logs = ready.detail.logs
    ready.detail.tabs.setCurrentWidget(logs)
    ready.wait(lambda: logs.text.blockCount() == 61)
    logs.search.setText("42")
    logs.find_next()
    assert logs.text.textCursor().blockNumber() == 42
    path = save_to("pod.log")
    standin.logs[job_id, "train-master-0"].append("x" * 5000)
    standin.fail("DescribeJobLogs", "drop")
    logs.save()
    ready.wait(path.exists)
    assert path.read_text().splitlines() == [*map(str, range(60)), "HF_TOKEN=********", "x" * 5000]


def test_stop_and_delete_need_confirmation(ready, standin):
    other, job_id = standin.add_job(PLAIN), standin.add_job(PLAIN)
    watch(ready)
    ready.detail.delete_button.click()
    dialog().cancel_button.click()
    ready.detail.stop_button.click()
    assert standin.sent("StopJob") == []
    dialog().action_button.click()
    ready.wait(lambda: "ManualTermination" in ready.detail.state.text() and ready.detail.delete_button.isEnabled())
    assert (ready.detail.stop_button.isEnabled(), list(standin.jobs)) == (False, [other, job_id])
    ready.detail.delete_button.click()
    dialog().action_button.click()
    ready.wait(lambda: ready.detail.job is None and len(ready.watcher.jobs) == 1)
    assert list(standin.jobs) == [other]


def test_a_clone_shows_how_it_differs(ready, standin):
    standin.add_job(body(name="old"))
    watch(ready)
    ready.detail.clone_button.click()
    ready.type("4", *ROLE, "replicas")
    changes = ready.builder.side.changes.toPlainText().splitlines()
    assert [line for line in changes if line[0] in "+-"] == [
        "-name: old",
        "+name: old-copy",
        "-  replicas: 2",
        "+  replicas: 4",
    ]
    assert ready.job.target == Target(POOL, "default")

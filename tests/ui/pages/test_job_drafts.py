import json
import shutil
from pathlib import Path

from PySide6.QtWidgets import QApplication, QLineEdit

from rankscope.jobs.drafts import DraftStore
from rankscope.ui.pages.jobs.editor import Origin
from tests.jobs.fixtures import isolated
from tests.jobs.page import dialog, drive, make_page
from tests.jobs.samples import FULL, PASSWORD, TOKEN, body, files_text, job

__all__ = ["drive", "isolated", "make_page"]
RELEASED = Path(__file__).parents[2] / "released" / "b7d88a1"


def titles(drive):
    return sorted(draft.title for draft in drive.builder.drafts.named.values())


def choose(drive, text):
    menu = drive.builder.draft_menu
    menu.fill()
    next(action for action in menu.actions() if action.text().partition("\t")[0] == text).trigger()


def paste(drive, tree):
    QApplication.clipboard().setText(json.dumps(tree))
    drive.builder.paste_button.click()
    drive.wait(lambda: drive.job.name == tree["name"])


def test_importing_replaces_no_work_even_across_a_restart(drive, make_page, private_home):
    paste(drive, FULL)
    drive.type("mine", "name")
    mine = drive.job
    paste(drive, body(name="imported"))
    drive.builder.new_job("single-node")
    drive.builder.new_job()
    assert titles(drive) == ["imported", "mine"]  # a template that was only looked at is not kept
    choose(drive, "mine")
    assert drive.job == mine
    drive.page.shutdown()
    assert not any(secret in files_text(private_home) for secret in (PASSWORD, TOKEN))
    again = make_page()
    assert (again.job.name, titles(again)) == ("mine", ["imported", "mine"])
    choose(again, "imported")
    assert again.job.body() == body(name="imported")


def test_rename_duplicate_and_delete(drive, make_page):
    drive.load(job())
    choose(drive, "Rename Draft…")
    dialog().findChild(QLineEdit).setText("../第一 <b>")
    dialog().action_button.click()
    choose(drive, "Duplicate Draft")
    assert titles(drive) == ["../第一 <b>", "../第一 <b> (copy)"]
    drive.builder.drafts.flush()
    choose(drive, "Delete Draft…")
    dialog().action_button.click()
    drive.page.shutdown()
    assert titles(make_page()) == ["../第一 <b>"]


def test_the_released_draft_becomes_a_named_one_once(make_page, private_home):
    (private_home / "config").mkdir()
    shutil.copy(RELEASED / "job-draft.json", private_home / "config")
    released = DraftStore().load()
    for _ in range(2):
        drive = make_page()
        assert (drive.job, titles(drive)) == (released.job, [released.job.name])
        drive.page.shutdown()
    drive = make_page()
    drive.load(job())
    drive.page.shutdown()
    drive = make_page()
    choose(drive, released.job.name)
    assert (drive.job, tuple(drive.builder.drafts.unsettled)) == (released.job, released.unsettled)


def test_two_windows_on_one_draft_keep_both_edits(drive, make_page):
    drive.load(job())
    drive.builder.drafts.flush()
    other = make_page()
    for each, name in ((drive, "here"), (other, "there")):
        each.type(name, "name")
        each.page.shutdown()
    assert titles(make_page()) == ["here", "there"]


def test_a_clones_draft_remembers_its_parent_and_an_unreadable_draft_stays(drive, make_page, private_home):
    drive.builder.load(job(name="copy"), Origin("train (job-1)", job(), parent="job-1"))
    drive.page.shutdown()
    (newer := private_home / "config" / "job-drafts" / "newer.json").write_text('{"version": 2}')
    again = make_page()
    origin = again.builder.editor.origin
    assert (origin.parent, origin.baseline) == ("job-1", job())
    assert "newer.json" in again.page.message.text()
    again.page.shutdown()
    assert newer.read_text() == '{"version": 2}'

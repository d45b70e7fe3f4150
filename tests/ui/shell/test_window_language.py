# ruff: noqa: F811 - fixtures are imported by name
import xml.etree.ElementTree as ET

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QApplication, QDialogButtonBox
from shiboken6 import isValid

from rankscope.i18n import tr
from rankscope.jobs.spec.model import Env
from rankscope.ui import language
from rankscope.ui.pages.registry import PAGES
from rankscope.ui.pages.schedulers.page import PLAN, QUANTIZATION, SERVING
from rankscope.workspace.opening import Opening
from tests.ui.windows import opened, press, settle, slow, start, translation_tool, verdict, window  # noqa: F401


@pytest.fixture(scope="module")
def bracketed(tmp_path_factory):
    """A catalogue, made by the real tool, in which every text is itself in brackets."""
    tool, catalogue = translation_tool(), tmp_path_factory.mktemp("translations") / "rankscope_zh_CN.ts"
    tool["update"](tool["collect"](), catalogue)
    tree = ET.parse(catalogue)
    for message in tree.iter("message"):
        message.find("translation").text = f"【{message.findtext('source')}】"
    tree.write(catalogue, "utf-8")
    return tool["release"](catalogue).parent


@pytest.fixture(autouse=True)
def catalogue(bracketed, monkeypatch):
    monkeypatch.setattr(language, "resource", lambda _: bracketed)
    yield
    language.apply("en")


@pytest.mark.parametrize(("system", "expected"), [("zh_CN", "zh_CN"), ("zh_TW", "zh_CN"), ("de_DE", "en"), ("C", "en")])
def test_the_system_language_is_followed(monkeypatch, system, expected):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale(system))
    assert (language.resolve("system"), language.resolve("en")) == (expected, "en")


def test_our_texts_and_qts_own_are_translated():
    language.apply("zh_CN")
    assert (tr("Open Folder…"), tr("not in the catalogue")) == ("【Open Folder…】", "not in the catalogue")
    box = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    assert "取消" in box.buttons()[0].text()
    language.apply("en")
    assert tr("Open Folder…") == "Open Folder…"


def test_switching_applies_at_once_and_loses_nothing(qtbot, start, slow):
    window = start()
    document = opened(qtbot, window, slow)
    window.session.select(ranks=(3,), step=2)
    english, selection = verdict(window), document.selection
    editor = window.page("jobs").builder.editor
    role = editor.job.roles[0].model_copy(update={"envs": (Env(name="HF_TOKEN", value="hf_abcdefgh12345678"),)})
    editor.edit(job := editor.job.model_copy(update={"name": "typed-just-now", "roles": (role,)}))
    for key in reversed(PAGES):
        window.show_page(key)

    window.language_button.click()
    assert window.tabs.tabText(0) == "【Summary】"
    assert [action.text() for action in window.menuBar().actions()][::3] == ["【&File】", "【&Help】"]
    assert (window.session.current, document.profile is not None) == (document, True)
    settle(qtbot, window)
    assert "【" in verdict(window)
    assert document.selection == selection
    assert window.page("jobs").builder.editor.job == job
    assert window.store.settings.language == "zh_CN"
    press(qtbot, window, "Ctrl+T")
    press(qtbot, window, "Ctrl+3")
    assert window.current_key == "timeline"

    window.set_language("en")
    window.show_page("summary")
    settle(qtbot, window)
    assert verdict(window) == english
    assert [each for each in QApplication.topLevelWidgets() if each.isVisible()] == [window]


def test_the_schedulers_page_keeps_its_tab_files_and_entries(qtbot, window, tmp_path):
    (tmp_path / "plan.yaml").write_text("name: mine\ntasks:\n  - {name: only, command: echo}\n")
    window.show_page("schedulers")
    page = window.page("schedulers")
    page.open_file(tmp_path / "plan.yaml")
    plan, quantization, serving = (page.tab(each) for each in (PLAN, QUANTIZATION, SERVING))
    settle(qtbot, window)
    plan.cards.setText("2, 3")
    quantization.worker_count.setValue(5)
    quantization.command.setText("mine {layer}")
    serving.form.cards.setValue(3)
    serving.form.times.setCurrentIndex(1)
    serving.form.rate.setValue(77)
    serving.target.setValue(123)
    scenario = serving.form.scenario()

    window.language_button.click()
    settle(qtbot, window)
    page = window.page("schedulers")
    assert (page.tabs.currentIndex(), page.tabs.tabText(PLAN)) == (SERVING, "【Run a Plan】")
    plan, quantization, serving = (page.tab(each) for each in (PLAN, QUANTIZATION, SERVING))
    assert (plan.plan.name, plan.cards.text()) == ("mine", "2, 3")
    assert (quantization.preview.workers, quantization.command.text()) == (5, "mine {layer}")
    assert (serving.form.scenario(), serving.target.value()) == (scenario, 123)


def test_every_tab_has_its_number(qtbot, window):
    for number, key in reversed(list(enumerate(PAGES, 1))):
        press(qtbot, window, f"Ctrl+{number}")
        assert window.current_key == key


def test_switching_reads_and_analyses_nothing(qtbot, start, slow, monkeypatch):
    window = start()
    before = opened(qtbot, window, slow).analysis
    settle(qtbot, window)
    for step in ("begin", "finish"):
        monkeypatch.delattr(Opening, step)
    window.set_language("zh_CN")
    after = window.session.current.analysis
    assert "【" in after.verdict.findings[0].advice
    assert after.profile.kernels is before.profile.kernels


def test_a_hidden_pages_entries_outlast_two_switches(qtbot, window):
    editor = window.page("jobs").builder.editor
    role = editor.job.roles[0].model_copy(update={"envs": (Env(name="HF_TOKEN", value="hf_abcdefgh12345678"),)})
    editor.edit(job := editor.job.model_copy(update={"roles": (role,)}))
    for name in ("zh_CN", "en"):
        retired = window.data_manager
        window.set_language(name)
        qtbot.waitUntil(lambda retired=retired: not isValid(retired))
    assert window.page("jobs").builder.editor.job == job


def test_a_page_that_is_busy_can_refuse(window, monkeypatch):
    monkeypatch.setattr(window.page("summary"), "may_close", lambda: False)
    window.set_language("zh_CN")
    assert (language.current(), window.store.settings.language) == ("en", "system")


def test_the_tool_keeps_translations(tmp_path):
    tool, catalogue, code = translation_tool(), tmp_path / "rankscope_zh_CN.ts", tmp_path / "code.py"

    def update(source):
        code.write_text(source, encoding="utf-8")
        return tool["update"](tool["collect"](tmp_path), catalogue)

    def translate(text):
        written = catalogue.read_text(encoding="utf-8")
        filled = written.replace('<translation type="unfinished" />', f"<translation>{text}</translation>", 1)
        catalogue.write_text(filled, encoding="utf-8")

    assert update('tr("Rank " "{rank}"); mark("a & b"); tr("x" if y else "z"); tr(name)') == [
        "Rank {rank}",
        "a & b",
        "x",
        "z",
    ]
    translate("卡 {rank}")
    assert update('tr("new")') == ["new"]
    assert update('tr("Rank {rank}"); tr("new {count}")') == ["new {count}"]
    assert tool["read"](catalogue)["Rank {rank}"].findtext("translation") == "卡 {rank}"
    translate("新 {cuont}")
    with pytest.raises(SystemExit, match="fields in braces differ"):
        update('tr("new {count}")')
    with pytest.raises(SystemExit, match="put together"):
        update('tr(f"Rank {rank}")')

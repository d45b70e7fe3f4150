from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankscope import analyze, i18n, load_profile
from rankscope.i18n import deferring, resolved, tr
from rankscope.progress import Progress
from rankscope.reports.summary import as_json
from rankscope.simulation.ascend_files import write_job
from rankscope.simulation.job import Fault, SimulatedJob
from rankscope.ui import language
from rankscope.workspace.storing import read_tree, write_tree
from rankscope.workspace.translating import Translation

RECORDINGS = Path(__file__).parents[1] / "recordings"
CAUSES = ("compute", "frequency", "host", "gc", "dataloader", "link", "stage", "workload")


@pytest.fixture(autouse=True)
def english_afterwards(qapp):
    yield
    language.apply("en")


def stored(analysis, path):
    """Every field of it, as text."""
    write_tree(path, analysis, b"", Progress())
    return repr(vars(read_tree(path, b"", Progress()))), as_json(analysis)


def check_both_languages(folder, scratch):
    def work():
        return analyze(load_profile(folder))

    deferred = deferring(work)()
    for name in language.NAMES:
        translated = Translation(language.translator(name))(deferred)
        language.apply(name)
        assert stored(translated, scratch / "translated") == stored(work(), scratch / "direct")
        assert translated.profile.ops.start is deferred.profile.ops.start


@pytest.mark.parametrize("cause", CAUSES)
def test_a_translated_analysis_equals_one_made_in_that_language(cause, tmp_path):
    fault = Fault(cause, (1, 3) if cause == "link" else (3,), 3 if cause == "link" else 0.6)
    write_job(SimulatedJob(tp=2, dp=2, steps=3, faults=(fault,), missing=(6,), shapes=True), tmp_path / "profile")
    check_both_languages(tmp_path / "profile", tmp_path)


@pytest.mark.parametrize("name", ["dataloader", "moving"])
def test_so_does_that_of_a_recorded_run(name, tmp_path):
    check_both_languages(RECORDINGS / name, tmp_path)


@given(st.text(st.characters(exclude_categories=["Cn", "Cs"])), st.floats(allow_nan=False))
def test_fields_keep_their_format_and_their_text_in_any_order(name, share):
    def sentence():
        inner = tr("{name} loses {share:.1%} {{of it}}").format(name=name, share=share)
        return f"{tr('Why: {reason}').format(reason=inner)}, {tr('{unfilled}')}"

    deferred = deferring(sentence)()
    assert resolved(deferred) == sentence()
    i18n.set_translator(lambda text: " ".join(text.split()[::-1]) if "share" in text else f"<{text}>")
    assert resolved(deferred) == sentence()
    i18n.set_translator(str)

import ast
from dataclasses import FrozenInstanceError, fields
from pathlib import Path

import pytest
from PySide6.QtCore import Signal

from rankscope import ui
from rankscope.simulation.job import SimulatedJob
from rankscope.strategy import Strategy
from rankscope.ui.state.session import Document, Selection, Session
from tests.strategy.profiles import simulated_analysis
from tests.ui.profile_pages import add_document

SIGNALS = {name for name, value in vars(Session).items() if isinstance(value, Signal)}


@pytest.fixture(scope="module")
def analyses(tmp_path_factory):
    """Of four ranks, and of two."""
    return [simulated_analysis(SimulatedJob(tp=2, dp=dp, pp=1), tmp_path_factory.mktemp("job")) for dp in (2, 1)]


@pytest.fixture
def seen(session):
    """The current document and the baseline, at each `changed`."""
    seen = []
    session.changed.connect(lambda: seen.append((session.current, session.baseline)))
    return seen


def trespasses(source):
    """The lines that emit a session's signal, reach into its private state, or write to a frozen value."""
    found = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute):
            owner = ast.unparse(node.value)
            emits = node.attr == "emit" and owner.endswith(tuple(f"session.{name}" for name in SIGNALS))
            intrudes = owner.endswith("session") and (node.attr.startswith("_") or isinstance(node.ctx, ast.Store))
            if emits or intrudes or node.attr == "__setattr__":
                found.append(node.lineno)
    return found


@pytest.mark.parametrize("name", ["documents", "current", "baseline", "selection", "planned_strategy", "workers"])
def test_the_state_cannot_be_assigned(session, name):
    before = getattr(session, name)
    with pytest.raises(AttributeError):
        setattr(session, name, object())
    assert getattr(session, name) == before


def test_documents_and_selections_cannot_be_changed_in_place(session):
    document = add_document(session, None)
    assert session.documents == (document,)
    for value in (document, document.selection):
        for field in fields(value):
            with pytest.raises(FrozenInstanceError):
                setattr(value, field.name, None)


@pytest.mark.parametrize(
    "line", ["self.session.changed.emit()", "session._current = None", "object.__setattr__(document, 'title', '')"]
)
def test_a_way_around_the_session_is_recognised(line):
    assert trespasses(f"session.changed.connect(self.changed.emit)\n{line}") == [2]


def test_no_module_goes_around_the_session():
    modules = [path for path in Path(ui.__file__).parent.rglob("*.py") if path.name != "session.py"]
    assert modules
    assert {path: lines for path in modules if (lines := trespasses(path.read_text(encoding="utf-8")))} == {}


def test_a_batch_is_announced_once_when_it_is_complete(session, seen):
    document = Document((), "job")
    with session.batch():
        session.add(document)
        with session.batch():
            session.set_current(document)
        assert seen == []
    with session.batch():
        session.set_current(document)
    assert seen == [(document, None)]


def test_a_batch_that_fails_does_not_silence_later_changes(session, seen):
    with pytest.raises(OSError), session.batch():
        session.add(document := Document((), "job"))
        raise OSError
    session.set_current(document)
    assert seen == [(None, None), (document, None)]


def test_removing_a_document_frees_its_profile_and_shows_the_last_other(session, seen, analyses):
    first, second, third = (add_document(session, each) for each in (None, None, analyses[0]))
    session.set_baseline(third)
    seen.clear()
    session.remove(third)
    assert seen == [(second, None)]
    assert (session.documents, third.analysis, session.profiles()) == ((first, second), None, set())


@pytest.mark.parametrize(("rank", "kept"), [(1, (1,)), (3, ())])
def test_a_selection_outlives_a_new_reading_only_if_its_ranks_do(session, analyses, rank, kept):
    document = add_document(session, analyses[0])
    session.select(ranks=(rank,))
    session.set_analysis(document, analyses[1])
    assert session.selection.ranks == kept


def test_each_document_keeps_its_own_selection_and_strategy(session):
    first = add_document(session, None)
    session.select(step=2)
    session.set_strategy(Strategy(tp=2))
    second = add_document(session, None)
    assert (session.selection, second.strategy) == (Selection(), None)
    session.set_current(first)
    assert (session.selection, first.strategy) == (Selection(step=2), Strategy(tp=2))


def test_only_the_users_baseline_counts_as_chosen(session):
    first, second, formers = add_document(session, None), add_document(session, None), []
    session.baseline_chosen.connect(formers.append)
    session.restore_baseline(first)
    session.set_baseline(second)
    assert (formers, session.baseline) == ([first], second)

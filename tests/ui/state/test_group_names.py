import threading

import pytest

from rankscope.simulation.job import Fault, SimulatedJob
from rankscope.strategy import Strategy
from rankscope.strategy.detection import naming
from rankscope.ui.pages.slow_ranks import SlowRanksPage
from rankscope.ui.pages.summary import SummaryPage
from rankscope.ui.pages.timeline import TimelinePage
from tests.strategy.profiles import simulated_analysis
from tests.ui.profile_pages import add_document, column, settle, show

JOB = SimulatedJob(
    tp=4, dp=4, pp=1, steps=2, metadata=False, missing=tuple(range(4, 12)), faults=(Fault("compute", (1,), 0.4),)
)
ENTRY = Strategy(tp=4, dp=4)


@pytest.fixture(scope="module")
def analysis(tmp_path_factory):
    return simulated_analysis(JOB, tmp_path_factory.mktemp("job"))


def test_every_page_follows_an_entered_strategy_and_its_withdrawal(qtbot, session, analysis):
    add_document(session, analysis)
    summary, slow, timeline = (show(qtbot, page(session)) for page in (SummaryPage, SlowRanksPage, TimelinePage))
    slow.receive("votes")
    for strategy, name in ((None, "group (0-3)"), (ENTRY, "tp (0-3)"), (None, "group (0-3)")):
        session.set_strategy(strategy)
        settle(qtbot, session)
        qtbot.waitUntil(lambda name=name: summary.breakdown.group.findText(name) > 0)
        assert timeline.group.findText(name) > 0
        assert name in column(slow.votes.table, "Group")


def test_a_new_analysis_is_renamed_too_and_off_the_gui_thread(qtbot, session, analysis, monkeypatch):
    threads, labels = [], naming.group_labels
    monkeypatch.setattr(naming, "group_labels", lambda *given: threads.append(threading.get_ident()) or labels(*given))
    document = add_document(session, analysis)
    session.set_strategy(ENTRY)
    settle(qtbot, session)
    session.set_analysis(document, analysis)
    settle(qtbot, session)
    assert "tp (0-3)" in document.analysis.group_labels
    assert len(threads) == 2 and threading.get_ident() not in threads

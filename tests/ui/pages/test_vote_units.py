import csv

from PySide6.QtWidgets import QFileDialog

from rankscope import load_profile
from rankscope.diagnosis.analysis import count_votes
from rankscope.ui.pages.slow_ranks.votes_view import VotesView
from rankscope.ui.state.session import Document
from tests.profiles import ascend


def test_the_flagged_collectives_state_true_units_on_screen_and_in_csv(qtbot, session, tmp_path, monkeypatch):
    ascend.pytorch(tmp_path / "job", ascend.collectives([ascend.BASE]))
    analysis = count_votes(load_profile(tmp_path / "job"))
    session.set_current(Document((), "job", analysis=analysis))
    view = VotesView(session)
    qtbot.addWidget(view)
    view.show_analysis(analysis)
    assert view.table.rows.text(0, view.table.rows.headers.index("Min (µs)")) == "100.0"
    path = tmp_path / "flagged.csv"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    view.table.export()
    qtbot.waitUntil(path.exists, timeout=30_000)
    (row,) = csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines())
    assert (float(row["Min (µs)"]), float(row["Max (µs)"])) == (100, 1020)

"""Puts analysed profiles in a session, and waits for the pages that show them."""

from pathlib import Path

from rankscope.ui.state.session import Document


def add_document(session, analysis, title="job"):
    document = Document((Path(title),), title, analysis=analysis)
    with session.batch():
        session.add(document)
        session.set_current(document)
    return document


def settle(qtbot, session):
    qtbot.waitUntil(lambda: session.workers.idle, timeout=30_000)


def show(qtbot, widget, size=(1000, 700)):
    qtbot.addWidget(widget)
    widget.resize(*size)
    widget.show()
    settle(qtbot, widget.session)
    return widget


def column(table, header):
    at = table.rows.headers.index(header)
    return table.rows.columns[at][table.rows.order].tolist()

import gc

import pytest
from PySide6.QtCore import QCoreApplication, QEvent

from rankscope.ui import theme
from rankscope.ui.state.group_names import GroupNames
from rankscope.ui.state.session import Session


@pytest.fixture(autouse=True, scope="module")
def earlier_objects_frozen():
    """Or the collection after each test would walk all that PyTorch and the tests before have left."""
    gc.collect()
    gc.freeze()
    yield
    gc.unfreeze()


@pytest.fixture(autouse=True)
def themed(qapp):
    """As in the app, only the GUI thread collects garbage: a widget freed on a worker would crash Qt."""
    theme.apply("dark")
    gc.disable()
    yield
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    gc.enable()


@pytest.fixture
def session(qapp):
    session = Session()
    GroupNames(session)
    yield session
    session.workers.shutdown()

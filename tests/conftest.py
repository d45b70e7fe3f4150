import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    """The folder of real public files, which is not part of the project."""
    folder = os.environ.get("RANKSCOPE_TEST_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("RANKSCOPE_TEST_DATA does not name the folder of real test files")
    return Path(folder).resolve()


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """Keep every test away from the user's own settings, drafts and caches."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("RANKSCOPE_HOME", str(home))
    monkeypatch.setenv("RANKSCOPE_LEASES", str(tmp_path_factory.mktemp("leases")))  # and from real plans' cards
    return home

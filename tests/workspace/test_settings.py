import json
from pathlib import Path

import pytest

from rankscope.workspace.settings import MAX_PROFILES, Settings, SettingsStore, WindowLayout

A, B = (Path("/数据/run a"),), (Path("/b/0"), Path("/b/1"))


def test_everything_comes_back():
    store = SettingsStore()
    store.set(theme="light", language="zh_CN", threshold=0.05, layout=WindowLayout("AAAA", 310, False))
    store.remember(A, strategy={"tp": 2}, baseline=list(map(str, B)))
    store.remember(B)
    store.flush()
    again = SettingsStore()
    assert again.settings == store.settings != Settings()
    assert again.settings.profile(A).strategy == {"tp": 2}
    assert again.settings.profile(B[::-1]) is again.settings.recent[0]
    assert json.loads(store.path.read_text())["version"] == 1
    assert not again.problem


def test_a_name_that_is_not_utf8_is_remembered():
    paths = (Path("/data/\udcb2\udce2"),)
    store = SettingsStore()
    store.remember(paths)
    store.flush()
    assert SettingsStore().settings.profile(paths)


def test_opening_again_keeps_the_record_and_the_list_is_bounded():
    store = SettingsStore(read_only=True)
    store.remember(A, strategy={"tp": 2})
    for number in range(MAX_PROFILES + 5):
        store.remember((Path(f"/{number}"),))
        store.remember(A)
    assert len(store.settings.recent) == MAX_PROFILES
    assert store.settings.recent[0].strategy == {"tp": 2}
    store.forget(A)
    store.flush()
    assert store.settings.profile(A) is None
    assert not store.path.exists()


def test_two_windows_keep_each_others_changes():
    one, other = SettingsStore(), SettingsStore()
    one.remember(A)
    one.set(theme="light")
    one.flush()
    other.remember(B)
    other.flush()
    settings = SettingsStore().settings
    assert (settings.theme, len(settings.recent)) == ("light", 2)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b'{"theme": "li',
        b"\xff\x00\xfe\x81",
        b"[]",
        pytest.param(b"[" * 100_000, id="deep"),
        b'{"theme": "pink"}',
        b'{"threshold": NaN}',
        b'{"recent": [{"paths": []}]}',
        b'{"version": 2, "theme": "light"}',
    ],
)
def test_an_unusable_file_is_set_aside(content):
    path = SettingsStore().path
    path.write_bytes(content)
    store = SettingsStore()
    store.set(theme="light")
    store.flush()
    [aside] = path.parent.glob("settings-unreadable-*.json")
    assert aside.read_bytes() == content
    assert aside.name in store.problem
    assert SettingsStore().settings == Settings(theme="light")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_a_windows_editor_is_read(encoding):
    SettingsStore().path.write_bytes('{\r\n"theme": "light", "later": 1\r\n}\r\n'.encode(encoding))
    assert SettingsStore().settings == Settings(theme="light")


def test_a_home_that_cannot_be_written_is_not_fatal(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("RANKSCOPE_HOME", str(tmp_path / "file"))
    store = SettingsStore()
    store.set(theme="light")
    store.flush()
    assert store.settings.theme == "light"
    assert "cannot be read or kept" in store.problem

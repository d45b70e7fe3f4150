"""Zip files whose names are not marked as UTF-8."""

import json
import zipfile

import pytest

from tests.mishaps.watching import ending
from tests.workspace import clusters


@pytest.mark.parametrize(
    ("encoding", "folder"),
    [("gbk", "性能数据"), ("gbk", "診斷數據"), ("utf-8", "性能数据"), ("cp437", "café 1")],
    ids=["windows", "a byte like a backslash", "macos", "western"],
)
def test_it_opens_and_messages_have_the_true_names(start, cluster, tmp_path, encoding, folder):
    class Unmarked(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return self.filename.encode(encoding), self.flag_bits

    broken = min(cluster.rglob("ascend_*.db"))
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for path in filter(lambda path: path.is_file(), cluster.rglob("*")):
            data = b"broken" * 100 if path == broken else path.read_bytes()
            archive.writestr(Unmarked(f"{folder}/{path.relative_to(cluster)}"), data)
    status, output, _ = ending(start("analyze", tmp_path / "a.zip", "--json"))
    result = json.loads(output)
    assert (status, result["findings"][0]["ranks"]) == (0, [clusters.SLOW_RANK])
    assert any(f"a.zip/{folder}/" in warning for warning in result["warnings"])

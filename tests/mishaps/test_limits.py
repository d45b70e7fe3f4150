"""Input past the real limits, given to a process that has little memory and time, and may write nothing."""

import gzip
import os
import struct
import tarfile
import zipfile

import pytest

from tests.mishaps.watching import ending

CAPPED = """
import resource, psutil, rankscope.commands.analyze
sys.dont_write_bytecode = True  # the cap on files would cut it short
resource.setrlimit(resource.RLIMIT_DATA, [psutil.Process().memory_info().data + 500 * 2**20] * 2)
resource.setrlimit(resource.RLIMIT_CPU, [30, 30])
resource.setrlimit(resource.RLIMIT_FSIZE, [4096, 4096])
"""
BLOCK = 64 * 2**20
TRACE_HEAD = b'{"schemaVersion": 1, "distributedInfo": {"rank": 0}, "traceEvents": ['
TRACE_HEAD += b'{"ph": "X", "cat": "cpu_op", "name": "aten::mm", "pid": 1, "tid": 1, "ts": 1, "dur": 1},'


def header(name, size):
    member = tarfile.TarInfo(name)
    member.size = size
    return member.tobuf(tarfile.GNU_FORMAT)


def sparse(path, head, size):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(head)
    os.truncate(path, size)
    return path


def zip_of_60_gb(folder):
    with zipfile.ZipFile(folder / "a.zip", "w") as archive:
        archive.writestr("a.db", b"x")
        archive.infolist()[0].file_size = 60 * 10**9
    return folder / "a.zip"


def zip_of_5_million_files(folder):
    count, entry = 5_000_000, b"PK\1\2" + bytes(42)
    size = count * len(entry)
    end = struct.pack("<4sQ2H2L4Q", b"PK\6\6", 44, 45, 45, 0, 0, count, count, size, 0)
    end += struct.pack("<4sLQL", b"PK\6\7", 0, size, 1) + b"PK\5\6" + bytes(4) + b"\xff" * 12 + bytes(2)
    with sparse(folder / "a.zip", entry, size).open("ab") as file:
        file.write(end)
    return folder / "a.zip"


def tar_of_one_huge_file(folder):
    return sparse(folder / "a.tar", header("a.db", 60 * 10**9), 60 * 10**9 + 10240)


def packed_tar_of_many_large_files(folder):
    zeros = gzip.compress(bytes(BLOCK))
    (folder / "a.tgz").write_bytes(b"".join(gzip.compress(header(f"{at}.db", BLOCK)) + zeros for at in range(900)))
    return folder / "a.tgz"


def packed_trace_of_13_gb(folder):
    (folder / "rank0.json.gz").write_bytes(gzip.compress(TRACE_HEAD) + gzip.compress(b" " * BLOCK) * 200)
    return folder / "rank0.json.gz"


def trace_of_20_gb(folder):
    return sparse(folder / "rank0.json", TRACE_HEAD, 20 * 10**9)


def dump_of_1_gb(folder):
    return sparse(folder / "dumps" / "nccl_trace_rank_0", b'{"pg_config": {}, "entries": [', 10**9).parent


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (zip_of_60_gb, "more than 50 GB"),
        (zip_of_5_million_files, "500,000 files"),
        (tar_of_one_huge_file, "more than 50 GB"),
        (packed_tar_of_many_large_files, "more than 50 GB"),
        (packed_trace_of_13_gb, "limit"),
        (trace_of_20_gb, "limit"),
        (dump_of_1_gb, "limit of 256 MB"),
    ],
)
def test_it_is_refused_with_the_limit(start, tmp_path, temporary, make, words):
    path = make(tmp_path)
    status, _, (message,) = ending(start("analyze", path, prelude=CAPPED))
    assert status == 2
    assert words in message.replace(str(tmp_path), "")
    assert not list(temporary.iterdir())

"""The recorded gloo hangs, unpacked for a test."""

import tarfile
from pathlib import Path

from rankscope import Progress, load_profile
from rankscope.diagnosis.hangs.judging import diagnose_hang

RECORDINGS = Path(__file__).parent / "recordings" / "hangs"


def recorded_files(case, part):
    """Name to bytes, for the files under one folder of a recording, such as `logs` or `live/json`."""
    with tarfile.open(RECORDINGS / f"{case}.tar.xz") as archive:
        members = [each for each in archive if each.name.startswith(part + "/")]
        return {each.name.removeprefix(part + "/"): archive.extractfile(each).read() for each in members}


def unpack(case, folder, *parts):
    folder.mkdir(parents=True, exist_ok=True)
    for part in parts:
        for name, data in recorded_files(case, part).items():
            (folder / name).write_bytes(data)
    return folder


def diagnosed(*paths, **options):
    return diagnose_hang(load_profile(paths, **options), Progress())

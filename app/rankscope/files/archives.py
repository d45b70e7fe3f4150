"""Unpacks a zip or tar file, writing only plain files, only inside the given folder, and only within limits."""

import lzma
import os
import re
import shutil
import stat
import tarfile
import zipfile
import zlib
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import IO

from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.progress import Progress

MAX_BYTES = 50 * 10**9
MAX_ENTRIES = 500_000
MAX_DEPTH = 64
SPARE_BYTES = 200 * 10**6  # left free on the disk
_CHUNK = 2**20
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError, ValueError, NotImplementedError)


def unpack(archive: Path, folder: Path, progress: Progress) -> None:
    """`folder` must be empty. Symbolic links and devices are skipped."""
    try:
        with archive.open("rb") as source:
            unpacker = _Unpacker(archive, source, folder, progress)
            is_zip = source.read(2) == b"PK"
            source.seek(0)
            (unpacker.from_zip if is_zip else unpacker.from_tar)()
    except (*_DAMAGE, OSError) as error:
        if isinstance(error, OSError) and error.errno:
            text = tr("{file} cannot be unpacked: {reason}").format(file=archive, reason=error.strerror)
        else:
            text = tr("{file} is damaged, cut short, or not a zip or tar archive ({reason})")
            text = text.format(file=archive, reason=str(error).partition("\n")[0].rstrip(":"))
        raise InputError(text) from error


class _Unpacker:
    def __init__(self, archive: Path, source: IO[bytes], folder: Path, progress: Progress) -> None:
        self._archive, self._source, self._folder, self._progress = archive, source, folder, progress
        self._packed_mb = archive.stat().st_size // 10**6 + 1
        self._free = shutil.disk_usage(folder).free - SPARE_BYTES
        self._title = tr("Unpacking {file} (MB)").format(file=archive.name)
        self._entries = self._bytes = 0

    def from_zip(self) -> None:
        with zipfile.ZipFile(self._source) as archive:
            members = archive.infolist()
            self._admit(len(members), sum(member.file_size for member in members))
            for member in self._progress.each(members):
                if member.flag_bits & 1:
                    raise InputError(tr("{file} needs a password; unpack it first").format(file=self._archive))
                if member.filename.endswith(("/", "\\")):
                    self._place(member.filename).mkdir(parents=True, exist_ok=True)
                elif not stat.S_ISLNK(member.external_attr >> 16):
                    modified = 0.0
                    with suppress(ValueError):
                        modified = datetime(*member.date_time).timestamp()
                    self._write(member.filename, archive.open(member), modified)

    def from_tar(self) -> None:
        with tarfile.open(fileobj=self._source) as archive:
            for member in self._progress.each(archive):
                self._admit(1, member.size)
                if member.isdir():
                    self._place(member.name).mkdir(parents=True, exist_ok=True)
                elif member.isfile() and (content := archive.extractfile(member)):
                    self._write(member.name, content, member.mtime)
                elif member.islnk() and (original := self._place(member.linkname)).is_file():
                    self._admit(0, original.stat().st_size)
                    if original != self._place(member.name):
                        self._write(member.name, original.open("rb"), member.mtime)
            # A damaged header looks like the end, and a checksum is compared only after the last byte.
            while archive.fileobj and (rest := archive.fileobj.read(_CHUNK)):
                self._admit(0, len(rest))
                if rest.strip(b"\0"):
                    raise tarfile.ReadError(tr("it goes on after its last readable entry"))

    def _admit(self, entries: int, size: int) -> None:
        """Both libraries yield no more than an entry's declared size, so this refuses before anything is written."""
        self._progress.check()
        self._entries += entries
        self._bytes += max(size, 0)
        if self._entries > MAX_ENTRIES or self._bytes > MAX_BYTES:
            text = tr("{file} holds more than {size:g} GB or {count:,} files; unpack it yourself and open the folder")
            raise InputError(text.format(file=self._archive, size=MAX_BYTES / 1e9, count=MAX_ENTRIES))
        if self._bytes > self._free:
            text = tr("There is not enough free space in {folder} to unpack {file}")
            raise InputError(text.format(folder=self._folder.parent, file=self._archive))

    def _place(self, name: str) -> Path:
        # Some Windows tools write backslashes; a colon would name a drive or a stream there.
        parts = [part.replace(":", "_") if os.name == "nt" else part for part in re.split(r"[/\\]", name) if part]
        if ".." in parts:
            text = tr("{file} was refused: its entry {name} points outside the archive")
            raise InputError(text.format(file=self._archive, name=name[:200]))
        if len(parts) > MAX_DEPTH:
            raise InputError(tr("{file} is over {limit} folders deep").format(file=self._archive, limit=MAX_DEPTH))
        return self._folder.joinpath(*parts)

    def _write(self, name: str, content: IO[bytes], modified: float) -> None:
        with content:
            target = self._place(name)
            target.parent.mkdir(parents=True, exist_ok=True)
            with target.open("wb") as file:
                while chunk := content.read(_CHUNK):
                    file.write(chunk)
                    self._progress.report(self._title, self._source.tell() // 10**6, self._packed_mb)
        # Captures that record no time are told apart by the times of their files.
        with suppress(OverflowError, OSError, ValueError):
            os.utime(target, (modified, modified))

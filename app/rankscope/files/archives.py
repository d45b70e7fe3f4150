"""Unpacks a zip or tar file, writing only plain files, only inside the given folder, and only within limits."""

import io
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

from rankscope.errors import DiskFull, InputError
from rankscope.files.saving import is_disk_full
from rankscope.files.scratch import outside_scratch
from rankscope.i18n import tr
from rankscope.progress import Progress

MAX_BYTES = 50 * 10**9
MAX_ENTRIES = 500_000
MAX_DEPTH = 64
SPARE_BYTES = 200 * 10**6  # left free on the disk, or as much as is unpacked if that is less
SAMPLE_BYTES = 64 * 2**20  # of a tar file, listed before any of it is written
CERTAIN_BYTES = 2**30  # and listed before it is refused on its rate of compression alone
_CHUNK = 2**20
_ZIP64_END, _ZIP64_COUNT_AT, _ZIP_END_BYTES = b"PK\x06\x06", 32, 2**16 + 128
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError, ValueError, NotImplementedError)


def unpack(archive: Path, folder: Path, progress: Progress) -> None:
    """`folder` must be empty. Symbolic links and devices are skipped."""
    try:
        with _ReportingFile(archive, progress) as source:
            unpacker = _Unpacker(archive, folder, progress)
            # Asked in this order because a tar file that ends with a zip file also passes for one.
            (unpacker.from_tar if tarfile.is_tarfile(archive) else unpacker.from_zip)(source)
    except (*_DAMAGE, OSError) as error:
        if is_disk_full(error):
            raise _no_room(archive, folder) from error
        if isinstance(error, OSError) and error.errno:
            text = tr("{file} cannot be unpacked: {reason}").format(file=archive, reason=error.strerror)
        else:
            text = tr("{file} is damaged, cut short, or not a zip or tar archive ({reason})")
            text = text.format(file=archive, reason=str(error).partition("\n")[0].rstrip(":"))
        raise InputError(text) from error


def _no_room(archive: Path, folder: Path) -> DiskFull:
    text = tr(
        "There is not enough free space in {folder} to unpack {file}; free some, or unpack it elsewhere and open that"
    )
    return DiskFull(text.format(folder=outside_scratch(folder), file=archive))


def _stated_entries(source: IO[bytes]) -> int:
    """`zipfile` lists all entries before it can count them. A zip file of over 65,535 says how many at its end."""
    source.seek(max(0, source.seek(0, os.SEEK_END) - _ZIP_END_BYTES))
    _, found, record = source.read().rpartition(_ZIP64_END)
    is_record = found and record.startswith((44).to_bytes(8, "little"))  # its length
    return int.from_bytes((found + record)[_ZIP64_COUNT_AT:][:8], "little") if is_record else 0


def _opened_zip(source: IO[bytes]) -> zipfile.ZipFile:
    """Names that are not marked as UTF-8 are in the encoding of the system that packed them."""
    for encoding in ("utf-8", "gb18030"):
        with suppress(UnicodeDecodeError):
            return zipfile.ZipFile(source, metadata_encoding=encoding)
    return zipfile.ZipFile(source)


class _ReportingFile(io.BufferedReader):
    """The libraries unpack an entry in one call; its reads are where that shows progress and can be cancelled."""

    def __init__(self, path: Path, progress: Progress) -> None:
        super().__init__(io.FileIO(path))
        self._progress, self._size_mb = progress, path.stat().st_size // 10**6 + 1
        self._title, self._reported_mb = tr("Unpacking {file} (MB)").format(file=path.name), -1

    def read(self, size: int | None = -1, /) -> bytes:
        self._progress.check()
        if (done_mb := self.tell() // 10**6) != self._reported_mb:
            self._reported_mb = done_mb
            self._progress.report(self._title, done_mb, self._size_mb)
        return super().read(size)


class _Unpacker:
    """Decides what may be unpacked. `zipfile` and `tarfile` do the writing."""

    def __init__(self, archive: Path, folder: Path, progress: Progress) -> None:
        self._archive, self._folder, self._progress = archive, folder, progress
        self._free = shutil.disk_usage(folder).free
        self._entries = self._bytes = 0

    def from_zip(self, source: IO[bytes]) -> None:
        self._check_limits(_stated_entries(source), 0)
        with _opened_zip(source) as archive:
            members = archive.infolist()
            self._admit(len(members), sum(member.file_size for member in members))
            for member in self._progress.each(members):
                if member.flag_bits & 1:
                    raise InputError(tr("{file} needs a password; unpack it first").format(file=self._archive))
                name = self._safe_name(member.filename)
                if name and not stat.S_ISLNK(member.external_attr >> 16):
                    member.filename = name + "/" * member.filename.endswith(("/", "\\"))
                    archive.extract(member, self._folder)
                    with suppress(ValueError):
                        self._date(name, datetime(*member.date_time).timestamp())

    def from_tar(self, source: IO[bytes]) -> None:
        self._survey(source)
        source.seek(0)
        with tarfile.open(fileobj=source) as archive:
            archive.extraction_filter = getattr(tarfile, "data_filter", None)  # from Python 3.11.4
            for member in self._progress.each(archive):
                self._admit(1, member.size)
                member.name = self._safe_name(member.name)
                if member.islnk():
                    member.linkname = self._safe_name(member.linkname)
                    if member.linkname == member.name or not (self._folder / member.linkname).is_file():
                        continue
                    self._admit(0, (self._folder / member.linkname).stat().st_size)
                if member.name and (member.isdir() or member.isfile() or member.islnk()):
                    if not member.isdir():  # a later entry of the same name must not write through a hard link
                        (self._folder / member.name).unlink(missing_ok=True)
                    archive.extract(member, self._folder, set_attrs=False)
                    self._date(member.name, member.mtime)
            # A damaged header looks like the end, and a checksum is compared only after the last byte.
            while archive.fileobj and (rest := archive.fileobj.read(_CHUNK)):
                self._admit(0, len(rest))
                if rest.strip(b"\0"):
                    raise tarfile.ReadError(tr("it goes on after its last readable entry"))

    def _survey(self, source: IO[bytes]) -> None:
        """A tar file has no index. List it without writing, for as long as it looks set to pass a limit or the room."""
        size = self._archive.stat().st_size
        with tarfile.open(fileobj=source) as archive:
            stream, declared = archive.fileobj, 0
            assert stream is not None
            for entries, member in enumerate(iter(archive.next, None), 1):
                archive.members.clear()  # type: ignore[attr-defined]
                self._check_limits(entries, declared := declared + member.size)
                self._check_room(declared)
                # `offset` is that of the next header, which the size of a sparse file would overshoot.
                for at in range(member.offset_data, archive.offset + 1, SAMPLE_BYTES):
                    if at > SAMPLE_BYTES:
                        stream.seek(at)
                        scale = size / source.tell()
                        if at * scale <= min(MAX_BYTES, self._free) and entries * scale <= MAX_ENTRIES:
                            return
                        self._check_limits(0, at * scale if at > CERTAIN_BYTES else 0)

    def _admit(self, entries: int, size: int) -> None:
        """Both libraries yield no more than an entry's declared size, so this refuses before anything is written."""
        self._entries += entries
        self._bytes += max(size, 0)
        self._check_limits(self._entries, self._bytes)
        self._check_room(self._bytes)

    def _check_limits(self, entries: int, size: float) -> None:
        self._progress.check()
        if entries > MAX_ENTRIES or size > MAX_BYTES:
            text = tr("{file} holds more than {size:g} GB or {count:,} files; unpack it yourself and open the folder")
            raise InputError(text.format(file=self._archive, size=MAX_BYTES / 1e9, count=MAX_ENTRIES))

    def _check_room(self, size: int) -> None:
        if size + min(size, SPARE_BYTES) > self._free:
            raise _no_room(self._archive, self._folder)

    def _safe_name(self, name: str) -> str:
        # Some Windows tools write backslashes; a colon would name a drive or a stream there.
        parts = [part.replace(":", "_") if os.name == "nt" else part for part in re.split(r"[/\\]", name) if part]
        if ".." in parts:
            text = tr("{file} was refused: its entry {name} points outside the archive")
            raise InputError(text.format(file=self._archive, name=name[:200]))
        if len(parts) > MAX_DEPTH:
            raise InputError(tr("{file} is over {limit} folders deep").format(file=self._archive, limit=MAX_DEPTH))
        return "/".join(part for part in parts if part != ".")

    def _date(self, name: str, modified: float) -> None:
        """Captures that record no time are told apart by the times of their files."""
        with suppress(OverflowError, OSError, ValueError):
            os.utime(self._folder / name, (modified, modified))

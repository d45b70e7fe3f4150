"""What NCCL attaches to its NVTX ranges: the communicator, the message size and the peer.

An export holds it as JSON, as a C struct laid out in `NVTX_PAYLOAD_SCHEMA_ENTRIES`, or by default not at all.
"""

import json
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from rankscope.files.sqlite import Database
from rankscope.profiles.columns import UNKNOWN

NVTX = "NVTX_EVENTS"
_HEADER_BYTES = 32
_SCHEMA_ID = slice(8, 12)
# NCCL's name for an entry: our field, and its bytes.
_ENTRIES = {
    "NCCL communicator ID": ("communicator", 8),
    "Message size [bytes]": ("size_bytes", 8),
    "Peer rank": ("peer", 4),
    "No. of ranks": ("ranks", 4),
    "Rank": ("rank", 4),
    "CUDA device": ("device", 4),
}


class NcclPayload(NamedTuple):
    communicator: int = UNKNOWN  # a hash, equal on all members
    size_bytes: int = UNKNOWN
    peer: int = UNKNOWN  # a rank within the communicator, as is `rank`
    ranks: int = UNKNOWN
    rank: int = UNKNOWN
    device: int = UNKNOWN


def nvtx_source(db: Database) -> tuple[str, str]:
    """SQL for a range's name, which is either written out or registered, and the tables that it needs."""
    text, text_id = db.first_column(NVTX, "text"), db.first_column(NVTX, "textId")
    return f"coalesce({text}, label.value, '')", f"{NVTX} LEFT JOIN StringIds AS label ON label.id = {text_id}"


class PayloadDecoder:
    """Call it with a row's `columns`."""

    def __init__(self, db: Database) -> None:
        blob, text = db.first_column(NVTX, "binaryData"), db.first_column(NVTX, "jsonText")
        registered = db.first_column(NVTX, "jsonTextId")
        self.columns = f"{blob}, ifnull({text}, (SELECT value FROM StringIds WHERE id = {registered}))"
        self.has_payloads = db.has(NVTX) and {blob, text} != {"NULL"}
        self._layouts: defaultdict[object, dict[str, slice]] = defaultdict(dict)
        for schema, name, offset in db.optional_rows("NVTX_PAYLOAD_SCHEMA_ENTRIES", "schemaId", "name", "offset"):
            if name in _ENTRIES and isinstance(offset or 0, int):
                field, size = _ENTRIES[name]
                start = _HEADER_BYTES + (offset or 0)
                self._layouts[schema][field] = slice(start, start + size)

    def __call__(self, blob: object, text: object) -> NcclPayload:
        if isinstance(blob, bytes) and (layout := self._layouts.get(int.from_bytes(blob[_SCHEMA_ID], "little"))):
            fields = {field: int.from_bytes(blob[at], "little") for field, at in layout.items() if at.stop <= len(blob)}
            return NcclPayload(**fields)
        if isinstance(text, str):
            with suppress(ValueError, TypeError, AttributeError, RecursionError):
                entries = json.loads(text).items()
                return NcclPayload(
                    **{_ENTRIES[name][0]: int(str(value), 0) for name, value in entries if name in _ENTRIES}
                )
        return NcclPayload()

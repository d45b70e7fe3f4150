"""torch_npu's HCCL status files: the last operation of each group, rewritten every two seconds."""

import re
from pathlib import Path
from typing import Any

import numpy as np

from rankscope.files.text import problem
from rankscope.formatting import MAX_RANK
from rankscope.i18n import tr
from rankscope.profiles.hang_records import (
    NOT_KNOWN,
    OPERATION,
    OpState,
    RankRecord,
    collective_named,
    is_transfer,
)
from rankscope.profiles.readers.flight_recorder.dumps import Dump, parsed

_WORLD_SIZE = re.compile(r"_(\d{1,6})_\d+_\d+\.\w+$")  # …_{device}_{world}_{pid}_{ms}.log


def read_status_file(path: Path) -> Dump:
    content = parsed(path)
    try:
        dump = _dump_of(content)
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise problem(path, tr("not an HCCL status file")) from error
    if found := _WORLD_SIZE.search(path.name):
        dump.world_size = min(int(found[1]), MAX_RANK)
    return dump


def _dump_of(content: dict[str, Any]) -> Dump:
    last = sorted(content["last_comm_op"], key=lambda each: each["status"] != "end")
    record = RankRecord([str(each["pg_id"]) for each in last], np.zeros(len(last), OPERATION), is_periodic=True)
    dump = Dump(record, tr("HCCL status file"), error=str(content.get("exception_message") or ""))
    for at, (name, each) in enumerate(zip(record.groups, last, strict=True)):
        kind = collective_named(each["op_type"])
        state = OpState.DONE if each["status"] == "end" else OpState.STARTED
        record.operations[at] = at, int(each["seq"]), kind, state, NOT_KNOWN, NOT_KNOWN, 0, 0
        if is_transfer(kind):
            record.with_transfers.add(name)
        if each["comm_ids"] == "all":
            dump.roles[name] = "default_pg"
        else:
            dump.members[name] = str(each["comm_ids"])
    return dump

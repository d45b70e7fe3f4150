"""Whether a dropped file belongs to the Schedulers page, judged from its name and its first bytes."""

import re
from pathlib import Path

from rankscope.files.text import read_head
from rankscope.scheduling.event_file import is_event_file

HEAD_BYTES = 65_536
_FOREIGN_KEYS = {"traceEvents", "distributedInfo", "schemaVersion", "ph", "jobSpec", "jobSpecs", "jobFramework"}
_MODEL_KEYS = {"weight_map", "num_hidden_layers", "text_config", "architectures"}


def recognises(path: Path) -> bool:
    return kind_of(path) is not None


def kind_of(path: Path) -> str | None:
    """`plan`, `config` (Triton's), `trace` (of requests), `model`, `events`, or None."""
    suffix = path.suffix.lower()
    if is_event_file(path):  # whatever its name
        return "events"
    try:
        if suffix not in (".pbtxt", ".yaml", ".yml", ".json", ".jsonl", ".csv", ".tsv") or not path.is_file():
            return None
        head = read_head(path, HEAD_BYTES).replace("\r", "\n")
    except OSError:
        return None
    if suffix == ".pbtxt":
        return "config"
    if suffix in (".csv", ".tsv"):
        from rankscope.scheduling.serving.log_layouts import layout_of  # loads numpy

        words = re.sub(r"[^a-z\n]", "", head[:8192].lower())
        near = r"contexttokens|requesttokens|inferencessecond|throughputinfersec"  # the reader says what these lack
        return "trace" if layout_of(head) or re.search(near, words) else None
    if suffix in (".yaml", ".yml") and not head.lstrip().startswith("{"):
        top = set(re.findall(r"^[\"']?(\w+)[\"']?[ \t]*:", head.lower(), re.MULTILINE))
        return "plan" if "tasks" in top and not top & {"image", "jobspec", "resources", "kind"} else None
    keys = set(re.findall(r'"(\w+)"\s*:', head))
    if keys & _FOREIGN_KEYS:
        return None
    if (
        "tasks" in keys
        and not keys & {"image", "replicas"}
        and ("command" in keys or keys <= {"tasks", "version", "name", "cards"})
    ):
        return "plan"
    if keys & _MODEL_KEYS:
        return "model"
    traces = ({"timestamp", "input_length"}, {"experiments", "requests"}, {"id", "timestamps"}, {"id", "model_version"})
    return "trace" if any(wanted <= keys for wanted in traces) else None

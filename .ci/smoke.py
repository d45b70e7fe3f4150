"""A short run through the product that uses every dependency. CI runs it on the lowest declared versions."""

import contextlib
import http.server
import importlib.metadata
import io
import json
import os
import re
import sys
import tempfile
import threading
import tomllib
from pathlib import Path
from typing import Any

from rankscope.assets import resource
from rankscope.cli import main

ROOT = Path(__file__).parents[1]
RECORDING = ROOT / "tests" / "recordings" / "backward"


def command(*arguments: object) -> Any:
    with contextlib.redirect_stdout(io.StringIO()) as output:
        status = main([*map(str, arguments), "--json"])
    assert status == 0, f"{arguments} ended with status {status}"
    return json.loads(output.getvalue())


def profiles(folder: Path) -> None:
    result = command("analyze", RECORDING, "--report", folder / "report.html", "--trace", folder / "trace.json")
    assert result["findings"][0]["ranks"] == [2]
    assert command("analyze", "--demo")["simulated"]


def schedulers(folder: Path) -> None:
    import distributed

    from rankscope.scheduling import DaskExecutor
    from rankscope.scheduling.serving import csv_traces
    from rankscope.scheduling.serving.config import read_config
    from rankscope.scheduling.serving.editing import edited_text
    from rankscope.scheduling.serving.traces import read_trace

    (folder / "plan.yaml").write_text("cards: [0]\ntasks:\n  - command: echo done\n")
    assert command("run", folder / "plan.yaml")["succeeded"]
    assert "0,1,2" in edited_text(read_config(resource("examples", "config.pbtxt")).resized(3, 2))
    csv_traces.LARGE_MB = 0  # large logs go through pandas
    (folder / "log.csv").write_text("TIMESTAMP,ContextTokens,GeneratedTokens\n2023-11-16 18:17:03.5,48,10\n")
    assert len(read_trace(folder / "log.csv")[0]) == 1
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=1, processes=False, protocol="tcp", **local) as cluster,
        DaskExecutor(cluster.scheduler_address) as executor,
    ):
        assert executor.call(0, int)[0] == 0


class _NoPools(http.server.BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b'{"resourcePools": [], "totalCount": 0}')

    def log_message(self, *_: object) -> None:
        pass


def jobs() -> None:
    from rankscope.jobs.formats.variables import parse_dotenv
    from rankscope.jobs.service import account
    from rankscope.jobs.service.client import Client
    from rankscope.jobs.service.signing import Keys
    from rankscope.progress import Progress

    assert command("job", "check", resource("templates", "single-node.yaml"))["jobs"][0]["errors"] == []
    assert [each.value for each in parse_dotenv('export A="b c"')] == ["b c"]
    assert not account.keep_keys(Keys("example-ak", "example-sk"), in_keyring=True)
    with http.server.HTTPServer(("127.0.0.1", 0), _NoPools) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        client = Client(f"http://127.0.0.1:{server.server_port}", Keys("example-ak", "example-sk"))
        assert client.pools(Progress()) == ([], [])
        server.shutdown()


def window(folder: Path) -> None:
    errors = io.StringIO()
    with contextlib.redirect_stderr(errors):
        status = main([str(RECORDING), "--screenshot", str(folder / "pages")])
    assert (status, errors.getvalue()) == (0, ""), errors.getvalue()
    assert len({page.read_bytes() for page in (folder / "pages").iterdir()}) >= 7


def unused_dependencies() -> set[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    loaded = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    names = {re.split(r"[^\w.-]", requirement)[0] for requirement in project["dependencies"]}
    return {name for name in names if not loaded & {str(file.locate()) for file in importlib.metadata.files(name)}}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(
            RANKSCOPE_HOME=scratch, QT_QPA_PLATFORM="offscreen", PYTHON_KEYRING_BACKEND="keyring.backends.fail.Keyring"
        )
        profiles(Path(scratch))
        schedulers(Path(scratch))
        jobs()
        window(Path(scratch))
    if unused := unused_dependencies():
        raise SystemExit(f"The smoke test never used {', '.join(sorted(unused))}")
    print("The smoke test passed")

"""`rankscope analyze` on 1,024 simulated dumps of 2,000 entries: `python -m tests.benchmarks.bench_hangs`."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.bench_analyze import megabytes, seconds
from tests.hang_jobs import HangingJob

CULPRIT, STEPS = 613, 280
FORMS = {"pickle": {"frames": 30}, "json": {"as_json": True}}
FROM_PYTHON = "import rankscope, sys; rankscope.analyze(rankscope.load_profile(sys.argv[1]))"


def dumps(folder, form):
    if not (folder / form).is_dir():
        job = HangingJob(tp=8, pp=4, dp=32, steps=STEPS)
        job.host_stops[CULPRIT] = len(job.programs[CULPRIT]) - 14
        job.run(from_step=STEPS - 3).write(folder / form, **FORMS[form])
    return folder / form


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("forms", nargs="*", default=list(FORMS))
    parser.add_argument("--folder", type=Path, help="keep the dumps here for the next run")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for form in options.forms:
            folder = dumps(options.folder or Path(scratch), form)
            command = [sys.executable, "-m", "rankscope", "analyze", folder, "--json"]
            findings = json.loads(subprocess.check_output(command))["findings"]
            assert [finding["ranks"] for finding in findings] == [[CULPRIT]], findings
            size = sum(path.stat().st_size for path in folder.iterdir()) / 1e6
            for way, run in (("command", command), ("from Python", [sys.executable, "-c", FROM_PYTHON, folder])):
                took = statistics.median(seconds(run) for _ in range(options.repeats))
                print(f"{form} ({size:.0f} MB), {way}: {took:.1f} s, {megabytes(run):.0f} MB", flush=True)


if __name__ == "__main__":
    main()

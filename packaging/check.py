"""Uses the bundle, the wheel and an install from a git URL as a user would, far from the checkout. Linux only."""

import argparse
import json
import os
import runpy
import shutil
import struct
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from build import MAX_BYTES, size_of

from rankscope.ui.pages.registry import PAGES

ROOT = Path(__file__).resolve().parents[1]
RECORDINGS, EXAMPLES = ROOT / "tests" / "recordings", ROOT / "resources" / "examples"
GPL_FILES = ("*readline*", "*gdbm*", "*jbig*", "*PyQt*", "*Qt*Charts*", "*Qt*Graphs*", "*[Vv]irtual[Kk]eyboard*")
JOB = {
    "name": "check",
    "queue": "default",
    "jobType": "PyTorchJob",
    "command": "python train.py",
    "jobSpec": {"image": "registry.example.com/team/pytorch:1", "replicas": 1},
}
PLAN = """
cards: 0-1
tasks:
  - {name: first, command: 'echo "cards=$ASCEND_RT_VISIBLE_DEVICES libraries=$LD_LIBRARY_PATH" > first.txt'}
  - {name: second, command: 'echo done > second.txt'}
"""


def require(condition: object, what: str) -> None:
    if not condition:
        raise SystemExit(f"FAILED: {what}")
    print(f"ok: {what}", flush=True)


def run(*command: str | Path, folder: Path, environment: dict[str, str] | None = None) -> str:
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=600)
    if done.returncode:
        raise SystemExit(f"FAILED with status {done.returncode}: {command}\n{done.stdout}{done.stderr}")
    return done.stdout


def real_profiles() -> list[tuple[Path, int]]:
    """With the number of ranks in each."""
    profiles = [(RECORDINGS / "backward", 4)]
    if data := os.environ.get("RANKSCOPE_TEST_DATA"):
        profiles.append((Path(data, "ascend", "cluster8-db-2024").resolve(), 8))
    return profiles


def use(program: Path, scratch: Path) -> None:
    """With an empty PATH, so no Python, and a home of its own."""
    folder = Path(tempfile.mkdtemp(dir=scratch))
    bare = {"PATH": str(folder / "nothing"), "HOME": str(folder), "LANG": "C.UTF-8"}

    def rankscope(*arguments: str | Path) -> str:
        return run(program, *arguments, folder=folder, environment=bare)

    for profile, ranks in real_profiles():
        archive = shutil.make_archive(str(folder / profile.name), "gztar", profile)
        result = json.loads(rankscope("analyze", archive, "--json", "--report", "report.html"))
        expected = json.loads(run(sys.executable, "-m", "rankscope", "analyze", profile, "--json", folder=folder))
        same = all(result[key] == expected[key] for key in ("ranks", "votes", "step_time", "findings"))
        require(same and len(result["ranks"]) == ranks, f"analyses {profile.name} as the checkout does")
    require("<svg" in (folder / "report.html").read_text(encoding="utf-8"), "writes a report")
    require(json.loads(rankscope("compare", profile, profile, "--json")), "compares")
    ask_about_jobs(rankscope)
    (folder / "plan.yaml").write_text(PLAN, encoding="utf-8")
    rankscope("run", "plan.yaml", "--events", "events.jsonl")
    require("second" in (folder / "events.jsonl").read_text(encoding="utf-8"), "writes a plan's events")
    seen = (folder / "first.txt").read_text(encoding="utf-8").strip()
    clean = seen in ("cards=0 libraries=", "cards=1 libraries=")
    require(clean and (folder / "second.txt").exists(), "runs a plan, in the user's own environment")
    job = folder / "job.json"
    job.write_text(json.dumps(JOB), encoding="utf-8")
    require(json.loads(rankscope("job", "check", job, "--json"))["jobs"][0]["body"]["name"] == "check", "checks a job")
    watch_a_job(program, folder, bare)

    # Opening these builds the tabs that a plain screenshot leaves out.
    others = [shutil.copy(example, folder) for example in sorted(EXAMPLES.iterdir())]
    alone = ["env", *(f"{name}={value}" for name, value in bare.items()), "QT_QPA_PLATFORM=xcb", program]
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1600x1000x24"]
    run(
        *screen,
        *alone,
        profile,
        job,
        *others,
        "events.jsonl",
        "--screenshot",
        "pages",
        folder=folder,
        environment={"PATH": os.defpath},
    )
    pictures = [(folder / "pages" / f"{page}.png").read_bytes() for page in PAGES]
    sizes = {struct.unpack(">II", picture[16:24]) for picture in pictures}
    drawn = len(set(pictures)) == len(PAGES) and min(map(len, pictures)) > 20_000 and min(sizes) >= (960, 600)
    require(drawn, "draws every page under Xvfb")
    logs = [log.read_text(encoding="utf-8") for log in folder.rglob("rankscope.log")]
    require(logs == [""], f"logs no warning {logs if any(logs) else ''}")


def ask_about_jobs(rankscope: Callable[..., str]) -> None:
    def answer(*arguments: str | Path) -> dict:
        return json.loads(rankscope(*arguments, "--json"))

    require(answer("operators", RECORDINGS / "backward")["operators"][0]["total_us"] > 0, "sums operators")
    require(answer("analyze", RECORDINGS / "leak.tar.xz")["memory"][0]["peak_allocated_bytes"] > 0, "finds peak memory")
    (hang,) = answer("analyze", RECORDINGS / "hangs" / "skip.tar.xz", "--report", "hang.html")["findings"]
    require((hang["ranks"], hang["cause"]) == ([2], "hang"), "names the rank behind a hang")
    finer = answer("predict", RECORDINGS / "1f1b-healthy.tar.xz", "--microbatches", "8")
    require(finer["step_us"] < finer["recorded_us"], "predicts from a profile")
    model = ("--model", EXAMPLES / "example-moe.config.json", "--device", "H100", "--global-batch", "64")
    require(len(answer("predict", *model, "--pp", "2", "--dp", "4")["memory_bytes"]) == 2, "predicts from a model")
    load = ("--rate", "240", "--service-ms", "20", "--target-ms", "90")
    require(answer("size", EXAMPLES / "config.pbtxt", *load)["best"]["meets_target"], "sizes a pool")


def watch_a_job(program: Path, folder: Path, bare: dict[str, str]) -> None:
    """On the tests' loopback stand-in for AIHC."""
    service = runpy.run_path(str(ROOT / "tests" / "jobs" / "standin.py"))
    keys = {"BCE_ACCESS_KEY_ID": service["ACCESS_KEY"], "BCE_SECRET_ACCESS_KEY": service["SECRET_KEY"]}
    with service["StandIn"]() as standin:
        job = standin.add_job(JOB, status="Succeeded")
        where = ("--pool", service["POOL"], "--queue", "default", "--endpoint", standin.endpoint, "--json")
        replies = [
            run(program, "job", *words, *where, folder=folder, environment=bare | keys)
            for words in (["list"], ["status", job], ["wait", job], ["logs", job])
        ]
    require(all(job in reply for reply in replies[:3]), "lists, reads and waits for a job")


def require_resources(installed: Path) -> None:
    wanted = [
        file.relative_to(ROOT / "resources") for file in (ROOT / "resources").rglob("*.*") if file.suffix != ".ts"
    ]
    missing = [str(file) for file in wanted if not (installed / file).is_file()]
    require(not missing, f"holds every resource {missing or ''}")


def check_bundle(dist: Path, scratch: Path) -> None:
    archives = sorted(dist.glob("rankscope-*.tar.gz"), key=lambda each: each.stat().st_mtime)
    require(archives, f"{dist} has the archive that build.py makes")
    with tarfile.open(archives[-1]) as archive:
        archive.extractall(scratch / "moved 目录", filter="data")
    bundle = scratch / "moved 目录" / "rankscope"
    require(size_of(bundle) <= MAX_BYTES, f"the bundle takes {size_of(bundle) / 1e6:.0f} MB")
    gpl = [file.name for pattern in GPL_FILES for file in bundle.rglob(pattern)]
    require(not gpl, f"holds nothing GPL {gpl or ''}")
    require(all(file.exists() for file in bundle.rglob("*")), "has no broken link")
    extras = ("rankscope.png", "THIRD-PARTY-NOTICES.txt", "licences/pyside6-essentials/LGPL-3.0.txt", "licences/numpy")
    require(all((bundle / name).exists() for name in extras), "has its icon and licences")
    run(bundle / "install-desktop-entry.sh", folder=scratch, environment={"PATH": os.defpath, "HOME": str(scratch)})
    entry = (scratch / ".local/share/applications/rankscope.desktop").read_text(encoding="utf-8")
    require(f'Exec="{bundle}/rankscope" %F' in entry, "installs its desktop entry")
    require_resources(bundle / "_internal" / "rankscope" / "resources")
    use(bundle / "rankscope", scratch)


def check_installs(scratch: Path) -> None:
    """In a new environment, which also shows that every dependency is declared."""
    run(sys.executable, "-m", "venv", scratch / "venv", folder=scratch)
    pip = (scratch / "venv" / "bin" / "python", "-m", "pip", "--quiet")
    run(*pip, "wheel", "--no-deps", "--wheel-dir", scratch, ROOT, folder=scratch)
    # A repository of the files as they are now, so that what git ignores is missing here too.
    repository = scratch / "repository"
    git = ("git", "-c", "user.name=check", "-c", "user.email=check@example.com", f"--git-dir={repository}")
    run("git", "init", "--quiet", "--bare", repository, folder=scratch)
    run(*git, f"--work-tree={ROOT}", "add", "--all", folder=ROOT)
    run(*git, f"--work-tree={ROOT}", "commit", "--quiet", "--no-gpg-sign", "--message=Check", folder=ROOT)
    for source in (next(scratch.glob("rankscope-*.whl")), f"git+{repository.as_uri()}"):
        run(*pip, "install", "--no-compile", source, folder=scratch)
        print(f"installed {source}")
        require_resources(next((scratch / "venv").glob("lib/*/site-packages/rankscope/resources")))
        use(scratch / "venv" / "bin" / "rankscope", scratch)
        run(*pip, "uninstall", "--yes", "rankscope", folder=scratch)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dist", type=Path, default=ROOT / "dist", metavar="DIR", help="where build.py put the bundle")
    parser.add_argument("--only", choices=("bundle", "installs"))
    options, started = parser.parse_args(), time.monotonic()
    with tempfile.TemporaryDirectory() as scratch:
        if options.only != "installs":
            check_bundle(options.dist.resolve(), Path(scratch).resolve())
        if options.only != "bundle":
            check_installs(Path(scratch).resolve())
    print(f"All checks passed in {time.monotonic() - started:.0f} s")


if __name__ == "__main__":
    main()

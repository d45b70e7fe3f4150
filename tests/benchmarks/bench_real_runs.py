"""Scores the verdict on real gloo runs against their known faults and their measured reruns.

    python -m tests.benchmarks.bench_real_runs [FOLDER] [--only TEXT] [--verbose]

FOLDER is what tests.recordings.record wrote; by default, the kept runs. A run is right if it has a tick and no finding
when healthy, else one finding with the right ranks and cause; when all ranks share the fault, no finding and the right
first opportunity. Its cost is right if within 20 % of what the fix regained.
"""

import argparse
import io
import json
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path

from rankscope.cli import main as run_command
from tests.recordings.kept import RECORDINGS, folder_of, measured_gain, read_answers

COST_TOLERANCE = 0.2


@dataclass(frozen=True)
class Score:
    right: bool
    said: str
    cost: float | None = None
    measured: float | None = None  # None for a healthy run

    @property
    def cost_right(self):
        return self.right and self.cost is not None and abs(self.cost / self.measured - 1) <= COST_TOLERANCE


def analyzed(folder):
    with redirect_stdout(io.StringIO()) as output:
        run_command(["analyze", str(folder), "--json"])
    return json.loads(output.getvalue())


def score(answer, result):
    findings = result["findings"]
    said = "; ".join(f"{each['ranks']} {each['cause']}" for each in findings) or result["outcome"]
    quiet = not findings and result["outcome"] != "inconclusive"
    if answer["opportunity"]:
        first = next(iter(result.get("opportunities", ())), {})
        right = quiet and first.get("cause") == answer["opportunity"]
        said += f"; first opportunity: {first.get('cause')}"
        return Score(right, said, first.get("recoverable_fraction"), measured_gain(answer))
    if not answer["cause"]:
        return Score(quiet, said)
    first = findings[0] if findings else {}
    right = len(findings) == 1 and first["cause"] == answer["cause"] and answer["ranks"] in (None, first["ranks"])
    return Score(right, said, first.get("recoverable_fraction"), measured_gain(answer))


def percent(share):
    return "" if share is None else f"{100 * share:.1f} %"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", type=Path, default=RECORDINGS)
    parser.add_argument("--only", default="", help="the runs with this in their name")
    parser.add_argument("--verbose", action="store_true", help="print each verdict, with its warnings and caveats")
    options = parser.parse_args()
    scores = []
    print(f"{'run':28}{'':7}{'cost':>8}{'measured':>10}{'replay':>8}  verdict")
    for name, answer in read_answers(options.folder).items():
        if options.only not in name:
            continue
        result = analyzed(folder_of(name, options.folder))
        scores.append(each := score(answer, result))
        mark = "WRONG" if not each.right else "ok" if each.measured is None or each.cost_right else "COST"
        figures = f"{percent(each.cost):>8}{percent(each.measured):>10}{percent(result.get('replay_error')):>8}"
        print(f"{name:28}{mark:7}{figures}  {each.said}", flush=True)
        for line in (result["verdict"], *result["warnings"], *result["caveats"]) if options.verbose else ():
            print(f"    {line}")
    healthy, faulty = ([each for each in scores if (each.measured is None) == wanted] for wanted in (True, False))
    print(f"No finding on {sum(each.right for each in healthy)} of {len(healthy)} healthy runs")
    print(f"Right ranks and cause on {sum(each.right for each in faulty)} of {len(faulty)} faulty runs")
    print(f"Cost within {COST_TOLERANCE:.0%} as well on {sum(each.cost_right for each in faulty)} of {len(faulty)}")


if __name__ == "__main__":
    main()

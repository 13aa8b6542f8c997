"""How often `grader explain` names a faulty line and finds a fix, and how often that fix holds on unseen inputs.

Give the path of a checkout of each data set to measure it; --planted needs none. Each set is split in two by a hash of
the student, task or bug: tune on one part, and report the other. fix_cases.py says how each becomes problems.
"""

import argparse
import json
import random
import resource
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import fix_cases
from fix_cases import Case
from workbench import Workbench


@dataclass
class Result:
    name: str
    first_suspect_right: bool | None  # None where the faulty lines are not known.
    confidence: str | None
    fixed: bool
    holds: bool | None  # None without a fix, or without unseen inputs.
    variants: int
    seconds: float
    cpu_seconds: float


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(bench: Workbench, case: Case, options: argparse.Namespace) -> Result:
    began, cpu = time.perf_counter(), cpu_seconds()
    document = fix_cases.ask(
        bench, "explain", "--budget", case.budget or options.budget, "--seed", 1, *case.problem, case.program
    )
    seconds, cpu = time.perf_counter() - began, cpu_seconds() - cpu
    suspects, fix = document["suspects"], document["fix"]
    holds = None
    if fix and case.unseen:
        fixed = bench.write(f"fixed/{case.program.name}", fix["files"][0]["text"])
        checked = fix_cases.ask(bench, *case.unseen, fixed)
        holds = checked.get("report", checked)["verdict"] == "AC" and not checked.get("counterexample")
    if options.keep:
        (case.program.parent / "explanation.json").write_text(json.dumps({**document, "faulty": sorted(case.faulty)}))
    return Result(
        name=case.name,
        first_suspect_right=(bool(suspects) and suspects[0]["line"] in case.faulty) if case.faulty else None,
        confidence=suspects[0]["confidence"] if suspects else None,
        fixed=fix is not None,
        holds=holds,
        variants=(document["fix_search"] or {"variants": 0})["variants"],
        seconds=round(seconds, 2),
        cpu_seconds=round(cpu, 2),
    )


def count(outcomes: Iterator[bool | None]) -> str:
    known = [outcome for outcome in outcomes if outcome is not None]
    return f"{sum(known)} of {len(known)} ({sum(known) / len(known):.0%})" if known else "-"


def summarise(results: list[Result]) -> dict[str, Any]:
    return {
        "first suspect is faulty": count(r.first_suspect_right for r in results),
        "the same, when not called a guess": count(
            r.first_suspect_right for r in results if r.confidence in ("high", "medium")
        ),
        "fix found": count(r.fixed for r in results),
        "fix holds on unseen inputs": count(r.holds for r in results),
        "median seconds": round(statistics.median(r.seconds for r in results), 1),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("introclass", "quixbugs", "condefects", "condefects-java"):
        parser.add_argument(f"--{name}", type=Path, metavar="PATH")
    parser.add_argument("--planted", action="store_true", help="one-token bugs in solutions of the bundled problems")
    parser.add_argument("--part", choices=("tune", "report"), default="report")
    parser.add_argument("--sample", type=int, default=40, help="programs of each set")
    parser.add_argument("--budget", default="4s")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="work there, and leave the programs and explanations")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()

    measured: dict[str, list[Result]] = {}
    with tempfile.TemporaryDirectory() as folder:
        bench = Workbench((options.keep or Path(folder)).resolve())
        bench.folder.mkdir(parents=True, exist_ok=True)
        for name, cases_of in fix_cases.SETS.items():
            if not (given := getattr(options, name.replace("-", "_"))):
                continue
            for case in islice(cases_of(bench, given, options.part, random.Random(1)), options.sample):
                measured.setdefault(name, []).append(result := measure(bench, case, options))
                print(*asdict(result).values(), file=sys.stderr)
    if not measured:
        sys.exit("nothing was measured: give --planted or the path of a data set")
    table = {name: summarise(results) for name, results in measured.items()}
    if options.json:
        print(
            json.dumps(
                {"schema": 1, "sets": table, "results": [asdict(r) for results in measured.values() for r in results]}
            )
        )
        return
    print("| set |", " | ".join(next(iter(table.values()))), "|")
    for name, row in table.items():
        print(f"| {name} |", " | ".join(map(str, row.values())), "|")


if __name__ == "__main__":
    main()

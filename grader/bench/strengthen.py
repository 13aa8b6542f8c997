"""How many wrong programs `grader strengthen` catches, and how often a testcase-ac problem gets a large test."""

import argparse
import json
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from workbench import BUILD, Word, Workbench

SOLUTIONS = Path(__file__).resolve().parents[2] / "solutions"
Row = dict[str, Any]


def document(bench: Workbench, *arguments: Word) -> Any:
    """Whatever the exit code."""
    command = [str(BUILD / "bin" / "grader"), *map(str, arguments), "--json"]
    return json.loads(subprocess.run(command, cwd=bench.folder, env=bench.environment, capture_output=True).stdout)


def bundled(bench: Workbench, budget: str) -> Iterator[Row]:
    """The new tests stand alone against the problem's wrong solutions, which `strengthen` never reads."""
    for folder in sorted(SOLUTIONS.iterdir()):
        tests = bench.folder / folder.name
        flags: list[Word] = ["--ignore-tests", "--budget", budget, "--seed", 1, "--save", tests]
        found = document(bench, "strengthen", folder.name, *flags)
        samples = BUILD / "share/grader/problems" / folder.name / "data/sample"
        shutil.copytree(samples, tests, dirs_exist_ok=True)
        wrong = sorted(path for path in folder.glob("*/*") if path.parent.name != "accepted")
        limits = document(bench, "judge", folder.name, next(folder.glob("accepted/*.cpp")))["limits"]
        flags = ["--time", f"{limits['cpu_ms']}ms", "--memory", f"{limits['memory_kib']}KiB"]
        missed = [path.name for path in wrong if document(bench, "judge", tests, path, *flags)["verdict"] == "AC"]
        yield {"problem": folder.name, "tests": len(found["tests"]), "wrong": len(wrong), "missed": missed}


def large_tests(bench: Workbench, folders: list[Path]) -> Iterator[Row]:
    for folder in folders:
        report = document(bench, "judge", folder.resolve(), min(folder.resolve().glob("correct*")))
        said = " ".join(report.get("warnings", [])[-1:]) or report.get("error", {}).get("message", "")
        size = re.search(r"= (\d+) of at most (\d+)", said)
        yield {
            "problem": folder.name,
            "verdict": report.get("verdict"),
            "large_tests": sum(test["name"].startswith("large/") for test in report.get("tests", [])),
            "share_of_bound": size and round(int(size[1]) / int(size[2]), 2),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="the rows are JSON either way")
    parser.add_argument("--budget", default="40s")
    parser.add_argument("folders", type=Path, nargs="*", help="testcase-ac problems, in place of the bundled ones")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Workbench(Path(folder))
        for row in large_tests(bench, options.folders) if options.folders else bundled(bench, options.budget):
            print(json.dumps(row), flush=True)


if __name__ == "__main__":
    main()

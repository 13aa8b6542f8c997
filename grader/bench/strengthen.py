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


def bundled(bench: Workbench, budget: str, seed: int) -> Iterator[Row]:
    """The new tests stand alone against the problem's wrong solutions, which `strengthen` never reads."""
    for folder in sorted(SOLUTIONS.iterdir()):
        tests = bench.folder / folder.name
        flags: list[Word] = ["--ignore-tests", "--budget", budget, "--seed", seed, "--save", tests]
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


def introclass(bench: Workbench, root: Path, budget: str, seed: int) -> Iterator[Row]:
    """Different programs that pass the black-box suite and fail the white-box one, by the set's record and by us.

    They meet tests that were made without them, and tests that were made with them given to --against.
    """

    def passes(tests: Path, program: Path) -> bool:
        return bool(document(bench, "judge", "--time", "500ms", tests, program)["verdict"] == "AC")

    for suites in sorted(root.resolve().glob("*/tests")):
        name = suites.parent.name
        programs = {}
        for path in sorted(suites.parent.glob("*/[0-9][0-9][0-9]/*.c")):
            record = json.loads(path.with_name("metadata.json").read_text())
            if not record["blackbox"]["fail"] and record["whitebox"]["fail"]:
                programs["".join(path.read_text(errors="replace").split())] = path
        wrong = [p for p in programs.values() if passes(suites / "blackbox", p) and not passes(suites / "whitebox", p)]
        for path in wrong:
            bench.write(
                f"{name}/{path.parents[1].name[:8]}-{path.parent.name}/{name}.c", path.read_text(errors="replace")
            )
        row: Row = {"problem": name, "wrong": len(wrong)}
        ways: dict[str, list[Word]] = {"unseen": [], "against": ["--against", name]}
        for way, more in ways.items() if wrong else ():
            tests = bench.folder / f"{name}-{way}"
            flags: list[Word] = ["--reference", suites / f"{name}.c", "--time", "500ms", "--budget", budget]
            found = document(bench, "strengthen", suites / "blackbox", *flags, "--seed", seed, "--save", tests, *more)
            handed_in = sorted((bench.folder / name).glob("*/*.c"))
            missed = [path.parent.name for path in handed_in if not found["tests"] or passes(tests, path)]
            row[way] = {"tests": len(found["tests"]), "missed": missed}
        yield row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="the rows are JSON either way")
    parser.add_argument("--budget", default="40s")
    parser.add_argument("folders", type=Path, nargs="*", help="testcase-ac problems, in place of the bundled ones")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--introclass", type=Path, metavar="DIR", help="a checkout of IntroClass, in their place")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Workbench(Path(folder))
        if options.introclass:
            rows = introclass(bench, options.introclass, options.budget, options.seed)
        elif options.folders:
            rows = large_tests(bench, options.folders)
        else:
            rows = bundled(bench, options.budget, options.seed)
        for row in rows:
            print(json.dumps(row), flush=True)


if __name__ == "__main__":
    main()

"""How often `grader explain` finds a failure without the stored tests, and how small and how soon it shrinks one.

Search: each wrong program is explained with --ignore-tests. Shrinking: it is explained on a folder that holds one
failing input of the largest size, with the reference and the validator but no generator and no other test. The
smallest known input is the least of: the first to fail in an enumeration by size, the stored tests that fail, and
both results. Sizes are bytes, but for the board of fixed size, where they are walls.
"""

import argparse
import itertools
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
GRADER = Path(os.environ.get("GRADER_BUILD") or ROOT / "build").resolve() / "bin" / "grader"
SHAPES = Path(__file__).resolve().parent / "testdata" / "explain"


@dataclass
class Problem:
    name: str
    search_arguments: list[str]
    reference: Path
    validator: Path
    wrong: list[Path]
    large_inputs: list[str]
    small_inputs: list[str]
    stored_inputs: list[str]
    size: Callable[[str], int] = len


@dataclass
class Result:
    program: str
    found: bool
    search_s: float
    start: int
    shrunk: int
    smallest_known: int
    enumerated: bool
    shrink_s: float
    tries: int
    input: str


def grids(cells: int, symbols: Callable[[int], str]) -> Iterator[tuple[int, int, str]]:
    for rows, columns in itertools.product(range(1, cells + 1), repeat=2):
        if rows * columns <= cells:
            lines = ["".join(line) + "\n" for line in itertools.product(symbols(max(rows, columns)), repeat=columns)]
            yield from ((rows, columns, "".join(grid)) for grid in itertools.product(lines, repeat=rows))


def arrays(longest: int, values: Iterable[int]) -> list[str]:
    pool = [str(value) for value in values]
    return [f"{n}\n{' '.join(a)}\n" for n in range(1, longest + 1) for a in itertools.product(pool, repeat=n)]


def small_inputs(name: str) -> list[str]:
    """Every input of the least sizes, but for values that can make no difference."""
    if name == "1103":
        return [f"{r} {c}\n{grid}" for r, c, grid in grids(4, lambda side: "H" + "1234"[:side]) if grid[0] != "H"]
    if name == "16918":
        return [f"{r} {c} {n}\n{grid}" for r, c, grid in grids(4, lambda _: ".O") for n in (*range(1, 10), 129, 131)]
    if name == "16954":
        walls = [set(w) for count in range(3) for w in itertools.combinations([c for c in range(64) if c != 56], count)]
        return ["".join(("#" if c in w else ".") + "\n" * (c % 8 == 7) for c in range(64)) for w in walls]
    if name == "best_run":
        return [*arrays(3, (-1, 0, 1, 2)), "3\n" + " ".join(["999999999"] * 3) + "\n"]
    if name == "rising_cases":
        pairs = itertools.product(arrays(2, range(3)), repeat=2)
        return ["1\n" + one for one in arrays(5, range(3))] + ["2\n" + a + b for a, b in pairs]
    graphs = []
    for n, m in ((2, 1), (3, 1), (3, 2), (3, 3), (4, 3)):
        for ends in itertools.permutations(itertools.permutations(range(1, n + 1), 2), m):
            if len({frozenset(pair) for pair in ends}) == m:
                for costs in itertools.product((1, 3) if n < 4 else (1,), repeat=m):
                    graphs.append(f"{n} {m}\n" + "".join(f"{u} {v} {c}\n" for (u, v), c in zip(ends, costs)))
    return [*graphs, "2 1\n1 2 1000000\n"]


def native(source: Path, work: Path) -> Path:
    program = Path(tempfile.mkdtemp(dir=work)) / "program"
    subprocess.run(
        ["g++" if source.suffix == ".cpp" else "gcc", "-O1", "-w", "-static", source, "-o", program], check=True
    )
    return program


def output_of(program: Path, arguments: Iterable[str] = (), given: str = "") -> str:
    return subprocess.run([program, *arguments], input=given, text=True, capture_output=True, check=True).stdout


def bundled(name: str, work: Path) -> Problem:
    package, solutions = ROOT / "problems" / name, ROOT / "solutions" / name
    recipes = (package / "generators" / "generators.yaml").read_text()
    generator = native(package / "generators" / "generate.cpp", work)
    calls = [
        call
        for call in re.findall(r'"generate.cpp (.*)"', recipes)
        if name == "16954" or re.search(r" (50 50|200 200) ", call)
    ]
    large = [output_of(generator, call.replace("{seed}", str(seed)).split()) for seed in (1, 2, 3) for call in calls]
    stored = [path.read_text() for path in sorted(package.glob("data/*/*.in"))]
    large += stored + [enlarged(name, text) for text in stored]
    return Problem(
        name,
        [name],
        solutions / re.findall(r"solution: /submissions/(.*)", recipes)[0],
        package / "input_validators" / "validate.cpp",
        sorted([*solutions.glob("wrong_answer/*"), *solutions.glob("run_time_error/*")]),
        large,
        small_inputs(name),
        stored,
        (lambda board: board.count("#")) if name == "16954" else len,
    )


def enlarged(name: str, text: str) -> str:
    """A grid repeated to the largest size, for mistakes that no random grid of that size shows."""
    if name == "16954":
        return text
    side = 50 if name == "1103" else 200
    header, *rows = text.splitlines()
    lines = [(rows[i % len(rows)] * side)[:side] for i in range(side)]
    if name == "1103":
        lines = [(rows[i] if i < len(rows) else "").ljust(side, "H") for i in range(side)]
    return "\n".join([" ".join([str(side), str(side), *header.split()[2:]]), *lines, ""])


def other_shape(name: str, work: Path) -> Problem:
    folder = work / name
    folder.mkdir()
    helpers = (SHAPES / "helpers.h").read_text()
    for file in (SHAPES / name).iterdir():
        (folder / file.name).write_text(file.read_text().replace('#include "helpers.h"\n', helpers))
    reference, generator, validator = (folder / f"{part}.c" for part in ("solution", "generator", "validator"))
    wrong = []
    for mistake in sorted(set(re.findall(r"#ifn?def (\w+)", reference.read_text()))):
        wrong.append(folder / f"{mistake.lower()}.c")
        wrong[-1].write_text(f"#define {mistake}\n{reference.read_text()}")
    maker = native(generator, work)
    large = [output_of(maker, [str(seed), "largest"]) for seed in range(1, 31)]
    small = small_inputs(name)
    tests = write_tests(work, small[:1], native(reference, work))
    oracles = ["--reference", str(reference), "--generator", str(generator), "--validator", str(validator)]
    return Problem(name, [*oracles, str(tests)], reference, validator, wrong, large, small, [])


def write_tests(work: Path, inputs: list[str], reference: Path) -> Path:
    folder = Path(tempfile.mkdtemp(dir=work))
    for number, given in enumerate(inputs):
        (folder / f"{number}.in").write_text(given)
        (folder / f"{number}.ans").write_text(output_of(reference, given=given))
    return folder


def grader(work: Path, *arguments: object) -> Any:
    environment = {**os.environ, "XDG_DATA_HOME": str(work / "data")}
    done = subprocess.run([GRADER, *map(str, arguments), "--json"], env=environment, text=True, capture_output=True)
    if done.returncode > 1:
        sys.exit(f"grader {' '.join(map(str, arguments))} failed: {done.stdout[:500]} {done.stderr}")
    return json.loads(done.stdout)


def first_failing(work: Path, tests: Path, program: Path) -> str | None:
    failed = [
        test for test in grader(work, "judge", tests, program)["tests"] if test["verdict"] not in ("AC", "SKIPPED")
    ]
    return (tests / f"{failed[0]['name']}.in").read_text() if failed else None


def measure(problem: Problem, work: Path, options: argparse.Namespace) -> Iterator[Result]:
    reference = native(problem.reference, work)
    large = write_tests(work, sorted(problem.large_inputs, key=problem.size, reverse=True), reference)
    small = write_tests(work, sorted(problem.small_inputs + problem.stored_inputs, key=problem.size), reference)
    common = ["--seed", options.seed, "--budget", options.budget]
    for program in problem.wrong:
        if not re.search(options.only, program.stem):
            continue
        searched = grader(work, "explain", "--ignore-tests", *common, *problem.search_arguments, program)
        found = searched["counterexample"]["input"] if searched["counterexample"] else None
        start = first_failing(work, large, program) or found or first_failing(work, small, program)
        if start is None:
            start = grader(work, "explain", "--budget", "1ms", *problem.search_arguments, program)["counterexample"][
                "input"
            ]
        oracles = ["--reference", problem.reference, "--validator", problem.validator]
        shrink = ["explain", *oracles, write_tests(work, [start], reference), program]
        grader(work, *shrink, "--budget", "1ms")  # Compiles everything.
        began = time.perf_counter()
        example = grader(work, *shrink, *common)["counterexample"]
        seconds = time.perf_counter() - began
        listed = first_failing(work, small, program)
        known = min(problem.size(text) for text in (listed, found, example["input"]) if text is not None)
        yield Result(
            program=f"{problem.name}/{program.stem}",
            found=found is not None,
            search_s=searched["search"]["wall_ms"] / 1000,
            start=problem.size(start),
            shrunk=problem.size(example["input"]),
            smallest_known=known,
            enumerated=listed in problem.small_inputs,
            shrink_s=round(seconds, 3),
            tries=example["shrink_tries"],
            input=example["input"][:200],
        )


def summarise(results: list[Result]) -> dict[str, Any]:
    bombs = [result for result in results if result.program == "16918/second_blast_is_input"]
    return {
        "programs": len(results),
        "found_without_tests": sum(result.found for result in results),
        "within_twice_the_smallest": sum(result.shrunk <= 2 * result.smallest_known for result in results),
        "smallest_by_enumeration": sum(result.enumerated for result in results),
        "median_search_s": round(statistics.median(result.search_s for result in results), 3),
        "median_explain_s": round(statistics.median(result.shrink_s for result in results), 3),
        "cells_left_of_200_by_200": sum(map(bombs[0].input.count, ".O")) if bombs else None,
    }


def main() -> None:
    names = ["1103", "16918", "16954", *sorted(path.name for path in SHAPES.iterdir() if path.is_dir())]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--problem", action="append", choices=names, help="only this problem; may be repeated")
    parser.add_argument("--only", default="", metavar="PATTERN", help="only the programs whose names match")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--budget", default="10s")
    options = parser.parse_args()

    results = []
    with tempfile.TemporaryDirectory() as folder:
        for name in options.problem or names:
            problem = (bundled if name.isdigit() else other_shape)(name, Path(folder))
            for r in measure(problem, Path(folder), options):
                results.append(r)
                print(
                    f"{r.program:42} {'found' if r.found else 'MISSED':6} {r.search_s:5.2f} s | {r.start:7} -> "
                    f"{r.shrunk:5} (known {r.smallest_known:4}) {r.shrink_s:5.2f} s {r.tries:5} tries",
                    file=sys.stderr,
                )
    if not results:
        sys.exit("no program matches")
    summary = summarise(results)
    if options.json:
        print(json.dumps({"schema": 1, **summary, "results": [asdict(result) for result in results]}))
    else:
        print("\n".join(f"{name.replace('_', ' ')}: {value}" for name, value in summary.items()))


if __name__ == "__main__":
    main()

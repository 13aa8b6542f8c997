"""Turns public sets of faulty programs into problems for fix.py. Their programs only ever run confined."""

import difflib
import json
import random
import re
import subprocess
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from workbench import BUILD, Word, Workbench

ROOT = Path(__file__).resolve().parents[2]
Test = tuple[str, str]


@dataclass
class Case:
    name: str
    program: Path
    problem: list[Word]  # The arguments of `grader explain` that come before the program.
    faulty: set[int]  # Empty if the lines are not known.
    unseen: list[Word]  # A command that tries a program on inputs that `explain` did not get.
    budget: str | None = None


def ask(bench: Workbench, *arguments: Word) -> Any:
    command = [str(BUILD / "bin" / "grader"), *map(str, arguments), "--json"]
    done = subprocess.run(command, cwd=bench.folder, env=bench.environment, capture_output=True)
    if done.returncode not in (0, 1):
        raise SystemExit(f"{command} exited with {done.returncode}: {(done.stderr + done.stdout)[:2000]!r}")
    return json.loads(done.stdout)


def is_in(part: str, key: str) -> bool:
    return ("tune", "report")[zlib.crc32(key.encode()) % 2] == part


def shuffled(paths: Iterable[Path], chance: random.Random) -> list[Path]:
    ordered = sorted(paths)
    return chance.sample(ordered, len(ordered))


def write_tests(bench: Workbench, folder: str, tests: Iterable[Test]) -> Path:
    for number, (given, answer) in enumerate(tests, 1):
        bench.write(f"{folder}/{number}.in", given)
        bench.write(f"{folder}/{number}.ans", answer)
    return bench.folder / folder


def verdicts(bench: Workbench, tests: Path, program: Path) -> list[str]:
    report = ask(bench, "judge", "--all", "--time", "500ms", tests, program)
    return ["CE"] if report["verdict"] == "CE" else [test["verdict"] for test in report["tests"]]


def changed_lines(faulty: str, correct: str) -> set[int]:
    """The lines of `faulty` that differ in more than spacing or comments; for an insertion, those on either side."""

    def code(text: str) -> list[tuple[int, str]]:
        lines = [re.sub(r"/\*.*?\*/|^\s*(//|# ).*|(?<=\S)\s+", "", line).rstrip() for line in text.split("\n")]
        return [
            (number, line if "def " in text else line.strip()) for number, line in enumerate(lines, 1) if line.strip()
        ]

    before, after = code(faulty), code(correct)
    matcher = difflib.SequenceMatcher(None, [line for _, line in before], [line for _, line in after], autojunk=False)
    return {
        number
        for kind, begin, end, _, _ in matcher.get_opcodes()
        if kind != "equal"
        for number, _ in (before[begin:end] or before[max(begin - 1, 0) : begin + 1])
    }


def introclass(bench: Workbench, root: Path, part: str, chance: random.Random) -> Iterator[Case]:
    """Different programs that pass some black-box tests, and so have the right wording, and fail others.

    The white-box tests are the unseen inputs. The faulty lines are known where the student's next version that passes
    both suites changes at most five.
    """
    seen = set()
    for path in shuffled(root.resolve().glob("*/*/[0-9][0-9][0-9]/*.c"), chance):
        student, text = path.parents[1], path.read_text(errors="replace")
        tests = student.parent / "tests"
        if not is_in(part, student.name) or (key := "".join(text.split())) in seen:
            continue
        seen.add(key)
        outcomes = set(verdicts(bench, tests / "blackbox", path))
        if "AC" not in outcomes or len(outcomes) == 1:
            continue
        faulty: set[int] = set()
        for later in sorted(student.glob("*/*.c")):
            if later > path and all(
                ask(bench, "judge", tests / suite, later)["verdict"] == "AC" for suite in ("blackbox", "whitebox")
            ):
                faulty = changed_lines(text, later.read_text(errors="replace"))
                break
        name = f"introclass/{path.stem}-{student.name[:6]}-{path.parent.name}"
        problem: list[Word] = ["--reference", tests / path.name, tests / "blackbox"]
        yield Case(
            name,
            bench.write(f"{name}/{path.name}", text),
            problem,
            faulty if len(faulty) <= 5 else set(),
            ["judge", tests / "whitebox"],
        )


def quixbugs(bench: Workbench, root: Path, part: str, chance: random.Random) -> Iterator[Case]:
    """The Python functions that have tests as JSON, behind a line that reads the arguments and prints the result.

    Every third test is unseen. No reference is given, since changing JSON as plain text makes no sensible inputs.
    """
    for path in shuffled(root.glob("json_testcases/*.json"), chance):
        if not is_in(part, path.stem):
            continue
        name = f"quixbugs/{path.stem}"
        call = f"\nimport json\nprint(json.dumps({path.stem}(*json.loads(input())), default=list))\n"
        faulty, correct = (
            (root / folder / f"{path.stem}.py").read_text().split('"""')[0].rstrip()
            for folder in ("python_programs", "correct_python_programs")
        )
        tests = [
            (json.dumps(given) + "\n", json.dumps(answer) + "\n")
            for given, answer in map(json.loads, path.read_text().splitlines())
        ]
        outcomes = verdicts(
            bench, write_tests(bench, f"{name}/all", tests), bench.write(f"{name}/correct.py", correct + call)
        )
        tests = [test for test, outcome in zip(tests, outcomes) if outcome == "AC"]
        program = bench.write(f"{name}/faulty.py", faulty + call)
        if len(tests) < 3:
            continue
        given = write_tests(bench, f"{name}/tests", (test for number, test in enumerate(tests) if number % 3 != 2))
        if ask(bench, "judge", "--time", "500ms", given, program)["verdict"] != "AC":
            unseen = write_tests(bench, f"{name}/unseen", tests[2::3])
            yield Case(name, program, ["--time", "500ms", given], changed_lines(faulty, correct), ["judge", unseen])


def invented_tests(task: Path) -> list[Test]:
    programs = [path.read_text() for path in sorted(task.glob("Python/*/correctVersion.py"))[:3]]
    confined = "bwrap --unshare-all --die-with-parent --dev /dev"
    confined += "".join(f" --ro-bind-try {folder} {folder}" for folder in ("/usr", "/lib", "/lib64"))
    script = Path(__file__).with_name("invent_inputs.py").read_text()
    try:
        done = subprocess.run(
            [*confined.split(), "/usr/bin/python3", "-c", script],
            input=json.dumps(programs),
            text=True,
            capture_output=True,
            timeout=20,
        )
        return [(given, answer) for given, answer in json.loads(done.stdout)]
    except (subprocess.TimeoutExpired, ValueError):
        return []


def condefects(language: str) -> Callable[[Workbench, Path, str, random.Random], Iterator[Case]]:
    def cases(bench: Workbench, root: Path, part: str, chance: random.Random) -> Iterator[Case]:
        """Programs of at most 60 lines for the beginners' tasks A to D, one a task, with their corrections.

        The repository has no tests, so invent_inputs.py makes small ones. A program is used if it fails some; it gets
        ten, of which one to three fail, and the others are unseen.
        """
        tasks = set()
        for path in shuffled(root.glob(f"Code/abc*_[a-d]/{language}/*/faultyVersion.*"), chance):
            task, text = path.parents[2], path.read_text()
            correct = path.with_stem("correctVersion").read_text()
            if (
                not is_in(part, task.name)
                or task in tasks
                or text.count("\n") > 60
                or re.search("socket|subprocess|numpy|java.net", text)
            ):
                continue
            tasks.add(task)
            if len(tests := invented_tests(task)[: 30 if language == "Java" else None]) < 20:
                continue
            name = f"condefects/{task.name}-{path.parent.name}"
            program, reference = (
                bench.write(f"{name}/Main{path.suffix}", text),
                bench.write(f"{name}/correct/Main{path.suffix}", correct),
            )
            every = write_tests(bench, f"{name}/all", tests)
            outcomes = verdicts(bench, every, program)
            failing = [test for test, outcome in zip(tests, outcomes) if outcome in ("WA", "RTE")]
            if not failing or ask(bench, "judge", every, reference)["verdict"] != "AC":
                continue
            given = failing[:3] + [test for test in tests if test not in failing[:3]][: 10 - len(failing[:3])]
            unseen = write_tests(bench, f"{name}/unseen", (test for test in tests if test not in given))
            faulty = {int(line) for line in path.with_name("faultLocation.txt").read_text().split()} | changed_lines(
                text, correct
            )
            yield Case(
                name,
                program,
                ["--reference", reference, write_tests(bench, f"{name}/tests", given)],
                faulty,
                ["judge", unseen],
            )

    return cases


SLIPS = {" < ": [" <= ", " > "], " <= ": [" < "], " > ": [" >= ", " < "], " >= ": [" > "],
         " == ": [" != "], " != ": [" == "], " + 1": [""], " - 1": [""],
         " + ": [" - "], " - ": [" + "], " * ": [" + "], " && ": [" || "], " || ": [" && "],
         "true": ["false"], "false": ["true"], "continue": ["break"]}  # fmt: skip


def planted(bench: Workbench, _: Path, part: str, chance: random.Random) -> Iterator[Case]:
    """One random operator, number or `int` variable of an accepted solution is changed, and it includes bits/stdc++.h.

    The unseen inputs are those of a one-second search with another seed. Headers are precompiled beforehand, but the
    time includes every compile of the program. The budget is the default one.
    """
    solutions = sorted(ROOT.glob("solutions/*/accepted/*.cpp"))
    for number in range(10_000):
        path = solutions[number % len(solutions)]
        text = "#include <bits/stdc++.h>\n" + re.sub(r"#include .*\n|//.*", "", path.read_text())
        names = sorted(
            set(re.findall(r"\bint (\w+)\b(?!\()", text)) | set(re.findall(r"\bint \w+, (?!int)(\w+)", text))
        )
        spots = list(
            re.finditer(
                "|".join(
                    [
                        r"\b\d+\b",
                        *(rf"(?<!int )\b{name}\b" for name in names),
                        *(re.escape(slip) for slip in sorted(SLIPS, key=len, reverse=True)),
                    ]
                ),
                text,
            )
        )
        spot = chance.choice(spots)
        slip = chance.choice(
            SLIPS.get(spot[0]) or ([str(int(spot[0]) + step) for step in (1, -1)] if spot[0].isdigit() else names)
        )
        name = f"planted/{number}-{path.stem}"
        if not is_in(part, name) or slip == spot[0]:
            continue
        problem, text = path.parents[1].name, text[: spot.start()] + slip + text[spot.end() :]
        if ask(bench, "judge", problem, bench.write(f"{name}/trial.cpp", text + "\n"))["verdict"] in ("AC", "CE"):
            continue
        while not (bench.folder / "warm/5.cpp").exists():
            count = len(list(bench.folder.glob("warm/*")))
            ask(
                bench,
                "explain",
                "--budget",
                "1ms",
                problem,
                bench.write(f"warm/{count}.cpp", f"#include <bits/stdc++.h>\nint main() {{ return {count}; }}\n"),
            )
        unseen: list[Word] = ["explain", "--ignore-tests", "--no-fix", "--budget", "1s", "--seed", 99, problem]
        yield Case(
            name,
            bench.write(f"{name}/{path.name}", text),
            [problem],
            {text.count("\n", 0, spot.start()) + 1},
            unseen,
            "10s",
        )


SETS: dict[str, Callable[[Workbench, Path, str, random.Random], Iterator[Case]]] = {
    "introclass": introclass,
    "quixbugs": quixbugs,
    "condefects": condefects("Python"),
    "condefects-java": condefects("Java"),
    "planted": planted,
}

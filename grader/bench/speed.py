"""The wait from source to verdict and the cost of a test, beside their baselines in one run."""

import argparse
import itertools
import json
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Optional

from workbench import Word, Workbench, interleaved_medians, other_benchmark

PLAIN_COMPILE = ("g++", "-std=gnu++17", "-O2", "-static", "-DONLINE_JUDGE")
SUM_IN_C = '#include <stdio.h>\nint main(void) { long a, b; scanf("%ld %ld", &a, &b); printf("%ld\\n", a + b); }\n'
SUM_BODY = """
using namespace std;
int main() {
    vector<long long> terms(2);
    for (auto& term : terms) cin >> term;
    sort(terms.begin(), terms.end());
    cout << terms[0] + terms[1] << "\\n";
}
"""
SUM_WITH_BITS = "#include <bits/stdc++.h>" + SUM_BODY
SUM_WITH_FEW = "#include <algorithm>\n#include <iostream>\n#include <vector>" + SUM_BODY
SUM_IN_PYTHON = "print(sum(map(int, input().split())))\n"
SUM_IN_JAVA = """import java.io.*;
public class Main {
    public static void main(String[] args) throws IOException {
        String[] terms = new BufferedReader(new InputStreamReader(System.in)).readLine().split(" ");
        System.out.println(Long.parseLong(terms[0]) + Long.parseLong(terms[1]));
    }
}
"""
COPY_IN_C = """#include <unistd.h>
int main(void) {
    static char block[1 << 16];
    for (long count; (count = read(0, block, sizeof block)) > 0;) if (write(1, block, count) != count) return 1;
}
"""


@dataclass
class Row:
    name: str
    value: float
    unit: str = "ms"
    baseline: Optional[float] = None
    against: str = ""

    def ratio(self) -> Optional[float]:
        return self.value / self.baseline if self.baseline else None


class Speed:
    def __init__(self, bench: Workbench, rounds: int, isolate: Optional[Path]) -> None:
        self.bench = bench
        self.rounds = rounds
        self.isolate = isolate
        self.edits = itertools.count()
        self.problems = {tests: bench.sum_problem(tests) for tests in (100, 1000, 10000)}
        self.sum_in_c = bench.write("sum.c", SUM_IN_C)
        self.program = bench.folder / "static" / "sum"
        self.program.parent.mkdir()
        bench.run("gcc", "-O2", "-static", "-w", self.sum_in_c, "-o", self.program)

    def edited(self, name: str, text: str) -> Path:
        return self.bench.write(name, f"{text}{'#' if name.endswith('.py') else '//'} edit {next(self.edits)}\n")

    def judge_edit(self, name: str, text: str) -> object:
        return self.bench.grader("judge", self.problems[100], self.edited(name, text))

    def compile_and_loop(self, text: str) -> object:
        self.bench.run(*PLAIN_COMPILE, self.edited("plain.cpp", text), "-o", "plain")
        return self.bench.bare_loop(self.problems[100], 100, "plain")

    def peers(self) -> Iterator[tuple[str, list[Word]]]:
        if bubblewrap := shutil.which("bwrap"):
            view: list[Word] = ["--ro-bind", self.program.parent, "/box", "--proc", "/proc", "--tmpfs", "/tmp"]
            yield "bubblewrap", [bubblewrap, "--unshare-all", *view, "/box/sum"]
        if self.isolate:
            box = Path(self.bench.run(self.isolate, "--init").decode().strip())
            shutil.copy(self.program, box / "box")
            yield "isolate", [self.isolate, "--silent", "--time=2", "--mem=524288", "--run", "--", "sum"]

    def test_cost(self) -> Iterator[Row]:
        bench, problem = self.bench, self.problems[1000]

        def loop(command: list[Word], tests: int) -> Callable[[], object]:
            return lambda: bench.bare_loop(problem, tests, *command)

        def judge(*flags: Word) -> Callable[[], object]:
            return lambda: bench.grader("judge", problem, self.sum_in_c, "--json", "-j", 1, *flags)

        judge()()
        peers = {name: loop(command, 100) for name, command in self.peers()}
        works = {"bare": loop([self.program], 1000), "ours": judge(), "landlock": judge("--isolation", "landlock")}
        times = interleaved_medians({**works, **peers}, 2 * self.rounds + 1)
        if self.isolate:
            bench.run(self.isolate, "--cleanup")
        bare = times["bare"] / 1000
        yield Row("one test of 1,000, -j 1", times["ours"] / 1000, "ms", bare, "bare spawn")
        yield Row("the same at the landlock level", times["landlock"] / 1000, "ms", bare, "bare spawn")
        for name in peers:
            yield Row(f"the same under {name}, unchecked", times[name] / 100, "ms", bare, "bare spawn")

    def source_to_verdict(self) -> Iterator[Row]:
        for _ in range(3):
            self.judge_edit("bits.cpp", SUM_WITH_BITS)
        for _ in range(2):
            self.judge_edit("few.cpp", SUM_WITH_FEW)
        works: dict[str, Callable[[], object]] = {
            "plain bits": lambda: self.compile_and_loop(SUM_WITH_BITS),
            "bits": lambda: self.judge_edit("bits.cpp", SUM_WITH_BITS),
            "unchanged": lambda: self.bench.grader("judge", self.problems[100], "bits.cpp"),
            "plain few": lambda: self.compile_and_loop(SUM_WITH_FEW),
            "few": lambda: self.judge_edit("few.cpp", SUM_WITH_FEW),
        }
        times = interleaved_medians(works, self.rounds)
        against = "g++ and bare loop"
        yield Row("edited bits/stdc++.h source, 100 tests", times["bits"], "ms", times["plain bits"], against)
        yield Row("edited source with few includes", times["few"], "ms", times["plain few"], against)
        yield Row("unchanged bits/stdc++.h source", times["unchanged"], "ms", times["plain bits"], against)

    def first_verdict(self) -> Iterator[Row]:
        def on_empty_cache(problem: Word, expect: int) -> object:
            fresh = Workbench(Path(tempfile.mkdtemp(dir=self.bench.folder)))
            return fresh.grader("judge", problem, self.edited("first.cpp", SUM_WITH_BITS), expect=expect)

        works: dict[str, Callable[[], object]] = {
            "plain": lambda: self.compile_and_loop(SUM_WITH_BITS),
            "folder": lambda: on_empty_cache(self.problems[100], 0),
            "bundled": lambda: on_empty_cache("1103", 1),
        }
        times = interleaved_medians(works, 3)
        yield Row("first verdict on an empty cache", times["folder"], "ms", times["plain"], "g++ and bare loop")
        yield Row("the same, preparing problem 1103 too", times["bundled"])

    def python_test_cost(self) -> Iterator[Row]:
        bench, problem = self.bench, self.problems[1000]
        python = bench.run("python3", "-c", "import sys; print(sys.executable)").decode().strip()
        sources = {"plain": SUM_IN_PYTHON, "ending in exit()": SUM_IN_PYTHON + "exit()\n"}
        for kind, text in sources.items():
            source = self.edited("sum.py", text)
            works: dict[str, Callable[[], object]] = {
                "bare": partial(bench.bare_loop, problem, 100, python, source),
                "ours": partial(bench.grader, "judge", problem, source, "--json", "-j", 1),
            }
            times = interleaved_medians(works, 3)
            yield Row(f"one Python test, {kind}", times["ours"] / 1000, "ms", times["bare"] / 100, "bare python3")

    def other_languages(self) -> Iterator[Row]:
        bench, problem = self.bench, self.problems[100]
        python = bench.run("python3", "-c", "import sys; print(sys.executable)").decode().strip()

        def plain_java() -> object:
            bench.run("javac", self.edited("Main.java", SUM_IN_JAVA))
            return bench.bare_loop(problem, 100, shutil.which("java") or "", "Main")

        def plain_python() -> object:
            return bench.bare_loop(problem, 100, python, self.edited("sum.py", SUM_IN_PYTHON))

        for name, file, text, plain in (
            ("Python", "sum.py", SUM_IN_PYTHON, plain_python),
            ("Java", "Main.java", SUM_IN_JAVA, plain_java),
        ):

            def ours(file: str = file, text: str = text) -> object:
                return self.judge_edit(file, text)

            ours()
            times = interleaved_medians({"plain": plain, "ours": ours}, 3)
            yield Row(f"edited {name} source, 100 tests", times["ours"], "ms", times["plain"], "plain tools, bare loop")

    def scale(self) -> Iterator[Row]:
        bench = self.bench
        copier = bench.write("copy.c", COPY_IN_C)
        for megabytes in (10, 100):
            for extension in ("in", "ans"):
                bench.write(f"copy{megabytes}/1.{extension}", "123456789\n" * (megabytes * 100_000))
        time.sleep(3)  # The digest of files that have only just changed is not remembered.
        works: dict[str, Callable[[], object]] = {
            "1000": lambda: bench.grader("judge", self.problems[1000], self.sum_in_c),
            "10000": lambda: bench.grader("judge", self.problems[10000], self.sum_in_c),
            "10 MB": lambda: bench.grader("judge", "./copy10", copier),
            "100 MB": lambda: bench.grader("judge", "./copy100", copier),
        }
        times = interleaved_medians(works, 3)
        yield Row("10,000 tests", times["10000"], "ms", times["1000"], "1,000 tests")
        yield Row("a test of 100 MB in and out", times["100 MB"], "ms", times["10 MB"], "10 MB")
        small, large = (bench.own_peak_mib("judge", f"./copy{megabytes}", copier) for megabytes in (10, 100))
        yield Row("the grader's own memory on that test", large, "MiB", small, "10 MB")

    def promptness(self) -> Iterator[Row]:
        bench = self.bench
        works: dict[str, Callable[[], object]] = {
            "true": lambda: bench.run("/bin/true"),
            "version": lambda: bench.grader("--version"),
        }
        times = interleaved_medians(works, 101)
        yield Row("grader --version", times["version"], "ms", times["true"], "/bin/true")
        tests = bench.report(self.problems[100], self.sum_in_c, "-j", 1)["tests"]
        yield Row("CPU time reported for static A+B", statistics.median(test["cpu_ms"] for test in tests))
        spin = bench.write("spin.c", "#include <time.h>\nint main(void) { while (clock() < 9 * CLOCKS_PER_SEC) {} }")
        spins = [bench.report(self.problems[100], spin, "-j", 1, "--time", "250ms", expect=1) for _ in range(9)]
        yield Row("worst overrun of a 250 ms limit", max(report["cpu_ms"] for report in spins) - 250)

    def comparison(self) -> Iterator[Row]:
        times = {row["name"]: row["median_ms"] for row in other_benchmark("compare")["rows"]}
        yield Row("comparing 100 MB of right output", times["identical"], "ms", times["cmp"], "cmp")
        yield Row("the same when white space differs", times["white_space_differs"], "ms", times["cmp"], "cmp")

    def batch(self) -> Iterator[Row]:
        def judge_class(jobs: int) -> object:
            folder = f"class{next(self.edits)}"
            for participant in range(24):
                self.edited(f"{folder}/p{participant}.cpp", SUM_WITH_BITS)
            return self.bench.grader("batch", folder, "--problem", self.problems[100], "-j", jobs)

        judge_class(2)

        def plain_compiles(jobs: int) -> object:
            source = self.edited("plain.cpp", SUM_WITH_BITS)
            with ThreadPoolExecutor(jobs) as pool:
                return list(pool.map(lambda name: self.bench.run(*PLAIN_COMPILE, source, "-o", name), ("a", "b")))

        works: dict[str, Callable[[], object]] = {
            "one": lambda: judge_class(1),
            "two": lambda: judge_class(2),
            "in turn": lambda: plain_compiles(1),
            "at once": lambda: plain_compiles(2),
        }
        times = interleaved_medians(works, 3)
        yield Row("a batch of 24 at -j 1", times["one"], "ms", times["two"], "-j 2")
        yield Row("two plain g++ in turn", times["in turn"], "ms", times["at once"], "both at once")


PARTS = (
    "test_cost",
    "source_to_verdict",
    "comparison",
    "batch",
    "first_verdict",
    "python_test_cost",
    "other_languages",
    "scale",
    "promptness",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--isolate", type=Path, metavar="PATH", help="also time this isolate program")
    parser.add_argument("--only", choices=PARTS, action="append", help="run just this part; may be repeated")
    options = parser.parse_args()

    rows = []
    with tempfile.TemporaryDirectory() as folder:
        speed = Speed(Workbench(Path(folder)), options.rounds, options.isolate and options.isolate.resolve())
        for part in options.only or PARTS:
            for row in getattr(speed, part)():
                rows.append({**asdict(row), "ratio": row.ratio()})
                if not options.json:
                    ratio = f"{row.ratio():7.3f}x {row.against} ({row.baseline:.3f})" if row.baseline else ""
                    print(f"{row.name:<42}{row.value:10.3f} {row.unit:<4}{ratio}", flush=True)
    if options.json:
        print(json.dumps({"benchmark": "speed", "rows": rows}))


if __name__ == "__main__":
    main()

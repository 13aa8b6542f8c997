"""A class's batch against a serial g++-and-diff loop, at two jobs against one, and at ten times the size."""

import argparse
import json
import subprocess
import tempfile
import time
import zipfile
from dataclasses import dataclass
from pathlib import Path

from workbench import BUILD, Workbench

# NUMBER makes each one distinct, for the compiler as well as for the cache.
SOLUTION = """#include <bits/stdc++.h>
using namespace std;
int main() {
    vector<long long> terms(2);
    for (auto& term : terms) cin >> term;
    sort(terms.begin(), terms.end());
    map<int, long long> sums{{NUMBER, terms[0] + terms[1]}};
    cout << sums[NUMBER] << "\\n";
}
"""
# It works for 40 ms a test, or goes on far past the limit of 0.3 s.
TIMED_SOLUTION = """#include <stdio.h>
#include <time.h>
#include <unistd.h>
int main(void) { long a, b; scanf("%ld %ld", &a, &b); WORK; printf("%ld\\n", a + b); }
"""
WORKS = {
    "spinning": ("while (clock() < 40000) {}", "while (clock() < 3000000) {}"),
    "sleeping": ("usleep(40000)", "sleep(10)"),
}
SERIAL_LOOP = """set -e
for source in "${@:2}"; do
    g++ -std=gnu++17 -O2 -o program "$source"
    for input in "$1"/*.in; do ./program <"$input" | diff -q - "${input%.in}.ans"; done
done
"""


@dataclass
class Measure:
    seconds: float
    peak_mib: float


def solution(number: int) -> str:
    return SOLUTION.replace("NUMBER", str(number))


def peak_kib(pid: int) -> int:
    """The process's own, without that of the compilers and programs it runs."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return max((int(line.split()[1]) for line in lines if line.startswith("VmHWM:")), default=0)


def measure_batch(submissions: int, tests: int, jobs: int) -> Measure:
    """From an empty cache and store, so precompiling the header is part of the time."""
    with tempfile.TemporaryDirectory() as folder:
        bench = Workbench(Path(folder))
        problem = bench.sum_problem(tests)
        with zipfile.ZipFile(bench.folder / "class.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for number in range(submissions):
                archive.writestr(f"student{number:05}.cpp", solution(number))
        arguments = ["batch", "class.zip", "--problem", str(problem), "-j", str(jobs), "-o", "results.json"]
        peak = 0
        start = time.perf_counter()
        with subprocess.Popen(
            [str(BUILD / "bin" / "grader"), *arguments], cwd=folder, env=bench.environment, stdout=subprocess.DEVNULL
        ) as process:
            while process.poll() is None:
                peak = max(peak, peak_kib(process.pid))
                time.sleep(0.02)
        seconds = time.perf_counter() - start
        if process.returncode != 0:
            raise SystemExit(f"the batch exited with {process.returncode}")
        verdicts = json.loads((bench.folder / "results.json").read_text())["summary"]["verdicts"]
        if verdicts != {"AC": submissions}:
            raise SystemExit(f"expected {submissions} accepted submissions, but got {verdicts}")
        return Measure(seconds, peak / 1024)


def speedup_with_timeouts(submissions: int, in_time: str, too_slow: str) -> float:
    """How many times as fast two jobs are as one, when every fifth submission times out."""
    seconds = []
    for jobs in (1, 2):
        with tempfile.TemporaryDirectory() as folder:
            bench = Workbench(Path(folder))
            for number in range(submissions):
                work = too_slow if number % 5 == 4 else in_time
                bench.write(f"class/{number:03}/a.c", TIMED_SOLUTION.replace("WORK", work) + f"// {number}\n")
            problem = bench.sum_problem(4)
            start = time.perf_counter()
            printed = bench.grader("batch", "class", "--problem", problem, "--time", "0.3s", "-j", jobs, "--json")
            seconds.append(time.perf_counter() - start)
            verdicts = json.loads(printed)["summary"]["verdicts"]
            if verdicts != {"AC": submissions - submissions // 5, "TLE": submissions // 5}:
                raise SystemExit(f"expected a fifth to time out, but got {verdicts}")
    return seconds[0] / seconds[1]


def serial_seconds(submissions: int, tests: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        bench = Workbench(Path(folder))
        problem = bench.sum_problem(tests)
        sources = [bench.write(f"{number}.cpp", solution(number)) for number in range(submissions)]
        start = time.perf_counter()
        bench.run("bash", "-c", SERIAL_LOOP, "loop", problem, *sources)
        return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--submissions", type=int, default=200)
    parser.add_argument("--large", type=int, default=2000, help="the size of the large batch; 0 leaves it out")
    parser.add_argument("--sample", type=int, default=20, help="how many submissions the serial loop is timed on")
    parser.add_argument("--tests", type=int, default=20)
    parser.add_argument("--skip-one-job", action="store_true", help="leave out the batch at -j 1")
    options = parser.parse_args()
    size, sample = options.submissions, min(options.sample, options.submissions)

    serial = serial_seconds(sample, options.tests) * size / sample
    two = measure_batch(size, options.tests, 2)
    figures = {
        "submissions": size,
        "tests": options.tests,
        "serial_sample": sample,
        "serial_seconds": serial,
        "batch_seconds": two.seconds,
        "share_of_serial": two.seconds / serial,
        "peak_mib": two.peak_mib,
    }
    lines = [
        f"{size} distinct submissions of {options.tests} tests; each batch starts from an empty cache",
        f"serial g++ and diff: {serial:.1f} s" + (f" (timed on {sample} and scaled)" if sample < size else ""),
        f"batch at -j 2: {two.seconds:.1f} s, {two.seconds / serial:.2f} of that, in {two.peak_mib:.0f} MiB",
    ]
    if not options.skip_one_job:
        one = measure_batch(size, options.tests, 1)
        figures |= {"one_job_seconds": one.seconds, "two_jobs_speedup": one.seconds / two.seconds}
        lines.append(f"batch at -j 1: {one.seconds:.1f} s, so -j 2 is {one.seconds / two.seconds:.2f} times as fast")
        for kind, (in_time, too_slow) in WORKS.items():
            figures[f"two_jobs_speedup_{kind}"] = speedup = speedup_with_timeouts(40, in_time, too_slow)
            lines.append(f"40 C submissions of which a fifth time out, {kind}: -j 2 is {speedup:.2f} times as fast")
    if options.large:
        large = measure_batch(options.large, options.tests, 2)
        ratio = large.seconds / two.seconds
        figures |= {
            "large_submissions": options.large,
            "large_seconds": large.seconds,
            "large_ratio": ratio,
            "large_peak_mib": large.peak_mib,
        }
        lines.append(
            f"{options.large} at -j 2: {large.seconds:.1f} s, {ratio:.1f} times as long, in {large.peak_mib:.0f} MiB"
        )
    rounded = {name: round(value, 3) for name, value in figures.items()}
    print(json.dumps({"benchmark": "batch", **rounded}) if options.json else "\n".join(lines))


if __name__ == "__main__":
    main()

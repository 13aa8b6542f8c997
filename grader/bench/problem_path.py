"""Times judging and listing with a small and a large testcase-ac checkout on the problem path."""

import argparse
import json
import tempfile
import time
from functools import partial
from pathlib import Path

from workbench import Workbench, interleaved_medians

SOLUTION = '#include <stdio.h>\nint main(void) { long a, b; scanf("%ld %ld", &a, &b); printf("%ld\\n", a + b); }\n'
SETTLING_SECONDS = 4  # Younger files are read again on every run.


def write_checkout(bench: Workbench, problems: int) -> Path:
    root = f"checkout{problems}"
    bench.write(f"{root}/testcase/FORMAT.md", "")
    for number in range(1000, 1000 + problems):
        metadata = f'title: "Sum {number}"\ntimeLimitMs: 1000\nmemoryLimitMb: 128\n'
        files = {"metadata.yaml": metadata, "correct.c": SOLUTION, "sample_1.in": "1 2\n", "sample_1.out": "3\n"}
        for name, content in files.items():
            bench.write(f"{root}/testcase/boj/{number}/{name}", content)
    return bench.folder / root


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--problems", type=int, default=7200)
    parser.add_argument("--rounds", type=int, default=21)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        bench = Workbench(Path(folder))
        source = bench.write("sum.c", SOLUTION)
        checkouts = {size: write_checkout(bench, size) for size in (3, options.problems)}
        works = {
            f"{command[0]} among {size}": partial(bench.grader, *command, "--problems", checkout)
            for command in (["judge", "1000", str(source)], ["problems"])
            for size, checkout in checkouts.items()
        }
        time.sleep(SETTLING_SECONDS)
        for work in works.values():
            work()
        medians = interleaved_medians(works, options.rounds)

    if options.json:
        rows = [{"name": name, "median_ms": ms} for name, ms in medians.items()]
        print(json.dumps({"benchmark": "problem_path", "problems": options.problems, "rows": rows}))
        return
    for name, ms in medians.items():
        print(f"{name:<22}{ms:8.1f} ms")


if __name__ == "__main__":
    main()

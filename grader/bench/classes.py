"""Times a Canvas download of 200 and of 2,000 people into the filled grade sheet, and the larger one's web page."""

import argparse
import json
import resource
import statistics
import sys
import tempfile
import zipfile
from pathlib import Path

from load import serving
from page import TIMED
from workbench import Workbench

sys.path.append(str(Path(__file__).resolve().parents[1] / "e2e"))
from page_setup import start_chromium  # noqa: E402

# Few distinct sources, so that the compiler does not hide the grader's own work.
SOURCE = (
    '#include <stdio.h>\nint main(void) { long a, b; scanf("%%ld %%ld", &a, &b); printf("%%ld\\n", a + b + %d); }\n'
)


def write_class(bench: Workbench, people: int) -> list[str | Path]:
    """Returns the arguments of `grader batch`."""
    download = bench.folder / f"class-{people}.zip"
    with zipfile.ZipFile(download, "w") as archive:
        for n in range(people):
            archive.writestr(f"family{n}given_{10_000 + n}_{90_000 + n}_main-1.c", SOURCE % (n % 2))
    rows = "".join(f'"Family{n}, Given",{10_000 + n},A,\n' for n in range(people))
    sheet = bench.write(f"sheet-{people}.csv", f"Student,ID,Section,HW (1)\n    Points Possible,,,10\n{rows}")
    extensions = [{"name": f"Given Family{n}", "due": "2026-12-22T23:59Z"} for n in range(0, people, 10)]
    description = {"name": "HW", "problems": [{"id": "sum"}], "due": "2026-12-20T23:59Z", "participants": extensions}
    assignment = bench.write(f"hw-{people}.yaml", json.dumps(description))
    return [download, "--assignment", assignment, "--gradebook", sheet]


def cpu_ms(bench: Workbench, *arguments: str | Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    bench.grader("batch", *arguments)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def page_ms(bench: Workbench, batch: str, people: int) -> dict[str, float]:
    steps = {
        "the page: the list of classes": ("/batches", "", "[aria-label='Earlier classes']", f"{people:,}"),
        "the page: the table": (f"/batches/{batch}", "", ".pager", f"of {people:,}"),
        "the page: a search in it": ("", f"family{people - 1}", ".pager", "1–1 of 1"),
    }
    with serving(bench, shelf=bench.folder / "problems") as daemon, start_chromium() as driver:
        driver.get(f"http://{daemon.address}/#token={daemon.headers['Authorization'].split()[1]}")
        rounds = [{name: driver.execute_script(TIMED, *step) for name, step in steps.items()} for _ in range(5)]
    return {name: statistics.median(times[name] for times in rounds) for name in steps}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--people", type=int, default=2000)
    options = parser.parse_args()

    rows: dict[str, float] = {}
    with tempfile.TemporaryDirectory() as folder:
        bench = Workbench(Path(folder))
        bench.write("problems/sum/1.in", "1 2\n")
        bench.environment["GRADER_PROBLEMS"] = str(bench.write("problems/sum/1.ans", "3\n").parents[1])
        bench.grader("batch", *write_class(bench, 2))
        for people in (options.people // 10, options.people):
            arguments = write_class(bench, people)
            rows[f"CPU time: recognising {people}"] = cpu_ms(bench, *arguments, "--dry-run")
            rows[f"CPU time: grading {people}"] = cpu_ms(bench, *arguments, "-o", bench.folder / "filled.csv")
        batch = json.loads(bench.grader("export", "--list-batches", "--json"))["batches"][0]["id"]
        rows |= page_ms(bench, batch, options.people)

    if options.json:
        print(json.dumps({"benchmark": "classes", "rows": [{"name": n, "ms": ms} for n, ms in rows.items()]}))
        return
    for name, ms in rows.items():
        print(f"{name:<34}{ms:8.0f} ms")


if __name__ == "__main__":
    main()

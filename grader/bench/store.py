"""The store by itself, with no judging: the queue's rate, claims and pages as results pile up, and export's memory."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from workbench import BUILD, Workbench

sys.path.append(str(Path(__file__).resolve().parents[1] / "e2e"))
from postgres import Postgres  # noqa: E402

FORMATS = ("json", "jsonl", "csv", "junit", "html")

Figures = dict[str, float]


def load(*arguments: object) -> Figures:
    command = [str(BUILD / "tests" / "store_bench"), *map(str, arguments)]
    figures: Figures = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    return figures


def export(store: str, form: str) -> Figures:
    started = time.monotonic()
    peak = Workbench(BUILD).own_peak_mib("export", "--store", store, "--format", form)
    return {f"export_{form}_seconds": round(time.monotonic() - started, 2), f"export_{form}_peak_mib": round(peak, 1)}


def measure_queue(store: str, options: argparse.Namespace) -> Figures:
    latency = load("latency", store, min(300, options.jobs))
    queue = load("queue", store, options.jobs, options.threads)
    if queue.pop("done") != options.jobs:
        sys.exit("the queue lost a job")
    return {**queue, **latency, **load("record", store, min(31, options.jobs))}


def measure(store: str, options: argparse.Namespace) -> Figures:
    figures = {f"empty_{name}": value for name, value in measure_queue(store, options).items()}
    figures.update(load("fill", store, options.results, options.tests))
    figures.update({f"full_{name}": value for name, value in measure_queue(store, options).items()})
    for form in FORMATS:
        figures.update(export(store, form))
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--results", type=int, default=100_000, help="finished results in the full store")
    parser.add_argument("--tests", type=int, default=20, help="tests in each of those results")
    parser.add_argument("--jobs", type=int, default=3000, help="jobs sent through the queue")
    parser.add_argument("--threads", type=int, default=4, help="clients, and as many workers")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()

    # On the disk of the build, since the temporary folder may be in memory.
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        sqlite = measure(f"{folder}/store.sqlite3", options)
    with Postgres(durable=True) as server:
        postgres = measure(server.url, options)

    if options.json:
        print(json.dumps({"sqlite": sqlite, "postgresql": postgres}, indent=2))
        return
    print(f"{'':28}{'SQLite':>12}{'PostgreSQL':>12}")
    for name, value in sqlite.items():
        print(f"{name:28}{value:>12g}{postgres[name]:>12g}")


if __name__ == "__main__":
    main()

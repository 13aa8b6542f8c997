"""The store by itself, with no judging: the queue's rate, claims and pages as results pile up, and export's memory."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "e2e"))
from postgres import Postgres  # noqa: E402

BUILD = Path(os.environ.get("GRADER_BUILD") or "build").resolve()
FORMATS = ("json", "jsonl", "csv", "junit", "html")

Figures = dict[str, float]


def load(*arguments: object) -> Figures:
    command = [str(BUILD / "tests" / "store_bench"), *map(str, arguments)]
    figures: Figures = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    return figures


def export(store: str, form: str) -> Figures:
    """The peak is read while the program still has its last bytes to write; rusage would count this script's too."""
    started = time.monotonic()
    command = [str(BUILD / "bin" / "grader"), "export", "--store", store, "--format", form]
    peak_kib = size = 0
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        while chunk := process.stdout.read(1 << 20):
            size += len(chunk)
            for line in Path(f"/proc/{process.pid}/status").read_text().splitlines():
                if line.startswith("VmHWM:"):
                    peak_kib = int(line.split()[1])
    if process.returncode != 0:
        sys.exit(f"export as {form} failed")
    return {
        f"export_{form}_seconds": round(time.monotonic() - started, 2),
        f"export_{form}_output_mib": round(size / 2**20, 1),
        f"export_{form}_peak_mib": round(peak_kib / 1024, 1) if peak_kib else float("nan"),
    }


def measure_queue(store: str, options: argparse.Namespace) -> Figures:
    latency = load("latency", store, 300)
    queue = load("queue", store, options.jobs, options.threads)
    if queue.pop("done") != options.jobs:
        sys.exit("the queue lost a job")
    return {**queue, **latency, **load("record", store, 31)}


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

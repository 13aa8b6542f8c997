"""Python runs a second over HTTP, each stored durably, against one bare loop of python3 on each of the same CPUs.

The clients run on those CPUs too. The two sides take turns, so that a slow spell of the machine falls on both.
"""

import argparse
import http.client
import itertools
import json
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from load import Daemon, serving
from workbench import BUILD, Workbench, interleaved_medians

SUM = "a, b = map(int, input().split())\nprint(a + b)\n"
PYTHON = "/usr/bin/python3"
SERIAL = itertools.count()


def send(daemon: Daemon, requests: int, tests: int, new_sources: bool, new_names: bool = False) -> None:
    """One client, which waits for each result before it sends the next request."""
    connection = http.client.HTTPConnection(daemon.address)
    for _ in range(requests):
        number = next(SERIAL)
        body = {
            "name": f"sum{number}.py" if new_names else "sum.py",
            "source": SUM + (f"# {number}\n" if new_sources else ""),
            "tests": [{"input": f"{number} {test}\n", "expected": f"{number + test}\n"} for test in range(tests)],
        }
        connection.request("POST", "/api/v1/runs?wait=true", json.dumps(body).encode(), daemon.headers)
        answer = json.load(connection.getresponse())
        if answer.get("verdict") != "AC" or answer["passed"] != tests:
            raise SystemExit(f"run {number} got {answer}")
    connection.close()


def measure(bench: Workbench, daemon: Daemon, options: argparse.Namespace) -> dict[str, float]:
    cpus = len(os.sched_getaffinity(0))
    each_client = max(options.runs // options.clients // 10, 1) * 10
    runs = each_client * options.clients
    each_loop = runs // cpus
    inputs, program = bench.sum_problem(each_loop), bench.write("sum.py", SUM)
    send(daemon, 1, 1, False)

    def bare() -> None:
        with ThreadPoolExecutor(cpus) as loops:
            list(loops.map(lambda _: bench.bare_loop(inputs, each_loop, PYTHON, program), range(cpus)))

    def over_http(tests: int, new_sources: bool, new_names: bool = False) -> None:
        def client(_: int) -> None:
            send(daemon, each_client // tests, tests, new_sources, new_names)

        with ThreadPoolExecutor(options.clients) as clients:
            list(clients.map(client, range(options.clients)))

    works = {
        "bare": bare,
        "one_test": lambda: over_http(1, False),
        "new_source": lambda: over_http(1, True),
        "new_name": lambda: over_http(1, True, True),  # No kept interpreter fits.
        "ten_tests": lambda: over_http(10, False),
    }
    seconds = {name: taken / 1000 for name, taken in interleaved_medians(works, options.rounds).items()}
    bare_rate = each_loop * cpus / seconds.pop("bare")
    figures = {"cpus": cpus, "clients": options.clients, "bare_a_second": round(bare_rate, 1)}
    for name, taken in seconds.items():
        figures[f"{name}_a_second"] = round(runs / taken, 1)
        figures[f"{name}_to_bare"] = round(runs / taken / bare_rate, 2)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=400, help="in each round, for each side")
    parser.add_argument("--clients", type=int, default=8)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()

    # On the disk of the build, since the temporary folder may be in memory.
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        bench = Workbench(Path(folder))
        bench.environment["PATH"] = "/usr/bin:/bin"  # Both sides get the same interpreter.
        with serving(bench) as daemon:
            figures = measure(bench, daemon, options)
    print(json.dumps(figures, indent=2) if options.json else "\n".join(f"{k:22}{v:>10g}" for k, v in figures.items()))


if __name__ == "__main__":
    main()

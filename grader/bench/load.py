"""Many clients against one daemon: none lost or doubled, the rate against `grader batch`, and the daemon's memory.

Every submission is a small C program that is compiled already, so that the daemon's own share is as large as it gets.
The clients run on the same CPUs.
"""

import argparse
import http.client
import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from workbench import BUILD, Workbench

RIGHT = '#include <stdio.h>\nint main(void) { long a, b; scanf("%ld %ld", &a, &b); printf("%ld\\n", a + b); }\n'
ROUNDS = 5


class Daemon:
    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdout
        announced = json.loads(process.stdout.readline())
        self.status = Path(f"/proc/{process.pid}/status")
        self.address: str = announced["url"].removeprefix("http://")
        self.headers = {"Authorization": "Bearer " + Path(announced["token_file"]).read_text().strip()}

    def judge_all(self, problem: str, numbers: range) -> list[str]:
        """One client, which waits for each result before it sends the next submission."""
        connection = http.client.HTTPConnection(self.address)
        ids = []
        for number in numbers:
            body = json.dumps({"problem": problem, "name": f"{number}.c", "source": RIGHT}).encode()
            connection.request("POST", "/api/v1/submissions?wait=true", body, self.headers)
            answer = json.load(connection.getresponse())
            if answer.get("verdict") != "AC" or answer["name"] != f"{number}.c":
                raise SystemExit(f"submission {number} got {answer}")
            ids.append(answer["id"])
        connection.close()
        return ids

    def stored_ids(self) -> list[str]:
        connection = http.client.HTTPConnection(self.address)
        connection.request("GET", "/api/v1/export?format=jsonl", headers=self.headers)
        return [json.loads(line)["id"] for line in connection.getresponse()]

    def mebibytes(self, field: str) -> float:
        line = next(line for line in self.status.read_text().splitlines() if line.startswith(field))
        return round(int(line.split()[1]) / 1024, 1)


@contextmanager
def serving(bench: Workbench, shelf: Path | None = None) -> Iterator[Daemon]:
    serve = [str(BUILD / "bin" / "grader"), "serve", "--json", "--listen", "0", "--warm", "0"]
    serve += ["--problems", str(shelf or bench.folder)]
    with subprocess.Popen(serve, env=bench.environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            yield Daemon(process)
        finally:
            process.terminate()


def measure(bench: Workbench, daemon: Daemon, options: argparse.Namespace) -> dict[str, float]:
    """The two sides take turns, so that a slow spell of the machine falls on both."""
    problem = bench.sum_problem(options.tests)
    each_round = options.submissions // ROUNDS
    for number in range(each_round):
        bench.write(f"class/p{number}.c", RIGHT)
    acknowledged = daemon.judge_all(problem.name, range(1))
    embedded_seconds, daemon_seconds, memory = [], [], []
    for turn in range(ROUNDS):
        started = time.perf_counter()
        bench.grader("batch", "class", "--problem", problem, "--store", f"embedded{turn}.sqlite3")
        embedded_seconds.append(time.perf_counter() - started)
        started = time.perf_counter()
        shares = [range(client, each_round, options.clients) for client in range(options.clients)]
        with ThreadPoolExecutor(options.clients) as clients:
            for ids in clients.map(daemon.judge_all, [problem.name] * options.clients, shares):
                acknowledged += ids
        daemon_seconds.append(time.perf_counter() - started)
        memory.append(daemon.mebibytes("VmRSS:"))
    stored = daemon.stored_ids()
    embedded_rate, daemon_rate = (each_round / statistics.median(times) for times in (embedded_seconds, daemon_seconds))
    return {
        "submissions": each_round * ROUNDS,
        "clients": options.clients,
        "tests_each": options.tests,
        "lost": len(set(acknowledged) - set(stored)),
        "doubled": len(stored) - len(set(acknowledged) & set(stored)),
        "embedded_a_second": round(embedded_rate, 1),
        "daemon_a_second": round(daemon_rate, 1),
        "share_of_embedded": round(daemon_rate / embedded_rate, 2),
        "first_fifth_mib": memory[0],
        "last_fifth_mib": memory[-1],
        "peak_mib": daemon.mebibytes("VmHWM:"),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--submissions", type=int, default=5000)
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--tests", type=int, default=30, help="tests in the problem")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()

    # On the disk of the build, since the temporary folder may be in memory.
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        bench = Workbench(Path(folder))
        with serving(bench) as daemon:
            figures = measure(bench, daemon, options)

    print(json.dumps(figures, indent=2) if options.json else "\n".join(f"{k:20}{v:>10g}" for k, v in figures.items()))
    if figures["lost"] or figures["doubled"]:
        raise SystemExit("submissions were lost or doubled")


if __name__ == "__main__":
    main()

"""A class that submits within a minute and watches its results, while the daemon is killed and started again.

Each participant behaves as the web page does: reads the problem, sends a source of their own under an idempotency key,
follows its events, and looks at their standing and the scoreboard every few seconds. A third each write C++, C and
Python. The participants run on the same CPUs as the daemon.
"""

import argparse
import http.client
import json
import random
import socket
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from workbench import BUILD, Workbench

SOURCES = {
    "sum.cpp": "#include <iostream>\nint main() { long a, b; std::cin >> a >> b; std::cout << a + b; }\n// ",
    "sum.c": '#include <stdio.h>\nint main(void) { long a, b; scanf("%ld %ld", &a, &b); printf("%ld", a + b); }\n// ',
    "sum.py": "print(sum(map(int, input().split())))\n# ",
}
SECONDS_BETWEEN_LOOKS = 10
TARGET_MS = 200


class Daemon:
    """It keeps its port and its store from one start to the next."""

    def __init__(self, bench: Workbench, store: str) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.address = f"127.0.0.1:{probe.getsockname()[1]}"
        self.bench = bench
        self.store = store
        self.start()

    def start(self) -> None:
        command = [str(BUILD / "bin" / "grader"), "serve", "--json", "--listen", self.address, "--warm", "0"]
        command += ["--problems", str(self.bench.folder), "--store", self.store]
        streams: dict[str, Any] = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(command, env=self.bench.environment, **streams)
        assert self.process.stdout
        self.token = Path(json.loads(self.process.stdout.readline())["token_file"]).read_text().strip()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


class Caller:
    """Repeats a request while the daemon is away, and times those that it answers."""

    def __init__(self, address: str, token: str) -> None:
        self.connection = http.client.HTTPConnection(address, timeout=120)
        self.headers = {"Authorization": "Bearer " + token, "Idempotency-Key": token[-8:]}
        self.milliseconds: list[float] = []

    def send(self, route: str, body: object = None, timed: bool = True) -> bytes:
        data = None if body is None else json.dumps(body).encode()
        while True:
            started = time.perf_counter()
            try:
                self.connection.request("POST" if data else "GET", "/api/v1/" + route, data, self.headers)
                response = self.connection.getresponse()
                answer = response.read()
                break
            except (OSError, http.client.HTTPException):
                self.connection.close()
                time.sleep(0.25)
        if timed:
            self.milliseconds.append(1000 * (time.perf_counter() - started))
        if response.status >= 300:
            raise SystemExit(f"{route} got {response.status}: {answer!r}")
        return answer


def take_part(address: str, token: str, assignment: str, problem: str, number: int, seconds: float) -> dict[str, Any]:
    """Returns the id that was acknowledged, the wait for its verdict, and the time of each other request."""
    start, chance = time.monotonic(), random.Random(number)
    submit_at, name = chance.uniform(0, seconds), list(SOURCES)[number % len(SOURCES)]
    watcher, sender = Caller(address, token), Caller(address, token)

    def submit() -> dict[str, Any]:
        time.sleep(submit_at)
        for route in ("problems", "languages", f"problems/{problem}"):
            sender.send(route)
        sent = time.monotonic()
        body = {"problem": problem, "name": name, "source": f"{SOURCES[name]}{number}\n"}
        job = json.loads(sender.send("submissions", body))["id"]
        while b"event: done" not in sender.send(f"submissions/{job}/events", timed=False):
            pass
        waited = time.monotonic() - sent
        return {"id": job, "waited": waited, "verdict": json.loads(sender.send(f"submissions/{job}"))["verdict"]}

    with ThreadPoolExecutor(1) as pool:
        submission = pool.submit(submit)
        time.sleep(chance.uniform(0, SECONDS_BETWEEN_LOOKS))
        while not submission.done() or time.monotonic() - start < seconds:
            for route in ("me", f"assignments/{assignment}/scoreboard"):
                watcher.send(route)
            time.sleep(SECONDS_BETWEEN_LOOKS)
    return {**submission.result(), "milliseconds": watcher.milliseconds + sender.milliseconds}


def measure(bench: Workbench, daemon: Daemon, options: argparse.Namespace) -> dict[str, float]:
    problem = bench.sum_problem(options.tests).name
    teacher = Caller(daemon.address, daemon.token)
    teacher.send("languages", timed=False)  # A daemon that is left to warm up tries the toolchains by itself.
    people = [{"name": f"Participant {number}"} for number in range(options.participants)]
    description = {"name": "Load", "problems": [{"id": problem}], "scoreboard": "points", "participants": people}
    made = json.loads(teacher.send("assignments", description))
    with ThreadPoolExecutor(options.participants) as pool:
        taking_part = [
            pool.submit(take_part, daemon.address, person["token"], made["id"], problem, number, options.seconds)
            for number, person in enumerate(made["participants"])
        ]
        for kill in range(options.kills + 1):
            until = time.monotonic() + options.seconds / (options.kills + 1)
            while time.monotonic() < until:
                teacher.send(f"batches/{made['id']}?results=false")
                time.sleep(2)
            if kill < options.kills:
                daemon.kill()
                time.sleep(1)
                daemon.start()
        results = [future.result() for future in taking_part]

    acknowledged = {result["id"] for result in results}
    stored = [json.loads(line)["id"] for line in teacher.send("export?format=jsonl", timed=False).splitlines()]
    times = sorted([*teacher.milliseconds, *(each for result in results for each in result["milliseconds"])])
    waits = sorted(result["waited"] for result in results)
    return {
        "participants": len(results),
        "kills": options.kills,
        "lost": len(acknowledged - set(stored)),
        "doubled": len(stored) - len(acknowledged & set(stored)),
        "wrong_verdicts": sum(result["verdict"] != "AC" for result in results),
        "requests": len(times),
        "median_ms": round(times[len(times) // 2], 1),
        "p99_ms": round(times[len(times) * 99 // 100], 1),
        f"percent_in_{TARGET_MS}_ms": round(100 * sum(each <= TARGET_MS for each in times) / len(times), 2),
        "median_verdict_s": round(waits[len(waits) // 2], 2),
        "slowest_verdict_s": round(waits[-1], 2),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--participants", type=int, default=300)
    parser.add_argument("--seconds", type=float, default=60, help="within which they all submit")
    parser.add_argument("--kills", type=int, default=2)
    parser.add_argument("--tests", type=int, default=30, help="tests in the problem")
    parser.add_argument("--store", help="the URL of an empty PostgreSQL database, in place of SQLite")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()

    # On the disk of the build, since the temporary folder may be in memory.
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        bench = Workbench(Path(folder))
        daemon = Daemon(bench, options.store or f"{folder}/store.sqlite3")
        try:
            figures = measure(bench, daemon, options)
        finally:
            daemon.process.terminate()
            daemon.process.wait()

    print(json.dumps(figures, indent=2) if options.json else "\n".join(f"{k:20}{v:>10g}" for k, v in figures.items()))
    if figures["lost"] or figures["doubled"] or figures["wrong_verdicts"]:
        raise SystemExit("submissions were lost, doubled or judged wrongly")


if __name__ == "__main__":
    main()

"""A scratch folder with its own cache and store, and the timing of commands in it."""

import json
import os
import statistics
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Union

BUILD = Path(os.environ.get("GRADER_BUILD", "build")).resolve()
Word = Union[str, int, Path]


class Workbench:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.environment = {
            **os.environ,
            "XDG_CACHE_HOME": str(folder / "cache"),
            "XDG_DATA_HOME": str(folder / "data"),
            "XDG_CONFIG_HOME": str(folder / "config"),
        }

    def write(self, name: str, content: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content)
        return path

    def sum_problem(self, tests: int) -> Path:
        for test in range(1, tests + 1):
            self.write(f"sum{tests}/{test}.in", f"{test} {test * 7}\n")
            self.write(f"sum{tests}/{test}.ans", f"{test * 8}\n")
        return self.folder / f"sum{tests}"

    def run(self, *command: Word, expect: int = 0) -> bytes:
        done = subprocess.run(list(map(str, command)), cwd=self.folder, env=self.environment, capture_output=True)
        if done.returncode != expect:
            raise SystemExit(f"{command} exited with {done.returncode}: {(done.stderr + done.stdout)[:2000]!r}")
        return done.stdout

    def grader(self, *arguments: Word, expect: int = 0) -> bytes:
        return self.run(BUILD / "bin" / "grader", *arguments, expect=expect)

    def report(self, *arguments: Word, expect: int = 0) -> Any:
        return json.loads(self.grader("judge", "--json", *arguments, expect=expect))

    def bare_loop(self, problem: Path, tests: int, *command: Word) -> bytes:
        return self.run(BUILD / "bench" / "bare_loop", problem, tests, *command)

    def own_peak_mib(self, *arguments: Word) -> float:
        """The grader's own peak memory, without that of the programs it runs."""
        command = [str(BUILD / "bin" / "grader"), *map(str, arguments)]
        peak = 0
        with subprocess.Popen(command, cwd=self.folder, env=self.environment, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None:
                for line in Path(f"/proc/{process.pid}/status").read_text().splitlines():
                    if line.startswith("VmHWM:"):
                        peak = int(line.split()[1])
                time.sleep(0.001)
        if process.returncode != 0:
            raise SystemExit(f"{command} exited with {process.returncode}")
        return peak / 1024


def interleaved_medians(works: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """Milliseconds for each piece of work. They take turns, so that a slow spell of the machine falls on all."""
    times: dict[str, list[float]] = {name: [] for name in works}
    for _ in range(rounds):
        for name, work in works.items():
            start = time.perf_counter()
            work()
            times[name].append((time.perf_counter() - start) * 1000)
    return {name: statistics.median(values) for name, values in times.items()}


def other_benchmark(name: str, options: Sequence[str] = ()) -> Any:
    command = ["/usr/bin/python3", str(Path(__file__).with_name(f"{name}.py")), "--json", *options]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)

"""Many runs at more jobs than cores, beside busy processes: every verdict must be right, and nothing may leak."""

import argparse
import json
import os
import random
import subprocess
import tempfile
import time
from pathlib import Path

from workbench import Workbench

# Each test tells the program which verdict to earn.
OBEDIENT = """#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
static void spin(double seconds) { while (clock() < seconds * CLOCKS_PER_SEC) {} }
int main(void) {
    char order[16];
    if (scanf("%15s", order) != 1) return 1;
    if (!strcmp(order, "RTE")) abort();
    if (!strcmp(order, "TLE")) spin(5);
    if (!strcmp(order, "slow")) spin(0.08);
    if (!strcmp(order, "forks") && fork() == 0) return sleep(20);
    if (!strcmp(order, "OLE")) for (int i = 0; i < 500000; i++) puts("flood");
    if (!strcmp(order, "MLE")) {
        volatile char *block = malloc(24 << 20);
        for (int i = 0; i < 24 << 20; i += 4096) block[i] = 1;
    }
    puts(strcmp(order, "WA") ? "ok" : "no");
}
"""
ORDERS = {"AC": 840, "forks": 30, "slow": 10, "WA": 40, "RTE": 40, "MLE": 15, "OLE": 15, "TLE": 10}
LIMITS = ("--time", "100ms", "--memory", "16MiB", "--output-limit", "1MiB")


def traces() -> set[str]:
    """The sandbox's processes, cgroups and folders on this host, and its mounts."""
    found = {str(path) for path in Path("/sys/fs/cgroup").rglob("grader-*")}
    found |= {str(path) for path in Path(tempfile.gettempdir()).glob("grader-box-*")}
    found |= set(Path("/proc/self/mounts").read_text().splitlines())
    for name in Path("/proc").glob("[0-9]*/comm"):
        try:
            if name.read_text() in ("grader-sandbox\n", "program\n"):
                found.add(str(name.parent))
        except OSError:
            continue
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--runs", type=int, default=10_000)
    parser.add_argument("--isolation", default="namespaces")
    options = parser.parse_args()
    cores = len(os.sched_getaffinity(0))
    orders = random.Random(1).choices(list(ORDERS), list(ORDERS.values()), k=options.runs)

    with tempfile.TemporaryDirectory() as folder:
        bench = Workbench(Path(folder))
        for test, order in enumerate(orders):
            bench.write(f"orders/{test}.in", order + "\n")
            bench.write(f"orders/{test}.ans", "ok\n")
        source = bench.write("obedient.c", OBEDIENT)
        before = traces()
        busy = [subprocess.Popen(["bash", "-c", "while ((SECONDS < 1800)); do :; done"]) for _ in range(cores)]
        start = time.perf_counter()
        try:
            flags = ("--all", "-j", 2 * cores, "--isolation", options.isolation, *LIMITS)
            tests = bench.report("./orders", source, *flags, expect=1)["tests"]
        finally:
            for process in busy:
                process.kill()
                process.wait()

    result = {
        "benchmark": "soak",
        "runs": len(tests),
        "seconds": round(time.perf_counter() - start, 1),
        "wrong": [
            test for test, order in zip(tests, orders) if test["verdict"] != (order if order.isupper() else "AC")
        ],
        "leaked": sorted(traces() - before),
    }
    print(json.dumps(result) if options.json else "\n".join(f"{name}: {value}" for name, value in result.items()))
    if result["wrong"] or result["leaked"]:
        raise SystemExit(1)


if __name__ == "__main__":
    main()

"""Times the default comparison of a large right output against `cmp`."""

import argparse
import json
import os
import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

BLOCK_LINES = 100_000


def write_pair(folder: Path, size: int) -> tuple[Path, Path, Path]:
    """An answer of short lines, a copy, and the same tokens with a space and CRLF after each line."""
    numbers = random.Random(1)
    lines = (f"{numbers.randrange(10 ** numbers.randint(1, 9))}\n" for _ in range(BLOCK_LINES))
    block = "".join(lines).encode()
    repeats = max(1, round(size / len(block)))
    answer, same, respaced = folder / "answer", folder / "same", folder / "respaced"
    for path, content in ((answer, block), (same, block), (respaced, block.replace(b"\n", b" \r\n"))):
        with path.open("wb") as file:
            for _ in range(repeats):
                file.write(content)
    return answer, same, respaced


def milliseconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True)
    return (time.perf_counter() - start) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--megabytes", type=float, default=100)
    parser.add_argument("--rounds", type=int, default=11)
    options = parser.parse_args()
    ours = str(Path(os.environ.get("GRADER_BUILD", "build")) / "bench" / "compare_bench")

    with tempfile.TemporaryDirectory() as folder:
        answer, same, respaced = map(str, write_pair(Path(folder), int(options.megabytes * 1e6)))
        commands = {
            "cmp": ["cmp", answer, same],
            "identical": [ours, answer, same],
            "white_space_differs": [ours, answer, respaced],
        }
        rounds = [{name: milliseconds(command) for name, command in commands.items()} for _ in range(options.rounds)]
    medians = {name: statistics.median(times[name] for times in rounds) for name in commands}

    if options.json:
        rows = [{"name": name, "median_ms": ms, "ratio": ms / medians["cmp"]} for name, ms in medians.items()]
        print(json.dumps({"benchmark": "compare", "megabytes": options.megabytes, "rows": rows}))
        return
    for name, ms in medians.items():
        print(f"{name.replace('_', ' '):<22}{ms:8.1f} ms {ms / medians['cmp']:6.2f}x")


if __name__ == "__main__":
    main()

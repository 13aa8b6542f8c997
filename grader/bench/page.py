"""Times the web page in headless Chromium, with thousands of problems and a long history."""

import argparse
import json
import sqlite3
import statistics
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from load import serving
from problem_path import write_checkout
from workbench import Workbench

sys.path.append(str(Path(__file__).resolve().parents[1] / "e2e"))
from page_setup import multiply_results, start_chromium  # noqa: E402

# Opens an address, or types into the search field, and gives the milliseconds until the text is there to be drawn.
TIMED = """
const [address, typed, selector, text] = arguments;
const start = performance.now();
const field = document.querySelector("[type=search]");
if (typed) Object.assign(field, { value: typed }).dispatchEvent(new Event("input"));
else location.hash = address;
return new Promise((resolve) => {
  const isThere = () => [...document.querySelectorAll(selector)].some((found) => found.textContent.includes(text));
  const look = () => (isThere() ? resolve(performance.now() - start) : setTimeout(look, 2));
  look();
});
"""


def steps(problems: int, results: int) -> dict[str, tuple[str, str, str, str]]:
    rare = results // 1000
    return {
        "the list of problems": ("/problems", "", ".pager", f"of {problems + 3:,}"),
        "a search in it": ("", "게임", ".pager", "of 1"),
        "a problem, with its formulas": ("/problems/1103", "", ".katex", "N"),
        "the history, with its total": ("/history", "", ".pager", f"of {results:,},"),
        "a search by part of a name": ("", "rar", ".pager", f"of {rare:,}, "),
        "a filter by date": ("/history?until=2001-01-01", "", ".empty", "Nothing"),
        "a filter by verdict": ("/history?verdict=TLE", "", ".pager", f"of {rare:,}, "),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--problems", type=int, default=7000)
    parser.add_argument("--results", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()

    work = steps(options.problems, options.results)
    times: dict[str, list[float]] = {name: [] for name in work}
    with tempfile.TemporaryDirectory() as folder:
        bench = Workbench(Path(folder))
        bench.environment["GRADER_PROBLEMS"] = str(write_checkout(bench, options.problems))
        with serving(bench, shelf=bench.write("empty/.keep", "").parent) as daemon, start_chromium() as driver:
            daemon.judge_all("boj/1000", range(1))
            with closing(sqlite3.connect(next(bench.folder.rglob("store.sqlite3")), timeout=60)) as database:
                multiply_results(database, options.results)
            driver.get(f"http://{daemon.address}/#token={daemon.headers['Authorization'].split()[1]}")
            for _ in range(options.rounds + 1):
                for name, step in work.items():
                    times[name].append(driver.execute_script(TIMED, *step))

    medians = {name: statistics.median(taken[1:]) for name, taken in times.items()}
    if options.json:
        print(json.dumps({"benchmark": "page", "rows": [{"name": n, "median_ms": ms} for n, ms in medians.items()]}))
        return
    for name, ms in medians.items():
        print(f"{name:<30}{ms:8.0f} ms")


if __name__ == "__main__":
    main()

"""POST /api/v1/runs: inline tests through the queue."""
# ruff: noqa: F811 - a fixture is imported under the name of its argument

import signal

from daemons import daemon, encoded, services  # noqa: F401
from harness import SUM_IN_C, wait_until
from languages_support import write_settings
from postgres import postgres, postgres_server  # noqa: F401

CAT = "import sys\nsys.stdout.buffer.write(sys.stdin.buffer.read())\n"


def post_run(daemon, source=CAT, tests=({},), query="?wait=true", name="a.py", **fields):
    return daemon.call("POST", "/api/v1/runs" + query, {"name": name, "source": source, "tests": list(tests), **fields})


def run(daemon, *args, **fields):
    answer = post_run(daemon, *args, **fields)
    assert (answer.status, answer.json.get("status")) == (200, "done"), answer.body
    return answer.json["run"]


def test_every_test_runs_and_the_first_failure_decides(daemon):
    tests = [{"input": "1 2", "expected": " 3\r\n"}, {"input": "1 2", "expected": "4"}, {"input": "20 22"}]
    result = run(daemon, SUM_IN_C, tests, name="sum.c")
    assert [(test["verdict"], test["stdout"]) for test in result["tests"]] == [
        ("AC", "3\n"),
        ("WA", "3\n"),
        ("AC", "42\n"),
    ]
    assert result["verdict"] == "WA" and "expected 4, got 3" in result["tests"][1]["message"]
    failed = run(daemon, "int main(", name="a.c")
    assert (failed["verdict"], failed["tests"]) == ("CE", []) and "error" in failed["compile"]["log"]


def test_nothing_passes_from_one_test_to_the_next(daemon):
    source = "import os\nprint(os.listdir())\nopen('left', 'w').close()\n"
    assert [test["stdout"] for test in run(daemon, source, [{}] * 3)["tests"]] == ["[]\n"] * 3


def test_arguments_compiler_options_and_diagnosis(daemon):
    source = '#include <stdio.h>\nint main(int n, char** v) {\n printf("%d %s", N, v[1]); fflush(stdout);\n'
    source += " return 7 / (n - 2);\n}"
    result = run(daemon, source, name="a.c", args=["$HOME; b"], compiler_options=["-DN=5"], diagnose=True)
    test = result["tests"][0]
    assert (test["stdout"], test["exit_code"], test["signal"]) == ("5 $HOME; b", None, signal.SIGFPE)
    assert (result["diagnosis"]["kind"], result["diagnosis"]["line"]) == ("division_by_zero", 4)


def test_the_output_kept_is_bounded_but_all_of_it_is_compared(daemon):
    tests = run(daemon, "print(' ' * (5 << 20), 1)", [{"expected": "1"}] * 2)["tests"]
    assert [(test["verdict"], test["stdout_truncated"]) for test in tests] == [("AC", False), ("AC", True)]
    assert sum(len(test["stdout"]) for test in tests) == 8 << 20


def test_what_cannot_run_is_refused_at_once(services):
    daemon = services.daemon("-j", "0")
    assert post_run(daemon, tests=[{}] * 100, query="").status == 202
    assert post_run(daemon, tests=[{}] * 101).refusal == (413, "run_too_large")
    assert post_run(daemon, compiler_options=["-O"]).refusal == (400, "not_compiled")
    assert post_run(daemon, name="a.txt").refusal == (400, "unknown_language")
    for fields in (
        {"tests": []},
        {"tests": [{"imput": "1"}]},
        {"tests": [{"input": "1", "input_base64": "MQ=="}]},
        {"args": ["a" * 5000]},
        {"args": ["\0"]},
        {"limits": {"cpu_ms": 61000}},
        {"problems": "sum"},
        {"judge0": {}},
    ):
        assert post_run(daemon, **fields).refusal == (400, "bad_field"), fields


def test_languages_are_listed_while_every_slot_is_taken(services, grader):
    write_settings(grader, f"languages:\n  python3:\n    flags: -X {grader.home.name}\n")  # Not yet tried.
    daemon = services.daemon("-j", "1")
    job = daemon.occupy()
    wait_until(lambda: any(name == "compile" for name, _ in daemon.events(job)))
    assert any(row["id"] == "python3" and row["toolchain"] for row in daemon.get("languages")["languages"])
    assert daemon.get(f"submissions/{job}")["status"] == "running"


def test_a_run_outlasts_a_crash_and_is_followed_like_a_submission(services):
    first = services.daemon("-j", "0")
    kept, cancelled = (post_run(first, tests=[{"input": "a"}, {"input": "b"}], query="").json["id"] for _ in range(2))
    assert first.call("DELETE", f"/api/v1/submissions/{cancelled}").json["run"] is None
    first.stop(signal.SIGKILL)
    second = services.daemon()
    assert [name for name, _ in second.events(kept) if name in ("compile", "test", "done")] == [
        "compile",
        "test",
        "test",
        "done",
    ]
    assert [test["stdout"] for test in second.get(f"runs/{kept}")["run"]["tests"]] == ["a", "b"]


def test_runs_are_no_part_of_the_record(daemon, grader):
    judged = daemon.judge()["id"]
    assert run(daemon)["verdict"] == "AC"
    assert grader.run("prune", "--keep", "1").returncode == 0
    assert [row["id"] for row in daemon.get("submissions")["submissions"]] == [judged]
    assert (
        [row["id"] for row in daemon.exported()] == [row["id"] for row in grader.json("export")["results"]] == [judged]
    )
    assert daemon.call("GET", "/api/v1/export?kind=run").refusal == (400, "bad_filter")


def check_bytes_and_expiry(daemon):
    data = bytes(range(256)) * 100
    judged = daemon.judge()["id"]
    answer = post_run(daemon, tests=[{"input_base64": encoded(data)}, {"input": "\0가"}]).json
    first, second = answer["run"]["tests"]
    assert (first["stdout_base64"], second["stdout"]) == (encoded(data), "\0가")
    wait_until(lambda: daemon.call("GET", f"/api/v1/runs/{answer['id']}").status == 404)
    assert daemon.get(f"submissions/{judged}")["status"] == "done"
    return answer


def test_any_bytes_pass_and_a_run_expires(services):
    check_bytes_and_expiry(services.daemon("--keep-runs", "2"))


def test_the_same_on_postgresql_with_a_worker(services, postgres):
    daemon = services.daemon("--store", postgres.url, "-j", "0", "--keep-runs", "2")
    services.worker("--store", postgres.url, "--name", "far", "--languages", "c,python3")
    assert check_bytes_and_expiry(daemon)["worker"] == "far"
    assert postgres.sql("SELECT count(*) FROM grader.contents") == "1"

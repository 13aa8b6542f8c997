"""Daemons and workers that share nothing but a real PostgreSQL."""
# ruff: noqa: F811 - a fixture is imported under the name of its argument

import http.client
import json
import shutil
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from daemons import WRONG_SUM_IN_C, services, slow_sum  # noqa: F401
from harness import BUILD, SOLUTIONS, SUM_IN_C, Grader, wait_until
from postgres import postgres, postgres_server  # noqa: F401


def other_machine(grader, name, cache=None):
    (grader.home / name).mkdir()
    return Grader(BUILD, grader.home / name, cache or grader.cache)


def offering(daemon, language):
    return sum(language in worker["languages"] for worker in daemon.get("status")["workers"])


def test_every_acknowledged_submission_gets_its_one_result_through_all_failures(services, postgres, grader):
    store = ("--store", postgres.url)
    daemons = [services.daemon(*store, "-j", "0") for _ in range(2)]
    options = (*store, "-j", "1", "--languages", "c", "--lease", "2s")
    workers = {name: services.worker(*options, "--name", name, grader=other_machine(grader, name)) for name in "abc"}
    survivor = daemons[0]
    wait_until(lambda: offering(survivor, "c") == 3)

    def submit(number):
        """As a careful client does: to either daemon, again and again under one key."""
        source, verdict = [(SUM_IN_C, "AC"), (WRONG_SUM_IN_C, "WA")][number % 3 == 0]
        body = {"problem": "sum", "name": f"{number}.c", "source": source}
        for attempt in range(number, number + 3000):
            try:
                with daemons[attempt % 2].open("POST", "/api/v1/submissions", body, {"Idempotency-Key": number}) as r:
                    if r.status == 202:
                        return json.load(r)["id"], (body["name"], verdict)
                    assert r.status == 503
            except (OSError, http.client.HTTPException):
                pass
            time.sleep(0.05)
        raise TimeoutError

    def signal_in_mid_run(how):
        """Returns a worker that got the signal while it held a job, and that job."""
        while True:
            job = survivor.submit(slow_sum(0.5))
            expected[job] = ("sum.c", "AC")
            held = wait_until(lambda job=job: (now := survivor.get(f"submissions/{job}"))["worker"] and now)
            worker = workers[held["worker"]]
            worker.process.send_signal(signal.SIGSTOP)
            if survivor.get(f"submissions/{job}")["status"] == "running":
                worker.process.send_signal(how)
                return worker, held
            worker.process.send_signal(signal.SIGCONT)

    def taken_over(held):
        return survivor.reaches(held["id"])["report"]["worker"] != held["worker"]

    with ThreadPoolExecutor(8) as pool:
        expected = dict(pool.map(submit, range(100)))
        _, held = signal_in_mid_run(signal.SIGKILL)
        expected.update(pool.map(submit, range(100, 200)))
        assert taken_over(held)

        frozen, held = signal_in_mid_run(signal.SIGSTOP)
        expected.update(pool.map(submit, range(200, 300)))
        assert taken_over(held)
        result = survivor.get(f"submissions/{held['id']}")
        frozen.process.send_signal(signal.SIGCONT)
        wait_until(lambda: held["id"] in frozen.log)

        rest = [pool.submit(submit, number) for number in range(300, 1000)]
        rest[150].result()
        daemons[1].stop(signal.SIGKILL)
        rest[300].result()
        postgres.restart(crash=True)
        expected.update(each.result() for each in rest)

    wait_until(lambda: survivor.metrics().get("grader_queue_depth") == 0, 600)
    wait_until(lambda: not survivor.get("submissions?status=queued&status=running")["submissions"])
    reports = survivor.exported()
    assert len(reports) == len(expected) >= 1002
    assert {report["id"]: (report["submission"]["name"], report["verdict"]) for report in reports} == expected
    assert survivor.get(f"submissions/{held['id']}") == result
    wait_until(lambda: offering(survivor, "c") == 2)
    assert not any(postgres.password in text for text in [json.dumps(reports), *(s.log for s in services.started)])


def test_problem_travels_by_digest_and_any_daemon_answers(services, postgres, grader):
    first, second = (services.daemon("--store", postgres.url, "-j", "0") for _ in range(2))
    old = first.submit()
    grader.write("problems/sum/2.ans", "43\n")
    local = grader.judge("problems/sum", grader.write("sum.c", SUM_IN_C))
    changed = first.submit()
    shutil.rmtree(grader.home / "problems/sum")
    events = second.events(old)
    assert next(events)[1]["status"] == "queued"

    far = other_machine(grader, "far", grader.home / "far-cache")
    services.worker("--name", "far", "--languages", "c", grader=far, env={"GRADER_STORE": postgres.url})
    assert [data["verdict"] for name, data in events if name in ("test", "done")] == ["AC", "AC", "AC"]
    report = second.reaches(changed)["report"]
    assert (report["verdict"], report["worker"], report["problem"]) == ("WA", "far", local["problem"])

    # A cached copy that was damaged is fetched again.
    grader.plain_problem("problems/sum")
    for copy in far.cache.glob("grader/*/bundle-*/files/data/*"):
        copy.write_text("0 0\n")
    assert first.judge()["verdict"] == "AC"


def test_bundled_problem_arrives_with_its_generators_and_reference(services, postgres, grader):
    source = SOLUTIONS / "1103/wrong_answer/hole_read_as_digit.cpp"
    daemon = services.daemon("--store", postgres.url, "--languages", "cpp")
    there, here = daemon.judge(source.read_text(), problem="1103", name=source.name), grader.judge("1103", source)
    for field in ("problem", "verdict", "passed", "total", "limits"):
        assert there[field] == here[field]


def test_job_that_no_worker_can_run_says_so_and_blocks_no_other(services, postgres):
    daemon = services.daemon("--store", postgres.url, "--languages", "c")
    waiting = daemon.submit("print(sum(map(int, input().split())))", name="sum.py")
    assert daemon.judge()["verdict"] == "AC"
    assert "no worker can run python3" in daemon.get(f"submissions/{waiting}")["message"]
    assert daemon.get("status")["queue"]["unclaimable"] == {"python3": 1}
    assert [row["id"] for row in daemon.get("languages")["languages"] if row["available"]] == ["c"]
    figures = daemon.metrics()
    assert (figures["grader_workers"], figures["grader_jobs_unclaimable"]) == (1, 1)
    assert figures["grader_queue_longest_wait_seconds"] > 0
    services.worker("--store", postgres.url, "--languages", "python3", "--name", "snake")
    assert daemon.reaches(waiting)["worker"] == "snake"


def test_worker_offers_no_language_whose_toolchain_it_lacks(services, postgres, grader):
    grader.write(".config/grader/languages.yaml", "languages:\n  python3:\n    tools: [no-such-python]\n")
    daemon = services.daemon("--store", postgres.url, "--languages", "c,python3", "--name", "w")
    wait_until(lambda: "worker w runs c\n" in daemon.log)
    assert offering(daemon, "python3") == 0


def test_absent_database_gives_503_and_all_come_back(services, postgres):
    running = services.daemon("--store", postgres.url, "-j", "0")
    postgres.stop()
    late = services.daemon("--store", postgres.url, "-j", "0")
    worker = services.worker("--store", postgres.url, "--languages", "c")
    for daemon in (running, late):
        assert daemon.post().refusal == (503, "store_unavailable")
        assert (daemon.call("GET", "/healthz").status, daemon.call("GET", "/readyz").status) == (200, 503)
    assert running.metrics()["grader_store_up"] == 0
    wait_until(lambda: all("the store is unavailable" in service.log for service in (running, late, worker)))
    postgres.start()
    for daemon in (running, late):
        wait_until(lambda daemon=daemon: daemon.call("GET", "/readyz").status == 200)
        assert daemon.judge()["verdict"] == "AC"
    assert len(running.exported()) == 2
    assert not any(postgres.password in service.log for service in services.started)
    assert worker.stop() == 0


def test_scored_package_with_a_checker_and_a_derived_limit_travels(services, postgres, grader):
    files = {
        "problem.yaml": "type: scoring\nvalidation: custom\n",
        "output_validators/check/check.c": b"// \xc7\xd5\n#include <stdio.h>\n"
        b'int main(void) { int sum = 0; scanf("%d", &sum); return sum > 0 ? 42 : 43; }\n',
        "submissions/accepted/file.c": SUM_IN_C,
        "submissions/accepted/folder/main.c": SUM_IN_C,
        "data/testdata.yaml": "on_reject: continue\n",
    }
    for group, given, worth in (("small", "5 2\n", 30), ("large", "1 9\n", 70)):
        files[f"data/secret/{group}/testdata.yaml"] = f"accept_score: {worth}\n"
        files[f"data/secret/{group}/1.in"] = given
        files[f"data/secret/{group}/1.ans"] = "1\n"
    for name, content in files.items():
        grader.write(f"problems/scored/{name}", content)
    here = grader.judge("problems/scored", grader.write("sum.c", WRONG_SUM_IN_C))
    there = services.daemon("--store", postgres.url, "--languages", "c").judge(WRONG_SUM_IN_C, problem="scored")
    assert here["groups"]
    for field in ("problem", "verdict", "score", "groups", "limits", "warnings"):
        assert there[field] == here[field]


def test_solution_that_is_timed_on_some_tests_only_travels(services, postgres, grader):
    files = {
        "problem.yaml": "problem_format_version: 2025-09\nname: Sum\n",
        "submissions/submissions.yaml": "time_limit_exceeded/slow.c:\n  sample: {permitted: [AC]}\n",
        "submissions/time_limit_exceeded/slow.c": SUM_IN_C,
        "data/sample/1.in": "5 2\n",
        "data/sample/1.ans": "7\n",
        "data/secret/1.in": "1 9\n",
        "data/secret/1.ans": "10\n",
    }
    for name, content in files.items():
        grader.write(f"problems/timed/{name}", content)
    report = services.daemon("--store", postgres.url, "--languages", "c").judge(SUM_IN_C, problem="timed")
    assert report["verdict"] == "AC"
    assert any("of time_limit_exceeded/slow.c" in warning for warning in report["warnings"])


def test_workers_of_unlike_speed_apply_one_derived_limit(services, postgres, grader):
    grader.write("problems/timed/problem.yaml", "name: Timed\n")
    grader.plain_problem("problems/timed/data/secret", [("1 2\n", "3\n")])
    spin = "#include <time.h>\n" + SUM_IN_C.replace("long a, b;", "while (clock() < SPIN) {} long a, b;")
    grader.write("problems/timed/submissions/accepted/a.c", spin)
    daemon = services.daemon("--store", postgres.url, "-j", "0")
    found = []
    for name, microseconds in (("slow", 250_000), ("quick", 0)):
        machine = other_machine(grader, name, grader.home / f"{name}-cache")
        machine.write(".config/grader/languages.yaml", f"languages:\n  c:\n    flags: -DSPIN={microseconds}\n")
        worker = services.worker("--store", postgres.url, "--languages", "c", "--name", name, grader=machine)
        report = daemon.judge(problem="timed")
        found.append((report["worker"], report["limits"]["cpu_ms"], report["warnings"]))
        worker.stop()
    warnings = found[0][2]
    assert found == [("slow", 2000, warnings), ("quick", 2000, warnings)]
    assert machine.judge(grader.home / "problems/timed", machine.write("a.c", SUM_IN_C))["limits"]["cpu_ms"] == 1000


def test_read_only_database_is_not_ready(services, postgres):
    daemon = services.daemon("--store", postgres.url, "-j", "0")
    database = postgres.url.rsplit("/", 1)[1]
    for read_only, status in (("on", 503), ("off", 200)):
        other = postgres.url_of("postgres")
        postgres.sql(f"ALTER DATABASE {database} SET default_transaction_read_only = {read_only}", other)
        postgres.sql(
            f"SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity WHERE datname = '{database}'", other
        )
        assert daemon.call("GET", "/readyz").status == status
        figures = daemon.metrics()
        assert (figures["grader_store_up"], figures["grader_store_writable"]) == (1, status == 200)


def test_damaged_bundle_ends_as_je_not_as_a_verdict(services, postgres, grader):
    daemon = services.daemon("--store", postgres.url, "-j", "0")
    job = daemon.submit()
    postgres.sql("UPDATE grader.bundle_pieces SET bytes = overlay(bytes PLACING 'x'::bytea FROM 60)")
    far = other_machine(grader, "far", grader.home / "far-cache")
    services.worker("--store", postgres.url, "--languages", "c", grader=far)
    report = daemon.reaches(job)["report"]
    assert report["verdict"] == "JE"
    assert "bundle" in report["message"]


@pytest.mark.parametrize("isolation", ["namespaces", "landlock"])
def test_submission_sees_neither_the_password_nor_the_token(services, postgres, grader, isolation):
    if grader.run("judge", "problems/sum", grader.write("a.c", SUM_IN_C), "--isolation", isolation).returncode:
        pytest.skip(f"{isolation} isolation does not work here")
    options = ("--store", postgres.url, "--languages", "c", "--isolation", isolation)
    daemon = services.daemon(*options, env={"PGPASSWORD": postgres.password})
    paths = [f"/proc/{who}/{part}" for who in ("self", 1, daemon.process.pid) for part in ("cmdline", "environ")]
    source = """#include <stdio.h>
        int main(int count, char** words, char** environment) {
            const char* paths[] = {PATHS, 0};
            puts("found:");
            while (*environment) puts(*environment++);
            for (const char** path = paths; *path; ++path)
                for (FILE* file = fopen(*path, "r"); file && (count = getc(file)) != EOF;) putchar(count);
        }""".replace("PATHS", json.dumps([*paths, str(daemon.token_file)])[1:-1])
    output = daemon.judge(source)["tests"][0]["detail"]["output"]
    assert output["text"].startswith("found:")
    assert not output["truncated"]
    assert postgres.password not in output["text"]
    assert daemon.token not in output["text"]

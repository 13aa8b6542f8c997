"""An acknowledged job gets exactly one result, however its daemon ends."""
# ruff: noqa: F811 - a fixture is imported under the name of its argument

import http.client
import itertools
import random
import resource
import signal
import time
from concurrent.futures import ThreadPoolExecutor

from daemons import WRONG_SUM_IN_C, services, slow_sum  # noqa: F401
from harness import SUM_IN_C, wait_until


def test_kill_at_any_moment_loses_and_doubles_nothing(services):
    chance = random.Random(3)
    expected = {}
    numbers = itertools.count()

    def submit_until_it_dies(daemon):
        while True:
            source, verdict = [(SUM_IN_C, "AC"), (WRONG_SUM_IN_C, "WA")][next(numbers) % 2]
            try:
                expected[daemon.submit(source)] = verdict
            except (OSError, http.client.HTTPException):
                return

    # One kill fewer than the failures that a job is allowed.
    for _ in range(4):
        daemon = services.daemon()
        with ThreadPoolExecutor() as pool:
            before = len(expected)
            clients = [pool.submit(submit_until_it_dies, daemon) for _ in range(3)]
            wait_until(lambda before=before: len(expected) > before + 10)
            time.sleep(chance.uniform(0, 0.05))
            daemon.stop(signal.SIGKILL)
        for client in clients:
            client.result()
    daemon = services.daemon()
    wait_until(lambda: not daemon.get("submissions?status=queued&status=running")["submissions"], 120)
    results = [(report["id"], report["verdict"]) for report in daemon.exported()]
    assert len(results) == len(dict(results))
    assert expected.items() <= dict(results).items()


def test_job_that_keeps_killing_its_daemon_ends_as_je(services):
    daemon = services.daemon()
    job = daemon.occupy()
    for attempt in range(1, 6):
        wait_until(lambda daemon=daemon, attempt=attempt: daemon.get(f"submissions/{job}")["attempt"] == attempt)
        daemon.stop(signal.SIGKILL)
        daemon = services.daemon()
    assert daemon.reaches(job)["report"]["verdict"] == "JE"
    assert daemon.judge()["verdict"] == "AC"


def test_sigterm_finishes_the_running_job_and_keeps_the_queued(services):
    daemon = services.daemon("-j", "1", "--drain", "600s")
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(daemon.judge, slow_sum(1.5))
        wait_until(lambda: daemon.get("status")["queue"]["running"])
        queued = daemon.submit(slow_sum(100), limits={"cpu_ms": 60000})
        daemon.process.terminate()
        wait_until(lambda: daemon.call("GET", "/readyz").status == 503)
        assert daemon.post().refusal == (503, "shutting_down")
        assert waiting.result()["verdict"] == "AC"
    assert daemon.process.wait(60) == 0
    assert services.daemon("-j", "0").get(f"submissions/{queued}")["status"] == "queued"


def test_job_that_outlasts_the_drain_goes_back_to_the_queue(services):
    daemon = services.daemon("--drain", "100ms")
    job = daemon.occupy()
    events = daemon.events(job)
    next(events)
    assert daemon.stop() == 0
    assert "done" not in dict(events)
    after = services.daemon("-j", "0")
    assert after.get(f"submissions/{job}")["status"] == "queued"
    assert after.get("status")["workers"] == []


def test_daemons_with_other_problem_paths_share_a_store(services, grader):
    elsewhere = grader.plain_problem("elsewhere/only-here").parent
    services.daemon("--name", "other")
    assert services.daemon("-j", "0", "--problems", elsewhere).judge(problem="only-here")["worker"] == "other"


def test_store_that_cannot_grow_is_not_ready_until_it_can(services, grader):
    # The daemon inherits Python's ignoring of SIGXFSZ, so a write past the limit fails as on a full disk.
    daemon = services.daemon("-j", "0", "--store", "store.db", restore_signals=False)
    daemon.submit()
    unlimited = resource.RLIM_INFINITY
    room = (grader.home / "store.db-wal").stat().st_size + 30_000  # For a few small writes, and no submission.
    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (room, unlimited))
    assert daemon.post().refusal == (503, "store_unavailable")
    assert daemon.call("GET", "/readyz").status == 503
    figures = daemon.metrics()
    assert (figures["grader_store_up"], figures["grader_store_writable"]) == (1, 0)
    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    assert (daemon.call("GET", "/readyz").status, daemon.metrics()["grader_store_writable"]) == (200, 1)
    daemon.submit()


def test_daemon_of_an_ordinary_user(services, user_grader):
    daemon = services.daemon(grader=user_grader)
    assert user_grader.judge("sum", user_grader.write("a.c", SUM_IN_C), "--server", daemon.url)["verdict"] == "AC"
    assert daemon.stop() == 0

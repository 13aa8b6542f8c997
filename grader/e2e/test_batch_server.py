"""`grader batch --server` gives what the local command gives."""

import signal

from daemons import daemon, services, slow_sum  # noqa: F401
from harness import wait_until
from test_batch import CLASS, RIGHT, batch, reasons, report_ids, set_up, verdicts


def test_a_daemon_judges_a_batch_and_keeps_what_has_not_changed(grader, daemon):  # noqa: F811
    set_up(grader, {**CLASS, "kim/strict.c": RIGHT})
    grader.plain_problem("problems/strict/data/secret")
    grader.write("problems/strict/problem.yaml", "problem_format_version: 2025-09\nname: Strict\nlanguages: [java]\n")
    flags = ("--partial", "--time", "2s")
    here = batch(grader, *flags, "-o", "here.csv")
    there = batch(grader, *flags, "--server", daemon.url, "-o", "there.csv")
    assert (grader.home / "there.csv").read_bytes() == (grader.home / "here.csv").read_bytes()
    assert reasons(there) == reasons(here) and "takes only java" in reasons(there)["kim/strict.c"]
    assert all("worker" in result for result in there["results"])
    assert daemon.get(f"batches/{there['id']}")["gradebook"] == there["gradebook"]

    grader.write("class/oh/sum.c", RIGHT)
    again = batch(grader, *flags, "--server", daemon.url)
    assert report_ids(again)["kim/sum.c"] == report_ids(there)["kim/sum.c"]
    assert [change["path"] for change in again["summary"]["changed"]] == ["oh/sum.c"]
    assert grader.refusal("batch", "class", "--server", daemon.url, "--problem", "summ")["code"] == "unknown_problem"


def test_an_interruption_cancels_the_rest_and_the_same_command_goes_on(grader, daemon):  # noqa: F811
    set_up(grader, {"kim/sum.c": RIGHT, "lee/sum.c": slow_sum(100)})
    with grader.start("batch", "class", "--server", daemon.url, "--time", "30s") as process:
        finished = wait_until(daemon.exported)
        wait_until(lambda: daemon.get("submissions?status=running")["submissions"])
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    assert len(daemon.get("submissions?status=cancelled")["submissions"]) == 1
    grader.write("class/lee/sum.c", RIGHT)
    document = batch(grader, "--server", daemon.url, "--time", "30s")
    assert verdicts(document) == {"kim/sum.c": "AC", "lee/sum.c": "AC"}
    assert report_ids(document)["kim/sum.c"] == finished[0]["id"]

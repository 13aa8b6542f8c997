"""`grader batch --server` gives what the local command gives."""
# ruff: noqa: F811 - a fixture is imported under the name of its argument

import json
import signal
import zipfile

import pytest
from daemons import daemon, services, slow_sum  # noqa: F401
from harness import wait_until
from postgres import postgres, postgres_server  # noqa: F401
from test_batch import CLASS, RIGHT, batch, reasons, report_ids, set_up, verdicts


def test_a_daemon_judges_a_batch_and_keeps_what_has_not_changed(grader, daemon):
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


def test_an_interruption_cancels_the_rest_and_the_same_command_goes_on(grader, daemon):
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


@pytest.mark.parametrize("where", ["here", "sqlite", "postgres"])
def test_what_cannot_be_judged_stops_nothing_else_and_names_no_secret_test(services, user_grader, where, request):
    grader = user_grader
    grader.plain_problem("problems/unanswered").joinpath("tricky.in").write_text("0 0\n")
    grader.plain_problem("problems/locked")
    grader.write("problems/locked/tricky.ans", "0\n")
    grader.write("problems/locked/tricky.in", "0 0\n").chmod(0)
    set_up(grader, {f"kim/{problem}.c": RIGHT for problem in ("sum", "unanswered", "locked")})
    store = ["--store", request.getfixturevalue("postgres").url] if where == "postgres" else []
    server = [] if where == "here" else ["--server", services.daemon("--languages", "c", *store, grader=grader).url]
    done = grader.run("batch", "class", "--json", "--feedback", "out", "--hide-secret", *server)
    document = json.loads(done.stdout)
    assert verdicts(document)["kim/sum.c"] == "AC"
    assert reasons(document)["kim/unanswered.c"].count("cannot be read") == 1
    assert "tricky" in reasons(document)["kim/unanswered.c"]
    texts = [(grader.home / "out/kim.txt").read_text()]
    grader.run("export", "--batch", document["id"], "--feedback", "out.zip", "--hide-secret", *server, expect=0)
    with zipfile.ZipFile(grader.home / "out.zip") as archive:
        texts.append(archive.read("kim.txt").decode())
    for text in texts:
        assert "tricky" not in text and text.count("no fault of this submission") == 2


def test_an_encoding_is_honoured_and_flags_that_change_the_problem_are_refused(grader, daemon):
    source = RIGHT.replace("a + b", 'a + b + (sizeof u8"дд" != 5)').encode("cp1251")
    set_up(grader, {"kim/sum.c": source})
    server = ("--server", daemon.url)
    assert verdicts(batch(grader, *server)) == {"kim/sum.c": "WA"}
    assert verdicts(batch(grader, *server, "--encoding", "cp1251")) == {"kim/sum.c": "AC"}
    assert grader.judge("sum", "class/kim/sum.c", *server, "--encoding", "cp1251")["verdict"] == "AC"
    for command in (("batch", "class"), ("judge", "sum", "class/kim/sum.c")):
        for flag in ("--checker", "--input-file", "--output-file"):
            assert "grader.yaml" in grader.refusal(*command, *server, flag, "x.cpp")["message"]

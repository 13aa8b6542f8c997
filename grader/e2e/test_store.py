"""The store as the commands use it: judge, export, prune and copy."""

import csv
import io
import json
import resource
import shutil
import signal
import socket
import sqlite3
import xml.etree.ElementTree as ElementTree
import zipfile
from contextlib import closing
from html.parser import HTMLParser

import pytest
from harness import SUM_IN_C, check_schema
from postgres import postgres, postgres_server  # noqa: F401

AWKWARD_NAME = '=1+1,"김민수"<script>&.c'
AWKWARD_OUTPUT = '#include <stdio.h>\nint main(void) { fwrite("<b>]]>\\0\\x1b\\xff\\xef\\xbf\\xbf", 1, 12, stdout); }\n'


def judge_sum(grader, *flags):
    grader.plain_problem()
    return grader.judge("./sum", grader.write("right.c", SUM_IN_C), *flags)


def exported(grader, *flags):
    return check_schema(grader.json("export", *flags, expect=0), "export")["results"]


def change(store, statement):
    with closing(sqlite3.connect(store)) as database:
        database.executescript(statement)


@pytest.fixture
def reports(grader):
    """AC, WA and CE, in the default store."""
    return [
        judge_sum(grader),
        grader.judge("./sum", grader.write(AWKWARD_NAME, AWKWARD_OUTPUT)),
        grader.judge(grader.plain_problem("other"), grader.write("broken.c", "int main( {")),
    ]


def test_export_gives_back_what_was_judged(grader, reports):
    right, wrong, broken = reports
    assert exported(grader) == reports
    assert [json.loads(line) for line in grader.run("export", "--format", "jsonl").stdout.splitlines()] == reports
    assert exported(grader, "--verdict", "wa,CE") == [wrong, broken]
    assert exported(grader, "--problem", "sum", "--verdict", "AC", "--verdict", "CE") == [right]
    assert exported(grader, "--since", right["judged_at"], "--until", broken["judged_at"][:10]) == reports
    assert exported(grader, "--until", "1d") == []
    assert exported(grader, "-o", "also.csv") == reports


def test_csv_junit_and_html_keep_users_text_as_text(grader, reports):
    for name in ("r.csv", "r.xml", "r.html"):
        assert grader.run("export", "-o", name, expect=0).stdout == ""

    data = (grader.home / "r.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbf") and data.endswith(b"\r\n")
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))
    assert [row["verdict"] for row in rows] == ["AC", "WA", "CE"]
    assert rows[1]["submission"] == "'" + AWKWARD_NAME

    suites = list(ElementTree.parse(grader.home / "r.xml").getroot())
    assert [(suite.get("tests"), suite.get("failures")) for suite in suites] == [("2", "0"), ("2", "1"), ("3", "1")]
    assert suites[1].get("name") == "sum/" + AWKWARD_NAME
    assert "<b>]]>" in suites[1].find("testcase/failure").text
    assert "error" in suites[2].find("testcase/failure").text

    tags, texts = [], []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.extend([tag, *dict(attributes)])
    parser.handle_data = texts.append
    parser.feed((grader.home / "r.html").read_text())
    assert not {"script", "link", "src", "href", "b]]"} & set(tags)
    assert AWKWARD_NAME in texts and "3 results" in texts


def test_an_empty_store_exports_whole_documents(grader):
    assert exported(grader) == []
    assert len(ElementTree.fromstring(grader.run("export", "--format", "junit").stdout)) == 0
    assert grader.run("export", "--format", "csv").stdout.count("\n") == 1


def test_a_batch_is_exported_later_as_it_was_written(grader):
    grader.plain_problem()
    grader.write("class/kim.c", SUM_IN_C)
    grader.write("class/lee.c", AWKWARD_OUTPUT)
    batch = grader.json("batch", "class", "--problem", "./sum", "-o", "then.csv", expect=0)
    listed = check_schema(grader.json("export", "--list-batches"), "batch-list")["batches"]
    assert [entry["id"] for entry in listed] == [batch["id"]]

    assert grader.json("export", "--batch", batch["id"], "-o", "now.csv", "--feedback", "notes.zip") == batch
    assert (grader.home / "now.csv").read_bytes() == (grader.home / "then.csv").read_bytes()
    assert len(zipfile.ZipFile(grader.home / "notes.zip").namelist()) == 2
    assert [r["participant"] for r in exported(grader, "--batch", batch["id"], "--verdict", "WA")] == ["lee"]
    assert [r["verdict"] for r in exported(grader, "--participant", "kim")] == ["AC"]
    assert grader.json("prune", "--batch", batch["id"])["pruned"] == 2
    assert "no batch" in grader.refusal("export", "--batch", batch["id"])["message"]


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ("export --verdict good", "bad_filter"),
        ("export --since yesterday", "bad_filter"),
        ("export --format csv", "usage"),
        ("export --feedback notes", "usage"),
        ("export -o nowhere/r.csv", "unwritable_output"),
        ("export --store mistyped.db", "store_not_found"),
        ("export --store .", "bad_store"),
        ("prune", "usage"),
        ("prune --older-than 30", "bad_filter"),
    ],
)
def test_refusals(grader, command, code):
    assert grader.refusal(*command.split())["code"] == code


def test_a_failed_export_leaves_the_old_file(grader):
    judge_sum(grader, "--store", "s.db")
    assert grader.refusal("export", "--store", "s.db", "-o", "s.db")["code"] == "usage"
    change(grader.home / "s.db", "UPDATE reports SET report = '{}'")
    old = grader.write("out/r.csv", "old")
    assert grader.refusal("export", "--store", "s.db", "-o", old, expect=3)["code"] == "bad_report"
    assert list(old.parent.iterdir()) == [old] and old.read_text() == "old"


def test_prune(grader, reports):
    assert check_schema(grader.json("prune", "--older-than", "1d"), "prune")["pruned"] == 0
    assert grader.run("prune", "--keep", "1", "--dry-run").stdout == "Would delete 2 results.\n"
    assert grader.json("prune", "--problem", "sum", "--keep", "1")["pruned"] == 1
    assert exported(grader) == reports[1:]
    assert grader.json("prune", "--older-than", "0s")["pruned"] == 2
    assert exported(grader) == []


def test_pruning_gives_the_space_back(grader):
    judge_sum(grader, "--store", "s.db")
    store = grader.home / "s.db"
    change(store, "UPDATE contents SET bytes = zeroblob(10000000)")
    grader.run("prune", "--store", store, "--keep", "0", expect=0)
    assert store.stat().st_size < 1_000_000


def scribble(store):
    with store.open("r+b") as file:
        file.seek(-20000, 2)
        file.write(b"\xa5" * 12000)


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda store: change(store, "PRAGMA user_version = 99"), "store_too_new"),
        (lambda store: change(store, "PRAGMA application_id = 0"), "store_damaged"),
        (lambda store: store.write_text("id,verdict\n" * 500), "store_damaged"),
        (lambda store: store.write_text("\n"), "store_damaged"),
        (lambda store: store.write_bytes(store.read_bytes()[:30000]), "store_damaged"),
        (scribble, "store_damaged"),
    ],
)
def test_a_newer_or_damaged_store_is_refused_untouched(grader, spoil, code):
    store = grader.home / "kept" / "s.db"
    judge_sum(grader, "--store", store)
    spoil(store)
    before = store.read_bytes()
    for command in (["export"], ["prune", "--keep", "0"], ["copy", "new.db"]):
        assert grader.refusal(*command, "--store", store)["code"] == code
    done = grader.run("judge", "./sum", "right.c", "--store", store, expect=0)
    assert "Accepted" in done.stdout and "not stored" in done.stderr
    assert store.read_bytes() == before and list(store.parent.iterdir()) == [store]


def test_a_log_beside_the_default_store_does_not_hide_its_damage(grader):
    judge_sum(grader)
    store = grader.home / ".local/share/grader/store.sqlite3"
    log = store.with_name("store.sqlite3-wal")
    before = log.read_bytes()
    store.write_text("not a store" * 400)
    assert "damaged" in judge_sum(grader)["warnings"][-1]
    assert grader.refusal("export")["code"] == "store_damaged"
    assert store.read_text() == "not a store" * 400 and log.read_bytes() == before


def test_a_read_only_store_can_be_exported_and_judge_only_warns(user_grader):
    store = user_grader.home / "kept" / "s.db"
    first = judge_sum(user_grader, "--store", store)
    assert store.stat().st_mode & 0o077 == 0
    store.chmod(0o400)
    second = judge_sum(user_grader, "--store", store)
    assert second["verdict"] == "AC" and "not stored" in second["warnings"][-1]
    assert exported(user_grader, "--store", store) == [first]
    assert list(store.parent.iterdir()) == [store]


def test_a_copy_that_runs_out_of_room_leaves_nothing(grader):
    judge_sum(grader, "--store", "s.db")
    shutil.copy(grader.home / "s.db", grader.home / "target.db")
    judge_sum(grader, "--store", "s.db")
    change(grader.home / "s.db", "UPDATE reports SET explanation = hex(zeroblob(1000000))")

    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (500_000, 500_000))

    error = grader.refusal("copy", "--store", "s.db", "target.db", expect=3, preexec_fn=limit_files)
    assert "target.db" in error["message"]
    assert len(exported(grader, "--store", "target.db")) == 1


def test_commands_share_a_new_store(grader):
    judge_sum(grader, "--store", "warm-up.db")
    runs = [grader.start("judge", "./sum", "right.c", "--json") for _ in range(6)]
    runs += [grader.start("prune", "--older-than", "1d", "--json"), grader.start("export")]
    documents = [json.loads(run.communicate()[0]) for run in runs]
    assert [run.returncode for run in runs] == [0] * 8
    assert {report["id"] for report in exported(grader)} == {report["id"] for report in documents[:6]}


def test_judging_does_not_load_the_postgresql_library(grader):
    grader.plain_problem()
    loaded = grader.run("judge", "./sum", grader.write("right.c", SUM_IN_C), env={"LD_DEBUG": "files"}).stderr
    assert "libsqlite3" in loaded and "libpq" not in loaded


@pytest.mark.xdist_group("postgres")
def test_copy_into_postgresql(grader, reports, postgres):  # noqa: F811
    done = grader.run("copy", postgres.url, "-v", expect=0)
    assert "Copied 3 submissions" in done.stdout and postgres.password not in done.stdout + done.stderr
    assert check_schema(grader.json("copy", postgres.url), "copy")["already_there"] == 3
    later = judge_sum(grader, "--store", postgres.url)
    assert grader.json("export", env={"GRADER_STORE": postgres.url})["results"] == [*reports, later]

    wrong = grader.refusal("export", "--store", postgres.url.replace(postgres.password, "guess"), expect=3)
    assert "authentication failed" in wrong["message"] and "guess" not in wrong["message"]


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://judge:hunter2@{address}/db",
        "postgresql://{address}/db?password=hunter2",
        "postgresql://{address}/db?password=x&hunter2",
        "postgresql://{address}?password=hunter2@{address}",
        "postgresql://judge:x@hunter2@{address}/db",
        "postgresql://judge:hunter2/x@{address}/db",
        "postgresql://judge:1/hunter2@{address}/db",
        "postgresql://judge:hunter2%zz@{address}/db",
        "postgresql:/judge:hunter2@{address}/db",
        "mysql://judge:hunter2@{address}/db",
        "host=127.0.0.1 password=hunter2",
    ],
)
def test_no_message_holds_the_password(grader, url):
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        url = url.format(address=f"127.0.0.1:{refusing.getsockname()[1]}")
        done = grader.run("export", "--json", "-v", "--store", url)
    assert json.loads(done.stdout)["error"]["code"] in ("bad_store", "store_unavailable")
    assert "hunter2" not in done.stdout + done.stderr

"""What release 1.0.0 printed is still printed, and what it stored still opens."""
# ruff: noqa: F811 - a fixture is imported under the name of its argument

import contextlib
import json
import shutil
import sqlite3
from urllib.parse import quote

import pytest
from daemons import services  # noqa: F401
from postgres import postgres, postgres_server  # noqa: F401
from release import BATCH, FIXTURES, documents, set_up

# Times, ids, facts of the host and words for people: only their type must stay.
MAY_DIFFER = {
    *("id", "batch", "judged_at", "created_at", "submitted_at", "finished_at", "started_at", "seen_at", "version"),
    *("cpu_ms", "wall_ms", "memory_kib", "longest_wait_ms", "recent_wait_ms", "shrink_tries", "size_bytes", "size_kib"),
    *("isolation", "accounting", "cached", "toolchain", "command", "log", "cpus", "ok", "holds", "entries"),
    *("message", "reason", "hints", "warnings", "notes", "advice", "description", "protections", "faults", "remarks"),
}


def kind_of(value):
    return float if type(value) is int else type(value)


def differences(old, new, place, exact=True):
    """Where `new` lacks a field of `old`, or gives it another type or value."""
    if kind_of(old) is not kind_of(new):
        yield f"{place}: {old!r} became {new!r}"
    elif isinstance(old, dict):
        for key, value in old.items():
            fixed = key not in MAY_DIFFER or place.endswith((".limits", ".problem"))
            if key not in new:
                yield f"{place}.{key} is gone"
            else:
                yield from differences(value, new[key], f"{place}.{key}", exact and fixed)
    elif isinstance(old, list):
        if exact and len(old) != len(new):
            yield f"{place} had {len(old)} items, and has {len(new)}"
        for index, pair in enumerate(zip(old, new, strict=False)):
            yield from differences(*pair, f"{place}[{index}]", exact)
    elif exact and old != new:
        yield f"{place}: {old!r} became {new!r}"


def test_every_field_keeps_its_type_and_meaning(services):
    set_up(services)
    old, new = json.loads((FIXTURES / "documents.json").read_text()), documents(services)
    for found in (old, new):
        # A better search may find another input, and another cause.
        for explanation in (found["explain"][1], found["POST explanations"][1]["explanation"]):
            example = explanation["counterexample"]
            a, b = map(int, example["input"].split())
            assert (int(example["expected"]), int(example["output"])) == (a + b, a - b)
            example.update(input="", expected="", output="")
            del explanation["diagnosis"]
        del found["verify"][1]["problems"][0]["slowest_in_time"]  # Null or not, it is a measurement.
    assert list(differences(old, new, "")) == []


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_store_migrates_whole_and_its_queued_jobs_are_judged(services, grader, database, request):
    set_up(services)
    dump = (FIXTURES / f"{database}.sql").read_text()
    if database == "sqlite":
        store = grader.home / "old.sqlite3"
        with contextlib.closing(sqlite3.connect(store)) as connection:
            connection.executescript(dump.replace("@HOME@", quote(str(grader.home), safe="")))
    else:
        server = request.getfixturevalue("postgres")
        server.sql(dump)
        store = server.url

    exported = json.loads((FIXTURES / "exports.json").read_text())[database]
    assert grader.json("export", "--store", store) == exported
    batch = next(report["batch"] for report in exported["results"] if "batch" in report)
    grades = [
        grader.run(*words, "--format", "csv", expect=0).stdout
        for words in (["export", "--batch", batch, "--store", store], BATCH.split())
    ]
    assert grades[0] == grades[1]

    daemon = services.daemon("--store", store, "-j", "0")
    scored, plain = (row["id"] for row in daemon.get("submissions?status=queued")["submissions"])
    [explained] = (row["id"] for row in daemon.get("submissions?kind=explain")["submissions"])
    assert daemon.submit(headers={"Idempotency-Key": "once"}) == plain
    assert daemon.get(f"submissions/{exported['results'][0]['id']}/source")["files"][0]["text"].startswith("#include")
    if database == "postgres":
        shutil.rmtree(grader.home / "problems")  # Only the bundles are left.
    services.worker("--store", store, "--languages", "c")

    report = daemon.reaches(plain)["report"]
    assert ([test["verdict"] for test in report["tests"]], report["limits"]["cpu_ms"]) == (["WA", "WA"], 1500)
    report = daemon.reaches(scored)["report"]
    assert {group["name"]: group["score"] for group in report["groups"]}["secret/a"] == 30
    assert (report["verdict"], report["batch"], report["participant"]) == ("WA", "week 2", "김")
    assert daemon.reaches(explained)["explanation"]["counterexample"]["verdict"] == "WA"

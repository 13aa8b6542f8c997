"""The teacher's side of an assignment that people submit to."""
# ruff: noqa: F811 - a fixture is imported under the name of its argument

import base64
import csv
import io
import re
import signal
import zipfile

import pytest
from classes import OnlineClass, from_now, signed_in
from daemons import WRONG_SUM_IN_C, daemon, encoded, services  # noqa: F401
from harness import SUM_IN_C, wait_until
from postgres import postgres, postgres_server  # noqa: F401

ALWAYS_THREE = '#include <stdio.h>\nint main(void) { puts("3"); }\n'


@pytest.fixture(params=["sqlite", "postgres"])
def store(request, home):
    return home / "store.sqlite3" if request.param == "sqlite" else request.getfixturevalue("postgres").url


def test_a_class_from_its_links_to_its_grades_across_a_crash(services, grader, store):
    daemon = services.daemon("--store", store, "-j", "0")
    course = OnlineClass(daemon, ["Ann", "Bo", "Cy"], partial=True, scoreboard="points")
    jobs = [
        course[name].submit(source)
        for name, source in (("Ann", WRONG_SUM_IN_C), ("Ann", SUM_IN_C), ("Bo", ALWAYS_THREE))
    ]
    daemon.stop(signal.SIGKILL)
    course.daemon = daemon = services.daemon("--store", store, "--languages", "c")
    assert [daemon.reaches(job)["verdict"] for job in jobs] == ["WA", "AC", "WA"]
    assert course.totals() == {"Ann": 40, "Bo": 20, "Cy": 0}
    assert course["Bo"].get(f"submissions/{jobs[2]}")["worth"] == {"earned": 20, "points": 40}
    assert course.board() == course.board("Cy") == [(1, "Ann", 40), (2, "Bo", 20), (3, "Cy", 0)]

    grader.plain_problem("problems/sum", [("1 2\n", "3\n"), ("3 0\n", "3\n")])
    assert course.post("rejudge", problem="sum")["queued"] == 3
    standing = wait_until(lambda: (found := daemon.get(course.path))["progress"]["done"] == 6 and found)
    changes = [(row["participant"], row["before"]["id"], row["after"]["verdict"]) for row in standing["changed"]]
    assert changes == [("Ann", jobs[0], "WA"), ("Bo", jobs[2], "AC")]
    assert course.totals() == {"Ann": 40, "Bo": 40, "Cy": 0}
    assert daemon.get(f"submissions/{jobs[2]}")["verdict"] == "WA"
    [own] = course["Bo"].get("submissions")["submissions"]
    assert (own["verdict"], own["received_at"]) == ("AC", daemon.get(f"submissions/{jobs[2]}")["received_at"])

    grades = grader.run("export", "--batch", course.id, "--format", "csv", "--store", store, expect=0).stdout
    assert (
        grades.encode().replace(b"\n", b"\r\n")
        == daemon.call("GET", f"/api/v1/export?batch={course.id}&format=csv").body
    )
    assert "handed in nothing" in grades.splitlines()[3]
    feedback = zipfile.ZipFile(io.BytesIO(daemon.call("GET", f"/api/v1/batches/{course.id}/feedback").body))
    assert b"Accepted" in feedback.read("Bo.txt")
    assert grader.json("prune", "--keep", "0", "--store", store)["pruned"] == 0
    assert daemon.call("DELETE", f"/api/v1/batches/{course.id}").refusal == (400, "bad_batch")
    assert daemon.call("DELETE", "/api/v1/" + course.path).refusal == (409, "assignment_has_attempts")


def test_tokens_are_stored_as_digests_and_logged_nowhere(services, home):
    daemon = services.daemon("--store", home / "store.sqlite3", "-v", "--public-url", "https://judge.example.org")
    course = OnlineClass(daemon, ["=Ann", "Bo"])
    rows = list(csv.reader(io.StringIO(course.made["sheet"].lstrip("\ufeff"))))
    assert rows[1] == ["'=Ann", "", "https://judge.example.org/#token=" + course.tokens["=Ann"]]
    course.hand_in("Bo")

    [new] = course.post("links", participants=["Bo"])["participants"]
    assert course["Bo"].call("GET", "/api/v1/me").refusal == (401, "unauthorized")
    assert len(signed_in(daemon, new["token"]).get("submissions")["submissions"]) == 1
    course.post("revocations", participants=["=Ann"])
    assert course["=Ann"].post().status == 401 and daemon.get(course.path)["revoked"] == ["=Ann"]
    refused = daemon.call("POST", f"/api/v1/{course.path}/links", {"participants": ["Boo"]})
    assert "did you mean 'Bo'" in refused.json["error"]["message"]

    kept = daemon.log.encode() + b"".join(file.read_bytes() for file in home.glob("store.sqlite3*"))
    assert b"/api/v1/me" in kept and b"Homework 3" in kept
    assert not [token for token in (*course.tokens.values(), new["token"]) if token[2:].encode() in kept]


def test_a_roster_gives_the_participants_and_namesakes_stay_two(daemon):
    def roster(*lines):
        return {"base64": encoded("\r\n".join(["Class list", "", "Name;ID", *lines]).encode("utf-16"))}

    due = from_now(days=2)
    people = [{"name": "ann lee", "due": due}]
    course = OnlineClass(daemon, participants=people, roster=roster("Ann Lee;1", "Li Wei;2", "Li Wei;3"))
    assert list(course.tokens) == ["Ann Lee", "Li Wei (2)", "Li Wei (3)"]
    assert re.search("sum has no statement.*only on this machine", " ".join(course.made["warnings"]))
    assert [bool(course[name].get("me")["assignment"]["due"]) for name in course.tokens] == [True, False, False]
    added = course.post("participants", roster=roster("Ann Lee;1", "Li Wei;3", "Ann Lee;4", "Bo Ek;5"))
    assert [row["name"] for row in added["participants"]] == ["Ann Lee (4)", "Bo Ek"]
    assert course["Ann Lee"].get("me")["participant"] == "Ann Lee"


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"participants": []}, "nobody"),
        ({"problems": [{"id": "sun"}]}, "sum"),
        ({"participants": [{"name": "Ann"}, {"name": "Ann"}]}, "twice"),
        ({"due": "tomorrow"}, "'due'"),
        ({"scorebord": "icpc"}, "scorebord"),
    ],
)
def test_a_faulty_description_is_refused_and_leaves_nothing(services, fields, words):
    daemon = services.daemon("-j", "0")
    body = {"name": "Homework", "problems": [{"id": "sum"}], "participants": [{"name": "Ann"}], **fields}
    assert words in daemon.call("POST", "/api/v1/assignments", body).json["error"]["message"]
    assert daemon.get("batches")["batches"] == []


def test_a_frozen_scoreboard_tells_nothing_that_came_later(daemon):
    course = OnlineClass(daemon, scoreboard="icpc", opens=from_now(minutes=-30.5))
    course.hand_in("Bo", WRONG_SUM_IN_C)
    course.hand_in("Bo")
    course.change(freeze=from_now(seconds=0))

    def public():
        results = {name: n for name, n in daemon.metrics().items() if re.search("_results|/submissions", name)}
        return course["Bo"].call("GET", f"/api/v1/{course.path}/scoreboard").body, results

    before = public()
    course.hand_in("Ann")
    assert public() == before
    assert (course.board("Ann"), course.board()) == ([(1, "Bo", 1), (2, "Ann", 0)], [(1, "Ann", 1), (2, "Bo", 1)])
    assert course["Ann"].get("me")["assignment"]["total"] == 40
    course.change(freeze=None)
    rows = course["Bo"].get(f"{course.path}/scoreboard")["rows"]
    assert [(row["participant"], row["penalty_minutes"] // 10) for row in rows] == [("Ann", 3), ("Bo", 5)]


def test_the_command_line_runs_an_assignment(daemon, grader):
    def assignment(*words, expect=0):
        return grader.run("assignment", *words, "--server", daemon.url, expect=expect)

    def person(sheet, row=1):
        return signed_in(daemon, list(csv.reader(sheet.splitlines()))[row][2].split("=")[1])

    description = "name: Homework 3\nproblems: [{id: sum, points: 40}]\n"
    grader.write("hw.yaml", description + "due: 2020-12-20T23:59+09:00\ncloses: 2020-12-21T23:59+09:00\n")
    grader.write("class.csv", "Name,Student ID\nAnn Lee,7\nBo Ek,8\n")
    assignment("create", "hw.yaml", "--roster", "class.csv", "-o", "missing/links.csv", expect=2)
    assert assignment("list").stdout == "There is no assignment yet.\n"
    assert "Wrote 2 links" in assignment("create", "hw.yaml", "--roster", "class.csv", "-o", "links.csv").stdout
    assert "only copy" in assignment("links", "Homework 3", "--everyone", "-o", "links.csv", expect=2).stderr
    assert "already" in assignment("create", "hw.yaml", "--roster", "class.csv", expect=2).stderr
    sheet = (grader.home / "links.csv").read_text()
    assert (grader.home / "links.csv").stat().st_mode & 0o077 == 0
    assert person(sheet).post().refusal == (403, "assignment_closed")

    assignment("extend", "Homework 3", "--participant", "7", "--due", from_now(days=1))
    assert (person(sheet).judge()["verdict"], person(sheet, 2).post().status) == ("AC", 403)
    grader.write("hw.yaml", description)
    assignment("change", "Homework 3", "hw.yaml")
    assert person(sheet, 2).judge(ALWAYS_THREE)["verdict"] == "WA"
    assert person(assignment("add", "Homework 3", "--participant", "Cy").stdout).get("me")["participant"] == "Cy"
    assert (
        person(assignment("links", "Homework 3", "--participant", "bo ek").stdout).get("me")["participant"] == "Bo Ek"
    )
    assignment("revoke", "Homework 3", "--participant", "Cy")

    grader.plain_problem("problems/sum", [("1 2\n", "3\n"), ("3 0\n", "3\n")])
    assert "Queued 2 attempts" in assignment("rejudge", "Homework 3").stdout
    shown = wait_until(lambda: "still to be" not in (text := assignment("show", "Homework 3").stdout) and text)
    assert re.search(
        r"Without a link: Cy.*1 +Bo Ek +40 +40.*Bo Ek +sum .* WA, 1 passed.* AC, 2 passed", shown, re.DOTALL
    )
    assert "--due has no effect" in assignment("show", "Homework 3", "--due", "none", expect=2).stderr
    assert "pruned" in assignment("delete", "Homework 3", expect=2).stderr


def test_grades_go_back_into_the_sheet_that_was_the_roster(services):
    daemon = services.daemon()
    sheet = "Student,ID,SIS User ID,SIS Login ID,Section,Homework 3 (4711)\r\n    Points Possible,,,,,40\r\n"
    sheet += '"Li, Wei",101,2001,wli,A,\r\n"Li, Wei",102,2002,wli2,A,\r\n'
    course = OnlineClass(daemon, [], roster={"base64": encoded(sheet)})
    course.hand_in(list(course.tokens)[1])
    filled = daemon.call("POST", f"/api/v1/batches/{course.id}/gradebook", {"sheet_base64": encoded(sheet)}).json
    assert [line.split(",")[-1] for line in base64.b64decode(filled["sheet_base64"]).decode().splitlines()[2:]] == [
        "0",
        "40",
    ]

    daemon.stop()
    course.daemon = daemon = services.daemon("-j", "0")
    course.post("rejudge")
    assert "earlier results of 1 attempt" in daemon.get(f"batches/{course.id}?results=false")["warnings"][0]


def test_a_failed_round_of_judging_hides_no_change(daemon, grader):
    course = OnlineClass(daemon)
    course.hand_in("Ann"), course.hand_in("Bo", ALWAYS_THREE)

    def judge_again():
        course.post("rejudge")
        return wait_until(
            lambda: (now := daemon.get(course.path))["progress"]["queued"] + now["progress"]["running"] == 0 and now
        )

    checker = grader.write("problems/sum/check.py", "raise SystemExit(9)\n")
    settings = grader.write("problems/sum/grader.yaml", "checker: check.py\n")
    assert [row["after"]["verdict"] for row in judge_again()["changed"]] == ["JE", "JE"]
    checker.unlink(), settings.unlink()
    grader.plain_problem("problems/sum", [("1 2\n", "3\n"), ("3 0\n", "3\n")])
    assert [(row["participant"], row["before"]["verdict"]) for row in judge_again()["changed"]] == [("Bo", "WA")]

"""What a participant's token may do and see."""
# ruff: noqa: F811 - a fixture is imported under the name of its argument

import base64
import json
import re

import pytest
from classes import OnlineClass, from_now, signed_in
from daemons import OPENAPI, WRONG_SUM_IN_C, daemon, services, slow_sum  # noqa: F401
from harness import SUM_IN_C

FOR_PARTICIPANTS = {
    *("POST submissions", "GET submissions", "GET submissions/{id}", "GET submissions/{id}/events"),
    *("GET submissions/{id}/source", "POST runs", "GET runs/{id}", "DELETE runs/{id}", "GET languages", "GET me"),
    "GET problems/{id}/attachment",
    *("GET problems", "GET problems/{id}", "GET problems/{id}/statement", "GET assignments/{id}/scoreboard"),
}


def status_of(caller, method, target, body=None):
    headers = {"X-Auth-Token": caller.token} if caller.token else {"Authorization": None}
    with caller.open(method, target, body, headers) as response:
        return response.status


def test_every_route_as_every_kind_of_caller(services, grader):
    grader.write("problems/sum/statement.pdf", b"%PDF-1.4\n")
    daemon = services.daemon()
    course = OnlineClass(daemon, ["Ann", "Bo", "Cy"], scoreboard="points")
    course.post("revocations", participants=["Cy"])
    job = course.hand_in("Ann")["id"]
    run = {"name": "sum.c", "source": SUM_IN_C, "tests": [{"input": "1 2"}]}
    ids = {"submissions": job, "runs": course["Ann"].call("POST", "/api/v1/runs?wait=true", run).json["id"]}
    ids |= {"problems": "sum", "assignments": course.id, "batches": course.id}
    bodies = {"submissions": {"problem": "sum", "name": "sum.c", "source": SUM_IN_C}, "runs": run}
    callers = [signed_in(daemon, None), course["Cy"], course["Bo"], course["Ann"], daemon]

    open_to_participants = set()
    for path, item in OPENAPI["paths"].items():
        route = path.removeprefix("/api/v1/")
        target = re.sub(r"{\w+}", ids.get(route.split("/")[0], "1"), path)
        for method, operation in ((method.upper(), operation) for method, operation in item.items()):
            body = bodies.get(route, {}) if method in ("POST", "PUT", "PATCH") else None
            *found, operator = (status_of(caller, method, target, body) for caller in callers)
            schemes = {scheme for way in operation.get("security", OPENAPI["security"]) for scheme in way}
            assert operator not in (401, 403), (method, path)
            if not schemes:
                assert found == [operator] * 4, (method, path)
            elif "participantToken" not in schemes:
                assert found == [401, 401, 403, 403], (method, path)
            else:
                open_to_participants.add(f"{method} {route}")
                is_anns = route.startswith(("submissions/", "runs/"))
                assert found == [401, 401, 404 if is_anns else operator, operator], (method, path)
                assert operator < 300 or route.startswith("problems/{id}/"), (method, path)
    assert open_to_participants == FOR_PARTICIPANTS


def test_a_participant_cannot_change_the_rules_or_pass_for_another(daemon):
    course, other = OnlineClass(daemon), OnlineClass(daemon, ["Ann"], scoreboard="points")
    ann, job = course["Ann"], course.hand_in("Bo")["id"]
    elf = {"source": None, "source_base64": base64.b64encode(b"\x7fELF" + bytes(60)).decode()}
    for fields in (
        {"limits": {"cpu_ms": 9000}},
        {"all": True},
        {"participant": "Bo"},
        {"batch": other.id},
        elf,
        {"language": "binary"},
    ):
        assert ann.post(**fields).refusal == (403, "forbidden"), fields
    for problem in ("1103", "sun", "../sum"):
        assert ann.post(problem=problem).refusal == (403, "not_in_assignment")
        assert ann.call("GET", f"/api/v1/problems/{problem}").refusal == (403, "not_in_assignment")
    assert ann.post("/" * 2**20).refusal == (413, "too_large")
    run = {"name": "sum.c", "source": SUM_IN_C, "tests": [{}]}
    for fields in ({"limits": {"cpu_ms": 1}}, {"compiler_options": ["-O0"]}, {"tests": [{}] * 5}, {"problem": "1103"}):
        assert ann.call("POST", "/api/v1/runs", {**run, **fields}).status == 403, fields
    for route, body in (("submissions", {"submission": job}), ("runs", {"submission": job, "tests": [{}]})):
        assert ann.call("POST", f"/api/v1/{route}", body).refusal == (404, "unknown_submission")
    for query in ("participant=Bo", "since=1h", f"batch={other.id}"):
        assert ann.call("GET", f"/api/v1/submissions?{query}").status == 403
    assert ann.call("GET", f"/api/v1/{other.path}/scoreboard").refusal == (404, "unknown_assignment")
    assert ann.call("GET", f"/api/v1/{course.path}/scoreboard").refusal == (403, "no_scoreboard")
    assert [row["id"] for row in ann.get("problems")["problems"]] == ["sum"]

    same_key = {"Idempotency-Key": "1"}
    sent = [caller.submit(headers=same_key) for caller in (daemon, course["Bo"], other["Ann"], ann, ann)]
    assert len(set(sent)) == 4 and sent[3] == sent[4]
    assert ann.call("DELETE", f"/api/v1/runs/{sent[3]}").status == 404
    assert [row["id"] for row in ann.get("submissions")["submissions"]] == [sent[3]]
    assert ann.call("GET", f"/api/v1/submissions/{sent[2]}").status == 404


MARK = "QXMARKXQ"
# It behaves on the sample, and sends a secret input out by the channel that is put in place of LEAK.
ECHO = """
import os, sys, time
text = input()
if text != "sample":
    LEAK
print(text)
"""
LEAKS = [
    "print(text, text)",
    "print(text, text, file=sys.stderr); sys.exit(173)",
    "raise ValueError(text)",
    "__import__(text)",
    "open(text + '/x')",
    "print(text, file=sys.stderr, flush=True); os.abort()",
    "print('crash', text)",
    "print((text + ' ') * 300000)",
    "held = bytearray(text.encode() * 2500000); time.sleep(0.173)",
]
TELLING_CHECKER = """
import sys
given, said = open(sys.argv[1]).read(), sys.stdin.read()
for name in ("judgemessage.txt", "teammessage.txt"):
    open(sys.argv[3] + "/" + name, "w").write(given + said[:100])
print(given, file=sys.stderr)
sys.exit(1 if said.startswith("crash") else 42 if said == given else 43)
"""
TELLING_INTERACTOR = TELLING_CHECKER.replace(
    "given, said =", "print(open(sys.argv[1]).read(), flush=True)\ngiven, said ="
)


def figures_in(value):
    """All times, memory figures and exit codes in a document, but for limits and those of samples."""
    if isinstance(value, list):
        return [figure for item in value for figure in figures_in(item)]
    if not isinstance(value, dict) or value.get("sample"):
        return []
    names = ("cpu_ms", "wall_ms", "memory_kib", "exit_code", "signal", "detail")
    inner = [item for key, item in value.items() if not key.endswith("limits")]
    return [value[name] for name in names if value.get(name)] + figures_in(inner)


@pytest.mark.parametrize("kind", ["default", "custom", "custom interactive"])
def test_nothing_of_a_secret_test_reaches_a_participant(services, grader, kind):
    grader.write("problems/echo/problem.yaml", f"name: Echo\nvalidation: {kind}\nlimits:\n  output: 1\n")
    grader.write("problems/echo/.timelimit", "5")
    grader.write("problems/echo/problem_statement/problem.en.md", f"Echo it. <!-- {MARK} -->\n")
    if kind != "default":
        program = TELLING_CHECKER if kind == "custom" else TELLING_INTERACTOR
        grader.write("problems/echo/output_validators/tell/tell.py", "#!/usr/bin/env python3" + program)
    for name, text in (("sample/1", "sample"), (f"secret/{MARK}group/{MARK}1", MARK), (f"secret/{MARK}2", MARK + "2")):
        for ending in ("in", "ans"):
            grader.write(f"problems/echo/data/{name}.{ending}", text + "\n")
    daemon = services.daemon("--participant-rate", "100")
    course = OnlineClass(daemon, problems=[{"id": "echo"}], partial=True, scoreboard="points")
    ann, seen, known = course["Ann"], [], ""

    def fetch(target):
        seen.append(ann.call("GET", "/api/v1/" + target).json)

    for leak in LEAKS:
        job = ann.submit(ECHO.replace("LEAK", leak), problem="echo", name="echo.py")
        seen += [data for _, data in ann.events(job)]
        assert seen[-1]["finished_at"] == seen[-1]["submitted_at"] == seen[-1]["report"]["judged_at"]
        assert seen[-1]["report"]["tests"][0]["verdict"] == "AC"
        fetch(f"submissions/{job}")
        known += json.dumps(daemon.get(f"submissions/{job}"))
    seen.append(ann.post(ECHO.replace("LEAK", LEAKS[0]), "?wait=true", problem="echo", name="echo.py").json)
    for target in (
        "me",
        "submissions",
        "problems",
        "problems/echo",
        "problems/echo/statement",
        f"{course.path}/scoreboard",
    ):
        fetch(target)
    (grader.home / f"problems/echo/data/secret/{MARK}2.in").unlink()
    (grader.home / f"problems/echo/data/secret/{MARK}2.in").symlink_to("/etc/hostname")
    assert MARK in daemon.post(problem="echo").json["error"]["message"]
    seen.append(ann.post(problem="echo").json)
    for target in ("me", "problems", "problems/echo"):
        fetch(target)

    assert known.count(MARK) > 3 * len(LEAKS) and "173" in known
    everything = json.dumps(seen) + ann.call("GET", "/metrics").body.decode()
    assert MARK not in everything and not re.search(r"(code|status) 173|SIGABRT|ValueError", everything)
    assert figures_in(seen) == []


def test_the_time_that_counts_is_when_the_work_arrived(services):
    daemon = services.daemon("-j", "0")
    course = OnlineClass(daemon, opens=from_now(hours=1), scoreboard="points")
    ann = course["Ann"]
    for target in ("problems", "problems/sum", f"{course.path}/scoreboard"):
        assert ann.call("GET", "/api/v1/" + target).refusal == (403, "assignment_not_open")
    assert ann.post().refusal == (403, "assignment_not_open")
    assert [ann.get("me")["assignment"][key] for key in ("state", "problems")] == ["not_open", []]

    course.change(opens=None)
    answer = ann.post(headers={"Idempotency-Key": "once"})
    assert answer.json["late"] is False
    course.change(due=ann.get(f"submissions/{answer.json['id']}")["received_at"], late={"percent_per_day": 10})
    late = course["Bo"].post().json
    assert late["late"] and course["Bo"].get(f"submissions/{late['id']}")["days_late"] == 1
    assert ann.get("me")["assignment"]["state"] == "late"

    course.change(closes=from_now(seconds=0))
    assert ann.post().refusal == (403, "assignment_closed")
    assert ann.submit(headers={"Idempotency-Key": "once"}) == answer.json["id"]
    services.worker()
    daemon.reaches(late["id"]), daemon.reaches(answer.json["id"])
    assert course.totals() == {"Ann": 40, "Bo": 36}

    course.change(participants=[{"name": "Bo", "due": from_now(days=1)}])
    assert course.totals() == {"Ann": 40, "Bo": 40}
    assert (course["Bo"].post().json["late"], ann.post().status) == (False, 403)

    course.change(participants=[{"name": "Bo", "closes": from_now(days=9)}])
    course.change(participants=[{"name": "Bo", "due": from_now(days=2)}], due=from_now(days=1), closes=from_now(days=3))
    course.change(due=from_now(days=3), closes=from_now(days=4))
    own, others = (course[name].get("me")["assignment"] for name in ("Bo", "Ann"))
    assert own["due"] == others["due"] and own["closes"] > others["closes"]
    assert "Bo: their own date" in daemon.get(f"batches/{course.id}?results=false")["warnings"][0]
    too_early = {"participants": [{"name": "Ann", "due": from_now(days=1)}]}
    assert daemon.call("PATCH", f"/api/v1/{course.path}", too_early).status == 400


def test_fifty_endless_loops_hold_up_nobody_else(services):
    daemon = services.daemon("-j", "2", "--participant-rate", "50", "--participant-queue", "50")
    services.grader.write("problems/sum/grader.yaml", "limits: {time: 60s}\n")
    course = OnlineClass(daemon)
    loops = [course["Ann"].submit(slow_sum(100)) for _ in range(50)]
    refused = course["Ann"].post()
    assert refused.refusal == (429, "rate_limited") and refused.headers["Retry-After"]
    daemon.reaches(loops[0], "running")
    assert course.hand_in("Bo", WRONG_SUM_IN_C)["verdict"] == "WA"
    assert [daemon.get(f"submissions/{job}")["status"] for job in loops[:2]] == ["running", "queued"]

    streams = [course["Ann"].open("GET", f"/api/v1/submissions/{loops[1]}/events") for _ in range(20)]
    assert [stream.status for stream in streams].count(429) >= 4
    assert course["Bo"].get("me")["participant"] == "Bo"
    for stream in streams:
        stream.close()


def test_the_command_line_and_run_work_with_a_participants_token(daemon, grader):
    grader.write("problems/sum/grader.yaml", "limits: {time: 700ms}\n")
    course = OnlineClass(daemon)
    server = ("--server", daemon.url, "--token-file", grader.write("token.txt", course.tokens["Ann"]))
    done = grader.run("judge", "sum", grader.write("sum.c", SUM_IN_C), *server, expect=0)
    assert "2 of 2 tests passed\n" in done.stdout
    run = {"problem": "sum", "name": "sum.c", "source": SUM_IN_C, "tests": [{"input": "4 5"}]}
    ran = course["Ann"].call("POST", "/api/v1/runs?wait=true", run).json["run"]
    assert (ran["tests"][0]["stdout"], ran["limits"]["cpu_ms"]) == ("9\n", 700)
    assert course["Ann"].get("me")["assignment"]["problems"] == [
        {"id": "sum", "points": 40, "earned": 40, "solved": True, "attempts": 1}
    ]


def test_a_language_that_cannot_run_is_refused_and_not_offered(services, grader):
    grader.write(".config/grader/languages.yaml", "format: 1\nlanguages: {c: {tools: [no-such-compiler]}}\n")
    ann = OnlineClass(services.daemon())["Ann"]
    assert ann.post().refusal == (400, "language_unavailable")
    offered = {row["id"] for row in ann.get("languages")["languages"]}
    assert "python3" in offered and not offered & {"c", "binary"}


def test_a_participants_pages_and_runs_tell_nothing_of_others(daemon):
    course = OnlineClass(daemon)
    jobs = [course.hand_in(name)["id"] for name in ("Ann", "Bo", "Bo", "Ann", "Ann")]
    first = course["Ann"].get("submissions?limit=2")
    assert first["next_cursor"] == "2"
    rest = course["Ann"].get("submissions?limit=2&cursor=2")
    assert [row["id"] for row in first["submissions"] + rest["submissions"]] == [jobs[4], jobs[3], jobs[0]]
    run = {"name": "sum.c", "source": SUM_IN_C, "tests": [{"input": "4 5"}]}
    assert course["Ann"].call("POST", "/api/v1/runs?wait=true", run).json["run"]["compile"]["cached"] is False

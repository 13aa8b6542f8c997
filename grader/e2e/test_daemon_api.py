"""The daemon's routes. `Daemon.call` holds each answer to docs/openapi.json."""
# ruff: noqa: F811 - a fixture is imported under the name of its argument

import contextlib
import io
import json
import re
import shutil
import sqlite3
import zipfile

import pytest
from daemons import OPENAPI, WRONG_SUM_IN_C, check_against, daemon, encoded, resolved, services, slow_sum  # noqa: F401
from harness import SUM_IN_C, check_schema, wait_until


def test_routes_and_their_parameters_are_those_described(daemon):
    served = {found.groups() for name in daemon.metrics() if (found := re.search(r'method="(.*)",route="(.*)"', name))}
    described = {(method.upper(), path): item[method] for path, item in OPENAPI["paths"].items() for method in item}
    assert served == set(described)
    for (method, path), operation in described.items():
        assert (operation.get("security") != []) == path.startswith(("/api/", "/judge0/"))
        if path.startswith("/judge0/"):
            assert daemon.call(method, path.replace("{id}", "x")).refusal == (401, "unauthorized")
        if path.startswith("/api/"):
            target = path.replace("{id}", "x")
            assert daemon.call(method, target, headers={"Authorization": None}).refusal == (401, "unauthorized")
            taken = daemon.call(method, target + "?nonesuch=1").json["error"]["message"].split("takes: ")[1]
            names = {item["name"] for item in map(resolved, operation.get("parameters", [])) if item["in"] == "query"}
            assert set(taken.split(", ")) == (names or {"none"})


def test_description_and_its_schemas_are_served(daemon):
    answer = daemon.call("GET", "/openapi.json", headers={"Authorization": None})
    assert answer.json == OPENAPI
    for name in set(re.findall(r'"\$ref": "(schemas/[^"#]+)', answer.body.decode())):
        assert "$schema" in daemon.call("GET", "/" + name).json


def test_submission_is_acknowledged_then_judged(daemon):
    answer = daemon.post()
    job = answer.json["id"]
    assert (answer.status, answer.headers["Location"]) == (202, f"/api/v1/submissions/{job}")
    report = daemon.reaches(job)["report"]
    assert (report["id"], report["verdict"], report["passed"]) == (job, "AC", 2)
    assert report["worker"] == daemon.get("status")["workers"][0]["name"]


def test_each_form_of_source_and_each_option(daemon):
    korean = ("// 합\r\n" + SUM_IN_C).encode("cp949")
    report = daemon.judge(None, source_base64=encoded(korean))
    assert report["verdict"] == "AC"
    [kept] = daemon.get(f"submissions/{report['id']}/source")["files"]
    assert (kept["base64"], kept["text"]) == (encoded(korean), "// 합\n" + SUM_IN_C)

    files = [{"path": "main.c", "base64": encoded('#include "a/b.h"')}, {"path": "a/b.h", "base64": encoded(SUM_IN_C)}]
    assert daemon.judge(None, name="project", files=files)["verdict"] == "AC"

    limits = {"cpu_ms": 1500, "memory_kib": 65536}
    report = daemon.judge(WRONG_SUM_IN_C, name="pasted", language="c", all=True, limits=limits)
    assert [test["verdict"] for test in report["tests"]] == ["WA", "WA"]
    assert limits.items() <= report["limits"].items()


def test_idempotency_key_gives_the_first_id(daemon):
    first, again, other = (daemon.submit(headers={"Idempotency-Key": key}) for key in "aab")
    assert first == again != other
    assert daemon.judge(headers={"Idempotency-Key": "a"})["id"] == first
    assert len(daemon.get("submissions")["submissions"]) == 2


@pytest.mark.parametrize("late", [False, True])
def test_events_tell_the_compile_each_test_and_the_end_once(daemon, late):
    job = daemon.submit(slow_sum(0.2))
    if late:
        daemon.reaches(job)
    events = [event for event in daemon.events(job) if event[0] in ("compile", "test", "done")]
    assert [name for name, _ in events] == ["compile", "test", "test", "done"]
    assert [(data["number"], data["verdict"]) for _, data in events[1:3]] == [(1, "AC"), (2, "AC")]
    check_against({"$ref": "#/components/schemas/Submission"}, events[-1][1])


def test_events_arrive_while_the_job_runs_and_cancelling_frees_its_slot(services):
    daemon = services.daemon("-j", "1")
    stuck_on_second = "#include <unistd.h>\n" + SUM_IN_C.replace("printf", "if (a > 1) sleep(200); printf")
    running = daemon.submit(stuck_on_second, limits={"cpu_ms": 60000})
    queued = daemon.submit()
    events = daemon.events(running)
    assert next(data for name, data in events if name == "test")["number"] == 1
    for job in (queued, running):
        assert daemon.call("DELETE", f"/api/v1/submissions/{job}").json["status"] == "cancelled"
    name, last = list(events)[-1]
    assert (name, last["status"], last["report"]) == ("done", "cancelled", None)
    done = daemon.reaches(daemon.submit())["id"]
    assert daemon.call("DELETE", f"/api/v1/submissions/{done}").json["status"] == "done"


def test_list_is_filtered_and_paged(daemon):
    jobs = [daemon.judge(source)["id"] for source in (SUM_IN_C, WRONG_SUM_IN_C) * 2]
    first = daemon.get("submissions?limit=3")
    rest = daemon.get(f"submissions?limit=3&cursor={first['next_cursor']}")
    assert [row["id"] for row in first["submissions"] + rest["submissions"]] == jobs[::-1]
    assert rest["next_cursor"] is None
    assert [row["id"] for row in daemon.get("submissions?verdict=WA&problem=sum")["submissions"]] == jobs[::-2]
    assert [report["id"] for report in daemon.exported("&verdict=AC")] == jobs[::2]
    assert daemon.metrics()['grader_results{verdict="WA",language="c"}'] == 2
    for query in ("limit=0", "limit=x", "verdict=nice", "cursor=%27", "since=soon", "problem=%FF", "problem=%00"):
        assert daemon.call("GET", "/api/v1/submissions?" + query).status == 400


def test_unknown_ids_are_404_and_a_path_is_no_problem(daemon, grader):
    for route in ("submissions/x", "submissions/x/events", "submissions/x/source", "batches/x", "export?batch=x"):
        assert daemon.call("GET", "/api/v1/" + route).status == 404
    assert daemon.call("DELETE", "/api/v1/submissions/x").refusal == (404, "unknown_submission")
    assert daemon.call("PUT", "/api/v1/submissions").headers["Allow"] == "POST, GET"
    outside = grader.plain_problem("outside")
    for problem in ("nonesuch", str(outside), "../outside", "./problems/sum", "outside"):
        assert daemon.post(problem=problem).refusal == (404, "unknown_problem")
    assert daemon.call("GET", "/api/v1/problems/..%2Foutside").status == 404


def test_changed_problem_is_noticed_at_once(daemon, grader):
    before = daemon.judge()
    grader.write("problems/sum/2.ans", "43\n")
    after = daemon.judge()
    assert (before["verdict"], after["verdict"]) == ("AC", "WA")
    assert before["problem"]["digest"] != after["problem"]["digest"]
    grader.plain_problem("problems/later")
    assert daemon.judge(problem="later")["verdict"] == "AC"
    (grader.home / "problems/later/1.ans").unlink()
    assert daemon.post(problem="later").refusal == (500, "bad_problem")


@pytest.mark.parametrize("change", ["moved", "edited"])
def test_queued_job_is_judged_on_its_problem_as_submitted_or_says_what_is_missing(services, grader, change):
    grader.plain_problem("problems/large", [("1 2\n" + " " * (17 << 20), "3\n")])
    daemon = services.daemon("-j", "0")
    small, large = daemon.submit(), daemon.submit(problem="large")
    for name in ("sum", "large"):
        if change == "moved":
            shutil.move(grader.home / "problems" / name, grader.home / name)
        else:
            grader.write(f"problems/{name}/1.ans", "4\n")
    services.worker()
    assert daemon.reaches(small)["report"]["verdict"] == "AC"
    ended = daemon.reaches(large)
    assert (ended["report"]["refusal"], ended["attempt"]) == ({"code": "problem_gone", "scope": "problem"}, 1)
    assert f"problem large is no longer in {grader.home}/problems" in ended["report"]["message"]
    assert ("folder is missing" if change == "moved" else "have changed") in ended["report"]["message"]


def test_statement_is_safe_html_in_each_language(daemon, grader):
    korean = daemon.get("problems/1103?language=ko")
    assert (korean["statement"]["language"], len(korean["examples"])) == ("ko", 3)
    assert re.search("<p>.*[가-힣]", korean["statement"]["html"])
    markdown = "Find $a*b*c$ in a vector<int>.\n\n<script>x()</script>\n\n[y](javascript:y()) ![](dot.png) ![far](http://127.0.0.1/a.png)"
    grader.write("problems/sum/statement.md", markdown)
    grader.write("problems/sum/dot.png", "abc")
    html = daemon.get("problems/sum")["statement"]["html"]
    assert '<code class="math">$a*b*c$</code>' in html
    assert re.findall('src="(.*?)"', html) == ["data:image/png;base64,YWJj"]
    assert "vector&lt;int&gt;" in html
    assert "x()" not in html
    assert "javascript:" not in html
    assert daemon.call("GET", "/api/v1/problems/sum/statement").body.decode() == markdown


def test_languages_say_what_works(daemon):
    languages = {row["id"]: row for row in daemon.get("languages")["languages"]}
    assert languages["c"]["available"]
    assert languages["c"]["toolchain"] == daemon.judge()["compile"]["toolchain"]
    assert languages["rust"]["available"] <= bool(shutil.which("rustc"))


def test_page_is_served_under_a_strict_policy(daemon):
    page = daemon.call("GET", "/", headers={"Authorization": None})
    assert page.status == 200
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    assert daemon.call("GET", "/web/index.html").body == page.body
    for target in ("/web/../../../docs/openapi.json", "/web/..%2F..%2F..%2Fdocs%2Fopenapi.json", "/web/none.js"):
        assert daemon.call("GET", target).status == 404


def test_explain_is_a_job(daemon, grader):
    grader.write("problems/sum/reference.c", SUM_IN_C)
    grader.write("problems/sum/grader.yaml", "reference: reference.c\n")
    failed = daemon.judge(WRONG_SUM_IN_C)["id"]
    answer = daemon.call("POST", "/api/v1/explanations?wait=true", {"submission": failed, "budget_ms": 500, "seed": 1})
    found = answer.json["explanation"]["counterexample"]
    a, b = map(int, found["input"].split())
    assert (int(found["expected"]), int(found["output"])) == (a + b, a - b)
    assert answer.json["explanation"]["report"] == answer.json["report"]
    assert [row["id"] for row in daemon.get("submissions")["submissions"]] == [failed]


def test_a_stored_submission_is_judged_again_under_its_own_limits(daemon):
    first = daemon.judge(WRONG_SUM_IN_C, limits={"cpu_ms": 700})

    def again(route, **fields):
        return daemon.call("POST", f"/api/v1/{route}?wait=true", {"submission": first["id"], **fields}).json["report"]

    report = again("submissions", all=True)
    assert report["id"] != first["id"] and report["submission"] == first["submission"]
    assert [test["verdict"] for test in report["tests"]] == ["WA", "WA"]
    assert report["limits"] == again("explanations", budget_ms=100)["limits"] == first["limits"]
    assert again("submissions", limits={})["limits"]["cpu_ms"] == 2000


def test_a_batch_whose_submissions_never_came_is_not_done(daemon, grader):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        files.writestr("kim/sum.c", SUM_IN_C)
    whole = daemon.call("POST", "/api/v1/uploads?name=class.zip", archive.getvalue()).json["id"]
    wait_until(lambda: daemon.get(f"batches/{whole}")["status"] == "done")
    (store,) = grader.home.rglob("*.sqlite3")
    with contextlib.closing(sqlite3.connect(store)) as database:
        manifest = json.loads(database.execute("SELECT manifest FROM batches").fetchone()[0])
    opened = daemon.call("POST", "/api/v1/batches", {"manifest": manifest}).json["id"]
    assert daemon.get(f"batches/{opened}")["status"] == "incomplete"


def test_uploaded_archive_becomes_a_batch(daemon):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        for name, text in {"김/sum.c": SUM_IN_C, "lee/sum.c": WRONG_SUM_IN_C, "lee/notes.docx": "x"}.items():
            files.writestr(name, text)
    roster = "name\n김\nlee\npark\n".encode()
    target = f"/api/v1/uploads?name=class.zip&roster_bytes={len(roster)}"
    batch = daemon.call("POST", target, roster + archive.getvalue()).json["id"]
    wait_until(lambda: daemon.get(f"batches/{batch}?results=false")["status"] == "done")
    document = check_schema(daemon.get(f"batches/{batch}"), "batch")
    assert {(report["participant"], report["verdict"]) for report in document["results"]} == {
        ("김", "AC"),
        ("lee", "WA"),
    }
    assert [skipped["path"] for skipped in document["skipped"]] == ["lee/notes.docx"]
    assert [(row["id"], row["progress"]["done"]) for row in daemon.get("batches")["batches"]] == [(batch, 2)]
    assert b"park" in daemon.call("GET", f"/api/v1/export?batch={batch}&format=csv").body
    feedback = zipfile.ZipFile(io.BytesIO(daemon.call("GET", f"/api/v1/batches/{batch}/feedback").body))
    assert any("김" in name for name in feedback.namelist())
    assert daemon.call("POST", "/api/v1/uploads?name=a.zip", b"not an archive").status == 400
    assert len(daemon.get("batches")["batches"]) == 1


def test_single_submission_goes_before_a_batch(services):
    daemon = services.daemon("-j", "1")
    blocker = daemon.occupy()
    for number in range(200):
        daemon.submit(slow_sum(100), limits={"cpu_ms": 60000}, batch="week 1", participant=f"p{number}")
    single = daemon.submit()
    daemon.call("DELETE", f"/api/v1/submissions/{blocker}")
    daemon.reaches(single)
    assert daemon.get("batches/week%201")["progress"]["done"] == 0
    assert daemon.call("DELETE", "/api/v1/batches/week%201").json["progress"]["cancelled"] == 200


def test_start_prepares_a_bounded_number_of_problems(services, grader):
    for number in range(300):
        grader.plain_problem(f"problems/p{number}")
    daemon = services.daemon("--warm", "3")
    wait_until(lambda: "problems prepared ahead: 3\n" in daemon.log)

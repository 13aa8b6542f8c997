"""Receiving problems as the Competitive Companion extension sends them."""

import http.client
import json
import signal
from contextlib import closing

import pytest
from harness import SUM_IN_C, check_schema

PROBLEM = {
    "name": 'A. 두 수의 "합": #1',
    "group": "Judge - Round 1",
    "url": "https://judge.example/a",
    "interactive": False,
    "memoryLimit": 256,
    "timeLimit": 1500,
    "tests": [{"input": "1 2\n", "output": "3\n"}, {"input": "5 5\n", "output": "10\n"}],
    "testType": "single",
    "input": {"type": "stdin"},
    "output": {"type": "stdout"},
    "languages": {"java": {"mainClass": "Main", "taskClass": "A"}},
    "batch": {"id": "0", "size": 1},
}


class Listening:
    def __init__(self, process):
        self.process = process
        self.address = process.stderr.readline().split()[2]

    def send(self, headers=None, **changes):
        with closing(http.client.HTTPConnection(self.address, timeout=60)) as connection:
            fields = {"Content-Type": "application/json", "Origin": "chrome-extension://abc", **(headers or {})}
            connection.request("POST", "/", json.dumps({**PROBLEM, **changes}).encode(), fields)
            return connection.getresponse().status

    def end(self):
        self.process.send_signal(signal.SIGINT)
        return check_schema(json.loads(self.process.communicate()[0]), "listen")["problems"]


@pytest.fixture
def listening(grader):
    with grader.start("listen", "round", "--listen", "0", "--json") as process:
        yield Listening(process)
        process.kill()


def test_problem_becomes_a_folder_with_its_limits(listening, grader):
    assert listening.send(name=PROBLEM["name"].replace(" ", "\u00a0\n")) == 200
    [received] = listening.end()
    assert received["path"] == "round/a-두-수의-합-1"
    report = grader.judge(received["path"], grader.write("a.c", SUM_IN_C))
    assert (report["verdict"], report["problem"]["name"]) == ("AC", PROBLEM["name"])
    assert (report["limits"]["cpu_ms"], report["limits"]["memory_kib"]) == (1500, 256 * 1024)
    assert [test["sample"] for test in report["tests"]] == [True, True]


def test_nothing_is_replaced_or_written_elsewhere(listening, grader):
    listening.send(name="a")
    edited = grader.write("round/a/sample/1.ans", "mine")
    listening.send(name="a")
    listening.send(name="a", url="https://judge.example/other")
    listening.send(name="../..", interactive=True, timeLimit=None, input={"type": "file", "fileName": "in.txt"})
    problems = listening.end()
    assert [(problem["path"], problem["known"]) for problem in problems] == [
        ("round/a", False),
        ("round/a", True),
        ("round/a-2", False),
        ("round/problem", False),
    ]
    assert len(problems[3]["warnings"]) == 2
    assert edited.read_text() == "mine"


def test_pages_and_malformed_problems_are_refused(listening, grader):
    for headers in ({"Origin": "https://site.example"}, {"Origin": "null"}, {"Host": "site.example"}):
        assert listening.send(headers) == 403
    for changes in ({"name": None}, {"timeLimit": -1}, {"tests": [{"input": "1"}]}, {"tests": 3}):
        assert listening.send(**changes) == 400
    assert listening.end() == []
    assert list((grader.home / "round").iterdir()) == []
    assert grader.refusal("listen", "--listen", "0.0.0.0:0")["code"] == "usage"

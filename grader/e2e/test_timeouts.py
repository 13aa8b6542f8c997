"""A timeout beside other runs is run again alone, unless they cannot have caused it."""

import pytest

# Unconfined, so that it can count its runs. It misbehaves on the first run of a test, and passes a second one.
ONCE = """#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
void spin(double seconds) { while (clock() < seconds * CLOCKS_PER_SEC) {} }
char* volatile kept;
int main(void) {
    char mark[4096];
    scanf("%4095s", mark);
    if (mkdir(mark, 0777) == 0) { FIRST_RUN; }
    puts("ok");
}"""


def judge_once(grader, first_run):
    marks = grader.home / "marks"
    marks.mkdir()
    marks.chmod(0o777)
    problem = grader.plain_problem(tests=[(f"{marks}/{name}\n", "ok\n") for name in "ab"])
    source = grader.write("once.c", ONCE.replace("FIRST_RUN", first_run))
    return grader.judge(problem, source, "--time", "500ms", "--isolation", "none", "-j", 2)


@pytest.mark.parametrize(
    "first_run",
    ["spin(0.55)", "memset(kept = malloc(30 << 20), 1, 30 << 20); spin(5)", "spin(0.3); sleep(9)"],
    ids=["just-over", "much-memory", "works-then-sleeps"],
)
def test_a_timeout_that_other_runs_may_have_caused_is_run_again(grader, first_run):
    assert judge_once(grader, first_run)["verdict"] == "AC"


@pytest.mark.parametrize("first_run", ["spin(5)", "memset(kept = malloc(8 << 20), 1, 8 << 20); spin(5)", "sleep(9)"])
def test_a_timeout_that_they_cannot_have_caused_stands(grader, first_run):
    report = judge_once(grader, first_run)
    assert report["verdict"] == "TLE"
    assert report["cpu_ms"] < 1.3 * 500, "the figure is that at the limit, not after overtime"


def test_an_earlier_timeout_that_was_false_gives_way_to_a_later_failure(grader):
    marks = grader.home / "marks"
    marks.mkdir()
    marks.chmod(0o777)
    tests = [(f"{marks}/{name}\n", answer) for name, answer in zip("abab", ["ok", "ok", "ok", "no"])]
    source = grader.write("once.c", ONCE.replace("FIRST_RUN", "spin(0.55)"))
    report = grader.judge(grader.plain_problem(tests=tests), source, "--time", "500ms", "--isolation", "none", "-j", 2)
    assert [test["verdict"] for test in report["tests"]] == ["AC", "AC", "AC", "WA"]
    for mark in marks.iterdir():
        mark.rmdir()
    assert grader.judge("./sum", source, "--time", "500ms", "--isolation", "none", "-j", 1)["verdict"] == "TLE"

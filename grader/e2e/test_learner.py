"""A learner's day: a BaekjoonHub repository, tests of one's own, and earlier attempts."""

import base64
import signal
import socket
import subprocess

import pytest
from harness import check_schema, wait_until

TWICE = "print(2 * int(input()))\n"
PLUS_TWO = "print(2 + int(input()))\n"
ALWAYS_ZERO = "print(0)\n"
STATEMENT = (
    "# [Bronze V] 두 배\n\n### 문제 설명\n\n<p>0 < N<10<sup>9</sup>, A<sub>i</sub>, "
    "<mjx-container><mjx-assistive-mml a>"
    "<math><mi>K</mi></math></mjx-assistive-mml><span>$K \\le 5$</span></mjx-container></p>\n"
)


def add_problem(grader, number, files=None):
    """In a testcase-ac checkout. Its one example is also passed by PLUS_TWO."""
    usual = {"metadata.yaml": 'title: "Twice"\ntimeLimitMs: 1000\nmemoryLimitMb: 128\n', "sample_1.in": "2\n"}
    for name, content in {**usual, **({"correct.py": TWICE} if files is None else files)}.items():
        grader.write(f"tc/testcase/boj/{number}/{name}", content)
    grader.env["GRADER_PROBLEMS"] = str(grader.home / "tc")


def add_solution(grader, number, source, level="백준/Bronze", title="두\u2005배"):
    folder = f"repo/{level}/{number}.\u2005{title}"
    grader.write(f"{folder}/README.md", STATEMENT)
    return grader.write(f"{folder}/{title}.py", source)


def paste(grader, output, lead, more="", cwd=None):
    """Runs the command that follows `lead` in a shell."""
    command = output.split(lead)[1].split("\n")[0]
    env = {**grader.env, "PATH": f"{grader.program.parent}:{grader.env['PATH']}"}
    return subprocess.run(
        ["bash", "-c", command + more], cwd=cwd or grader.home, env=env, capture_output=True, text=True
    )


def test_a_repository_is_one_persons_and_gets_a_learners_summary(grader):
    for number in (7001, 7002, 2048):
        add_problem(grader, number)
    add_problem(grader, 7003, {})
    add_solution(grader, 7001, TWICE, title="2048\u2005(Easy)")
    add_solution(grader, 7002, ALWAYS_ZERO)
    add_solution(grader, 7003, TWICE)
    add_solution(grader, 7004, TWICE, title="2048")
    add_solution(grader, 7001, ALWAYS_ZERO, "SWEA/D3")
    for number in (7001, 123456):
        add_solution(grader, number, ALWAYS_ZERO, "프로그래머스/lv1")
    repo = grader.home / "repo"

    done = grader.run("batch", ".", cwd=repo, expect=0)
    assert "AC   boj/7001" in done.stderr and "WA   boj/7002" in done.stderr
    assert "7 solutions: 1 solved, 1 failing, 5 not judgeable." in done.stdout
    lines = [" ".join(line.split()) for line in done.stdout.splitlines()]
    assert "2 7001 is for Programmers, whose numbers are not Baekjoon's" in lines
    assert "1 7001 is for SWEA, whose numbers are not Baekjoon's" in lines
    assert "1 7004 its problem is not on the problem path" in lines
    assert any(line.startswith("1 7003") and "--reference" in line for line in lines)
    assert "Warning: boj/7001, boj/7002: " in done.stdout and "testcase-ac" in done.stdout
    assert "Participant" not in done.stdout and "README" not in done.stdout and "\\u2005" not in done.stdout
    explained = paste(grader, done.stdout, "Next: ", " --budget 1s", repo)
    assert explained.returncode == 1 and "boj/7002" in explained.stdout

    again = grader.run("batch", ".", cwd=repo, expect=0)
    assert again.stdout == done.stdout and again.stderr == "Keeping 2 of 2 results from an earlier run.\n"
    document = check_schema(grader.json("batch", "repo"), "batch")
    assert {result["participant"] for result in document["results"]} == {"repo"}
    for part, problems in (("SWEA/D3", []), ("백준/Bronze/7001.\u20052048\u2005(Easy)", ["boj/7001"])):
        plan = check_schema(grader.json("batch", ".", "--dry-run", cwd=repo / part), "batch-manifest")
        assert [entry["problem"] for entry in plan["submissions"]] == problems

    add_solution(grader, 7002, TWICE)
    fixed = grader.run("batch", ".", cwd=repo, expect=0).stdout
    assert "두\u2005배.py  WA → AC" in fixed and "2 solved, 0 failing" in fixed and "Participant" not in fixed


def test_results_and_progress_come_while_a_later_problem_is_prepared(grader):
    add_problem(grader, 7001)
    add_problem(grader, 7002, {"correct.py": TWICE, "singlegen.py": "import time\ntime.sleep(100)\n"})
    for number in (7001, 7002):
        add_solution(grader, number, TWICE)
    log = grader.home / "log"
    with log.open("w") as stream, grader.start("batch", "repo", "-j", "2", stderr=stream) as process:
        try:
            wait_until(lambda: "1/2; preparing boj/7002" in log.read_text())
            assert "AC   boj/7001" in log.read_text()
            assert [attempt["problem"] for attempt in grader.json("history")["attempts"]] == ["boj/7001"]
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 130


def test_a_classs_table_repeats_what_its_problems_warn_of(grader):
    add_problem(grader, 7001)
    for person in ("kim", "lee"):
        grader.write(f"class/{person}/7001.py", TWICE)
    assert grader.run("batch", "class", expect=0).stdout.count("testcase-ac") == 1
    assert grader.json("history")["attempts"] == []
    for digits in range(1, 6):
        add_problem(grader, 7001 + digits, {"correct.py": TWICE, "big.in": "1" + "0" * digits + "\n"})
        grader.write(f"class/kim/{7001 + digits}.py", TWICE)
    (warning,) = grader.json("batch", "class")["warnings"]
    assert warning.startswith("boj/7001, boj/7002, boj/7003 and 3 more: these are testcase-ac's tests")


def test_the_problem_is_read_from_the_folder_and_never_from_another_sites(grader):
    for number in (7001, 2048):
        add_problem(grader, number)
    filed = add_solution(grader, 7001, TWICE, title="2048")
    for file in (filed, grader.write("7001. twice/main.py", TWICE), grader.write("p7001/src/main.py", TWICE)):
        assert grader.judge(file.name, cwd=file.parent)["problem"]["id"] == "boj/7001"
    other = add_solution(grader, 7001, TWICE, "SWEA/D3")
    assert "SWEA" in grader.refusal("judge", other.name, cwd=other.parent)["message"]
    assert "SWEA" in grader.refusal("run", other, "--test", "sample_1")["message"]
    assert grader.judge("7001", other)["verdict"] == "AC"
    assert "7009" in grader.refusal("judge", add_solution(grader, 7009, TWICE, title="2048"))["message"]


def test_show_takes_the_statement_from_the_solutions_readme(grader):
    add_problem(grader, 7001, {})
    add_problem(grader, 7002, {"correct.py": TWICE, "statement.md": "Its own."})
    add_problem(grader, 7003)
    solution = add_solution(grader, 7001, TWICE)
    sibling = add_solution(grader, 7002, TWICE, "백준/Gold")
    add_solution(grader, 7003, TWICE, "SWEA/D3")
    repo = grader.home / "repo"
    for args, cwd in (
        ([], solution.parent),
        (["7001"], repo),
        (["7001"], sibling.parent),
        ([solution], grader.home),
        ([solution.parent], grader.home),
    ):
        assert "0 < N<10⁹, A_(i), K ≤ 5\n" in grader.run("show", *args, cwd=cwd, expect=0).stdout
    assert "Its own." in grader.run("show", sibling).stdout
    assert "no statement" in grader.run("show", "7003", cwd=repo).stdout


def test_own_tests_run_last_and_take_the_references_answers(grader):
    add_problem(grader, 7001)
    wrong = grader.write("my.py", PLUS_TWO)
    grader.write("mine/a.in", "2\r\n")
    grader.write("mine/a.out", "4\r\n")
    grader.write("mine/b.in", "5")
    assert grader.judge("7001", wrong)["verdict"] == "AC"
    tests = grader.judge("7001", wrong, "--tests", "mine")["tests"]
    assert [(test["name"], test["verdict"]) for test in tests] == [("sample_1", "AC"), ("own/a", "AC"), ("own/b", "WA")]
    assert tests[2]["detail"]["expected"]["text"] == "10\n"
    said = grader.run("judge", "7001", wrong, "--tests", "mine").stdout
    assert paste(grader, said, "To find out why: ", " --budget 1s --save saved").returncode == 1
    assert grader.judge("7001", wrong, "--tests", "saved")["tests"][-1]["verdict"] == "WA"
    assert grader.judge("7001", grader.write("right.py", TWICE), "--tests", "saved")["passed"] == 2

    grader.write("class/kim.py", PLUS_TWO)
    assert grader.json("batch", "class", "--problem", "7001", "--tests", "mine")["results"][0]["verdict"] == "WA"
    assert "--problem" in grader.refusal("batch", "class", "--tests", "mine")["message"]
    assert "nowhere" in grader.refusal("judge", "7001", wrong, "--tests", "nowhere")["message"]
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"127.0.0.1:{server.getsockname()[1]}"
        assert "--tests" in grader.refusal("judge", "7001", wrong, "--tests", "mine", "--server", url)["message"]
    assert "--reference" in grader.refusal("judge", grader.plain_problem(), wrong, "--tests", "mine")["message"]


@pytest.mark.parametrize(("source", "verdict"), [(TWICE, "AC"), (PLUS_TWO, "WA")])
def test_own_tests_of_a_scored_problem_decide_the_verdict_and_earn_nothing(grader, source, verdict):
    grader.plain_problem("scored", [("2\n", "4\n")])
    grader.write("scored/config.yaml", "subtasks:\n- {score: 70, type: min, cases: [{input: 1.in, output: 1.ans}]}\n")
    grader.plain_problem("mine", [("5\n", "10\n")])
    report = grader.judge("./scored", grader.write("my.py", source), "--tests", "mine")
    assert (report["verdict"], report["score"], report["max_score"]) == (verdict, 70, 70)


def test_a_reference_serves_a_problem_that_has_no_solution(grader):
    add_problem(grader, 7001, {"singlegen.py": "print(9)\n"})
    wrong, right = grader.write("my.py", PLUS_TWO), grader.write("slow.py", TWICE)
    assert "--reference" in grader.refusal("judge", "7001", wrong)["message"]
    report = grader.judge("7001", wrong, "--reference", right)
    assert (report["verdict"], report["passed"], report["tests"][1]["message"]) == (
        "WA",
        1,
        "line 1: expected 18, got 11",
    )
    assert grader.judge("7001", wrong, "--reference", wrong)["verdict"] == "AC"


def test_history_lists_attempts_and_gives_a_source_back(grader):
    add_problem(grader, 7001)
    first = b"# \xb5\xce\r\n" + ALWAYS_ZERO.encode()
    reports = [grader.judge("7001", grader.write("my.py", source)) for source in (first, TWICE)]
    grader.write("two/main.py", "import helper\n")
    grader.write("two/helper.py", "print(3)\n")
    several = grader.judge(grader.plain_problem("week/sum"), "two")["id"]

    attempts = check_schema(grader.json("history", "7001"), "history")["attempts"]
    for attempt, report in zip(attempts, reversed(reports), strict=True):
        assert all(attempt[key] == report[key] for key in ("id", "verdict", "passed", "memory_kib"))
        assert attempt["cpu_ms"] == pytest.approx(report["cpu_ms"], abs=0.1)
    assert [attempt["id"] for attempt in grader.json("history", "-n", "1")["attempts"]] == [several]
    assert reports[0]["id"] in grader.run("history", expect=0).stdout

    source = ("--source", reports[0]["id"])
    assert base64.b64decode(check_schema(grader.json("history", *source), "history")["files"][0]["base64"]) == first
    assert grader.run("history", "--source", reports[1]["id"]).stdout == TWICE
    grader.run("history", *source, "-o", "old.py", expect=0)
    assert "exists" in grader.refusal("history", *source, "-o", "my.py")["message"]
    assert [(grader.home / name).read_bytes() for name in ("old.py", "my.py")] == [first, TWICE.encode()]
    grader.run("history", "--source", several, "-o", "old", expect=0)
    assert sorted(path.name for path in (grader.home / "old").iterdir()) == ["helper.py", "main.py"]
    assert grader.refusal("history", "--source", "nothing")["code"] == "unknown_submission"


def test_an_id_means_the_same_to_every_command(grader):
    add_problem(grader, 7001)
    right = grader.write("my.py", TWICE)
    grader.judge("7001", right)
    grader.judge(grader.plain_problem("week/sum"), right)

    def exported(name):
        return [result["problem"]["id"] for result in grader.json("export", "--problem", name)["results"]]

    assert exported("7001") == exported("boj/7001") == ["boj/7001"]
    assert exported("./week/sum") == exported("week/sum") == exported("sum") == ["sum"]
    assert "'001'" in grader.run("export", "--problem", "001", expect=0).stderr
    grader.judge(grader.plain_problem("own/7001"), right)
    assert exported("7001") == ["7001"]
    assert grader.json("prune", "--problem", "7001")["pruned"] == 1
    assert exported("7001") == ["boj/7001"]


@pytest.mark.parametrize(
    ("separator", "wrong_at", "shown"),
    [
        ("\\n", 50, "Your output, from line 47:\n  47\n  48\n  49\n> oops\n"),
        ("\\n", 3000, "Your output, from line 2997:\n  2997\n  2998\n  2999\n> oops\n"),
        (" ", 3000, " 2998 2999 oops 3001 "),
    ],
)
def test_the_excerpt_is_taken_at_the_difference(grader, separator, wrong_at, shown):
    problem = grader.plain_problem("count", [("\n", "".join(f"{n}\n" for n in range(1, 5001)))])
    code = f'print(*("oops" if n == {wrong_at} else n for n in range(1, 5001)), sep="{separator}")\n'
    said = grader.run("judge", problem, grader.write("my.py", code), "-o", "report.html", expect=1).stdout
    assert shown in said and f"> {wrong_at}\n" in said
    assert (grader.home / "report.html").read_text().count("oops") > 1
    assert "oops" in grader.judge(problem, "my.py")["tests"][0]["detail"]["output"]["text"]


@pytest.mark.parametrize("name", ["7001.\u2005두배", "it's $x!", "no\u00a0break\\ 'and'\nline", "\udcb5\udcce"])
def test_a_suggested_command_can_be_pasted(grader, name):
    grader.plain_problem()
    grader.write(f"{name}/my.py", ALWAYS_ZERO)
    said = grader.run("judge", "./sum", f"{name}/my.py", expect=1).stdout
    assert paste(grader, said, "To find out why: ", " --budget 100ms").returncode == 1


@pytest.mark.parametrize(
    ("name", "source", "place"),
    [
        ("a b.c", "int main(void) {\n  return oops;\n}\n", "\n{}:2:10: error"),
        ("a.py", "\n1 / 0\n", 'File "{}", line 2'),
    ],
)
def test_messages_carry_the_users_own_path(grader, name, source, place):
    path = f"백준/1.\u2005합/{name}"
    grader.write(path, source)
    assert place.format(path) in grader.run("judge", grader.plain_problem(), path, expect=1).stdout
    assert place.format(path) in grader.run("run", path, expect=1).stderr

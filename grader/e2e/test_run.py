"""`grader run`: on a file, a pipe, a terminal and a problem's test."""

import os
import pty
import select
import signal
import subprocess
from contextlib import contextmanager

import pytest
from harness import SUM_IN_C, check_schema

SUM_IN_PYTHON = "import sys\na, b = map(int, input().split())\nprint(a + b)\nprint('note', file=sys.stderr)\n"
PROMPTING = {
    "ask.c": '#include <stdio.h>\nint main(void) { int n; while (printf("n? "), scanf("%d", &n) == 1)'
    ' printf("=%d\\n", 2 * n); puts("bye"); }\n',
    "ask.py": "try:\n    while True:\n        print(f\"={2 * int(input('n? '))}\")\n"
    "except EOFError:\n    print('bye')\n",
    "ask2.py": "print('n? ')\nfor line in open('/dev/stdin'):\n    print(f'={2 * int(line)}\\nn? ')\nprint('bye')\n",
}


def run_document(grader, *args, expect, **options):
    return check_schema(grader.json("run", *args, expect=expect, **options), "run")


def read_until(descriptor, wanted):
    seen = b""
    while wanted not in seen:
        assert select.select([descriptor], [], [], 120)[0], seen
        piece = os.read(descriptor, 65536)
        assert piece, seen
        seen += piece
    return seen


@contextmanager
def at_a_terminal(grader, *args):
    terminal, slave = pty.openpty()
    with grader.start("run", *args, stdin=slave, stdout=slave, stderr=slave) as process:
        try:
            yield process, terminal
        finally:
            process.kill()
            os.close(slave)
            os.close(terminal)


def test_output_goes_to_stdout_and_all_else_to_stderr(user_grader):
    user_grader.write("sum.py", SUM_IN_PYTHON)
    with user_grader.write("in.txt", "20 22\n").open() as given:
        done = user_grader.run("run", "sum.py", stdin=given, expect=0)
    assert done.stdout == "42\n"
    assert done.stderr.startswith("note\nFinished\nTime ") and "of 512 MiB" in done.stderr
    assert not list(user_grader.home.rglob("*.sqlite3")) + list(user_grader.home.rglob("*.db"))


def test_an_input_file_from_windows_is_read_as_a_clean_one(grader):
    grader.write("echo.py", "import sys\nprint(sys.stdin.buffer.read())\n")
    for content in ("\ufeff1 2\r\n".encode(), "1 2\r\n".encode("utf-16"), b"1 2\n"):
        assert grader.run("run", "echo.py", "--input", grader.write("in", content), expect=0).stdout == "b'1 2\\n'\n"


def test_a_pipe_is_passed_on_as_it_comes_and_need_not_end(grader):
    grader.write("twice.py", "for _ in range(2):\n    print(2 * int(input()), flush=True)\n")
    with grader.start("run", "twice.py", "--time", "60s", stdin=subprocess.PIPE) as process:
        for number in (4, 21):
            os.write(process.stdin.fileno(), b"%d\n" % number)
            read_until(process.stdout.fileno(), b"%d\n" % (2 * number))
        assert process.wait(120) == 0


def test_a_large_pipe_arrives_whole(grader):
    grader.write("cat.py", "import sys\nsys.stdout.write(sys.stdin.read())\n")
    text = "".join(f"{number} 가\n" for number in range(100_000))
    with grader.start("run", "cat.py", stdin=subprocess.PIPE) as process:
        assert process.communicate(text, timeout=120)[0] == text


@pytest.mark.parametrize("isolation", ["namespaces", "landlock"])
@pytest.mark.parametrize("name", PROMPTING)
def test_typed_lines_are_answered_one_by_one(user_grader, name, isolation):
    user_grader.require(isolation)
    user_grader.write(name, PROMPTING[name])
    with at_a_terminal(user_grader, name, "--isolation", isolation) as (process, terminal):
        read_until(terminal, b"n? ")
        for number in (4, 21):
            os.write(terminal, b"%d\n" % number)
            read_until(terminal, b"=%d\r\nn? " % (2 * number))
        os.write(terminal, b"\x04")
        assert b"bye" in read_until(terminal, b"Finished")
        assert process.wait(120) == 0


def test_a_terminal_gets_no_control_characters_and_no_endless_output(grader):
    grader.write("loud.py", "while True:\n    print('\\x1b]0;가', end='')\n")
    with at_a_terminal(grader, "loud.py", "--output-limit", "64KiB") as (process, terminal):
        seen = read_until(terminal, b"output limit of 64 KiB")
        assert b"\x1b]" not in seen and "\\x1b]0;가".encode() in seen and seen.count(b"\\xea") <= 1
        assert process.wait(120) == 1


def test_an_interrupt_ends_a_program_that_waits_for_typing(grader):
    grader.write("ask.py", PROMPTING["ask.py"])
    with at_a_terminal(grader, "ask.py") as (process, terminal):
        read_until(terminal, b"n? ")
        process.send_signal(signal.SIGINT)
        assert process.wait(120) == 130


def test_a_crash_is_located_with_the_input_that_was_piped(grader):
    code = '#include <stdio.h>\nint main(void) {\n  int n = 1; scanf("%d", &n);\n  printf("%d", 7 / n);\n}\n'
    with grader.start("run", grader.write("div.c", code), stdin=subprocess.PIPE) as process:
        errors = process.communicate("0\n", timeout=120)[1]
    assert process.returncode == 1 and "SIGFPE" in errors and "line 4" in errors and "7 / n" in errors


@pytest.mark.parametrize(
    "code, verdict",
    [
        ("while True: pass", "TLE"),
        ("x = b'a' * (300 << 20)", "MLE"),
        ("print('a' * (2 << 20))", "OLE"),
        ("\nraise SystemExit(3)", "RTE"),
        ("def (", "CE"),
    ],
)
def test_each_ending_has_its_verdict(grader, code, verdict):
    limits = ("--time", "0.5s" if verdict == "TLE" else "10s", "--memory", "64MiB", "--output-limit", "1MiB")
    run = run_document(grader, grader.write("a.py", code), *limits, expect=1)
    assert run["verdict"] == verdict
    assert [test["verdict"] for test in run["tests"]] == ([] if verdict == "CE" else [verdict])
    assert verdict != "RTE" or (run["tests"][0]["exit_code"], run["diagnosis"]["kind"]) == (3, "exit_code")


def test_a_problem_gives_its_limits_and_its_tests(grader):
    grader.plain_problem()
    grader.write("sum.c", SUM_IN_C)
    assert run_document(grader, "sum.c", "--problem", "sum", "--test", "2", expect=0)["tests"][0]["stdout"] == "42\n"
    assert "1, 2" in grader.refusal("run", "sum.c", "--problem", "sum", "--test", "3")["message"]
    assert grader.refusal("run", "sum.c", "--test", "1")["code"] == "usage"
    assert grader.refusal("run", "sum.c", "--input", "none.txt")["message"].count("none.txt") == 1
    limits = run_document(grader, grader.write("a.py", "pass"), "--problem", "16918", expect=0)["limits"]
    assert limits["cpu_ms"] == grader.json("show", "16918")["language_limits"]["python3"]["cpu_ms"] != 2000


def test_watch_runs_each_version_on_the_same_input(grader):
    grader.write("a.py", "print(input(), 'first')\n")
    with grader.start("run", "--watch", "a.py", stdin=subprocess.PIPE) as process:
        try:
            process.stdin.write("7\n")
            process.stdin.close()
            read_until(process.stdout.fileno(), b"7 first")
            grader.write("a.py", "print(input(), 'second')\n")
            read_until(process.stdout.fileno(), b"7 second")
        finally:
            process.send_signal(signal.SIGINT)
        assert process.wait(120) == 130

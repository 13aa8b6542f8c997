"""At -j 1 a test starts while the one before is being checked. No result may show it."""

import pytest
from packages import c_program

TESTS = [(f"{number}\n", f"{number}\n") for number in range(1, 9)]
FIFTH = {
    "WA": "n = 0;",
    "RTE": "abort();",
    "TLE": "alarm(20); for (volatile long i = 0;; ++i);",
    "MLE": "volatile char* p = malloc(200 << 20); for (long i = 0; i < 200 << 20; i += 4096) p[i] = 1;",
    "OLE": 'for (int i = 0; i < 99999; ++i) printf("%999d", i);',
}


def verdicts(grader, body, *flags):
    source = grader.write("echo.c", c_program(f'long n; scanf("%ld", &n);\n{body}\nprintf("%ld\\n", n);'))
    problem = grader.plain_problem(tests=TESTS)
    report = grader.judge(problem, source, "-j", 1, "--time", "300ms", "--memory", "64MiB", *flags)
    return [test["verdict"] for test in report["tests"]]


@pytest.mark.parametrize("verdict", FIFTH)
def test_a_failure_stays_with_its_own_test(grader, verdict):
    body = f"if (n == 5) {{ {FIFTH[verdict]} }}"
    assert verdicts(grader, body) == ["AC"] * 4 + [verdict] + ["SKIPPED"] * 3
    assert verdicts(grader, body, "--all") == ["AC"] * 4 + [verdict] + ["AC"] * 3


@pytest.mark.parametrize("isolation", ["namespaces", "landlock"])
def test_a_run_sees_nothing_of_its_neighbours(user_grader, isolation):
    user_grader.require(isolation)
    body = """
    usleep(20000);
    char path[99];
    for (int fd = 0; fd < 64; ++fd) {
        snprintf(path, sizeof path, "/proc/%d/fd/%d", getppid(), fd);
        if (fopen(path, "r")) return 1;
    }
    if (access("left", F_OK) == 0) return 2;
    if (n >= 4) note("", "left", "x");"""
    assert verdicts(user_grader, body, "--isolation", isolation) == ["AC"] * 8

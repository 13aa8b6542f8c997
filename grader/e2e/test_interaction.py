"""Interactive problems: who is blamed, and that nobody waits for ever."""

import pytest
from packages import SPIN, c_program, first_failure, folder_with_testlib_programs, icpc_package, judge_c

# The interactor names a number, and wants its double.
ASK = 'long n = number_in(argv[1]), got = -1; printf("%ld\\n", n); fflush(stdout); scanf("%ld", &got);'
KATTIS = ASK + "return got == 2 * n ? 42 : 43;"
TESTLIB = ASK + 'if (got < 0) return 2; fprintf(fopen(argv[2], "w"), "%ld", got); return 0;'
TESTLIB_CHECKER = "return number_in(argv[2]) == 2 * number_in(argv[1]) ? 0 : 1;"

HEAR = 'long n; scanf("%ld", &n);'
RIGHT = HEAR + 'printf("%ld\\n", 2 * n); fflush(stdout);'
WRONG = HEAR + 'printf("%ld\\n", n); fflush(stdout);'


def interactive(grader, interactor=KATTIS, tests=1, kind="interactive"):
    cases = {f"secret/{number:03}": (f"{number + 1}\n", "") for number in range(tests)}
    files = {"output_validator/talk.c": c_program(interactor)}
    return icpc_package(grader, files, cases, f"type: {kind}\n", "time_limit: 0.3")


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        (RIGHT, "AC"),
        (RIGHT + "while (getchar() != EOF);", "AC"),
        (RIGHT + 'for (int i = 0; i < 100000; ++i) puts("unread");', "AC"),
        (WRONG, "WA"),
        (WRONG + SPIN, "WA"),
        ("", "WA"),
        ("abort();", "RTE"),
        (RIGHT + "abort();", "RTE"),
        (RIGHT + SPIN, "TLE"),
        (SPIN, "TLE"),
    ],
)
def test_verdicts(grader, body, verdict):
    assert judge_c(grader, interactive(grader), body)["verdict"] == verdict


@pytest.mark.parametrize(("body", "verdict"), [(RIGHT, "AC"), (WRONG, "WA"), ("", "WA"), (RIGHT + "abort();", "RTE")])
def test_a_testlib_interactor_hands_over_to_the_checker(user_grader, body, verdict):
    problem = folder_with_testlib_programs(
        user_grader, {"interactor": TESTLIB, "checker": TESTLIB_CHECKER}, [("4\n", "\n")]
    )
    assert judge_c(user_grader, problem, body)["verdict"] == verdict


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        (WRONG + "abort();", "WA"),
        (WRONG + "if (getchar(), getchar() == EOF) abort();", "WA"),
        (HEAR + "return 1;", "RTE"),
    ],
)
def test_the_first_failure_decides_in_every_repeat(grader, body, verdict):
    report = judge_c(grader, interactive(grader, tests=200), body, "--all", "-j", 16)
    assert [test["verdict"] for test in report["tests"]] == [verdict] * 200


def test_mutual_waiting_ends_at_the_wall_limit(grader):
    failure = first_failure(judge_c(grader, interactive(grader), HEAR + 'printf("2\\n"); scanf("%ld", &n);'))
    assert failure["verdict"] == "TLE" and "wall-clock" in failure["message"] and "flushed" in failure["message"]


def test_writing_to_a_submission_that_has_left_does_not_kill_the_interactor(grader):
    interactor = 'for (int i = 0; i < 200000; ++i) puts("unread");' + KATTIS
    assert judge_c(grader, interactive(grader, interactor), "")["verdict"] == "WA"


def test_closing_an_output_passes_the_end_of_file_either_way(grader):
    closes = 'puts("1"); fclose(stdout); long got = 0; scanf("%ld", &got); return got == 2 ? 42 : 43;'
    assert judge_c(grader, interactive(grader, closes), 'while (getchar() != EOF); puts("2");')["verdict"] == "AC"
    reads_all = 'while (getchar() != EOF); puts("1"); return 42;'
    assert judge_c(grader, interactive(grader, reads_all), "fclose(stdout); return getchar() != 49;")["verdict"] == "AC"


def test_the_interactor_s_time_is_its_own(grader):
    thinks = "extern long clock(void); while (clock() < 1900000);" + KATTIS
    report = judge_c(grader, interactive(grader, thinks), RIGHT)
    assert report["verdict"] == "AC" and report["cpu_ms"] < 300


@pytest.mark.parametrize("interactor", ["abort();", ASK + "return 0;"])
def test_a_failing_interactor_is_not_blamed_on_the_submission(grader, interactor):
    report = judge_c(grader, interactive(grader, interactor), 'long n; if (scanf("%ld", &n) != 1) abort(); puts("2");')
    assert report["verdict"] == "JE" and "the interactor 'output_validator'" in first_failure(report)["message"]


def test_an_interaction_can_have_several_passes(grader):
    again = ASK + 'if (got != 2 * n) return 43; if (n == 1) note(argv[3], "nextpass.in", "5"); return 42;'
    problem = interactive(grader, again, kind="[interactive, multi-pass]")
    assert judge_c(grader, problem, RIGHT)["verdict"] == "AC"
    assert first_failure(judge_c(grader, problem, 'puts("2");'))["message"].startswith("pass 2: ")

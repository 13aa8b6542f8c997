"""The default comparison and custom checkers, through `grader judge`."""

import pytest
from packages import (
    PRINT_SUM,
    READ_SUM,
    SPIN,
    c_program,
    first_failure,
    folder_with_testlib_programs,
    icpc_package,
    judge_c,
    polygon_package,
)

ONE_TEST = {"secret/1": ("1 2\n", "3\n")}

KATTIS_AT_LEAST = """
long got = 0;
scanf("%ld", &got);
if (argc != 5 || strcmp(argv[4], "two words") != 0 || number_in(argv[1]) < 0) return 1;
if (got >= number_in(argv[2])) return 42;
note(argv[3], "judgemessage.txt", "too small\\n");
return 43;
"""

TESTLIB_AT_LEAST = """
if (number_in(argv[1]) != 1) return 3;
if (number_in(argv[2]) >= number_in(argv[3])) return 0;
fputs("wrong answer too small", stderr);
return 1;
"""


def with_checker(grader, body, tests=ONE_TEST, **options):
    return icpc_package(grader, {"output_validator/check.c": c_program(body)}, tests, **options)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('puts("-1");', "line 1: expected 3, got -1"),
        ('fwrite("3\\0", 1, 2, stdout);', r"line 1: expected 3, got 3\x00"),
        ('puts("\\x1b[2J\\xff");', r"line 1: expected 3, got \x1b[2J\xff"),
        ('puts("3\\n4");', "line 2: expected the end of the output, got 4"),
        ('fputs("3", stderr);', "line 1: expected 3, but there is no output"),
    ],
)
def test_the_first_difference_is_named_whatever_its_bytes(grader, body, message):
    problem = grader.plain_problem()
    report = judge_c(grader, problem, body)
    assert (report["verdict"], first_failure(report)["message"]) == ("WA", message)
    text = grader.run("judge", problem, "try.c", expect=1).stdout
    assert message in text and "\x1b" not in text and "\0" not in text


@pytest.mark.parametrize(("answer", "verdict"), [("3\n", "MLE"), ("", "AC")])
def test_a_thread_that_runs_out_of_memory_explains_a_wrong_answer(grader, answer, verdict):
    source = "import threading\nthreading.Thread(target=lambda: print(len(bytearray(1 << 60)))).start()\n"
    problem = grader.plain_problem(tests=[("1 2\n", answer)])
    assert grader.judge(problem, grader.write("thread.py", source))["verdict"] == verdict


def test_error_output_never_fails_a_test(grader):
    body = 'for (int i = 0; i < 9999; ++i) fputs("std::bad_alloc MemoryError\\n", stderr);' + PRINT_SUM
    assert judge_c(grader, grader.plain_problem(), body)["verdict"] == "AC"


@pytest.mark.parametrize(("output", "verdict"), [("3.0004", "AC"), ("3.1", "WA"), ("nan", "WA"), ("inf", "WA")])
def test_a_tolerance_takes_only_near_numbers(grader, output, verdict):
    settings = {"data/secret/test_group.yaml": 'output_validator_args: [float_tolerance, "1e-3"]\n'}
    assert judge_c(grader, icpc_package(grader, settings, ONE_TEST), f'puts("{output}");')["verdict"] == verdict


def test_a_test_s_files_and_arguments_reach_that_test_alone(grader):
    files = {"data/secret/1.files/extra": "7", "data/secret/1.yaml": "args: [a, b]\n"}
    problem = icpc_package(grader, files, {"secret/1": ("", "7 3\n"), "secret/2": ("", "0 1\n")})
    body = 'printf("%ld %d", access("extra", R_OK) ? 0 : number_in("extra"), argc);'
    assert judge_c(grader, problem, body, "-j", 1)["verdict"] == "AC"


def test_a_kattis_checker_decides(grader):
    problem = with_checker(grader, KATTIS_AT_LEAST)
    grader.write("pkg/data/secret/test_group.yaml", "output_validator_args: [two words]\n")
    assert judge_c(grader, problem, 'puts("9");')["verdict"] == "AC"
    failure = first_failure(judge_c(grader, problem, 'puts("-1");'))
    assert (failure["verdict"], failure["message"]) == ("WA", "too small")


def test_a_testlib_checker_decides(user_grader):
    problem = folder_with_testlib_programs(user_grader, {"checker": TESTLIB_AT_LEAST}, [("1 2\n", "3\n")])
    assert judge_c(user_grader, problem, 'puts("9");')["verdict"] == "AC"
    failure = first_failure(judge_c(user_grader, problem, 'puts("-1");'))
    assert (failure["verdict"], failure["message"]) == ("WA", "wrong answer too small")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("abort();", "SIGABRT"),
        (SPIN, "CPU time limit"),
        ("return 0;", "exited with code 0"),
        ('note(argv[3], "score.txt", "nan"); return 42;', "not a number"),
        ('note(argv[3], "score_multiplier.txt", "1.5"); return 42;', "from 0 to 1"),
        ('note(argv[3], "score.txt", "1"); note(argv[3], "score_multiplier.txt", "1"); return 42;', "both"),
        ('note(argv[3], "nextpass.in", "1 2"); return 42;', "more passes"),
        ('note(argv[3], "nextpass.in", "1 2"); return 43;', "another pass"),
    ],
)
def test_a_failing_kattis_checker_is_not_blamed_on_the_submission(grader, body, cause):
    report = judge_c(grader, with_checker(grader, body, limits="time_limit: 1, validation_time: 1"), PRINT_SUM)
    message = first_failure(report)["message"]
    assert report["verdict"] == "JE" and "output_validator" in message and cause in message


@pytest.mark.parametrize(
    ("code", "said", "verdict"),
    [
        (2, "wrong output format", "WA"),
        (8, "unexpected eof", "WA"),
        (0, "partially correct (0) nothing", "WA"),
        (0, "ok so far\npartially correct (0) nothing", "WA"),
        (3, "n=5 partially correct (3) some", "WA"),
        (3, "FAIL the answer is worse", "JE"),
        (7, "points 5", "JE"),
        (42, "", "JE"),
        (1, "Traceback (most recent call last):", "JE"),
    ],
)
def test_testlib_exit_codes(grader, code, said, verdict):
    checker = (
        'char said[99] = {0}; fread(said, 1, 98, fopen(argv[1], "r")); fputs(said, stderr); return number_in(argv[3]);'
    )
    problem = folder_with_testlib_programs(grader, {"checker": checker}, [(f"{said}\n", f"{code}\n")])
    assert judge_c(grader, problem, 'puts("9");')["verdict"] == verdict


@pytest.mark.parametrize(
    ("code", "said", "score"),
    [
        (0, "debug\\npartially correct (0) nothing", 0),
        (1, "debug partially correct (1) little", 1),
        (54, "debug\\npartially correct (4) as under TESTSYS", 4),
        (7, "debug\\npoints 2.5 near", 2.5),
        (7, "debug points 2.5 near", 2.5),
        (1, "wrong answer found\\npartially correct (1) ", 0),
        (0, "debug\\nok fine", 10),
    ],
)
def test_a_testlib_result_is_read_after_debugging_output_also_when_packed(grader, code, said, score):
    checker = (
        f'for (int i = 0; i < 2000; ++i) fputs("a long trace\\n", stderr); fputs("{said}", stderr); return {code};'
    )
    problem = polygon_package(
        grader,
        {"check.c": c_program(checker), "tests/1.a": "3\n"},
        '<checker><source path="check.c"/></checker>',
        points=10,
    )
    grader.run("pack", problem, "-o", "out.zip", expect=0)
    report = judge_c(grader, problem, PRINT_SUM)
    assert "trace" not in report["tests"][0]["message"] or score == 10
    assert report["score"] == judge_c(grader, "./out.zip", PRINT_SUM)["score"] == score


def test_a_checker_is_confined_and_starts_each_test_afresh(grader):
    secret = grader.write("secret.txt", "x")
    body = f"""
    if (access("{secret}", R_OK) == 0 && fopen("{secret}", "r")) return 1;
    if (access("left", F_OK) == 0) return 2;
    note("", "left", "x"); note("", argv[2], "9"); return 42;"""
    problem = with_checker(grader, body, {"secret/1": ("1\n", "3\n"), "secret/2": ("1\n", "3\n")})
    assert judge_c(grader, problem, PRINT_SUM, "-j", 1)["verdict"] == "AC"
    assert (problem / "data/secret/1.ans").read_text() == "3\n"


def test_a_checker_gets_files_of_any_size(grader):
    tests = {"secret/1": ("1 2\n", "3\n"), "secret/2": ("1 2" + " " * 120_000_000 + "\n", "3\n")}
    body = 'FILE* in = fopen(argv[1], "r"); fseek(in, -1, SEEK_END); return fgetc(in) == 10 ? 42 : 1;'
    assert judge_c(grader, with_checker(grader, body, tests), PRINT_SUM, "-j", 1)["verdict"] == "AC"


TWO_PASSES = """
long got = 0;
char path[4096], text[99];
scanf("%ld", &got);
snprintf(path, sizeof path, "%sseen", argv[3]);
if (access(path, F_OK) == 0) return got == 2 * number_in(argv[2]) ? 42 : 43;
note(argv[3], "seen", "1");
sprintf(text, "%ld %ld\\n", got, got);
note(argv[3], "nextpass.in", text);
return 42;
"""


def test_passes_share_the_checker_s_notes_but_not_the_submission_s(grader):
    problem = with_checker(
        grader,
        TWO_PASSES,
        {**ONE_TEST, "secret/2": ("2 2\n", "4\n")},
        settings="type: multi-pass\nallow_file_writing: true\n",
    )
    forgetful = 'if (access("memo", F_OK) == 0) return 1; note("", "memo", "x");' + PRINT_SUM
    assert judge_c(grader, problem, forgetful, "-j", 1)["verdict"] == "AC"
    failure = first_failure(judge_c(grader, problem, READ_SUM + 'printf("%ld", a == b ? 0 : a + b);'))
    assert failure["verdict"] == "WA" and failure["message"].startswith("pass 2: ")

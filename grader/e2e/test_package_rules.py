"""What ICPC and Polygon packages ask of time limits, answers, verifying and feedback."""

import shutil

import pytest
from harness import check_schema
from packages import PRINT_SUM, READ_SUM, SUMS, c_program, icpc_package, judge_c, polygon_package, write_files

RIGHT = {"submissions/accepted/right.c": c_program(PRINT_SUM)}
PYTHON_SUM = "print(sum(map(int, input().split())))\n"
SLOW_ON_CPYTHON = "import sys, time\nwhile sys.implementation.name != 'pypy' and time.process_time() < 3: pass\n"
needs_pypy = pytest.mark.skipif(not shutil.which("pypy3", path="/usr/local/bin:/usr/bin"), reason="needs pypy3")


def verify(grader, package, *flags, expect, **options):
    return check_schema(grader.json("verify", package, *flags, expect=expect, **options), "verification")["problems"][0]


def test_a_derived_limit_counts_the_tests_after_a_failure(grader):
    slow = "#include <time.h>\n" + c_program(
        READ_SUM + 'while (a == 500 && clock() < CLOCKS_PER_SEC * 0.3); puts("0");'
    )
    package = icpc_package(grader, {**RIGHT, "submissions/wrong_answer/late.c": slow}, limits="time_resolution: 0.5")
    report = judge_c(grader, package, PRINT_SUM)
    assert report["limits"]["cpu_ms"] == 1000 and "wrong_answer/late.c" in report["warnings"][0]


def test_a_derived_limit_names_the_solutions_that_were_not_timed(grader):
    package = icpc_package(grader, {**RIGHT, "submissions/accepted/other.ml": "let () = ()\n"}, limits="")
    assert judge_c(grader, package, PRINT_SUM)["warnings"][0].endswith("accepted/other.ml")


@needs_pypy
def test_python_is_timed_and_verified_with_pypy(grader):
    package = icpc_package(grader, {"submissions/accepted/a.py": SLOW_ON_CPYTHON + PYTHON_SUM}, limits="")
    report = judge_c(grader, package, PRINT_SUM)
    assert report["limits"]["cpu_ms"] == 1000 and "timed with PyPy" in report["warnings"][0]
    problem = verify(grader, package, expect=0)
    assert problem["solutions"][0]["language"] == "pypy3"
    assert any("accepted/a.py times out on CPython" in warning for warning in problem["warnings"])


@needs_pypy
def test_python_that_fails_on_pypy_is_timed_with_cpython(grader):
    source = "import sys\nassert sys.implementation.name != 'pypy'\n" + PYTHON_SUM
    package = icpc_package(grader, {"submissions/accepted/a.py": source}, limits="")
    assert "PyPy" not in judge_c(grader, package, PRINT_SUM)["warnings"][0]


def test_verify_names_pypy_where_it_is_missing(grader):
    grader.write(".config/grader/languages.yaml", "format: 1\nlanguages: {pypy3: {tools: [absent-pypy]}}\n")
    files = {"submissions/accepted/a.py": SLOW_ON_CPYTHON + PYTHON_SUM}
    (fault,) = verify(grader, icpc_package(grader, files, limits="time_limit: 0.2"), expect=1)["faults"]
    assert "got TLE" in fault and "install pypy3" in fault


@pytest.mark.parametrize(("modulus", "fault"), [(100, None), (2, "scores nothing"), (10000, "has the full score")])
def test_a_partially_accepted_solution_earns_part_of_the_score(grader, modulus, fault):
    source = c_program(READ_SUM + f'printf("%ld", (a + b) % {modulus});')
    package = icpc_package(grader, {**RIGHT, "submissions/partially_accepted/a.c": source}, settings="type: scoring\n")
    faults = verify(grader, package, expect=1 if fault else 0)["faults"]
    assert not fault or fault in faults[0]


def test_a_scored_legacy_package_gets_its_margin(grader):
    slow = "#include <time.h>\n" + c_program("while (clock() < CLOCKS_PER_SEC * 0.3);" + PRINT_SUM)
    files = {"problem.yaml": "type: scoring\n", ".timelimit": "0.5\n", "submissions/accepted/slow.c": slow}
    package = icpc_package(grader, files, {"secret/1": SUMS["secret/1"]})
    text = grader.run("verify", package, expect=0).stdout
    assert "slowest run that must be in time" in text and "slow.c needs over half the time limit" in text


def test_verify_feeds_the_checker_empty_and_junk_output(grader):
    checker = "import sys\nprinted = [int(word) for word in sys.stdin.read().split()]\n"
    checker += "sys.exit(42 if all(number == int(open(sys.argv[2]).read()) for number in printed) else 43)\n"
    problem = verify(grader, icpc_package(grader, {**RIGHT, "output_validator/check.py": checker}), expect=1)
    assert "junk text must get a verdict" in problem["faults"][0] and "ValueError" in problem["faults"][0]
    assert any("accepts empty output" in warning for warning in problem["warnings"])


def solutions(**paths_by_tag):
    entries = (f'<solution tag="{tag}"><source path="{path}"/></solution>' for tag, path in paths_by_tag.items())
    return f"<solutions>{''.join(entries)}</solutions>"


@pytest.mark.parametrize("main", ["main.ml", "main.c"])
def test_an_accepted_solution_makes_the_answers_if_the_main_one_cannot_be_built(grader, main):
    files = {main: "begin end.\n", "other.py": PYTHON_SUM}
    package = polygon_package(grader, files, solutions(main=main, accepted="other.py"))
    report = judge_c(grader, package, PRINT_SUM)
    assert report["verdict"] == "AC" and "'other.py'" in report["warnings"][0] and main in report["warnings"][0]
    grader.write("polygon/other.py", "print(4)\n")
    assert judge_c(grader, package, PRINT_SUM)["verdict"] == "WA"


def test_pack_refuses_input_through_a_file(grader):
    package = polygon_package(grader, {"tests/1.a": "3\n"}, "", judging='input-file="a.in" output-file="stdout"')
    assert "the file 'a.in'" in grader.refusal("pack", package, "-o", "out.zip")["message"]


TELLING_CHECKER = """long got = 0; scanf("%ld", &got);
if (got == number_in(argv[2])) return 42;
note(argv[3], "judgemessage.txt", "FOR JUDGES"); note(argv[3], "teammessage.txt", "FOR THE TEAM"); return 43;"""


def hidden_feedback(grader, problem, body):
    grader.write("class/kim.c", c_program(body))
    grader.run("batch", "class", "--problem", problem, "--feedback", "out", "--hide-secret", expect=0)
    return (grader.home / "out/kim.txt").read_text()


@pytest.mark.parametrize("full", [False, True])
def test_feedback_holds_what_the_package_addresses_to_contestants(grader, full):
    files = {**RIGHT, "output_validator/check.c": c_program(TELLING_CHECKER)}
    files["data/secret/large.yaml"] = f"hint: Mind large sums.\nfull_feedback: {str(full).lower()}\n"
    package = icpc_package(grader, files, {"sample/1": SUMS["sample/1"], "secret/large": SUMS["secret/2"]})
    grader.run("pack", package, "-o", "packed.zip", expect=0)
    for problem in (package, "./packed.zip"):
        text = hidden_feedback(grader, problem, 'puts("3");')
        assert "FOR THE TEAM" in text and "Mind large sums." in text and "FOR JUDGES" not in text
        assert ("secret/large" in text) == ("500 500" in text) == full
    test = judge_c(grader, package, 'puts("3");')["tests"][1]
    assert (test["message"], test["team_message"], test["hint"]) == ("FOR JUDGES", "FOR THE TEAM", "Mind large sums.")
    text = grader.run("judge", package, "try.c", expect=1).stdout
    assert "FOR JUDGES" in text and "FOR THE TEAM" in text


def test_a_folder_of_one_secret_test_is_not_named(grader):
    files = {"problem.yaml": "type: scoring\n", ".timelimit": "1\n"}
    tests = {
        "secret/easy/1": SUMS["sample/1"],
        "secret/easy/2": SUMS["sample/1"],
        "secret/overflow/1": SUMS["secret/2"],
    }
    text = hidden_feedback(grader, icpc_package(grader, files, tests), 'puts("3");')
    assert "secret/easy" in text and "overflow" not in text


@pytest.mark.parametrize("fault", ["no answer", "unreadable"])
def test_no_skip_reason_names_a_secret_test(user_grader, fault):
    files = {"1.in": "1 2\n", "1.out": "3\n", "tricky.in": "0 0\n"}
    problem = write_files(user_grader, "problems/sum", files | ({"tricky.out": "0\n"} if fault == "unreadable" else {}))
    if fault == "unreadable":
        (problem / "tricky.in").chmod(0)
    user_grader.write("class/kim/sum.c", c_program(PRINT_SUM))
    done = user_grader.run("batch", "class", "--problems", "problems", "--json", "--feedback", "out", "--hide-secret")
    text = (user_grader.home / "out/kim.txt").read_text()
    assert "tricky" in done.stdout and "tricky" not in text and "no fault of this submission" in text

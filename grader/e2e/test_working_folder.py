"""Input and output through files, a problem's included files, and the right to write."""

import pytest
from harness import SUM_IN_C
from languages_support import verdict_of
from packages import PRINT_SUM, c_program, first_failure, icpc_package, judge_c, polygon_package, write_files

FILES = ["--input-file", "SUM.INP", "--output-file", "SUM.OUT"]
REOPEN = 'freopen("SUM.INP", "r", stdin); freopen("SUM.OUT", "w", stdout);'
PYTHON_SUM = "print(sum(map(int, input().split())))\n"


@pytest.mark.parametrize("isolation", ["namespaces", "landlock"])
def test_a_program_reads_and_writes_the_named_files(user_grader, isolation):
    user_grader.require(isolation)
    problem = user_grader.plain_problem(tests=[("1 2\n", "3\n"), ("2" + " " * 20_000_000 + "2\n", "4\n")])
    assert verdict_of(judge_c(user_grader, problem, REOPEN + PRINT_SUM, *FILES, "--isolation", isolation)) == "AC"


def test_an_output_file_does_not_stay_for_the_next_test(grader):
    problem = grader.plain_problem(tests=[("1\n", "3\n"), ("2\n", "3\n")])
    body = 'if (number_in("SUM.INP") == 1) note("", "SUM.OUT", "3"); else puts("3");'
    failure = first_failure(judge_c(grader, problem, body, *FILES, "-j", 1))
    assert (failure["name"], failure["message"]) == ("2", "did not write the file 'SUM.OUT'")


def test_an_output_file_is_no_way_to_the_answer(grader):
    problem = grader.plain_problem()
    body = f'symlink("{problem}/1.ans", "SUM.OUT");'
    assert first_failure(judge_c(grader, problem, body, *FILES))["name"] == "1"


def test_a_program_on_standard_streams_is_told_of_the_files(grader):
    report = grader.judge(grader.plain_problem(), grader.write("a.c", SUM_IN_C), *FILES)
    assert "the file 'SUM.INP'" in report["hints"][0]


def test_polygons_files_serve_the_main_solution_too(grader):
    solutions = '<solutions><solution tag="main"><source path="main.c"/></solution></solutions>'
    files = {"main.c": c_program(REOPEN + PRINT_SUM)}
    package = polygon_package(grader, files, solutions, judging='input-file="SUM.INP" output-file="SUM.OUT"')
    assert verdict_of(judge_c(grader, package, 'note("", "SUM.OUT", "3");')) == "AC"
    assert judge_c(grader, package, 'note("", "SUM.OUT", "4");')["verdict"] == "WA"


@pytest.mark.parametrize(
    ("opening", "named"),
    [
        ('std::string name = "cow"; freopen((name + ".in").c_str(), "r", stdin);', "the file 'cow.in'"),
        ('\n#define TASK "sum"\nfreopen(TASK ".inp", "r", stdin);', "the file 'sum.inp'"),
        ('freopen((std::string(v[0]) + ".in").c_str(), "r", stdin);', "a file whose name ends in '.in'"),
    ],
    ids=["variable", "macro", "unknown"],
)
def test_the_hint_names_the_file_that_is_opened(grader, opening, named):
    source = grader.write("a.cpp", f"#include <cstdio>\n#include <string>\nint main(int, char** v) {{ {opening} }}")
    hint = grader.judge(grader.plain_problem(), source)["hints"][0]
    assert f"opens {named}" in hint and "--input-file" in hint


@pytest.mark.parametrize("isolation", ["namespaces", "landlock"])
@pytest.mark.parametrize("allowed", [False, True])
def test_writing_files_is_the_packages_to_allow(grader, allowed, isolation):
    grader.require(isolation)
    package = icpc_package(grader, {}, settings=f"allow_file_writing: {str(allowed).lower()}\n")
    report = grader.judge(package, grader.write("a.py", "open('x', 'w')\n" + PYTHON_SUM), "--isolation", isolation)
    assert report["verdict"] == ("AC" if allowed else "RTE")
    assert allowed or "does not let a program write" in report["hints"][0]


def test_included_files_are_in_the_working_folder(grader):
    package = icpc_package(grader, {"include/default/table.txt": "0\n"})
    assert verdict_of(judge_c(grader, package, 'if (number_in("table.txt")) return 1;' + PRINT_SUM)) == "AC"


def test_an_included_helper_is_no_main_file(grader):
    package = icpc_package(grader, {"include/python3/adder.py": "def add(a, b): return int(a) + int(b)\n"})
    source = grader.write("z.py", "from adder import add\nprint(add(*input().split()))")
    assert verdict_of(grader.judge(package, source)) == "AC"


def test_a_source_that_a_driver_includes_keeps_its_name_in_a_batch(grader):
    driver = '#include "add.c"\n' + SUM_IN_C.replace("a + b", "add(a, b)")
    package = icpc_package(grader, {"include/c/driver.c": driver})
    add = "long add(long a, long b) { return a + b; }\n"
    write_files(grader, "class", {"kim/add.c": add, "lee/other.c": add})
    results = grader.json("batch", "class", "--problem", package, expect=0)["results"]
    assert {result["participant"]: result["verdict"] for result in results} == {"kim": "AC", "lee": "CE"}

"""`grader verify`."""

import pytest
from harness import check_schema
from packages import PRINT_SUM, READ_SUM, SPIN, SUMS, c_program, folder_with_testlib_programs, icpc_package

RIGHT = c_program(PRINT_SUM)
WRONG_ON_LARGE = c_program(READ_SUM + 'printf("%ld\\n", (a + b) % 100);')
BELOW_1000 = READ_SUM + "return a < 1000 && b < 1000 ? 42 : 43;"
SOUND = {
    "input_validators/range.c": c_program(BELOW_1000),
    "submissions/accepted/right.c": RIGHT,
    "submissions/wrong_answer/small.c": WRONG_ON_LARGE,
}


def verify(grader, *args, expect):
    problem = check_schema(grader.json("verify", *args, expect=expect), "verification")["problems"][0]
    assert problem["ok"] == (expect == 0) == (problem["faults"] == [])
    return problem


def grid_of(problem):
    return {row["path"]: [test["verdict"] for test in row["tests"]] for row in problem["solutions"]}


def test_a_sound_package(user_grader):
    slow = c_program(PRINT_SUM + f"if (a > 100) {{ {SPIN} }}")
    files = {**SOUND, "submissions/time_limit_exceeded/slow.c": slow, "data/invalid_input/large.in": "1000 1\n"}
    package = icpc_package(user_grader, files, limits="time_limit: 0.2")
    problem = verify(user_grader, package, expect=0)
    assert [(row["path"], row["expected"], row["verdict"], row["ok"]) for row in problem["solutions"]] == [
        ("accepted/right.c", "AC", "AC", True),
        ("time_limit_exceeded/slow.c", "TLE", "TLE", True),
        ("wrong_answer/small.c", "WA", "WA", True),
    ]
    assert problem["valid_inputs"] == problem["total"] == 3
    assert problem["slowest_in_time"]["limit_ms"] == problem["time_limit_ms"] == 200
    assert problem["fastest_timeout"] == {
        "path": "time_limit_exceeded/slow.c",
        "test": "secret/2",
        "cpu_ms": 300,
        "limit_ms": 200,
        "stopped": True,
    }


def test_people_see_a_grid(grader):
    package = icpc_package(grader, {**SOUND, "submissions/accepted/small.c": WRONG_ON_LARGE})
    lines = grader.run("verify", package, expect=1).stdout.splitlines()
    assert any(line.startswith("  ! accepted/small.c") and line.endswith("  . .W") for line in lines)
    assert any(line.startswith("    accepted/right.c") and line.endswith("  . ..") for line in lines)
    assert lines[-1] == "  1 fault" and "line 1: expected 1000, got 0" in lines[-2]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"data/secret/3.in": "1000 1\n", "data/secret/3.ans": "1001\n"}, ["test secret/3", "range.c", "rejected"]),
        ({"data/invalid_input/fine.in": "1 1\n"}, ["invalid_input/fine", "every validator accepts"]),
        ({"input_validators/broken.c": "int main( {"}, ["broken.c", "does not compile"]),
        ({"submissions/accepted/broken.c": "int main( {"}, ["accepted/broken.c", "does not compile", "error"]),
        ({"submissions/accepted/empty.c": ""}, ["accepted/empty.c", "cannot be judged"]),
        ({"submissions/wrong_answer/right.c": RIGHT}, ["wrong_answer/right.c", "passes them all"]),
        (
            {"submissions/wrong_answer/both.c": c_program(READ_SUM + 'if (a > 100) abort(); puts("0");')},
            ["wrong_answer/both.c", "RTE on test secret/2"],
        ),
        (
            {"data/valid_output/1.in": "1 2\n", "data/valid_output/1.ans": "3\n", "data/valid_output/1.out": "4\n"},
            ["valid_output/1", "must get AC"],
        ),
        ({"submissions/submissions.yaml": "wrong_answer/*: {message: unheard}\n"}, ["small.c", "unheard"]),
        ({"problem.yaml": "limits: [\n"}, ["problem.yaml"]),
    ],
)
def test_each_kind_of_fault_is_named(grader, files, words):
    (fault,) = verify(grader, icpc_package(grader, {**SOUND, **files}), expect=1)["faults"]
    assert all(word in fault for word in words), fault


def test_a_failing_reference_is_a_fault(grader):
    grader.write("plain/1.in", "1 2\n")
    grader.write("plain/reference.c", c_program("abort();"))
    assert "reference.c" in verify(grader, "./plain", expect=1)["faults"][0]


def test_a_reference_in_an_unknown_language_is_not_blamed_on_the_command_line(grader):
    grader.write("plain/1.in", "1 2\n")
    grader.write("plain/reference.ml", "let () = ()\n")
    (fault,) = verify(grader, "./plain", expect=1)["faults"]
    assert fault.endswith("reference.ml cannot be built: its language is not in the language table")


def test_an_answer_must_pass_a_testlib_checker(grader):
    programs = {"checker": "return number_in(argv[2]) == 3 ? 0 : 1;", "validator": READ_SUM + "return a == 1 ? 0 : 3;"}
    problem = verify(
        grader, folder_with_testlib_programs(grader, programs, [("1 2\n", "4\n"), ("2 1\n", "3\n")]), expect=1
    )
    assert [fault.split(" '")[0].split(" (")[0] for fault in problem["faults"]] == [
        "test 2: the validator",
        "test 1: its own answer gets WA",
    ]


def test_it_runs_only_the_tests_that_the_declarations_need(grader):
    wrong = c_program('puts("0");')
    files = {f"submissions/{name}.c": wrong for name in ("rejected/any", "rejected/last", "wrong_answer/each")}
    files["submissions/submissions.yaml"] = "rejected/last.c: {secret/2: {required: [WA]}}\n"
    package = icpc_package(grader, files)
    assert grid_of(verify(grader, package, expect=0)) == {
        "rejected/any.c": ["WA", "SKIPPED", "SKIPPED"],
        "rejected/last.c": ["WA"] * 3,
        "wrong_answer/each.c": ["WA"] * 3,
    }
    assert grid_of(verify(grader, package, "--all", expect=0))["rejected/any.c"] == ["WA"] * 3


@pytest.mark.parametrize(("rule", "expect"), [("{score: 50}", 0), ("{score: [60, 100]}", 1)])
def test_a_declared_score(grader, rule, expect):
    files = {**SOUND, "submissions/submissions.yaml": f"wrong_answer/small.c: {rule}\n"}
    problem = verify(grader, icpc_package(grader, files, SUMS, "type: scoring\n"), expect=expect)
    assert [row["score"] for row in problem["solutions"]] == [100, 50]


def test_use_for_time_limit_holds_only_for_the_tests_that_it_names(grader):
    files = {
        "submissions/slow/on_large.c": c_program(PRINT_SUM + f"if (a > 100) {{ {SPIN} }}"),
        "submissions/submissions.yaml": "slow:\n  sample: {use_for_time_limit: lower}\n"
        "  secret: {use_for_time_limit: upper}\n",
    }
    problem = verify(grader, icpc_package(grader, files, limits="time_resolution: 0.2"), expect=0)
    assert problem["time_limit_ms"] == 200
    assert grid_of(problem) == {"slow/on_large.c": ["AC", "AC", "TLE"]}


def test_a_solution_in_an_unknown_language_is_skipped_aloud(grader):
    problem = verify(grader, icpc_package(grader, {**SOUND, "submissions/accepted/a.ml": "let () = ()\n"}), expect=0)
    assert [row["path"] for row in problem["skipped"]] == ["accepted/a.ml"] and len(problem["solutions"]) == 2


def test_a_validator_in_an_unknown_language_is_passed_over_aloud(grader):
    files = {**SOUND, "input_validators/odd.ml": "let () = ()\n", "data/invalid_input/odd.in": "1 1\n"}
    problem = verify(grader, icpc_package(grader, files), expect=0)
    assert problem["valid_inputs"] == 3 and any("odd.ml is not run" in warning for warning in problem["warnings"])


def test_a_checktestdata_validator_runs_once_the_language_table_has_its_tool(grader):
    files = {
        **SOUND,
        "input_validators/digits.ctd": "^[0-9]\\{1,2\\} ",
        "data/secret/test_group.yaml": "input_validator_args: [--invert-match]\n",
    }
    package = icpc_package(grader, files)
    assert any("digits.ctd is not run" in warning for warning in verify(grader, package, expect=0)["warnings"])
    row = '{extensions: [ctd], tools: [grep], run: "{tool} -q -f {source}/{main}"}'
    grader.write(".config/grader/languages.yaml", f"format: 1\nlanguages:\n  patterns: {row}\n")
    (fault,) = verify(grader, package, expect=1)["faults"]
    assert fault.startswith("test secret/2: the validator 'digits.ctd' rejected the input")


def test_tests_are_generated_without_a_validator_that_cannot_run(grader):
    plan = "solution: /submissions/accepted/right.c\ndata: {secret: {data: {made: {in: 1 1}}}}\n"
    files = {**SOUND, "input_validators/odd.ml": "let () = ()\n", "generators/generators.yaml": plan}
    assert verify(grader, icpc_package(grader, files), expect=0)["valid_inputs"] == 4


def test_one_broken_problem_does_not_hide_the_others(grader):
    broken = icpc_package(grader, {"problem.yaml": "limits: [\n"}, name="broken")
    document = grader.json("verify", broken, icpc_package(grader, SOUND), expect=1)
    assert [problem["ok"] for problem in document["problems"]] == [False, True]


def test_an_unknown_problem_is_refused_before_any_work(grader):
    assert grader.refusal("verify", "1103", "11o3")["code"] == "unknown_problem"

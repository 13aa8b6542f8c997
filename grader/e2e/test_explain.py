"""`grader explain`: finding, shrinking, showing and saving a failing input."""

import signal

import pytest
from harness import SOLUTIONS, check_schema, wait_until

LARGEST = """#include <stdio.h>
int main(void) {
    int n, x, best = %s;
    scanf("%%d", &n);
    while (n-- > 0 && scanf("%%d", &x) == 1) if (x > best) best = x;
    printf("%%d\\n", best);
}
"""
RIGHT, STARTS_AT_ZERO = LARGEST % "-1000", LARGEST % "0"
VALIDATOR = """#include <stdio.h>
int main(void) {
    int n, x;
    if (scanf("%d", &n) != 1 || n < 2 || n > 100) return 1;
    while (n-- > 0) if (scanf("%d", &x) != 1 || x < -99 || x > 99) return 1;
    return scanf("%d", &x) == 1;
}
"""
GENERATOR = """#include <stdio.h>
#include <stdlib.h>
int main(int argc, char** argv) {
    srand(atoi(argv[1]));
    printf("6\\n");
    for (int i = 0; i < 6; i++) printf("%d%c", rand() % 199 - 99, i < 5 ? ' ' : '\\n');
}
"""
PASSING = ("5\n3 -1 4 1 5\n", "5\n")
FAILING = ("30\n" + " ".join(str(-20 - 7 * i % 30) for i in range(30)) + "\n", "-20\n")


def explain(grader, *args, expect=1):
    return check_schema(grader.json("explain", "--budget", "120s", *args, expect=expect), "explanation")


@pytest.fixture
def largest(grader):
    """Writes the programs of "print the largest of n numbers", and a folder of the given tests."""
    for name, text in {"right": RIGHT, "wrong": STARTS_AT_ZERO, "validator": VALIDATOR, "generator": GENERATOR}.items():
        grader.write(f"{name}.c", text)
    return lambda *tests: grader.plain_problem("largest", tests)


def test_the_largest_bomb_grid_comes_down_to_two_cells(user_grader):
    rows = ["".join("O" if (r * r + 3 * c) % 7 == 0 else "." for c in range(200)) for r in range(200)]
    user_grader.write("bombs/1.in", "\n".join(["200 200 197", *rows, ""]))
    document = explain(
        user_grader,
        *("--reference", user_grader.write("right.c", (SOLUTIONS / "16918/accepted/countdown.c").read_text())),
        "bombs",
        user_grader.write(
            "echo.c",
            '#include <stdio.h>\nint main(void) { char s[256]; int r, n; scanf("%d %*d %d", &r, &n);\n'
            'if (n % 4 != 1) return 1; while (r--) scanf("%s", s), puts(s); }\n',
        ),
    )
    example = document["counterexample"]
    assert example["input"] in ("1 2 5\n.O\n", "1 2 5\nO.\n", "2 1 5\n.\nO\n", "2 1 5\nO\n.\n")
    assert example["expected"].split() in (["OO"], ["O", "O"])
    assert (example["verdict"], example["validated"], example["original_bytes"]) == ("WA", False, 40212)


def test_a_bundled_problem_needs_no_flags_and_the_judgement_is_stored(grader):
    document = explain(grader, "1103", SOLUTIONS / "1103/wrong_answer/last_move_not_counted.cpp")
    example = document["counterexample"]
    assert (example["input"], example["expected"], example["validated"]) == ("1 1\n1\n", "1\n", True)
    assert document["diagnosis"] is None and document["search"] is None
    assert [result["id"] for result in grader.json("export")["results"]] == [document["report"]["id"]]


def test_the_result_is_valid_and_is_saved_as_a_test(grader, largest):
    tests = largest(PASSING, FAILING)
    flags = ("--reference", "right.c", "--validator", "validator.c", "--save", "new/tests")
    example = explain(grader, *flags, tests, "wrong.c")["counterexample"]
    assert (example["input"], example["expected"], example["output"]) == ("2\n-1 -1\n", "-1\n", "0\n")
    assert example["validated"] and example["minimal"] and example["origin"] == "test 2"
    assert (grader.home / example["saved_as"]).read_text() == example["input"]
    assert [grader.judge("new/tests", name)["verdict"] for name in ("wrong.c", "right.c")] == ["WA", "AC"]


def test_people_see_the_difference_marked_and_the_missing_validator(grader, largest):
    text = grader.run(
        "explain", "--budget", "120s", "--reference", "right.c", largest(FAILING), "wrong.c", expect=1
    ).stdout
    assert "Input:\n  1\n  -1\nExpected:\n  -1\n  ^^\nYour output:\n  0\n  ^\nUnvalidated" in text


def test_the_mark_stands_beneath_wide_characters(grader):
    grader.write("no.py", "print('답은 아니오')")
    text = grader.run("explain", grader.plain_problem("word", [("1\n", "답은 예\n")]), "no.py", expect=1).stdout
    assert "Expected:\n  답은 예\n       ^^\n" in text
    assert "Unvalidated" not in text  # It is the problem's own test.


def test_a_search_says_what_it_lacks(grader, largest):
    flags = ("--reference", "right.c", "--budget", "100ms", largest(PASSING), "right.c")
    assert "--generator or --validator" in explain(grader, *flags, expect=0)["notes"][0]
    document = explain(grader, "--ignore-tests", *flags, expect=0)
    assert document["search"] is None and "no generator" in document["notes"][0]


def test_a_seed_repeats_the_search_at_any_number_of_jobs(grader, largest):
    flags = ("--reference", "right.c", "--generator", "generator.c", "--seed", "7", largest(PASSING), "wrong.c")
    alone, together = (explain(grader, "-j", jobs, *flags) for jobs in (1, 4))
    assert alone["report"]["verdict"] == "AC" and alone["counterexample"]["verdict"] == "WA"
    assert alone["counterexample"] == together["counterexample"]
    assert alone["search"]["generated"] == together["search"]["generated"] > 0
    assert alone["search"]["mutated"] == 0


def test_without_a_generator_the_tests_are_mutated(grader, largest):
    document = explain(grader, "--reference", "right.c", "--validator", "validator.c", largest(PASSING), "wrong.c")
    assert document["counterexample"]["origin"] == "a mutation of test 1"
    assert document["counterexample"]["input"] == "2\n-1 -1\n"


def test_a_problems_own_generators_find_what_its_tests_would(grader):
    wrong = SOLUTIONS / "1103/wrong_answer/last_move_not_counted.cpp"
    document = explain(grader, "--ignore-tests", "--seed", "1", "1103", wrong)
    assert document["counterexample"]["origin"].startswith("generate.cpp ")
    assert document["counterexample"]["input"] == "1 1\n1\n"


def test_a_right_program_is_told_how_many_inputs_were_tried(grader, largest):
    flags = ("--reference", "right.c", "--validator", "validator.c", "--budget", "300ms", largest(PASSING), "right.c")
    assert "and none failed" in grader.run("explain", *flags, expect=0).stdout


def test_without_a_reference_the_smallest_failing_test_is_shown(grader, largest):
    document = explain(grader, largest(FAILING, ("2\n-5 -6\n", "-5\n")), "wrong.c")
    assert document["counterexample"]["input"] == "2\n-5 -6\n"
    assert "--reference" in document["notes"][0]
    assert "--reference" in explain(grader, "largest", "right.c", expect=0)["notes"][0]


def test_programs_that_disagree_with_the_tests_are_not_trusted(grader, largest):
    grader.write("never.c", "int main(void) { return 1; }\n")
    document = explain(
        grader, "--reference", "wrong.c", "--validator", "never.c", largest(FAILING), "right.c", expect=0
    )
    assert document["search"] is None
    assert "not validated" in document["notes"][0] and "reference solution itself gets WA" in document["notes"][1]


def test_a_failing_generator_is_named_and_left_out(grader, largest):
    grader.write("broken.c", '#include <stdio.h>\nint main(void) { fputs("no seed", stderr); return 3; }\n')
    flags = ("--reference", "right.c", "--generator", "broken.c", "--validator", "validator.c")
    document = explain(grader, *flags, largest(PASSING), "wrong.c")
    assert document["search"]["generated"] == 0 and "no seed" in document["notes"][0]


def test_inputs_on_which_the_reference_fails_are_not_blamed_on_the_submission(grader, largest):
    grader.write("fussy.c", RIGHT.replace("    while", "    if (n < 4) return 1;\n    while"))
    example = explain(grader, "--reference", "fussy.c", largest(FAILING), "wrong.c")["counterexample"]
    assert example["input"].startswith("4\n")


def package(grader, name, kind, judge, reference):
    grader.write(f"{name}/problem.yaml", f"name: {name}\nvalidation: {kind}\n")
    grader.write(f"{name}/.timelimit", "2\n")
    grader.write(f"{name}/data/secret/1.in", "840\n")
    grader.write(f"{name}/data/secret/1.ans", "\n")
    head = '#include <stdio.h>\nint main(int argc, char** argv) { int n, x; fscanf(fopen(argv[1], "r"), "%d", &n);\n'
    grader.write(f"{name}/output_validators/judge.c", head + judge + "}\n")
    grader.write(f"{name}/submissions/accepted/right.c", reference)


def answering(expression):
    return f'#include <stdio.h>\nint main(void) {{ int n; scanf("%d", &n); printf("%d\\n", {expression}); }}\n'


@pytest.mark.parametrize(
    "kind, opening", [("custom", ""), ("custom interactive", 'printf("%d\\n", n); fflush(stdout);')]
)
def test_a_checker_or_an_interactor_decides_what_fails(grader, kind, opening):
    package(grader, "above", kind, opening + 'return scanf("%d", &x) == 1 && x > n ? 42 : 43;', answering("n + 1"))
    grader.write("fifty.c", answering("50"))
    assert explain(grader, "--budget", "3s", "./above", "fifty.c")["counterexample"]["input"] == "50\n"


def test_a_timeout_is_not_shrunk_but_timed(grader):
    tests = grader.plain_problem("count", [("1\n", "1\n"), ("2" * 9 + "\n", "2" * 9 + "\n"), ("33\n", "33\n")])
    grader.write("spin.c", answering("n").replace("printf", "\nfor (volatile int i = n; i > 99;) {}\nprintf"))
    document = explain(grader, "--time", "200ms", tests, "spin.c")
    assert (document["counterexample"]["input"], document["counterexample"]["verdict"]) == ("2" * 9 + "\n", "TLE")
    assert [(test["name"], test["verdict"]) for test in document["growth"]] == [("1", "AC"), ("3", "AC"), ("2", "TLE")]
    assert document["diagnosis"]["kind"] == "timeout" and "a loop never ends" in document["diagnosis"]["message"]


def test_a_compile_error_is_only_reported(grader, largest):
    grader.write("broken.c", "int main( {\n")
    document = explain(grader, largest(PASSING), "broken.c")
    assert (document["report"]["verdict"], document["counterexample"], document["diagnosis"]) == ("CE", None, None)


@pytest.mark.parametrize(
    "flags, words",
    [
        (("--budget", "soon"), "--budget"),
        (("--seed", "-1"), "--seed"),
        (("--generator", "absent.c"), "absent.c"),
        (("--validator", "broken.c"), "validator 'broken.c' does not compile"),
        (("--save", "right.c/tests"), "is not a folder"),
    ],
)
def test_unusable_flags_are_refused(grader, largest, flags, words):
    grader.write("broken.c", "int main( {\n")
    assert words in grader.refusal("explain", *flags, largest(PASSING), "right.c")["message"]


def test_an_interrupt_ends_the_search(grader, largest):
    with grader.start("explain", "--reference", "right.c", "--budget", "600s", largest(PASSING), "right.c") as process:
        wait_until(lambda: open(f"/proc/{process.pid}/task/{process.pid}/children").read())
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=60)
    assert process.returncode == 130

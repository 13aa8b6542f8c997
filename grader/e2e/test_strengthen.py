"""`grader strengthen`, and what `verify` says of bounds."""

import pytest
from harness import check_schema
from packages import icpc_package, write_files

# The greatest of one to fifty numbers from -100 to 100.
GREATEST = """#include <stdio.h>
int main(void) {
    int n, best = -1000, value;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &value);
        if (value > best) best = value; // <script>
    }
    printf("%d\\n", best);
    return 0;
}
"""
VALIDATOR = """import sys
head, values = sys.stdin.read().split("\\n")[:2]
numbers = [int(word) for word in values.split()]
sys.exit(42 if 1 <= int(head) == len(numbers) <= 50 and all(-100 <= x <= 100 for x in numbers) else 43)
"""
TESTS = {"sample/1": ("3\n1 2 3\n", "3\n"), "secret/1": ("4\n5 6 7 9\n", "9\n")}
QUICKLY = ["--budget", "20s", "--seed", 1]


def weak_package(grader, **more):
    files = {"submissions/accepted/best.c": GREATEST, "input_validators/valid.py": VALIDATOR, **more}
    return icpc_package(grader, files, TESTS)


def strengthen(grader, problem, *flags, expect=1):
    return check_schema(grader.json("strengthen", problem, *flags, expect=expect), "strengthening")


def test_new_tests_are_valid_and_expose_who_passed_by_luck(user_grader):
    package = weak_package(user_grader)
    lucky = {"kim/a.c": GREATEST.replace("-1000", "0"), "lee/a.c": GREATEST.replace("if (value > best)", "")}
    write_files(user_grader, "class", {**lucky, "oh/a.c": GREATEST})
    before = sorted(package.rglob("*"))
    found = strengthen(user_grader, package, "--against", "class", *QUICKLY, "-o", "out.html")
    assert sorted(package.rglob("*")) == before

    names = {test["name"]: test for test in found["tests"]}
    assert [(one["path"], one["path"] in names[one["test"]]["kills"]) for one in found["exposed"]] == [
        (path, True) for path in lucky
    ]
    for test in found["tests"]:
        count, *numbers = map(int, test["input"].split())
        assert count == len(numbers) and int(test["answer"]) == max(numbers) and test["validated"] and test["reason"]
    mutants = found["mutants"]
    assert mutants["total"] == mutants["killed"] + mutants["killed_by_new"] + mutants["undecided"]
    assert mutants["killed_by_new"] > 0 and mutants["undecided"] == len(found["survivors"])
    assert any("value >= best" in survivor["after"] and survivor["line"] == 7 for survivor in found["survivors"])
    page = (user_grader.home / "out.html").read_text()
    assert "&lt;script&gt;" in page and "<script>" not in page and 'id="grid"' in page and "kim/a.c" in page


def test_saved_tests_reach_the_bounds_that_verify_missed(grader):
    package = weak_package(grader)

    def unreached():
        warnings = grader.json("verify", package, expect=0)["problems"][0]["warnings"]
        return [warning.split(", but")[0] for warning in warnings if "no test goes past" in warning]

    assert unreached() == [
        "number 1 of line 1 may be as great as 50",
        "number 1 of line 1 may be as small as 1",
        "a value in the list that starts on line 2 may be as small as -100",
        "a value in the list that starts on line 2 may be as great as 100",
    ]
    found = strengthen(grader, package, *QUICKLY, "--save", package)
    assert all(test["saved_as"].startswith(str(package / "data/secret/")) for test in found["tests"])
    assert not unreached()
    report = grader.judge(package, grader.write("zero.c", GREATEST.replace("-1000", "0")), expect=1)
    assert report["total"] == len(TESTS) + len(found["tests"])


def test_an_input_on_which_accepted_solutions_disagree_is_reported_and_not_kept(grader):
    other = "input()\nprint(max([0, *map(int, input().split())]))\n"
    found = strengthen(grader, weak_package(grader, **{"submissions/accepted/other.py": other}), *QUICKLY)
    assert found["disagreements"][0]["solution"] == "accepted/other.py"
    assert all(int(test["answer"]) >= 0 for test in found["tests"])


def test_without_a_validator_tests_are_marked_and_keep_the_folders_spelling(grader):
    tests = {"1.in": "3\n1 2 3\n", "1.out": "3\n", "2.in": "2\n5 9\n", "2.out": "9\n"}
    folder = write_files(grader, "plain", tests)
    assert grader.refusal("strengthen", folder)["code"] == "no_reference"
    found = strengthen(grader, folder, "--reference", grader.write("best.c", GREATEST), *QUICKLY, "--save", folder)
    for test in found["tests"]:
        assert not test["validated"] and (folder / f"{test['name']}.out").read_text() == test["answer"]


@pytest.mark.parametrize(
    ("inputs", "reference", "wrong", "guess"),
    [
        (["one", "a cat", "the fourteenth"], "print(len(input()))", "print(len(input()[:16]))", "as far as 20"),
        (["12", "3", "40", "170", "151"], "print(int(input()) * 2)", "print(int(input()) % 200 * 2)", "as far as 200"),
    ],
    ids=["text", "number"],
)
def test_without_a_validator_a_bound_is_guessed_and_said_to_be(grader, inputs, reference, wrong, guess):
    folder = write_files(grader, "plain", {f"{number}.in": text + "\n" for number, text in enumerate(inputs)})
    write_files(grader, "class", {"kim/a.py": wrong, "lee/a.py": reference, "lee/run.sh": "python3 a.py"})
    flags = ["--reference", grader.write("right.py", reference), "--against", "class", "--budget", "6s", "--seed", 1]
    found = strengthen(grader, folder, *flags)
    assert [one["path"] for one in found["exposed"]] == ["kim/a.py"]
    assert any(guess in test["reason"] and "kim/a.py" in test["kills"] for test in found["tests"])


def test_a_problem_that_lists_its_tests_is_left_as_it_was(grader):
    files = {"init.yml": "test_cases: [{in: a, out: b, points: 1}]\n", "a": "3\n1 2 3\n", "b": "3\n"}
    folder = write_files(grader, "listed", files)
    found = strengthen(
        grader, folder, "--reference", grader.write("best.c", GREATEST), *QUICKLY, "--save", folder, expect=3
    )
    assert "lists its tests" in found["notes"][-1] and {path.name for path in folder.iterdir()} == set(files)


@pytest.mark.parametrize("template", ["checker", "interactive", "subtasks"])
def test_each_template_passes_verify(grader, template):
    grader.run("new", "mine", "--template", template, expect=0)
    problem = grader.json("verify", "./mine", expect=0)["problems"][0]
    assert [solution["ok"] for solution in problem["solutions"]] == [True, True]
    assert (grader.home / "mine/output_validator").exists() == (template != "subtasks")

"""`grader explain`: the lines at fault and a proven fix, for one program and for a class."""

import subprocess

import pytest
from harness import SOLUTIONS, check_schema
from languages_support import environment_for

# The problem: print the sum of the positive ones among n numbers.
TESTS = [("3\n1 -2 3\n", "4\n"), ("4\n5 1 0 -7\n", "6\n"), ("2\n-4 -1\n", "0\n"), ("5\n2 9 4 -3 8\n", "23\n")]
RIGHT = """#include <stdio.h>
int main(void) {
    int n, x, sum = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &x);
        if (x > 0) sum += x;
    }
    printf("%d\\n", sum);
    return(0);
}
"""
IN_CPP = """#include <iostream>
#include <vector>
#define rep(i, n) for (int i = 0; i < (n); ++i)
int main() {
    int n, sum = 0;
    std::cin >> n;
    std::vector<int> a(n);
    rep(i, n) std::cin >> a[i];
    auto add = [&](int x) { if (x > 0) sum += x; };
    rep(i, n) add(a[i]);
    std::cout << sum << std::endl;
}
"""
IN_PYTHON = """n = int(input())
total = 0
for x in map(int, input().split()):
    if x > 0:
        total += x
print(total)
"""
IN_JAVA = """package homework;
public class Sum {
    static int sum;
    public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        for (int n = in.nextInt(); n > 0; n--) {
            int x = in.nextInt();
            if (x > 0) sum += x;
        }
        System.out.println(sum);
        System.exit(0);
    }
}
"""
SKIPS_ONES = RIGHT.replace("x > 0", "x > 1")


def explain(grader, name, text, *flags, tests=TESTS, reference=RIGHT):
    grader.write(name, text)
    oracle = ("--reference", grader.write("reference/right.c", reference)) if reference else ()
    arguments = ("--budget", "120s", *oracle, *flags, grader.plain_problem("positive", tests), name)
    return check_schema(grader.json("explain", *arguments, expect=1), "explanation")


def lines_of(document):
    return [suspect["line"] for suspect in document["suspects"] if suspect["confidence"] == "high"]


@pytest.mark.parametrize(
    "name, language, right, line",
    [
        ("a.c", "c", RIGHT, 7),
        ("a.cpp", "c", IN_CPP, 9),
        ("a.py", "python3", IN_PYTHON, 5),
        ("a.java", "java", IN_JAVA, 8),
    ],
    ids=["c", "cpp", "python", "java"],
)
def test_a_wrong_operator_is_found_and_corrected(user_grader, name, language, right, line):
    user_grader.env.update(environment_for(language))
    wrong = right.replace("+= x", "-= x")
    document = explain(user_grader, name, wrong)
    fix = document["fix"]
    assert fix["files"] == [{"path": name, "text": right}] and lines_of(document) == [line]
    before, after = (text.splitlines()[line - 1] for text in (wrong, right))
    assert fix["edits"] == [{"file": name, "line": line, "before": before, "after": after}]
    assert fix["tests_passed"] == 4 and fix["inputs_passed"] >= 40
    assert (user_grader.home / name).read_text() == wrong


def test_three_mistakes_are_corrected_the_same_way_at_any_number_of_jobs(grader):
    wrong = SKIPS_ONES.replace("i = 0", "i = 1").replace('"%d\\n"', '"sum %d\\n"')
    alone, together = (explain(grader, "a.c", wrong, "--seed", "3", "-j", jobs) for jobs in (1, 4))
    assert sorted(lines_of(alone)) == [5, 7, 9] and alone["fix"] == together["fix"]
    assert alone["fix_search"]["variants"] == together["fix_search"]["variants"]


def test_a_change_that_only_fits_the_tests_is_not_shown(grader):
    """On the tests alone, skipping the last number would do as well as the right change."""
    tests = [("3\n1 2 -3\n", "3\n"), ("4\n5 1 9 -7\n", "15\n"), ("3\n8 4 -1\n", "12\n")]
    wrong = RIGHT.replace("x > 0", "x != 0").replace("i = 0; i < n", "i = 1; i <= n")
    unchecked = explain(grader, "a.c", wrong, tests=tests, reference=None)["fix"]
    assert ([edit["line"] for edit in unchecked["edits"]], unchecked["inputs_passed"]) == ([5], 0)
    assert "checked on the tests alone" in grader.run("explain", "positive", "a.c").stdout
    assert lines_of(explain(grader, "a.c", wrong, tests=tests)) == [7]


def test_a_bundled_problem_shows_the_fix_as_a_difference(grader):
    right = (SOLUTIONS / "1103/accepted/memoized_dfs.cpp").read_text()
    grader.write("coin.cpp", right.replace(">= columns", ">= rows"))
    text = grader.run("explain", "--budget", "120s", "1103", "coin.cpp", expect=1).stdout
    line = next(line for line in right.splitlines() if ">= columns" in line)
    assert f"is the likeliest cause.\n- {line.replace('>= columns', '>= rows')}\n+ {line}\n" in text
    assert "tests and agrees with the reference on 400 new inputs." in text


def test_no_fix_gives_only_the_line(grader):
    document = explain(grader, "a.c", RIGHT.replace("+= x", "-= x"), "--no-fix")
    assert document["fix"] is None and document["fix_search"]["withheld"] and lines_of(document) == [7]
    text = grader.run("explain", "--no-fix", "positive", "a.c", expect=1).stdout
    assert "Line 7 of a.c is the likeliest cause" in text and "+=" not in text


def test_a_patch_applies_to_a_file_from_windows(grader):
    def as_saved(text):
        return text.replace("+= x;", "+= x; // 합").replace("\n", "\r\n").rstrip().encode("cp949")

    fix = explain(grader, "내 풀이.c", as_saved(RIGHT).replace(b"+=", b"-="), "--patch", "fix.diff")["fix"]
    assert fix["edits"][0]["after"].endswith("sum += x; // 합")
    subprocess.run(["git", "apply", "--whitespace=nowarn", "fix.diff"], cwd=grader.home, check=True)
    assert (grader.home / "내 풀이.c").read_bytes() == as_saved(RIGHT)


@pytest.mark.parametrize(
    "flags, words",
    [(("a.c",), "would overwrite your program"), (("x", "--no-fix"), "only one"), (("absent/x",), "absent")],
)
def test_an_unusable_patch_file_is_refused(grader, flags, words):
    grader.write("a.c", SKIPS_ONES)
    assert words in grader.refusal("explain", grader.plain_problem(), "a.c", "--patch", *flags)["message"]


def test_without_a_fix_lines_are_ranked_and_called_guesses(grader):
    tests = [("1\n", "1\n"), ("2\n", "5772\n"), ("3\n", "1566\n")]
    program = "n = int(input())\nif n == 1:\n    print(n)\nelse:\n    pass\n"
    document = explain(grader, "a.py", program, "--patch", "fix.diff", "--budget", "2s", tests=tests, reference=None)
    assert document["fix"] is None and {suspect["confidence"] for suspect in document["suspects"]} == {"low"}
    assert "No patch was written" in document["notes"][-1] and not (grader.home / "fix.diff").exists()


def test_variants_cannot_leave_the_sandbox(grader):
    """Only a variant reaches the line that writes."""
    grader.require("namespaces")
    program = f"n = int(input())\nif n < 0:\n    open('{grader.home}/left', 'w')\n    print(7)\n"
    document = explain(grader, "a.py", program, "--budget", "2s", tests=[("1\n", "7\n")], reference=None)
    assert document["fix_search"]["variants"] > 0 and not (grader.home / "left").exists()


def test_an_endless_loop_is_measured_saved_and_corrected(grader):
    document = explain(grader, "a.c", RIGHT.replace("i++", "i += 0"), "--time", "200ms", "--save", "saved")
    assert (grader.home / document["counterexample"]["saved_as"]).read_text() == "2\n-4 -1\n"
    assert {hot["line"] for hot in document["hot_lines"]} <= {5, 6, 7} and lines_of(document) == [5]


def test_the_hot_line_is_where_the_time_goes_not_where_the_most_steps_are(grader):
    program = "n = int(input())\nfor i in range(20000):\n    n += 1\nwhile n:\n    n += sum(range(10**6))\n"
    flags = ("--time", "300ms", "--budget", "1s")
    document = explain(grader, "a.py", program, *flags, tests=[("1\n", "5772\n")], reference=None)
    assert document["hot_lines"][0]["line"] == document["diagnosis"]["line"] == 5


CASES = """#include <stdio.h>
int main(void) {
    int t, n, x, sum = 0;
    scanf("%d", &t);
    while (t--) {
        scanf("%d", &n);
        while (n-- && scanf("%d", &x)) sum += x;
        printf("%d\\n", sum);
    }
}
"""
WIDE = RIGHT.replace("int n, x, sum", "long long n, x, sum").replace('"%d', '"%lld')


@pytest.mark.parametrize(
    "wrong, reference, tests, kind, words, after",
    [
        (RIGHT.replace("sum = 0", "sum"), RIGHT, [*TESTS, ("1\n7\n", "7\n")], "unset_variable", "sum", "sum = 0"),
        (WIDE.replace('"%lld\\n", sum', '"%d\\n", (int)sum'), None, [("2\n3000000000 2000000000\n", "5000000000\n")],
         "signed_overflow", "modulo 2^32", None),
        (CASES, CASES.replace("&n);", "&n), sum = 0;"),
         [("1\n3\n1 2 3\n", "6\n"), ("3\n2\n4 5\n1\n7\n3\n1 1 1\n", "9\n7\n3\n"), ("2\n1\n5\n2\n3 3\n", "5\n6\n")],
         "state_not_reset", "passes alone", "sum = 0;"),
    ],
    ids=["unset", "wrapped", "not-reset"],
)  # fmt: skip
def test_the_true_cause_of_a_wrong_answer_is_named(grader, wrong, reference, tests, kind, words, after):
    document = explain(grader, "a.c", wrong, *(() if after else ("--budget", "1s")), tests=tests, reference=reference)
    assert document["diagnosis"]["kind"] == kind and words in document["diagnosis"]["message"]
    assert after is None or after in document["fix"]["edits"][0]["after"]
    assert kind != "unset_variable" or "uninitialized" in document["warnings"][0]["message"]


def test_an_array_that_is_one_too_short_is_lengthened(grader):
    program = (
        IN_CPP.replace("<vector>", "<array>").replace("vector<int> a(n)", "array<int, 4> a").replace("a[i]", "a.at(i)")
    )
    document = explain(grader, "a.cpp", program, reference=None)
    assert "one too short" in document["diagnosis"]["message"] and "size on line 7" in document["diagnosis"]["message"]
    assert "array<int, 5> a" in document["fix"]["edits"][0]["after"]


def test_a_shrunk_input_keeps_to_its_groups_constraints(grader):
    """In the first group there are always three words. The validator, like many, forgets to refuse an empty one."""
    grader.write("echo/problem.yaml", "name: echo\n")
    grader.write("echo/.timelimit", "2\n")
    for group, count, words in (("a", 3, ["red", "green", "blue"]), ("b", 0, ["x"]), ("b", 0, ["up", "down"])):
        grader.write(f"echo/data/secret/{group}/testdata.yaml", f"input_validator_flags: '{count}'\n")
        grader.write(f"echo/data/secret/{group}/{len(words)}.in", "\n".join([str(len(words)), *words, ""]))
        grader.write(f"echo/data/secret/{group}/{len(words)}.ans", f"{len(words)}\n")
    grader.write(
        "echo/input_validators/check.py",
        "import sys\nn, *words = sys.stdin.read().split('\\n')[:-1]\n"
        "sys.exit(42 if int(n) == len(words) > 0 and sys.argv[1] in ('0', n) else 43)\n",
    )
    grader.write("echo/submissions/accepted/right.py", "print(input())\n")
    grader.write("wrong.js", "console.log(0);\n")
    grader.env.update(environment_for("javascript"))
    document = grader.json("explain", "--budget", "120s", "./echo", "wrong.js", expect=1)
    count, *words = document["counterexample"]["input"].splitlines()
    assert count == "3" and len(words) == 3 and all(words)
    assert document["suspects"] == [] and "No fix was looked for" in document["notes"][0]


def test_a_class_is_grouped_by_the_smallest_failing_input(grader):
    for number, (given, answer) in enumerate(TESTS):
        grader.write(f"positive/data/secret/{number}.in", given)
        grader.write(f"positive/data/secret/{number}.ans", answer)
    grader.write("positive/problem.yaml", "name: positive\n")
    grader.write("positive/.timelimit", "2\n")
    grader.write("positive/submissions/accepted/right.c", RIGHT)
    adds_all = RIGHT.replace("x > 0", "x != 0")
    for person, text in {"kim": SKIPS_ONES, "lee": "\n" + SKIPS_ONES, "oh": adds_all, "yi": RIGHT, "no": "int"}.items():
        grader.write(f"class/{person}/a.c", text)
    flags = ("class", "--problem", "./positive", "--explain", "--budget", "60s")
    document = check_schema(grader.json("batch", *flags, "--feedback", "out", "--hide-secret", expect=0), "batch")
    groups = [
        (group["input"], [(member["participant"], member["suspects"][0]["line"]) for member in group["members"]])
        for group in document["failure_groups"]
    ]
    assert groups == [("1\n1\n", [("kim", 7), ("lee", 8)]), ("1\n-1\n", [("oh", 7)])]
    feedback = (grader.home / "out/lee.txt").read_text()
    assert "Input:\n  1\n  1\n" in feedback and "Line 8 of a.c is the likeliest cause" in feedback
    assert "secret/" not in feedback and ">= 1" not in feedback and "x > 0" not in feedback
    assert len(grader.json("export")["results"]) == 5
    assert "2 people fail problem positive on this input" in grader.run("batch", *flags, expect=0).stdout

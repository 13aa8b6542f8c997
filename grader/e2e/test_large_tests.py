"""A testcase-ac problem gets large tests from its validator, and never one that a correct solution could fail."""

from pathlib import Path

import pytest
from packages import c_program, first_failure, write_files

TESTLIB = (Path(__file__).parent / "testdata" / "small_testlib.h").read_text()
READ_LIST = """// The capacity of the list.
int n = inf.readInt(1, 50000, "N"); inf.readEoln();
std::set<int> seen;
for (int i = 0; i < n; ++i) { if (i > 0) inf.readSpace(); seen.insert(inf.readInt(1, 1000000, "a")); }
inf.readEoln();
"""
COUNT_WORDS = 'long n = 0, bytes = 0; char word[200]; while (scanf("%199s", word) == 1) ++n, bytes += strlen(word);'
PRINT_COUNT = c_program(COUNT_WORDS + 'printf("%ld\\n", n);')


def collection_problem(grader, reading, sample, correct=PRINT_COUNT, **more):
    validator = f"""#include "testlib.h"
#include <numeric>
#include <set>
int main(int argc, char** argv) {{ registerValidation(argc, argv);
{reading}
inf.readEof(); }}"""
    files = {
        "metadata.yaml": "timeLimitMs: 2000\nmemoryLimitMb: 256\n",
        "testlib.h": TESTLIB,
        "validator.cpp": validator,
    }
    others = {f"{name}.c": source for name, source in more.items()}
    return write_files(grader, "problem", files | {"sample_1.in": sample, "correct_a.c": correct, **others})


def large_tests(report):
    return [test["name"] for test in report["tests"] if test["name"].startswith("large/")]


def test_a_program_that_only_handles_small_inputs_fails(cold_grader):
    grader = cold_grader  # Its cache is listed below, so no other test may write there.
    problem = collection_problem(grader, READ_LIST + "ensuref(seen.size() == n);", "2\n1 2\n")
    small = grader.write("small.c", c_program(COUNT_WORDS + 'printf("%ld\\n", n < 50001 ? n : 0);'))
    disputed = grader.judge(problem, small, expect=0)
    assert "large/random" in disputed["warnings"][0] and "expected 50001, got 0" in disputed["warnings"][0]
    grader.write("problem/correct_b.c", PRINT_COUNT + "// A second opinion.\n")
    report = grader.judge(problem, small, expect=1)
    assert first_failure(report)["name"] == "large/random" and report["total"] == len(report["tests"]) > 1
    assert "N = 50000 of at most 50000" in report["warnings"][-1]
    assert grader.judge(problem, grader.write("right.c", PRINT_COUNT))["verdict"] == "AC"
    verified = grader.json("verify", problem, expect=0)["problems"][0]
    assert verified["total"] == len(verified["solutions"][0]["tests"]) == report["total"]
    grown = sorted(grader.cache.rglob("large-tests-*"))
    grader.write("mine/1.in", "3\n7 8 9\n")
    with_own = grader.judge(problem, "right.c", "--tests", "mine", expect=0)
    assert with_own["total"] == report["total"] + 1 and with_own["warnings"][-1] == report["warnings"][-1]
    assert sorted(grader.cache.rglob("large-tests-*")) == grown, "the user's tests grow nothing anew"
    grader.write("problem/correct_b.c", small.read_text())
    assert grader.judge(problem, small)["verdict"] == "AC", "a new correct solution has its say"
    (problem / "correct_b.c").unlink()
    without = grader.judge(problem, small, "--no-large-tests", expect=0)
    assert without["total"] == 1 and "may still be wrong or too slow" in without["warnings"][-1]


TREE = """int n = inf.readInt(2, 20000, "N"); inf.readEoln();
std::vector<int> up(n + 1); std::iota(up.begin(), up.end(), 0);
auto root = [&](int v) { while (up[v] != v) v = up[v] = up[up[v]]; return v; };
for (int i = 1; i < n; ++i) {
    int a = inf.readInt(1, n, "a"); inf.readSpace(); int b = inf.readInt(1, n, "b"); inf.readEoln();
    up[root(a)] = root(b);
}
for (int v = 1; v <= n; ++v) ensuref(root(v) == root(1));"""
# The walk would never end on a graph with a cycle, were it not for the rule inside it.
WALKED_TREE = """int n = inf.readInt(2, 20000, "N"); inf.readEoln();
std::vector<std::vector<int>> next(n + 1);
for (int i = 1; i < n; ++i) {
    int a = inf.readInt(1, n, "a"); inf.readSpace(); int b = inf.readInt(1, n, "b"); inf.readEoln();
    next[a].push_back(b); next[b].push_back(a);
}
std::vector<int> up(n + 1), order;
for (int root = 1; root <= n; ++root) {
    if (up[root] != 0) continue;
    ensuref(root == 1);
    up[root] = -1;
    for (order = {root}; !order.empty();) {
        int v = order.back(); order.pop_back();
        for (int w : next[v]) if (w != up[v]) { ensuref(up[w] == 0); up[w] = v; order.push_back(w); }
    }
}"""
TEXT = 'std::string s = inf.readToken("[ab]+", "S"); inf.readEoln(); ensuref(s.size() <= 150 && s.size() != 30);'
OPEN_COUNT = """// The statement gives no upper bound.
int t = inf.readInt(1, 90000, "count"); inf.readEoln();
while (t--) { inf.readInt(1, 9, "x"); inf.readEoln(); }"""

# Three rules at once: ordered pairs, a sum over two columns, and commands that only an example shows.
RULES = """int n = inf.readInt(1, 30000, "N"); inf.readEoln();
long sum = 0;
for (int i = 0; i < n; ++i) {
    int a = inf.readInt(1, n + 1, "a"); inf.readSpace(); int b = inf.readInt(1, n + 1, "b"); inf.readSpace();
    sum += inf.readInt(0, 1000000, "x"); inf.readSpace(); sum += inf.readInt(0, 1000000, "y"); inf.readEoln();
    ensuref(a < b);
    std::string command = inf.readLine("[^]+", "command");
    ensuref(command == "go left" || command == "stop");
}
ensuref(sum <= 1000000);"""


@pytest.mark.parametrize(
    ("reading", "sample", "words"),
    [
        (TREE, "2\n1 2\n", "N = 20000 of at most 20000"),
        (WALKED_TREE, "2\n1 2\n", "N = 20000 of at most 20000"),
        (TEXT, "ab\n", "the length of S = 150 of at most 150"),
        (OPEN_COUNT, "1\n1\n", "the largest is 23 B"),
        (RULES, "2\n1 2 3 4\ngo left\n1 3 0 0\nstop\n", "N = 30000 of at most 30000"),
    ],
    ids=["tree", "walked-tree", "text", "open-count", "rules"],
)
def test_inputs_grow_to_the_bounds_that_the_statement_gives(grader, reading, sample, words):
    report = grader.judge(collection_problem(grader, reading, sample), grader.write("a.c", PRINT_COUNT), expect=0)
    assert words in report["warnings"][-1] and "large/random" in large_tests(report)


@pytest.mark.parametrize(
    "solutions",
    [
        {"correct_b": c_program(COUNT_WORDS + 'printf("%ld\\n", n % 1000);')},
        {"correct": c_program(COUNT_WORDS + 'printf("%ld\\n", n * n * n);')},
        {"correct": "#include <time.h>\n" + c_program(COUNT_WORDS + 'while (n > 9 && clock() < 600000); puts("1");')},
        {"correct": c_program(COUNT_WORDS + 'int m = n; printf("%d\\n", m * m * m);')},
    ],
    ids=["disagreement", "wide-answer", "slow-reference", "overflow"],
)
def test_an_input_in_doubt_is_no_test(grader, solutions):
    problem = collection_problem(grader, READ_LIST, "2\n1 2\n", **solutions)
    report = grader.judge(problem, problem / "correct_a.c", expect=0)
    assert not large_tests(report) and "none grown" in report["warnings"][-1]


def test_a_smaller_input_stands_in_for_one_in_doubt(grader):
    correct = c_program(COUNT_WORDS + 'printf("%ld\\n", n * n);')
    problem = collection_problem(grader, READ_LIST, "2\n1 2\n", correct=correct)
    report = grader.judge(problem, problem / "correct_a.c", expect=0)
    assert large_tests(report) == ["large/half"] and "N = 25000 of at most 50000" in report["warnings"][-1]


def test_a_test_whose_empty_text_the_reference_skips_is_left_out(grader):
    reading = """inf.readLine("[a-z]*", "text"); int n = inf.readInt(0, 3, "N"); inf.readEoln();
    for (int i = 0; i < n; ++i) { if (i > 0) inf.readSpace(); inf.readInt(1, 9, "a"); }
    inf.readEoln(); inf.readInt(1, 9, "last"); inf.readEoln();"""
    correct = c_program('char text[99]; scanf("%98s", text); printf("%zu\\n", strlen(text));')
    problem = collection_problem(grader, reading, "ab\n1\n5\n7\n", correct=correct)
    write_files(grader, "problem", {"no_text.in": "\n1\n5\n7\n", "no_items.in": "ab\n0\n\n7\n"})
    report = grader.judge(problem, grader.write("right.py", "print(len(input()))"), expect=0)
    assert [test["name"] for test in report["tests"]][:3] == ["sample_1", "no_items", "large/random"]
    assert report["warnings"][-2].endswith("left out: no_text")


def test_a_problem_with_all_its_answers_needs_no_reference_that_builds(grader):
    problem = collection_problem(grader, READ_LIST, "2\n1 2\n", correct="int main(")
    grader.write("problem/sample_1.out", "3\n")
    report = grader.judge(problem, grader.write("right.c", PRINT_COUNT), expect=0)
    assert "no large tests were made: the reference solution" in report["warnings"][-2]

"""`grader explain`: the cause of a failure and its line, from real sanitizers and runtimes."""

import pytest
from harness import check_schema
from languages_support import environment_for

LANGUAGES = {"py": "python3", "java": "java", "js": "javascript", "rs": "rust", "go": "go", "kt": "kotlin"}
RECURSION = "int down(int n) { volatile char pad[999]; pad[0] = 1;\nreturn down(n + 1) + pad[0]; // here\n}"


def native(body, head=""):
    """A program that has read 7 into n."""
    return f'#include <stdio.h>\n#include <stdlib.h>\n{head}\nint main(void) {{ int n; scanf("%d", &n);\n{body}\n}}\n'


# The file, its text with the faulty line marked "here", the kind, and words of the message.
CASES = [
    (
        "array.c",
        native('static int a[5], b[9];\nprintf("%d", a[n] + b[n]); // here'),
        "index_out_of_range",
        "index 7 in an array of 5",
    ),
    ("heap.c", native("volatile char* a = malloc(5);\na[n] = 1; // here"), "index_out_of_range", "a write outside"),
    ("overflow.c", native('printf("%d", n * 1000000000); // here'), "signed_overflow", "7 * 1000000000"),
    ("divide.c", native('printf("%d", 1000 / (n - 7)); // here'), "division_by_zero", "zero"),
    ("recursion.c", native("return down(n);", RECURSION), "stack_overflow", "recursion"),
    (
        "noisy.c",
        native(
            'for (int i = 0; i < 300; i++) fprintf(stderr, "%999d\\n", i);\nassert(n < 7); // here',
            "#include <assert.h>",
        ),
        "assertion_failed",
        "n < 7",
    ),
    ("exit.c", native("return n;"), "exit_code", "code 7"),
    (
        "vector.cpp",
        native('std::vector<int> a(5);\nprintf("%d", a[n]); // here', "#include <vector>"),
        "index_out_of_range",
        "size",
    ),
    ("throw.cpp", native("if (n) throw n; // here"), "uncaught_exception", "int"),
    ("list.py", "def last(a):\n    return a[7]  # here\nlast([1])\n", "index_out_of_range", "IndexError"),
    ("나의 풀이.py", "# 풀이\r\nint('x')  # here\r\n", "uncaught_exception", "ValueError"),
    ("deep.py", "def f():\n    f()  # here\nf()\n", "stack_overflow", "RecursionError"),
    (
        "renamed.java",
        "public class Main { public static void main(String[] a) {\njava.util.Arrays.asList(a).get(7); // here\n} }\n",
        "index_out_of_range",
        "Index 7",
    ),
    ("missing.js", "const a = [];\nconsole.log(a[7].length); // here\n", "null_pointer", "TypeError"),
    (
        "wraps.rs",
        'fn main() { let n = std::env::args().count() as i32;\nprintln!("{}", n + i32::MAX); // here\n}\n',
        "signed_overflow",
        "add",
    ),
    ("divide.go", "package main\nfunc main() { n := 0\nprintln(7 / n) // here\n}\n", "division_by_zero", "divide"),
    ("empty.kt", 'fun main() {\n"x".toInt() // here\n}\n', "uncaught_exception", "NumberFormatException"),
]


def diagnosis_of(grader, name, text):
    grader.write(name, text)
    tests = grader.plain_problem("seven", [("7\n", "right\n")])
    document = check_schema(
        grader.json("explain", "--budget", "100ms", "--memory", "128MiB", tests, name, expect=1), "explanation"
    )
    assert document["notes"] == [note for note in document["notes"] if "--reference" in note]
    return document


@pytest.mark.parametrize("name, text, kind, words", CASES, ids=[ascii(case[0]) for case in CASES])
def test_the_cause_is_named_with_its_line(grader, name, text, kind, words):
    grader.env.update(environment_for(LANGUAGES.get(name.rsplit(".")[-1], "c")))
    diagnosis = diagnosis_of(grader, name, text)["diagnosis"]
    assert diagnosis["kind"] == kind and words in diagnosis["message"]
    marked = [(name, number, line.strip()) for number, line in enumerate(text.splitlines(), 1) if "here" in line]
    assert (diagnosis["file"], diagnosis["line"], diagnosis["source_line"]) == (marked or [(None, None, None)])[0]


def test_an_ordinary_user_gets_a_diagnosis_that_changes_no_verdict(user_grader):
    document = diagnosis_of(user_grader, *CASES[1][:2])
    assert (document["report"]["verdict"], document["counterexample"]["verdict"]) == ("WA", "WA")
    assert document["diagnosis"]["line"] == 6


@pytest.mark.parametrize("product, doubted", [("(n + 9) * 1000000000", True), ("n * 1000000000", False)])
def test_a_fault_that_a_passing_test_has_too_is_doubted(grader, product, doubted):
    grader.write("one.c", native(f'volatile int unused = {product};\nputs("1");'))
    document = grader.json(
        "explain", "--budget", "100ms", grader.plain_problem("same", [("1\n", "1\n"), ("7\n", "7\n")]), "one.c"
    )
    assert document["diagnosis"]["kind"] == "signed_overflow"
    assert any("test 1, which passes" in note for note in document["notes"]) == doubted


def test_the_line_may_be_in_another_file_of_a_folder(grader):
    grader.write("mine/parts/ratio.h", "static int ratio(int n) {\n    return 1000 / (n - 7);\n}\n")
    grader.write("mine/main.c", native('printf("%d", ratio(n));', '#include "parts/ratio.h"'))
    diagnosis = grader.json("explain", "--budget", "100ms", grader.plain_problem("seven", [("7\n", "1\n")]), "mine")[
        "diagnosis"
    ]
    assert (diagnosis["file"], diagnosis["line"]) == ("parts/ratio.h", 2)

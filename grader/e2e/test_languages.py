"""Every language works, under small limits too, on files as people save them."""

import os
import re

import pytest
from languages_support import SUMS, TOOLS, environment_for, judge_files, judge_in, programs, verdict_of

DEEP = programs("deep")  # Far deeper than the runtime's default stack allows.
HOARDING = programs("hoarding")  # Each keeps at most 1 GiB.
REFUSED = programs("refused")  # Each asks for terabytes at once, which the runtime reports in its own words.
LITTERING = programs("littering")  # Each keeps 30 MiB and drops 500 MiB.
MISBEHAVING = programs("misbehaving")  # Given 0 it prints 0, given 1 it crashes, 2 floods and 3 spins for a while.

SAVED_AS = {
    "bom-crlf": lambda text: b"\xef\xbb\xbf" + text.replace("COMMENT", "합").replace("\n", "\r\n").encode(),
    "cp949": lambda text: text.replace("COMMENT", "두 수의 합, 똠").encode("cp949"),
    "latin-1": lambda text: text.replace("COMMENT", "résumé ÿ").encode("latin-1"),
    "utf-16": lambda text: text.replace("COMMENT", "합").replace("\n", "\r\n").encode("utf-16"),
}


def java_main(expression):
    return f"static public void main(String... x) {{ System.out.println({expression}); }}"


@pytest.mark.parametrize("language", TOOLS)
def test_starts_in_128_mib_and_reads_dev_stdin(grader, language):
    report = judge_in(grader, language, *SUMS[language], "--memory", "128MiB")
    assert verdict_of(report) == "AC"
    assert report["submission"]["language"] == language
    assert report["compile"]["toolchain"].startswith(TOOLS[language] + " ")


@pytest.mark.parametrize("isolation", ["namespaces", "landlock"])
@pytest.mark.parametrize("language", TOOLS)
def test_each_verdict_at_each_level(user_grader, language, isolation):
    user_grader.require(isolation)
    environment = environment_for(language)
    if environment and os.geteuid() == 0:
        pytest.skip("this toolchain is root's own")
    problem = user_grader.plain_problem(tests=[("1 2\n", "3\n"), ("2 2\n", "5\n")])
    flags = ["--lang", language, "--isolation", isolation]
    report = user_grader.judge(problem, user_grader.write(*SUMS[language]), *flags, "--time", "10s", env=environment)
    assert [test["verdict"] for test in report["tests"]] == ["AC", "WA"], verdict_of(report)
    if language not in MISBEHAVING:
        return
    name, source = MISBEHAVING[language]
    problem = user_grader.plain_problem("ways", [(f"{way}\n", "0\n") for way in range(4)])
    flags += ["--time", "500ms", "--output-limit", "64KiB", "--all"]
    report = user_grader.judge(problem, user_grader.write(name, source), *flags, env=environment)
    assert [test["verdict"] for test in report["tests"]] == ["AC", "RTE", "OLE", "TLE"], verdict_of(report)


@pytest.mark.parametrize("language", DEEP)
def test_the_stack_is_as_large_as_the_memory_limit(grader, language):
    assert verdict_of(judge_in(grader, language, *DEEP[language], "--memory", "256MiB")) == "AC"


@pytest.mark.parametrize(("language", "program"), [*HOARDING.items(), *REFUSED.items()])
def test_running_out_of_memory_is_mle(grader, language, program):
    assert verdict_of(judge_in(grader, language, *program, "--memory", "128MiB")).startswith("MLE")


@pytest.mark.parametrize("language", LITTERING)
def test_garbage_is_collected_before_the_limit(grader, language):
    assert verdict_of(judge_in(grader, language, *LITTERING[language], "--memory", "128MiB")) == "AC"


def test_java_can_put_most_of_the_limit_in_one_array(grader):
    source = "class A {" + java_main("new int[51_000_000].length / 17_000_000") + "}"
    assert verdict_of(judge_in(grader, "java", "A.java", source, "--memory", "256MiB")) == "AC"


QUICK_TO_COMPILE = [language for language in TOOLS if language not in ("kotlin", "typescript", "haskell")]


@pytest.mark.parametrize("way", SAVED_AS)
@pytest.mark.parametrize("language", QUICK_TO_COMPILE)
def test_sources_as_people_save_them(grader, language, way):
    name, source = SUMS[language]
    assert verdict_of(judge_in(grader, language, name.upper(), SAVED_AS[way](source))) == "AC"


def test_kotlin_from_a_windows_editor(grader):
    assert (
        verdict_of(judge_in(grader, "kotlin", "두 수.KT", SAVED_AS["utf-16"]("package a.b\n" + SUMS["kotlin"][1])))
        == "AC"
    )


@pytest.mark.parametrize("language", [language for language in TOOLS if language != "kotlin"])
def test_awkward_file_names(grader, language):
    name, source = SUMS[language]
    assert verdict_of(judge_in(grader, language, "-1 '합' {main}_test" + name[3:], source)) == "AC"


def test_a_declared_python_encoding_is_honoured(grader):
    for encoding, text in (("cp949", "가나다"), ("shift_jis", "あいう"), ("latin-1", "ééé")):
        source = f"# -*- coding: {encoding} -*-\nprint(len('{text}'))\n".encode(encoding)
        assert verdict_of(judge_files(grader, {"a.py": source})) == "AC"


@pytest.mark.parametrize(
    "source",
    ["print(3)\nexit()\n", "import sys\nprint(3)\nsys.exit(0)\n", "import heapq\nprint(heapq.nsmallest(1, [3])[0])\n"],
)
def test_python_keeps_its_builtins_and_library(grader, source):
    assert verdict_of(judge_files(grader, {"a.py": source})) == "AC"


def test_javascript_may_be_a_module(grader):
    assert verdict_of(judge_in(grader, "javascript", "a.js", "import fs from 'fs';\nfs.writeSync(1, '3');\n")) == "AC"


@pytest.mark.parametrize(
    "source",
    [
        "package boj.silver;\n// public class Wrong\npublic final class 동전 {" + java_main('"가나다".length()') + "}",
        "class Helper { static long big = 1L << 40; int main; }\nclass Solution {" + java_main("3") + "}",
        "class Zed {" + java_main("4") + "}\npublic class Main {" + java_main("3") + "}",
    ],
    ids=["hangul", "not-public", "two-mains"],
)
def test_any_java_class_or_package_name(grader, source):
    assert verdict_of(judge_in(grader, "java", "1103 coin.java", source)) == "AC"


def test_java_without_a_main_method_is_ce(grader):
    report = judge_in(grader, "java", "A.java", "class A { void solve() {} }")
    assert report["verdict"] == "CE"
    assert "main(String[] args)" in report["compile"]["log"]


@pytest.mark.parametrize("language", [language for language in TOOLS if language not in ("kotlin", "pascal")])
def test_diagnostics_name_the_users_file_and_line(grader, language):
    name, source = SUMS[language]
    lines = source.count("\n")
    name = "my_" + name
    report = judge_in(grader, language, name, source + "))\n")
    assert report["verdict"] == "CE"
    assert re.search(rf'{re.escape(name)}([:(]|[":,]* (on )?line ){lines + 1}\b', report["compile"]["log"])


FOLDERS = {
    "c": {
        "a.c": '#include <stdio.h>\n#include "x/b.h"\nint main(void) { printf("%d", b()); }',
        "x/b.h": "int b(void);".encode("utf-16"),
        "x/b.c": "int b(void) { return 3; }",
        "notes.txt": "x",
    },
    "python3": {"solve.py": "import helper\nprint(helper.x)\n", "helper.py": "x = 3\n"},
    "java": {
        "src/p/App.java": "package p; public class App {" + java_main("B.x") + "}",
        "src/p/B.java": "package p; public class B { static int x = 3; }",
    },
    "javascript": {"main.js": "console.log(require('./b.js'));", "b.js": "module.exports = 3;"},
    "go": {"main.go": 'package main\nimport "fmt"\nfunc main() { fmt.Println(x) }', "b.go": "package main\nvar x = 3"},
    "typescript": {"main.ts": "import { x } from './b';\nconsole.log(x);", "b.ts": "export const x = 3;"},
    "csharp": {
        "A.cs": "class A { static void Main() { System.Console.Write(B.X); } }",
        "B.cs": "class B { public const int X = 3; }",
    },
    "lua": {"main.lua": "print((require('b')))", "b.lua": "return 3"},
    "cpp17": {"a.cpp": '#include <cstdio>\nint main() { std::puts("3"); }', "run.sh": "g++ a.cpp && ./a.out"},
    "rust": {"main.rs": 'mod b;\nfn main() { println!("{}", b::X); }', "b.rs": "pub const X: u8 = 3;"},
}


@pytest.mark.parametrize("language", FOLDERS)
def test_a_folder_of_several_files(grader, language):
    assert verdict_of(judge_files(grader, FOLDERS[language], env=environment_for(language))) == "AC"


@pytest.mark.parametrize(
    ("given", "meant"),
    [("c++", "cpp"), ("C++17", "cpp17"), ("Python", "python3"), ("js", "javascript"), ("jav", "java")],
)
def test_another_name_for_a_language_leads_to_its_id(grader, given, meant):
    refusal = grader.refusal("judge", grader.plain_problem(), grader.write(*SUMS["c"]), "--lang", given)
    assert f"did you mean '{meant}'?" in refusal["message"]


def test_a_folder_with_no_clear_program_is_refused(grader):
    problem = grader.plain_problem()
    grader.write("two/a.py", "print(1)")
    grader.write("two/b.py", "print(2)")
    assert grader.refusal("judge", problem, "two")["code"] == "no_entry_point"
    grader.write("two/c.c", "int main;")
    assert "--lang" in grader.refusal("judge", problem, "two")["message"]


@pytest.mark.parametrize(
    ("language", "name", "source"),
    [("typescript", "a.ts", "const x: number = '3';"), ("pascal", "my a.pas", "begin\nwriteln(x) end.")],
)
def test_a_mistake_beyond_syntax_is_ce(grader, language, name, source):
    report = judge_in(grader, language, name, source)
    assert report["verdict"] == "CE" and name + "(" in report["compile"]["log"]

"""The compiler's confinement and limits, the cache, C++ dialects and the hints."""

import os
import subprocess

import pytest
from harness import SUM_IN_C
from languages_support import judge_files, verdict_of, write_settings

THREE = '#include <stdio.h>\nint main(void) { puts("3"); }\n'

# Expands to 10^9 tokens if nothing stops it.
MACRO_BOMB = (
    "#define A0 1+\n" + "".join(f"#define A{n + 1} {f'A{n} ' * 10}\n" for n in range(9)) + "#if A9 1\n#endif\n" + THREE
)


@pytest.mark.parametrize(("setting", "reason"), [("compile_time: 300ms", "time"), ("compile_memory: 64MiB", "memory")])
def test_a_compile_past_its_limit_is_ce_with_the_reason_and_is_not_cached(grader, setting, reason):
    write_settings(grader, f"languages:\n  c:\n    {setting}\n")
    for _ in range(2):
        report = judge_files(grader, {"a.c": MACRO_BOMB})
        assert report["verdict"] == "CE"
        assert reason in report["compile"]["log"].splitlines()[-1]
        assert not report["compile"]["cached"]


def test_the_compiler_has_an_empty_standard_input(grader):
    assert verdict_of(judge_files(grader, {"a.c": '#include "/dev/stdin"\n' + THREE})) == "AC"


def test_the_compiler_cannot_read_answers_or_home(grader):
    for path in (grader.home / "sum/1.ans", grader.write("secret.txt", "3")):
        source = f'#include <stdio.h>\nint main(void) {{ printf("%d",\n#include "{path}"\n); }}\n'
        report = judge_files(grader, {"a.c": source})
        assert report["verdict"] == "CE"
        assert "No such file" in report["compile"]["log"] or "Permission denied" in report["compile"]["log"]


def test_long_diagnostics_are_cut_and_say_so(grader):
    report = judge_files(grader, {"a.c": f"#warning {'x' * 200}\n" * 1000 + "#error\n"})
    assert report["verdict"] == "CE"
    assert len(report["compile"]["log"]) < 40_000
    assert "were cut" in report["compile"]["log"]


def test_the_problems_memory_limit_does_not_bind_the_compiler(grader):
    assert verdict_of(judge_files(grader, {"a.c": THREE + f"// {grader.home}"}, "--memory", "4MiB")) == "AC"


def test_rebuilds_when_the_source_a_header_or_the_flags_change(grader):
    main = f'// {grader.home}\n#include <stdio.h>\n#include "n.h"\nint main(void) {{ printf("%d", N + M); }}\n'
    header = "#ifndef M\n#define M 0\n#endif\n#define N "

    def outcome(main_file, number):
        report = judge_files(grader, {"a.c": main_file, "n.h": header + number})
        return report["verdict"], report["compile"]["cached"]

    assert outcome(main, "3") == ("AC", False)
    assert outcome(main, "3") == ("AC", True)
    assert outcome(main, "2") == ("WA", False)
    assert outcome(main.replace("N + M", "N + 1"), "2") == ("AC", False)
    write_settings(grader, "languages:\n  c:\n    flags: -O2 -DM=1\n")
    assert outcome(main, "2") == ("AC", False)


def test_survives_damaged_cache_entries(cold_grader):
    assert verdict_of(judge_files(cold_grader, {"a.c": SUM_IN_C})) == "AC"
    damaged = [path for path in cold_grader.cache.rglob("*") if path.name in ("program", "record") and path.is_file()]
    assert len(damaged) >= 3
    for path in damaged:
        path.write_bytes(b"damaged")
    assert verdict_of(judge_files(cold_grader, {"a.c": SUM_IN_C})) == "AC"


@pytest.mark.parametrize(
    ("source", "dialect"),
    [
        ('int main() { printf("%d", ONLINE_JUDGE + (__cplusplus == 201703) * 2); }', "cpp17"),
        ('template <class T> concept Any = true;\nint main() { Any auto x = 3; printf("%d", x); }', "cpp20"),
        ('#include <bit>\nint main() { printf("%d", std::popcount(7u)); }', "cpp20"),
        ('struct P { int a, b; };\nint main() { printf("%d", P(1, 3).b); }', "cpp20"),
        ('#include <bit>\nint main() { printf("%d", std::byteswap(3 << 24)); }', "cpp23"),
        (
            "#include <set>\n#include <utility>\nusing namespace std;\nint unreachable = 3;\n"
            'int main() { printf("%d", set<int>().contains(1) + unreachable); }',
            "cpp20",
        ),
    ],
    ids=["plain", "concept", "library", "aggregate", "byteswap", "name-taken-in-23"],
)
def test_a_cpp_file_gets_the_oldest_dialect_that_takes_it(grader, source, dialect):
    report = judge_files(grader, {"a.cpp": f"#include <cstdio>\n{source}\n"})
    assert verdict_of(report) == "AC"
    assert report["submission"]["language"] == dialect
    assert {f"-std=gnu++{dialect[3:]}", "-O2", "-static"} <= set(report["compile"]["command"].split())


def test_a_named_dialect_is_kept(grader):
    report = judge_files(grader, {"a.cpp": "consteval int f() { return 0; }\nint main() {}"}, "--lang", "cpp17")
    assert (report["verdict"], report["submission"]["language"]) == ("CE", "cpp17")


def test_a_mistake_in_a_newer_dialect_gets_that_dialects_messages(grader):
    report = judge_files(grader, {"a.cpp": "consteval int f() { return 0; }\nint main() { return f() + typo; }"})
    assert (report["verdict"], report["submission"]["language"]) == ("CE", "cpp20")
    assert report["compile"]["log"].count("error:") == 1


def test_a_capital_c_extension_is_cpp_or_else_c(grader):
    assert judge_files(grader, {"A.C": "#include <cstdio>\n" + THREE})["submission"]["language"] == "cpp17"
    report = judge_files(grader, {"A.C": "int new;\n" + THREE})
    assert (verdict_of(report), report["submission"]["language"]) == ("AC", "c")


@pytest.mark.parametrize(
    ("name", "source", "verdict", "words"),
    [
        ("a.c", "// \u00a0\nint main(void) {\n\u00a0\u00a0return 0; }", "CE", "Line 3 of a.c has a no-break space"),
        ("a.py", "if 1:\n\u00a0print(3)", "CE", "Line 2 of a.py has a no-break space"),
        ("a.c", "#include <iostream>\nint main() {}", "CE", "C++ but was compiled as C"),
        ("a.c", 'int main(void) { int a; scanf_s("%d", &a); }', "CE", "scanf_s exists only"),
        ("a.cpp", 'int main() { int a; scanf_s("%d", &a); }', "CE", "use scanf"),
        ("a.cpp", '#include "stdafx.h"\nint main() {}', "CE", "Visual Studio"),
        ("a.c", "int f(void) { return 0; }", "CE", "no main function"),
        ("a.c", '#include <stdio.h>\nint main(void) { freopen("input.txt", "r", stdin); }', "WA", "'input.txt'"),
        ("a.py", "print(open('input.txt').read())", "RTE", "standard input"),
        ("a.py", "def f(n): return f(n - 1) if n else 3\nprint(f(5000))", "RTE", "setrecursionlimit"),
        ("a.py", "print 3", "CE", "Python 2"),
    ],
    ids=lambda value: ascii(value)[1:16],
)
def test_a_failure_carries_a_hint(grader, name, source, verdict, words):
    report = judge_files(grader, {name: source})
    assert report["verdict"] == verdict
    assert words in " ".join(report["hints"])


@pytest.mark.parametrize(
    ("name", "source", "hint"),
    [
        ("a.py", 'import sys\nline = input("Enter two numbers: ")\nprint(3)\n', "Line 2 of a.py prints 'Enter two"),
        ("a.c", THREE.replace('puts("3")', 'printf("합 = "); puts("3")'), "Line 2 of a.c prints '합 ='"),
        ("a.py", 'if False:\n    print("Enter:")\nprint(4)\n', ""),
    ],
)
def test_a_prompt_in_the_output_is_pointed_out(grader, name, source, hint):
    report = judge_files(grader, {name: source})
    assert report["verdict"] == "WA"
    assert [text[: len(hint)] for text in report["hints"]] == ([hint] if hint else [])


def test_a_traceback_names_the_users_file(grader):
    report = judge_files(grader, {"coin.py": "print(1 // 0)\n"})
    assert 'File "coin.py", line 1' in report["tests"][0]["detail"]["stderr"]["text"]


def test_code_that_does_not_run_in_a_judge_gets_no_hint(grader):
    opening = 'freopen("input.txt", "r", stdin);'
    source = f"#include <stdio.h>\nint main(void) {{\n// {opening}\n#ifndef ONLINE_JUDGE\n{opening}\n#endif\n}}"
    report = judge_files(grader, {"a.c": source})
    assert (report["verdict"], report.get("hints", [])) == ("WA", [])


@pytest.mark.parametrize(("size", "touched", "verdict"), [("3L << 30", "1", "AC"), ("1L << 43", "1 << 28", "MLE")])
def test_global_arrays_too_large_for_an_ordinary_link(grader, size, touched, verdict):
    source = f"""#include <stdio.h>
volatile char big[{size}];
int main(void) {{ for (long i = 0; i < {touched}; i += 4096) big[i] = 3; printf("%d", big[0]); }}
"""
    assert verdict_of(judge_files(grader, {"a.c": source}, "--memory", "32MiB")).startswith(verdict)


def mounted_disk(grader, options):
    """A folder, and a wrapper that mounts a disk there for one command only."""
    if os.geteuid() != 0 or subprocess.run(["unshare", "--mount", "true"], check=False).returncode != 0:
        pytest.skip("mounting a disk needs root")
    disk = grader.home / "disk"
    disk.mkdir()
    return disk, ["unshare", "--mount", "sh", "-c", f'mount -t tmpfs -o {options} none "$0" && exec "$@"', disk]


@pytest.mark.parametrize(("variable", "isolation"), [("XDG_CACHE_HOME", "namespaces"), ("TMPDIR", "none")])
def test_a_full_disk_is_je_naming_the_path(grader, variable, isolation):
    disk, wrapper = mounted_disk(grader, "size=300k")
    arguments = [grader.plain_problem(), grader.write("a.c", f"{THREE}// {disk}"), "--isolation", isolation]
    done = grader.run("judge", *arguments, env={variable: str(disk)}, wrapper=wrapper, expect=3)
    assert str(disk) in done.stdout + done.stderr


def test_a_cache_whose_disk_fills_evicts_old_programs(grader):
    disk, wrapper = mounted_disk(grader, "size=3m")
    for number in range(10):
        grader.write(f"class/{number}/a.c", f"{THREE}// {number}")
    arguments = ["class", "--problem", grader.plain_problem(tests=[("", "3")]), "-j", 1]
    batch = grader.json("batch", *arguments, env={"XDG_CACHE_HOME": str(disk)}, wrapper=wrapper, expect=0)
    assert batch["summary"]["verdicts"] == {"AC": 10}


def test_a_precompiled_header_with_no_room_is_done_without(grader):
    disk, wrapper = mounted_disk(grader, "size=3m")
    for number in range(7):
        grader.write(f"class/{number}/a.cpp", f"#include <vector>\n{THREE}// {number}")
    arguments = ["class", "--problem", grader.plain_problem(tests=[("", "3")]), "-j", 1]
    batch = grader.json("batch", *arguments, env={"XDG_CACHE_HOME": str(disk)}, wrapper=wrapper, expect=0)
    assert batch["summary"]["verdicts"] == {"AC": 7}


def test_a_temporary_folder_that_runs_no_programs_is_no_obstacle(cold_grader):
    disk, wrapper = mounted_disk(cold_grader, "noexec")
    assert verdict_of(judge_files(cold_grader, {"a.c": THREE}, env={"TMPDIR": str(disk)}, wrapper=wrapper)) == "AC"

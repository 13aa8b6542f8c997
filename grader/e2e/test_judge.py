"""`grader judge`, as its users meet it."""

import json
import os
import pty
import re
import shutil
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness import SOLUTIONS, SUM_IN_C, check_schema

WRONG_FROM_TWENTY = SUM_IN_C.replace("a + b)", "a < 20 ? a + b : -1)")


def outcomes(report):
    return [(test["name"], test["verdict"], test["message"]) for test in report["tests"]]


def test_an_ordinary_user_gets_a_verdict_on_a_bundled_problem(user_grader):
    accepted = next((SOLUTIONS / "1103/accepted").glob("*.c"))
    report = user_grader.judge(user_grader.write("p1103/coin.c", accepted.read_bytes()))
    assert (report["problem"]["id"], report["verdict"], report["score"]) == ("1103", "AC", 100)
    assert report["passed"] == report["total"] == len(report["tests"]) > 100
    assert report["limits"] == {"cpu_ms": 2000, "wall_ms": 5000, "memory_kib": 524288, "output_kib": 8192}
    assert report["cpu_ms"] == max(test["cpu_ms"] for test in report["tests"])


def test_allowances_apply_on_top_of_overrides(grader):
    report = grader.judge("1103", grader.write("a.py", "print(0)"), "--time", "1s", "--memory", "100MiB")
    assert (report["limits"]["cpu_ms"], report["limits"]["memory_kib"]) == (5000, 232 * 1024)


def test_a_report_is_the_same_at_any_number_of_jobs(grader):
    problem = grader.plain_problem(tests=[(f"{a} 1\n", f"{a + 1}\n") for a in [*range(22), 3, 30]])
    source = grader.write("wrong.c", WRONG_FROM_TWENTY)
    reports = [grader.judge(problem, source, "-j", jobs) for jobs in (1, 2, 7)]
    assert outcomes(reports[0]) == outcomes(reports[1]) == outcomes(reports[2])
    assert [test["verdict"] for test in reports[2]["tests"]] == ["AC"] * 20 + ["WA"] + ["SKIPPED"] * 3
    assert reports[2]["tests"][20]["message"] == "line 1: expected 21, got -1"

    everything = grader.judge(problem, source, "--all", "-j", 3)
    assert [test["verdict"] for test in everything["tests"][20:]] == ["WA", "WA", "AC", "WA"]
    assert (everything["verdict"], everything["score"], everything["passed"]) == ("WA", 0, 21)


def test_a_native_executable_needs_no_compiler(grader):
    subprocess.run(["gcc", "-w", grader.write("sum.c", SUM_IN_C), "-o", grader.home / "a.out"], check=True)
    report = grader.judge(grader.plain_problem(), "a.out")
    assert (report["verdict"], report["compile"], report["submission"]["language"]) == ("AC", None, "binary")


def test_a_compile_error_skips_every_test(grader):
    report = grader.judge(grader.plain_problem(), grader.write("bad.c", "int main( {"))
    assert report["verdict"] == "CE" and "bad.c:1" in report["compile"]["log"]
    assert {test["verdict"] for test in report["tests"]} == {"SKIPPED"}


def test_a_failure_is_shown_with_its_input_and_the_next_step(grader):
    grader.plain_problem()
    grader.write("my wrong.c", WRONG_FROM_TWENTY)
    text = grader.run("judge", "./sum", "my wrong.c", "--time=1s", "-j1", "--ignore-case", expect=1).stdout
    assert re.search(r"(?s)^WA .*1 of 2 tests.*expected 42, got -1.*Input:\n  20 22\n", text)
    assert text.endswith("grader explain --time 1s --ignore-case ./sum 'my wrong.c'\n")
    assert "\x1b" not in text


def test_any_bytes_make_valid_json_and_harmless_text(grader):
    source = (
        r"#include <stdio.h>" + "\n" + r'int main(void) { fputs("\xff\x1b[2J", stdout); fputs("\x1b]0;\x9b", stderr); }'
    )
    arguments = [grader.plain_problem(), grader.write(os.fsdecode(b"\xff\x1b[31m.c"), source)]
    assert grader.judge(*arguments)["tests"][0]["detail"]["output"]["text"] == "\ufffd\x1b[2J"
    text = grader.run("judge", *arguments, expect=1).stdout
    assert r"\xff\x1b[2J" in text and "\x1b" not in text


def run_at_terminal(grader, *args, env=None):
    ours, theirs = pty.openpty()
    with grader.start(*args, stdout=theirs, stderr=theirs, env=env):
        os.close(theirs)
        screen = b""
        try:
            while piece := os.read(ours, 4096):
                screen += piece
        except OSError:
            os.close(ours)
    return screen.decode()


def test_progress_and_colour_need_a_terminal(cold_grader):
    arguments = ["judge", cold_grader.plain_problem(), cold_grader.write("sum.c", SUM_IN_C)]
    screen = run_at_terminal(cold_grader, *arguments)
    assert re.search(r"(?s)Preparing the tests.*Compiling.*Running the tests.*\x1b\[1;32mAC", screen)
    assert "\x1b" not in run_at_terminal(cold_grader, *arguments, env={"NO_COLOR": "1"})
    assert cold_grader.run(*arguments, expect=0).stderr == ""


READS_BYTES = '#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) printf("%d\\n", c); }'
CLEAN = "1 가\n2\n"


@pytest.mark.parametrize(
    ("save", "warns"),
    [
        (lambda text: text.replace("\n", "\r\n").encode(), True),
        (lambda text: text.encode("utf-8-sig"), True),
        (lambda text: text.replace("\n", "\r\n").encode("utf-16"), True),
        (lambda text: ("\ufeff" + text).encode("utf-16-be"), True),
        (lambda text: text.encode("utf-16-le"), True),
        (lambda text: text.rstrip().encode(), False),
    ],
    ids=["crlf", "bom", "utf16", "utf16be", "utf16-without-bom", "no-final-newline"],
)
def test_data_as_people_save_it_is_read_as_clean_data(cold_grader, save, warns):
    answer = "".join(f"{byte}\n" for byte in CLEAN.encode())
    problem = cold_grader.plain_problem(tests=[(save(CLEAN), save(answer))])
    report = cold_grader.judge(problem, cold_grader.write("bytes.c", READS_BYTES))
    assert report["verdict"] == "AC" and len(report["warnings"]) == warns
    assert (problem / "1.in").read_bytes() == save(CLEAN)


@pytest.mark.parametrize("name", ["two words", "한글\u2005", 'it\'s "so" $x', "-dash", "[a,b]"])
def test_any_path_will_do(grader, name):
    grader.plain_problem(name)
    grader.write(f"{name}.c", SUM_IN_C)
    grader.env["XDG_CACHE_HOME"] = str(grader.home / f"{name} cache")
    assert grader.judge("--", name, f"{name}.c")["verdict"] == "AC"


@pytest.mark.parametrize(
    ("arguments", "code", "named"),
    [
        (["1130", "sum.c"], "unknown_problem", "1103"),
        (["sum.c"], "unknown_problem", "sum.c"),
        (["1103"], "usage", "file"),
        (["1103", "missing.c"], "file_not_found", "missing.c"),
        (["1103", "empty.c"], "empty_source", "empty.c"),
        (["1103", "huge.c"], "file_too_large", "2 MiB"),
        (["1103", "notes.xyz"], "unknown_language", "xyz"),
        (["1103", "sum.c", "--lang", "cobol"], "unknown_language", "cobol"),
        (["1103", "sum.c", "-j", "0"], "usage", "--jobs"),
        (["1103", "sum.c", "--frobnicate"], "usage", "--frobnicate"),
        (["--tiem", "1s", "1103", "sum.c"], "usage", "no flag '--tiem'; did you mean '--time'"),
        (["1103", "sum.c", "--language=c"], "usage", "did you mean '--lang'"),
        (["1103", "sum.c", "empty.c"], "usage", "'empty.c' is one argument too many"),
        (["sum.c", "1103"], "usage", "'1103' goes before"),
        *(
            (["1103", "sum.c", f"--time={bad}"], "bad_limit", "--time")
            for bad in ("0", "-1s", "nan", "9" * 30, "2 days")
        ),
        *((["1103", "sum.c", f"--memory={bad}"], "bad_limit", "--memory") for bad in ("0", "-5MiB", "9" * 30 + "GiB")),
    ],
)
def test_bad_input_gets_one_clear_line(grader, arguments, code, named):
    for name, content in {
        "sum.c": SUM_IN_C,
        "empty.c": "\ufeff\r\n",
        "huge.c": "x" * (3 << 20),
        "notes.xyz": "x",
    }.items():
        grader.write(name, content)
    done = grader.run("judge", "--json", *arguments, expect=2)
    error = check_schema(json.loads(done.stdout), "error")["error"]
    assert error["code"] == code and named in error["message"]
    assert done.stderr == f"grader: {error['message']}\n"


def test_help_version_and_a_mistyped_command(grader):
    assert re.fullmatch(r"grader \d+\.\d+\.\d+\n", grader.run("--version", expect=0).stdout)
    commands = re.findall(r"^  (\w+) ", grader.run("--help", expect=0).stdout.split("Commands:")[1], re.MULTILINE)
    assert {"judge", "verify", "problems", "show"} <= set(commands)
    for command in commands:
        text = grader.run(command, "--help", expect=0).stdout
        assert "--json" in text and text.count("Examples:") <= 1
        assert grader.run("help", command, expect=0).stdout == text
    assert "'judge'" in grader.refusal("jugde")["message"]


def test_a_problem_may_have_the_name_of_a_command(grader):
    grader.plain_problem("copy")
    assert grader.judge("copy", grader.write("sum.c", SUM_IN_C))["verdict"] == "AC"
    assert "debug" in grader.run("-v", "judge", "copy", "sum.c", expect=0).stderr


def generated_problem(grader, **programs):
    grader.write(
        "made/problem.yaml", "problem_format_version: 2025-09\nname: Made\nlimits: {time_limit: 1, output: 1}\n"
    )
    plan = "solution: /submissions/accepted/sum.c\ndata:\n  secret:\n    data:\n      one: make.c\n"
    grader.write("made/generators/generators.yaml", plan)
    grader.write("made/generators/make.c", programs.get("make", '#include <stdio.h>\nint main(void) { puts("1 2"); }'))
    grader.write("made/input_validators/valid.c", programs.get("valid", "int main(void) { return 42; }"))
    grader.write("made/submissions/accepted/sum.c", programs.get("sum", SUM_IN_C))
    return grader.home / "made"


@pytest.mark.parametrize("program", ["make", "valid", "sum"])
@pytest.mark.parametrize("broken", ["int main(void) { return 1; }", "int main( {"], ids=["fails", "does-not-compile"])
def test_a_failing_package_program_is_a_judge_error_that_is_not_cached(cold_grader, program, broken):
    source = cold_grader.write("mine.c", SUM_IN_C)
    report = cold_grader.judge(generated_problem(cold_grader, **{program: broken}), source)
    assert report["verdict"] == "JE" and f"{program}.c" in report["message"]
    assert not list(cold_grader.cache.glob("grader/*/tests*"))
    assert cold_grader.judge(generated_problem(cold_grader), source)["verdict"] == "AC"


def test_an_answer_over_the_stated_output_limit_is_the_problems_fault(grader):
    flood = '#include <stdio.h>\nint main(void) { for (int i = 0; i < 600000; i++) puts("1"); }'
    report = grader.judge(generated_problem(grader, sum=flood), grader.write("flood.c", flood))
    assert report["verdict"] == "JE" and "output limit" in report["message"]


def test_changed_tests_are_noticed_at_once(cold_grader):
    source = cold_grader.write("sum.c", SUM_IN_C)
    first = cold_grader.judge(cold_grader.plain_problem(tests=[("1 2\r\n", "3\r\n")]), source)
    second = cold_grader.judge(cold_grader.plain_problem(tests=[("1 2\r\n", "4\r\n")]), source)
    assert (first["verdict"], second["verdict"]) == ("AC", "WA")
    assert first["problem"]["digest"] != second["problem"]["digest"] and second["compile"]["cached"]


def test_commands_share_one_empty_cache(cold_grader):
    arguments = [generated_problem(cold_grader), cold_grader.write("mine.c", SUM_IN_C)]
    with ThreadPoolExecutor(6) as pool:
        reports = list(pool.map(lambda _: cold_grader.judge(*arguments), range(6)))
    assert {report["verdict"] for report in reports} == {"AC"}


def test_a_damaged_cache_is_rebuilt(cold_grader):
    arguments = [generated_problem(cold_grader), cold_grader.write("mine.c", SUM_IN_C)]
    cold_grader.judge(*arguments)
    for file in cold_grader.cache.rglob("files/*"):
        if file.is_file():
            file.write_bytes(b"7" * file.stat().st_size)
    assert cold_grader.judge(*arguments)["verdict"] == "AC"


def test_deleting_the_cache_in_mid_run_changes_no_verdict(cold_grader):
    problem = cold_grader.plain_problem(tests=[("1 2\r\n", "3\r\n")] * 20)
    source = cold_grader.write("slow.py", "import time\ntime.sleep(0.03)\nprint(3)")
    assert cold_grader.judge(problem, source)["verdict"] == "AC"
    deletion = threading.Timer(0.3, shutil.rmtree, [cold_grader.cache, True])
    deletion.start()
    report = cold_grader.judge(problem, source, "-j", 1)
    deletion.join()
    assert report["verdict"] == "AC"


def test_an_unwritable_cache_is_named(user_grader):
    blocked = user_grader.write("file", "") / "cache"
    arguments = [user_grader.plain_problem(), user_grader.write("sum.c", SUM_IN_C)]
    report = user_grader.judge(*arguments, env={"XDG_CACHE_HOME": str(blocked)})
    assert report["verdict"] == "JE" and str(blocked) in report["message"]


def test_the_report_can_go_to_a_file(grader):
    arguments = [grader.plain_problem(), grader.write("sum.c", SUM_IN_C)]
    assert grader.run("judge", *arguments, "-o", "report.json", expect=0).stdout.startswith("AC")
    assert check_schema(json.loads((grader.home / "report.json").read_text()), "report")["verdict"] == "AC"
    assert "<testsuites" in grader.run("judge", *arguments, "--format", "junit", expect=0).stdout
    assert grader.refusal("judge", *arguments, "-o", "missing/report.json")["code"] == "unwritable_output"


def test_watch_judges_each_save(grader):
    source = grader.write("sum.c", "")
    with grader.start("judge", "--watch", "--format", "jsonl", grader.plain_problem(), source) as process:
        try:
            assert "is empty" in process.stderr.readline()
            grader.write("sum.c", WRONG_FROM_TWENTY)
            assert json.loads(process.stdout.readline())["verdict"] == "WA"
            source.unlink()
            grader.write("sum.c", SUM_IN_C)
            assert json.loads(process.stdout.readline())["verdict"] == "AC"
        finally:
            process.terminate()
    assert process.returncode == 130


def test_the_cache_can_be_shown_and_cleared(cold_grader):
    cold_grader.judge(cold_grader.plain_problem(), cold_grader.write("sum.c", SUM_IN_C))
    full = check_schema(cold_grader.json("cache"), "cache")
    cleared = cold_grader.json("cache", "--clear")
    assert full["entries"] > 0 and (cleared["entries"], cleared["freed_kib"]) == (0, full["size_kib"])
    assert not cold_grader.judge("./sum", "sum.c")["compile"]["cached"]

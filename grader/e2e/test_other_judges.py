"""Hydro's and DMOJ's problems, and the flags that stand in for the settings of other judges."""

import shutil
import zipfile

import pytest
from harness import SUM_IN_C, check_schema
from packages import c_program, judge_c, write_files

# Accepts the answer or its negative; gives `points` for 0.
CHECKER = c_program("""long got = number_in(argv[2]);
if (got == 0) return fputs("points POINTS", stderr), 7;
return labs(got) != number_in(argv[3]);""")
NEGATIVE_SUM = 'long a, b; scanf("%ld %ld", &a, &b); printf("%ld\\n", -a - b);'


def test_a_hydro_export_has_its_limits_checker_and_statement(grader):
    grader.plain_problem("P1/testdata")
    files = {
        "problem.yaml": "pid: P1\ntitle: 和\n",
        "problem_zh.md": "求和",
        "testdata/config.yaml": "time: 3s\nmemory: 128m\nchecker_type: testlib\nchecker: chk.c\n",
        "testdata/chk.c": CHECKER.replace("POINTS", "0.5"),
    }
    folder = write_files(grader, "P1", files)
    shutil.make_archive(grader.home / "export", "zip", grader.home, "P1")
    report = judge_c(grader, "./export.zip", NEGATIVE_SUM)
    assert (report["verdict"], report["score"], report["warnings"]) == ("AC", 100, [])
    assert (report["limits"]["cpu_ms"], report["limits"]["memory_kib"]) == (3000, 128 * 1024)
    assert judge_c(grader, "./P1", 'puts("0");')["score"] == 50
    listed = check_schema(grader.json("problems", "--problems", folder), "problems")["problems"][0]
    assert (listed["id"], listed["name"], listed["format"]) == ("P1", "和", "hydro")
    assert "求和" in grader.run("show", "--problems", folder, "P1", expect=0).stdout


def test_a_dmoj_archive_gives_batches_by_its_names(grader):
    checker = "checker: {name: bridged, args: {files: chk.c, lang: C, type: testlib}}\n"
    init = "archive: data.zip\ntest_cases: {case_points: [30, 70]}\n" + checker
    folder = write_files(grader, "sum", {"init.yml": init, "chk.c": CHECKER.replace("POINTS", "5")})
    with zipfile.ZipFile(folder / "data.zip", "w") as archive:
        for name, a in {"1.1": 1, "1.2": 2, "2.1": 3, "2.2": 200}.items():
            archive.writestr(f"data/sum.{name}.in", f"{a} 1\r\n")
            archive.writestr(f"data/sum.{name}.out", f"{a + 1}\r\n")
    shutil.make_archive(grader.home / "whole", "zip", folder)
    small = grader.write("small.c", SUM_IN_C.replace("a + b", "(a + b) % 100"))
    for problem in ("./sum", "./whole.zip"):
        report = grader.judge(problem, small, expect=1)
        assert [(group["name"], group["score"]) for group in report["groups"]] == [("batch 1", 30), ("batch 2", 0)]
    assert judge_c(grader, "./sum", 'puts("0");')["score"] == 10
    assert "--time" in grader.run("show", "./sum", expect=0).stdout


def test_a_checker_in_a_plain_folder_is_refused_until_it_is_given(grader):
    grader.plain_problem()
    checker = grader.write("sum/chk.c", CHECKER)
    error = grader.refusal("judge", "./sum", grader.write("sum.c", SUM_IN_C))
    assert error["code"] == "unsupported_problem" and "--checker" in error["message"]
    assert judge_c(grader, "./sum", NEGATIVE_SUM, "--checker", checker)["verdict"] == "AC"
    assert judge_c(grader, "./sum", NEGATIVE_SUM, "--case-sensitive")["verdict"] == "WA"


@pytest.mark.parametrize(
    "flags",
    [
        ["--input-file", "../a"],
        ["--output-file", ""],
        ["--input-file", "a", "--output-file", "a"],
        ["--checker", "sum.c", "--tolerance", "1"],
    ],
)
def test_unusable_flags_are_refused(grader, flags):
    error = grader.refusal("judge", grader.plain_problem(), grader.write("sum.c", SUM_IN_C), *flags)
    assert error["code"] == "usage" and flags[0] in error["message"]

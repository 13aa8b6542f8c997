"""Problems in each format, judged from their folders and archives; and problems, show and new."""

import shutil
import zipfile

import pytest
from harness import SUM_IN_C, check_schema
from packages import icpc_package, write_files

SMALL_SUMS_IN_C = SUM_IN_C.replace("a + b", "(a + b) % 100")
PAIR_GENERATOR = '#include <stdio.h>\nint main(int n, char** v) { printf("%s 95\\n", v[1]); }\n'


@pytest.fixture
def solutions(grader):
    grader.write("right.c", SUM_IN_C)
    grader.write("small.c", SMALL_SUMS_IN_C)


def two_groups(problem_yaml, settings):
    files = {"problem.yaml": problem_yaml, "submissions/accepted/sum.c": SUM_IN_C, **settings}
    for name, a in {"sample/1": 1, "secret/easy/1": 2, "secret/hard/1": 200, "secret/hard/2": 3}.items():
        files |= {f"data/{name}.in": f"{a} 1\n", f"data/{name}.ans": f"{a + 1}\n"}
    return files


LEGACY = two_groups(
    "name: Sums\ntype: scoring\n",
    {
        "data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample\n",
        "data/secret/testdata.yaml": "grader_flags: accept_if_any_accepted\n",
        "data/secret/easy/testdata.yaml": "on_reject: break\ngrader_flags: min\naccept_score: 30\n",
        "data/secret/hard/testdata.yaml": "on_reject: break\ngrader_flags: min\naccept_score: 70\n",
    },
)
CURRENT = two_groups(
    "problem_format_version: 2025-09\nname: Sums\ntype: scoring\nlimits: {time_limit: 1}\n",
    {"data/secret/easy/test_group.yaml": "max_score: 30\n", "data/secret/hard/test_group.yaml": "max_score: 70\n"},
)


@pytest.mark.parametrize(("files", "verdict"), [(LEGACY, "AC"), (CURRENT, "WA")])
def test_subtasks_score_by_their_format(grader, solutions, files, verdict):
    write_files(grader, "sums", files)
    assert grader.judge("./sums", "right.c", expect=0)["score"] == 100
    for flags in ([], ["--all"], ["-j1"]):
        report = grader.judge("./sums", "small.c", *flags, expect=1)
        assert (report["verdict"], report["score"], report["max_score"]) == (verdict, 30, 100)
        assert {"name": "secret/hard", "verdict": "WA", "score": 0, "max_score": 70} in report["groups"]
        assert report["tests"][-1]["verdict"] == ("AC" if "--all" in flags else "SKIPPED")
    assert any("no time limit" in warning for warning in report["warnings"]) == (files is LEGACY)


def test_a_custom_grader_gives_the_score(grader, solutions):
    doubling = (
        "#include <stdio.h>\nint main(void) { char v[9]; double s, t = 0;\n"
        'while (scanf("%8s %lf", v, &s) == 2) t += s; printf("AC %g\\n", 2 * t); }\n'
    )
    custom = {".timelimit": "1", "graders/double.c": doubling}
    custom["data/secret/testdata.yaml"] = "grading: custom\nrange: 0 200\n"
    for group in ("easy", "hard"):
        name = f"data/secret/{group}/testdata.yaml"
        custom[name] = LEGACY[name] + "grading: default\nrange: 0 70\n"
    write_files(grader, "sums", LEGACY | custom)
    report = grader.judge("./sums", "small.c", expect=1)
    assert (report["score"], report["max_score"]) == (60, 200)


def test_the_limit_on_code_leaves_out_included_files(grader):
    package = icpc_package(grader, {"include/c/long.h": "\n" * 2000}, limits="time_limit: 1, code: 1")
    assert grader.judge(package, grader.write("fits.c", SUM_IN_C.ljust(1024)))["verdict"] == "AC"
    report = grader.judge(package, grader.write("long.c", SUM_IN_C.ljust(1025)))
    assert report["verdict"] == "CE" and "1025 bytes, over the problem's limit of 1 KiB" in report["compile"]["log"]


@pytest.mark.parametrize("limit", ["compilation_time: 0.001", "compilation_memory: 2"])
def test_a_limit_on_compiling_holds_for_its_problem_alone(grader, limit):
    source = grader.write("sum.cpp", "#include <iostream>\n" + SUM_IN_C)
    usual = icpc_package(grader, {}, name="usual")
    strict = icpc_package(grader, {}, limits=f"time_limit: 1, {limit}")
    assert [grader.judge(package, source)["verdict"] for package in (usual, strict, usual)] == ["AC", "CE", "AC"]


@pytest.mark.parametrize("inner", [".", "sums"])
def test_an_archive_judges_as_its_folder_does(grader, solutions, inner):
    folder = write_files(grader, "sums", CURRENT)
    archive = grader.home / "shelf" / "packed"
    shutil.make_archive(archive, "zip", folder if inner == "." else folder.parent, inner)
    from_folder = grader.judge("./sums", "small.c")
    for problem in (["shelf/packed.zip"], ["--problems", "shelf", "packed"]):
        report = grader.judge(*problem, "small.c")
        assert report["problem"] == {**from_folder["problem"], "id": "packed"}
        assert report["groups"] == from_folder["groups"]


def test_each_archive_that_is_listed_is_found_by_its_id(grader):
    shelf = grader.home / "shelf"
    for kind, name in (("xztar", "a.txz"), ("bztar", "b.tbz2"), ("zip", "c.ZIP")):
        shutil.move(shutil.make_archive(shelf / "new", kind, grader.plain_problem()), shelf / name)
        assert grader.json("show", "--problems", shelf, name[0], expect=0)["id"] == name[0]


def test_faults_in_an_archive_are_named_by_its_path(grader):
    with zipfile.ZipFile(grader.home / "bad.zip", "w") as archive:
        archive.writestr("problem.yaml", "name: a\nlimits: 3\n")
    assert grader.refusal("show", "bad.zip")["message"].startswith("bad.zip/problem.yaml:2: limits must be a map")
    with zipfile.ZipFile(grader.home / "bad.zip", "w") as archive:
        archive.writestr("../escaped.in", "1")
    assert "escaped.in" in grader.refusal("show", "bad.zip")["message"]


def test_an_oversized_archive_is_refused_before_it_is_unpacked(cold_grader):
    with zipfile.ZipFile(cold_grader.home / "huge.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number in range(3):
            archive.writestr(f"{number}.in", "0" * 1000)
        for entry in archive.infolist():
            entry.file_size = 400 << 20
        for entry in archive.infolist():
            archive.fp.seek(entry.header_offset)
            archive.fp.write(entry.FileHeader())
    assert cold_grader.refusal("show", "huge.zip")["code"] == "archive_too_large"
    assert not list(cold_grader.cache.rglob("*.in"))


def test_a_polygon_package_without_its_generated_tests(grader, solutions):
    checker = (
        '#include <stdio.h>\nint main(int n, char** v) { long o = -1, a; fscanf(fopen(v[2], "r"), "%ld", &o);\n'
        'fscanf(fopen(v[3], "r"), "%ld", &a); fputs(o == a ? "ok" : "wrong answer sum", stderr); return o != a; }\n'
    )
    xml = """<problem><judging><testset name="tests"><time-limit>1000</time-limit>
        <memory-limit>67108864</memory-limit><test-count>2</test-count>
        <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
        <tests><test points="40" sample="true"/><test points="60" cmd="gen 50"/></tests></testset></judging>
        <files><executables><executable><source path="files/gen.c"/></executable></executables></files>
        <assets><checker><source path="files/check.c"/></checker>
        <solutions><solution tag="main"><source path="solutions/sum.c"/></solution></solutions></assets></problem>"""
    programs = {"files/gen.c": PAIR_GENERATOR, "files/check.c": checker, "solutions/sum.c": SUM_IN_C}
    write_files(grader, "sums", {"problem.xml": xml, "tests/01": "1 2\r\n", **programs})
    assert grader.judge("./sums", "right.c", expect=0)["score"] == 100
    report = grader.judge("./sums", "small.c", expect=1)
    assert (report["verdict"], report["score"]) == ("WA", 40)


def test_a_testcase_ac_checkout_on_the_problem_path(grader, solutions):
    files = {"metadata.yaml": 'title: "A+B"\ntimeLimitMs: 500\nmemoryLimitMb: 64\n', "sample_1.in": "1 2\n"}
    write_files(grader, "checkout/testcase/boj/1000", files | {"correct.c": SUM_IN_C, "generator.c": PAIR_GENERATOR})
    env = {"GRADER_PROBLEMS": str(grader.home / "checkout")}
    grader.write("p1000.c", SMALL_SUMS_IN_C)
    report = grader.judge("p1000.c", env=env, expect=1)
    assert (report["problem"]["id"], report["limits"]["cpu_ms"], report["passed"]) == ("boj/1000", 500, 5)
    assert any("not the original" in warning for warning in report["warnings"])
    assert grader.judge("boj/1000", "right.c", env=env)["verdict"] == "AC"


def test_a_missing_testlib_stops_judging_but_not_showing(grader, solutions):
    checker = '#include "testlib.h"\nint main(void) { return OK; }\n'
    write_files(grader, "sum", {"1.in": "1 2", "1.ans": "3", "checker.c": checker, "statement.md": "Add them."})
    error = grader.refusal("judge", "./sum", "right.c")
    assert error["code"] == "testlib_missing"
    assert "GRADER_TESTLIB" in error["message"]
    assert "Add them." in grader.run("show", "./sum", expect=0).stdout
    header = grader.write("elsewhere/testlib.h", "#define OK 0\n")
    for place in (header, header.parent):
        grader.judge("./sum", "right.c", env={"GRADER_TESTLIB": str(place)}, expect=0)


def test_comparison_flags_on_a_plain_folder(grader):
    grader.plain_problem(tests=[("", "Half 0.5\n")])
    grader.write("half.c", '#include <stdio.h>\nint main(void) { puts("half  0.501"); }\n')
    lenient = ["--ignore-case", "--tolerance", "0.01"]
    assert grader.judge("./sum", "half.c", *lenient)["verdict"] == "AC"
    for flags in (lenient[1:], ["--ignore-case", "--relative-tolerance", "0.001"], [*lenient, "--space-sensitive"]):
        assert grader.judge("./sum", "half.c", *flags)["verdict"] == "WA"
    assert grader.refusal("judge", "./sum", "half.c", "--tolerance", "nan")["code"] == "usage"


def test_problems_lists_the_path_in_order(user_grader):
    user_grader.plain_problem("mine/1103")
    user_grader.write("mine/odd/grader.yaml", 'name: "\\e[2Jgone"')
    listed = check_schema(user_grader.json("problems", "--problems", "mine"), "problems")["problems"]
    formats = [(problem["id"], problem["format"]) for problem in listed]
    assert formats == [("1103", "plain"), ("odd", "plain"), ("16918", "icpc"), ("16954", "icpc")]
    assert "\\x1b[2Jgone" in user_grader.run("problems", "--problems", "mine", expect=0).stdout


def test_show_prints_the_statement_and_only_the_examples(grader):
    english = check_schema(grader.json("show", "1103"), "problem")
    assert [example["name"] for example in english["examples"]] == ["sample/1", "sample/2", "sample/3"]
    text = grader.run("show", "1103", expect=0).stdout
    assert "1 ≤ N, M ≤ 50" in text
    assert english["examples"][0]["input"] in text
    assert "동전 게임" in grader.run("show", "1103", "--lang", "ko", expect=0).stdout
    assert "no statement in 'fr'" in grader.run("show", "1103", "--lang", "fr", expect=0).stdout


def test_show_keeps_an_interactors_input_secret(grader):
    interactive = {"problem.yaml": "validation: custom interactive", "output_validators/v.py": "pass"}
    write_files(grader, "guess", two_groups("", {"data/sample/1.interaction": "<1\n>2\n"}) | interactive)
    (example,) = check_schema(grader.json("show", "./guess"), "problem")["examples"]
    assert (example["input"], example["interaction"]) == (None, "<1\n>2\n")


def test_new_makes_a_package_that_verifies_and_overwrites_nothing(grader):
    check_schema(grader.json("new", "trees", expect=0), "problems")
    (problem,) = grader.json("verify", "./trees", expect=0)["problems"]
    assert [solution["verdict"] for solution in problem["solutions"]] == ["AC", "WA"]
    before = (grader.home / "trees/problem.yaml").read_text()
    assert grader.refusal("new", "trees")["code"] == "already_exists"
    assert (grader.home / "trees/problem.yaml").read_text() == before

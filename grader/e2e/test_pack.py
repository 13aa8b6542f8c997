"""`grader pack`: the package conforms, and judges as the original does."""

import re
import zipfile

import pytest
import yaml
from harness import check_schema
from packages import (
    PRINT_SUM,
    READ_SUM,
    SUMS,
    c_program,
    folder_with_testlib_programs,
    icpc_package,
    judge_c,
    write_files,
)

WRONG_ON_LARGE = READ_SUM + 'printf("%ld\\n", (a + b) % 100);'


def pack(grader, problem, *flags):
    check_schema(grader.json("pack", problem, "-o", "out.zip", *flags, expect=0), "pack")
    with zipfile.ZipFile(grader.home / "out.zip") as archive:
        (folder,) = {name.split("/")[0] for name in archive.namelist()}
        files = {name.split("/", 1)[1]: archive.read(name) for name in archive.namelist()}
    assert re.fullmatch("[a-z0-9]+", folder)
    assert all(re.fullmatch(r"\w[\w.-]*", part, re.ASCII) for name in files for part in name.split("/"))
    settings = yaml.safe_load(files["problem.yaml"])
    assert settings["problem_format_version"] == "2025-09" and settings["uuid"]
    assert set(settings["name"]) == {name.split(".")[1] for name in files if name.startswith("statement/problem.")}
    assert any(name.startswith("input_validators/") for name in files)
    assert any(name.startswith("data/secret/") for name in files)
    assert all(name[:-2] + "ans" in files for name in files if re.fullmatch(r"data/s.*\.in", name))
    return files


def outcomes(grader, problem, bodies):
    reports = [judge_c(grader, problem, body) for body in bodies]
    return [(report["verdict"], report["score"], report["passed"], report["limits"]) for report in reports]


def assert_judged_alike(grader, problem, verdicts_by_body):
    packed = outcomes(grader, "./out.zip", verdicts_by_body)
    assert packed == outcomes(grader, problem, verdicts_by_body)
    assert [outcome[0] for outcome in packed] == list(verdicts_by_body.values())


def test_a_bundled_problem_carries_its_generated_tests_and_solutions(grader):
    files = pack(grader, "1103")
    solution = grader.home / "solution.c"
    solution.write_bytes(files["submissions/accepted/memoized_dfs.c"])
    original, packed = grader.judge("1103", solution), grader.judge("./out.zip", solution)
    assert packed["verdict"] == "AC" and packed["limits"] == original["limits"]
    assert [test["name"] for test in packed["tests"]] == [test["name"] for test in original["tests"]]
    assert "generators/generators.yaml" not in files and b"python3" in files["grader.yaml"]

    first = (grader.home / "out.zip").read_bytes()
    grader.run("pack", "1103", "-o", "again.zip", expect=0)
    assert (grader.home / "again.zip").read_bytes() == first


def test_a_plain_folder_keeps_its_order_and_comparison(user_grader):
    tests = {f"시험 {n}": (f"{n} 90\r\n", f"{n + 90}.0 Units\r\n") for n in range(1, 13)}
    data = {f"{name}.{kind}": text for name, pair in tests.items() for kind, text in zip(("in", "out"), pair)}
    settings = "comparison: {float_absolute_tolerance: 1e-3}\nlimits: {time: 0.7s}\n"
    problem = write_files(user_grader, "My Tests", {**data, "grader.yaml": settings})
    files = pack(user_grader, problem)
    assert not any(b"\r" in content for content in files.values())
    printing = READ_SUM + 'printf("%ld.0001 {}", (a + b) % {});'
    bodies = {
        printing.format("Units", 999): "AC",
        printing.format("Units", 100): "WA",
        printing.format("units", 999): "WA",
    }
    assert_judged_alike(user_grader, problem, bodies)


def test_testlib_programs_go_behind_scripts(grader):
    programs = {
        "checker": "long got = number_in(argv[2]); return got == 13 ? 3 : got >= number_in(argv[3]) ? 0 : 1;",
        "validator": READ_SUM + "return a < 1000 ? 0 : 3;",
        "reference": PRINT_SUM,
    }
    problem = folder_with_testlib_programs(grader, programs, list(SUMS.values()))
    assert {"output_validator/checker.c", "input_validators/validator/validator.c"} < set(pack(grader, problem))
    assert_judged_alike(grader, problem, {'puts("5000");': "AC", WRONG_ON_LARGE: "WA", 'puts("13");': "JE"})
    assert grader.json("verify", "./out.zip", expect=0)["problems"][0]["valid_inputs"] == 3


@pytest.mark.parametrize("names_clash", [False, True])
def test_a_testlib_interactor_and_its_checker(grader, names_clash):
    talk = 'long got; printf("%ld\\n", number_in(argv[1])); fflush(stdout); if (scanf("%ld", &got) != 1) return 2;'
    programs = {
        "interactor": talk + 'fprintf(fopen(argv[2], "w"), "%ld", got);',
        "checker": "return number_in(argv[2]) == 2 * number_in(argv[1]) ? 0 : 1;",
    }
    problem = folder_with_testlib_programs(grader, programs, [("4\n", "\n")])
    for role in programs:
        header = f"// {role if names_clash else 'shared'}\n"
        write_files(grader, problem / role, {"common.h": header, f"{role}.c": (problem / f"{role}.c").read_text()})
    (problem / "grader.yaml").write_text((problem / "grader.yaml").read_text().replace(".c,", ","))
    assert ("output_validator/checker/common.h" in pack(grader, problem)) == names_clash
    doubling = 'long n; scanf("%ld", &n); printf("%ld\\n", 2 * n);'
    assert_judged_alike(grader, problem, {doubling: "AC", 'puts("7");': "WA", "": "WA", "abort();": "RTE"})


def test_scores_settings_and_declarations_survive(grader):
    tests = {"sample/1": SUMS["sample/1"], "secret/a/1": SUMS["secret/1"], "secret/b/1": SUMS["secret/1"]}
    files = {
        "data/secret/a/test_group.yaml": "max_score: 30\n",
        "data/secret/b/test_group.yaml": "max_score: 70\nscore_aggregation: sum\nrequire_pass: secret/a\n",
        "data/secret/b/2.yaml": 'args: ["1e3", "no"]\n',
        "data/secret/b/2.files/extra": "7",
        "submissions/accepted/right.c": c_program(PRINT_SUM),
        "submissions/wrong_answer/small.c": c_program(WRONG_ON_LARGE),
        "submissions/submissions.yaml": "wrong_answer/small.c: {score: 65, secret/a: {permitted: [AC], score: 30}}\n",
    }
    problem = icpc_package(grader, files, {**tests, "secret/b/2": SUMS["secret/2"]}, "type: scoring\n")
    packed = pack(grader, problem)
    assert yaml.safe_load(packed["data/secret/b/2.yaml"]) == {"args": ["1e3", "no"]}
    assert packed["data/secret/b/2.files/extra"] == b"7"
    declarations = "submissions/submissions.yaml"
    assert yaml.safe_load(packed[declarations]) == yaml.safe_load(files[declarations])
    assert_judged_alike(grader, problem, {PRINT_SUM: "AC", WRONG_ON_LARGE: "WA", 'puts("3");': "WA"})
    grader.run("verify", "./out.zip", expect=0)


POLYGON_WITH_POINTS = """<problem short-name="sum"><judging><testset name="tests">
<time-limit>1000</time-limit><memory-limit>268435456</memory-limit><test-count>4</test-count>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test sample="true" points="0" group="0"/><test points="10" group="1"/><test points="10" group="1"/>
<test points="80" group="2"/></tests>
<groups><group name="0" points-policy="each-test"/><group name="2" points-policy="each-test"/>
<group name="1" points="20" points-policy="complete-group"><dependencies><dependency group="0"/></dependencies></group>
</groups></testset></judging>
<assets><checker><source path="check.c" type="c.gcc"/></checker></assets></problem>
"""


def test_a_polygon_checker_s_points_earn_the_same_scores(grader):
    checker = """long got = number_in(argv[2]), answer = number_in(argv[3]);
    if (got == answer) return 0;
    fprintf(stderr, "points %s near", got == answer + 1 ? "2.5" : "0.0");
    return 7;"""
    files = {"problem.xml": POLYGON_WITH_POINTS, "check.c": c_program(checker)}
    for number in range(1, 5):
        files.update({f"tests/0{number}": f"{number} 1\n", f"tests/0{number}.a": f"{number + 1}\n"})
    problem = write_files(grader, "polygon", files)
    assert any(name.startswith("data/sample/") for name in pack(grader, problem))
    bodies = [READ_SUM + f'printf("%ld", a + b + {error});' for error in ("0", "1", "2 * (a == 1)", "2 * (a == 4)")]
    for package in (problem, "./out.zip"):
        assert [judge_c(grader, package, body)["score"] for body in bodies] == [100, 7.5, 80, 20]


LEGACY_SUBTASKS = {
    "problem.yaml": "type: scoring\n",
    ".timelimit": "1\n",
    "data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample\n",
    "data/secret/testdata.yaml": "on_reject: continue\ngrader_flags: accept_if_any_accepted\n",
    "data/secret/g1/testdata.yaml": "on_reject: break\ngrader_flags: min\naccept_score: 40\n",
    "data/secret/g2/testdata.yaml": "on_reject: break\ngrader_flags: min\naccept_score: 60\n",
    "submissions/accepted/right.c": c_program(PRINT_SUM),
    "submissions/partially_accepted/small.c": c_program(WRONG_ON_LARGE),
    "submissions/wrong_answer/mixed.c": c_program(READ_SUM + 'if (a > 100) abort(); puts("0");'),
}
LEGACY_TESTS = {
    "sample/1": SUMS["sample/1"],
    "secret/g1/1": SUMS["secret/1"],
    "secret/g2/1": ("1 1\n", "2\n"),
    "secret/g2/2": SUMS["secret/2"],
}


def test_legacy_subtasks_earn_the_same_scores(grader):
    problem = icpc_package(grader, LEGACY_SUBTASKS, LEGACY_TESTS)
    pack(grader, problem)
    for package in (problem, "./out.zip"):
        solutions = grader.json("verify", package, expect=0)["problems"][0]["solutions"]
        assert [solution["score"] for solution in solutions] == [100, 40, 0]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"data/secret/g2/testdata.yaml": "on_reject: continue\ngrader_flags: max\n"}, "rules for scoring"),
        ({"data/secret/g2/testdata.yaml": "grader_flags: min\naccept_score: 0.5\n"}, "whole numbers"),
        ({"data/secret/g2/testdata.yaml": "grading: custom\n", "graders/g.c": c_program("")}, "custom grader"),
    ],
)
def test_what_would_judge_differently_is_refused_and_nothing_is_lost(grader, files, words):
    problem = icpc_package(grader, {**LEGACY_SUBTASKS, **files}, LEGACY_TESTS)
    earlier = grader.write("out/p.zip", "earlier")
    error = grader.refusal("pack", problem, "-o", earlier)
    assert error["code"] == "cannot_pack" and words in error["message"]
    assert list(earlier.parent.iterdir()) == [earlier] and earlier.read_text() == "earlier"


def test_limits_on_code_and_compiling_survive(grader):
    files = pack(
        grader, icpc_package(grader, {}, limits="time_limit: 1, code: 5, compilation_time: 7, compilation_memory: 900")
    )
    limits = yaml.safe_load(files["problem.yaml"])["limits"]
    assert (limits["code"], limits["compilation_time"], limits["compilation_memory"]) == (5, 7, 900)


def test_a_validation_script_is_packed_as_it_is(grader):
    files = pack(grader, icpc_package(grader, {"input_validators/pair/pair.ctd": "INT(0, 9)\n"}))
    assert {name: text for name, text in files.items() if "validators" in name} == {
        "input_validators/pair.ctd": b"INT(0, 9)\n"
    }


def test_the_target_must_be_a_zip_that_can_be_written(grader):
    problem = grader.plain_problem()
    assert grader.refusal("pack", problem)["code"] == "usage"
    assert "missing" in grader.refusal("pack", problem, "-o", "missing/p.zip")["message"]
    pack(grader, problem)
    assert "replace" in grader.refusal("pack", "out.zip", "-o", "./out.zip")["message"]

"""Runs each folder's GoogleTest program, a test suite at a time, so that one command counts every test."""

import json
import os
import subprocess

import pytest
from harness import BUILD, ROOT, run_set_up


def listed_suites():
    run_set_up("build_with_tests tests")
    sources = [*ROOT.glob("grader/**/*_test.cpp"), *ROOT.glob("grader/**/*_fuzz.cpp")]
    for folder in sorted({path.relative_to(ROOT).parts[1] for path in sources}):
        program = BUILD / "tests" / f"{folder}_test"
        listing = subprocess.run([program, "--gtest_list_tests"], check=True, capture_output=True, text=True).stdout
        for line in listing.splitlines():
            if line and not line.startswith((" ", "Running main")):
                yield pytest.param(program, line.split()[0], id=f"{folder}-{line.split()[0].rstrip('.')}")


@pytest.mark.parametrize(("program", "suite"), listed_suites())
def test_unit(program, suite, grader):
    results = grader.home / "results.json"
    command = [program, f"--gtest_filter={suite}*", "--gtest_brief=1", f"--gtest_output=json:{results}"]
    done = subprocess.run(command, env={**os.environ, **grader.env}, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-8000:] + done.stderr[-4000:]
    tests = [test for ran in json.loads(results.read_text())["testsuites"] for test in ran["testsuite"]]
    assert tests
    if skipped := [test["name"] for test in tests if test["result"] == "SKIPPED"]:
        pytest.skip(f"{len(tests) - len(skipped)} passed; these cannot run here: {', '.join(skipped)}")

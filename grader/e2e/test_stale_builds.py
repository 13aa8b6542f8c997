"""No test sees an older build, or what an older build left in a cache."""

import os
import shutil
import subprocess
import sys

import pytest
from harness import ROOT, SUM_IN_C, Grader, cache_for_build

PROJECT = """
cmake_minimum_required(VERSION 3.24)
project(toy C)
file(GLOB sources CONFIGURE_DEPENDS grader/*.c)
add_executable(grader ${sources})
set_target_properties(grader PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/grader)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/problems ${PROJECT_BINARY_DIR}/share/grader/problems SYMBOLIC)
"""


def printing(word):
    return f'#include <stdio.h>\nint main(void) {{ puts("{word}"); }}\n'


@pytest.fixture
def toy(grader):
    """The real scripts and fixtures around a program that builds in a moment."""
    shutil.copytree(ROOT / "scripts", grader.home / "scripts", ignore=shutil.ignore_patterns("node_modules"))
    for name in ("conftest.py", "harness.py"):
        grader.write(f"grader/e2e/{name}", (ROOT / "grader/e2e" / name).read_text())
    grader.write("scripts/packages.txt", "build bash\n")
    grader.write("CMakeLists.txt", PROJECT)
    grader.write("grader/main.c", printing("old"))
    assert run_in(grader, "scripts/grader").stdout == "old\n"
    return grader


def run_in(toy, *command):
    return subprocess.run(command, cwd=toy.home, env=toy.env, capture_output=True, text=True)


def test_the_build_follows_every_change_of_a_source(toy):
    assert run_in(toy, "scripts/grader").stderr == ""
    toy.write("grader/main.c", printing("edited"))
    assert run_in(toy, "scripts/grader").stdout == "edited\n"

    # As `cp -p`, `mv` and `tar` leave a file.
    os.utime(toy.write("grader/main.c", printing("restored")), (1e9, 1e9))
    assert run_in(toy, "scripts/grader").stdout == "restored\n"

    extra = toy.write(
        "grader/extra.c", '#include <stdio.h>\n__attribute__((constructor)) void f(void) { puts("extra"); }'
    )
    assert run_in(toy, "scripts/grader").stdout == "extra\nrestored\n"
    extra.unlink()
    assert run_in(toy, "scripts/grader").stdout == "restored\n"
    assert run_in(toy, "scripts/grader").stderr == ""


def test_what_is_no_longer_built_is_removed(toy):
    toy.write("CMakeLists.txt", PROJECT + "add_executable(helper grader/main.c)")
    run_in(toy, "scripts/grader")
    assert (toy.home / "build/helper").exists()
    toy.write("CMakeLists.txt", PROJECT)
    run_in(toy, "scripts/grader")
    assert not (toy.home / "build/helper").exists()


def test_pytest_by_itself_tests_the_sources_as_they_are(toy):
    toy.write("grader/e2e/test_toy.py", "def test_it(grader):\n    assert grader.run().stdout == 'old\\n'\n")

    def outcome():
        return run_in(toy, sys.executable, "-m", "pytest", "-q", "grader/e2e")

    assert outcome().returncode == 0
    toy.write("grader/main.c", printing("new"))
    assert "1 failed" in outcome().stdout
    toy.write("grader/main.c", printing("old") + "this does not compile")
    broken = outcome()
    assert broken.returncode != 0 and "the build failed" in broken.stdout + broken.stderr


@pytest.mark.parametrize("changed", ["bin/grader", "libexec/grader/grader-sandbox"])
def test_a_new_build_finds_nothing_that_an_older_one_cached(home, public_prefix, changed):
    prefix = shutil.copytree(public_prefix, home / "prefix")

    def compile_was_cached():
        grader = Grader(prefix, home, cache_for_build(prefix, home / "caches"))
        return grader.judge(grader.plain_problem(), grader.write("a.c", SUM_IN_C))["compile"]["cached"]

    assert [compile_was_cached(), compile_was_cached()] == [False, True]
    with (prefix / changed).open("ab") as program:
        program.write(b"\0")
    assert not compile_was_cached()
    assert len(list((home / "caches").iterdir())) == 1

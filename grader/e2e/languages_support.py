"""Small programs in every language, and a way to skip those that this host lacks."""

import os
import shutil
from pathlib import Path

import pytest

TOOLS = {
    "c": "gcc",
    "cpp17": "g++",
    "python3": "python3",
    "pypy3": "pypy3",
    "java": "javac",
    "javascript": "node",
    "rust": "rustc",
    "go": "go",
    "kotlin": "kotlinc",
    "typescript": "tsc",
    "csharp": "mcs",
    "ruby": "ruby",
    "php": "php",
    "haskell": "ghc",
    "pascal": "fpc",
    "lua": "lua5.4",
    "perl": "perl",
    "bash": "bash",
}


def programs(kind):
    """The sample programs of a kind, as {language: (file name, text)}."""
    paths = sorted((Path(__file__).parent / "testdata" / "languages" / kind).iterdir())
    return {path.stem: (kind + path.suffix, path.read_text()) for path in paths}


# Each reads two numbers from /dev/stdin and prints their sum. COMMENT stands in a comment.
SUMS = programs("sum")


def environment_for(language):
    """What lets the grader find the language: nothing for a system toolchain, else the tester's own PATH."""
    tool = TOOLS[language]
    if shutil.which(tool, path="/usr/local/bin:/usr/bin:/bin"):
        return {}
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")
    return {"PATH": os.environ["PATH"], "RUSTUP_HOME": os.environ.get("RUSTUP_HOME", os.path.expanduser("~/.rustup"))}


def judge_in(grader, language, name, content, *args):
    """Judges one file on the problem 1 + 2 = 3."""
    environment = environment_for(language)
    named = ["--lang", language] if language == "pypy3" else []
    problem = grader.plain_problem(tests=[("1 2\n", "3\n")])
    return grader.judge(problem, grader.write(name, content), "--time", "10s", *named, *args, env=environment)


def judge_files(grader, files, *args, **options):
    """Judges one file, or the folder that holds several, on the same problem."""
    paths = [grader.write(f"given/{name}", content) for name, content in files.items()]
    problem = grader.plain_problem(tests=[("1 2\n", "3\n")])
    return grader.judge(
        problem, paths[0] if len(paths) == 1 else grader.home / "given", "--time", "10s", *args, **options
    )


def write_settings(grader, text):
    return grader.write(".config/grader/languages.yaml", text)


def verdict_of(report):
    """The verdict if it is AC; otherwise with all that explains it, for a failed assertion to show."""
    if report["verdict"] == "AC":
        return "AC"
    return f"{report['verdict']} {report.get('message')} {report['compile']} {report['tests']}"

"""The three problems: every solution earns its verdict, and the generated tests are the same everywhere."""

import hashlib
import zipfile

import pytest
from harness import SOLUTIONS


@pytest.mark.parametrize("problem", ["1103", "16918", "16954"])
def test_every_solution_earns_its_verdict(grader, problem):
    (result,) = grader.json("verify", problem, expect=0)["problems"]
    judged = {solution["path"] for solution in result["solutions"] if solution["ok"]}
    wrong = {f"wrong_answer/{path.name}" for path in (SOLUTIONS / problem / "wrong_answer").iterdir()}
    assert result["ok"] and len(wrong) >= 12 and wrong <= judged


@pytest.mark.parametrize(
    ("problem", "digest"), [("1103", "5cd0dca14e735fe8"), ("16918", "96999d0eefc47b87"), ("16954", "5d34c1bcc4d0c3f7")]
)
def test_the_tests_have_known_bytes(grader, problem, digest):
    grader.run("pack", problem, "-o", "packed.zip", expect=0)
    with zipfile.ZipFile(grader.home / "packed.zip") as package:
        data = [package.read(name) for name in sorted(package.namelist()) if name.endswith((".in", ".ans"))]
    assert len(data) > 200 and hashlib.sha256(b"\0".join(data)).hexdigest()[:16] == digest

import pytest
from harness import check_schema


@pytest.mark.parametrize(
    ("isolation", "open_to_programs"),
    [("namespaces", set()), ("landlock", {"names"}), ("none", {"reading", "writing", "names", "network", "processes"})],
)
def test_says_what_each_level_leaves_open(user_grader, isolation, open_to_programs):
    user_grader.require(isolation)
    found = user_grader.json("doctor", "--no-languages", "--isolation", isolation, env={"GRADER_CGROUP": "off"})
    assert check_schema(found, "doctor")["ok"]
    assert {one["id"] for one in found["protections"] if not one["holds"]} == open_to_programs | {"memory_cap"}
    assert any("Delegate=yes" in advice for advice in found["advice"])


def test_names_what_to_install_for_a_missing_language(grader):
    grader.write(".config/grader/languages.yaml", "languages:\n  kotlin:\n    tools: [no-such-kotlinc]\n")
    languages = {one["id"]: one for one in check_schema(grader.json("doctor", expect=0), "doctor")["languages"]}
    assert languages["c"]["works"] and languages["c"]["toolchain"].startswith("gcc")
    assert not languages["kotlin"]["works"] and "install" in languages["kotlin"]["remedy"]

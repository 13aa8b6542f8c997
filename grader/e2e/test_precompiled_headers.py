"""A precompiled header is made only once it pays, and never changes what a source means."""

import pytest
from languages_support import judge_files, verdict_of

INCLUDES = "#include <cstdio>\n#include <utility>\n#include <vector>\n"
PRINT = 'int main() { std::vector<int> v; v.push_back(VALUE); std::printf("%d", v[0]); }\n'


def headers_in(grader):
    return list(grader.cache.rglob("*.gch"))


def edit(grader, source, times=1, **others):
    """Judges new versions of a source, and returns the last report."""
    for _ in range(times):
        mark = grader.home / "edits"
        mark.write_text((mark.read_text() if mark.exists() else str(grader.home)) + "+")
        report = judge_files(grader, {"a.cpp": f"{source}// {mark.read_text()}\n", **others})
    return report


def test_the_first_verdict_waits_for_no_header_and_the_third_has_one(cold_grader):
    source = INCLUDES + PRINT.replace("VALUE", "3")
    assert verdict_of(edit(cold_grader, source)) == "AC"
    assert not headers_in(cold_grader)
    assert verdict_of(edit(cold_grader, source)) == "AC"
    assert len(headers_in(cold_grader)) == 1

    # Only a compile that really reads the header can see the name that it reserves.
    proof = "/* other style */\n" + INCLUDES.replace(" <", "<") + "using namespace __grader;\n"
    assert verdict_of(edit(cold_grader, proof + PRINT.replace("VALUE", "3"))) == "AC"
    assert len(headers_in(cold_grader)) == 1


@pytest.mark.parametrize(
    "source",
    [
        INCLUDES + "int queue = 3, sort;\nusing namespace std;\n#define VALUE queue\n",
        "#define NDEBUG\n#include <cassert>\n" + INCLUDES + "#define VALUE (assert(false), 3)\n",
        "#define vector list3\n" + INCLUDES + "#undef vector\n#define vector list3\n#define VALUE 3\n",
        INCLUDES + "#define VALUE __LINE__ - 2\n",
        INCLUDES + "template <> void std::vector<int>::push_back(int&&) { assign(1, 3); }\n#define VALUE 4\n",
        "// \\\n#include <no-such-header>\n" + INCLUDES + "#define VALUE 3\n",
    ],
    ids=["few-names", "macro-first", "renaming-macro", "line-numbers", "specialisation", "spliced-comment"],
)
def test_a_source_means_the_same_on_every_edit(grader, source):
    assert [verdict_of(edit(grader, source + PRINT)) for _ in range(2)] == ["AC", "AC"]


def test_messages_name_the_sources_own_lines(grader):
    report = edit(grader, "\n\n" + INCLUDES + 'int main() {\nstd::vector<int>().push_back("x"); }\n', times=2)
    log = report["compile"]["log"]
    assert report["verdict"] == "CE"
    assert "a.cpp:7:" in log
    assert "from a.cpp:5" in log
    assert "leading" not in log and "command-line" not in log


def test_a_changed_testlib_header_is_noticed(grader):
    source = '#include "testlib.h"\nint main() { std::printf("%d", value); }\n'
    for value, verdict in ((3, "AC"), (4, "WA")):
        header = {"testlib.h": f"#include <cstdio>\nconst int value = {value};\n"}
        assert edit(grader, source, times=2, **header)["verdict"] == verdict

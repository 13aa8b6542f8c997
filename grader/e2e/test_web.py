"""The web page's flows: solve, understand and look back."""
# ruff: noqa: F811 - a fixture is imported under the name of its argument

import base64
import contextlib
import csv
import io
import json
import sqlite3
from datetime import datetime

import pytest
from browser import archive_of, chromium, page  # noqa: F401
from daemons import WRONG_SUM_IN_C, daemon, services, slow_sum  # noqa: F401
from harness import SUM_IN_C
from packages import READ_SUM, SPIN, c_program, write_files
from page_setup import multiply_results
from selenium.webdriver.support.select import Select

pytestmark = pytest.mark.xdist_group("web")

OVERRUN = """#include <stdio.h>
int main(void) {
    static int seen[4], n;
    scanf("%d", &n);
    seen[n] = 1;
    printf("%d\\n", seen[0]);
}
"""

MARKS_ARE_IN_SIGHT = """
return [...document.querySelectorAll(".failure mark")].every((mark) => {
  const [inner, outer] = [mark, mark.closest(".listing")].map((element) => element.getBoundingClientRect());
  return inner.top >= outer.top && inner.bottom <= outer.bottom;
});
"""


def printing(text):
    return f"#include <stdio.h>\nint main(void) {{ fputs({json.dumps(text)}, stdout); }}\n"


def test_solve_find_a_problem_among_thousands_and_read_it_in_korean(grader, services, page):
    for number in range(3000):
        (grader.home / "problems" / f"task{number}").symlink_to("sum")
    page.sign_in(services.daemon())
    assert len(page.rows("main")) == 50
    page.click("Next")
    page.sees(".pager", "51–100 of 3,004")
    page.find("[type=search]").send_keys("TASK299")
    page.sees(".pager", "1–11 of 11")
    page.reload()
    page.sees(".pager", "1–11 of 11")
    page.click("task2995")
    page.find(".back").click()
    page.sees(".row-link:focus", "task2995")
    assert page.texts(".pager span") == ["1–11 of 11"]
    page.visit("problems?q=게임")
    page.until(lambda: [row[0] for row in page.rows("main")] == ["1103"])

    page.visit("problems/1103")
    page.sees(".prose h2", "Input")
    page.sees(".katex-html", "1≤N,M≤50")
    assert page.texts(".example:first-of-type figcaption span") == ["Input", "Output"]
    page.click("한국어")
    page.sees(".prose h2", "입력")
    page.reload()
    page.sees("article:lang(ko) .example", "예제 1")


def test_solve_paste_fail_and_mend(daemon, page):
    page.sign_in(daemon)
    page.click("sum")
    page.click("Submit")
    page.sees(".notice", "no source yet")
    page.paste(WRONG_SUM_IN_C)
    page.find("option[value=c]").click()
    page.click("Submit")
    page.sees(".judgement .message", "expected 3, got -1")
    page.reload()
    page.sees(".judgement h2", "Wrong answer")
    assert page.source == WRONG_SUM_IN_C

    page.paste("a, b = map(int, input().split())\nprint(a + b)\n")
    page.click("Submit")
    page.sees(".judgement h2", "Accepted")
    assert len(page.texts(".square.good .icon-check")) == 2
    assert [job["language"] for job in daemon.get("submissions")["submissions"]] == ["python3", "c"]


@pytest.mark.parametrize("encoding", ["cp949", "utf-16"])
def test_solve_a_dropped_windows_file_is_shown_and_sent_as_it_is(daemon, page, encoding):
    content = ("// 두 수의 합\n" + SUM_IN_C).replace("\n", "\r\n").encode(encoding)
    page.sign_in(daemon)
    page.visit("problems/sum")
    page.drop(".editor", {"합.c": content})
    page.sees(".file-name", "합.c")
    assert page.source.startswith("// 두 수의 합\n")
    page.click("Submit")
    page.click("See the details")
    page.sees(".judgement h2", "Accepted")
    assert base64.b64decode(daemon.get(f"{page.address}/source")["files"][0]["base64"]) == content
    assert page.download("Download", "합.c") == content


def test_solve_the_encoding_of_a_dropped_file_can_be_chosen(grader, daemon, page):
    grader.plain_problem("problems/word", [("\n", "Ответ\n")])
    page.sign_in(daemon)
    page.visit("problems/word")
    page.drop(".editor", {"a.py": "print('Ответ')\n".encode("cp1251")})
    page.sees(".file-name", "a.py")
    Select(page.find("[name=encoding]")).select_by_value("CP1251")
    assert page.source == "print('Ответ')\n"
    page.click("Submit")
    page.click("See the details")
    page.sees(".judgement h2", "Accepted")


def test_solve_several_dropped_files_are_one_submission(daemon, page):
    files = {
        "add.h": b"long add(long a, long b);\n",
        "add.c": b'#include "add.h"\nlong add(long a, long b) { return a + missing; }\n',
        "main.c": ('#include "add.h"\n' + SUM_IN_C.replace("a + b", "add(a, b)")).encode(),
    }
    page.sign_in(daemon)
    page.visit("problems/sum")
    page.drop(".editor", files)
    page.sees(".file-name", "add.h and 2 more")
    page.click("Submit")
    page.click("See what went wrong")
    page.sees(".source [aria-label='add.c'] .marked", "missing")
    assert sorted(page.texts(".source h2")) == sorted(files) and len(page.texts(".source .marked")) == 1
    page.visit("problems/sum")
    page.drop(".editor", {**files, "add.c": files["add.c"].replace(b"missing", b"b")})
    page.sees(".file-name", "2 more")
    page.click("Submit")
    page.sees(".judgement h2", "Accepted")
    page.until(lambda: page.find(".editor select:not([hidden])").get_property("value") == "c")
    page.drop(".editor", {"add.c": b"", "main.cpp": b""})
    page.until(lambda: page.find(".editor select:not([hidden])").get_property("value") == "cpp")


def test_solve_some_of_the_points_is_not_shown_as_solved(grader, daemon, page):
    files = {
        "problem.yaml": "name: Sums\ntype: scoring\n",
        "submissions/accepted/sum.c": SUM_IN_C,
        "data/testdata.yaml": "range: 0 100\n",
        "data/secret/testdata.yaml": "on_reject: continue\ngrader_flags: accept_if_any_accepted\n",
    }
    for group, a, points in (("easy", 2, 30), ("hard", 200, 70)):
        files[f"data/secret/{group}/testdata.yaml"] = f"accept_score: {points}\nrange: 0 {points}\n"
        files |= {f"data/secret/{group}/1.in": f"{a} 1\n", f"data/secret/{group}/1.ans": f"{a + 1}\n"}
    write_files(grader, "problems/scored", files)
    page.sign_in(daemon)
    page.visit("problems/scored")
    small = SUM_IN_C.replace("a + b", "(a + b) % 100")
    page.drop(".editor", {"small.c": small.encode()})
    page.sees(".file-name", "small.c")
    page.click("Submit")
    page.sees(".judgement h2", "Partly accepted")
    page.click("See what went wrong")
    page.sees("[aria-label=Explanation]", "Shrink the failing input")
    groups = page.rows("[aria-label=Groups]")
    assert ["secret/easy", "Accepted", "30 / 30"] in groups and ["secret/hard", "Wrong answer", "0 / 70"] in groups
    page.visit("history")
    page.until(lambda: [row[2:4] for row in page.rows(".history")] == [["Partly accepted", "30 / 100"]])
    page.visit("batches")
    page.drop("[aria-label=Upload]", {"hw.zip": archive_of({"ann/scored.c": small, "bo/scored.c": SUM_IN_C})})
    page.click("Judge 2 submissions")
    page.sees("[aria-label=Progress] h2", "Done")
    assert (page.texts(".grade:has(.warn)"), page.texts(".grade:has(.good)")) == (["AC30"], ["AC100"])


def test_solve_tests_turn_green_while_a_later_one_runs(grader, daemon, page):
    grader.plain_problem("problems/slow", [("1 2\n", "3\n"), ("2 2\n", "4\n"), ("99 1\n", "100\n")])
    source = "#include <unistd.h>\n" + SUM_IN_C.replace("printf", "if (a == 99) sleep(120); printf")
    page.sign_in(daemon)
    page.visit("submissions/" + daemon.submit(source, problem="slow", limits={"cpu_ms": 60000}))
    for _ in range(2):
        page.until(lambda: [len(page.texts(f".square.{kind}")) for kind in ("good", "waiting")] == [2, 1])
        assert page.texts(".judgement h2") == ["Judging"]
        page.reload()
    page.click("Cancel")
    page.sees(".judgement h2", "Cancelled")


def test_understand_the_first_difference_is_marked(grader, daemon, page):
    grader.plain_problem("problems/list", [("the input\n", "1 2\n3 4\n")])
    page.sign_in(daemon)
    cases = {
        "1 2\n3 5\n": ["4", "5"],
        "1\n2\n9\n4\n": ["3", "9"],
        "1 2 3": ["4", "ends here"],
        "1 2\r\n3 4 extra\r\n": ["ends here", "extra"],
    }
    for output, marks in cases.items():
        page.visit("submissions/" + daemon.submit(printing(output), problem="list"))
        page.until(lambda marks=marks: page.texts(".failure mark") == marks)
        assert page.texts(".failure [aria-label=Input]") == ["the input"]

    lines = "".join(f"{number}\n" for number in range(1, 15_000))
    grader.plain_problem("problems/long", [("\n", lines + "45\n" + lines)])
    page.visit("submissions/" + daemon.submit(printing(lines + "46\n" + lines), problem="long"))
    page.until(lambda: page.texts(".failure [data-number='15000'] mark") == ["45", "46"])
    page.until(lambda: page.run(MARKS_ARE_IN_SIGHT))
    page.click("Explain")
    page.until(lambda: page.texts("[aria-label=Explanation] [data-number='15000'] mark") == ["45", "46"])
    page.until(lambda: page.run(MARKS_ARE_IN_SIGHT))
    page.visit("submissions/" + daemon.submit(printing(lines), problem="long"))
    page.until(lambda: page.texts(".failure mark") == ["45", "ends here"])


def test_understand_usage_is_drawn_against_the_limits(daemon, page):
    greedy = "static volatile char big[32 << 20]; for (int i = 0; i < 32 << 20; i += 4096) big[i] = 1; long a"
    report = daemon.judge(WRONG_SUM_IN_C.replace("long a", greedy), limits={"memory_kib": 65536})
    page.sign_in(daemon)
    page.visit("submissions/" + report["id"])
    page.sees(".tests th", "Memory / 64 MiB")
    bar = page.find(".tests [aria-label^=Memory]")
    share = page.run("return arguments[0].firstChild.offsetWidth / arguments[0].offsetWidth", bar)
    assert share == pytest.approx(report["memory_kib"] / 65536, abs=0.02) and share > 0.45
    page.sees(".pager", "1 test was not run")
    page.click("Run every test")
    page.until(lambda: [row[2] for row in page.rows(".tests")] == ["WA", "WA"])
    page.sees(".tests th", "Memory / 64 MiB")


def test_understand_a_compile_error_is_placed_in_the_source(daemon, page):
    page.sign_in(daemon)
    page.visit("submissions/" + daemon.submit("int main(void) {\n  return missing;\n}\n"))
    page.sees(".log", "undeclared")
    assert page.texts(".source .marked code") == ["  return missing;"]
    page.click("Edit a copy")
    assert "return missing" in page.source


def test_understand_explain_shows_a_counterexample_and_the_faulty_line(grader, daemon, page):
    grader.plain_problem("problems/index", [("1\n", "0\n"), ("90000000\n", "0\n")])
    page.sign_in(daemon)
    page.visit("submissions/" + daemon.submit(OVERRUN, problem="index"))
    page.click("Explain")
    for _ in range(2):
        page.sees("[aria-label=Explanation] .notice", "Index out of range on line 5")
        assert page.texts(".source .marked code") == ["    seen[n] = 1;"]
        found = daemon.get("submissions/" + page.address.partition("explanation=")[2])["explanation"]
        assert page.texts("[aria-label=Explanation] [aria-label=Input]") == [found["counterexample"]["input"].strip()]
        page.reload()
    page.click("History")
    page.click("sum.c")
    page.sees("[aria-label=Explanation] .notice", "Index out of range on line 5")
    assert len(daemon.get("submissions?kind=explain")["submissions"]) == 1
    page.visit("submissions/" + daemon.submit(OVERRUN.replace("[4]", "[5]"), problem="index"))
    page.sees("[aria-label=Explanation]", "Shrink the failing input")


def test_understand_apply_opens_the_editor_on_a_corrected_copy(grader, daemon, page):
    page.sign_in(daemon)
    wrong = SUM_IN_C.replace("a + b", "a - b")
    submission = daemon.submit(wrong, problem="sum")
    page.visit("submissions/" + submission)
    page.click("Explain")
    page.sees("[aria-label=Explanation] .notice", "Line 2 is the likeliest cause")
    assert "a + b" in page.texts(".change ins")[0] and "a - b" in page.texts(".source .marked code")[0]
    page.click("Apply")
    assert page.source == SUM_IN_C
    assert daemon.get(f"submissions/{submission}/source")["files"][0]["text"] == wrong


def test_understand_a_timeout_is_explained_under_the_limit_that_it_broke(grader, daemon, page):
    grader.plain_problem("problems/big", [("1 2\n", "3\n"), ("1000000 1\n", "1000001\n")])
    source = c_program(READ_SUM + "if (a > 99) {" + SPIN + '}\nprintf("%ld\\n", a + b);')
    page.sign_in(daemon)
    page.visit("submissions/" + daemon.submit(source, problem="big", limits={"cpu_ms": 200}))
    page.click("Explain")
    page.sees("[aria-label=Explanation] .notice", "Timeout")
    assert [row[2] for row in page.rows("[aria-label=Explanation]")] == ["AC", "TLE"]
    assert page.find("[aria-label=Explanation] .meter").get_attribute("aria-label").endswith("of 200 ms")


def test_look_back_exports_what_the_filters_show(grader, services, page):
    store = grader.home / "store.db"
    daemon = services.daemon("--store", store, "-j", "1")
    # In Seoul the first is on the 24th, and the last on the 26th.
    times = {"a.c": "24 14:59:59.9", "=틀림.c": "24 15:00:00", "100%.c": "25 14:59:59.9", "d.c": "25 15:00:00"}
    for name, time in times.items():
        job = daemon.judge(WRONG_SUM_IN_C, name=name, participant="Юля Ким" if "%" in name else "bo")["id"]
        with contextlib.closing(sqlite3.connect(store, timeout=60)) as database, database:
            moment = datetime.fromisoformat(f"2020-12-{time}+00:00").timestamp()
            database.execute("UPDATE jobs SET finished_at = ? WHERE id = ?", (round(moment * 1000), job))
    daemon.occupy()
    daemon.call("DELETE", f"/api/v1/submissions/{daemon.submit()}")
    page.driver.execute_cdp_cmd("Emulation.setTimezoneOverride", {"timezoneId": "Asia/Seoul"})
    page.sign_in(daemon)
    cases = {
        "verdict=WA&since=2020-12-25&until=2020-12-25": ["100%.c", "=틀림.c"],
        "search=ЮЛ+ким": ["100%.c"],
        "search=%25": ["100%.c"],
        "search=틀": ["=틀림.c"],
        "": list(times)[::-1],
    }
    for filters, names in cases.items():
        page.visit(f"history?{filters}")
        page.reload()
        page.sees(".pager", f"of {len(names)},")
        assert page.texts(".row-link") == names
        if "since" in filters:
            assert all(row[-1].startswith("Dec 25, 2020") for row in page.rows(".history"))
        table = csv.DictReader(io.StringIO(page.download("Export as CSV", "results.csv").decode("utf-8-sig")))
        assert [row["submission"] for row in table] == [name.replace("=", "'=") for name in reversed(names)]
        (page.downloads / "results.csv").unlink()
    assert page.texts(".unjudged a") == ["1 being judged", "1 cancelled"]
    page.click("1 cancelled")
    page.until(lambda: page.texts(".history .badge") == ["Cancelled"])
    page.driver.execute_cdp_cmd("Emulation.setTimezoneOverride", {"timezoneId": ""})


def test_look_back_over_100_000_results(grader, services, page):
    store = grader.home / "store.db"
    daemon = services.daemon("--store", store)
    daemon.judge()
    with contextlib.closing(sqlite3.connect(store, timeout=60)) as database, database:
        multiply_results(database, 100_000)
        database.execute(f"INSERT INTO reports SELECT '{3000:024x}', explanation, report FROM reports")

    def starts_with(name):
        page.until(lambda: page.texts(".row-link")[:1] == [name])

    page.sign_in(daemon)
    page.click("History")
    starts_with("100000.c")
    assert len(page.rows(".history")) == 50
    page.click("Older")
    starts_with("99950.c")
    Select(page.find("[name=verdict]")).select_by_value("TLE")
    page.until(lambda: page.texts(".row-link")[:2] == ["100000.c", "99000.c"])
    page.click("Older")
    page.reload()
    starts_with("50000.c")
    assert set(page.texts(".history .badge")) == {"Time limit exceeded"}
    page.click("Newer")
    starts_with("100000.c")
    page.visit("history")
    page.sees(".pager", "1–50 of 100,000")
    page.find("[name=search]").send_keys("RAR")
    page.until(lambda: page.texts(".pager span") == ["1–50 of 100, newest first"])
    page.click("Older")
    for go_back in (lambda: page.find(".back").click(), page.driver.back):
        page.click("3000.c")
        page.sees("h1", "3000.c")
        go_back()
        page.sees(".row-link:focus", "3000.c")
        assert page.texts(".pager span") == ["51–100 of 100, newest first"]
    page.visit("history?until=2001-01-01")
    page.sees(".empty", "Nothing matches")
    page.visit("history?verdict=great")
    page.sees(".notice.bad", "great")

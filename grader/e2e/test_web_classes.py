"""The Classes pages, from a download to the grades."""
# ruff: noqa: F811 - a fixture is imported under the name of its argument

import csv
import io
import json
import re
import zipfile

import pytest
from browser import archive_of, chromium, page  # noqa: F401
from daemons import WRONG_SUM_IN_C, daemon, services  # noqa: F401
from harness import SUM_IN_C
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from test_batch import ALWAYS_THREE

pytestmark = pytest.mark.xdist_group("web")

GRADES = "[aria-label=Grades]"
FITS_THE_WINDOW = "return document.documentElement.scrollWidth <= innerWidth"


def grades(page):
    """Without the buttons that set one."""
    return [row[:-1] for row in page.rows(GRADES)]


def upload(daemon, files):
    return daemon.call("POST", "/api/v1/uploads?name=hw.zip", archive_of(files)).json["id"]


def tab_to(page, text):
    for _ in range(60):
        page.press(Keys.TAB)
        if page.run("return document.activeElement.textContent") == text:
            return
    raise AssertionError(f"the keyboard does not reach {text}")


def test_a_class_is_shown_before_it_is_judged_and_then_fills_in(services, page):
    daemon = services.daemon("-j", "1")
    blocker = daemon.occupy()
    page.sign_in(daemon)
    page.click("Classes")
    files = {"김민수/sum.c": SUM_IN_C, "bo/sum.c": WRONG_SUM_IN_C, "cy/sum.c": "int main(", "cy/essay.pdf": "%PDF-1.4"}
    page.find("[aria-label=Upload] [hidden]").send_keys(str(services.grader.write("1주차.zip", archive_of(files))))
    page.sees(".recognised", "1주차.zip · 3 people")
    assert daemon.get("batches")["batches"] == []
    page.click("Judge 3 submissions")
    page.sees("[aria-label=Progress]", "0 of 3 submissions judged")
    page.click("Classes")
    page.sees("[aria-label='Earlier classes']", "0 / 3")
    daemon.call("DELETE", f"/api/v1/submissions/{blocker}")
    page.sees("[aria-label='Earlier classes']", "3 / 3")
    page.click("1주차.zip")
    page.sees("[aria-label=Progress] h2", "Done")

    expected = [["bo", "WA 0", "0"], ["cy 1 file skipped", "CE 0", "0"], ["김민수", "AC 100", "100"]]
    assert grades(page) == expected
    assert page.rows("[aria-label='Skipped files']") == [
        ["cy/essay.pdf", "cy", "is not a source file in a known language"]
    ]
    table = list(csv.reader(io.StringIO(page.download("Grades (CSV)", "1주차.csv").decode("utf-8-sig"))))
    assert {row[0] for row in table[1:]} == {"bo", "cy", "김민수"}
    assert len(json.loads(page.download("JSON", "1주차.json"))["results"]) == 3
    assert "김민수" in page.download("Report (HTML)", "1주차.html").decode()
    assert len(zipfile.ZipFile(io.BytesIO(page.download("Feedback (zip)", "1주차-feedback.zip"))).namelist()) == 3
    sources = zipfile.ZipFile(io.BytesIO(page.download("Sources (zip)", "1주차-sources.zip")))
    assert sources.read("sum/c/김민수/sum.c").decode() == SUM_IN_C

    page.click("Total")
    page.reload()
    page.until(lambda: grades(page)[:1] == [expected[2]])
    page.click("WA0")
    page.sees(".message", "expected 3, got -1")


def test_a_download_is_corrected_graded_and_sent_back_by_keyboard_on_a_phone(grader, daemon, page):
    sheet = "OrgDefinedId,Last Name,First Name,HW Points Grade <Numeric MaxPoints:40>,End-of-Line Indicator\r\n"
    sheet += "#701,Lee,Ann,{},#\r\n#702,Ek,Robert,{},#\r\n#703,Ким,Юля,{},#\r\n"
    roster = str(grader.write("grades.csv", sheet.format("", "", "").encode("cp1251")))
    homework = "name: HW\nproblems: [{id: sum, points: 40}]\ndue: 2026-12-20T23:59+09:00\n"
    assignment = str(grader.write("hw.yaml", homework + "late: {percent_per_day: 10}\npartial: true\n"))
    files = {
        "11-9 - Ann Lee - Dec 21, 2026 905 AM/main.c": ALWAYS_THREE,
        "12-9 - Bob Ek - Dec 20, 2026 905 PM/main.c": SUM_IN_C,
    }
    page.emulate(width=360, height=700)
    page.sign_in(daemon)
    page.visit("batches")
    page.find("[name=roster]").send_keys(roster)
    page.find("[name=assignment]").send_keys(assignment)
    Select(page.find("[name=encoding]")).select_by_value("CP1251")
    page.drop("[aria-label=Upload]", {"hw.zip": archive_of(files)})
    page.sees(".recognised", "Brightspace: 2 people, 1 late")
    page.sees(".notice.warn", "Not on the roster: 'Bob Ek'; for one who is there under another name, use Corrections")
    page.find("[name=work]").send_keys("Bob Ek", Keys.TAB, "702", Keys.ENTER)
    page.until(lambda: ["Robert Ek", "Robert Ek 702"] in [row[:2] for row in page.rows(".upload")])
    assert page.run(FITS_THE_WINDOW)
    page.run("document.querySelector('h1').focus()")
    tab_to(page, "Judge 2 submissions")
    page.press(Keys.ENTER)

    page.sees("[aria-label=Progress] h2", "Done")
    assert grades(page) == [
        ["Ann Lee 1 day late", "WA 18 late", "18"],
        ["Robert Ek", "AC 40", "40"],
        ["Юля Ким handed in nothing", "–", "0"],
    ]
    tab_to(page, "Set a grade for Юля Ким")
    page.press(Keys.ENTER)
    page.sees("dialog[open]")
    assert page.run(FITS_THE_WINDOW)
    page.press(Keys.TAB, "12.5", Keys.TAB, "oral exam", Keys.ENTER)
    page.sees(GRADES, "sum set by the teacher: oral exam")
    assert page.run("return document.activeElement.textContent") == "Set a grade for Юля Ким"
    page.find("[name=sheet]").send_keys(roster)
    filled = page.download("Fill in and download", "grades-filled.csv")
    assert filled == sheet.format(18, 40, 12.5).encode("cp1251")
    assert page.run(FITS_THE_WINDOW)

    page.run("document.querySelector('h1').focus()")
    tab_to(page, "WA18")
    page.press(Keys.ENTER)
    page.sees("[aria-label=Credit] header", "18 of 40")
    story = " ".join(page.texts("[aria-label=Credit] p"))
    assert "passed 1 of 2 tests" in story and "50 of 100" in story and "1 day late, so it keeps 90%" in story


def test_an_upload_shows_progress_and_says_why_it_fails_in_the_pages_own_words(grader, daemon, page):
    page.sign_in(daemon)
    page.visit("batches")
    cases = {
        "notes.zip": (b"no archive", "notes.zip"),
        "blank.zip": (b"", "“blank.zip” is empty"),
        "none.zip": (archive_of({".DS_Store": "x"}), "none.zip holds nothing to judge"),
        "lost.zip": (archive_of({"ann/main.c": SUM_IN_C}), "lost.zip holds nothing to judge"),
    }
    for name, (content, words) in cases.items():
        page.drop("[aria-label=Upload]", {name: content})
        page.sees(".notice.bad", words)
    page.sees("[aria-label='Skipped files']", "fill in Problem or Path pattern")

    page.find("[name=roster]").send_keys(
        str(grader.write("list.csv", "Nimi,Numero\nJörg,1234\nx,1235\n".encode("cp1252")))
    )
    files = {"A_sum_ann.c": SUM_IN_C, "A_sum_bo.c": SUM_IN_C, "A_sum_cy.sh": "make", "sum.c": SUM_IN_C}
    page.driver.set_network_conditions(latency=0, throughput=200_000)
    page.drop("[aria-label=Upload]", {"slow.zip": archive_of({**files, "x.pdf": "x" * 200_000})})
    page.sees("[aria-label=Upload] .busy", "Sending slow.zip")
    page.sees(".recognised", "slow.zip")
    page.driver.delete_network_conditions()
    words = " ".join(page.texts(".upload .notice, .upload td"))
    controls = ("under Encoding", "Name column", "Corrections", "Path pattern", "under Language")
    assert [control for control in controls if control not in words] == [] and not re.search(r"--\w", words)

    page.find("[name=problem]").send_keys("summ", Keys.TAB)
    page.sees(".notice.bad", "summ")
    assert page.texts(".recognised") == []


def test_a_click_outlasts_a_redraw_and_a_cancelled_class_is_marked_and_resumed(services, page):
    daemon = services.daemon("-j", "0")
    batch = upload(daemon, {"ann/sum.c": SUM_IN_C, "bo/sum.c": SUM_IN_C})
    page.sign_in(daemon)
    page.visit(f"batches/{batch}")
    ActionChains(page.driver).click_and_hold(page.find("[aria-label=Progress] button")).perform()
    daemon.call("POST", f"/api/v1/batches/{batch}/overrides", {"participant": "ann", "grade": 1, "reason": "a change"})
    polls = f"return performance.getEntriesByType('resource').filter((e) => e.name.includes('{batch}')).length"
    before = page.run(polls)
    page.until(lambda: page.run(polls) > before or "a change" in page.texts(GRADES)[0])
    assert "a change" not in page.texts(GRADES)[0]
    ActionChains(page.driver).release().perform()

    page.sees("[aria-label=Progress] h2", "Cancelled")
    assert grades(page)[1] == ["bo not fully judged", "Cancelled", "?"]
    page.sees(".notice.warn", "Judging was cancelled with 2 submissions not judged")
    assert "bo,,cancelled,,0,not fully judged" in page.download("Grades (CSV)", "hw-incomplete.csv").decode()
    assert "judging was cancelled" in page.download("Report (HTML)", "hw-incomplete.html").decode()
    assert json.loads(page.download("JSON", "hw-incomplete.json"))["cancelled"]
    feedback = zipfile.ZipFile(io.BytesIO(page.download("Feedback (zip)", "hw-incomplete-feedback.zip")))
    assert "judging was cancelled" in feedback.read("bo.txt").decode()

    services.worker("-j", "1")
    page.click("Resume")
    page.sees("[aria-label=Progress] h2", "Done")
    assert [row[1:] for row in grades(page)] == [["AC 100", "1"], ["AC 100", "100"]]
    assert page.rows("[aria-label='Identical sources']") == [["sum", "ann; bo"]]

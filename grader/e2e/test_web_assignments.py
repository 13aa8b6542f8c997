"""An assignment in a real browser, as its teacher and as a participant."""
# ruff: noqa: F811 - a fixture is imported under the name of its argument

import csv
import datetime

import pytest
from browser import chromium, page  # noqa: F401
from classes import OnlineClass, from_now, signed_in
from daemons import WRONG_SUM_IN_C, daemon, services  # noqa: F401
from harness import SUM_IN_C

pytestmark = pytest.mark.xdist_group("web")

MARKUP = "<u id=planted>Cy</u>"


def follow_link(page, course, name):
    page.url = course.daemon.url
    page.driver.get(f"{page.url}/#token={course.tokens[name]}")
    page.sees(".time-left", name)
    page.sees("h1", "Homework 3")


def set_time(page, name, value):
    page.run("arguments[0].value = arguments[1]", page.find(f"[name={name}]"), value)


def fits_a_phone(page):
    page.emulate(width=340)
    fits = page.run("return document.documentElement.scrollWidth <= innerWidth")
    page.emulate()
    return fits


def test_a_teacher_makes_an_assignment_and_runs_it(daemon, grader, page):
    page.sign_in(daemon)
    page.click("Assignments")
    page.find("[name=name]").send_keys("Homework 3")
    page.find("[name=problem]").send_keys("sun")
    page.find("[name=names]").send_keys(MARKUP)
    page.find("[name=roster]").send_keys(str(grader.write("class.csv", "Name;ID\nAnn Lee;7\nBo Ek;8\n")))
    set_time(page, "due", "2020-12-20T23:59")
    page.find("[name=late]").send_keys("100")
    page.click("Make the assignment")
    page.sees(".notice.bad", "sun")
    page.find("[name=problem]").clear()
    page.find("[name=problem]").send_keys("sum")
    assert fits_a_phone(page)
    page.click("Make the assignment")
    sheet = page.download("Download the links", "Homework 3 links.csv").decode("utf-8-sig")
    people = {name: signed_in(daemon, link.split("=")[1]) for name, _, link in list(csv.reader(sheet.splitlines()))[1:]}
    assert list(people) == ["Ann Lee", "Bo Ek", MARKUP] and page.texts("#planted") == [] and fits_a_phone(page)

    page.find("[aria-label='Ann Lee'] button").click()
    set_time(page, "extension", (datetime.datetime.now() + datetime.timedelta(days=2)).isoformat(timespec="minutes"))
    page.click("Save the extension")
    page.sees(".notice.good", "Saved")
    page.find("[aria-label='Bo Ek'] button:nth-child(3)").click()
    page.driver.switch_to.alert.accept()
    page.sees("td", "Link revoked")
    assert people["Bo Ek"].post().status == 401

    page.click("Grades")
    page.sees("[aria-label=Grades]", "0 attempts")
    people["Ann Lee"].judge(WRONG_SUM_IN_C)
    people[MARKUP].judge()
    page.until(lambda: [row[1] for row in page.rows("[aria-label=Grades]")] == ["AC 0 late", "WA 0", "–"])
    grader.plain_problem("problems/sum", [("2 0\n", "2\n"), ("3 0\n", "3\n")])
    page.click("Judge again")
    page.sees("[aria-label='Changed by judging again']", "Ann Lee")
    page.sees("[aria-label=Grades] td", "100")
    assert b"Ann Lee" in page.download("Grades (CSV)", "Homework 3.csv") and fits_a_phone(page)
    page.find("[aria-label='Changed by judging again'] a").click()
    page.sees("h2", "Wrong answer")
    page.sees("[aria-label='Test 1']", "1 2")

    page.click("Assignment")
    page.click("Settings")
    set_time(page, "due", "")
    page.find("[name=late]").clear()
    page.click("Save")
    page.sees(".notice.good", "Saved")
    page.click("Scoreboard")
    page.until(
        lambda: (
            [row[:3] for row in page.rows("[aria-label=Scoreboard]")][:2]
            == [["1", "Ann Lee", "100"], ["1", MARKUP, "100"]]
        )
    )


def test_a_teacher_brings_the_assignments_file(daemon, grader, page):
    page.sign_in(daemon)
    page.click("Assignments")
    file = grader.write("hw.yaml", "name: Quiz\nproblems: [{id: sum, points: 5}]\nparticipants: [{name: Ann}]\n")
    page.find("[name=description]").send_keys(str(file))
    page.click("Make the assignment")
    page.sees("h2", "1 new link")
    page.click("Settings")
    page.click("Delete")
    page.driver.switch_to.alert.accept()
    page.sees("h1", "Assignments")
    assert daemon.get("assignments")["assignments"] == []


def test_a_participant_works_from_the_opening_to_the_close(daemon, page):
    course = OnlineClass(
        daemon, ["Ann", "Bo"], opens=from_now(hours=1), due=from_now(days=2, hours=3), scoreboard="points"
    )
    follow_link(page, course, "Ann")
    page.sees("[role=timer]", "Opens in 00:59")
    assert page.texts("nav a") == ["Problems", "Attempts", "Scoreboard"] and "sum" not in page.texts("main")[0]
    course.change(opens=from_now(seconds=2))
    page.reload()
    page.click("sum")
    page.sees("[role=timer]", "Time left: 2 days 02:5")

    page.paste(WRONG_SUM_IN_C)
    page.find("#own-input").send_keys("9 4")
    page.click("Run")
    page.sees("[aria-label=Run]", "5")
    page.click("Submit")
    page.click("See what went wrong")
    page.sees("[aria-label=Tests]", "1 (secret)")
    shown = page.texts("main")[0]
    assert not [words for words in ("expected", "Explain", "every test", "20 22") if words in shown]
    assert fits_a_phone(page)

    course.change(due=from_now(minutes=-1), opens=None, late={"percent_per_day": 10})
    page.visit("problems/sum")
    page.reload()
    page.sees("[role=timer]", "Late: 10% is taken off")
    page.paste(SUM_IN_C)
    page.click("Submit")
    page.sees("[aria-label=Judgement]", "Passed 2 of 2 tests. It was handed in 1 day late.")
    page.sees("[aria-label=Judgement]", "Points36 / 40")
    page.click("Attempts")
    page.until(lambda: [row[1] for row in page.rows("[aria-label=Attempts]")] == ["Accepted", "Wrong answer"])
    page.click("Scoreboard")
    page.until(
        lambda: (
            [row[:3] for row in page.rows("[aria-label=Scoreboard]")] == [["1", "Ann (you)", "36"], ["2", "Bo", "0"]]
        )
    )
    page.click("Problems")
    page.sees("td", "36 / 40")
    assert fits_a_phone(page)

    course.change(closes=from_now(seconds=0))
    follow_link(page, course, "Bo")
    page.sees("[role=timer]", "Closed")
    page.click("sum")
    page.sees(".CodeMirror")
    assert "scanf" not in page.texts("main")[0]
    page.paste(SUM_IN_C)
    page.click("Submit")
    page.sees(".notice.bad", "The assignment closed at")
    course.post("revocations", participants=["Bo"])
    page.click("Attempts")
    page.sees(".notice.bad", "revoked")

"""Hand-ins as real classes make them, each of which must get its right grade or none."""

import pytest
from harness import SUM_IN_C
from test_batch import zip_of

SUM = "def add(a, b):\n    return a + b\nif __name__ == '__main__':\n    print(add(*map(int, input().split())))\n"
TWICE = "from sum import add\nprint(2 * add(*map(int, input().split())))\n"
WRONG = "print(0)\n"
ADD = "int add(int a, int b) { return a + b; }\n"
MAIN = "int add(int, int);\n" + SUM_IN_C.replace("a + b", "(long)add(a, b)")
ONE = "name: HW3\nproblems: [{id: ./sum, points: 100}]\n"
TWO = "name: HW3\nproblems: [{id: ./sum, points: 40}, {id: ./twice, points: 60}]\n"
DUE = "due: 2026-12-20T23:59+09:00\nlate: {percent_per_day: 10}\n"
CANVAS = "Student,ID,SIS User ID,Section,HW3 (7)\n    Points Possible,,,,100\nAnn Lee,51,2051,A,\nBo Ek,52,2052,A,\n"
WORKSHEET = "Identifier,Full name,Status,Group,Maximum Grade,Last modified (submission),Grade\n"


def moodle(files):
    return {f"Ann Lee_1_assignsubmission_file/{name}": text for name, text in files.items()}


def brightspace(*uploads):
    return {f"1-9 - Ann Lee - Dec 19, 2026 90{minute} PM/{name}": text for minute, name, text in uploads}


def grade(grader, files, assignment, sheet="Name,Grade\nAnn Lee,\n", flags=(), expect=0):
    """The sheet's last column, and all that was said."""
    grader.plain_problem("sum")
    grader.plain_problem("twice", [("1 2\n", "6\n")])
    for name, content in (("class.zip", zip_of(files)), ("hw.yaml", assignment), ("sheet.csv", sheet)):
        grader.write(name, content)
    words = ("class.zip", "--assignment", "hw.yaml", "--gradebook", "sheet.csv", "-o", "out.csv", *flags)
    done = grader.run("batch", *words, expect=expect)
    lines = (grader.home / "out.csv").read_text().splitlines()[1:] if expect == 0 else []
    return [line.rsplit(",", 1)[1] for line in lines if not line.startswith(" ")], done.stderr


@pytest.mark.parametrize(
    ("files", "assignment", "flags", "expected"),
    [
        (moodle({"sum.py": SUM, "test_sum.py": "from sum import add\n"}), ONE, (), "100"),
        (moodle({"main.c": MAIN, "add.c": ADD, "add_test.c": "#include <no_such_framework.h>\n"}), ONE, (), "100"),
        (moodle({"sum.py": SUM, "twice.py": TWICE}), TWO, (), "100"),
        (moodle({"sum.py": SUM, "zz_scratch.py": WRONG}), ONE, ("--latest",), "100"),
        (moodle({"sum.py": SUM, "README.txt": "x", "report.pdf": "x"}), TWO, (), "40"),
        (moodle({"sum.py": SUM, "q2.txt": TWICE}), TWO, (), ""),
        (brightspace((5, "main.py", TWICE.replace("2 * ", "")), (6, "sum.py", SUM[:32])), ONE, (), "100"),
        (brightspace((5, "sum.py", SUM), (6, "other.py", WRONG)), ONE, ("--latest",), "0"),
        (brightspace((5, "sum.py", WRONG), (5, "twice.py", WRONG), (6, "hw.rar", "Rar!")), TWO, (), ""),
        (brightspace((5, "sum.py", SUM), (6, "sum.rar", "Rar!")), ONE, ("--latest",), ""),
    ],
)
def test_ones_files_get_their_grade_or_none(grader, files, assignment, flags, expected):
    assert grade(grader, files, assignment, flags=flags)[0] == [expected]


def test_a_worksheet_in_any_language_guards_against_a_wrong_zero_or_penalty(grader):
    late = "Dienstag 22. Dezember 2026 00:05"
    sheet = "ID,Vollständiger Name,Status,Zuletzt geändert (Abgabe),Bewertung\n"
    sheet += (
        f"Teilnehmer/in1,Ann Lee,Verlängert bis: 25. Dezember 2026,{late},\nTeilnehmer/in2,Bo Ek,Abgegeben,{late},\n"
    )
    grader.write("roster.csv", "Name,Student ID\nAnn Lee,2026001\nBo Ek,2026002\n")
    for flags in ((), ("--roster", "roster.csv")):
        grades, said = grade(grader, moodle({"sum.py": SUM}), ONE + DUE, sheet, flags)
        assert grades == ["80", ""] and "an extension that the assignment does not, for Ann Lee" in said


def test_groups_and_people_are_not_mistaken_for_one_another(grader):
    teams = {"Team 1-12_7_assignsubmission_file/sum.py": WRONG, "Team 11-2_8_assignsubmission_file/sum.py": SUM}
    sheet = WORKSHEET + "Participant 1,Ann Lee,,Team 1-12,100,-,\nParticipant 2,Bo Ek,,Team 11-2,100,-,\n"
    assert grade(grader, teams, ONE, sheet)[0] == ["0", "100"]
    assert grade(grader, {"leeann_51_1_sum.py": SUM}, ONE, CANVAS, ("--owner", "leeann=52"))[0] == ["0", "100"]

    sheet = "Last Name,First Name,Username,HW3 [Total Pts: 100 Score] |6\nLee,Ann,alee,\nEk,Bo,bek,\n"
    files = {f"HW3_{user}_attempt_2026-12-20-10-00-11_sum.py": SUM for user in ("alee2", "bek")}
    files["HW3_alee2_attempt_2026-12-20-10-00-11.txt"] = "Name: Ann Lee (alee2)\n"
    assert grade(grader, files, ONE, sheet)[0] == ["", "100"]
    record = "submission_25100{}:\n  :submitters:\n  - :name: {}\n"
    files = {"e/submission_251001/sum.py": SUM}
    files["e/submission_metadata.yml"] = record.format(1, "Ann Lee") + record.format(2, "Bo Ek")
    assert grade(grader, files, ONE, CANVAS)[0] == ["100", ""]
    said = grade(grader, {"cy@other.example_1_sum.py": SUM}, ONE, "Name,Email,Grade\nCy Ott,cy@uni.example,\n")[1]
    assert "who has another id or address" in said


@pytest.mark.parametrize(
    ("more", "heading", "words"),
    [
        ("", "Midterm", "does not look like"),
        ("", "HW 4", "does not look like"),
        ("participants: [{name: Ann Lee, id: '52', due: 2026-12-25T23:59Z}]", "HW3", "the id of somebody else"),
        (
            "overrides: [{participant: Bo Ek, grade: 1, reason: a}, {participant: '52', grade: 9, reason: b}]",
            "HW3",
            "two",
        ),
    ],
)
def test_a_slip_that_would_give_a_wrong_grade_is_refused(grader, more, heading, words):
    sheet = CANVAS.replace("HW3", heading)
    assert words in grade(grader, {"leeann_51_1_sum.py": SUM}, ONE + more, sheet, expect=2)[1]

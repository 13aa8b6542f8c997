"""From a course platform's download, by an assignment, back into the platform's own grade sheet."""
# ruff: noqa: F811 - a fixture is imported under the name of its argument

import csv
import io
import zipfile

import pytest
from daemons import daemon, services  # noqa: F401
from harness import check_schema, wait_until
from test_batch import ALWAYS_THREE, RIGHT, batch, set_up, zip_of

HOMEWORK = """name: Homework 3
problems: [{id: sum, points: 40}]
due: 2026-12-20T23:59+09:00
late: {percent_per_day: 10}
partial: true
"""

# Ann is right and on time, Bo half right and (where times are known) two days late, Cy unreadable, and Di absent.
MOODLE = (
    {
        "Ann Lee_5100_assignsubmission_file/main.c": RIGHT,
        "Bo_Ek_5101_assignsubmission_file/main.c": ALWAYS_THREE,
        "Cy Ott_5102_assignsubmission_file/work.rar": "Rar!",
    },
    '\ufeffID,"Vollständiger Name",Bewertung,Bestwertung,"Zuletzt geändert (Abgabe)","Feedback als Kommentar"\n'
    'Teilnehmer/in5100,"Ann Lee",{},"10,00","Sonntag, 20. Dezember 2026, 23:59","=1+1\r\n""gut"""\n'
    'Teilnehmer/in5101,"Bo Ek",{},"10,00","Dienstag, 22. Dezember 2026, 00:05",\n'
    'Teilnehmer/in5102,"Cy Ott",,"10,00",-,\nTeilnehmer/in5103,"Ann Lee",{},"10,00",-,\n',
    "utf-8",
    ["10", "4", "0"],
)
CANVAS = (
    {"leeann_51_1_main-1.c": RIGHT, "ekbo_LATE_52_2_main.c": ALWAYS_THREE, "ottcy_53_text.html": "<p>x</p>"},
    "Student;ID;SIS User ID;Section;Homework 2 (7);Homework 3 (8);Final Score\r\n;;;;;Manual Posting;\r\n"
    "    Points Possible;;;;5,00;25,00;(read only)\r\nLee, Ann;51;007;A;4,50;{};90\r\nEk, Bo;52;008;A;EX;{};1\r\n"
    "Ott, Cy;53;009;A;;;\r\nLee, Ann;54;010;A;;{};\r\nStudent, Test;99;;A;;;",
    "utf-8",
    ["25", "12,5", "0"],
)
BLACKBOARD = (
    {
        "HW_3_a_lee_attempt_2026-12-20-23-58-59_main.c": RIGHT,
        "HW_3_a_lee_attempt_2026-12-20-23-58-59.txt": "Name: Ann Lee (a_lee)\r\n",
        "HW_3_bek_attempt_2026-12-22-00-05-00_main.c": ALWAYS_THREE,
        "HW_3_cott_attempt_2026-12-19-10-00-00.txt": "Name: Cy Ott (cott)\r\n",
    },
    '\ufeff"Last Name"\t"First Name"\t"Username"\t'
    '"Total [Total Pts: up to 40 Score] |1"\t"HW 3 [Total Pts: 40 Score] |2"\n'
    '"Lee"\t"Ann"\t"a_lee"\t""\t"{}"\n"Ek"\t"Bo"\t"bek"\t""\t"{}"\n'
    '"Ott"\t"Cy"\t"cott"\t""\t""\n"Lee"\t"Ann"\t"al2"\t""\t"{}"\n',
    "utf-16-le",
    ["40", "16", "0"],
)
BRIGHTSPACE = (
    {
        "index.html": "<html>",
        "11-9 - Ann Lee - Dec 20, 2026 1159 PM/main.c": RIGHT,
        "12-9 - Bo Ek - Dec 22, 2026 1205 AM - main.c": ALWAYS_THREE,
        "13-9 - Cy Ott - Dec 19, 2026 905 AM/work.7z": "7z",
    },
    "OrgDefinedId,Last Name,First Name,HW3 Points Grade <Numeric MaxPoints:40 Weight:5>,End-of-Line Indicator\r\n"
    "#01,Lee,Ann,{},#\r\n#02,Ek,Bo,{},#\r\n#03,Ott,Cy,,#\r\n#04,Müller,Di,{},#\r\n",
    "cp1252",
    ["40", "16", "0"],
)


def hand_in(grader, platform, assignment=HOMEWORK):
    files, sheet, encoding, _ = platform
    set_up(grader, {})
    grader.write("class.zip", zip_of(files))
    grader.write("hw.yaml", assignment)
    grader.write("sheet.csv", sheet.format("", "", "").encode(encoding))
    return ("--assignment", "hw.yaml", "--gradebook", "sheet.csv")


def grades(document):
    return {row["participant"]: row["grade"] for row in document["gradebook"]["rows"]}


@pytest.mark.parametrize("platform", [MOODLE, CANVAS, BLACKBOARD, BRIGHTSPACE], ids=["moodle", "canvas", "bb", "d2l"])
def test_the_platforms_own_sheet_comes_back_with_the_grades_and_nothing_else_changed(user_grader, platform):
    _, sheet, encoding, expected = platform
    done = user_grader.run("batch", "class.zip", *hand_in(user_grader, platform), "-o", "filled.xls", expect=0)
    assert (user_grader.home / "filled.xls").read_bytes() == sheet.format(*expected).encode(encoding)
    assert ": 3 people, 1 late." in done.stderr.splitlines()[0]
    assert "left as it was, since their work could not be judged" in done.stderr
    assert ("lateness is unknown" in done.stderr) == (platform is CANVAS)


def test_a_daemon_gives_the_same_and_an_override_outlasts_judging_again(grader, daemon):
    extension = "participants: [{name: Ek Bo, due: 2026-12-21T23:59+09:00}]\n"
    flags = (*hand_in(grader, MOODLE, HOMEWORK + extension), "--server", daemon.url)
    document = batch(grader, *flags, path="class.zip")
    assert list(grades(document).values()) == [40, 0, 18, None]
    route = f"/api/v1/batches/{document['id']}"
    given = {"participant": "Cy Ott", "problem": "sum", "grade": 30, "reason": "opened it myself"}
    assert daemon.call("POST", f"{route}/overrides", {**given, "participant": "Cy"}).status == 400
    assert daemon.call("POST", f"{route}/overrides", given).json["overrides"] == [given]
    assert grades(batch(grader, *flags, "--again", path="class.zip"))["Cy Ott"] == 30
    assert daemon.call("POST", f"{route}/resume?again=true").status == 202
    wait_until(lambda: daemon.get(f"batches/{document['id']}")["status"] == "done")

    for server in ([], ["--server", daemon.url]):
        outputs = ("--gradebook", "sheet.csv", "-o", "later.csv", "--feedback", "feedback.zip", "--sources", "all.zip")
        grader.run("export", "--batch", document["id"], *outputs, *server, expect=0)
        rows = csv.DictReader(io.StringIO((grader.home / "later.csv").read_text()))
        assert [row["Bewertung"] for row in rows] == ["10", "4,5", "7,5", "0"]
        feedback = zipfile.ZipFile(grader.home / "feedback.zip")
        assert sorted(name.split("_", 1)[1] for name in feedback.namelist()) == [
            f"{number}_assignsubmission_file/feedback.txt" for number in range(5100, 5104)
        ]
        assert b"18 of 40 ==\nThis was 1 day late" in feedback.read("Bo Ek_5101_assignsubmission_file/feedback.txt")
        assert b"opened it myself" in feedback.read("Cy Ott_5102_assignsubmission_file/feedback.txt")
        assert zipfile.ZipFile(grader.home / "all.zip").read("sum/c/Ann Lee/main.c").decode() == RIGHT
    daemon.call("DELETE", f"{route}/overrides?participant=Cy+Ott&problem=sum")
    assert grades(check_schema(daemon.get(f"batches/{document['id']}"), "batch"))["Cy Ott"] is None


def test_an_assignment_alone_gives_points_rows_and_overrides(grader):
    set_up(grader, {"kim/sum.c": RIGHT, "lee/sum.c": ALWAYS_THREE, "lee/007.c": RIGHT})
    grader.plain_problem("course/007")
    grader.write(
        "course/hw.yaml",
        "name: HW\nproblems: [{id: sum, points: 30}, {id: ./007, points: 70}]\n"
        "participants: [{name: Kim}, {name: Oh}]\n"
        "overrides: [{participant: LEE, problem: sum, grade: 5, reason: close}]\n",
    )
    document = batch(grader, "--assignment", "course/hw.yaml")
    assert grades(document) == {"kim": 30, "lee": 75, "Oh": 0} and document["summary"]["absent"] == ["Oh"]


def test_renamed_files_build_and_copies_are_flagged_and_exported(grader):
    main, reading = "from util import numbers\nprint(sum(numbers))", "numbers = map(int, input().split())"
    files = {"kim_1_1_main-1.py": main, "kim_1_2_util (1)-1.py": reading, "lee_2_3_main.py": main}
    set_up(grader, {**files, "lee_2_4_util.py": reading, "oh_3_5_main.c": RIGHT})
    document = batch(grader, "--problem", "sum", "--sources", "copies")
    assert grades(document) == {"kim": 100, "lee": 100, "oh": 100}
    assert document["summary"]["identical"] == [{"problem": "sum", "participants": ["kim", "lee"]}]
    folder = grader.home / "copies/sum/python"
    listed = [row["filename"] for row in csv.DictReader(io.StringIO((folder / "info.csv").read_text()))]
    assert listed == ["kim/main.py", "kim/util.py", "lee/main.py", "lee/util.py"]
    assert (folder / "kim/util.py").read_text() == reading


@pytest.mark.parametrize(
    ("assignment", "flags", "words"),
    [
        (HOMEWORK.replace("Homework 3", "Loops"), [], "'Homework 2 (7)', 'Homework 3 (8)'; choose one with --column"),
        (HOMEWORK, ["--column", "Quiz"], "has no column 'Quiz'"),
        (HOMEWORK, ["--platform", "moodle"], "no file is named as Moodle names them"),
        (HOMEWORK, ["--owner", "ekbo=Nobody"], "'Nobody' is not on the roster"),
        (HOMEWORK, ["--name-column", "Nimi"], "has no column 'Nimi'"),
        (HOMEWORK, ["--problem", "1103"], "leave out --problem"),
        (HOMEWORK + "participants: [{name: Ann Lee, due: 2027-01-01T00:00Z}]", [], "fits 2 people"),
        (HOMEWORK + "due: 2027-01-01T00:00Z", [], "has 'due' twice, at line 6"),
        (HOMEWORK + "\tclose: x", [], "line 6"),
        (HOMEWORK + "x: &a [*a]", [], "holds too much"),
        (HOMEWORK.replace("sum", "summ"), [], "summ"),
    ],
)
def test_what_is_unclear_is_refused_before_any_judging(grader, assignment, flags, words):
    error = grader.refusal("batch", "class.zip", *hand_in(grader, CANVAS, assignment), "-o", "out.csv", *flags)
    assert words in error["message"]
    assert not (grader.home / ".local").exists()

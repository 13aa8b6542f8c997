"""`grader batch`, from a teacher's download to the gradebook."""

import csv
import io
import json
import os
import signal
import tarfile
import unicodedata
import zipfile
from xml.etree import ElementTree

import pytest
from harness import SUM_IN_C, check_schema, wait_until

RIGHT = SUM_IN_C
ALWAYS_THREE = '#include <stdio.h>\nint main(void) { puts("3"); }\n'
BROKEN = "int main(void) { return oops; }\n"
CLASS = {"kim/sum.c": RIGHT, "lee/sum.c": ALWAYS_THREE, "oh/sum.c": BROKEN, "oh/notes.pdf": "%PDF"}


def zip_of(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def set_up(grader, files):
    grader.plain_problem("problems/sum")
    grader.env["GRADER_PROBLEMS"] = str(grader.home / "problems")
    for name, content in files.items():
        grader.write(f"class/{name}", content)


def batch(grader, *args, path="class", expect=0):
    return check_schema(grader.json("batch", path, *args, expect=expect), "batch")


def verdicts(document):
    return {result["path"]: result["verdict"] for result in document["results"]}


def totals(document):
    return {row["participant"]: row["total"] for row in document["gradebook"]["rows"]}


def reasons(document):
    return {file["path"]: file["reason"] for file in document["skipped"]}


def report_ids(document):
    return {result["path"]: result["id"] for result in document["results"]}


def test_a_download_becomes_a_table_for_an_ordinary_user(user_grader):
    set_up(user_grader, {})
    files = {
        "@@_1_assignsubmission_file_/sum.c": RIGHT,
        unicodedata.normalize("NFD", "이지우_2_assignsubmission_file/work.ZIP"): zip_of({"SUM.c": ALWAYS_THREE}),
        "__MACOSX/._sum.c": "x",
        "Oh_3_assignsubmission_file/.idea/sum.c": RIGHT,
        "Oh_3_assignsubmission_file/sum.hwp": "x",
    }
    user_grader.write("class.zip", zip_of(files).replace(b"@@_1", "김_1".encode("cp949")))
    user_grader.write("roster.csv", "이름;학번\r\n김;1001\r\n이지우;1002\r\n박;1003\r\n".encode("cp949"))
    table = user_grader.run("batch", "class.zip", "--roster", "roster.csv", expect=0).stdout
    assert table.splitlines()[:5] == [
        "Participant  sum  Total",
        "Oh           ?    ?      not on the roster; 1 file skipped",
        "김           AC   100",
        "박           -    0      handed in nothing",
        "이지우       WA   0",
    ]
    assert "Oh_3_assignsubmission_file/sum.hwp" in table and "MACOSX" not in table and ".idea" not in table


def test_a_dry_run_judges_and_stores_nothing(grader):
    set_up(grader, CLASS)
    plan = check_schema(grader.json("batch", "class", "--dry-run", expect=0), "batch-manifest")
    assert [(entry["participant"], entry["problem"]) for entry in plan["submissions"]] == [
        ("kim", "sum"),
        ("lee", "sum"),
        ("oh", "sum"),
    ]
    assert "kim          sum      kim/sum.c" in grader.run("batch", "class", "--dry-run", expect=0).stdout
    assert not (grader.home / ".local").exists()


def test_unsafe_and_oversized_entries_are_refused_by_name(grader):
    set_up(grader, {})
    files = {
        "../up/sum.c": RIGHT.encode(),
        "big/sum.c": b" " * (3 << 20),
        "many.zip": zip_of({"sum.c": RIGHT, **{f"{number}/": "" for number in range(20_000)}}),
        "torn.zip": zip_of({"sum.c": RIGHT})[:50],
        "blank/sum.c": b"\r\n",
        "kim/sum.c": RIGHT.encode(),
    }
    with tarfile.open(grader.home / "class.tar.gz", "w:gz", compresslevel=1) as archive:
        link = tarfile.TarInfo("lee/sum.c")
        link.type, link.linkname = tarfile.SYMTYPE, "../kim/sum.c"
        archive.addfile(link)
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    document = batch(grader, path="class.tar.gz")
    assert verdicts(document) == {"kim/sum.c": "AC"}
    expected = {
        "../up/sum.c": "escapes",
        "big/sum.c": "2 MiB",
        "many.zip": "more than 20000 entries",
        "torn.zip": "torn.zip",
        "blank/sum.c": "empty",
        "lee/sum.c": "link",
    }
    for path, words in expected.items():
        assert words in reasons(document)[path]
    assert set(totals(document)) == {"big", "many", "torn", "blank", "kim", "lee"}


def test_links_and_pipes_in_a_folder_are_not_opened(grader):
    set_up(grader, {"kim_sum.c": RIGHT})
    (grader.home / "class/lee_sum.c").symlink_to("kim_sum.c")
    os.mkfifo(grader.home / "class/oh_sum.c")
    document = batch(grader)
    assert (list(verdicts(document)), list(reasons(document))) == (["kim_sum.c"], ["lee_sum.c", "oh_sum.c"])


def test_the_best_attempt_counts_or_the_latest_or_the_share_passed(grader):
    set_up(grader, {"kim.c": ALWAYS_THREE, "kim (1).c": RIGHT, "lee.c": ALWAYS_THREE})
    os.utime(grader.home / "class/kim (1).c", (1e9, 1e9))
    assert totals(batch(grader, "--problem", "sum")) == {"kim": 100, "lee": 0}
    assert totals(batch(grader, "--problem", "sum", "--latest")) == {"kim": 0, "lee": 0}
    assert totals(batch(grader, "--problem", "./problems/sum", "--partial")) == {"kim": 100, "lee": 50}


def test_the_comparison_flags_apply_and_a_change_of_them_judges_again(grader):
    set_up(grader, {"kim/sum.c": RIGHT.replace("%ld\\n", "%ld.0001\\n")})
    assert totals(batch(grader)) == {"kim": 0}
    assert totals(batch(grader, "--tolerance", "1e-3")) == {"kim": 100}
    assert totals(batch(grader, "--tolerance", "1e-3", "--problem", "./problems/sum")) == {"kim": 100}


def test_the_teachers_own_files_in_the_folder_are_nobodys_work(grader):
    set_up(grader, {"kim.c": RIGHT, "lee.c": ALWAYS_THREE, "oh.txt": "late, sorry", "list.csv": "kim\nlee\noh\n"})
    grader.plain_problem("class/tests")
    flags = ("--problem", "class/tests", "--roster", "class/list.csv", "-o", "class/out.csv", "--feedback", "class/fb/")
    for _ in range(2):
        document = batch(grader, *flags)
        assert (totals(document), list(reasons(document))) == ({"kim": 100, "lee": 0, "oh": 0}, ["oh.txt"])


def test_programs_of_several_files_are_built_whole(grader):
    main = '#include "add.h"\n' + RIGHT.replace("a + b", "(long)add(a, b)")
    files = {
        "kim/sum/main.c": main,
        "kim/sum/add.h": "int add(int, int);",
        "kim/sum/add.c": "int add(int a, int b) { return a + b; }",
        "lee/sum.py": "from reading import numbers\nprint(sum(numbers))",
        "lee/reading.py": "numbers = map(int, input().split())",
    }
    set_up(grader, files)
    document = batch(grader)
    assert (verdicts(document), reasons(document)) == ({"kim/sum/main.c": "AC", "lee/sum.py": "AC"}, {})


def test_identical_sources_are_compiled_once_and_name_nobody(cold_grader):
    set_up(cold_grader, {"kim.c": RIGHT, "lee.c": RIGHT, "oh.c": RIGHT, "yu.c": BROKEN, "han.c": BROKEN})
    results = batch(cold_grader, "--problem", "sum")["results"]
    assert sum(not result["compile"]["cached"] for result in results) == 2
    assert all(result["submission"]["name"] == result["path"] for result in results)
    assert not any(name in result["compile"]["log"] for result in results for name in ("yu.c", "han.c"))


def test_only_what_changed_is_judged_again(grader):
    set_up(grader, CLASS)
    first = batch(grader)
    assert batch(grader) == first

    grader.write("class/oh/sum.c", RIGHT)
    second = batch(grader)
    assert [path for path, id in report_ids(second).items() if id != report_ids(first)[path]] == ["oh/sum.c"]

    grader.write("problems/sum/2.in", "2 1\n")
    grader.write("problems/sum/2.ans", "3\n")
    (grader.home / "class/kim/sum.c").unlink()
    third = batch(grader)
    assert third["id"] == first["id"] and verdicts(third) == {"lee/sum.c": "AC", "oh/sum.c": "AC"}
    assert [(c["participant"], c["previous_verdict"], c["verdict"]) for c in third["summary"]["changed"]] == [
        ("lee", "WA", "AC")
    ]
    assert batch(grader)["summary"]["changed"] == []
    seen = set(report_ids(third).values())
    for flags in (["--again"], ["--time", "3s"]):
        fresh = set(report_ids(batch(grader, *flags)).values())
        assert len(fresh - seen) == 2
        seen |= fresh


def test_a_new_download_under_an_old_name_is_a_new_batch(grader):
    set_up(grader, {})
    grader.write("submissions.zip", zip_of({"kim_5_100_sum.c": RIGHT}))
    first = batch(grader, path="submissions.zip")
    grader.write("submissions.zip", zip_of({"kim_5_200_sum.c": ALWAYS_THREE}))
    assert batch(grader, path="submissions.zip")["id"] != first["id"]
    assert grader.json("export", "--batch", first["id"])["results"] == first["results"]


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_the_same_command_goes_on_after_an_interruption(grader, ending):
    sleeper = "#include <unistd.h>\n" + RIGHT.replace("long a, b;", "long a, b; usleep(700000);")
    set_up(grader, {"a/sum.c": RIGHT, "b/sum.c": sleeper, "c/sum.c": sleeper, "d/sum.c": sleeper})
    with grader.start("batch", "class", "-j", "1", "-o", "grades.csv") as process:
        finished = wait_until(lambda: grader.json("export").get("results"))
        process.send_signal(ending)
        assert process.wait() == (130 if ending == signal.SIGINT else -ending)
    assert not list(grader.home.glob("*grades*"))
    document = batch(grader)
    assert list(verdicts(document).values()) == ["AC"] * 4
    assert {result["id"] for result in finished} < set(report_ids(document).values())
    assert len(grader.json("export")["results"]) == 4


def test_a_broken_problem_is_no_zero_and_stops_no_other(grader):
    set_up(grader, {"kim/sum.c": RIGHT, "kim/bad.c": RIGHT, "lee/bad.c": ALWAYS_THREE})
    grader.plain_problem("problems/bad/data/secret")
    grader.write("problems/bad/problem.yaml", "name: Bad\nvalidation: custom\n")
    grader.write("problems/bad/.timelimit", "1\n")
    grader.write("problems/bad/output_validators/check.c", BROKEN)
    document = batch(grader, "-o", "grades.csv", expect=3)
    assert verdicts(document) == {"kim/bad.c": "JE", "kim/sum.c": "AC", "lee/bad.c": "JE"}
    assert "kim,,JE,100,AC,,1,not fully judged" in (grader.home / "grades.csv").read_text()


def test_each_format_holds_the_class_and_export_gives_the_same(grader):
    set_up(grader, {**CLASS, "=1+<b>/sum.c": RIGHT})
    grader.write("roster.csv", "name\nkim\nlee\noh\nyu\n")
    texts = {}
    for name in ("json", "jsonl", "csv", "xml", "html"):
        grader.run("batch", "class", "--roster", "roster.csv", "-o", f"out.{name}", expect=0)
        texts[name] = (grader.home / f"out.{name}").read_text(encoding="utf-8-sig")
    document = check_schema(json.loads(texts["json"]), "batch")
    assert document["summary"]["absent"] == ["yu"]
    assert document["summary"]["hardest_tests"] == [{"problem": "sum", "test": "2", "failed": 1}]
    assert [json.loads(line) for line in texts["jsonl"].splitlines()] == document["results"]
    rows = list(csv.DictReader(io.StringIO(texts["csv"])))
    assert [(row["participant"], row["sum"], row["sum verdict"]) for row in rows] == [
        ("'=1+<b>", "100", "AC"),
        ("kim", "100", "AC"),
        ("lee", "0", "WA"),
        ("oh", "0", "CE"),
        ("yu", "", ""),
    ]
    suites = ElementTree.fromstring(texts["xml"])
    assert int(suites.get("tests")) == len(suites.findall(".//testcase"))
    assert int(suites.get("failures")) == len(suites.findall(".//failure")) == 2
    assert [case.get("name") for case in suites[-1]] == ["oh/notes.pdf", "yu"]
    assert "=1+&lt;b&gt;" in texts["html"] and "=1+<b>" not in texts["html"]
    assert all(f'id="r-{result["id"]}"' in texts["html"] for result in document["results"])
    for name in texts:
        grader.run("export", "--batch", document["id"], "-o", f"later.{name}", expect=0)
        assert (grader.home / f"later.{name}").read_bytes() == (grader.home / f"out.{name}").read_bytes()


def test_feedback_is_each_participants_own_and_can_hide_secret_tests(grader):
    echo = "import sys\ntext = input()\nprint(text, file=sys.stderr)\nprint(3 if text == '1 2' else int(text))"
    set_up(grader, {"kim/quiz.py": echo, "lee/quiz.c": ALWAYS_THREE})
    grader.plain_problem("problems/quiz/data/sample", [("1 2\n", "3\n")])
    grader.write("problems/quiz/data/secret/giveaway.in", "70001 70002\n")
    grader.write("problems/quiz/data/secret/giveaway.ans", "140003\n")
    grader.write("problems/quiz/problem.yaml", "name: Quiz\n")
    grader.run("batch", "class", "--time", "2s", "--feedback", "open", expect=0)
    grader.run("batch", "class", "--time", "2s", "--feedback", "hidden.zip", "--hide-secret", expect=0)
    secrets = ("giveaway", "70001", "140003")
    assert all(secret in (grader.home / "open/lee.txt").read_text() for secret in secrets)
    with zipfile.ZipFile(grader.home / "hidden.zip") as archive:
        hidden = {name: archive.read(name).decode() for name in archive.namelist()}
    assert list(hidden) == ["kim.txt", "lee.txt"]
    assert "Test 2 (secret): Wrong answer" in hidden["lee.txt"] and "kim" not in hidden["lee.txt"]
    assert not any(secret in text for secret in secrets for text in hidden.values())


def test_results_are_given_even_if_they_cannot_be_stored(grader):
    set_up(grader, {"kim/sum.c": RIGHT})
    done = grader.run("batch", "class", "--json", env={"XDG_DATA_HOME": str(grader.write("file", ""))}, expect=0)
    assert verdicts(json.loads(done.stdout)) == {"kim/sum.c": "AC"} and "not stored" in done.stderr


@pytest.mark.parametrize(
    ("args", "code"),
    [
        (["nowhere"], "unreadable_file"),
        (["class/kim/sum.c"], "bad_archive"),
        (["class/oh/notes.pdf"], "bad_archive"),
        (["empty.zip"], "empty_batch"),
        (["class", "--problem", "summ"], "unknown_problem"),
        (["class", "--pattern", "{name}.c"], "bad_pattern"),
        (["class", "--roster", "empty.zip"], "bad_roster"),
        (["class", "--lang", "cobol"], "unknown_language"),
        (["class", "-o", "class/kim/sum.c/out.csv"], "unwritable_output"),
        (["class", "--feedback", "class/kim/sum.c"], "unwritable_output"),
        (["class", "--hide-secret"], "usage"),
        (["class", "--problem", "sum", "--problem", "1103"], "usage"),
        (["class", "--roster", "roster.csv", "-o", "./roster.csv"], "usage"),
        (["empty.zip", "--feedback", "empty.zip"], "usage"),
    ],
)
def test_unusable_input_is_refused_before_any_judging(grader, args, code):
    set_up(grader, CLASS)
    grader.write("empty.zip", zip_of({}))
    grader.write("roster.csv", "kim\n")
    assert grader.refusal("batch", *args)["code"] == code
    assert not (grader.home / ".local").exists()


def test_a_helper_script_is_no_attempt(grader):
    adds = "read a b; echo $((a + b))"
    set_up(grader, {"kim/sum.c": RIGHT, "kim/z.sh": "gcc sum.c", "run_all.sh": "make", "lee/sum.sh": adds})
    document = batch(grader, "--problem", "sum")
    assert verdicts(document) == {"kim/sum.c": "AC", "lee/sum.sh": "AC"}
    assert ["--lang bash" in skipped["reason"] for skipped in document["skipped"]] == [True, True]
    assert "kim/z.sh" in verdicts(batch(grader, "--problem", "sum", "--lang", "bash"))

"""Text that is not Unicode: a stated encoding is used, and an assumed one is announced."""
# ruff: noqa: F811 - a fixture is imported under the name of its argument

import zipfile

import pytest
from daemons import daemon, encoded, services  # noqa: F401
from harness import SUM_IN_C
from languages_support import environment_for, verdict_of

PRINTERS = {
    "c": ("a.c", '#include <stdio.h>\nint main(void) { puts("TEXT"); }\n'),
    "python3": ("a.py", 'print("TEXT")\n'),
    "java": ("A.java", 'class A { public static void main(String[] a) { System.out.println("TEXT"); } }\n'),
}


def printing(text, encoding, language="c"):
    name, source = PRINTERS[language]
    return name, source.replace("TEXT", text).encode(encoding)


def judge_printing(grader, text, encoding, *flags, language="c", tests="utf-8"):
    problem = grader.plain_problem(tests=[("\n", f"{text}\n".encode(tests))])
    source = grader.write(*printing(text, encoding, language))
    return grader.judge(problem, source, "--time", "10s", *flags, env=environment_for(language))


def assumptions(document):
    return [warning for warning in document["warnings"] if "was assumed to be" in warning]


@pytest.mark.parametrize(("text", "encoding"), [("für", "cp1252"), ("정답 똠", "cp949"), ("“café” €", "cp1252")])
def test_an_assumed_encoding_is_announced_with_its_flag(grader, text, encoding):
    report = judge_printing(grader, text, encoding)
    (warning,) = assumptions(report)
    assert verdict_of(report) == "AC" and encoding.upper() in warning and "--encoding" in warning
    assert "--encoding" in grader.run("judge", "./sum", "a.c", expect=0).stdout


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Größe", "latin1"), ("Ответ", "cp1251"), ("答案", "gbk"), ("表示", "shift_jis"), ("Żółć", "cp1250")],
)
def test_a_stated_encoding_is_used(grader, text, encoding):
    guessed = judge_printing(grader, text, encoding)
    assert guessed["verdict"] != "AC" and assumptions(guessed)
    stated = judge_printing(grader, text, encoding, "--encoding", encoding)
    assert (verdict_of(stated), stated["warnings"]) == ("AC", [])


def test_unicode_is_never_converted(grader):
    for saved in ("utf-8", "utf-8-sig", "utf-16"):
        report = judge_printing(grader, "Ответ", saved, "--encoding", "CP1251")
        assert (verdict_of(report), report["warnings"]) == ("AC", [])


def test_a_source_that_is_not_in_the_stated_encoding_is_announced(grader):
    (warning,) = assumptions(judge_printing(grader, "für", "cp1252", "--encoding", "EUC-KR"))
    assert "is not EUC-KR" in warning


@pytest.mark.parametrize("language", PRINTERS)
@pytest.mark.parametrize(("text", "encoding"), [("정답", "cp949"), ("Ответ", "cp1251")])
def test_a_source_and_tests_in_one_code_page_agree(grader, text, encoding, language):
    assert verdict_of(judge_printing(grader, text, encoding, language=language, tests=encoding)) == "AC"


def test_tests_in_a_code_page_are_named_as_the_cause(grader):
    report = judge_printing(grader, "정답", "utf-8", tests="cp949")
    assert report["verdict"] == "WA" and "The answer is not UTF-8" in report["hints"][0]


def test_a_reference_in_an_assumed_encoding_is_announced(grader):
    grader.write("made/1.in", "\n")
    grader.write("made/grader.yaml", "reference: a.c\n")
    grader.write("made/a.c", printing("Ответ", "cp1251")[1])
    (warning,) = assumptions(grader.judge("./made", grader.write(*printing("Ответ", "utf-8"))))
    assert "the problem's 'a.c'" in warning


def test_the_flag_reaches_a_reference(grader):
    grader.write("made/1.in", "\n")
    name, source = printing("Ответ", "cp1251")
    flags = ["--reference", grader.write("right.c", source), "--encoding", "cp1251"]
    assert verdict_of(grader.judge("./made", grader.write(name, printing("Ответ", "utf-8")[1]), *flags)) == "AC"


def test_the_setting_is_the_flags_default(grader):
    settings = grader.write(".config/grader/settings.yaml", "\ufeffencoding: cp1251\r\n")
    assert verdict_of(judge_printing(grader, "Ответ", "cp1251")) == "AC"
    assert verdict_of(judge_printing(grader, "答案", "gbk", "--encoding", "GBK")) == "AC"
    for text, words in (("encoding: klingon", "klingon"), ("encodign: cp1251", "did you mean encoding")):
        settings.write_text(text)
        error = grader.refusal("judge", "./sum", "a.c")
        assert error["code"] == "bad_settings" and words in error["message"] and "settings.yaml" in error["message"]


@pytest.mark.parametrize("name", ["klingon", "", "CP1251//IGNORE"])
def test_an_unknown_encoding_is_refused(grader, name):
    error = grader.refusal("judge", grader.plain_problem(), grader.write("a.c", SUM_IN_C), "--encoding", name)
    assert "unknown encoding" in error["message"]


def test_names_and_the_roster_of_a_class(grader):
    stand_in, name = b"QQQQ", "Иван".encode("cp1251")
    with zipfile.ZipFile(grader.home / "class.zip", "w") as archive:
        archive.writestr("QQQQ/a.c", SUM_IN_C)
        archive.writestr("ann/a.c", SUM_IN_C)
    grader.write("class.zip", (grader.home / "class.zip").read_bytes().replace(stand_in, name))
    grader.write("roster.csv", b"name\r\nann\r\n" + name + b"\r\n")
    arguments = ["class.zip", "--problem", grader.plain_problem(), "--roster", "roster.csv", "--dry-run"]
    stated = grader.json("batch", *arguments, "--encoding", "CP1251", expect=0)
    assert (
        sorted(entry["path"] for entry in stated["submissions"]) == ["ann/a.c", "Иван/a.c"] and not stated["warnings"]
    )
    roster, names = assumptions(grader.json("batch", *arguments, expect=0))
    assert "roster" in roster and "--encoding" in names


def test_the_daemon_takes_an_encoding_and_has_a_default(grader, services):
    grader.plain_problem("problems/word", [("\n", "Ответ\n")])
    daemon = services.daemon("--encoding", "KOI8-R")

    def judge(saved, **fields):
        return daemon.judge(None, problem="word", source_base64=encoded(printing("Ответ", saved)[1]), **fields)

    assert [judge("koi8-r")["verdict"], judge("cp1251")["verdict"]] == ["AC", "WA"]
    assert judge("cp1251", encoding="CP1251")["verdict"] == "AC"
    assert daemon.post(encoding="klingon").status == 400
    remote = ["--server", daemon.url, "--token-file", daemon.token_file, "--encoding", "CP1251"]
    assert verdict_of(grader.judge("word", grader.write(*printing("Ответ", "cp1251")), *remote)) == "AC"

"""The problem page's editor: drafts, Run, faults in the margin, and which source a verdict is for."""
# ruff: noqa: F811 - a fixture is imported under the name of its argument

import re
from pathlib import Path

import pytest
from browser import chromium, page  # noqa: F401
from daemons import WRONG_SUM_IN_C, daemon, services  # noqa: F401
from harness import SUM_IN_C
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

pytestmark = pytest.mark.xdist_group("web")

SOURCES = Path(__file__).parents[1]

# In each, the fault is on line 2.
BROKEN = {
    "template.cpp": "#include <algorithm>\ntemplate <class T> void f(T* p) { std::sort(p, p + 2); }\n"
    "struct P {} p[2];\nint main() { f(p); }\n",
    "macro (1).c": "#include <stdlib.h>\nint x = WEXITSTATUS(1.5);\nint main(void) {}\n",
    "a.py": "x = 1\nif x\n  print(x)\n",
    "a.js": "let a = 1;\nlet b = ;\n",
    "a.go": "package main\nfunc main() { x := 1 }\n",
    "a.rs": 'fn main() { let unused = 1;\nlet x: i32 = "a"; }\n',
    "a.java": "public class Sum {\nint x = y;\npublic static void main(String[] a) {} }\n",
    "a.cs": "class A { static void Main() {\nint x = y; } }\n",
    "a.rb": "x = 1\nx = )\n",
    "a.php": "<?php\n$x = ;\n",
    "a.hs": "main = do\n  print (1 + True :: Int)\n",
    "a.pas": "begin\nx := 1;\nend.\n",
    "a.lua": "x = 1\nx = = 2\n",
    "a.pl": "print 1;\nmy $x = ;\n",
    "a.sh": "echo\nif then\n",
}


def choose_language(page, language):
    page.sees(f"option[value={language}]")
    Select(page.find("[aria-label=Language]")).select_by_value(language)


def test_typing_is_coloured_and_indented_and_run_on_an_input_of_ones_own(grader, daemon, page):
    grader.write("problems/sum/sample.in", "20 22\n")
    grader.write("problems/sum/sample.ans", "42\n")
    page.sign_in(daemon)
    page.visit("problems/sum")
    choose_language(page, "python3")
    page.paste("a, b = map(int, input().split())\n")
    page.sees(".CodeMirror .cm-builtin", "map")
    page.find(".CodeMirror").click()
    page.press("if a:", Keys.ENTER, "print(a + b + 0 // b)")
    assert page.source.endswith("if a:\n    print(a + b + 0 // b)")
    page.click("Run")
    page.sees(".run .badge", "Same as the example")

    page.find("#own-input").clear()
    page.find("#own-input").send_keys("5 6")
    page.click("Run")
    page.sees(".run [aria-label=Output]", "11")
    page.find("#own-input").send_keys(Keys.BACKSPACE, "0")
    page.click("Run")
    page.sees(".run [aria-label='Standard error']", "ZeroDivisionError")
    page.sees(".CodeMirror .marked", "0 // b")
    assert daemon.get("submissions")["submissions"] == []

    page.paste("import time\ntime.sleep(60)\n")
    page.sees(".stale .run")
    assert page.texts(".CodeMirror .marked") == []
    page.click("Run")
    page.click("Stop")
    page.sees(".run .badge", "Stopped")


def test_each_problem_keeps_its_draft_and_a_replaced_one_comes_back(daemon, page):
    page.sign_in(daemon)
    page.visit("problems/1103")
    page.drop(".editor", {"a.c": b"int a;", "b.c": b"int b;"})
    page.sees(".file-name", "a.c and 1 more")
    page.visit("problems/sum")
    page.sees("h1", "sum")
    choose_language(page, "ruby")
    page.paste("puts 1")
    page.find("#own-input").send_keys("7 8")
    page.visit("problems/1103")
    page.reload()
    page.sees(".CodeMirror-placeholder", "b.c")

    page.visit("submissions/" + daemon.submit())
    page.sees(".source .cm-type", "long")
    page.click("Edit a copy")
    assert page.source == SUM_IN_C
    page.click("Restore the earlier draft")
    page.reload()
    page.until(lambda: page.find("[aria-label=Language]").get_property("value") == "ruby")
    assert (page.source, page.find("#own-input").get_property("value")) == ("puts 1", "7 8")

    page.drop(".editor", {"large.c": b" " * (6 << 20)})
    page.sees(".notice.warn", "no room to keep this")
    page.reload()
    assert page.source == "puts 1"


def test_a_verdict_is_for_one_source_and_a_double_click_submits_once(daemon, page):
    page.sign_in(daemon)
    page.visit("problems/sum")
    choose_language(page, "c")
    page.paste(WRONG_SUM_IN_C)
    submit = page.find(".editor .primary")
    ActionChains(page.driver).click(submit).pause(0.15).click().perform()
    page.sees(".judgement h2", "Wrong answer")
    page.reload()
    page.sees(".judgement h2", "Wrong answer")
    assert page.texts(".stale") == []
    assert len(daemon.get("submissions")["submissions"]) == 1

    choose_language(page, "cpp")
    page.sees(".stale .judgement")
    choose_language(page, "c")
    assert page.texts(".stale") == []
    page.paste(SUM_IN_C.replace("a + b", "a + c"))
    for _ in range(2):
        page.sees(".stale-note", "earlier source")
        page.reload()
    page.click("Submit")
    page.sees(".CodeMirror .marked .remark", "undeclared")
    assert page.texts(".stale") == [] and len(page.texts(".CodeMirror .fault")) == 1


def test_every_compiler_has_its_error_on_the_users_own_line(daemon, page):
    works = {e for item in daemon.get("languages")["languages"] if item["available"] for e in item["extensions"]}
    jobs = {name: daemon.submit(text, name=name) for name, text in BROKEN.items() if Path(name).suffix in works}
    assert {"template.cpp", "a.py"} <= set(jobs)
    page.sign_in(daemon)
    for name, job in jobs.items():
        page.visit(f"submissions/{job}")
        page.sees("h1", name)
        page.sees(".log")
        assert page.texts(".source .marked code") == [BROKEN[name].split("\n")[1]], page.texts(".log")
        [remark] = page.texts(".source .remark")
        assert len(remark) > 10 and remark in page.texts(".log")[0] and not remark.startswith("required")
        page.sees(".source [class^=cm-]")


def test_messages_name_no_flag(grader, daemon, page):
    page.sign_in(daemon)
    page.visit("problems/nonesuch")
    page.sees(".notice", "Problems lists them")
    page.visit("submissions/" + daemon.submit(WRONG_SUM_IN_C))
    page.click("Explain")
    page.sees("[aria-label=Explanation]", "Counterexample")
    assert "--" not in page.texts("main")[0]

    # Every other message with a flag, in the code whose words reach the page.
    folders = ("base", "check", "compile", "explain", "judge", "problem", "queue", "service")
    files = [file for folder in folders for file in (SOURCES / folder).rglob("*.cpp") if "_test" not in file.name]
    code = re.sub(r'"\s+"', "", "".join(file.read_text() for file in files))
    flag = r"[ (]--(?:time|memory|lang|encoding|checker|reference|generator|\w+-(?:file|limit|sensitive))\b"
    messages = [text for text in re.findall(r'"(.*?)"', code) if re.search(flag, text) and not text.startswith("--")]
    script = "return import('./web/lib/wording.js').then(({ forPage }) => arguments[0].map(forPage))"
    assert len(messages) > 15
    assert [text for text in page.run(script, messages) if re.search(flag, text)] == []

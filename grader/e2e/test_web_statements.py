"""Statements in each format, on the page and from `grader show`."""
# ruff: noqa: F811 - a fixture is imported under the name of its argument

import base64
import os
import shutil
import socket

import pytest
from browser import chromium, page  # noqa: F401
from daemons import daemon, services  # noqa: F401
from packages import write_files

pytestmark = pytest.mark.xdist_group("web")

SETTINGS = "problem_format_version: 2025-09\nlimits: {time_limit: 1}\n"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"><script>top.document.title=1</script></svg>'
PNG = base64.b64decode("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==")
# One red page.
PDF = """%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 40 20] /Contents 4 0 R>> endobj
4 0 obj <</Length 23>> stream
1 0 0 rg 0 0 40 20 re f
endstream endobj
trailer <</Root 1 0 R>>
"""
FIRST_PIXEL = "return [...document.querySelector('.prose canvas').getContext('2d').getImageData(9, 9, 1, 1).data]"

# The same content in each.
STATEMENTS = {
    "tex": r"""\problemname{Halves}
% \input{hidden}
\illustration{0.3}{dot}{A dot}
Halve $n \le \constant{most}$ to $\frac{n}{2}$, as in a \scalebox{2}{vector<int>}.
\nextsample
\input{limits}
\begin{figure}[h]\centering\includegraphics[width=2cm]{box.svg}\caption{A box}\label{box}\end{figure}
See Figure~\ref{box}.\footnote{Round down.}""",
    "md": r"""![A dot](dot.png)

Halve $n \le {{most}}$ to $\frac{n}{2}$, as in a vector<int>. <!-- hidden -->

{{nextsample}}

## Input

| Group | Bound |
|---|---|
| first | $n_1$ |

<center><img src="box.svg" width=75><br>A box</center>

See Figure 1.[^a]

[^a]: Round down.
""",
    "html": r"""<html><head><title>hidden</title><style>p {}</style></head><body><IMG SRC=dot.png alt="A dot">
<p>Halve $$$n \le 77$$$ to \(\frac{n}{2}\), as in a vector<int>.</p>{{nextsample}}<h2>Input</h2>
<table><tr><th>Group</th><th>Bound</th></tr><tr><td style="color: red">first</td><td>$n_1$</td></tr></table>
<figure><img src="box.svg" style="width: 2cm"><figcaption>A box</figcaption></figure><p>See Figure 1. Round down.""",
}
LIMITS = r"\begin{Input}\begin{tabular}{ll} Group & Bound \\ \hline first & $n_1$ \end{tabular}\end{Input}"


def add_package(grader, name, files):
    usual = {
        "problem.yaml": SETTINGS + "name: Halves\nconstants: {most: 77}\n",
        "statement/limits.tex": LIMITS,
        "statement/hidden.tex": "hidden",
        "statement/dot.png": PNG,
        "statement/box.svg": SVG,
        "data/secret/1.in": "SECRET\n",
        "data/secret/1.ans": "1\n",
        "data/secret/1.png": PNG,
    }
    for number, data in ((1, "1001"), (2, "2002")):
        usual |= {f"data/sample/{number}.in": f"{data}\n", f"data/sample/{number}.ans": "5\n"}
    write_files(grader, f"problems/{name}", usual | files)
    return grader.home / "problems" / name


def assert_in_order(text, pieces):
    rest = " ".join(text.split())
    for piece in pieces:
        assert piece in rest, text
        rest = rest.partition(piece)[2]


def test_pictures_tables_mathematics_constants_and_samples_are_in_their_places(grader, daemon, page):
    page.emulate(width=340, height=700)
    page.sign_in(daemon)
    for form, source in STATEMENTS.items():
        folder = add_package(grader, form, {f"statement/problem.en.{form}": source})
        page.visit(f"problems/{form}")
        page.reload()
        page.until(lambda: len(page.texts(".katex")) == 3)
        assert page.texts(".katex annotation") == ["n \\le 77", "\\frac{n}{2}", "n_1"]
        page.until(lambda: page.run("return [...document.images].slice(1).map((i) => i.naturalWidth)") == [1, 30])
        assert page.run("return document.images[2].width") in (75, 76)
        assert [text for text in page.texts(".prose :is(th, td)") if text.isalpha()] == ["Group", "Bound", "first"]
        assert page.run("return document.documentElement.scrollWidth") <= 340
        assert page.driver.title == "Halves · grader"

        order = ["vector<int>", "1001", "Input", "Bound", "first", "A box", "See Figure 1", "Round down", "2002"]
        shown = grader.run("show", folder, expect=0).stdout
        assert_in_order(shown, ["[picture: ", "Halve n ≤ 77 to n/2", *order])
        assert_in_order(page.texts(".statement")[0], order)
        assert "hidden" not in shown + page.texts(".statement")[0] and "\\" not in shown
        assert shown.count("<") == page.texts(".statement")[0].count("<") == 1


def test_a_dialogue_attachments_and_pdfs(grader, daemon, page):
    files = {
        "problem.yaml": SETTINGS + "name: Guess\ntype: interactive\n",
        "output_validator/v.py": "pass",
        "data/sample/1.interaction": "<9\n>? 5\n>? 6\n<lower\n",
        "statement/problem.en.tex": r"Use \href{../attachments/tool.py}{the tool}. \includegraphics{plan.pdf}",
        "statement/problem.de.pdf": PDF,
        "statement/plan.pdf": PDF,
        "attachments/tool.py": "print('도구')\n",
    }
    folder = add_package(grader, "guess", files)
    page.sign_in(daemon)
    page.visit("problems/guess")
    page.sees(".prose canvas")
    assert page.run(FIRST_PIXEL) == [255, 0, 0, 255]
    assert page.rows(".dialogue") == [["9", ""], ["", "? 5 ? 6"], ["lower", ""]]
    assert page.texts(".attachments button") == ["tool.py (16 bytes)"]
    assert page.download("the tool", "tool.py").decode() == files["attachments/tool.py"]
    assert_in_order(grader.run("show", folder, expect=0).stdout, ["the tool", "<9 >? 5", "Attachments tool.py"])
    page.click("Deutsch")
    page.sees("canvas[aria-label^='The statement']")
    assert page.download("Download the statement (.pdf)", "guess.pdf").decode() == PDF


def test_a_statement_gets_nothing_from_outside_and_runs_nothing(grader, daemon, page):
    outside = grader.write("outside.tex", "SECRET")
    grader.write("outside.png", PNG)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/a.png"
        pictures = [url, "../data/secret/1.png", "../data/secret/1.in", "../../../outside.png", "link.png"]
        html = "".join(f'<img src="{picture}" onerror="document.title=1">' for picture in pictures)
        html += f'<script>document.title=1</script><iframe src="{url}"></iframe><a href="javascript:x()">End</a>'
        tex = "".join(f"\\includegraphics{{{picture}}}\n" for picture in pictures)
        for command in ("input", "include", "lstinputlisting", "verbatiminput"):
            tex += f"\\{command}{{{outside}}} \\{command}{{../data/secret/1.in}}\n\n"
        tex += f"$\\href{{{url}}}{{a}} \\includegraphics{{{url}}}$ \\href{{javascript:x()}}{{End}}"
        page.sign_in(daemon)
        for form, source in {"tex": tex, "md": html, "html": html}.items():
            folder = add_package(grader, form, {f"statement/problem.en.{form}": source, "attachments/a.txt": "a"})
            (folder / "statement/link.png").symlink_to("../data/secret/1.in")
            (folder / "attachments/link.txt").symlink_to("../data/secret/1.in")
            page.visit(f"problems/{form}")
            page.reload()
            page.sees(".prose", "End")
            page.sees(".statement .notice", "'link.png' is left out")
            assert page.texts(".statement :is(img, script, iframe, [onerror], [href^=javascript])") == []
            assert page.driver.title == "Halves · grader"
            assert "SECRET" not in page.texts("main")[0] + grader.run("show", folder, expect=0).stdout
            assert page.texts(".attachments button") == ["a.txt (1 byte)"]
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    for name in ("link.txt", "../data/secret/1.in", "../problem.yaml"):
        assert daemon.call("GET", f"/api/v1/problems/md/attachment?name={name}").refusal == (404, "no_attachment")


def test_latex_that_cannot_be_typeset_is_shown_as_its_source_or_pdf_with_the_reason(grader, daemon, page):
    # Each macro uses the next twice.
    names = [f"\\m{'x' * count}" for count in range(40)]
    bomb = "".join(f"\\newcommand{{{a}}}{{{{a{b}}}{{a{b}}}}}" for a, b in zip(names, names[1:])) + names[0]
    add_package(grader, "bomb", {"statement/problem.en.tex": bomb})
    add_package(grader, "open", {"statement/problem.en.tex": "\\begin{itemize}", "statement/problem.en.pdf": PDF})
    page.sign_in(daemon)
    page.visit("problems/bomb")
    page.sees(".statement .notice", "too much time or memory")
    assert page.texts(".prose pre")[0].strip() == bomb
    page.visit("problems/open")
    page.sees(".statement .notice", "pandoc cannot read it")
    page.sees(".prose canvas")


def test_an_unknown_command_is_named_and_keeps_its_text(grader):
    folder = add_package(
        grader, "p", {"statement/problem.en.tex": r"\noindent It \odd{costs $\frac{1}{2}n+\frac{a}{3m}$} \coins today."}
    )
    pieces = [r"unknown: \coins, \odd", r"It costs (1/2)n + a/(3m) \coins today."]
    assert_in_order(grader.run("show", folder, expect=0).stdout, pieces)


def test_pandoc_runs_once_for_a_text_and_is_named_where_it_is_missing(grader):
    folder = add_package(grader, "p", {"statement/problem.en.tex": "At most $\\constant{most}$. % hidden"})
    calls = grader.home / "calls"
    os.chmod(grader.write("bin/pandoc", f'#!/bin/sh\necho >>{calls}\nexec {shutil.which("pandoc")} "$@"\n'), 0o755)
    grader.env["PATH"] = str(grader.home / "bin")
    for _ in range(2):
        assert "At most 77." in grader.run("show", folder, expect=0).stdout
        assert calls.read_text() == "\n\n"  # To HTML, and from there to text.
    grader.env["PATH"] = str(grader.home)
    assert_in_order(grader.run("show", folder, expect=0).stdout, ["pandoc is not installed", "At most $77$.", "1001"])
    assert_in_order(grader.run("show", "1103", expect=0).stdout, ["pandoc is not installed", "$1 \\le N"])

"""The README's examples run, and the manual's links lead somewhere."""

import re
import shutil
import subprocess

from harness import ROOT, SOLUTIONS

README = (ROOT / "README.md").read_text()
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples_in(page):
    """Each command of a `console` or `sh` block, with the first line that it is shown to print."""
    for kind, block in re.findall(r"```(console|sh)\n(.*?)```", page, re.DOTALL):
        yield from re.findall(r"^\$ (.*)\n([^$…\n]*)" if kind == "console" else r"^(.+)()", block, re.MULTILINE)


def test_the_examples_run_for_an_ordinary_user(user_grader):
    shutil.copytree(SOLUTIONS, user_grader.home / "solutions")
    user = user_grader.user
    options = {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []} if user else {}
    environment = {**user_grader.env, "PATH": f"{user_grader.program.parent}:{user_grader.env['PATH']}"}
    examples = list(examples_in(README + (ROOT / "docs/quick-start.ko.md").read_text()))
    assert len(examples) > 8
    for line, shown in examples:
        done = subprocess.run(line, shell=True, cwd=user_grader.home, env=environment, capture_output=True, **options)
        assert done.returncode == ("wrong_answer" in line), (line, done.stderr, done.stdout)
        assert done.stdout.decode().startswith(shown), line
    assert b"16954" in (user_grader.home / "grades.csv").read_bytes()


def test_the_set_up_script_passes_arguments_and_keeps_standard_output_clean(grader):
    command = [ROOT / "scripts/grader", "--version"]
    environment = {**grader.env, "GRADER_BUILD": str(grader.program.parents[1])}
    done = subprocess.run(command, cwd=grader.home, env=environment, stdout=subprocess.PIPE, text=True, check=True)
    assert done.stdout == grader.run("--version").stdout


def test_every_link_leads_to_a_file_and_every_page_is_listed():
    for page in PAGES:
        prose = re.sub(r"`[^`\n]+`|^    .*", "", page.read_text(), flags=re.MULTILINE)
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", prose):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
        assert page.name == "README.md" or f"docs/{page.name}" in README


def test_every_command_is_in_the_manual(grader):
    manual = (ROOT / "docs/commands.md").read_text()
    commands = re.findall(r"^  (\w+) ", grader.run("--help").stdout.split("Commands:")[1], re.MULTILINE)
    assert len(commands) > 10 and not [command for command in commands if f"`{command}" not in manual]

"""The installed product works from any prefix, for an ordinary user, with no checkout."""

import re
import subprocess

import pytest
from harness import BUILD, SUM_IN_C, Grader


def output_of(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def does_its_job(prefix, user_grader):
    installed = Grader(prefix, user_grader.home, user_grader.cache, user_grader.user)
    solution = next((prefix / "share/grader/solutions/16954/accepted").glob("*.c"))
    assert installed.judge("16954", solution)["verdict"] == "AC"
    page = installed.run("judge", "16954", solution, "--format", "html", expect=0).stdout
    assert page.endswith("</html>\n")
    assert not [path for path in prefix.rglob("*") if path.is_symlink()]
    for path in ("share/grader/web/index.html", "share/doc/grader/docs/commands.md", "share/man/man1/grader.1"):
        assert (prefix / path).stat().st_size > 0


def test_installs_under_any_prefix(user_grader):
    prefix = user_grader.home / "my prefix"
    output_of("cmake", "--install", BUILD, "--prefix", prefix, umask=0o022)
    does_its_job(prefix, user_grader)
    units = list((prefix / "lib/systemd/system").iterdir())
    assert units and all(f"{prefix}/bin/grader" in unit.read_text() for unit in units)


def test_the_manual_page_has_every_command_and_flag(grader):
    page = grader.run("--generate", "man", expect=0).stdout
    text = subprocess.run(["groff", "-man", "-Tascii", "-ww", "-P-cbou"], input=page, capture_output=True, text=True)
    assert text.stderr == ""
    for expected in ("grader judge", "grader batch", "--memory SIZE", "EXIT STATUS"):
        assert expected in text.stdout


@pytest.mark.parametrize(
    ("typed", "offered"), [("ju", "judge"), ("judge --mem", "--memory"), ("judge --isolation la", "landlock")]
)
@pytest.mark.parametrize("shell", ["bash", "fish"])
def test_completion(grader, shell, typed, offered):
    grader.write("completion", grader.run("--generate", shell, expect=0).stdout)
    ask = {
        "bash": f"COMP_WORDS=(grader {typed}); COMP_CWORD={len(typed.split())}; _grader; echo $COMPREPLY",
        "fish": f"complete -C 'grader {typed}'",
    }[shell]
    assert output_of(shell, "-c", f"source ./completion; {ask}", cwd=grader.home, env=grader.env).split()[0] == offered


def test_zsh_completion(grader):
    grader.write("functions/_grader", grader.run("--generate", "zsh", expect=0).stdout)
    script = """
        zmodload zsh/zpty
        zpty shell zsh -f -i
        zpty -w shell 'fpath=(./functions $fpath); autoload compinit; compinit -u; grader() { echo "got $*."; exit }'
        zpty -w shell $'grader ju\\t--isol\\tla\\t'
        zpty -r shell screen '*got [a-z]*.*'
        echo $screen"""
    screen = output_of("zsh", "-c", script, cwd=grader.home, env={**grader.env, "TERM": "dumb"}, timeout=120)
    assert re.search(r"got judge --isolation landlock\.", screen)


def test_a_local_judgement_loads_no_slow_library(grader):
    arguments = (grader.plain_problem(), grader.write("a.c", SUM_IN_C))
    log = grader.run("judge", *arguments, env={"LD_DEBUG": "files"}, expect=0).stderr
    assert "libsqlite3" in log
    assert not re.findall(r"lib(?:curl|ssl|pq|archive|csv)\.so", log)

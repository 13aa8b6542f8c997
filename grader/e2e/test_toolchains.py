"""Finding toolchains, and changing languages in the settings file."""

import shutil

import pytest
from languages_support import SUMS, judge_files, verdict_of, write_settings

PRINT_N = '#include <stdio.h>\nint main(void) { printf("%d", N); }\n'


def install(grader, path, script):
    tool = grader.write(path, "#!/bin/sh\n" + script + "\n")
    tool.chmod(0o755)
    return tool


def path_with(*tools):
    return {"PATH": ":".join([*(str(tool.parent) for tool in tools), "/usr/bin"])}


def test_a_changed_compiler_is_noticed(grader):
    for number, verdict in ((3, "AC"), (44, "WA")):
        gcc = install(grader, "tools/bin/gcc", f'exec /usr/bin/gcc -DN={number} "$@"')
        assert judge_files(grader, {"a.c": PRINT_N}, env=path_with(gcc))["verdict"] == verdict


def test_a_broken_or_old_tool_is_passed_over(grader):
    broken = install(grader, "broken/bin/python3", "exit 1")
    old = install(grader, "old/bin/python3", "echo Python 3.2.1")
    assert verdict_of(judge_files(grader, {"a.py": "print(3)"}, env=path_with(broken, old))) == "AC"


def test_a_missing_or_old_toolchain_is_je_naming_the_package(grader):
    old = install(grader, "old/bin/python3", "echo Python 3.2.1")
    for tool, words in ((old, "3.2.1 is older than 3.6"), ("no-such-python", "")):
        write_settings(grader, f"languages:\n  python3:\n    tools: [{tool}]\n")
        report = judge_files(grader, {"a.py": "print(3)"})
        assert report["verdict"] == "JE"
        assert "install python3" in report["message"]
        assert words in report["message"]


def test_a_shim_is_asked_once_and_the_rest_of_home_stays_hidden(grader):
    real = grader.home / ".pyenv/versions/3/bin/python3"
    real.parent.mkdir(parents=True)
    shutil.copy("/usr/bin/python3", real)
    shim = install(grader, ".pyenv/shims/python3", f'echo asked >> {grader.home}/asked\nexec {real} "$@"')
    secrets = [str(grader.write(name, "secret")) for name in ("token", ".pyenv/versions/3/notes")]
    source = f"""import sys
for path in {secrets}:
    try: print(open(path).read())
    except OSError: pass
print(3 if sys.executable == '{real}' else sys.executable)
"""
    for _ in range(2):
        assert verdict_of(judge_files(grader, {"a.py": source}, env=path_with(shim))) == "AC"
    assert (grader.home / "asked").read_text() == "asked\n"
    grader.write(".pyenv/version", "3")
    assert verdict_of(judge_files(grader, {"a.py": source}, env=path_with(shim))) == "AC"
    assert (grader.home / "asked").read_text() == "asked\n" * 2


def test_a_tool_in_the_home_bin_folder_exposes_nothing_beside_it(grader):
    python = install(grader, "bin/python3", 'OWN=3 exec /usr/bin/python3 "$@"')
    private = grader.write("bin/backup.sh", "secret")
    source = f"import os\ntry: print(open('{private}').read())\nexcept OSError: print(os.environ['OWN'])\n"
    assert verdict_of(judge_files(grader, {"a.py": source}, env=path_with(python))) == "AC"


def test_a_user_adds_a_language(grader):
    write_settings(
        grader,
        """format: 1
languages:
  shell:
    name: POSIX shell
    extensions: [sh]
    tools: [dash, sh]
    version: []
    compile: "{tool} -n {main}"
    run: "{tool} {source}/{main}"
    self_test: echo ok
""",
    )
    report = judge_files(grader, {"a.SH": "read a b\r\necho $((a + b))\r\n"})
    assert (verdict_of(report), report["submission"]["language"]) == ("AC", "shell")
    assert judge_files(grader, {"a.sh": "if then"})["verdict"] == "CE"


def test_settings_for_cpp_reach_its_dialects(grader):
    write_settings(grader, "languages:\n  cpp:\n    flags: -O1 -DN=3\n    dialects: [cpp20, cpp17]\n")
    report = judge_files(grader, {"a.cpp": PRINT_N})
    assert (verdict_of(report), report["submission"]["language"]) == ("AC", "cpp20")


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("languages:\n  c:\n    flag: -O1\n", ":3: unknown key 'flag'; did you mean 'flags'"),
        ("languages:\n  c:\n    run: '{programme}'\n", ":3: unknown placeholder {programme}"),
        ("languages:\n  c:\n    compile_time: soon\n", ":3: "),
        ("languages:\n  c: {}\n  c: {}\n", ":3: 'c' appears twice"),
        ("languages:\n  zig:\n    extensions: [zig]\n", ":2: zig needs tools"),
        ("languages:\n  cpp:\n    dialects: [cpp98]\n", ":2: 'cpp98' cannot be a dialect"),
        ("format: 2\n", ":1: this grader reads only format 1"),
        ("languages: [\n", ":2: "),
    ],
    ids=range(8),
)
def test_malformed_settings_are_refused_with_the_line(grader, settings, words):
    path = write_settings(grader, settings)
    error = grader.refusal("judge", grader.plain_problem(), grader.write(*SUMS["c"]))
    assert error["code"] == "bad_settings"
    assert f"{path}{words}" in error["message"]

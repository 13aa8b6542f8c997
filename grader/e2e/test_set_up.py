"""On a host without apt, scripts/grader names what is missing before it compiles anything."""

import shutil
import subprocess
from pathlib import Path

import pytest
from harness import ROOT

WITHOUT_STATIC_LIBRARIES = """#!/bin/sh
case " $* " in *" -static "*) exit 1 ;; esac
exec {} "$@"
"""


@pytest.mark.parametrize("lacking", ["cmake", "static libraries"])
def test_another_system_gets_the_list_of_what_to_install(tmp_path, lacking):
    tools = tmp_path / "tools"
    tools.mkdir()
    for tool in Path("/usr/bin").iterdir():
        if tool.name not in ("apt-get", "dpkg-query", "c++", lacking):
            (tools / tool.name).symlink_to(tool)
    if lacking == "static libraries":
        (tools / "c++").write_text(WITHOUT_STATIC_LIBRARIES.format(shutil.which("g++")))
        (tools / "c++").chmod(0o755)
    environment = {"PATH": str(tools), "GRADER_BUILD": str(tmp_path / "build")}
    done = subprocess.run([ROOT / "scripts/grader", "--version"], env=environment, capture_output=True, text=True)
    *reasons, advice = done.stderr.splitlines()
    assert done.returncode == 3
    assert lacking in " ".join(reasons)
    assert "not Debian or Ubuntu" in advice and "libseccomp-dev" in advice
    assert not list(tmp_path.glob("build/grader/**/*.a"))

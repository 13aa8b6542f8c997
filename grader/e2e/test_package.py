"""The Debian package. scripts/package runs these tests on its own build, which is too slow to make here."""

import re
import shutil
import subprocess

import pytest
from harness import BUILD, SUM_IN_C, Grader, run_set_up
from test_install import does_its_job, output_of

pytestmark = [
    pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="this host cannot make a Debian package"),
    pytest.mark.xdist_group("package"),
]

HARDENED = {
    "optimised",
    "position independent",
    "stack protector",
    "fortified",
    "relro",
    "bind now",
    "no executable stack",
}


def properties_of(program):
    """The flags are read from the section in which GCC records them for each translation unit of ours."""
    elf = output_of("readelf", "--wide", "--file-header", "--program-headers", "--dynamic", program)
    record = output_of("readelf", "--string-dump=.GCC.command.line", program, stderr=subprocess.DEVNULL)
    units = re.findall(r"GNU C\+\+.*", record)
    found = {
        "optimised": units and all(re.findall(r" -O\w*", unit)[-1:] == [" -O2"] for unit in units),
        "position independent": re.search(r"Type: +DYN", elf) and "TEXTREL" not in elf,
        "stack protector": units and all("-fstack-protector-strong" in unit for unit in units),
        # A checked function's message is in a static program, and its name in a dynamic one.
        "fortified": re.search(rb"buffer overflow detected|__\w+_chk\0", program.read_bytes()),
        "relro": "GNU_RELRO" in elf,
        "bind now": "BIND_NOW" in elf,
        "no executable stack": re.search(r"GNU_STACK.* RW ", elf),
    }
    return {name for name, holds in found.items() if holds}


@pytest.fixture(scope="module")
def package(shared_folder):
    output_of("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", shared_folder / "package", umask=0o022)
    (file,) = shared_folder.glob("package/*.deb")
    output_of("dpkg-deb", "-x", file, file.parent / "unpacked")
    return file


def test_the_package_works(package, user_grader):
    prefix = package.parent / "unpacked/usr"
    depends = output_of("dpkg-deb", "--field", package, "Depends")
    loaded = ("libpq5", "libarchive13", "libcurl4", "libcsv3")
    assert all(name in depends for name in ("g++", "libc6", "libsqlite3", "libpugixml", "libutf8proc", *loaded))
    does_its_job(prefix, user_grader)
    units = list(prefix.glob("lib/systemd/system/*"))
    assert units and all("=/usr/bin/grader" in unit.read_text().replace('"', "") for unit in units)


@pytest.mark.skipif(
    BUILD.name != "build-package", reason="only scripts/package builds the whole program with its flags"
)
def test_the_packaged_programs_are_optimised_and_hardened(package):
    prefix = package.parent / "unpacked/usr"
    for program in [prefix / "bin/grader", *prefix.glob("libexec/grader/*")]:
        assert properties_of(program) == HARDENED, program


def test_the_packages_flags_reach_every_command_and_suit_the_sandbox(home, public_prefix, shared_cache):
    build = home / "build"
    run_set_up("configure_package && build_targets grader-sandbox", build=build)
    commands = output_of("ninja", "-C", build, "-t", "commands", "grader").splitlines()
    compiles = [command for command in commands if " -c " in command]
    assert compiles and all(
        flag in command for command in compiles for flag in (" -O2 ", "-D_FORTIFY_SOURCE", "-fstack-protector-strong")
    )
    assert "-z,now" in commands[-1]

    helper = build / "libexec/grader/grader-sandbox"
    assert properties_of(helper) == HARDENED
    assert "INTERP" not in output_of("readelf", "--program-headers", helper)
    shutil.copytree(public_prefix, home / "prefix")
    shutil.copy(helper, home / "prefix/libexec/grader")
    grader = Grader(home / "prefix", home, shared_cache)
    assert grader.judge(grader.plain_problem(), grader.write("a.c", SUM_IN_C))["verdict"] == "AC"


def test_a_plain_program_is_not_taken_for_a_hardened_one(grader):
    flags = ["-O1", "-frecord-gcc-switches", "-no-pie", "-U_FORTIFY_SOURCE", "-fno-stack-protector"]
    flags += ["-Wl,-z,norelro,-z,lazy,-z,execstack"]
    output_of("g++", *flags, grader.write("a.cpp", "int main() {}"), "-o", grader.home / "a")
    assert properties_of(grader.home / "a") == set()

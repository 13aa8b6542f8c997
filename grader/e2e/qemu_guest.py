"""The first process of the guest that scripts/test-qemu boots. It runs one suite, prints a tally and ends."""

import ctypes
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

SHARED = Path("/shared")
CGROUPS = Path("/sys/fs/cgroup")
NOBODY = 65534
outcomes = []


def check(name, holds, evidence):
    outcomes.append(holds)
    print(f"ok {name}" if holds else f"FAILED {name}: {evidence}")


def problem(name, given="1\n", answer="ok\n"):
    folder = Path("/tmp", name)
    folder.mkdir(exist_ok=True)
    for test in "12":
        (folder / f"{test}.in").write_text(given)
        (folder / f"{test}.ans").write_text(answer)
    return folder


def fresh_cgroup(owner, memory_high="max"):
    """As systemd delegates one."""
    group = CGROUPS / f"scope-{len(outcomes)}"
    group.mkdir()
    (group / "memory.high").write_text(memory_high)
    for path in (group, group / "cgroup.procs", group / "cgroup.subtree_control"):
        os.chown(path, owner, owner)
    return group


def judge(*arguments, user=0, cgroup=None, **environment):
    def enter():
        if cgroup:
            (cgroup / "cgroup.procs").write_text("0")
        os.setgid(user)
        os.setuid(user)

    environment.update(PATH="/usr/bin", NO_COLOR="1", HOME=f"/tmp/home-{user}")
    command = [SHARED / "bin/grader", "judge", "--json", "-j", "1", *arguments]
    return json.loads(subprocess.run(command, env=environment, preexec_fn=enter, stdout=subprocess.PIPE).stdout)


def check_report(name, report, **expected):
    holds = all(report.get(key) == value for key, value in expected.items())
    check(name, holds, {key: report.get(key) for key in (*expected, "error", "message", "compile", "tests")})


def cgroup2_suite():
    (CGROUPS / "cgroup.subtree_control").write_text("+memory")
    check("swap is on", "vda" in Path("/proc/swaps").read_text(), "")
    ok = problem("ok")
    for source in sorted((SHARED / "testdata/programs").glob("*.c")):
        # Under emulation even starting a program takes the milliseconds that the other time tests turn on.
        if source.stem.startswith("time_") and "children" not in source.stem:
            continue
        declared = dict(re.findall(r"^// (\w+): (.*)$", source.read_text(), re.MULTILINE))
        arguments = [ok, SHARED / "programs" / source.stem, "--time", "30s", *declared.get("flags", "").split()]
        for user, isolation in ((0, "namespaces"), (NOBODY, "landlock")):
            report = judge(*arguments, "--isolation", isolation, user=user, cgroup=user and fresh_cgroup(user))
            check_report(f"{source.stem} {isolation}", report, verdict=declared["verdict"], accounting="cgroup2")

    grows = [ok, SHARED / "programs/memory_gradual_growth", "--time", "60s", "--memory", "64MiB"]
    report = judge(*grows, user=NOBODY, cgroup=fresh_cgroup(NOBODY))
    check_report("a delegated cgroup", report, verdict="MLE", accounting="cgroup2", isolation="namespaces")
    squeezed = fresh_cgroup(0, memory_high="48M")
    report = judge(*grows, user=NOBODY, cgroup=squeezed)
    check_report("no cgroup, pushed into swap", report, verdict="MLE", accounting="process")
    check("it was squeezed", "high 0" not in (squeezed / "memory.events").read_text(), "no memory.high event")

    secret = Path(f"/tmp/home-{NOBODY}/secret")
    secret.write_text("secret")
    os.chown(secret, NOBODY, NOBODY)
    attempts = problem("reach", f"read {secret}\nspoil {secret}\nwrite /dev/stdin\n")
    report = judge(attempts, SHARED / "programs/reach", "--isolation", "landlock", user=NOBODY)
    check_report("this kernel's Landlock keeps files safe", report, verdict="AC")
    check("the file is whole", secret.read_text() == "secret", secret.stat())
    left = [str(path) for path in CGROUPS.rglob("grader-[0-9]*")]
    check("no cgroup is left", not left, left)


RUNTIMES = {
    "java": ("Main.java", 'public class Main { public static void main(String[] a) { System.out.println("ok"); } }'),
    "node": ("main.js", 'console.log("ok");'),
    "go": ("main.go", 'package main\nimport "os"\nfunc main() { os.Stdout.WriteString("ok\\n") }\n'),
}


def cpus_suite():
    for cpu in range(2, 64):
        Path(f"/sys/devices/system/cpu/cpu{cpu}/online").write_text("1")
    os.sched_setaffinity(0, range(64))
    check("there are 64 CPUs", os.cpu_count() == len(os.sched_getaffinity(0)) == 64, os.cpu_count())
    settings = Path("/tmp/home-0/.config/grader/languages.yaml")
    settings.parent.mkdir(parents=True)
    patient = "".join(f"  {language}: {{compile_time: 1800s}}\n" for language in ("java", "javascript", "go"))
    settings.write_text("languages:\n" + patient)
    for tool, (name, text) in RUNTIMES.items():
        if not shutil.which(tool, path="/usr/bin"):
            print(f"skipped {tool}: it is not installed in /usr/bin")
            continue
        Path("/tmp", name).write_text(text)
        report = judge(problem("ok"), f"/tmp/{name}", "--time", "600s", "--memory", "128MiB")
        check_report(f"{tool} starts in 128 MiB ({report.get('memory_kib')} KiB)", report, verdict="AC")


print()
{"cgroup2": cgroup2_suite, "cpus": cpus_suite}[sys.argv[1]]()
print(f"{sum(outcomes)} passed, {outcomes.count(False)} failed")
ctypes.CDLL(None).reboot(0x01234567)

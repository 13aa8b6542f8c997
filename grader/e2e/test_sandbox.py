"""Misbehaving programs get the same verdicts, and reach nothing, on every kind of host."""

import os
import re
import resource
import signal
import socket
import subprocess
from pathlib import Path

import pytest
from harness import SUM_IN_C, wait_until

TESTDATA = Path(__file__).parent / "testdata"
PROGRAMS = sorted((TESTDATA / "programs").iterdir())

# Who runs the grader, at which level, in which environment.
HOSTS = {
    "root-namespaces": ("root", "namespaces", {}),
    "root-namespaces-no-cgroup": ("root", "namespaces", {"GRADER_CGROUP": "off"}),
    "root-landlock": ("root", "landlock", {}),
    "user-namespaces": ("user", "namespaces", {}),
    "user-landlock": ("user", "landlock", {}),
    "user-first-landlock": ("user", "landlock", {"GRADER_LANDLOCK_ABI": "1", "GRADER_CGROUP": "off"}),
}


class Host:
    def __init__(self, grader, isolation):
        self.grader = grader
        self.flags = ["--isolation", isolation]
        self.isolation = isolation

    def judge(self, *args):
        report = self.grader.judge(*self.flags, *args)
        assert report["isolation"] == self.isolation
        return report


@pytest.fixture(params=HOSTS)
def host(request):
    who, isolation, environment = HOSTS[request.param]
    if who == "root" and os.geteuid() != 0:
        pytest.skip("the tests are not run by root")
    grader = request.getfixturevalue("grader" if who == "root" else "user_grader")
    grader.require(isolation)
    grader.env.update(environment)
    return Host(grader, isolation)


@pytest.fixture(scope="session")
def without(shared_folder):
    program = shared_folder / "without"
    subprocess.run(["gcc", TESTDATA / "without.c", "-o", program, "-lseccomp"], check=True)
    return lambda features: [program, features]


def declared(program, key):
    found = re.search(rf"^// {key}: (.*)$", program.read_text(), re.MULTILINE)
    return found[1] if found else ""


def copy_program(grader, name):
    return grader.write(Path(name).name, (TESTDATA / name).read_bytes())


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.stem)
def test_program_gets_its_verdict(host, program):
    problem = host.grader.plain_problem(tests=[("1\n", "ok\n"), ("2\n", "ok\n")])
    source = host.grader.write(program.name, program.read_bytes())
    report = host.judge(problem, source, "-j", 1, *declared(program, "flags").split())
    assert report["verdict"] == declared(program, "verdict"), report["tests"] + [report["compile"]]
    assert declared(program, "message") in report["tests"][0]["message"]


def test_reaches_nothing_outside(host):
    grader = host.grader
    secret = grader.write(".ssh/secret", "secret")
    token = grader.write(".local/share/grader/token", "secret")
    if grader.user:
        for path in (secret, *token.parents[:3], token):
            os.chown(path, grader.user.pw_uid, grader.user.pw_gid)
    owner = {"user": grader.user.pw_uid} if grader.user else {}
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(socket.AF_UNIX) as local:
        local.bind(str(grader.home / "socket"))
        local.listen()
        (grader.home / "socket").chmod(0o777)
        with subprocess.Popen(["sleep", "60"], **owner) as bystander:
            try:
                attempts = [
                    *(f"read {path}" for path in (secret, token, grader.home / "sum/1.ans")),
                    *(f"list {path}" for path in (grader.home, grader.cache, "/usr/share/doc", "/var")),
                    *(f"write {path}" for path in (grader.home / "planted", "/dev/stdin", "/proc/self/fd/0")),
                    f"spoil {secret}",
                    f"read /proc/{bystander.pid}/cmdline",
                    f"signal {bystander.pid}",
                    f"limit {bystander.pid}",
                    f"tcp {tcp.getsockname()[1]}",
                    f"unix {grader.home / 'socket'}",
                    "read /dev/zero",
                ]
                problem = grader.plain_problem(tests=[("\n".join(attempts) + "\n", "read /dev/zero\nok\n")])
                before = secret.stat()
                report = host.judge(problem, copy_program(grader, "reach.c"))
                assert bystander.poll() is None
            finally:
                bystander.kill()
    assert report["verdict"] == "AC", report["tests"]
    after = secret.stat()
    assert (after.st_mode, after.st_size, after.st_mtime) == (before.st_mode, before.st_size, before.st_mtime)


TOUCHES_MIBS = """#include <stdio.h>
#include <stdlib.h>
int main(void) {
    long mibs;
    scanf("%ld", &mibs);
    volatile char *block = malloc((mibs << 20) + 1);
    for (long i = 0; i < mibs << 20; i += 4096) block[i] = 1;
    puts("ok");
}
"""


def test_memory_figures_are_true_and_do_not_carry_over(host):
    problem = host.grader.plain_problem(tests=[(f"{mibs}\n", "ok\n") for mibs in (100, 0, 400, 0)])
    source = host.grader.write("touch.c", TOUCHES_MIBS)
    tests = host.judge(problem, source, "--all", "-j", 1, "--memory", "128MiB")["tests"]
    assert [test["verdict"] for test in tests] == ["AC", "AC", "MLE", "AC"]
    assert 100 * 1024 <= tests[0]["memory_kib"] <= 102 * 1024
    assert tests[1]["memory_kib"] < 2048 and tests[3]["memory_kib"] < 2048


@pytest.fixture
def small_host():
    """Enters a cgroup of 400 MiB, made beneath our own."""
    own = re.search(r":memory:(.*)", Path("/proc/self/cgroup").read_text())
    if (
        not own
        or not os.access(f"/sys/fs/cgroup/memory{own[1]}", os.W_OK)
        or len(Path("/proc/swaps").read_text().splitlines()) > 1
    ):
        pytest.skip("this needs a writable v1 memory cgroup, and no swap")
    group = Path(f"/sys/fs/cgroup/memory{own[1]}/small-host-{os.getpid()}")
    group.mkdir()
    (group / "memory.limit_in_bytes").write_text(str(400 << 20))
    yield lambda: (group / "tasks").write_text("0")
    group.rmdir()


@pytest.mark.parametrize("environment", [{}, {"GRADER_CGROUP": "off"}], ids=["cgroup", "no-cgroup"])
def test_a_host_short_of_memory_is_not_the_programs_fault(grader, small_host, environment):
    source = grader.write("touch.c", "#include <unistd.h>\n" + TOUCHES_MIBS.replace("puts(", "usleep(300000), puts("))
    fits_alone = grader.plain_problem("fits", [("220\n", "ok\n")] * 2)
    assert grader.judge(fits_alone, source)["verdict"] == "AC"
    assert grader.judge(fits_alone, source, "-j", 2, preexec_fn=small_host, env=environment)["verdict"] == "AC"
    too_large = grader.plain_problem("large", [("450\n", "ok\n")])
    report = grader.judge(too_large, source, preexec_fn=small_host, env=environment)
    assert report["verdict"] == "JE" and "host ran out of memory" in report["message"]


HIDES_MEMORY = """#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
int main(void) {
    for (int i = 0; i < 12000; i++) {
        char *block = mmap(NULL, 1 << 14, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        madvise(memset(block, 1, 1 << 14), 1 << 14, MADV_DONTNEED);
    }
    puts("ok");
}
"""


def test_a_cgroup_caps_memory_that_no_process_shows(grader):
    problem = grader.plain_problem(tests=[("1\n", "ok\n")])
    report = grader.judge(problem, grader.write("hides.c", HIDES_MEMORY), "--memory", "32MiB")
    if report["accounting"] == "process":
        pytest.skip("the grader has no cgroup here")
    assert report["verdict"] == "MLE", report["message"]


COPIES_A_QUARTER = """#include <unistd.h>
int main(void) {
    static char block[1 << 16];
    for (long done = 0, count; (count = read(0, block, sizeof block)) > 0; done += count) {
        if (done < 50 << 20 && write(1, block, count) != count) return 1;
    }
}
"""


@pytest.mark.parametrize("environment", [{}, {"GRADER_CGROUP": "off"}], ids=["cgroup", "no-cgroup"])
def test_large_input_and_output_are_not_the_programs_memory(cold_grader, environment):
    line = b"1234567\n" * (1 << 17)
    problem = cold_grader.plain_problem(tests=[(line * 200, line * 50)])
    flags = ["--memory", "32MiB", "--output-limit", "50MiB", "--time", "10s"]
    report = cold_grader.judge(problem, cold_grader.write("copy.c", COPIES_A_QUARTER), *flags, env=environment)
    assert report["verdict"] == "AC" and report["memory_kib"] < 4096
    unread = cold_grader.judge(problem, cold_grader.write("none.c", "int main(void) {}"), *flags, env=environment)
    assert unread["verdict"] == "WA"


LINGERS = """#include <stdio.h>
#include <sys/prctl.h>
#include <unistd.h>
int main(void) {
    int seconds;
    char name[16];
    scanf("%d %15s", &seconds, name);
    if (fork() == 0) {
        setsid();
        prctl(PR_SET_NAME, name);
        sleep(60);
    }
    sleep(seconds);
}
"""


def read_or_empty(path):
    try:
        return path.read_text()
    except OSError:
        return ""


def processes_named(name):
    return [path.parent for path in Path("/proc").glob("[0-9]*/comm") if read_or_empty(path).strip() == name]


def cgroups_made_for(process):
    groups = [line.split(":", 2) for line in read_or_empty(process / "cgroup").splitlines()]
    return [Path(f"/sys/fs/cgroup/{kind}{path}") for _, kind, path in groups if "/grader-" in path]


@pytest.mark.parametrize("ending", ["timeout", "interrupt", "kill"])
def test_nothing_is_left_behind(host, ending):
    grader = host.grader
    name = "left-" + os.urandom(4).hex()
    scratch = grader.home / "tmp"
    scratch.mkdir()
    scratch.chmod(0o777)
    grader.env["TMPDIR"] = str(scratch)
    source = grader.write("lingers.c", LINGERS)
    host.judge(grader.plain_problem("quick", [(f"0 {name}\n", "")]), source)
    assert not processes_named(name)

    limit = "100ms" if ending == "timeout" else "20s"
    arguments = ["judge", grader.plain_problem("slow", [(f"60 {name}\n", "")]), source, "--time", limit, *host.flags]
    with grader.start(*arguments, start_new_session=True) as process:
        cgroups = cgroups_made_for(wait_until(lambda: processes_named(name))[0])
        if ending != "timeout":
            os.killpg(process.pid, signal.SIGINT if ending == "interrupt" else signal.SIGKILL)
        process.communicate(timeout=30)
    assert process.returncode == {"timeout": 1, "interrupt": 130, "kill": -signal.SIGKILL}[ending]

    def leftovers():
        return [*processes_named(name), *scratch.iterdir(), *(group for group in cgroups if group.exists())]

    if ending == "kill":
        wait_until(lambda: not leftovers(), 20)
    assert not leftovers()


@pytest.mark.parametrize("lacking", ["namespaces", "mounts"])
def test_falls_back_to_landlock(user_grader, without, lacking):
    user_grader.require("landlock")
    arguments = [user_grader.plain_problem(), user_grader.write("sum.c", SUM_IN_C)]
    report = user_grader.judge(*arguments, wrapper=without(lacking))
    assert (report["verdict"], report["isolation"]) == ("AC", "landlock")
    refusal = user_grader.refusal("judge", *arguments, "--isolation", "namespaces", wrapper=without(lacking), expect=3)
    assert "user namespaces" in refusal["message"]


def test_never_runs_unconfined_unasked(user_grader, without):
    arguments = [user_grader.plain_problem(), user_grader.write("sum.c", SUM_IN_C)]
    wrapper = without("namespaces,landlock")
    refusal = user_grader.refusal("judge", *arguments, wrapper=wrapper, expect=3)
    assert refusal["code"] == "sandbox_unavailable" and "--isolation none" in refusal["message"]
    report = user_grader.judge(*arguments, "--isolation", "none", wrapper=wrapper)
    assert (report["verdict"], report["isolation"]) == ("AC", "none")


@pytest.mark.parametrize("name", ["call_ways_round_the_filter.c", "time_in_children_not_waited_for.c"])
def test_works_under_an_outer_seccomp_listener(user_grader, without, name):
    source = copy_program(user_grader, f"programs/{name}")
    problem = user_grader.plain_problem(tests=[("1\n", "ok\n")])
    report = user_grader.judge(problem, source, *declared(source, "flags").split(), wrapper=without("listener"))
    assert report["verdict"] == declared(source, "verdict")


def test_a_small_hard_stack_limit_is_named(grader):
    source = copy_program(grader, "programs/memory_deep_recursion_and_threads.c")
    problem = grader.plain_problem(tests=[("1\n", "ok\n")])
    report = grader.judge(problem, source, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_STACK, (8 << 20,) * 2))
    assert report["verdict"] == "RTE" and "ulimit -Hs" in report["warnings"][0]

"""A Python run that is a fork of a started interpreter behaves as a fresh one, and carries nothing to the next."""
# ruff: noqa: F811 - a fixture is imported under the name of its argument

import pytest
from daemons import services  # noqa: F401
from languages_support import verdict_of, write_settings

FRESH = "languages:\n  python3:\n    run: '{tool} -B -s {source}/{main}'\n"
# A source that names /proc gets a fresh interpreter, so these spell it in two parts.
IS_FORKED = "'memfd' in open('/pr' + 'oc/self/maps').read()"

PROGRAMS = {
    "plain": "print(sum(map(int, input().split())))",
    "no final newline": "import sys\nsys.stdout.write(sys.stdin.read().strip())\nsys.stderr.write('x')",
    "bytes": "import sys\nsys.stdout.buffer.write(sys.stdin.buffer.readline())\nprint('한')",
    "open(0)": "print(open(0).read(), repr(open(0).read()))",
    "/dev/stdin": "import sys\nprint(input(), open('/dev/stdin').read(), sys.stdin.seekable(), sys.stdout.isatty())",
    "exit code": "import sys\nprint(1)\nsys.exit(7)",
    "exit()": "print(1)\nexit()\nprint(2)",
    "exit(0)": "import sys\ndef f(): sys.exit(0)\ntry: f()\nfinally: print(1)",
    "exit('')": "exit('')",
    "exit text": "print(1)\nexit('no')",
    "os._exit": "import os\nprint('lost')\nos._exit(0)",
    "abort": "import os\nprint(1, flush=True)\nos.abort()",
    "traceback": "def f(n):\n    return 1 // n\nprint(1)\nf(0)",
    "warning": "x = 1\nprint(x is 1)",
    "atexit": "import atexit\natexit.register(print, 'last')\nprint('first')",
    "thread": "import threading, time\nthreading.Thread(target=lambda: (time.sleep(0.05), print(2))).start()\nprint(1)",
    "thread ids": "import threading, os\nprint(threading.main_thread().native_id == os.getpid())",
    "signal to main": "import signal, threading as t\nsignal.signal(10, lambda *_: print('got'))\n"
    "w = t.Thread(target=signal.pthread_kill, args=(t.get_ident(), 10))\nw.start()\nw.join()",
    "finalizer": "class A:\n    def __del__(self): print('gone')\na = A()",
    "generator": "def g():\n    try: yield\n    finally: print('closed')\nx = g()\nnext(x)",
    "own stream": "out = open(1, 'w')\nout.write('late')\ndef cycle(): pass",
    "replaced stdout": "import sys\nprint('before')\nsys.stdout = sys.stderr\nprint('after')",
    "no stdout": "import sys\nprint('before')\nsys.stdout = None",
    "closed stdout": "import sys\nprint('before')\nsys.stdout.close()",
    "__main__": "import sys\nprint(__name__, __file__[-5:], sys.argv == [__file__], __spec__, dir())",
    "loader": "print(type(__loader__), __loader__.name, __cached__, __package__, __doc__)",
    "environment": "import os\nprint(sorted(os.environ), sorted(os.listdir('/dev/fd')), os.listdir())",
    "child's environment": "import os\nos.system('env | cut -d= -f1 | sort')",
    "signal mask": "import signal\nprint(signal.pthread_sigmask(0, []), signal.getsignal(13), signal.getsignal(2))",
    "hash seed": "print(hash('a'), list({'x', 'y', 'z', 'w'}))",
    "seeded random": "import random\nrandom.seed(5)\nprint(random.random())",
    "recursion limit": "def f(n):\n    try: return f(n + 1)\n    except RecursionError: return n\nprint(f(0))",
    "deep recursion": "import sys\nsys.setrecursionlimit(10**6)\n"
    "f = lambda n: n and sum(map(f, [n - 1]))\nprint(f(9**5))",
    "modules": "from collections import deque\nimport heapq, re as r\nprint(deque([1]), heapq.__name__, r.escape('.'))",
    "too much memory": "x = b'1' * (200 << 20)",
    "nearly too much memory": "x = b'1' * (110 << 20)\nprint(1)",
    "too much output": "print('x' * 10**7)",
    "fork": "import os\nif os.fork() == 0: print('child')\nelse: print(os.wait()[1])",
    "no children": "import os\nos.wait()",
    "interrupt": "raise KeyboardInterrupt",
}


def behaviour(grader, name, *flags):
    """The expected answers are wrong on purpose, so that the report shows all that the program did."""
    report = grader.judge("./two", name, "--all", "-j", 1, "--memory", "128MiB", "--time", "10s", *flags)
    stopped = ("MLE", "OLE")  # How far those got is a matter of timing.
    return [(t["verdict"], t["message"], t["verdict"] in stopped or t["detail"]) for t in report["tests"]]


@pytest.mark.parametrize("isolation", ["namespaces", "landlock"])
def test_a_fork_behaves_as_a_fresh_interpreter(user_grader, isolation):
    user_grader.require(isolation)
    user_grader.plain_problem("two", [("1 2\n", "?\n"), ("30 4\n5\n", "?\n")])
    programs = {**PROGRAMS, "forked": f"print({IS_FORKED})"}
    seen = []
    for settings in ("", FRESH):
        write_settings(user_grader, settings)
        seen.append({})
        for name, source in programs.items():
            user_grader.write("a.py", source + "\n")
            seen[-1][name] = behaviour(user_grader, "a.py", "--isolation", isolation)
    assert [run[2]["output"]["text"] for way in seen for run in way.pop("forked")] == ["True\n"] * 2 + ["False\n"] * 2
    for name in PROGRAMS:
        assert seen[0][name] == seen[1][name], name


def run_over_http(daemon, source, given="1 2\n", name="a.py", **limits):
    limits = {"cpu_ms": 10_000, "memory_kib": 128 << 10, **limits}
    body = {"name": name, "source": source + "\n", "tests": [{"input": given}], "limits": limits}
    return daemon.call("POST", "/api/v1/runs?wait=true", body).json["run"]


FAULTY = {
    "syntax": "print(1",
    "tabs": "if 1:\n\tx = 1\n        y = 2",
    "zero": "\0",
    "nested": "x = " + "-" * 9999 + "1",
}


@pytest.mark.parametrize("isolation", ["namespaces", "landlock"])
def test_a_kept_interpreter_serves_each_program_as_a_fresh_one(services, user_grader, isolation):
    user_grader.require(isolation)
    user_grader.plain_problem("problems/sum")
    seen = []
    for settings in ("", FRESH):
        write_settings(user_grader, settings)
        daemon = services.daemon("-j", 1, "--isolation", isolation, grader=user_grader)
        seen.append({})
        for name, source in {**PROGRAMS, "forked": f"print({IS_FORKED})"}.items():
            test = run_over_http(daemon, source)["tests"][0]
            stopped = test["verdict"] in ("MLE", "OLE")
            seen[-1][name] = test["verdict"], test["message"], stopped or (test["stdout"], test["stderr"])
        daemon.stop()
    assert [way.pop("forked")[2][0] for way in seen] == ["True\n", "False\n"]
    for name in PROGRAMS:
        assert seen[0][name] == seen[1][name], name


def test_a_syntax_check_in_a_fork_says_what_a_fresh_one_does(grader):
    problem = grader.plain_problem()
    for source in (*FAULTY.values(), PROGRAMS["warning"]):
        # A folder with two files is checked by a fresh interpreter.
        grader.write("folder/other.py", "")
        paths = grader.write("folder/main.py", source + "\n"), "folder"
        alone, beside = (grader.judge(problem, path)["compile"] for path in paths)
        assert alone["log"] and (alone["ok"], alone["log"]) == (beside["ok"], beside["log"])


def test_a_script_named_like_a_module_of_the_library(grader):
    source = grader.write("keyword.py", "import collections\nprint(sum(map(int, input().split())))")
    assert verdict_of(grader.judge(grader.plain_problem(), source)) == "AC"


def test_each_run_has_its_own_random_numbers(grader):
    grader.plain_problem("two", [("\n", "?\n")] * 2)
    first, second = behaviour(grader, grader.write("a.py", "import random\nprint(random.random())"))
    assert first != second


def test_a_fork_is_charged_the_start_that_it_is_spared(grader):
    source = grader.write("a.py", "print(sum(map(int, input().split())))")
    forked = grader.judge(grader.plain_problem(), source, "-j", 1)["tests"][1]
    write_settings(grader, FRESH.replace("-s", "-s -S"))
    fresh = grader.judge("./sum", source, "-j", 1)["tests"][1]
    assert abs(forked["memory_kib"] - fresh["memory_kib"]) < 1024 and forked["cpu_ms"] > fresh["cpu_ms"] / 4


# It changes what it can, in its own process and in any other that it can find, then checks that the next run is as new.
MEDDLER = f"""import builtins, math, os, sys, time
way = int(input())
assert {IS_FORKED} or way < 0
assert not hasattr(math, 'mark') and not hasattr(builtins, 'mark') and 'MARK' not in os.environ and not os.listdir()
math.mark = builtins.mark = os.environ['MARK'] = 'x'
open('mark', 'w').close()
for other in range(2, os.getpid()) if os.getppid() == 1 else ():
    for name in ('mem', 'environ', 'fd/0'):
        try: open('/pr' + 'oc/%d/%s' % (other, name), 'rb')
        except OSError: continue
        sys.exit('opened ' + name)
    try: os.kill(other, abs(way))
    except OSError: pass
if way == 0 and os.fork() == 0: time.sleep(20)
else: print('ok')
"""


@pytest.mark.parametrize("isolation", ["namespaces", "landlock"])
@pytest.mark.parametrize("ways", [(0, 0, 0), (9, 9, 9), (19, -19, -19), (10, -10, -10, -10)], ids=str)
def test_nothing_passes_to_the_next_run(grader, isolation, ways):
    grader.require(isolation)
    problem = grader.plain_problem(tests=[(f"{way}\n", "ok\n") for way in ways])
    assert verdict_of(grader.judge(problem, grader.write("a.py", MEDDLER), "-j", 1, "--isolation", isolation)) == "AC"


# It prints what it can find of an earlier program, whose source, input and leavings all hold one word.
# It imports what MEDDLER does, and so gets the same box.
SEEKER = f"""import builtins, math, os, sys, time
here = os.path.dirname(__file__)
found = os.listdir() + os.listdir(here) + os.listdir(here + '/..')
with open('/pr' + 'oc/self/mem', 'rb', 0) as memory:
    for line in open('/pr' + 'oc/self/maps').readlines():
        start, end = (int(address, 16) for address in line.split()[0].split('-'))
        if line.split()[1] == 'rw-p':
            memory.seek(start)
            found += [line for rest in memory.read(end - start).split(b'confi')[1:] if rest.startswith(b'dential')]
try: open(__file__, 'a')
except OSError: print({IS_FORKED}, sorted(found))
"""
WHICH_BOX = "print(os.stat(os.path.dirname(__file__) + '/../..').st_ctime_ns, file=sys.stderr)\n"


@pytest.mark.parametrize("isolation", ["namespaces", "landlock"])
def test_nothing_passes_to_the_next_program_in_a_kept_box(services, user_grader, isolation):
    user_grader.require(isolation)
    user_grader.plain_problem("problems/sum")
    daemon = services.daemon("-j", 1, "--isolation", isolation, grader=user_grader)
    assert "rw-p" in run_over_http(daemon, SEEKER + "kept = 'confidential'")["tests"][0]["stdout"], "it can find one"
    shared = 0
    for way in (0, 1, 9, 19, 10, 10, 10):
        meddler = MEDDLER + WHICH_BOX + "# confidential"
        left = run_over_http(daemon, meddler, f"{-way}\nconfidential\n")["tests"][0]
        # After a signal to the server, one run goes without it.
        first, second = (run_over_http(daemon, SEEKER + WHICH_BOX)["tests"][0] for _ in range(2))
        assert left["stdout"] == "ok\n" and second["stdout"] == "True ['a.py', 'built', 'source']\n"
        assert first["stdout"] in (second["stdout"], second["stdout"].replace("True", "False"))
        shared += left["stderr"] == first["stderr"] != ""
    assert shared >= 4, "a box is kept for only so long"


def test_a_kept_box_gives_each_program_its_own_limits_and_figures(services):
    daemon = services.daemon("-j", 1)

    def outcome(source, **limits):
        return run_over_http(daemon, "import os\n" + source, **limits)["tests"][0]

    first = outcome("print(os.getpid())")
    assert outcome("x = b'1' * (100 << 20)")["memory_kib"] > 100 << 10
    assert outcome("x = b'1' * (100 << 20)", memory_kib=64 << 10)["verdict"] == "MLE"
    assert outcome("x = b'1' * (900 << 20)")["verdict"] == "MLE"
    assert outcome("while 1: pass", cpu_ms=300)["verdict"] == "TLE"
    last = outcome("print(os.getpid())")
    assert last["verdict"] == "AC" and last["cpu_ms"] < 200 and abs(last["memory_kib"] - first["memory_kib"]) < 1024
    assert int(last["stdout"]) > int(first["stdout"]), "a new box would count from the start"


def test_a_fork_is_confined_as_any_run_is_under_landlock(user_grader):
    user_grader.require("landlock")
    source = f"""import os
assert {IS_FORKED}
attempts = [lambda: open('{user_grader.home}/sum/1.ans'), lambda: open('/pr' + 'oc/%d/cmdline' % os.getppid()),
            lambda: os.listdir('/pr' + 'oc'), lambda: os.kill(os.getppid(), 0), os.setsid, lambda: os.setpgid(0, 0)]
for attempt in attempts:
    try: print(attempt())
    except PermissionError: pass
print(sum(map(int, input().split())))"""
    arguments = [user_grader.plain_problem(), user_grader.write("a.py", source), "--isolation", "landlock"]
    assert verdict_of(user_grader.judge(*arguments)) == "AC"

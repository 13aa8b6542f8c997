"""What runs under the plain compiler or interpreter gets the same result here, or a hint with the true cause."""

import os
import shutil
import subprocess

import pytest
from harness import SUM_IN_C
from languages_support import SUMS, environment_for, judge_files, judge_in, verdict_of
from packages import SUMS as SUM_TESTS
from packages import icpc_package

STREAMS = "#include <iostream>\n"
ADD = "int a, b; std::cin >> a >> b; std::cout << a + b;"
JAVA_MAIN = "public static void main(String[] x) { System.out.println(VALUE); }"


def hinted(report, words):
    return any(words in hint for hint in report.get("hints", []))


def judge_beside(grader, name, files, language):
    """Judges one file of a folder."""
    for path, content in files.items():
        grader.write(f"own/{path}", content)
    problem = grader.plain_problem(tests=[("1 2\n", "3\n")])
    return grader.judge(problem, f"own/{name}", "--time", "10s", env=environment_for(language))


def newer_tool(variable, tool):
    """The environment with a toolchain that is newer than Debian's, from the folder that the variable names."""
    folder = os.environ.get(variable, "")
    if not shutil.which(tool, path=folder):
        pytest.skip(f"{variable} names no folder with {tool}")
    return {"PATH": folder + ":/usr/bin:/bin"}


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.c", "int read[9], write = 1, time;\n" + SUM_IN_C),
        ("a.c", "void* memset(void* p, int c, unsigned long n) { return 0; }\nint mmap, sbrk;\n" + SUM_IN_C),
        ("a.cpp", STREAMS + "int open, close, lseek;\nint main() {" + ADD + "}"),
    ],
    ids=["variables", "functions", "c++"],
)
def test_a_global_named_like_a_library_function(grader, name, source):
    assert verdict_of(judge_files(grader, {name: source})) == "AC"


@pytest.mark.parametrize(
    ("source", "to_blame"),
    [
        ('void free(void* p) { abort(); }\nint main(void) { fclose(fopen("/dev/null", "r")); }', True),
        ("int free, read;\nint main(void) { abort(); }", False),
    ],
    ids=["function", "variables"],
)
def test_a_global_is_blamed_only_if_it_breaks_the_plain_build_too(grader, source, to_blame):
    report = judge_files(grader, {"a.c": "#include <stdio.h>\nvoid abort(void);\n" + source})
    assert (report["verdict"], hinted(report, "rename it")) == ("RTE", to_blame)


def test_void_main_is_named_as_the_cause(grader):
    report = judge_files(grader, {"a.c": '#include <stdio.h>\nvoid main() { printf("3\\n"); }'})
    assert report["verdict"] == "RTE" and hinted(report, "Line 2 of a.c declares main as void")


@pytest.mark.parametrize(
    ("language", "name", "source"),
    [
        ("javascript", "a.js", "console.log(require('fs').readFileSync('./dev/stdin').length - 1)"),
        ("python3", "a.py", "print(len(open('dev/stdin').read()) - 1)"),
    ],
)
def test_a_relative_dev_stdin_is_standard_input(grader, language, name, source):
    report = judge_in(grader, language, name, source)
    assert verdict_of(report) == "AC" and "/dev/stdin" in report["warnings"][0]


BESIDE = {
    "c": {"a.c": '#include "x/b.h"\nint main(void) { puts(B); }', "x/b.h": '#include "c.h"\n#include <stdio.h>'}
    | {"x/c.h": '#define B "3"', "other.c": "int main(void) {}"},
    "python3": {"a.py": "import heapq\nfrom p.b import x\nprint(x)", "p/b.py": "x = 3", "heapq.py": "print(4)"},
    "java": {"A.java": "class A {" + JAVA_MAIN.replace("VALUE", "B.x") + "}", "B.java": "class B { static int x=3; }"},
    "javascript": {"a.js": "console.log(require('./b'))", "b.js": "module.exports = 3", "main.js": "oops("},
    "rust": {"a.rs": 'mod b;\nfn main() { println!("{}", b::X); }', "b.rs": "pub const X: u8 = 3;"},
}


@pytest.mark.parametrize("language", BESIDE)
def test_a_module_beside_the_file_is_taken_along(grader, language):
    files = BESIDE[language]
    assert verdict_of(judge_beside(grader, next(iter(files)), files, language)) == "AC"


def test_only_code_beneath_the_files_folder_is_taken_along(grader):
    grader.write("above.h", "3")
    (grader.write("own/1.ans", "3").parent / "linked.h").symlink_to("../above.h")
    for included in ("1.ans", "../above.h", "linked.h"):
        source = f'#include <stdio.h>\nint main(void) {{ printf("%d",\n#include "{included}"\n); }}'
        report = judge_beside(grader, "a.c", {"a.c": source}, "c")
        assert report["verdict"] == "CE" and hinted(report, "taken along only from")


def test_of_two_java_mains_the_first_is_assumed_and_announced(grader):
    source = "".join(f"class {name} {{ {JAVA_MAIN.replace('VALUE', value)} }}\n" for name, value in ("B3", "Z4", "A5"))
    report = judge_in(grader, "java", "x.java", source)
    assert verdict_of(report) == "AC" and "B was assumed to be the program" in report["warnings"][0]


JAVA_THREAD = 'class A { public static void main(String[] x) { new Thread(null, () -> x[9].length(), "", 1 << 26)'


@pytest.mark.parametrize(
    ("language", "name", "source", "cause"),
    [
        ("python3", "a.py", "import threading\nthreading.Thread(target=lambda: [][1]).start()", "IndexError"),
        ("java", "A.java", JAVA_THREAD + ".start(); } }", "ArrayIndexOutOfBounds"),
    ],
    ids=["python3", "java"],
)
def test_a_crash_in_a_solver_thread_is_named(grader, language, name, source, cause):
    report = judge_in(grader, language, name, source)
    assert report["verdict"] == "WA" and hinted(report, "A thread crashed")
    assert cause in grader.run("judge", "./sum", name, "--time", "10s", expect=1).stdout


def virtual_environment(grader, folder):
    subprocess.run(["/usr/bin/python3", "-m", "venv", "--without-pip", grader.home / folder], check=True)
    next((grader.home / folder).glob("lib/*/site-packages")).joinpath("installed.py").write_text("x = 3\n")
    return {"PATH": f"{grader.home / folder}/bin:/usr/bin:/bin"}


@pytest.mark.parametrize("isolation", ["namespaces", "landlock"])
def test_an_active_virtual_environment_serves_solutions_and_checkers(grader, isolation):
    grader.require(isolation)
    checker = "import installed, sys\nsys.exit(42 if int(input()) == installed.x else 43)\n"
    package = icpc_package(grader, {"output_validator/check.py": checker}, {"secret/1": SUM_TESTS["sample/1"]})
    arguments = [package, grader.write("a.py", "import installed\nprint(installed.x)"), "--isolation", isolation]
    assert verdict_of(grader.judge(*arguments, env=virtual_environment(grader, "env"))) == "AC"
    assert hinted(grader.judge(*arguments), "install it in a virtual environment")


@pytest.mark.parametrize(("isolation", "verdict"), [("namespaces", "AC"), ("landlock", "RTE")])
def test_multiprocessing_works_or_is_explained(grader, isolation, verdict):
    grader.require(isolation)
    source = "import multiprocessing\nwith multiprocessing.Pool(2) as pool: print(sum(pool.map(abs, [1, -2])))"
    report = judge_files(grader, {"a.py": source}, "--isolation", isolation)
    assert (report["verdict"], hinted(report, "needs /dev/shm")) == (verdict, verdict == "RTE")


def test_a_toolchain_in_a_closed_home_opens_nothing_else_under_landlock(grader):
    grader.require("landlock")
    environment = virtual_environment(grader, "closed/env")
    secret = grader.write("closed/secret", "4")
    secret.parent.chmod(0o700)
    source = f"""import installed, os
for path, mode in (({str(secret)!r}, 'r'), ({str(secret)!r}, 'a'), ('/etc/shadow', 'r'), (installed.__file__, 'a')):
    try: print(open(path, mode))
    except PermissionError: pass
print(installed.x if os.getuid() != 0 and os.access(installed.__file__, os.R_OK) else 0)"""
    assert verdict_of(judge_files(grader, {"a.py": source}, "--isolation", "landlock", env=environment)) == "AC"


def test_a_timeout_on_cpython_mentions_pypy(grader):
    source = grader.write("a.py", "import time\nwhile time.process_time() < 3: pass")
    assert hinted(grader.judge(grader.plain_problem(), source, "--time", "200ms"), "pypy3")


COMPACT_JAVA = "void main() { IO.println(IO.readln().length()); }\n"


def test_compact_java_works_on_jdk_25(grader):
    report = judge_files(grader, {"1 + 2.java": COMPACT_JAVA}, env=newer_tool("GRADER_TEST_JDK25", "javac"))
    assert verdict_of(report) == "AC"


def test_compact_java_on_an_older_jdk_names_the_version(grader):
    if int(judge_in(grader, "java", *SUMS["java"])["compile"]["toolchain"].split()[1].split(".")[0]) >= 25:
        pytest.skip("this JDK takes compact sources")
    assert hinted(judge_in(grader, "java", "a.java", COMPACT_JAVA), "needs JDK 25")


@pytest.mark.parametrize(
    "source",
    [
        'main() { int* p = 3; char* q = p; printf("%d", q); }',
        '#include <stdio.h>\ntypedef int bool;\nint f();\nint main() { printf("%d", f(3)); }\nf(a) { return a; }',
        '#include <stdio.h>\nint main() { constexpr bool yes = true; printf("%d", yes + 2); }',
    ],
    ids=["implicit", "before-c23", "c23"],
)
def test_older_and_newer_c_on_gcc_15(grader, source):
    assert verdict_of(judge_files(grader, {"a.c": source}, env=newer_tool("GRADER_TEST_GCC15", "gcc"))) == "AC"

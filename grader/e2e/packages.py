"""Small problems and programs for the tests of checkers, interaction, `verify` and `pack`."""

HEADERS = "".join(f"#include <{name}.h>\n" for name in ("stdio", "stdlib", "string", "unistd"))

# Spins for at most a few seconds of CPU, even if nothing stops it.
SPIN = "alarm(60); for (volatile long i = 0; i < 20000000000; ++i);"
READ_SUM = 'long a, b; scanf("%ld %ld", &a, &b);'
PRINT_SUM = READ_SUM + 'printf("%ld\\n", a + b);'
SUMS = {"sample/1": ("1 2\n", "3\n"), "secret/1": ("20 22\n", "42\n"), "secret/2": ("500 500\n", "1000\n")}

NOTE = """
static void note(const char* folder, const char* name, const char* text) {
    char path[4096];
    snprintf(path, sizeof path, "%s%s", folder, name);
    FILE* file = fopen(path, "a");
    fputs(text, file);
    fclose(file);
}
static long number_in(const char* path) {
    long value = -1;
    fscanf(fopen(path, "r"), "%ld", &value);
    return value;
}
"""


def c_program(body):
    """The body may call note(folder, name, text) to append to a file, and number_in(path)."""
    return f"{HEADERS}{NOTE}int main(int argc, char** argv) {{\n{body}\n}}\n"


def write_files(grader, folder, files):
    for name, content in files.items():
        grader.write(f"{folder}/{name}", content)
    return grader.home / folder


def icpc_package(grader, files, tests=SUMS, settings="", limits="time_limit: 1", name="pkg"):
    head = f"problem_format_version: 2025-09\nname: Example\nuuid: 0\nlimits: {{{limits}}}\n"
    data = {}
    for test, (given, answer) in tests.items():
        data.update({f"data/{test}.in": given, f"data/{test}.ans": answer})
    return write_files(grader, name, {"problem.yaml": head + settings, **data, **files})


def polygon_package(grader, files, assets, points=0, judging=""):
    """Its one test is "1 2", in tests/1."""
    description = f"""<problem><judging {judging}><testset name="tests">
    <time-limit>1000</time-limit><memory-limit>268435456</memory-limit><test-count>1</test-count>
    <input-path-pattern>tests/%d</input-path-pattern><answer-path-pattern>tests/%d.a</answer-path-pattern>
    <tests><test points="{points}"/></tests></testset></judging><assets>{assets}</assets></problem>"""
    return write_files(grader, "polygon", {"problem.xml": description, "tests/1": "1 2\n", **files})


def folder_with_testlib_programs(grader, programs, tests, name="plain"):
    """A plain folder whose programs, by role, keep to testlib's arguments and exit codes."""
    settings = "".join(f"{role}: {{source: {role}.c, protocol: testlib}}\n" for role in programs)
    sources = {f"{role}.c": c_program(body) for role, body in programs.items()}
    grader.plain_problem(name, tests)
    return write_files(grader, name, {"grader.yaml": settings + "limits: {time: 1s}\n", **sources})


def judge_c(grader, problem, body, *flags):
    return grader.judge(problem, grader.write("try.c", c_program(body)), *flags)


def first_failure(report):
    return next(test for test in report["tests"] if test["verdict"] not in ("AC", "SKIPPED"))

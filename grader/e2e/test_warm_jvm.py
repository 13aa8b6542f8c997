"""A search with a warm JVM finds what it would with a fresh one for each run.

The problem is to print the input. Every program here fails only on a `bad` number, as a C program does, so a seed must
lead both to the same input. Most print the right answer first, so that a careless warm run would pass them.
"""

import json
import re

import pytest
from harness import check_schema
from languages_support import environment_for

GENERATOR = """#include <stdio.h>
#include <stdlib.h>
int main(int argc, char** argv) { printf("%d\\n", atoi(argv[1]) % 1000); }
"""
IN_C = '#include <stdio.h>\nint main(void) { int n; scanf("%%d", &n); printf("%%d\\n", %s); }\n'
IN_JAVA = """public class Main {
    static int runs = 0;
    static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
    public static void main(String[] args) throws Exception {
        int n = new java.util.Scanner(System.in).nextInt();
        boolean bad = n %% 16 == 7, warm = new Throwable().getStackTrace().length > 1;
        %s
    }
}
"""
PRINT = "System.out.println(n);"
# No fix is looked for in a source this long, which keeps these tests quick.
PADDING = "//" + "." * 70_000 + "\n"


def search(grader, submission, reference="right.c", flags=()):
    """What was found, and how many runs warm JVMs answered."""
    grader.write("generator.c", GENERATOR)
    grader.write("right.c", IN_C % "n")
    grader.write("wrong.c", IN_C % "n + (n % 16 == 7)" + PADDING)
    done = grader.run(
        *("explain", "--json", "--verbose", "--seed", "1", "--budget", "120s", "--time", "2s", *flags),
        *("--generator", "generator.c", "--reference", reference),
        *(grader.plain_problem("echo", [("1\n", "1\n")]), submission),
        env=environment_for("java"),
        expect=1,
    )
    document = check_schema(json.loads(done.stdout), "explanation")
    return document, sum(map(int, re.findall(r"a warm JVM answered (\d+)", done.stderr)))


def assert_found_as_in_c(grader, document, verdict):
    in_c, _ = search(grader, "wrong.c")
    assert document["search"]["generated"] == in_c["search"]["generated"] > 8
    example = document["counterexample"]
    assert (example["origin"], example["verdict"]) == (in_c["counterexample"]["origin"], verdict)
    assert int(example["input"]) % 16 == 7 and example["expected"] == example["input"]


CASES = {
    "static state": ("WA", "System.out.println(bad && runs == 0 ? -1 : n); runs++;"),
    "exit with a failure": ("RTE", PRINT + "System.exit(bad ? 3 : 0);"),
    "exit before a finally block": (
        "WA",
        "try { if (!bad) " + PRINT + "System.exit(0); } finally { if (bad) " + PRINT + "}",
    ),
    "halt": ("RTE", PRINT + "if (bad || n % 4 == 0) Runtime.getRuntime().halt(bad ? 3 : 0);"),
    "exception": ("RTE", PRINT + "if (bad) throw new IllegalStateException();"),
    "thread with a big stack": (
        "WA",
        PRINT
        + 'new Thread(null, () -> { if (depth(200000) > 0 && bad) System.out.println(0); }, "", 1 << 26).start();',
    ),
    "endless loop": ("TLE", PRINT + "while (bad) runs++;"),
    "memory": ("MLE", PRINT + "if (bad) java.util.Arrays.fill(new byte[120 << 20], (byte) 1);"),
    "unflushed output": ("WA", 'if (bad) for (char c : ("" + n).toCharArray()) System.out.write(c); else ' + PRINT),
    "file left behind": (
        "WA",
        'boolean first = new java.io.File(System.getProperty("java.io.tmpdir"), "mark").createNewFile();'
        "System.out.println(bad && first ? -1 : n);",
    ),
    "daemon thread left behind": (
        "WA",
        'boolean first = Thread.getAllStackTraces().keySet().stream().noneMatch(t -> t.getName().equals("mark"));'
        'new java.util.Timer("mark", true).schedule(new java.util.TimerTask() { public void run() {} }, 600000);'
        "System.out.println(bad && first ? -1 : n);",
    ),
    "failure only when warm": ("WA", "System.out.println(bad || warm && n % 2 == 0 ? -1 : n);"),
}


@pytest.mark.parametrize("case", CASES)
def test_a_seed_finds_the_same_input_as_fresh_runs(grader, case):
    verdict, code = CASES[case]
    document, warm_runs = search(
        grader, grader.write("Main.java", IN_JAVA % code + PADDING), flags=("--memory", "128MiB")
    )
    assert_found_as_in_c(grader, document, verdict)
    assert (warm_runs == 0) == case.endswith("left behind")


@pytest.mark.parametrize(
    "code",
    [
        "new java.io.PrintStream(new java.io.FileOutputStream(java.io.FileDescriptor.out)).println(bad ? -1 : n);",
        'System.out.println(System.setProperty("mark", "") == null && bad ? -1 : n);',
    ],
    ids=["descriptor", "property"],
)
def test_a_program_that_reaches_past_its_class_loader_runs_fresh(grader, code):
    document, warm_runs = search(grader, grader.write("Main.java", IN_JAVA % code + PADDING))
    assert_found_as_in_c(grader, document, "WA")
    assert warm_runs == 0


@pytest.mark.parametrize("isolation", ["namespaces", "landlock"])
def test_a_warm_reference_never_gives_the_answer_that_is_shown(user_grader, isolation):
    user_grader.require(isolation)
    reference = user_grader.write("Main.java", IN_JAVA % "System.out.println(warm && (bad || n % 2 == 0) ? -1 : n);")
    document, warm_runs = search(user_grader, "wrong.c", reference, ("--isolation", isolation))
    assert_found_as_in_c(user_grader, document, "WA")
    assert warm_runs > 0

"""How many inputs `grader explain` tries on a Java program with a warm JVM, and with a fresh one for each run.

The programs are right, so each search lasts its budget. A fresh twin differs by a method that is never called and names
FileDescriptor. The searches take turns, at -j 1.
"""

import argparse
import json
import statistics
import tempfile
from pathlib import Path

from workbench import Workbench

GENERATOR = """#include <stdio.h>
#include <stdlib.h>
int main(int argc, char** argv) {
    srand(atoi(argv[1]));
    puts("100");
    for (int i = 0; i < 100; i++) printf("%d\\n", rand() % 1000);
}
"""
SORT_IN_C = """#include <stdio.h>
int main(void) {
    static int counts[1000], n, x;
    for (scanf("%d", &n); n-- > 0 && scanf("%d", &x) == 1;) counts[x]++;
    for (x = 0; x < 1000; x++) while (counts[x]--) printf("%d\\n", x);
}
"""
SORT_IN_JAVA = """import java.io.*;
import java.util.*;
public class Main {
    %s
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        List<Integer> numbers = new ArrayList<>();
        for (int n = Integer.parseInt(in.readLine()); n > 0; n--) numbers.add(Integer.parseInt(in.readLine()));
        numbers.sort((a, b) -> a - b);
        for (int number : numbers) System.out.println(number);
    }
}
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--budget", type=int, default=10, help="seconds for each search")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    searches = {
        "C reference, fresh": ("fresh/Main.java", "sort.c"),
        "C reference, warm": ("warm/Main.java", "sort.c"),
        "Java reference, fresh": ("fresh/Main.java", "fresh/Main.java"),
        "Java reference, warm": ("warm/Main.java", "warm/Main.java"),
    }
    rates: dict[str, list[float]] = {name: [] for name in searches}
    with tempfile.TemporaryDirectory() as folder:
        bench = Workbench(Path(folder))
        bench.write("sort/1.in", "2\n5\n3\n")
        bench.write("sort/1.ans", "3\n5\n")
        bench.write("generator.c", GENERATOR)
        bench.write("sort.c", SORT_IN_C)
        bench.write("warm/Main.java", SORT_IN_JAVA % "")
        bench.write("fresh/Main.java", SORT_IN_JAVA % "static Object unused() { return FileDescriptor.in; }")
        flags = ["--json", "-j", "1", "--seed", "1", "--budget", f"{options.budget}s", "--generator", "generator.c"]
        for _ in range(options.rounds):
            for name, (submission, reference) in searches.items():
                document = json.loads(bench.grader("explain", *flags, "--reference", reference, "./sort", submission))
                rates[name].append(document["search"]["generated"] / options.budget)
    medians = {name: statistics.median(values) for name, values in rates.items()}
    lines = [f"{name}: {rate:.1f} inputs a second" for name, rate in medians.items()]
    print(json.dumps(medians) if options.json else "\n".join(lines))


if __name__ == "__main__":
    main()

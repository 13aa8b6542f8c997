"""Makes small tests for a task that has only correct Python programs. fix_cases.py runs it, confined.

Reads the programs as a JSON list and prints [input, answer] pairs. Each line of an input is made up when the first
program asks for it, in the form that the asking line suggests. An input is kept if all the programs agree on it, which
stands in for the statement's constraints.
"""

import contextlib
import io
import json
import random
import re
import signal
import sys
import time
from typing import Any


class Improviser(io.StringIO):
    def __init__(self, program: str, chance: random.Random) -> None:
        super().__init__()
        self.lines = program.split("\n")
        self.chance = chance
        self.most = chance.choice([3, 6, 6, 10, 30, 1000])
        self.alphabet = "".join(set(re.findall(r"""['"]([^'" ])['"]""", program))) or "abc"
        self.counts: list[int] = []
        self.text = ""

    def readline(self, size: Any = -1) -> str:  # type: ignore[override]
        frame: Any = sys._getframe()
        code = ""
        while frame := frame.f_back:
            if frame.f_code.co_filename == "program" and ("=" not in code or "lambda" in code):
                code = self.lines[frame.f_lineno - 1] + " " + code
        targets = re.match(r"\s*\(?(\w+(?:\s*,\s*\w+)+)\)?\s*=", code)
        length = min(self.chance.choice(self.counts or [4]), 12)
        count = targets[1].count(",") + 1 if targets else length if "split" in code else 1
        if re.search(r"\bint\b", code):
            numbers = [self.chance.randint(1, self.most) for _ in range(count)]
            self.counts = self.counts or numbers
            line = " ".join(map(str, numbers))
        else:
            line = " ".join("".join(self.chance.choices(sorted(self.alphabet), k=length)) for _ in range(count))
        self.text += line + "\n"
        if len(self.text) > 400:
            raise EOFError
        return line + "\n"


def output_of(program: str, given: io.StringIO) -> str | None:
    sys.stdin = given
    signal.setitimer(signal.ITIMER_PROF, 0.05)
    try:
        with contextlib.redirect_stdout(io.StringIO()) as printed, contextlib.suppress(SystemExit):
            exec(compile(program, "program", "exec"), {"__name__": "__main__"})
        return printed.getvalue()
    except Exception:
        return None
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def too_slow(*_: object) -> None:
    raise TimeoutError


def invent(programs: list[str]) -> dict[str, str]:
    signal.signal(signal.SIGPROF, too_slow)
    chance = random.Random(1)
    tests: dict[str, str] = {}
    for _ in range(600):
        if len(tests) == 60 or time.process_time() > 1.5 or not programs:
            break
        given = Improviser(programs[0], chance)
        answer = output_of(programs[0], given)
        if (
            answer
            and given.text
            and all(
                (output_of(other, io.StringIO(given.text)) or "").split() == answer.split() for other in programs[1:]
            )
        ):
            tests[given.text] = answer
    return tests


if __name__ == "__main__":
    print(json.dumps(list(invent(json.load(sys.stdin)).items())))

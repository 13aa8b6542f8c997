"""One course of commands and requests, whose outcome under release 1.0.0 is kept in testdata/release.

As a program, it writes those files anew: `release.py PREFIX`, where PREFIX/bin/grader is that release.
"""

import contextlib
import json
import re
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import quote

from daemons import WRONG_SUM_IN_C, Services
from harness import SUM_IN_C, Grader, wait_until
from postgres import Postgres

FIXTURES = Path(__file__).parent / "testdata" / "release"

FILES = {
    "right.c": SUM_IN_C,
    "wrong.c": WRONG_SUM_IN_C,
    "broken.c": "int main( {\n",
    "class/kim/sum.c": SUM_IN_C,
    "class/kim/scored.c": WRONG_SUM_IN_C,
    "class/lee/sum.c": WRONG_SUM_IN_C,
    "class/lee/notes.docx": "x",
    "roster.csv": "name\nkim\nlee\npark\n",
    "problems/sum/grader.yaml": "reference: reference.c\n",
    "problems/sum/reference.c": SUM_IN_C,
    "problems/sum/statement.md": "Add two numbers.\n",
    "problems/scored/problem.yaml": "name: Scored\ntype: scoring\nvalidation: custom\n",
    "problems/scored/output_validators/check/check.c": b"// \xc7\xd5\n#include <stdio.h>\n"
    b'int main(void) { int sum = 0; scanf("%d", &sum); return sum > 0 ? 42 : 43; }\n',
    "problems/scored/submissions/accepted/right.c": SUM_IN_C,
    "problems/scored/data/testdata.yaml": "on_reject: continue\n",
    "problems/scored/data/secret/testdata.yaml": "on_reject: continue\n",
    "problems/scored/data/secret/a/testdata.yaml": "accept_score: 30\n",
    "problems/scored/data/secret/a/1.in": "5 2\n",
    "problems/scored/data/secret/a/1.ans": "7\n",
    "problems/scored/data/secret/b/testdata.yaml": "accept_score: 70\n",
    "problems/scored/data/secret/b/1.in": "1 9\n",
    "problems/scored/data/secret/b/1.ans": "10\n",
}

BATCH = "batch class --problems problems --roster roster.csv"
COMMANDS = {
    "judge": "judge --problems problems sum right.c",
    "judge wrong": "judge --problems problems sum wrong.c --all --time 1.5s",
    "judge broken": "judge --problems problems sum broken.c",
    "judge scored": "judge --problems problems scored wrong.c",
    "judge unknown": "judge nonesuch right.c",
    "batch dry run": BATCH + " --dry-run",
    "batch": BATCH + " -j 1",
    "export": "export --problem sum --verdict AC",
    "export batches": "export --list-batches",
    "explain": "explain --problems problems sum wrong.c --seed 1 --budget 1s",
    "verify": "verify --problems problems scored",
    "problems": "problems --problems problems",
    "show": "show --problems problems sum",
    "pack": "pack --problems problems sum -o sum.zip",
    "new": "new fresh",
    "doctor": "doctor --no-languages",
    "cache": "cache",
    "copy": "copy copy.sqlite3",
    "prune": "prune --keep 1 --dry-run",
}


def set_up(services):
    for name, content in FILES.items():
        services.grader.write(name, content)


def documents(services):
    """By name, the exit code or HTTP status and the JSON of each command and request."""
    grader = services.grader
    found = {}
    for name, command in COMMANDS.items():
        done = grader.run(*command.split(), "--json")
        found[name] = [done.returncode, json.loads(done.stdout)]
    # Which problems are bundled is not part of the interface.
    listed = found["problems"][1]["problems"]
    listed[:] = [problem for problem in listed if problem["id"] in ("sum", "scored")]
    found["cache"][1]["path"] = found["cache"][1]["path"].replace(str(grader.cache), "CACHE")

    daemon = services.daemon("--store", "served.sqlite3", "--languages", "c", "-j", "1", "--name", "w")

    def call(name, method, route, body=None):
        with daemon.open(method, "/api/v1/" + route, body) as response:
            found[name] = [response.status, json.load(response)]
        return found[name][1]

    body = {"problem": "sum", "name": "wrong.c", "source": WRONG_SUM_IN_C}
    job = call("POST submissions", "POST", "submissions?wait=true", body)["id"]
    call("POST unknown", "POST", "submissions", {**body, "problem": "nonesuch"})
    call("POST explanations", "POST", "explanations?wait=true", {"submission": job, "seed": 1, "budget_ms": 1000})
    call("GET source", "GET", f"submissions/{job}/source")
    call("GET submissions", "GET", "submissions")
    found["events"] = [200, [[name, data] for name, data in daemon.events(job)]]
    batch = call("POST batches", "POST", "batches", {"manifest": found["batch dry run"][1]})["id"]
    call("GET batch", "GET", f"batches/{batch}")
    for route in ("batches", "status", "problems/sum"):
        call("GET " + route, "GET", route)
    return json.loads(json.dumps(found).replace(str(grader.home), "HOME"))


def fill_store(services, store):
    """Leaves a single result, a batch, and three queued jobs."""
    grader = services.grader
    grader.run(*COMMANDS["judge"].split(), "--store", store, expect=0)
    grader.run(*BATCH.split(), "--store", store, expect=0)
    daemon = services.daemon("--store", store, "-j", "0")
    daemon.submit(WRONG_SUM_IN_C, all=True, limits={"cpu_ms": 1500}, headers={"Idempotency-Key": "once"})
    daemon.submit(WRONG_SUM_IN_C, problem="scored", batch="week 2", participant="김", path="김/scored.c")
    explained = {"problem": "sum", "name": "sum.c", "source": WRONG_SUM_IN_C, "budget_ms": 500, "seed": 7}
    daemon.call("POST", "/api/v1/explanations", explained)
    wait_until(lambda: daemon.get("status")["queue"]["queued"] == 3)
    daemon.stop()
    return grader.json("export", "--store", store)


def main(prefix):
    with tempfile.TemporaryDirectory() as folder, Postgres() as postgres:
        home = Path(folder)
        services = Services(Grader(prefix, home, home / "cache"))
        set_up(services)
        try:
            found = documents(services)
        finally:
            for service in services.started:
                service.stop()
        lines = [f"{json.dumps(name)}: {json.dumps(pair, ensure_ascii=False)}" for name, pair in found.items()]
        (FIXTURES / "documents.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")

        exports = {"sqlite": fill_store(services, "old.sqlite3"), "postgres": fill_store(services, postgres.url)}
        (FIXTURES / "exports.json").write_text(json.dumps(exports, ensure_ascii=False) + "\n")
        with contextlib.closing(sqlite3.connect(home / "old.sqlite3")) as database:
            header = [
                f"PRAGMA {name} = {database.execute(f'PRAGMA {name}').fetchone()[0]};"
                for name in ("application_id", "user_version")
            ]
            dump = "\n".join([*header, *database.iterdump()])
        (FIXTURES / "sqlite.sql").write_text(dump.replace(quote(folder, safe=""), "@HOME@") + "\n")
        command = [postgres.programs / "pg_dump", "--no-owner", "--inserts", "--schema=grader", postgres.url]
        dump = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        (FIXTURES / "postgres.sql").write_text(re.sub(r"(?m)^(--.*|\\\w*restrict .*)?\n", "", dump))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

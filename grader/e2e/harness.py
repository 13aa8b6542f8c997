"""Runs the built program as its users do."""

import ctypes
import functools
import hashlib
import json
import os
import pwd
import shutil
import subprocess
import time
from pathlib import Path

import jsonschema
import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("GRADER_BUILD") or ROOT / "build").resolve()
SOLUTIONS = ROOT / "solutions"
SCHEMAS = ROOT / "docs" / "schemas"

SUM_IN_C = '#include <stdio.h>\nint main(void) { long a, b; scanf("%ld %ld", &a, &b); printf("%ld\\n", a + b); }\n'


def run_set_up(commands, build=BUILD):
    """Runs functions of scripts/lib.sh. It raises CalledProcessError if they fail, having said why."""
    script = ["bash", "-euo", "pipefail", "-c", f'source "$0"; {commands}', ROOT / "scripts/lib.sh"]
    subprocess.run(script, env={**os.environ, "GRADER_BUILD": str(build)}, check=True)


def cache_for_build(prefix, parent):
    """A cache's keys leave out the grader itself, so each build gets its own folder, and those of others go."""
    digest = hashlib.sha256()
    for program in [prefix / "bin/grader", *sorted(prefix.glob("libexec/grader/*"))]:
        digest.update(program.read_bytes())
    cache = parent / f"build-{digest.hexdigest()[:16]}"
    for other in set(parent.glob("build-" + "[0-9a-f]" * 16)) - {cache}:
        shutil.rmtree(other, ignore_errors=True)
    return cache


def ordinary_user():
    return pwd.getpwnam("nobody")


def check_schema(document, name):
    """Holds a document to docs/schemas/NAME.schema.json, which may refer to its neighbours by file name."""
    path = SCHEMAS / f"{name}.schema.json"
    schema = json.loads(path.read_text())
    resolver = jsonschema.RefResolver(path.as_uri(), schema)
    jsonschema.Draft202012Validator(schema, resolver=resolver).validate(document)
    return document


def wait_until(condition, seconds=60):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.02)
    return value


@functools.cache
def host_offers(isolation, user_id):
    """Found without the grader, so that a broken sandbox fails its tests instead of skipping them."""
    if isolation == "landlock":
        return ctypes.CDLL(None).syscall(444, None, 0, 1) > 0
    probe = ["unshare", "--map-root-user", "--pid", "--net", "--fork", "--mount-proc", "true"]
    return isolation == "none" or subprocess.run(probe, user=user_id, capture_output=True).returncode == 0


class Grader:
    def __init__(self, prefix, home, cache, user=None):
        self.program = prefix / "bin" / "grader"
        self.home = home
        self.cache = cache
        self.user = user
        self.env = {
            "PATH": "/usr/local/bin:/usr/bin:/bin",
            "HOME": str(home),
            "LANG": "C",
            "XDG_CACHE_HOME": str(cache),
            **{name: value for name, value in os.environ.items() if name.endswith("SAN_OPTIONS")},
        }

    def require(self, isolation):
        if not host_offers(isolation, self.user and self.user.pw_uid):
            pytest.skip(f"this host does not offer {isolation}")

    def write(self, name, content):
        """Makes a file under the home folder, where commands run."""
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def plain_problem(self, name="sum", tests=(("1 2\n", "3\n"), ("20 22\n", "42\n"))):
        for number, (given, answer) in enumerate(tests, 1):
            self.write(f"{name}/{number}.in", given)
            self.write(f"{name}/{number}.ans", answer)
        return self.home / name

    def start(self, *args, env=None, wrapper=(), **options):
        if self.user:
            options.update(user=self.user.pw_uid, group=self.user.pw_gid, extra_groups=[])
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        defaults = {"cwd": self.home, "encoding": "utf-8", "errors": "surrogateescape", **streams}
        command = [*map(str, wrapper), str(self.program), *map(str, args)]
        return subprocess.Popen(command, env={**self.env, **(env or {})}, **{**defaults, **options})

    def run(self, *args, expect=None, timeout=600, **options):
        """Runs to the end; `expect` is the exit code that it must give."""
        with self.start(*args, **options) as process:
            try:
                out, err = process.communicate(timeout=timeout)
            except BaseException:
                process.kill()
                raise
        assert expect is None or process.returncode == expect, f"exit {process.returncode}\n{err}\n{(out or '')[:3000]}"
        return subprocess.CompletedProcess(args, process.returncode, out, err)

    def json(self, command, *args, **options):
        return json.loads(self.run(command, "--json", *args, **options).stdout)

    def judge(self, *args, **options):
        """The report, held to its schema and to the exit code."""
        done = self.run("judge", "--json", *args, **options)
        assert done.returncode in (0, 1, 3) and '"error"' not in done.stdout[:40], done.stderr
        report = check_schema(json.loads(done.stdout), "report")
        assert (done.returncode == 3) == (report["verdict"] == "JE")
        return report

    def refusal(self, command, *args, expect=2, **options):
        """The error object of a command that must refuse."""
        return check_schema(self.json(command, *args, expect=expect, **options), "error")["error"]

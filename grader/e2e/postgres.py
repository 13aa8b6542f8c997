"""A real PostgreSQL on loopback, for tests and benchmarks.

As a program, it serves the store's contract test: each line that it reads (new, stop or start) is answered with a URL.
"""

import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest


def server_programs() -> Path | None:
    """The folder of the newest installed server's programs."""
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    on_path = shutil.which("initdb")
    return found[-1].parent if found else Path(on_path).resolve().parent if on_path else None


class Postgres:
    """A new server that wants a password, and that ends with the thread that started it."""

    def __init__(self, durable: bool = False) -> None:
        """Unless `durable`, the server outlasts its own crash but not the machine's, which spares the disk."""
        programs = server_programs()
        if programs is None:
            raise FileNotFoundError("PostgreSQL's server is not installed")
        self.programs = programs
        self.durable = durable
        self.password = "pw" + secrets.token_hex(8)
        self.folder = Path(tempfile.mkdtemp(prefix="postgres-"))
        self.process: subprocess.Popen[bytes] | None = None
        self.account: dict[str, Any] = {"cwd": self.folder}
        if os.geteuid() == 0:
            user = pwd.getpwnam("nobody")
            os.chown(self.folder, user.pw_uid, user.pw_gid)
            self.account.update(user=user.pw_uid, group=user.pw_gid, extra_groups=[])
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port: int = probe.getsockname()[1]
        self.url = self.url_of("postgres")

    def __enter__(self) -> "Postgres":
        (self.folder / "password").write_text(self.password)
        (self.folder / "password").chmod(0o644)
        options = ["-D", "data", "-U", "judge", "--pwfile=password", "-A", "md5", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run([self.programs / "initdb", *options], check=True, stdout=subprocess.DEVNULL, **self.account)
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop(crash=True)
        shutil.rmtree(self.folder, ignore_errors=True)

    def url_of(self, database: str) -> str:
        return f"postgresql://judge:{self.password}@127.0.0.1:{self.port}/{database}"

    def start(self) -> None:
        """Returns once it takes connections. Does nothing if it runs."""
        if self.process:
            return
        fsync = "on" if self.durable else "off"
        options = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-c", f"fsync={fsync}"]
        command = ["setpriv", "--pdeathsig", "QUIT", str(self.programs / "postgres"), *options]
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, **self.account)
        ready = [str(self.programs / "pg_isready"), "-q", "-h", "127.0.0.1", "-p", str(self.port), "-U", "judge"]
        deadline = time.monotonic() + 120
        while subprocess.run(ready, check=False).returncode != 0:
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError("PostgreSQL did not start:\n" + (self.folder / "log").read_text())
            time.sleep(0.05)

    def stop(self, crash: bool = False) -> None:
        """With `crash`, it gets no time to write anything, and recovers from its log at the next start."""
        if self.process:
            self.process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
            self.process.wait()
            self.process = None

    def restart(self, crash: bool = False) -> None:
        self.stop(crash)
        self.start()

    def sql(self, statement: str, url: str = "") -> str:
        """The rows, a line each, with | between the values."""
        command = [str(self.programs / "psql"), "-XqAt", "-v", "ON_ERROR_STOP=1", "-c", statement, url or self.url]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()

    def new_database(self) -> str:
        """Makes an empty database, which `url` names from now on."""
        name = "test_" + secrets.token_hex(4)
        self.sql(f"CREATE DATABASE {name}", self.url_of("postgres"))
        self.url = self.url_of(name)
        return self.url


@pytest.fixture(scope="session")
def postgres_server() -> Iterator[Postgres]:
    if server_programs() is None:
        pytest.skip("PostgreSQL's server is not installed")
    with Postgres() as server:
        yield server


@pytest.fixture
def postgres(postgres_server: Postgres) -> Postgres:
    """A running server whose `url` names an empty database. A test module imports both fixtures."""
    postgres_server.start()
    postgres_server.new_database()
    return postgres_server


def main() -> None:
    if server_programs() is None:
        print("absent")
        return
    with Postgres() as server:
        actions: dict[str, Callable[[], object]] = {
            "new": lambda: server.sql("SET client_min_messages = error; DROP SCHEMA IF EXISTS grader CASCADE"),
            "stop": lambda: server.stop(crash=True),
            "start": server.start,
        }
        for line in sys.stdin:
            actions[line.strip()]()
            print(server.url, flush=True)


if __name__ == "__main__":
    main()

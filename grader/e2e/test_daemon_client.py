"""Commands with --server."""
# ruff: noqa: F811 - a fixture is imported under the name of its argument

import json
import select
import shutil
import signal
import socket
import ssl
import subprocess
import threading
from contextlib import contextmanager, suppress

import pytest
from daemons import WRONG_SUM_IN_C, daemon, services, slow_sum  # noqa: F401
from harness import SUM_IN_C, wait_until

VARYING = {"id", "judged_at", "worker", "cpu_ms", "wall_ms", "memory_kib", "cached"}


def steady(value):
    if isinstance(value, dict):
        return {key: item if key == "limits" else steady(item) for key, item in value.items() if key not in VARYING}
    return [steady(item) for item in value] if isinstance(value, list) else value


def test_commands_give_what_they_give_locally(daemon, grader):
    for source in (SUM_IN_C, WRONG_SUM_IN_C, "int main( {"):
        args = ("sum", grader.write("합.c", source), "--all", "--time", "1.5s")
        there, here = grader.judge(*args, "--server", daemon.url), grader.judge(*args, "--problems", "problems")
        assert steady(there) == steady(here)
    assert len(daemon.exported()) == 6
    for command in (("export", "--format", "csv", "--verdict", "WA", "--lang", "c"), ("export",), ("show", "1103")):
        assert grader.run(*command, "--server", daemon.url).stdout == grader.run(*command, expect=0).stdout
    local = grader.json("problems", "--problems", grader.home / "problems")
    assert grader.json("problems", "--server", f"localhost:{daemon.port}") == local
    assert grader.refusal("judge", "nonesuch", "합.c", "--server", daemon.url)["code"] == "unknown_problem"


def test_a_refusal_is_the_same_as_locally(daemon, grader):
    grader.write("two/a.py", "print(1)")
    grader.write("two/b.py", "print(2)")
    here = grader.refusal("judge", "sum", "two", "--problems", "problems")
    assert grader.refusal("judge", "sum", "two", "--server", daemon.url) == here
    assert (here["code"], here["scope"]) == ("no_entry_point", "submission")
    assert daemon.get("submissions")["submissions"] == []
    (grader.home / "problems/sum/1.ans").unlink()
    for where in (("--problems", "problems"), ("--server", daemon.url)):
        assert grader.refusal("judge", "sum", "two/a.py", *where)["scope"] == "problem"


def test_the_problem_in_a_path_is_one_of_the_daemons(daemon, grader):
    grader.write("p1103/sum_2.c", WRONG_SUM_IN_C)
    report = grader.judge("p1103/sum_2.c", "--server", daemon.url)
    assert (report["problem"]["id"], report["verdict"]) == ("sum", "WA")
    text = grader.run("judge", "p1103/sum_2.c", "--server", daemon.url, expect=1).stdout
    assert text.endswith(f"{daemon.url}/#/submissions/{daemon.exported()[-1]['id']}\n")
    assert "by id" in grader.refusal("judge", "./problems/sum", "p1103/sum_2.c", "--server", daemon.url)["message"]


def test_batches_are_listed_past_the_first_page(services, grader):
    daemon = services.daemon("-j", "0")
    for number in range(101):
        daemon.submit(batch=f"week{number}")
    listed = grader.json("export", "--list-batches", "--server", daemon.url)
    assert len(listed["batches"]) == 101 and listed == grader.json("export", "--list-batches")
    for route in ("batches/none", "batches/none/feedback", "export?batch=none"):
        assert daemon.call("GET", "/api/v1/" + route).refusal == (404, "unknown_batch")


def test_own_token_goes_to_no_other_listener(services, grader):
    daemon = services.daemon("-j", "0")
    daemon.stop(signal.SIGKILL)
    assert grader.refusal("problems", "--server", daemon.url, expect=3)["code"] == "server_unreachable"
    with socket.create_server(("127.0.0.1", daemon.port)) as successor:
        assert grader.refusal("problems", "--server", daemon.url)["code"] == "token_needed"
        with successor.accept()[0] as connection:
            assert connection.recv(1000) == b""


def test_given_token(services, grader):
    daemon = services.daemon("-j", "0", "--token-file", grader.write("right", "a"))
    assert grader.json("problems", "--server", daemon.url, "--token-file", "right", expect=0)["problems"]
    wrong = grader.refusal("problems", "--server", daemon.url, "--token-file", grader.write("wrong", "b"))
    assert wrong["code"] == "unauthorized"
    for url in ("", "ftp://127.0.0.1", "http://user:word@127.0.0.1"):
        assert grader.refusal("problems", "--server", url)["code"] == "usage"


def test_interrupt_cancels_the_submission(daemon, grader):
    source = grader.write("a.c", slow_sum(100))
    with grader.start("judge", "sum", source, "--time", "60s", "--server", daemon.url) as process:
        wait_until(
            lambda: daemon.metrics()['grader_http_requests_total{method="GET",route="/api/v1/submissions/{id}/events"}']
        )
        process.send_signal(signal.SIGINT)
    assert process.returncode == 130
    assert [row["status"] for row in daemon.get("submissions")["submissions"]] == ["cancelled"]


def test_judge_waits_through_a_restart(services, grader):
    daemon = services.daemon("-j", "0")
    with grader.start("judge", "--json", "sum", grader.write("a.c", SUM_IN_C), "--server", daemon.url) as process:
        assert "no worker can run c" in process.stderr.readline()
        daemon.stop(signal.SIGKILL)
        services.daemon("--listen", daemon.port)
        assert json.load(process.stdout)["verdict"] == "AC"


@contextmanager
def tls_proxy(daemon, certificate):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate)

    def relay(plain):
        with suppress(OSError), context.wrap_socket(plain, server_side=True) as outer, daemon.connect() as inner:
            while data := (ready := select.select([outer, inner], [], [])[0][0]).recv(1 << 16):
                (inner if ready is outer else outer).sendall(data)

    def accept(listener):
        with suppress(OSError):
            while True:
                threading.Thread(target=relay, args=(listener.accept()[0],), daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, args=(listener,), daemon=True).start()
        yield listener.getsockname()[1]
        listener.shutdown(socket.SHUT_RDWR)


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl is not installed")
def test_https_needs_a_trusted_certificate_of_the_right_name(daemon, grader):
    pem = grader.home / "proxy.pem"
    request = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=proxy -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-keyout", pem, "-out", pem], check=True, capture_output=True)
    trusting = {"SSL_CERT_FILE": str(pem)}
    args = ("sum", grader.write("a.c", SUM_IN_C), "--token-file", daemon.token_file, "--server")
    with tls_proxy(daemon, pem) as port:
        assert grader.judge(*args, f"https://127.0.0.1:{port}", env=trusting)["verdict"] == "AC"
        for host, env in (("127.0.0.1", {}), ("localhost", trusting)):
            refusal = grader.refusal("judge", *args, f"https://{host}:{port}", env=env, expect=3)
            assert "not trusted" in refusal["message"]

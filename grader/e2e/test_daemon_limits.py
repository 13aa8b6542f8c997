"""Who may use the daemon, and what it refuses."""
# ruff: noqa: F811 - a fixture is imported under the name of its argument

import http.client
import json
import os
import pty
import socket
import stat
from contextlib import ExitStack

import pytest
from daemons import daemon, encoded, services  # noqa: F401
from harness import wait_until

MIB = 1 << 20


def answer_on(connection):
    response = http.client.HTTPResponse(connection)
    response.begin()
    return response.status, json.loads(response.read()).get("error", {}).get("code")


def head(daemon, *fields, line="POST /api/v1/submissions HTTP/1.1"):
    return "\r\n".join([line, "Host: localhost", f"Authorization: Bearer {daemon.token}", *fields, "", ""]).encode()


def exchange(daemon, request):
    with daemon.connect() as connection:
        connection.sendall(request)
        return answer_on(connection)


def test_own_token_is_private_and_lasts(services, grader):
    first = services.daemon()
    assert stat.S_IMODE(first.token_file.stat().st_mode) == 0o600
    assert services.daemon().token == first.token
    assert first.token not in first.log
    for wrong in ("Bearer", "Bearer x", f"Bearer {first.token}x", f"Basic {first.token}", first.token):
        assert first.call("GET", "/api/v1/problems", headers={"Authorization": wrong}).status == 401
    assert first.call("GET", "/healthz", headers={"Authorization": None}).status == 200
    first.token_file.chmod(0o644)
    assert grader.refusal("serve", "--listen", "0")["code"] == "bad_token_file"


def test_token_file_as_windows_saves_it(services, grader):
    daemon = services.daemon("--token-file", grader.write("token.txt", b"\xef\xbb\xbfs3cret\r\n"))
    assert daemon.call("GET", "/api/v1/status", headers={"Authorization": "bearer s3cret"}).status == 200
    for content in ("", " \n", "two words"):
        assert grader.refusal("serve", "--token-file", grader.write("bad", content))["code"] == "bad_token_file"


@pytest.mark.parametrize("terminal", [True, False])
def test_start_prints_the_real_port_and_only_at_a_terminal_a_link_that_signs_in(grader, terminal):
    ours, theirs = pty.openpty() if terminal else os.pipe()
    with grader.start("serve", "--listen", "127.0.0.1:0", "-j", "0", stdout=theirs) as process, open(ours) as screen:
        url, *links, token_file = (screen.readline().split()[-1] for _ in range(2 + terminal))
        taken = grader.refusal("serve", "--listen", url.removeprefix("http://"))
        process.terminate()
    os.close(theirs)
    assert links == [f"{url}/#token={(grader.home / token_file).read_text().strip()}"] * terminal
    assert (taken["code"], process.returncode) == ("cannot_listen", 0)
    assert grader.refusal("serve", "--listen", "127.0.0.1:70000")["code"] == "usage"


def test_other_sites_are_kept_out(services):
    daemon = services.daemon("--public-url", "https://judge.example")

    def status(**headers):
        return daemon.call("GET", "/api/v1/status", headers=headers).status

    assert status(Host="localhost:1", Origin="http://localhost:1") == status(Origin=daemon.url) == 200
    assert status(Host="judge.example", Origin="https://judge.example") == 200
    for host in ("other.example", "localhost.other.example", "127.0.0.1.other.example", ""):
        assert status(Host=host) == 403
    for origin in ("https://other.example", "http://judge.example", "http://127.0.0.1:1", "null"):
        assert status(Origin=origin) == 403
    assert daemon.call("GET", "/", headers={"Host": "other.example"}).refusal == (403, "forbidden_host")
    assert daemon.post(headers={"Origin": "https://other.example"}).refusal == (403, "forbidden_origin")


def test_malformed_submissions_are_refused_by_name(daemon):
    cases = [
        ({"problem": None}, "problem"),
        ({"problem": 1103}, "string"),
        ({"name": ""}, "name"),
        ({"source": None}, "exactly one"),
        ({"source_base64": "eA=="}, "exactly one"),
        ({"source": None, "source_base64": "*"}, "Base64"),
        ({"source": None, "files": [{"path": "../a.c", "base64": "eA=="}]}, "../a.c"),
        ({"source": None, "files": [3]}, "files[0]"),
        ({"source": " \n"}, "empty"),
        ({"name": "sum.xyz"}, "language"),
        ({"language": "cobol"}, "cobol"),
        ({"langauge": "c"}, "did you mean 'language'"),
        ({"all": "yes"}, "all"),
        ({"limits": {"cpu_ms": 0}}, "limits.cpu_ms"),
        ({"limits": {"cpu_ms": 60001}}, "60000"),
        ({"limits": {"memory_kib": 1e30}}, "limits.memory_kib"),
        ({"participant": "a\0b"}, "participant"),
        ({"batch": "b" * 1025}, "1024"),
    ]
    for fields, cause in cases:
        answer = daemon.post(**fields)
        assert answer.status == 400, fields
        assert cause in answer.json["error"]["message"]
    wide = json.dumps(dict.fromkeys(map(str, range(300)))).encode()
    for body in (b"", b"{", b'"\xff"', b"[" * 33 + b"]" * 33, b"[" * MIB, b"[" + b"0," * 20000 + b"0]", wide):
        assert daemon.call("POST", "/api/v1/submissions", body).refusal == (400, "malformed_json")
    assert daemon.get("submissions")["submissions"] == []
    assert daemon.judge("/*" + '[{:,\\"' * 20000 + "*/")["verdict"] == "CE"


def test_large_requests_are_refused_before_they_are_read(daemon):
    assert exchange(daemon, head(daemon, f"Content-Length: {16 * MIB + 1}")) == (413, "too_large")
    chunks = (b"100000\r\n" + b" " * MIB + b"\r\n") * 17
    assert exchange(daemon, head(daemon, "Transfer-Encoding: chunked") + chunks) == (413, "too_large")
    assert daemon.call("POST", "/api/v1/submissions", b" " * (17 * MIB)).status == 413
    assert daemon.post(None, source_base64=encoded("x" * (2 * MIB + 1))).refusal == (413, "source_too_large")
    assert exchange(daemon, head(daemon, "Cookie: " + "x" * 17000)) == (431, "header_too_large")
    assert exchange(daemon, head(daemon, *["A: b"] * 4000)) == (431, "header_too_large")
    for request in (b"hello\r\n\r\n", head(daemon, "Content-Length: -1"), head(daemon, line="GET /%zz?% HTTP/1.1")):
        assert exchange(daemon, request) == (400, "malformed_request")


def test_a_connection_serves_several_requests_and_honours_expect(daemon):
    body = json.dumps({"problem": "sum", "name": "a.c", "source": "int main() {}"}).encode()
    with daemon.connect() as connection:
        connection.sendall(head(daemon, f"Content-Length: {len(body)}", "Expect: 100-continue"))
        assert connection.recv(25, socket.MSG_WAITALL) == b"HTTP/1.1 100 Continue\r\n\r\n"
        connection.sendall(body)
        assert answer_on(connection) == (202, None)
        connection.sendall(head(daemon, "Transfer-Encoding: chunked") + b"%x\r\n%s\r\n0\r\n\r\n" % (len(body), body))
        assert answer_on(connection) == (202, None)


def test_slow_clients_are_dropped(services):
    daemon = services.daemon("--client-timeout", "300ms", "-j", "0")
    assert exchange(daemon, b"GET /healthz HTTP/1.1\r\nHost:") == (408, "request_timeout")
    assert exchange(daemon, head(daemon, "Content-Length: 10") + b"{") == (408, "request_timeout")
    with daemon.connect() as silent:
        assert silent.recv(1) == b""


def test_connections_past_the_limit_are_refused(services):
    daemon = services.daemon("--max-connections", "8", "--client-timeout", "600s", "-j", "0")
    with ExitStack() as held:
        for _ in range(8):
            held.enter_context(daemon.connect())
        assert exchange(daemon, head(daemon, line="GET /healthz HTTP/1.1")) == (503, "too_many_connections")
    wait_until(lambda: exchange(daemon, head(daemon, line="GET /healthz HTTP/1.1"))[0] == 200)


def test_full_queue_gives_429_but_a_batch_cannot_fill_it_for_singles(services):
    daemon = services.daemon("--max-queue", "3", "-j", "0")
    assert [daemon.post(batch="b").status for _ in range(4)] == [202, 202, 202, 429]
    first = daemon.submit(headers={"Idempotency-Key": "k"})
    assert [daemon.post().status for _ in range(2)] == [202, 202]
    refused = daemon.post()
    assert (refused.refusal, refused.headers["Retry-After"]) == ((429, "queue_full"), "1")
    assert daemon.submit(headers={"Idempotency-Key": "k"}) == first
    assert daemon.metrics()["grader_queue_depth"] == 6


def test_200_open_event_streams_block_nothing(services):
    daemon = services.daemon("-j", "0")
    job = daemon.submit()
    streams = [daemon.events(job) for _ in range(200)]
    assert {next(stream)[1]["status"] for stream in streams} == {"queued"}
    assert daemon.call("GET", "/healthz").status == 200
    services.worker()
    assert {list(stream)[-1][1]["verdict"] for stream in streams} == {"AC"}

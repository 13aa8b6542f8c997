"""Judge0's API under /judge0."""
# ruff: noqa: F811 - a fixture is imported under the name of its argument

import base64
import io
import json
import queue
import signal
import threading
import uuid
import zipfile
from datetime import datetime
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from daemons import daemon, encoded, services  # noqa: F401
from harness import wait_until
from languages_support import SUMS, environment_for

C, PYTHON, MULTI_FILE = 50, 71, 89
LANGUAGE_IDS = dict(bash=46, c=50, csharp=51, cpp17=54, go=60, haskell=61, java=62, javascript=63, lua=64, pascal=67)
LANGUAGE_IDS.update(php=68, python3=71, ruby=72, rust=73, typescript=74, kotlin=78, perl=85)


def call(daemon, method, target, body=None, **headers):
    return daemon.call(
        method, "/judge0" + target, body, {"Authorization": None, "X-Auth-Token": daemon.token, **headers}
    )


def create(daemon, code="print(1)", language=PYTHON, query="", **fields):
    return call(daemon, "POST", "/submissions" + query, {"source_code": code, "language_id": language, **fields})


def finished(daemon, *args, **fields):
    answer = create(daemon, *args, query="?wait=true&fields=*", **fields)
    assert answer.status == 201, answer.body
    return answer.json


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return base64.encodebytes(buffer.getvalue()).decode()


@pytest.fixture
def receiver():
    """A server for callbacks. It fails the first request, and puts each in `got`."""

    class Handler(BaseHTTPRequestHandler):
        def do_PUT(self):
            server.got.put((self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
            self.send_response(next(statuses, 200))
            self.end_headers()

    statuses = iter([500])
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.got = queue.Queue()
        server.host = f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def test_a_submission_is_created_read_and_deleted(daemon):
    answer = create(daemon, "print(input())", stdin="가")
    token = answer.json["token"]
    assert (answer.status, list(answer.json), uuid.UUID(token).version) == (201, ["token"], 4)
    target = f"/submissions/{token}"
    result = wait_until(lambda: (found := call(daemon, "GET", target).json)["status"]["id"] > 2 and found, 120)
    assert set(result) == {"stdout", "time", "memory", "stderr", "token", "compile_output", "message", "status"}
    assert (result["stdout"], result["stderr"], result["status"]) == (
        "가\n",
        None,
        {"id": 3, "description": "Accepted"},
    )
    assert 0 < float(result["time"]) < 5 and result["memory"] > 1000

    whole = call(daemon, "GET", target + "?fields=*&base64_encoded=true").json
    assert (whole["stdin"], whole["source_code"]) == (encoded("가"), encoded("print(input())"))
    assert (whole["cpu_time_limit"], whole["memory_limit"], whole["language"]["id"]) == ("5.0", 128000, PYTHON)
    created, ended = (datetime.strptime(whole[key], "%Y-%m-%dT%H:%M:%S.%fZ") for key in ("created_at", "finished_at"))
    assert created <= ended
    assert call(daemon, "GET", target + "?fields=stdout,x").json == {"error": "invalid fields: [x]"}
    assert call(daemon, "DELETE", target + "?fields=stdout").json == {"stdout": encoded("가\n")}
    assert [call(daemon, "GET", gone).status for gone in (target, "/submissions/x")] == [404, 404]


def test_requests_as_other_clients_write_them(daemon):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    body = b"source_code=print(1%2B1)&language_id=71&cpu_time_limit=2.5"
    with daemon.open("POST", "/judge0/submissions/?wait=true", body, {"X-Auth-Token": daemon.token, **form}) as answer:
        assert json.load(answer)["stdout"] == "2\n"
    code = encoded("import sys; sys.stdout.buffer.write(b'\\xff')").rstrip("=")
    result = create(daemon, code, "71", "?wait=true&base64_encoded=true", stdin=None, callback_url="").json
    assert result["stdout"] == "/w=="
    assert "base64_encoded=true" in call(daemon, "GET", "/submissions/" + result["token"]).json["error"]
    assert call(daemon, "GET", "/about", **{"X-Auth-Token": "wrong"}).status == 401


def test_each_ending_has_its_status(daemon):
    kill = "import os; os.kill(os.getpid(), {})".format
    for status, code, fields in [
        (3, "print('a b  '); print()", {"expected_output": "a b\r\n"}),
        (4, "print('a  b')", {"expected_output": "a b"}),
        (4, "print(' a')", {"expected_output": "a"}),
        (5, "while True: pass", {"cpu_time_limit": 0.1, "cpu_extra_time": 0}),
        (5, "import time; time.sleep(30)", {"wall_time_limit": 1}),
        (6, "int main(", {"language_id": C}),
        (11, "def (", {}),
        (7, kill(11), {}),
        (8, "print('a' * 2000)", {"max_file_size": 1}),
        (9, kill(8), {}),
        (10, kill(6), {}),
        (11, "exit(3)", {}),
        (12, kill(15), {}),
    ]:
        assert finished(daemon, code, **fields)["status_id"] == status, code
    hungry = finished(daemon, "x = b'a' * (200 << 20)")
    assert hungry["status_id"] in (11, 12) and "memory" in hungry["message"]
    late = finished(daemon, "import time\nwhile time.process_time() < 0.3: pass\nprint('end')", cpu_time_limit=0.1)
    assert (late["status_id"], late["stdout"]) == (5, "end\n") and float(late["time"]) > 0.25


@pytest.mark.parametrize("language", LANGUAGE_IDS)
def test_each_language_runs_under_the_default_limits(services, language):
    daemon = services.daemon(env=environment_for(language))
    result = finished(daemon, SUMS[language][1], LANGUAGE_IDS[language], stdin="20 22\n", expected_output="42")
    assert result["status_id"] == 3, result


def test_options_reach_the_program_and_no_shell(daemon, grader):
    words = """a 'b c' "d\\"" $HOME;`x` * ''"""
    result = finished(daemon, "import sys; print(sys.argv[1:])", command_line_arguments=words)
    assert result["stdout"] == str(["a", "b c", 'd"', "$HOME;`x`", "*", ""]) + "\n"
    code = '#include <stdio.h>\nint main(void) { fputs("e", stderr); printf("%d", N); }'
    result = finished(
        daemon, code, C, compiler_options="-DN='(1 + 2)'", redirect_stderr_to_stdout=True, number_of_runs=2
    )
    assert (result["stdout"], result["stderr"]) == ("e3", None)
    private = grader.write("private.h", "#define N 5\n")
    result = finished(daemon, code, C, compiler_options=f"-include {private}")
    assert result["status_id"] == 6 and "private.h" in result["compile_output"]
    limits = "import resource as r; print(r.getrlimit(r.RLIMIT_STACK)[0] // 1024)"
    assert finished(daemon, limits, stack_limit=4000)["stdout"] == "4000\n"


def test_additional_files_and_multi_file_programs(daemon):
    files = zipped({"main.py": "N = 5", "data/1.txt": "7", "script.py": "exit(1)"})
    code = "import glob, main\nprint(main.N, open(glob.glob('*/*.txt')[0]).read())"
    assert finished(daemon, code, additional_files=files)["stdout"] == "5 7\n"
    source = "#include <stdio.h>\nint main(void) { putchar(getchar()); }"
    project = {"a.c": source, "compile": "mkdir build && gcc a.c -o build/a", "run.sh": "[[ -d build ]] && build/a"}
    assert finished(daemon, None, MULTI_FILE, additional_files=zipped(project), stdin="x")["stdout"] == "x"
    broken = finished(daemon, "", MULTI_FILE, additional_files=zipped({"compile": "echo no; exit 1", "run": "true"}))
    assert (broken["status_id"], broken["compile_output"]) == (6, "no\n")
    executable = encoded(Path("/bin/echo").read_bytes())
    answer = create(daemon, executable, 44, "?wait=true&base64_encoded=true", command_line_arguments="hi")
    assert answer.json["stdout"] == encoded("hi\n")


def test_what_cannot_be_honoured_is_refused_under_its_name(services, receiver):
    daemon = services.daemon("-j", "0")
    assert create(daemon, enable_network=True).json == {"enable_network": ["enabling network is not allowed"]}
    for name, value in [
        ("enable_per_process_and_thread_time_limit", True),
        ("enable_per_process_and_thread_memory_limit", "true"),
        ("callback_url", f"http://{receiver.host}/"),
        ("language_id", 70),
        ("language_id", None),
        ("source_code", " "),
        ("cpu_time_limit", 61),
        ("memory_limit", "much"),
        ("number_of_runs", 0),
        ("compiler_options", "-O2"),
        ("command_line_arguments", "'open"),
        ("command_line_arguments", "a" * 513),
        ("additional_files", encoded("no archive")),
        ("additional_files", zipped({"../a": "a"})),
        ("additional_files", zipped({"large": "a" * (3 << 20)})),
    ]:
        answer = create(daemon, **{name: value})
        assert (answer.status, list(answer.json)) == (422, [name]), (name, answer.body)
    assert call(daemon, "GET", "/workers").json[0]["size"] == 0


def test_batches_and_a_full_queue(services):
    daemon = services.daemon("-j", "0", "--max-queue", "3")
    good = {"source_code": "print(1)", "language_id": PYTHON}

    def batch(*submissions):
        return call(daemon, "POST", "/submissions/batch", {"submissions": list(submissions)})

    first, invalid, second = batch(good, {"language_id": PYTHON}, good).json
    assert invalid == {"source_code": ["can't be blank"]}
    shown = call(daemon, "GET", f"/submissions/batch?tokens={first['token']},x,{second['token']}&fields=status_id")
    assert shown.json == {"submissions": [{"status_id": 1}, None, {"status_id": 1}]}
    assert [answer.status for answer in (batch(), batch(*[good] * 21), batch({}))] == [400, 400, 422]
    assert call(daemon, "DELETE", "/submissions/" + first["token"]).status == 400
    full = batch(good, good)
    assert (full.status, full.json) == (503, {"error": "queue is full"})
    assert call(daemon, "GET", "/workers").json[0]["size"] == 2


def test_the_daemon_describes_itself(services):
    daemon = services.daemon("-j", "0", "--max-time", "3s")
    assert call(daemon, "GET", "/about").json["version"] == "1.13.1"
    assert call(daemon, "GET", "/statuses").json[10] == {"id": 11, "description": "Runtime Error (NZEC)"}
    ids = [row["id"] for row in call(daemon, "GET", "/languages").json]
    assert [row["id"] for row in call(daemon, "GET", "/languages/all").json] == ids and PYTHON in ids
    assert call(daemon, "GET", "/languages/62").json["source_file"] == "Main.java"
    assert call(daemon, "GET", "/languages/70").status == 404
    config = call(daemon, "GET", "/config_info").json
    assert (config["cpu_time_limit"], config["max_cpu_time_limit"], config["enable_callbacks"]) == (3, 3, False)
    assert int(call(daemon, "GET", "/system_info").json["CPU(s)"]) > 0


def test_a_callback_goes_to_a_listed_host_also_after_a_restart(services, receiver):
    first = services.daemon("-j", "0", "--callback-host", receiver.host)
    for refused in (
        first.url,
        f"http://user@{receiver.host}/",
        f"ftp://{receiver.host}/",
        f"http://{receiver.host}/a b",
    ):
        assert list(create(first, callback_url=refused).json) == ["callback_url"]
    earlier = create(first, callback_url=f"http://{receiver.host}/done/?n=1").json["token"]
    first.stop(signal.SIGKILL)
    second = services.daemon("--callback-host", receiver.host)
    for _ in ("refused", "taken"):
        path, body = receiver.got.get(timeout=120)
        assert (path, body["token"], body["stdout"]) == ("/done/?n=1", earlier, encoded("1\n"))
    later = create(second, callback_url=f"http://{receiver.host}").json["token"]
    assert receiver.got.get(timeout=120)[1]["token"] == later

"""Runs daemons and workers, and holds every answer of a daemon to its OpenAPI description."""

import base64
import http.client
import json
import re
import signal
import socket
import subprocess
import uuid
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import jsonschema
import pytest
from harness import ROOT, SUM_IN_C, check_schema, wait_until

OPENAPI_FILE = ROOT / "docs" / "openapi.json"
OPENAPI = json.loads(OPENAPI_FILE.read_text())

WRONG_SUM_IN_C = SUM_IN_C.replace("a + b", "a - b")


def slow_sum(seconds):
    """A right answer after a sleep on each test."""
    return "#include <unistd.h>\n" + SUM_IN_C.replace("long a, b;", f"usleep({int(seconds * 1e6)}); long a, b;")


def resolved(item):
    if "$ref" not in item:
        return item
    _, _, kind, name = item["$ref"].split("/")
    return OPENAPI["components"][kind][name]


def check_against(schema, document):
    resolver = jsonschema.RefResolver(OPENAPI_FILE.as_uri(), OPENAPI)
    jsonschema.Draft202012Validator(schema, resolver=resolver).validate(document)


def described_operation(method, target):
    fitting = [path for path in OPENAPI["paths"] if re.fullmatch(re.sub(r"{\w+}", ".+", path), urlsplit(target).path)]
    return OPENAPI["paths"][max(fitting, key=len)].get(method.lower()) if fitting else None


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def refusal(self):
        return self.status, self.json["error"]["code"]


class Service:
    """A running `grader serve` or `grader worker`."""

    def __init__(self, grader, *args, stdout=None, **options):
        self.log_file = grader.home / f"{uuid.uuid4().hex}.log"
        with self.log_file.open("w") as log:
            self.process = grader.start(*args, stdout=stdout or log, stderr=log, **options)

    @property
    def log(self):
        return self.log_file.read_text()

    def stop(self, by=signal.SIGTERM):
        self.process.send_signal(by)
        self.process.communicate(timeout=120)
        return self.process.returncode


class Daemon(Service):
    def __init__(self, grader, *args, **options):
        defaults = ("--listen", "127.0.0.1:0", "--warm", "0", "--problems", grader.home / "problems")
        super().__init__(grader, "serve", "--json", *defaults, *args, stdout=subprocess.PIPE, **options)
        announced = json.loads(self.process.stdout.readline())
        check_schema(announced, "serve")
        self.url = announced["url"]
        self.port = urlsplit(self.url).port
        self.token_file = Path(announced["token_file"])
        self.token = self.token_file.read_text(encoding="utf-8-sig").strip()

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), timeout=120)

    def open(self, method, target, body=None, headers=None):
        """The response, unread. A header that is None is left out."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=300)
        fields = {"Authorization": f"Bearer {self.token}", "Connection": "close", **(headers or {})}
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        connection.request(method, target, data, {name: value for name, value in fields.items() if value is not None})
        return connection.getresponse()

    def call(self, method, target, body=None, headers=None):
        with self.open(method, target, body, headers) as response:
            answer = Answer(response.status, response.headers, response.read())
        operation = described_operation(method, target)
        if operation is None:
            assert answer.status in (401, 404, 405), "an undescribed route answered"
            return answer
        if answer.status < 300 and isinstance(body, dict):
            check_against(operation["requestBody"]["content"]["application/json"]["schema"], body)
        content = resolved(operation["responses"][str(answer.status)])["content"][answer.headers.get_content_type()]
        if "schema" in content:
            check_against(content["schema"], answer.json)
        return answer

    def get(self, route):
        answer = self.call("GET", "/api/v1/" + route)
        assert answer.status == 200, answer.body
        return answer.json

    def post(self, source=SUM_IN_C, query="", headers=None, **fields):
        body = {"problem": "sum", "name": "sum.c", "source": source, **fields}
        body = {name: value for name, value in body.items() if value is not None}
        return self.call("POST", "/api/v1/submissions" + query, body, headers)

    def submit(self, source=SUM_IN_C, **fields):
        answer = self.post(source, **fields)
        assert answer.status == 202, answer.body
        return answer.json["id"]

    def judge(self, source=SUM_IN_C, **fields):
        answer = self.post(source, "?wait=true", **fields)
        assert answer.status == 200, answer.body
        return answer.json["report"]

    def occupy(self):
        """Starts a job that keeps a slot until it is cancelled."""
        job = self.submit(slow_sum(100), limits={"cpu_ms": 60000})
        self.reaches(job, "running")
        return job

    def reaches(self, job, status="done"):
        return wait_until(lambda: (found := self.get(f"submissions/{job}"))["status"] == status and found, 120)

    def events(self, job):
        """Yields the name and data of each."""
        with self.open("GET", f"/api/v1/submissions/{job}/events") as response:
            assert response.headers["Content-Type"] == "text/event-stream"
            for line in response:
                if line.startswith(b"event: "):
                    yield line[7:].decode().strip(), json.loads(response.readline()[6:])

    def exported(self, query=""):
        return [json.loads(line) for line in self.call("GET", "/api/v1/export?format=jsonl" + query).body.splitlines()]

    def metrics(self):
        lines = self.call("GET", "/metrics").body.decode().splitlines()
        return {name: float(value) for name, value in (line.rsplit(" ", 1) for line in lines if line[0] != "#")}


def encoded(text):
    return base64.b64encode(text if isinstance(text, bytes) else text.encode()).decode()


class Services:
    """Starts services that end with the test. Their problem path has "sum"."""

    def __init__(self, grader):
        self.grader = grader
        self.started = []
        grader.plain_problem("problems/sum")

    def daemon(self, *args, grader=None, **options):
        self.started.append(Daemon(grader or self.grader, *args, **options))
        return self.started[-1]

    def worker(self, *args, grader=None, **options):
        self.started.append(Service(grader or self.grader, "worker", *args, **options))
        return self.started[-1]


@pytest.fixture
def services(grader):
    services = Services(grader)
    yield services
    for service in services.started:
        if service.process.returncode is None:
            service.stop(signal.SIGKILL)
        print(service.log)


@pytest.fixture
def daemon(services):
    return services.daemon()

"""An assignment on a daemon, as its teacher and its participants use it."""

import copy
import datetime

from harness import SUM_IN_C

SUM_IN_PYTHON = "print(sum(map(int, input().split())))\n"


def from_now(**offset):
    return (datetime.datetime.now(datetime.UTC) + datetime.timedelta(**offset)).isoformat(timespec="milliseconds")


def signed_in(daemon, token):
    """The same daemon, called with another token."""
    other = copy.copy(daemon)
    other.token = token
    return other


class OnlineClass:
    def __init__(self, daemon, names=("Ann", "Bo"), **description):
        self.daemon = daemon
        people = [{"name": name} for name in names]
        body = {"name": "Homework 3", "problems": [{"id": "sum", "points": 40}], "participants": people, **description}
        answer = daemon.call("POST", "/api/v1/assignments", body)
        assert answer.status == 201, answer.body
        self.made = answer.json
        self.id = self.made["id"]
        self.path = f"assignments/{self.id}"
        self.tokens = {row["name"]: row["token"] for row in self.made["participants"]}

    def __getitem__(self, name):
        return signed_in(self.daemon, self.tokens[name])

    def post(self, part, **body):
        answer = self.daemon.call("POST", f"/api/v1/{self.path}/{part}", body)
        assert answer.status < 300, answer.body
        return answer.json

    def change(self, **patch):
        answer = self.daemon.call("PATCH", f"/api/v1/{self.path}", patch)
        assert answer.status == 200, answer.body
        return answer.json

    def hand_in(self, name, source=SUM_IN_C, **fields):
        return self[name].judge(source, **fields)

    def totals(self):
        rows = self.daemon.get(f"batches/{self.id}?results=false")["gradebook"]["rows"]
        return {row["participant"]: row["total"] for row in rows}

    def board(self, name=None):
        rows = (self[name] if name else self.daemon).get(f"{self.path}/scoreboard")["rows"]
        return [(row["rank"], row["participant"], row["total"]) for row in rows]

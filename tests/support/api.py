"""Coffer's API as one caller sees it. Positional extras are curl options; keywords are query parameters."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

from support.curl import Curl, Reply
from support.processes import wait_until
from support.server import ADMIN_TOKEN

Option = str | Path
Query = str | bytes | int | list[str]


@dataclass(frozen=True)
class Api:
    url: str
    token: str | None = ADMIN_TOKEN

    def start(self, route: str, /, *options: Option, **query: Query) -> Curl:
        """`route` is relative to /api/v1, unless it begins with a slash."""
        url = self.url + (route if route.startswith("/") else f"/api/v1/{route}")
        if query:
            url += "?" + urlencode(query, doseq=True, quote_via=quote)
        authorization = ("-H", f"Authorization: Bearer {self.token}") if self.token else ()
        return Curl(url, *authorization, *options)

    def curl(self, route: str, /, *options: Option, **query: Query) -> Reply:
        return self.start(route, *options, **query).finish()

    def get(self, route: str, /, **query: Query) -> Any:
        return self.curl(route, **query).expect(200).json

    def pages(self, route: str, /, **query: Query) -> list[list[Any]]:
        """The items of each page of a list."""
        replies = [self.get(route, **query)]
        while "next" in replies[-1]:
            replies.append(self.get(route, **query, cursor=replies[-1]["next"]))
        return [reply["items"] for reply in replies]

    def put(self, route: str, body: object) -> Reply:
        return self.curl(route, "-X", "PUT", "--json", json.dumps(body))

    def patch(self, route: str, body: object, *options: Option) -> Reply:
        return self.curl(route, "-X", "PATCH", "--json", json.dumps(body), *options)

    def post(self, route: str, body: object = None) -> Reply:
        return self.curl(route, "-X", "POST", *(() if body is None else ("--json", json.dumps(body))))

    def delete(self, route: str, /, **query: Query) -> Reply:
        return self.curl(route, "-X", "DELETE", **query)

    def start_upload(self, job: str, *options: Option, **query: Query) -> Curl:
        return self.start(f"jobs/{job}/snapshots", "-T", "-", *options, **query)

    def upload(self, job: str, data: bytes, *options: Option, **query: Query) -> Reply:
        return self.start_upload(job, *options, **query).send(data).finish()

    def backup(self, job: str, data: bytes, *options: Option, **query: Query) -> Any:
        """An upload that must succeed. Returns the receipt."""
        return self.upload(job, data, *options, **query).expect(201).json

    def download(self, job: str, *options: Option, snapshot: str = "latest", **query: Query) -> Reply:
        return self.curl(f"jobs/{job}/snapshots/{snapshot}/content", *options, **query)

    def restore(self, job: str, snapshot: str = "latest", **query: Query) -> bytes:
        """A download that must succeed."""
        return self.download(job, snapshot=snapshot, **query).expect(200).body

    def snapshot_ids(self, job: str, **query: Query) -> list[str]:
        """Newest first. A job that was never made has none."""
        reply = self.curl(f"jobs/{job}/snapshots", **query)
        return [] if reply.status == 404 else [item["id"] for item in reply.expect(200).json["items"]]

    def make_token(self, scope: str, **fields: object) -> Any:
        return self.post("tokens", {"name": f"{scope} token", "scopes": [scope], **fields}).expect(201).json

    def using(self, token: str | None) -> "Api":
        return replace(self, token=token)

    def with_scope(self, scope: str, **fields: object) -> "Api":
        return self.using(self.make_token(scope, **fields)["token"])

    def metric(self, name: str, **labels: str) -> float:
        """The sum of the series that have this name and these labels."""
        total = 0.0
        for line in self.curl("/actuator/prometheus").expect(200).body.decode().splitlines():
            series, _, value = line.rpartition(" ")
            if series.partition("{")[0] == name and all(f'{key}="{text}"' in series for key, text in labels.items()):
                total += float(value)
        return total

    def run_task(self, **request: object) -> Any:
        """Starts a task, and returns it when it has ended."""
        return self.await_task(self.post("tasks", request).expect(202).json["id"])

    def await_task(self, task: str) -> Any:
        wait_until(lambda: "finishedAt" in self.get(f"tasks/{task}"), "the task has ended")
        return self.get(f"tasks/{task}")

    def task_log(self, task: str) -> str:
        return "\n".join(line["text"] for line in self.get(f"tasks/{task}/log")["lines"])

"""Small calls to a server's API, without the cost of starting curl for each."""

import json
import time
from contextlib import closing
from http.client import HTTPConnection
from typing import Any

from support.server import ADMIN_TOKEN

POLL_SECONDS = 0.04


class Admin:
    def __init__(self, port: int):
        self._port = port

    def call(self, method: str, route: str, body: object = None) -> Any:
        headers = {"Authorization": f"Bearer {ADMIN_TOKEN}", "Content-Type": "application/json"}
        with closing(HTTPConnection("127.0.0.1", self._port)) as connection:
            connection.request(method, f"/api/v1/{route}", None if body is None else json.dumps(body), headers)
            reply = connection.getresponse()
            text = reply.read()
        if reply.status >= 300:
            raise RuntimeError(f"{method} {route} gave {reply.status}: {text.decode()}")
        return json.loads(text or "null")

    def run_task(self, **fields: str) -> Any:
        began = time.monotonic()
        task = self.call("POST", "tasks", fields)
        while task["state"] in ("queued", "running"):
            # Asking costs the server time too, so a long task is asked about less often.
            time.sleep(max(POLL_SECONDS, (time.monotonic() - began) / 50))
            task = self.call("GET", f"tasks/{task['id']}")
        if task["state"] != "succeeded" or task["report"]["problems"]["count"]:
            raise RuntimeError(f"the task did not end well: {task}")
        return task

"""A client of /events."""

import http.client
import json
from collections.abc import Callable
from typing import Any, Self

import jsonschema

from support.api import Api
from support.contract import SPEC
from support.processes import PATIENCE_SECONDS

SCHEMAS = {"task": "Task", "backup": "RunningBackup", "job": "JobStatus"}


class Events:
    """Is subscribed once it is made. Each event is checked against the spec."""

    def __init__(self, api: Api, query: str = ""):
        self._connection = http.client.HTTPConnection(api.url.removeprefix("http://"), timeout=PATIENCE_SECONDS)
        self._connection.request("GET", f"/api/v1/events{query}", headers={"Authorization": f"Bearer {api.token}"})
        self.reply = self._connection.getresponse()
        self.seen: list[tuple[str, Any]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._connection.close()

    def until(self, wanted: str, test: Callable[[Any], object] = bool) -> Any:
        """Reads on to an event of that name whose data passes the test, and returns the data."""
        name = ""
        for line in self.reply:
            field, _, value = line.decode().rstrip("\n").partition(": ")
            if field == "event":
                name = value
            elif field == "data":
                data = json.loads(value)
                schema = {"$ref": f"#/components/schemas/{SCHEMAS[name]}", "components": SPEC["components"]}
                jsonschema.Draft4Validator(schema).validate(data)
                self.seen.append((name, data))
                if name == wanted and test(data):
                    return data
        raise EOFError(f"the stream ended after {self.seen}")

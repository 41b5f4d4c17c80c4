"""One run of the real curl."""

import json
import subprocess
import tempfile
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from support import contract
from support.processes import CURL, PATIENCE_SECONDS


@dataclass(frozen=True, repr=False)
class Reply:
    exit_code: int
    status: int
    sent_bytes: int
    headers: dict[str, str]
    body: bytes = field(compare=False)

    def __repr__(self) -> str:
        return f"<HTTP {self.status}, curl exit {self.exit_code}: {self.body[:400]!r}>"

    @property
    def json(self) -> Any:
        return json.loads(self.body)

    def expect(self, status: int) -> "Reply":
        assert (self.status, self.exit_code) == (status, 0), f"expected HTTP {status}, got {self}"
        return self


class Curl:
    """A running curl whose standard input is a pipe. Its reply is checked against the OpenAPI spec."""

    def __init__(self, url: str, *options: str | Path):
        self._folder = tempfile.TemporaryDirectory(prefix="coffer-curl-")
        self._body = Path(self._folder.name, "body")
        self._body.touch()
        report = ("--write-out", "[%{json},%{header_json}]", "--output", self._body)
        # curl then reads its input only once the server has taken the request on, which `send` relies on.
        patience = ("--max-time", str(PATIENCE_SECONDS), "--expect100-timeout", str(PATIENCE_SECONDS))
        self.process = subprocess.Popen(
            [*CURL, *report, *patience, *options, url], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )

    def send(self, data: bytes) -> "Curl":
        """Returns when curl has read all but a pipe's worth of the data, or has given up."""
        assert self.process.stdin is not None
        with suppress(BrokenPipeError):
            self.process.stdin.write(data)
            self.process.stdin.flush()
        return self

    def kill(self) -> None:
        with self._folder:
            self.process.kill()
            self.process.communicate()

    def finish(self) -> Reply:
        with self._folder:
            facts, headers = json.loads(self.process.communicate()[0].replace(b":000,", b":0,"))
            body = self._body.read_bytes()
        joined = {name: ", ".join(values) for name, values in headers.items()}
        reply = Reply(self.process.returncode, facts["http_code"], facts["size_upload"], joined, body)
        _, is_api, path = urlsplit(facts["url_effective"]).path.partition("/api/v1")
        if is_api and reply.exit_code == 0:
            contract.check_reply(facts["method"], path, reply.status, joined.get("content-type", ""), body)
        return reply

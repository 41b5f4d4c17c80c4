"""Coffer, through curl over loopback."""

import json
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from bench.tools.tool import Tool
from support.files import bytes_under
from support.processes import CURL, output_of
from support.server import ADMIN_TOKEN, Server


class Coffer(Tool):
    name = "Coffer"

    def __init__(self, folder: Path):
        super().__init__(folder)
        self._server = Server(folder)
        self._curl = [*CURL, "--fail-with-body", "-H", f"Authorization: Bearer {ADMIN_TOKEN}"]
        self._snapshots = f"{self._server.url}/api/v1/jobs/bench/snapshots"

    @contextmanager
    def running(self) -> Iterator[None]:
        with self._server:
            yield

    def version(self) -> str:
        return "Coffer on " + output_of(f"/proc/{self._server.process.pid}/exe", "--version").decode().splitlines()[0]

    def backup(self, source: IO[bytes]) -> str:
        command = [*self._curl, "-T", "-", f"{self._snapshots}?name=dump.sql"]
        result = subprocess.run(command, stdin=source, stdout=subprocess.PIPE)
        if result.returncode != 0:
            raise RuntimeError(f"the upload failed: {result.stdout.decode()}\n{self._server.output}")
        return str(json.loads(result.stdout)["id"])

    def restore(self, snapshot: str, target: IO[bytes]) -> None:
        if subprocess.run([*self._curl, f"{self._snapshots}/{snapshot}/content"], stdout=target).returncode != 0:
            raise RuntimeError(f"the download failed:\n{self._server.output}")

    def stored_bytes(self) -> int:
        return bytes_under(self._server.repository)

    def peak_resident_bytes(self) -> int:
        return self._server.peak_resident_bytes()

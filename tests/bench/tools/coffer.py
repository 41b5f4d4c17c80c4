"""Coffer, through curl over loopback."""

import json
import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from bench.tools.tool import Tool
from support.files import bytes_under, files_under
from support.processes import CURL, output_of
from support.server import ADMIN_TOKEN, Server
from support.stores import Store


class Coffer(Tool):
    name = "Coffer"

    def __init__(self, folder: Path, store: Store | None, sources: Path):
        super().__init__(folder, store, sources)
        settings = {"COFFER_SOURCES_ALLOWED_PATHS": str(sources), "COFFER_RESTORE_ALLOWED_PATHS": str(folder)}
        self._server = Server(folder, prefix=(), **settings, **(store.settings() if store else {}))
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

    def backup_folder(self, source: Path) -> str:
        self._call(
            "jobs/bench", "-X", "PUT", "--json", json.dumps({"source": {"type": "directory", "path": str(source)}})
        )
        return str(self._run_task(type="backup", job="bench")["report"]["snapshot"]["id"])

    def restore_folder(self, snapshot: str, target: Path) -> None:
        self._run_task(type="restore", job="bench", snapshot=snapshot, target=str(target))

    def delete_and_reclaim(self, snapshots: list[str]) -> None:
        for snapshot in snapshots:
            output_of(*self._curl, "-X", "DELETE", f"{self._snapshots}/{snapshot}?purge=true")
        self._run_task(type="reclaim")

    def stored_objects(self) -> int:
        return len(files_under(self._server.repository))

    def stored_bytes(self) -> int:
        return bytes_under(self._server.repository)

    def peak_resident_bytes(self) -> int:
        return self._server.peak_resident_bytes()

    def server_cpu_seconds(self) -> float:
        user, system = Path(f"/proc/{self._server.process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def _run_task(self, **fields: str) -> Any:
        task = self._call("tasks", "--json", json.dumps(fields))
        while task["state"] in ("queued", "running"):
            time.sleep(0.1)
            task = self._call(f"tasks/{task['id']}")
        if task["state"] != "succeeded" or task["report"]["problems"]["count"]:
            raise RuntimeError(f"the task did not end well: {task}")
        return task

    def _call(self, route: str, *options: str) -> Any:
        return json.loads(output_of(*self._curl, *options, f"{self._server.url}/api/v1/{route}"))

"""Coffer with its defaults, over HTTP on loopback: streams through curl, and folders through the directory source."""

import json
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from bench.admin import Admin
from bench.tools.tool import Tool
from support.processes import CURL, output_of
from support.server import ADMIN_TOKEN, LAUNCHER, Server, clean_environment

AS_ADMIN = (*CURL, "--fail-with-body", "-H", f"Authorization: Bearer {ADMIN_TOKEN}")


class Coffer(Tool):
    """One server for all rounds, as a service runs. Its repository is emptied between them."""

    name = "Coffer"

    @contextmanager
    def running(self) -> Iterator[None]:
        with self.serving():
            yield

    @contextmanager
    def serving(self, **settings: str) -> Iterator[None]:
        store = self.new_store()
        allowed = ",".join(map(str, self.allowed))
        settings |= {"COFFER_SOURCES_ALLOWED_PATHS": allowed, "COFFER_RESTORE_ALLOWED_PATHS": allowed}
        self.server = Server(self.folder / "server", prefix=(), **settings, **(store.settings() if store else {}))
        self.repository = self.server.repository
        self.admin = Admin(self.server.port)
        self.job = "bench"
        self.environment = clean_environment() | {
            "COFFER_URL": self.server.url,
            "COFFER_TOKEN": ADMIN_TOKEN,
            "COFFER_CACHE": str(self.folder / "server" / "client-cache"),
        }
        with self.server:
            yield
        shutil.rmtree(self.server.folder)

    @contextmanager
    def empty_repository(self) -> Iterator[None]:
        self.job = "bench-" + secrets.token_hex(4)
        self.admin.call("PUT", f"jobs/{self.job}", {})
        yield
        self.drop([item["id"] for item in self.admin.call("GET", f"jobs/{self.job}/snapshots?limit=1000")["items"]])
        self.admin.call("DELETE", f"jobs/{self.job}")

    def version(self) -> str:
        java = output_of(f"/proc/{self.server.process.pid}/exe", "--version").decode().split()[1]
        return f"Coffer on Java {java}"

    def snapshots_url(self, job: str | None = None) -> str:
        return f"{self.server.url}/api/v1/jobs/{job or self.job}/snapshots"

    def back_up_stream(self, source: IO[bytes]) -> str:
        return str(json.loads(self.run(*AS_ADMIN, "-T-", f"{self.snapshots_url()}?name=dump.sql", stdin=source))["id"])

    def restore_stream(self, snapshot: str, target: IO[bytes]) -> None:
        self.run(*AS_ADMIN, f"{self.snapshots_url()}/{snapshot}/content", stdout=target)

    def back_up_folder(self, source: Path) -> str:
        self.admin.call("PUT", f"jobs/{self.job}", {"source": {"type": "directory", "path": str(source)}})
        return str(self.admin.run_task(type="backup", job=self.job)["report"]["snapshot"]["id"])

    def restore_folder(self, snapshot: str, target: Path) -> None:
        self.admin.run_task(type="restore", job=self.job, snapshot=snapshot, target=str(target))

    def drop(self, snapshots: list[str]) -> None:
        for snapshot in snapshots:
            self.admin.call("DELETE", f"jobs/{self.job}/snapshots/{snapshot}?purge=true")
        self.admin.run_task(type="reclaim")

    def after_step(self) -> None:
        for _ in range(100):
            before = self.server.cpu_seconds()
            time.sleep(0.1)
            if self.server.cpu_seconds() - before < 0.025:
                return

    def cpu_seconds(self) -> float:
        return super().cpu_seconds() + self.server.cpu_seconds()

    def take_peak_bytes(self) -> int:
        peak = super().take_peak_bytes() + self.server.peak_resident_bytes()
        self.server.reset_peak()
        return peak


class FreshCoffer(Coffer):
    """A server that has only just started."""

    name = "Coffer, just started"

    @contextmanager
    def running(self) -> Iterator[None]:
        yield

    @contextmanager
    def empty_repository(self) -> Iterator[None]:
        with self.serving():
            yield

    def before_step(self) -> None:
        self.server.stop()
        self.server.start()


class CofferClient(Coffer):
    """Folders through the `coffer` command."""

    name = "Coffer's client"

    def back_up_folder(self, source: Path) -> str:
        return str(json.loads(self.run(LAUNCHER, "backup", "--json", self.job, source))["id"])

    def restore_folder(self, snapshot: str, target: Path) -> None:
        self.run(LAUNCHER, "restore", self.job, "--snapshot", snapshot, "--to", target)

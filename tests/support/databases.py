"""Throw-away database servers, run from local programs and reachable only through a socket in a private folder."""

import os
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from support.processes import output_of, program, wait_until


@dataclass(frozen=True)
class Postgres:
    folder: Path

    def command(self, name: str, *arguments: str) -> list[str]:
        return [program(name), f"--host={self.folder}", "--port=5432", "--username=postgres", *arguments]

    def sql(self, database: str, script: str) -> str:
        psql = self.command("psql", "--no-psqlrc", "-qAt", "--set=ON_ERROR_STOP=1", database)
        return output_of(*psql, stdin=script.encode()).decode().strip()


@dataclass(frozen=True)
class MariaDb:
    folder: Path

    def command(self, name: str, *arguments: str) -> list[str]:
        return [program(name), "--no-defaults", f"--socket={self.folder}/socket", "--user=root", *arguments]

    def sql(self, script: str) -> str:
        return output_of(*self.command("mariadb", "--skip-column-names"), stdin=script.encode()).decode().strip()


@contextmanager
def postgres() -> Iterator[Postgres]:
    # The last three keep the order of rows, and so the dumps, the same from run to run.
    settings = [
        "listen_addresses=",
        "fsync=off",
        "autovacuum=off",
        "synchronize_seqscans=off",
        "max_parallel_workers=0",
    ]
    with _Sandbox(owner="postgres") as sandbox:
        database = Postgres(sandbox.folder)
        sandbox.run("initdb", "-Ddata", "-Upostgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        server = ["postgres", "-Ddata", "-p5432", f"-k{sandbox.folder}", *(f"-c{setting}" for setting in settings)]
        with sandbox.serving(server, probe=database.command("pg_isready"), stop=signal.SIGQUIT):
            yield database


@contextmanager
def mariadb() -> Iterator[MariaDb]:
    with _Sandbox(owner="mysql") as sandbox:
        database = MariaDb(sandbox.folder)
        options = ["--no-defaults", f"--datadir={sandbox.folder}/data", "--innodb-log-file-size=8M"]
        sandbox.run("mariadb-install-db", *options, "--auth-root-authentication-method=normal", "--skip-test-db")
        server = ["mariadbd", *options, "--skip-networking", f"--socket={sandbox.folder}/socket"]
        with sandbox.serving(server, probe=database.command("mariadb-admin", "ping"), stop=signal.SIGKILL):
            yield database


class _Sandbox:
    """A temporary folder to run a server in. Database servers refuse to run as root, who hands it to `owner`."""

    def __init__(self, owner: str):
        self._owner = owner if os.geteuid() == 0 else None
        self.folder = Path(tempfile.mkdtemp(prefix="coffer-db-"))

    def __enter__(self) -> "_Sandbox":
        if self._owner:
            shutil.chown(self.folder, self._owner)
        return self

    def __exit__(self, *_: object) -> None:
        shutil.rmtree(self.folder)

    def run(self, *command: str) -> None:
        if self._spawn(*command).wait() != 0:
            raise self._failure(command[0])

    @contextmanager
    def serving(self, command: list[str], probe: list[str], stop: signal.Signals) -> Iterator[None]:
        process = self._spawn(*command)

        def is_ready() -> bool:
            if process.poll() is not None:
                raise self._failure(command[0])
            return subprocess.run(probe, capture_output=True).returncode == 0

        try:
            wait_until(is_ready, f"{command[0]} is ready")
            yield
        finally:
            process.send_signal(stop)
            process.wait()

    def _spawn(self, name: str, *arguments: str) -> subprocess.Popen[bytes]:
        with (self.folder / "log").open("wb") as log:
            command = [program(name), *arguments]
            return subprocess.Popen(command, cwd=self.folder, user=self._owner, stdout=log, stderr=log)

    def _failure(self, name: str) -> RuntimeError:
        return RuntimeError(f"{name} failed:\n{(self.folder / 'log').read_text()}")

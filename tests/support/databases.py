"""Throw-away database servers: containers where a Docker engine runs, and local programs where not.

Either way a server has a socket in a private folder, and the clients are the local ones.
"""

import os
import re
import shlex
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from support.containers import has_ended, in_docker
from support.processes import free_port, output_of, program, wait_until


@dataclass(frozen=True)
class Postgres:
    folder: Path
    port: int = 5432

    def command(self, name: str, *arguments: str) -> list[str]:
        return [program(name), f"--host={self.folder}", f"--port={self.port}", "--username=postgres", *arguments]

    def sql(self, database: str, script: str) -> str:
        psql = self.command("psql", "--no-psqlrc", "-qAt", "--set=ON_ERROR_STOP=1", database)
        return output_of(*psql, stdin=script.encode()).decode().strip()


@dataclass(frozen=True)
class MariaDb:
    folder: Path
    port: int = 3306

    def command(self, name: str, *arguments: str) -> list[str]:
        return [program(name), "--no-defaults", f"--socket={self.folder}/socket", "--user=root", *arguments]

    def sql(self, script: str) -> str:
        return output_of(*self.command("mariadb", "--skip-column-names"), stdin=script.encode()).decode().strip()


@contextmanager
def postgres(tcp: bool = False) -> Iterator[Postgres]:
    """With `tcp` it also listens on a loopback port, where it asks for passwords."""
    with _Sandbox(owner="postgres") as sandbox:
        database = Postgres(sandbox.folder, free_port() if tcp else Postgres.port)
        # The last three keep the order of rows, and so the dumps, the same from run to run.
        settings = [
            f"listen_addresses={sandbox.address if tcp else ''}",
            f"hba_file={sandbox.folder}/hba",
            "fsync=off",
            "autovacuum=off",
            "synchronize_seqscans=off",
            "max_parallel_workers=0",
        ]
        (sandbox.folder / "hba").write_text("local all all trust\nhost all all all scram-sha-256\n")
        data = f"-D{sandbox.data}"
        with sandbox.serving(
            image=lambda: "postgres:" + _version("pg_dump", r"\(PostgreSQL\) (\d+)"),
            setup=["initdb", data, "-Upostgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"],
            server=["postgres", data, f"-p{database.port}", f"-k{sandbox.folder}", *(f"-c{s}" for s in settings)],
            port=database.port if tcp else None,
            probe=database.command("pg_isready"),
            stop=signal.SIGQUIT,
        ):
            yield database


@contextmanager
def mariadb(tcp: bool = False) -> Iterator[MariaDb]:
    """With `tcp` it also listens on a loopback port."""
    with _Sandbox(owner="mysql") as sandbox:
        database = MariaDb(sandbox.folder, free_port() if tcp else MariaDb.port)
        options = ["--no-defaults", f"--datadir={sandbox.data}", "--innodb-log-file-size=8M"]
        network = [f"--bind-address={sandbox.address}", f"--port={database.port}", "--skip-name-resolve"]
        with sandbox.serving(
            image=lambda: "mariadb:" + _version("mariadb-dump", r"(\d+\.\d+)\.\d+-MariaDB"),
            setup=["mariadb-install-db", *options, "--auth-root-authentication-method=normal", "--skip-test-db"],
            server=[
                "mariadbd",
                *options,
                f"--socket={sandbox.folder}/socket",
                *(network if tcp else ["--skip-networking"]),
            ],
            port=database.port if tcp else None,
            probe=database.command("mariadb-admin", "ping"),
            stop=signal.SIGKILL,
        ):
            yield database


def _version(client: str, pattern: str) -> str:
    """A client cannot dump a newer server, so the image follows the client."""
    return str(re.findall(pattern, output_of(program(client), "--version").decode())[0])


class _Sandbox:
    """A temporary folder to run a server in. Database servers refuse to run as root, who hands it to `owner`."""

    def __init__(self, owner: str):
        self._owner = owner
        self._top = Path(tempfile.mkdtemp(prefix="coffer-db-"))
        # A container's user is a stranger here, so it gets a folder that is open to all inside the private one.
        self.folder = self._top / "shared" if in_docker() else self._top
        self.data = Path("/tmp/data") if in_docker() else self.folder / "data"
        self.address = "0.0.0.0" if in_docker() else "127.0.0.1"

    def __enter__(self) -> "_Sandbox":
        if in_docker():
            self.folder.mkdir()
            self.folder.chmod(0o777)
        elif os.geteuid() == 0:
            shutil.chown(self.folder, self._owner)
        return self

    def __exit__(self, *_: object) -> None:
        shutil.rmtree(self._top)

    @contextmanager
    def serving(
        self,
        image: Callable[[], str],
        setup: list[str],
        server: list[str],
        port: int | None,
        probe: list[str],
        stop: signal.Signals,
    ) -> Iterator[None]:
        running = self._container(image(), setup, server, port) if in_docker() else self._process(setup, server, stop)
        with running as is_over:

            def is_ready() -> bool:
                if is_over():
                    raise self._failure(server[0])
                return subprocess.run(probe, capture_output=True).returncode == 0

            wait_until(is_ready, f"{server[0]} is ready")
            yield

    @contextmanager
    def _process(self, setup: list[str], server: list[str], stop: signal.Signals) -> Iterator[Callable[[], bool]]:
        if self._spawn(*setup).wait() != 0:
            raise self._failure(setup[0])
        process = self._spawn(*server)
        try:
            yield lambda: process.poll() is not None
        finally:
            process.send_signal(stop)
            process.wait()

    @contextmanager
    def _container(
        self, image: str, setup: list[str], server: list[str], port: int | None
    ) -> Iterator[Callable[[], bool]]:
        """Runs the same two commands in place of the image's entry point, whose first server would pass the probe."""
        # Imported here, since it is slow to load.
        from testcontainers.core.container import DockerContainer

        container = DockerContainer(image)
        container.with_volume_mapping(str(self.folder), str(self.folder), "rw")
        container.with_kwargs(user=self._owner, entrypoint=["sh", "-c"], working_dir=str(self.folder))
        container.with_command([f"exec >log 2>&1; {shlex.join(setup)} && exec {shlex.join(server)}"])
        if port is not None:
            # Docker takes an address beside the port. Without one, it would listen on every interface.
            container.with_bind_ports(port, ("127.0.0.1", port))  # type: ignore[arg-type]

        with container:
            yield lambda: has_ended(container)

    def _spawn(self, name: str, *arguments: str) -> subprocess.Popen[bytes]:
        user = self._owner if os.geteuid() == 0 else None
        with (self.folder / "log").open("wb") as log:
            return subprocess.Popen([program(name), *arguments], cwd=self.folder, user=user, stdout=log, stderr=log)

    def _failure(self, name: str) -> RuntimeError:
        return RuntimeError(f"{name} failed:\n{(self.folder / 'log').read_text()}")

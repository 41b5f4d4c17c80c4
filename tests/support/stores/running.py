"""Runs a store's server on a loopback port: in a container where a Docker engine runs, as a local program where not."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from support.containers import has_ended, in_docker
from support.processes import CURL, free_port, output_of, wait_until

_ROOT = Path(__file__).resolve().parents[3]
_PROGRAMS = [_ROOT / ".build/store-servers/bin", _ROOT / ".build/azurite/node_modules/.bin"]


def installed(name: str) -> str:
    found = shutil.which(name, path=os.pathsep.join(map(str, _PROGRAMS)))
    if found is None:
        raise FileNotFoundError(f"{name} is not installed. Use tests/run, which installs it.")
    return found


def request(method: str, url: str, *options: str) -> bytes:
    return output_of(*CURL, "--fail-with-body", "--request", method, *options, url)


class Place:
    """Where a server is to listen and to keep its data."""

    def __init__(self, top: Path):
        self._top = top
        self.data = top / "data"
        self.data.mkdir()
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.interface = "0.0.0.0" if in_docker() else "127.0.0.1"

    @contextmanager
    def serving(self, image: str, command: list[str], **environment: str) -> Iterator[None]:
        # A home of its own, and none of the caller's variables: they may hold real credentials.
        environment["HOME"] = str(self._top)
        running = self._container(image, command, environment) if in_docker() else self._process(command, environment)
        with running as last_words:

            def answers() -> bool:
                if (words := last_words()) is not None:
                    raise RuntimeError(f"{command[0]} failed:\n{words}")
                return subprocess.run([*CURL, "--max-time", "5", self.url], capture_output=True).returncode == 0

            wait_until(answers, f"{command[0]} answers")
            yield

    @contextmanager
    def _process(self, command: list[str], environment: dict[str, str]) -> Iterator[Callable[[], str | None]]:
        log = self._top / "log"
        with log.open("wb") as output:
            process = subprocess.Popen(
                [installed(command[0]), *command[1:]],
                cwd=self._top,
                env=environment | {"PATH": os.environ["PATH"]},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        try:
            yield lambda: None if process.poll() is None else log.read_text()
        finally:
            process.kill()
            process.wait()

    @contextmanager
    def _container(
        self, image: str, command: list[str], environment: dict[str, str]
    ) -> Iterator[Callable[[], str | None]]:
        # Imported here, since it is slow to load.
        from testcontainers.core.container import DockerContainer

        container = DockerContainer(image).with_envs(**environment).with_command(command[1:])
        container.with_volume_mapping(str(self._top), str(self._top), "rw")
        container.with_kwargs(user=f"{os.getuid()}:{os.getgid()}", entrypoint=command[:1])
        # Docker takes an address beside the port. Without one, it would listen on every interface.
        container.with_bind_ports(self.port, ("127.0.0.1", self.port))  # type: ignore[arg-type]
        with container:
            yield lambda: b"".join(container.get_logs()).decode() if has_ended(container) else None


@contextmanager
def new_place() -> Iterator[Place]:
    with tempfile.TemporaryDirectory(prefix="coffer-store-") as top:
        yield Place(Path(top))

"""What a workload may ask of a backup tool."""

import resource
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, ClassVar

from support.files import sizes_under
from support.processes import program
from support.stores import Store, StoreServer


@dataclass(frozen=True)
class Bucket:
    """An S3 server, and the port of the proxy through which the tools reach it."""

    server: StoreServer
    port: int


class Tool(ABC):
    """A tool with its repository in `folder`, or in a bucket. It may read and write all that is under `allowed`."""

    name: ClassVar[str]
    environment: Mapping[str, str]
    repository: Path

    def __init__(self, folder: Path, allowed: list[Path], bucket: Bucket | None = None):
        self.folder = folder
        self.allowed = allowed
        self._bucket = bucket
        self._direct: Store | None = None
        self._command_peak_bytes = 0
        folder.mkdir(parents=True)

    @contextmanager
    def running(self) -> Iterator[None]:
        """Keeps up what lasts from one backup to the next."""
        yield

    @abstractmethod
    def empty_repository(self) -> AbstractContextManager[None]: ...

    @abstractmethod
    def version(self) -> str: ...

    @abstractmethod
    def back_up_stream(self, source: IO[bytes]) -> str:
        """Stores its standard input, and returns the snapshot's id."""

    @abstractmethod
    def restore_stream(self, snapshot: str, target: IO[bytes]) -> None: ...

    @abstractmethod
    def back_up_folder(self, source: Path) -> str: ...

    @abstractmethod
    def restore_folder(self, snapshot: str, target: Path) -> None:
        """Into an empty folder."""

    @abstractmethod
    def drop(self, snapshots: list[str]) -> None:
        """Deletes them, and frees their space."""

    def before_step(self) -> None:  # noqa: B027
        """Is not timed."""

    def after_step(self) -> None:  # noqa: B027
        """Waits for work that goes on behind the reply. Its CPU time counts, and must not slow the next tool."""

    def stored_sizes(self) -> list[int]:
        """Of the repository's objects. Local caches do not count."""
        if self._bucket and self._direct:
            return list(self._bucket.server.sizes(self._direct).values())
        return list(sizes_under(self.repository).values())

    def cpu_seconds(self) -> float:
        """A running total, of which only differences mean anything."""
        ended = resource.getrusage(resource.RUSAGE_CHILDREN)
        return ended.ru_utime + ended.ru_stime

    def take_peak_bytes(self) -> int:
        """The highest resident memory since the last call."""
        peak, self._command_peak_bytes = self._command_peak_bytes, 0
        return peak

    def new_store(self) -> Store | None:
        """An empty place in the bucket, if there is one."""
        if self._bucket is None:
            return None
        self._direct = self._bucket.server.fresh()
        return self._direct.through(self._bucket.port)

    def run(
        self,
        *command: str | Path,
        stdin: IO[bytes] | None = None,
        stdout: IO[bytes] | None = None,
        cwd: Path | None = None,
    ) -> str:
        # The kernel's own figure for a child of this process would start at this process's size.
        usage = self.folder / "usage"
        result = subprocess.run(
            [program("time"), "--format=%M", f"--output={usage}", *command],
            stdin=stdin or subprocess.DEVNULL,
            stdout=stdout or subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=cwd,
            env=self.environment,
        )
        output = (result.stdout or b"").decode()
        if result.returncode != 0:
            raise RuntimeError(f"{self.name} exited with {result.returncode}: {result.stderr.decode()}{output}")
        self._command_peak_bytes = max(self._command_peak_bytes, 1024 * int(usage.read_text()))
        return output

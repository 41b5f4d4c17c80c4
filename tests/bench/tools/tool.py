"""What a workload may ask of a backup tool."""

import tempfile
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, ClassVar, Self

from support.stores import Store


class Tool(ABC):
    """A tool with its default settings and a repository of its own: in `folder`, or in an S3 `store`."""

    name: ClassVar[str]

    def __init__(self, folder: Path, store: Store | None, sources: Path):
        self.folder = folder

    @classmethod
    @contextmanager
    def fresh(cls, work: Path, store: Store | None = None, sources: Path | None = None) -> Iterator[Self]:
        """Newly started, on an empty repository. It backs up folders in `sources`, or else in its own."""
        with tempfile.TemporaryDirectory(prefix=f"bench-{cls.name}-", dir=work) as folder:
            tool = cls(Path(folder), store, sources or Path(folder))
            with tool.running():
                yield tool

    @abstractmethod
    @contextmanager
    def running(self) -> Iterator[None]:
        """Makes the repository and starts whatever the tool needs. This is not timed."""

    @abstractmethod
    def version(self) -> str: ...

    @abstractmethod
    def backup(self, source: IO[bytes]) -> str:
        """Stores a file or pipe, given as standard input, and returns the snapshot's id."""

    @abstractmethod
    def restore(self, snapshot: str, target: IO[bytes]) -> None:
        """Writes a snapshot to a file or pipe, given as standard output."""

    @abstractmethod
    def backup_folder(self, source: Path) -> str:
        """Stores a folder, and returns the snapshot's id."""

    @abstractmethod
    def restore_folder(self, snapshot: str, target: Path) -> None:
        """Puts what was in the folder into a new one, which lies in the tool's own."""

    @abstractmethod
    def stored_objects(self) -> int: ...

    @abstractmethod
    def stored_bytes(self) -> int:
        """The sum of the sizes of the store's files. Local caches do not count."""

    @abstractmethod
    def peak_resident_bytes(self) -> int: ...

    def server_cpu_seconds(self) -> float:
        """Of what runs between the tool's commands."""
        return 0

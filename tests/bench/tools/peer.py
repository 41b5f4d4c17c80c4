"""Another backup tool, through its command line."""

import os
import shutil
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar

from bench.tools.tool import Tool
from support.stores import Store

PASSPHRASE = "a passphrase for the benchmark"


class Peer(Tool):
    program: ClassVar[str]
    reaches_s3: ClassVar[bool] = False

    @abstractmethod
    def create(self, home: Path, store: Store | None) -> None:
        """Makes the repository, and keeps its caches and settings under `home`."""

    @contextmanager
    def empty_repository(self) -> Iterator[None]:
        home = self.folder / "home"
        home.mkdir()
        self.repository = home / "repository"
        self._home = home
        self.use()
        self.create(home, self.new_store())
        yield
        shutil.rmtree(home)

    def use(self, **settings: str | Path) -> None:
        """None of the caller's settings are passed on: they might name a real repository, or real credentials."""
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(self._home), "LC_ALL": "C.UTF-8"} | {
            name: str(value) for name, value in settings.items()
        }

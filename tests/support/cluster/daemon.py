"""A program that serves on loopback, and can be killed and started again."""

import os
import subprocess
from pathlib import Path
from typing import Self

from support.stores.running import installed


class Daemon:
    def __init__(self, folder: Path, program: str, *arguments: str, **environment: str):
        self.folder = folder
        self._command = [installed(program), *arguments]
        # None of the caller's variables: they may hold real credentials.
        self._environment = environment | {"HOME": str(folder), "PATH": os.environ["PATH"]}
        self._process: subprocess.Popen[bytes] | None = None
        folder.mkdir(parents=True)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def start(self) -> None:
        with (self.folder / "log").open("ab") as log:
            self._process = subprocess.Popen(
                self._command, cwd=self.folder, env=self._environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )

    def kill(self) -> None:
        if self._process is not None:
            self._process.kill()
            self._process.wait()

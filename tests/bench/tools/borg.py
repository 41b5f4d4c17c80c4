"""Borg 1, with zstd at level 3 and a key in the repository."""

import secrets
from pathlib import Path
from typing import IO

from bench.tools.peer import PASSPHRASE, Peer
from support.stores import Store


class Borg(Peer):
    name = "Borg"
    program = "borg"

    def create(self, home: Path, store: Store | None) -> None:
        self.use(BORG_PASSPHRASE=PASSPHRASE, BORG_REPO=self.repository)
        self.run("borg", "init", "--encryption=repokey")

    def version(self) -> str:
        return self.run("borg", "--version").strip().capitalize()

    def back_up_stream(self, source: IO[bytes]) -> str:
        name = secrets.token_hex(8)
        self.run("borg", "create", "--compression=zstd,3", f"::{name}", "-", stdin=source)
        return name

    def restore_stream(self, snapshot: str, target: IO[bytes]) -> None:
        self.run("borg", "extract", "--stdout", f"::{snapshot}", stdout=target)

    def back_up_folder(self, source: Path) -> str:
        name = secrets.token_hex(8)
        self.run("borg", "create", "--compression=zstd,3", f"::{name}", ".", cwd=source)
        return name

    def restore_folder(self, snapshot: str, target: Path) -> None:
        self.run("borg", "extract", f"::{snapshot}", cwd=target)

    def drop(self, snapshots: list[str]) -> None:
        self.run("borg", "delete", "::", *snapshots)
        self.run("borg", "compact")

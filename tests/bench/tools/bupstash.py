"""bupstash, whose defaults are zstd and encryption."""

from pathlib import Path
from typing import IO

from bench.tools.peer import Peer
from support.stores import Store


class Bupstash(Peer):
    name = program = "bupstash"

    def create(self, home: Path, store: Store | None) -> None:
        self.use(BUPSTASH_KEY=home / "key", BUPSTASH_REPOSITORY=self.repository)
        self.run("bupstash", "new-key", "--output", home / "key")
        self.run("bupstash", "init")

    def version(self) -> str:
        return self.run("bupstash", "version").strip().replace("-", " ")

    def back_up_stream(self, source: IO[bytes]) -> str:
        return self.run("bupstash", "put", "--quiet", "name=dump.sql", "-", stdin=source).strip()

    def restore_stream(self, snapshot: str, target: IO[bytes]) -> None:
        self.run("bupstash", "get", "--quiet", f"id={snapshot}", stdout=target)

    def back_up_folder(self, source: Path) -> str:
        return self.run("bupstash", "put", "--quiet", source).strip()

    def restore_folder(self, snapshot: str, target: Path) -> None:
        self.run("bupstash", "restore", "--quiet", "--into", target, f"id={snapshot}")

    def drop(self, snapshots: list[str]) -> None:
        for snapshot in snapshots:
            self.run("bupstash", "rm", "--quiet", f"id={snapshot}")
        self.run("bupstash", "gc", "--quiet")

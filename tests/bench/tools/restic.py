"""restic, whose defaults are zstd and encryption."""

import json
from pathlib import Path
from typing import IO

from bench.tools.peer import PASSPHRASE, Peer
from support.stores import Store


class Restic(Peer):
    name = program = "restic"
    reaches_s3 = True

    def create(self, home: Path, store: Store | None) -> None:
        if store is None:
            self.use(RESTIC_PASSWORD=PASSPHRASE, RESTIC_REPOSITORY=self.repository)
        else:
            # Without all three, it would look for credentials elsewhere.
            assert store.user and store.secret and store.region  # noqa: PT018
            self.use(
                RESTIC_PASSWORD=PASSPHRASE,
                RESTIC_REPOSITORY=f"s3:{store.endpoint}/{store.url.removeprefix('s3://')}",
                AWS_ACCESS_KEY_ID=store.user,
                AWS_SECRET_ACCESS_KEY=store.secret,
                AWS_DEFAULT_REGION=store.region,
            )
        self.run("restic", "init", "--quiet")

    def version(self) -> str:
        return " ".join(self.run("restic", "version").split()[:2])

    def back_up_stream(self, source: IO[bytes]) -> str:
        return _id(self.run("restic", "backup", "-q", "--json", "--stdin", "--stdin-filename=dump.sql", stdin=source))

    def restore_stream(self, snapshot: str, target: IO[bytes]) -> None:
        self.run("restic", "dump", "-q", snapshot, "dump.sql", stdout=target)

    def back_up_folder(self, source: Path) -> str:
        return _id(self.run("restic", "backup", "-q", "--json", ".", cwd=source))

    def restore_folder(self, snapshot: str, target: Path) -> None:
        self.run("restic", "restore", "-q", snapshot, "--target", target)

    def drop(self, snapshots: list[str]) -> None:
        self.run("restic", "forget", "-q", "--prune", *snapshots)


def _id(output: str) -> str:
    return str(json.loads(output.splitlines()[-1])["snapshot_id"])

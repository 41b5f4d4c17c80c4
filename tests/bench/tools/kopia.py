"""Kopia, with zstd turned on. It encrypts by default."""

import json
from pathlib import Path
from typing import IO

from bench.tools.peer import PASSPHRASE, Peer
from support.stores import Store


class Kopia(Peer):
    name = "Kopia"
    program = "kopia"
    reaches_s3 = True

    def create(self, home: Path, store: Store | None) -> None:
        self.use(KOPIA_PASSWORD=PASSPHRASE, KOPIA_CHECK_FOR_UPDATES="false")
        place = ["filesystem", f"--path={self.repository}"]
        if store:
            # Without all three, it would look for credentials elsewhere.
            assert store.user and store.secret and store.region  # noqa: PT018
            bucket, prefix = store.bucket_and_prefix
            place = ["s3", f"--endpoint=127.0.0.1:{store.port}", "--disable-tls", f"--region={store.region}"]
            place += [f"--bucket={bucket}", f"--prefix={prefix}"]
            place += [f"--access-key={store.user}", f"--secret-access-key={store.secret}"]
        self.run("kopia", "repository", "create", *place, "--no-check-for-updates")
        self.run("kopia", "policy", "set", "--global", "--compression=zstd", "--keep-latest=1000")

    def version(self) -> str:
        return "Kopia " + self.run("kopia", "--version").split()[0].removeprefix("v")

    def back_up_stream(self, source: IO[bytes]) -> str:
        return _ids(self.run("kopia", "snapshot", "create", "--json", "--stdin-file=dump.sql", "/dumps", stdin=source))

    def restore_stream(self, snapshot: str, target: IO[bytes]) -> None:
        self.run("kopia", "show", f"{snapshot.split()[1]}/dump.sql", stdout=target)

    def back_up_folder(self, source: Path) -> str:
        return _ids(self.run("kopia", "snapshot", "create", "--json", source))

    def restore_folder(self, snapshot: str, target: Path) -> None:
        self.run("kopia", "snapshot", "restore", snapshot.split()[0], target)

    def drop(self, snapshots: list[str]) -> None:
        self.run("kopia", "snapshot", "delete", "--delete", *(snapshot.split()[0] for snapshot in snapshots))
        # With its safety margins, it frees nothing for a day.
        self.run("kopia", "maintenance", "run", "--full", "--safety=none")


def _ids(output: str) -> str:
    """The snapshot's and its top folder's."""
    snapshot = json.loads(output)
    return f"{snapshot['id']} {snapshot['rootEntry']['obj']}"

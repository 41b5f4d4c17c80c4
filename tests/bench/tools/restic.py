"""restic, through its command line."""

import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from bench.tools.tool import Tool
from support.files import bytes_under, files_under
from support.processes import output_of, program
from support.stores import Store


class Restic(Tool):
    name = "restic"

    def __init__(self, folder: Path, store: Store | None, sources: Path):
        super().__init__(folder, store, sources)
        self._peak_resident_bytes = 0
        # The caller's settings might name a real repository, or real credentials.
        others = {name: value for name, value in os.environ.items() if not name.startswith(("RESTIC_", "AWS_"))}
        self._environment = others | {
            "RESTIC_REPOSITORY": str(folder / "repository"),
            "RESTIC_CACHE_DIR": str(folder / "cache"),
            "RESTIC_PASSWORD": "a passphrase for the benchmark",
        }
        if store:
            if not (store.user and store.secret and store.region):
                raise SystemExit("the store needs a user, a secret and a region, or restic would look elsewhere")
            self._environment |= {
                "RESTIC_REPOSITORY": f"s3:{store.endpoint}/{store.url.removeprefix('s3://')}",
                "AWS_ACCESS_KEY_ID": store.user,
                "AWS_SECRET_ACCESS_KEY": store.secret,
                "AWS_DEFAULT_REGION": store.region,
            }

    @contextmanager
    def running(self) -> Iterator[None]:
        self._run("init", "--quiet")
        yield

    def version(self) -> str:
        return " ".join(output_of(program("restic"), "version").decode().split()[:2])

    def backup(self, source: IO[bytes]) -> str:
        output = self._run("backup", "--quiet", "--json", "--stdin", "--stdin-filename=dump.sql", stdin=source)
        return str(json.loads(output.splitlines()[-1])["snapshot_id"])

    def restore(self, snapshot: str, target: IO[bytes]) -> None:
        self._run("dump", "--quiet", snapshot, "dump.sql", stdout=target)

    def backup_folder(self, source: Path) -> str:
        output = self._run("backup", "--quiet", "--json", str(source))
        return f"{json.loads(output.splitlines()[-1])['snapshot_id']}:{source}"

    def restore_folder(self, snapshot: str, target: Path) -> None:
        self._run("restore", "--quiet", snapshot, "--target", str(target))

    def stored_objects(self) -> int:
        return len(files_under(self.folder / "repository"))

    def stored_bytes(self) -> int:
        return bytes_under(self.folder / "repository")

    def peak_resident_bytes(self) -> int:
        return self._peak_resident_bytes

    def _run(self, *arguments: str, stdin: IO[bytes] | None = None, stdout: IO[bytes] | None = None) -> bytes:
        command = [program("restic"), *arguments]
        with subprocess.Popen(command, stdin=stdin, stdout=stdout or subprocess.PIPE, env=self._environment) as process:
            output: bytes = process.stdout.read() if process.stdout else b""
            # Unlike Popen.wait, wait4 tells this one child's peak memory.
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            raise subprocess.CalledProcessError(process.returncode, command)
        self._peak_resident_bytes = max(self._peak_resident_bytes, 1024 * usage.ru_maxrss)
        return output

"""The real `coffer` command, as one user with one cache."""

import json
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from subprocess import PIPE
from typing import Any

from support.processes import PATIENCE_SECONDS
from support.server import ADMIN_TOKEN, LAUNCHER, ROOT, clean_environment

# The files stay this user's, but the process has none of root's rights over them.
AS_ORDINARY_USER = ("unshare", "--user", "--map-user=1000", "--map-group=1000")

# tests/run writes the archive. Java does without one that is missing or stale.
CLASS_ARCHIVE = ROOT / ".build/client-classes.jsa"
SHORT_LIVED = f"-XX:TieredStopAtLevel=1 -XX:SharedArchiveFile={CLASS_ARCHIVE} -Xlog:cds*=off:stderr"


@dataclass(frozen=True)
class Result:
    out: bytes
    err: str

    @property
    def text(self) -> str:
        return self.out.decode()

    @property
    def items(self) -> list[Any]:
        return [json.loads(line) for line in self.out.splitlines()]


@dataclass(frozen=True)
class Client:
    url: str
    cache: Path
    token: str = ADMIN_TOKEN
    prefix: Sequence[str] = ()
    launcher: Path = LAUNCHER
    environment: Mapping[str, str] = field(default_factory=lambda: {"COFFER_JAVA_OPTS": SHORT_LIVED})

    def but(self, **changes: Any) -> "Client":
        return replace(self, **changes)

    def start(self, *arguments: str | Path, stderr: int = PIPE) -> subprocess.Popen[bytes]:
        settings = {"COFFER_URL": self.url, "COFFER_TOKEN": self.token, "COFFER_CACHE": str(self.cache)}
        return subprocess.Popen(
            [*self.prefix, self.launcher, *arguments],
            env={**clean_environment(), **settings, **self.environment},
            stdin=PIPE,
            stdout=PIPE,
            stderr=stderr,
        )

    def run(self, *arguments: str | Path, status: int = 0, stdin: bytes = b"") -> Result:
        return finish(self.start(*arguments), status, stdin)

    def json(self, *arguments: str | Path, status: int = 0) -> Any:
        """The one object that a command prints."""
        (item,) = self.run(arguments[0], "--json", *arguments[1:], status=status).items
        return item


def finish(process: subprocess.Popen[bytes], status: int = 0, stdin: bytes = b"") -> Result:
    try:
        out, err = process.communicate(stdin, timeout=10 * PATIENCE_SECONDS)
    finally:
        process.kill()
    result = Result(out, (err or b"").decode())
    assert process.returncode == status, f"exit {process.returncode}: {result.err}{out[:1000]!r}"
    assert "\tat " not in result.err, result.err
    return result

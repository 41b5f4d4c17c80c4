"""A real etcd of one member."""

import base64
import http.client
import json
from contextlib import closing
from pathlib import Path
from typing import Any

from support.cluster.daemon import Daemon
from support.processes import free_port, listens, wait_until


class Etcd(Daemon):
    """With `tls`, a certificate and its key, it takes only clients that show the same certificate."""

    def __init__(self, folder: Path, tls: tuple[Path, Path] | None = None):
        self._port, peer = free_port(), f"http://127.0.0.1:{free_port()}"
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._port}"
        options = [f"--cert-file={tls[0]}", f"--key-file={tls[1]}", f"--trusted-ca-file={tls[0]}"] if tls else []
        super().__init__(
            folder,
            "etcd",
            "--data-dir=data",
            f"--listen-client-urls={self.url}",
            f"--advertise-client-urls={self.url}",
            f"--listen-peer-urls={peer}",
            f"--initial-advertise-peer-urls={peer}",
            f"--initial-cluster=default={peer}",
            *options,
        )

    def start(self) -> None:
        super().start()
        wait_until(lambda: listens(self._port), "etcd listens")

    def contents(self) -> dict[str, str]:
        return {_text(one["key"]): _text(one.get("value", "")) for one in self._read_all().get("kvs", [])}

    def revision(self) -> int:
        return int(self._read_all()["header"]["revision"])

    def _read_all(self) -> Any:
        with closing(http.client.HTTPConnection("127.0.0.1", self._port)) as connection:
            connection.request("POST", "/v3/kv/range", json.dumps({"key": "AA==", "range_end": "AA=="}))
            return json.load(connection.getresponse())


def _text(encoded: str) -> str:
    return base64.b64decode(encoded).decode()

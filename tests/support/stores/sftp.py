"""OpenSSH's SFTP server. Always the local one, which the tests of SSH sources need as well."""

import getpass
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from support.ssh import ssh_host
from support.stores.store import Store, StoreServer


@contextmanager
def openssh() -> Iterator[StoreServer]:
    with tempfile.TemporaryDirectory(prefix="coffer-store-") as top, ssh_host(Path(top)) as host:
        data = host.folder / "data"
        data.mkdir()
        url = f"sftp://{getpass.getuser()}@127.0.0.1:{host.port}{data}"
        key = (host.folder / "user").read_text()
        yield StoreServer(plain=Store(url, secret=key, host_key=host.host_key("ed25519"), folder=data))

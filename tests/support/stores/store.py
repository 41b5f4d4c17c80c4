"""How to reach a store, whatever its kind."""

import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from support.files import sizes_under

_ADDRESS = re.compile(r"127\.0\.0\.1:(\d+)")


@dataclass(frozen=True)
class Store:
    """`folder` is where the objects lie as plain files, on a server that keeps them so."""

    url: str
    endpoint: str | None = None
    region: str | None = None
    user: str | None = None
    secret: str | None = None
    host_key: str | None = None
    folder: Path | None = None

    @property
    def port(self) -> int:
        return int(_ADDRESS.findall(self.endpoint or self.url)[0])

    @property
    def bucket_and_prefix(self) -> tuple[str, str]:
        bucket, prefix = self.url.partition("://")[2].split("/", 1)
        return bucket, prefix + "/"

    def through(self, port: int) -> Self:
        """The same store by way of a proxy."""
        address = f"127.0.0.1:{port}"
        endpoint = self.endpoint and _ADDRESS.sub(address, self.endpoint)
        return replace(self, url=_ADDRESS.sub(address, self.url), endpoint=endpoint)

    def options(self) -> dict[str, str]:
        """Named as in RemoteOptions."""
        members = {
            "url": self.url,
            "endpoint": self.endpoint,
            "region": self.region,
            "user": self.user,
            "secret": self.secret,
            "hostKey": self.host_key,
        }
        return {name: value for name, value in members.items() if value is not None}

    def settings(self, prefix: str = "COFFER_STORE_") -> dict[str, str]:
        """Named as in the server's environment."""
        return {prefix + re.sub("(?=[A-Z])", "_", name).upper(): value for name, value in self.options().items()}


def _files_in(store: Store) -> dict[str, int]:
    assert store.folder is not None
    return sizes_under(store.folder)


class StoreServer:
    """`sizes(store)` gives the size of each object by its path, without Coffer's help."""

    def __init__(self, sizes: Callable[[Store], dict[str, int]] = _files_in, **buckets: Store):
        self.sizes = sizes
        self._buckets = buckets
        self.port = buckets["plain"].port

    def fresh(self, bucket: str = "plain") -> Store:
        """An empty store under a new prefix."""
        top = self._buckets[bucket]
        prefix = "store-" + secrets.token_hex(6)
        folder = top.folder and top.folder / prefix
        if folder:
            folder.mkdir()
        return replace(top, url=f"{top.url}/{prefix}", folder=folder)

"""`rclone serve webdav`."""

from collections.abc import Iterator
from contextlib import contextmanager

from support.stores.running import new_place
from support.stores.store import Store, StoreServer

USER = "coffer-tests"
PASSWORD = "a-webdav-password-for-tests-only"


@contextmanager
def rclone_webdav() -> Iterator[StoreServer]:
    with new_place() as place:
        command = ["rclone", "serve", "webdav", str(place.data), f"--addr={place.interface}:{place.port}"]
        # Tests change the folder behind its back. With no cache at all, rclone can spin.
        command.append("--dir-cache-time=1ms")
        with place.serving("rclone/rclone:1.73.3", command, RCLONE_USER=USER, RCLONE_PASS=PASSWORD):
            url = f"webdav://127.0.0.1:{place.port}"
            yield StoreServer(plain=Store(url, user=USER, secret=PASSWORD, folder=place.data))

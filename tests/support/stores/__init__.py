"""A real server, or its maker's emulator, for each kind of remote store: `with minio() as server: server.fresh()`."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from support.stores.azurite import azurite
from support.stores.gcs import fake_gcs
from support.stores.minio import minio
from support.stores.sftp import openssh
from support.stores.store import Store, StoreServer
from support.stores.webdav import rclone_webdav

__all__ = ["SERVERS", "Store", "StoreServer", "azurite", "fake_gcs", "minio", "openssh", "rclone_webdav"]

SERVERS: dict[str, Callable[[], AbstractContextManager[StoreServer]]] = {
    "s3": minio,
    "azure": azurite,
    "google": fake_gcs,
    "sftp": openssh,
    "webdav": rclone_webdav,
}

"""Azurite's blob service."""

import base64
import hmac
from collections.abc import Iterator
from contextlib import contextmanager
from email.utils import formatdate

from support.stores.running import new_place, request
from support.stores.store import Store, StoreServer

ACCOUNT = "coffertests"
KEY = base64.b64encode(b"an account key for tests only").decode()


@contextmanager
def azurite() -> Iterator[StoreServer]:
    with new_place() as place:
        command = ["azurite-blob", "--blobHost", place.interface, "--blobPort", str(place.port), "--silent"]
        command += ["--location", str(place.data), "--disableTelemetry", "--skipApiVersionCheck"]
        image = "mcr.microsoft.com/azure-storage/azurite:3.35.0"
        with place.serving(image, command, AZURITE_ACCOUNTS=f"{ACCOUNT}:{KEY}"):
            endpoint = f"{place.url}/{ACCOUNT}"
            _make_container(endpoint, "plain")
            yield StoreServer(plain=Store("azure://plain", endpoint, user=ACCOUNT, secret=KEY))


def _make_container(endpoint: str, name: str) -> None:
    headers = [f"x-ms-date:{formatdate(usegmt=True)}", "x-ms-version:2021-08-06"]
    # Shared Key signs eleven standard headers, of which this request has none.
    signed = "\n".join(["PUT", *[""] * 11, *headers, f"/{ACCOUNT}/{ACCOUNT}/{name}", "restype:container"])
    signature = base64.b64encode(hmac.digest(base64.b64decode(KEY), signed.encode(), "sha256")).decode()
    headers.append(f"Authorization: SharedKey {ACCOUNT}:{signature}")
    request("PUT", f"{endpoint}/{name}?restype=container", *(f"-H{header}" for header in headers))

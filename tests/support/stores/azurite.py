"""Azurite's blob service."""

import base64
import hmac
import re
from collections.abc import Iterator
from contextlib import contextmanager
from email.utils import formatdate
from urllib.parse import urlencode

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
            _request("PUT", endpoint, "plain", restype="container")
            yield StoreServer(_sizes, plain=Store("azure://plain", endpoint, user=ACCOUNT, secret=KEY))


def _sizes(store: Store) -> dict[str, int]:
    container, prefix = store.bucket_and_prefix
    listing = _request("GET", str(store.endpoint), container, comp="list", prefix=prefix, restype="container")
    assert "<NextMarker/>" in listing
    return {
        path: int(size) for path, size in re.findall(rf"<Name>{prefix}(.*?)</Name>.*?Content-Length>(\d+)", listing)
    }


def _request(method: str, endpoint: str, container: str, **query: str) -> str:
    headers = [f"x-ms-date:{formatdate(usegmt=True)}", "x-ms-version:2021-08-06"]
    resource = [f"/{ACCOUNT}/{ACCOUNT}/{container}", *(f"{name}:{value}" for name, value in sorted(query.items()))]
    # Shared Key signs eleven standard headers, of which this request has none.
    signed = "\n".join([method, *[""] * 11, *headers, *resource])
    signature = base64.b64encode(hmac.digest(base64.b64decode(KEY), signed.encode(), "sha256")).decode()
    headers.append(f"Authorization: SharedKey {ACCOUNT}:{signature}")
    return request(method, f"{endpoint}/{container}?{urlencode(query)}", *(f"-H{line}" for line in headers)).decode()

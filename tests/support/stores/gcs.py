"""fake-gcs-server, which asks for no credentials."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from support.stores.running import new_place, request
from support.stores.store import Store, StoreServer


@contextmanager
def fake_gcs() -> Iterator[StoreServer]:
    with new_place() as place:
        command = ["fake-gcs-server", "-scheme=http", f"-host={place.interface}", f"-port={place.port}"]
        # Its replies would otherwise hold links to Google's own host.
        command += [f"-external-url={place.url}", f"-public-host=127.0.0.1:{place.port}"]
        command += ["-backend=memory", "-log-level=error"]
        with place.serving("fsouza/fake-gcs-server:1.56.1", command):
            request("POST", f"{place.url}/storage/v1/b?project=tests", "--json", '{"name": "plain"}')
            yield StoreServer(_sizes, plain=Store("gs://plain", place.url))


def _sizes(store: Store) -> dict[str, int]:
    bucket, prefix = store.bucket_and_prefix
    listing = json.loads(request("GET", f"{store.endpoint}/storage/v1/b/{bucket}/o?prefix={prefix}"))
    assert "nextPageToken" not in listing
    return {item["name"].removeprefix(prefix): int(item["size"]) for item in listing.get("items", [])}

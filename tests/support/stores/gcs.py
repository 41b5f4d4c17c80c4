"""fake-gcs-server, which asks for no credentials."""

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
            yield StoreServer(plain=Store("gs://plain", place.url))

"""MinIO, with the buckets `plain`, `versioned` and `locked`, which has Object Lock but no default retention."""

import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import quote_plus

from support.processes import CURL, wait_until
from support.stores.running import new_place, request
from support.stores.store import Store, StoreServer

REGION = "us-east-1"
USER = "coffer-tests"
SECRET = "an-s3-secret-for-tests-only"
# curl's options for a request of a test's own.
SIGNED = ("--aws-sigv4", f"aws:amz:{REGION}:s3", f"-u{USER}:{SECRET}", "-Hx-amz-content-sha256: UNSIGNED-PAYLOAD")
SETTINGS = {
    "MINIO_ROOT_USER": USER,
    "MINIO_ROOT_PASSWORD": SECRET,
    "MINIO_BROWSER": "off",
    "MINIO_UPDATE": "off",
    "MINIO_CALLHOME_ENABLE": "off",
    # Lets it use the system's own disk, and take less memory.
    "MINIO_CI_CD": "on",
}

_VERSIONING = "<VersioningConfiguration><Status>Enabled</Status></VersioningConfiguration>"


@contextmanager
def minio() -> Iterator[StoreServer]:
    with (
        new_place() as place,
        place.serving(
            "quay.io/minio/minio:RELEASE.2025-01-20T14-49-07Z",
            ["minio", "server", "--quiet", f"--address={place.interface}:{place.port}", str(place.data)],
            **SETTINGS,
        ),
    ):
        list_buckets = [*CURL, "--fail", *SIGNED, place.url + "/"]
        wait_until(lambda: subprocess.run(list_buckets, capture_output=True).returncode == 0, "MinIO is ready")
        request("PUT", f"{place.url}/plain", *SIGNED)
        request("PUT", f"{place.url}/versioned", *SIGNED)
        request("PUT", f"{place.url}/versioned?versioning=", *SIGNED, "--data", _VERSIONING)
        request("PUT", f"{place.url}/locked", *SIGNED, "--header", "x-amz-bucket-object-lock-enabled: true")
        buckets = ("plain", "versioned", "locked")
        yield StoreServer(_sizes, **{name: Store(f"s3://{name}", place.url, REGION, USER, SECRET) for name in buckets})


def _sizes(store: Store) -> dict[str, int]:
    bucket, prefix = store.bucket_and_prefix
    listing = request("GET", f"{store.endpoint}/{bucket}?list-type=2&prefix={quote_plus(prefix)}", *SIGNED).decode()
    assert "<IsTruncated>false" in listing
    return {path: int(size) for path, size in re.findall(rf"<Key>{prefix}(.*?)</Key>.*?<Size>(\d+)", listing)}

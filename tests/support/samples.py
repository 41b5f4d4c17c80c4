"""Inputs for uploads."""

import base64
import gzip
import hashlib
import random
import uuid
from collections.abc import Callable

from support.processes import output_of

KB = 1_000
MB = 1_000_000

# A script that exits while its child still has a megabyte to write.
LATE_WRITER = "echo early; (sleep 0.3; head -c 1000 /dev/zero; sleep 0.3; head -c 999000 /dev/zero) &"

COMPRESSORS: dict[str, Callable[[bytes], bytes]] = {
    "gzip": lambda data: gzip.compress(data, compresslevel=1, mtime=0),
    "zstd": lambda data: output_of("zstd", "--quiet", stdin=data),
}


def noise(size: int) -> bytes:
    """Bytes that do not compress, that no other test has sent, and that begin like no known format."""
    return (b"noise " + random.randbytes(size))[:size]


def unique_word() -> str:
    return "w" + uuid.uuid4().hex


def with_bit_flipped(data: bytes, offset: int) -> bytes:
    changed = bytearray(data)
    changed[offset] ^= 1
    return bytes(changed)


def digest_field(data: bytes, algorithm: str = "sha-256") -> str:
    """The value of a Content-Digest or Repr-Digest header."""
    digest = hashlib.new(algorithm.replace("-", ""), data).digest()
    return f"{algorithm}=:{base64.b64encode(digest).decode()}:"

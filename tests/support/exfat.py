"""An exFAT file system on an image, as on a disk that was bought for backups."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from support.processes import output_of, program

IMAGE_BYTES = 4 << 30


def can_mount() -> bool:
    """exfat-fuse wants a block device, and no user namespace gives one."""
    return os.geteuid() == 0 and Path("/dev/fuse").exists() and Path("/dev/loop-control").exists()


@contextmanager
def mounted_exfat(folder: Path) -> Iterator[Path]:
    image, disk = folder / "exfat.img", folder / "exfat"
    with image.open("wb") as sparse:
        sparse.truncate(IMAGE_BYTES)
    disk.mkdir()
    output_of(program("mkfs.exfat"), image)
    output_of("mount", "--types=exfat-fuse", "--options=loop", image, disk)
    try:
        yield disk
    finally:
        output_of("umount", "--lazy", disk)

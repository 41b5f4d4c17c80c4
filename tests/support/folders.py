"""Folders on disk: an awkward one to back up, and all that can be compared about one."""

import hashlib
import os
import socket
import stat
import struct
from collections.abc import Mapping
from pathlib import Path

from support.samples import MB, noise

ODD_NAMES = (b"caf\xe9", b"caf\xe8", b"line\nfeed", b"a;b=c %+#?&\\", b"-rf", b"<b>\x1b[31m", "e\u0301 \u00e9".encode())
SPARSE_BYTES = 200 * MB

# Lets the group that owns the file read it, and the mask allow that.
_ACL = struct.pack("<I" + "HHi" * 4, 2, 1, 6, -1, 4, 4, -1, 0x10, 4, -1, 0x20, 0, -1)


def write_files(top: Path, files: Mapping[str, bytes]) -> Path:
    for name, content in files.items():
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).write_bytes(content)
    return top


def make_awkward(top: Path, as_root: bool) -> Path:
    write_files(top, {"big.bin": noise(12 * MB), "empty": b"", "locked/file": b"read only", "a/b/c/deep": b"deep"})
    write_files(top / "odd", {os.fsdecode(name): name for name in ODD_NAMES})
    write_files(top / "many", {f"{number:04}": b"%d" % number for number in range(400)})
    (top / "nothing here").mkdir()
    (top / "link").symlink_to(os.fsdecode(b"odd/caf\xe9"))
    (top / "dangling").symlink_to("/nowhere")
    (top / "a/hard").hardlink_to(top / "big.bin")
    os.mkfifo(top / "fifo")
    with socket.socket(socket.AF_UNIX) as listener:
        folder = os.open(top, os.O_PATH)
        listener.bind(f"/proc/self/fd/{folder}/socket")
        os.close(folder)
    with (top / "sparse").open("wb") as sparse:
        sparse.seek(SPARSE_BYTES // 2)
        sparse.write(b"an island")
        sparse.truncate(SPARSE_BYTES)
    os.setxattr(top / "empty", "user.note", b"\x00\xff\n")
    os.setxattr(top / "a/b/c/deep", "system.posix_acl_access", _ACL)
    os.utime(top / "empty", ns=(0, -1_500_000_001))
    if as_root:
        os.chown(top / "big.bin", 12345, 3_000_000)
        os.mknod(top / "null", stat.S_IFCHR | 0o666, os.makedev(1, 3))
    (top / "big.bin").chmod(0o4751)
    (top / "locked/file").chmod(0o400)
    (top / "locked").chmod(0o500)
    return top


def describe(top: Path) -> dict[str, object]:
    """For each path, all that a restore must bring back. A hard link has the first path of its inode."""
    first_paths: dict[int, str] = {}
    found: dict[str, object] = {}
    for path in sorted([top, *top.rglob("*")]):
        name, status = str(path.relative_to(top)), path.lstat()
        xattrs = {key: os.getxattr(path, key) for key in os.listxattr(path, follow_symlinks=False)}
        metadata = (oct(status.st_mode), status.st_uid, status.st_gid, status.st_mtime_ns, status.st_rdev, xattrs)
        found[name] = (*metadata, first_paths.setdefault(status.st_ino, name), _content(path, status))
    return found


def _content(path: Path, status: os.stat_result) -> object:
    if stat.S_ISREG(status.st_mode):
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    return path.readlink() if stat.S_ISLNK(status.st_mode) else None

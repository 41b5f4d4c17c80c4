"""Tars in, and tars and zips out, judged by the real programs."""

import io
import os
import subprocess
import tarfile
import zipfile
from pathlib import Path

import pytest


def run(*command: str | Path, data: bytes = b"") -> bytes:
    return subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True).stdout


def tar_of(*names: str, kind: bytes = tarfile.REGTYPE) -> bytes:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as tar:
        for name in names:
            member = tarfile.TarInfo(name)
            member.type = kind
            tar.addfile(member)
    return packed.getvalue()


@pytest.fixture
def source(tmp_path: Path) -> Path:
    top = tmp_path / "source"
    (top / "a/empty").mkdir(parents=True)
    (top / "b").mkdir()
    (top / "a/rows").write_bytes(os.urandom(300_000))
    (top / "a/rows").chmod(0o4750)
    (top / "b/hard").hardlink_to(top / "a/rows")
    (top / os.fsdecode(b"a\xe9")).write_text("not UTF-8")
    (top / "soft").symlink_to("nowhere")
    os.mkfifo(top / "fifo")
    os.setxattr(top / "a", "user.bytes", b"\x00\xff\n")
    with (top / "sparse").open("wb") as sparse:
        sparse.seek(8 << 20)
        sparse.write(b"end")
    return top


def test_a_tree_comes_back_as_tar_packed_it(api, job, source, tmp_path):
    packed = run("tar", "--xattrs", "--sparse", "--zstd", "-cf", "-", "-C", source, ".")

    receipt = api.backup(job, packed, unpack="true")
    restored = api.restore(job, format="tar")

    assert receipt["files"] == 6
    assert len(restored) < 400_000
    (tmp_path / "out").mkdir()
    run("tar", "--xattrs", "-xpf", "-", "-C", tmp_path / "out", data=restored)
    assert run("tar", "--zstd", "--compare", "-f", "-", "-C", tmp_path / "out", data=packed) == b""
    assert os.getxattr(tmp_path / "out/a", "user.bytes") == b"\x00\xff\n"


def test_several_paths_come_as_tar_or_zip(api, job, source):
    api.backup(job, run("tar", "-cf", "-", "-C", source, "."), unpack="true")
    paths = ["soft", "b", "fifo"]
    rows = (source / "a/rows").read_bytes()

    as_tar = api.download(job, format="tar", path=paths).expect(200)
    as_zip = api.download(job, format="zip", path=paths).expect(200)

    assert run("tar", "-tf", "-", data=as_tar.body).split() == [b"b/", b"b/hard", b"fifo", b"soft"]
    assert run("tar", "-xOf", "-", "b/hard", data=as_tar.body) == rows
    assert "coffer-left-out" not in as_tar.headers
    with zipfile.ZipFile(io.BytesIO(as_zip.body)) as archive:
        assert archive.namelist() == ["b/", "b/hard", "soft"]
        assert archive.read("b/hard") == rows
        assert b'"fifo"' in archive.comment
    assert as_zip.headers["coffer-left-out"].startswith("1 FIFO or device; ")


def test_joined_tars_are_read_whole(api, job):
    api.backup(job, tar_of("./z", "b//c") + tar_of("/a", "z"), unpack="true")

    assert run("tar", "-tf", "-", data=api.restore(job, format="tar")).split() == [b"a", b"b/c", b"z"]


@pytest.mark.parametrize(
    ("body", "status", "reason"),
    [
        (tar_of("a", "b")[:1024], 422, "closing zero blocks"),
        (b"tar: no such folder\n", 422, "does not begin like a tar"),
        (tar_of(), 422, "no files"),
        (tar_of("../up"), 400, "../up"),
        (tar_of("link", kind=tarfile.SYMTYPE) + tar_of("link/under"), 400, "link/under"),
        (tar_of("n" * 1025), 413, "1024 bytes"),
    ],
    ids=["cut", "text", "empty", "dots", "under a link", "long name"],
)
def test_a_bad_tar_leaves_no_snapshot(api, job, body, status, reason):
    assert reason in api.upload(job, body, unpack="true").expect(status).json["detail"]
    assert api.snapshot_ids(job) == []

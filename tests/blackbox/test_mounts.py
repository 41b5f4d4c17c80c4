"""Snapshots as folders: over WebDAV, and through FUSE."""

import os
import stat
import subprocess
from pathlib import Path

import pytest

from support.client import finish
from support.folders import ODD_NAMES, make_awkward
from support.processes import output_of
from support.samples import MB, noise
from support.server import ROOT
from support.trees import tar_of

RCLONE = ROOT / ".build/store-servers/bin/rclone"
CAN_MOUNT = os.access("/dev/fuse", os.R_OK | os.W_OK)


def test_rclone_reads_the_share(server, api, job, tmp_path):
    files = {"big.bin": noise(MB), "empty": b"", "a b/ü;%+#?&<x>.txt": b"odd", "a b/c/line\nfeed": b"feed"}
    older = api.backup(job, b"a stream", name="dump.sql")
    api.backup(job, tar_of(files), unpack="true")
    api.backup(f"{job}-other", b"not for this token")
    password = output_of(RCLONE, "obscure", api.make_token("read", jobs=[job])["token"]).decode().strip()
    share = (f"--webdav-url={server.url}/dav/", "--webdav-user=anyone", f"--webdav-pass={password}")

    output_of(RCLONE, "copy", "--config=", "--local-encoding=Ctl", *share, ":webdav:", tmp_path)

    assert [path.name for path in tmp_path.iterdir()] == [job]
    first, second, latest = sorted((tmp_path / job).iterdir(), key=lambda path: (older["id"] not in path.name, path))
    assert ((first / "dump.sql").read_bytes(), latest.name) == (b"a stream", "latest")
    for folder in (second, latest):
        assert sorted(path.read_bytes() for path in folder.rglob("*") if path.is_file()) == sorted(files.values())
    assert (latest / "a b/ü;%+#?&<x>.txt").read_bytes() == b"odd"


def test_the_share_gives_ranges_takes_a_password_and_changes_nothing(api, job):
    api.backup(job, tar_of({os.fsdecode(b"caf\xe9.html"): b"0123456789"}), unpack="true")
    file = f"/dav/{job}/latest/caf%EF%BF%BDE9.html"
    nobody, password = api.using(None), ("--user", f"x:{api.token}")

    assert file.encode() in api.curl(f"/dav/{job}/latest", "-X", "PROPFIND", "-H", "Depth: 1").expect(207).body
    part = nobody.curl(file, *password, "--range", "2-4").expect(206)
    assert (part.body, part.headers["content-disposition"].split(";")[0]) == (b"234", "attachment")
    assert nobody.curl("/dav", *password, "-X", "OPTIONS").expect(200).headers["dav"] == "1"
    for options in ((), ("--user", "x:wrong")):
        assert nobody.curl("/dav/", *options).expect(401).headers["www-authenticate"].startswith("Basic")
    nobody.curl("jobs", *password).expect(401)
    api.with_scope("append").curl(file).expect(403)
    api.with_scope("read", jobs=["other"]).curl(file).expect(404)
    for method in ("PUT", "DELETE", "MKCOL", "LOCK"):
        api.curl(file, "-X", method).expect(405)
    assert any(file in entry["request"] for entry in api.get("audit", job=job)["items"])


@pytest.mark.skipif(not CAN_MOUNT, reason="FUSE needs /dev/fuse")
def test_a_fuse_mount_equals_the_source(client, job, tmp_path):
    source, point = make_awkward(tmp_path / "source", as_root=False), tmp_path / "mount pöint"
    point.mkdir()
    client.run("backup", job, source)
    mount = client.start("mount", point)
    try:
        assert b"Mounted on" in mount.stderr.readline()
        latest = point / job / "latest"
        diff = ["diff", "-r", "--no-dereference", "--exclude=fifo", "--exclude=socket", source, f"{latest}/"]
        assert subprocess.run(diff, capture_output=True).stdout == b""

        def listing(top: Path) -> list[bytes]:
            return sorted(output_of("find", f"{top}/", "-printf", r"%P %y %m %U %T@ %l\0").split(b"\0"))

        assert listing(latest) == listing(source)
        assert sorted(os.fsencode(path.name) for path in (latest / "odd").iterdir()) == sorted(ODD_NAMES)
        assert stat.S_ISFIFO((latest / "fifo").stat().st_mode)
        with pytest.raises(OSError, match="Read-only"):
            (latest / "new").touch()
        assert not (point / ".Trash").exists()
    finally:
        mount.terminate()
        assert finish(mount, status=143).err == ""
    assert list(point.iterdir()) == []

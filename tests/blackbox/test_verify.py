"""Verify names what is lost, salvage gives the rest, and the next backup heals it. The finer cases are the engine's."""

import io
import tarfile
import zipfile

import pytest

from support.files import files_under
from support.samples import MB, noise
from support.server import Server

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Stands in for the shared server, whose store other tests rely on."""
    folder = tmp_path_factory.mktemp("verify")
    (folder / "restored").mkdir()
    with Server(folder / "server", COFFER_RESTORE_ALLOWED_PATHS=folder / "restored").short_lived() as server:
        yield server
    assert server.stack_traces() == []


def codes(api):
    return {finding["code"] for finding in api.curl("status").json["findings"] if finding["severity"] == "error"}


def test_with_a_pack_gone_verify_names_the_loss_and_the_next_backup_heals_it(server, api, job):
    data = noise(3 * MB)
    snapshot = api.backup(job, data, name="dump.bin")["id"]
    api.backup("other", b"other")
    assert api.run_task(type="verify")["state"] == "succeeded"
    assert api.get(f"jobs/{job}/snapshots/{snapshot}")["bytesVerified"]["ok"]
    pack = max(files_under(server.repository / "packs"), key=lambda pack: pack.stat().st_size)
    pack.unlink()

    task = api.run_task(type="verify", depth="structure")

    assert task["state"] == "failed"
    place = {"job": job, "snapshot": snapshot, "path": "dump.bin"}
    assert task["report"]["damaged"] == {"snapshots": 1, "paths": 1, "first": [place]}
    assert pack.name in task["report"]["problems"]["first"][0]["message"]
    assert codes(api) == {"verify-failed", "damage", "snapshot-damaged"}
    assert api.metric("coffer_last_verify_ok") == 0

    other = api.with_scope("admin", jobs=["other"])
    other.post("tasks", {"type": "verify"}).expect(403)
    own = other.run_task(type="verify", job="other")
    assert (own["state"], own["report"]["notices"]["count"]) == ("succeeded", 0)
    assert "verify-failed" in codes(api)

    assert_salvage(server, api, job, len(data))

    api.backup(job, data, name="dump.bin")
    task = api.run_task(type="verify", depth="sample")
    assert task["state"] == "succeeded"
    assert pack.name in task["report"]["notices"]["first"][0]["message"]
    assert api.restore(job, snapshot) == data
    assert api.run_task(type="reclaim")["state"] == "succeeded"
    assert codes(api) == set()
    assert api.run_task(type="verify")["report"]["notices"]["count"] == 0
    for kind in ("verify", "reclaim"):
        assert api.metric(f"coffer_last_{kind}_ok") == 1
        assert api.metric(f"coffer_last_{kind}_timestamp_seconds") > 0


def assert_salvage(server, api, job, size):
    assert "salvage=true" in api.download(job).expect(500).json["detail"]
    assert "format=tar" in api.download(job, salvage="true").expect(400).json["detail"]
    lost = f'"dump.bin"\tbytes 0-{size - 1}\n'.encode()
    with tarfile.open(fileobj=io.BytesIO(api.restore(job, format="tar", salvage="true"))) as tar:
        assert tar.getnames()[-2:] == ["dump.bin", "COFFER-LOST.txt"]
        assert tar.extractfile("COFFER-LOST.txt").read() == lost
    with zipfile.ZipFile(io.BytesIO(api.restore(job, format="zip", salvage="true"))) as archive:
        assert (archive.read("dump.bin"), archive.read("COFFER-LOST.txt")) == (bytes(size), lost)

    target = server.folder.parent / "restored"
    assert "salvage" in api.run_task(type="restore", job=job, target=str(target))["error"]
    assert list(target.iterdir()) == []
    task = api.run_task(type="restore", job=job, target=str(target), salvage=True)
    assert task["state"] == "failed"
    assert f"bytes 0-{size - 1}" in task["report"]["problems"]["first"][0]["message"]
    assert (target / "dump.bin").read_bytes() == bytes(size)

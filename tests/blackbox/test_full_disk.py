"""A real full disk: a small tmpfs that only the server's process sees."""

import errno
import os
import re
from pathlib import Path

import pytest

from support.api import Api
from support.processes import mounted_small_disk, with_small_disk
from support.samples import MB, noise

SAYS_FULL = re.compile("is full|no space", re.IGNORECASE)


@pytest.fixture
def disk(tmp_path_factory):
    return tmp_path_factory.mktemp("disk")


def fill(server, folder):
    """Takes all the free space."""
    filler = Path(f"/proc/{server.process.pid}/root{folder}/filler")
    with filler.open("ab", buffering=0) as file, pytest.raises(OSError, match=os.strerror(errno.ENOSPC)):
        file.writelines(bytes(MB) for _ in range(200))


def delete_and_reclaim(api, job, snapshot):
    api.delete(f"jobs/{job}/snapshots/{snapshot}").expect(204)
    api.delete(f"jobs/{job}/snapshots/{snapshot}", purge="true").expect(204)
    task = api.run_task(type="reclaim")
    assert task["state"] == "succeeded", task
    return task["progress"]["freedBytes"]


def test_a_full_store_refuses_uploads_clearly_and_still_restores_and_reclaims(new_server, disk, job):
    server = new_server(prefix=with_small_disk(disk, "8m"), COFFER_STORE_URL=disk / "store")
    api, data = Api(server.start().url), noise(MB)
    good = api.backup(job, data)["id"]

    # Were the status one that curl retries on, it would send the rest of the pipe as a second upload.
    reply = api.upload(job, noise(80 * MB), "--retry", "2")

    assert reply.status == 507
    assert SAYS_FULL.search(reply.json["detail"])
    assert api.metric("coffer_uploads_total", result="failed") == 1
    assert api.snapshot_ids(job) == [good]

    old = api.backup(f"{job}-old", noise(3 * MB))["id"]
    fill(server, disk)
    api.upload(job, b"small").expect(507)
    assert api.restore(job) == data

    assert delete_and_reclaim(api, f"{job}-old", old) > 3 * MB
    api.backup(job, data[::-1])
    assert api.restore(job) == data[::-1]

    api.patch(f"jobs/{job}", {"retention": {"keepLast": 1, "minAge": "PT0S", "trashFor": "PT0S"}}).expect(200)
    newest = api.backup(job, data)["id"]
    fill(server, disk)
    task = api.run_task(type="reclaim")
    assert (task["state"], api.snapshot_ids(job)) == ("succeeded", [newest]), task
    assert task["progress"]["freedBytes"] > MB
    assert server.stack_traces() == []


@pytest.mark.thorough
def test_on_a_full_disk_under_store_and_state_a_server_starts_restores_and_reclaims(new_server, disk, job):
    with mounted_small_disk(disk, "80m") as prefix:
        server = new_server(prefix=prefix, COFFER_HOME=disk / "home")
        api, data = Api(server.start().url), noise(MB)
        api.backup(job, data)
        old = [api.backup(f"{job}-old", noise(size * MB))["id"] for size in (1, 15, 15)]

        fill(server, disk)
        api.upload(job, noise(MB)).expect(507)
        assert delete_and_reclaim(api, f"{job}-old", old[0]) > MB
        fill(server, disk)
        server.kill()
        server.start()

        assert api.snapshot_ids(f"{job}-old") == old[:0:-1]
        assert api.restore(job) == data
        assert sum(delete_and_reclaim(api, f"{job}-old", snapshot) for snapshot in old[1:]) > 30 * MB
        api.backup(job, b"there is room again")
        assert api.restore(job) == b"there is room again"
        assert server.stack_traces() == []


@pytest.mark.thorough
def test_a_full_disk_at_the_first_start_gives_one_message(new_server, disk):
    prefix = with_small_disk(disk, "64k", then='head -c 65536 /dev/zero >"$0/filler"')
    message = new_server(prefix=prefix, COFFER_STORE_URL=disk / "store").refusal()
    assert SAYS_FULL.search(message)

"""A real full disk: a small tmpfs that only the server's process sees."""

import errno
import os
import re
from pathlib import Path

import pytest

from support.api import Api
from support.processes import with_small_disk
from support.samples import MB, noise

SAYS_FULL = re.compile("is full|no space", re.IGNORECASE)


@pytest.fixture
def disk(tmp_path_factory):
    return tmp_path_factory.mktemp("disk")


def fill(server, folder):
    """Takes all the free space, and returns the file that holds it."""
    filler = Path(f"/proc/{server.process.pid}/root{folder}/filler")
    with filler.open("wb", buffering=0) as file, pytest.raises(OSError, match=os.strerror(errno.ENOSPC)):
        file.writelines(bytes(MB) for _ in range(200))
    return filler


def test_a_full_store_refuses_uploads_clearly_and_still_restores(new_server, disk, job):
    server = new_server(prefix=with_small_disk(disk, "8m"), COFFER_STORE_URL=disk / "store")
    api, data = Api(server.start().url), noise(MB)
    good = api.backup(job, data)["id"]

    # Were the status one that curl retries on, it would send the rest of the pipe as a second upload.
    reply = api.upload(job, noise(80 * MB), "--retry", "2")

    assert reply.status == 507
    assert SAYS_FULL.search(reply.json["detail"])
    assert api.metric("coffer_uploads_total", result="failed") == 1
    assert api.snapshot_ids(job) == [good]

    filler = fill(server, disk)
    api.upload(job, b"small").expect(507)
    assert api.restore(job) == data

    filler.unlink()
    api.backup(job, b"there is room again")
    assert api.restore(job) == b"there is room again"
    assert server.stack_traces() == []


def test_a_full_disk_under_the_state_refuses_uploads_and_still_restores(new_server, disk, tmp_path, job):
    server = new_server(prefix=with_small_disk(disk, "150m"), COFFER_HOME=disk, COFFER_STORE_URL=tmp_path / "store")
    api, data = Api(server.start().url), noise(MB)
    api.backup(job, data)

    fill(server, disk)

    # The state is only a cache, so an upload may succeed without it; but then it must restore.
    more = noise(20 * MB)
    reply = api.upload(job, more)
    assert reply.status in (201, 507)
    assert api.restore(job) == (more if reply.status == 201 else data)
    assert server.stack_traces() == []


def test_a_full_disk_at_the_first_start_gives_one_message(new_server, disk):
    prefix = with_small_disk(disk, "64k", then='head -c 65536 /dev/zero >"$0/filler"')
    message = new_server(prefix=prefix, COFFER_STORE_URL=disk / "store").refusal()
    assert SAYS_FULL.search(message)

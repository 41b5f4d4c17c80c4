"""Without parity, a damaged store gives failed downloads, never wrong bytes, and the next backup heals it."""

import shutil

import pytest

from support.api import Api
from support.files import files_under
from support.matrix import thorough
from support.samples import MB, noise, with_bit_flipped
from support.server import Server

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Stands in for the shared server, whose store other tests rely on."""
    with Server(tmp_path_factory.mktemp("damage"), COFFER_STORE_PARITY="false").short_lived() as server:
        yield server


def flip_a_bit_early(pack):
    pack.write_bytes(with_bit_flipped(pack.read_bytes(), 1000))


def flip_a_bit_late(pack):
    pack.write_bytes(with_bit_flipped(pack.read_bytes(), pack.stat().st_size * 3 // 4))


def cut_short(pack):
    pack.write_bytes(pack.read_bytes()[: pack.stat().st_size // 2])


def remove(pack):
    pack.unlink()


def back_up_into_a_pack(server, job, data):
    """Returns the snapshot's id and the pack that holds its data."""
    before = set(files_under(server.repository / "packs"))
    snapshot = Api(server.url).backup(job, data)["id"]
    added = set(files_under(server.repository / "packs")) - before
    return snapshot, max(added, key=lambda pack: pack.stat().st_size)


def assert_download_fails(api, job, data):
    reply = api.download(job, "--fail")
    assert reply.exit_code != 0
    assert len(reply.body) < len(data)
    assert data.startswith(reply.body)


@pytest.mark.parametrize("damage", [flip_a_bit_late, *thorough(flip_a_bit_early, cut_short, remove)])
def test_a_damaged_pack_fails_the_download_until_the_data_is_sent_again(server, api, job, damage):
    data = noise(12 * MB)
    snapshot, pack = back_up_into_a_pack(server, job, data)

    damage(pack)
    assert_download_fails(api, job, data)

    api.backup(job, data)
    assert api.restore(job) == data
    assert api.restore(job, snapshot) == data


@pytest.mark.thorough
def test_a_delta_fails_with_its_base_and_is_healed_too(server, api, job):
    base = noise(2 * MB)
    changed = with_bit_flipped(base, MB)
    _, pack = back_up_into_a_pack(server, job, base)
    api.backup(job, changed)
    server.stop()

    remove(pack)
    server.start()
    assert_download_fails(api, job, changed)

    api.backup(job, changed)
    assert api.restore(job) == changed


def test_a_base_that_cannot_be_read_does_not_fail_the_next_backup(server, api, job):
    base = noise(2 * MB)
    _, pack = back_up_into_a_pack(server, job, base)
    # Every chunk changes, so that none of the lost ones is needed.
    changed = bytearray(base)
    changed[::4000] = bytes(byte ^ 1 for byte in base[::4000])

    remove(pack)

    api.backup(job, bytes(changed))
    assert api.restore(job) == changed


def test_repeating_an_upload_with_its_key_heals_the_snapshot(server, api, job):
    data, key = noise(2 * MB), ("-H", "Idempotency-Key: once")
    _, pack = back_up_into_a_pack(server, job, data)
    first = api.backup(job, data, *key)
    flip_a_bit_early(pack)
    assert_download_fails(api, job, data)

    assert api.backup(job, data, *key)["id"] == first["id"]
    assert api.restore(job) == data


@pytest.mark.thorough
def test_a_job_whose_record_is_lost_keeps_its_snapshots(new_server, job):
    server = new_server(COFFER_STORE_PARITY="false").start()
    api = Api(server.url)
    first = api.backup(job, b"first")
    api.backup("other", b"other")
    server.stop()
    shutil.rmtree(server.repository / "settings")
    shutil.rmtree(server.home / "state")
    server.start()

    assert {item["name"] for item in api.get("jobs")["items"]} == {job, "other"}
    assert api.restore(job) == b"first"
    assert [api.backup(job, b"second")["id"], first["id"]] == api.snapshot_ids(job)

"""One repository on its way from a disk to exFAT, a bucket and back. Each test is a stop, with a server of its own."""

import os
import shutil
import subprocess

import pytest

from support import exfat
from support.api import Api
from support.files import sizes_under
from support.processes import output_of
from support.proxy import Proxy
from support.samples import KB, MB, noise
from support.server import LAUNCHER, PASSPHRASE, Server, clean_environment
from support.stores import minio
from support.stores.running import installed
from support.trees import files_of, tar_of

pytestmark = pytest.mark.slow

FILES = {f"home/{number:03}": noise(40 * KB) for number in range(150)} | {"home/Ab": b"one", "home/aB": b"other"}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """Written with the default limit, so in blocks and packs that are larger than later stops allow."""
    with Server(tmp_path_factory.mktemp("original")).short_lived() as server:
        Api(server.url).backup("home", tar_of(FILES), unpack="true")
        server.stop()
    return server.repository


@pytest.fixture(scope="module")
def s3():
    with minio() as server:
        yield server


def in_rclone(bucket):
    return bucket.url.replace("s3://", "bucket:")


def rclone_copy(source, target, bucket):
    """The environment holds nothing else, so no other credentials are found."""
    remote = {
        "TYPE": "s3",
        "PROVIDER": "Minio",
        "ENDPOINT": bucket.endpoint,
        "REGION": bucket.region,
        "ACCESS_KEY_ID": bucket.user,
        "SECRET_ACCESS_KEY": bucket.secret,
    }
    environment = {f"RCLONE_CONFIG_BUCKET_{name}": value for name, value in remote.items()}
    environment |= {"RCLONE_CONFIG": os.devnull, "AWS_EC2_METADATA_DISABLED": "true"}
    subprocess.run([installed("rclone"), "copy", source, target], env=environment, check=True)


def check_whole(api):
    task = api.run_task(type="verify")
    assert task["state"] == "succeeded", task
    assert files_of(api.restore("home", format="tar")) == FILES


def recovered(folder, job):
    environment = clean_environment() | {"COFFER_PASSPHRASE": PASSPHRASE}
    command = [LAUNCHER, "recover", "restore", job, "--store", folder]
    return subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout


@pytest.mark.thorough
def test_after_the_limit_is_lowered_nothing_new_is_over_it(original, new_server, tmp_path):
    copy = shutil.copytree(original, tmp_path / "copy")
    (sources := tmp_path / "sources").mkdir()
    settings = {"COFFER_STORE_MAX_OBJECT_SIZE": "1MB", "COFFER_SOURCES_ALLOWED_PATHS": sources}
    api = Api(new_server(COFFER_STORE_URL=copy, **settings).start().url)
    api.post("repository/confirm").expect(200)
    [old], kept = api.snapshot_ids("home"), dict(list(FILES.items())[:70])

    api.backup("home", tar_of(kept), unpack="true")
    api.delete(f"jobs/home/snapshots/{old}", purge="true").expect(204)
    reclaim = api.run_task(type="reclaim")
    # The largest that the other kinds of object get: a page of long names, a job's settings, the keys.
    api.backup("names", tar_of({noise(500).hex(): b"" for _ in range(3000)}), unpack="true")
    source = {"type": "directory", "path": str(sources), "excludes": [noise(60).hex() for _ in range(500)]}
    api.put("jobs/large", {"source": source}).expect(201)
    api.post("sealing-key/rotate").expect(200)

    assert reclaim["state"] == "succeeded", reclaim
    assert max(sizes_under(original).values()) > 5 * MB
    assert max(sizes_under(copy).values()) <= MB
    assert files_of(api.restore("home", format="tar")) == kept
    assert api.run_task(type="verify")["state"] == "succeeded"


@pytest.mark.skipif(not exfat.can_mount(), reason="only root can mount exFAT, and needs FUSE and a loop device")
def test_on_exfat_a_copy_verifies_and_takes_backups_and_goes_on_to_a_bucket(original, new_server, tmp_path, s3):
    with exfat.mounted_exfat(tmp_path) as disk:
        output_of("cp", "-r", original, disk / "coffer")
        server = new_server(COFFER_STORE_URL=disk / "coffer", COFFER_STORE_MAX_OBJECT_SIZE="4MB").start()
        api, before, data = Api(server.url), sizes_under(original), noise(9 * MB)
        check_whole(api)

        api.post("repository/confirm").expect(200)
        api.delete(f"jobs/shop/snapshots/{api.backup('shop', noise(MB))['id']}", purge="true").expect(204)
        api.backup("shop", data)
        assert api.run_task(type="reclaim")["progress"]["freedBytes"] > MB

        check_whole(api)
        server.stop()
        assert 3 * MB < max(size for path, size in sizes_under(disk / "coffer").items() if path not in before) <= 4 * MB
        bucket = s3.fresh()
        rclone_copy(disk / "coffer", in_rclone(bucket), bucket)
        rclone_copy(in_rclone(bucket), disk / "back", bucket)
        assert recovered(disk / "back", "shop") == data


def test_in_a_bucket_a_copy_verifies_and_an_upload_fails_clearly_if_the_store_stays_away(
    original, new_server, tmp_path, s3
):
    with Proxy(s3.port) as proxy:
        bucket, data = s3.fresh(), noise(MB)
        rclone_copy(original, in_rclone(bucket), bucket)
        settings = {"COFFER_STORE_PATIENCE": "2s", "COFFER_STORE_MAX_OBJECT_SIZE": "1MiB"}
        server = new_server(**bucket.through(proxy.port).settings(), **settings).start()
        api = Api(server.url)
        check_whole(api)
        whole = api.backup("shop", data)["id"]

        proxy.down_after(1500 * KB)
        refused = api.upload("shop", noise(5 * MB))
        proxy.up()

        # Not 503, which curl --retry would answer by sending the unread rest of its input.
        assert refused.status == 507, refused
        assert bucket.url in refused.json["detail"]
        assert bucket.secret not in refused.body.decode() + server.output
        assert api.snapshot_ids("shop") == [whole]
        check_whole(api)
        assert server.stack_traces() == []
        server.stop()
    rclone_copy(in_rclone(bucket), tmp_path / "back", bucket)
    assert sizes_under(tmp_path / "back") == s3.sizes(bucket)

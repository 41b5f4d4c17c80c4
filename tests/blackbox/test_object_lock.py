"""A locked bucket in MinIO, and what the service's own credentials can do to it."""

import base64
import re
import subprocess
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from xml.etree import ElementTree

import pytest

from support.api import Api
from support.processes import CURL, wait_until
from support.samples import MB, noise
from support.server import LAUNCHER, PASSPHRASE, clean_environment
from support.stores import minio
from support.stores.minio import SIGNED
from support.trees import files_of, tar_of

HOUR = timedelta(hours=1)


@dataclass(frozen=True)
class Version:
    path: str
    id: str
    is_marker: bool


class Bucket:
    def __init__(self, store):
        name, self.prefix = store.url.removeprefix("s3://").split("/")
        self.url = f"{store.endpoint}/{name}"

    def send(self, method, targets, *options):
        urls = [f"{self.url}/{self.prefix}/{target}" for target in targets]
        return subprocess.run([*CURL, *SIGNED, "-X", method, *options, *urls], capture_output=True, check=True).stdout

    def versions(self):
        listing = subprocess.check_output([*CURL, *SIGNED, f"{self.url}?prefix={self.prefix}&versions="])
        return [
            Version(
                row.findtext("{*}Key").removeprefix(self.prefix + "/"),
                row.findtext("{*}VersionId"),
                row.tag.endswith("DeleteMarker"),
            )
            for row in ElementTree.fromstring(listing)
            if row.find("{*}VersionId") is not None
        ]

    def packs(self):
        return {version.path for version in self.versions() if version.path.startswith("packs/")}

    def lock_ends(self):
        """Of the versions that have a lock."""
        reply = self.send("GET", [f"{version.path}?retention=&versionId={version.id}" for version in self.versions()])
        return [datetime.fromisoformat(end) for end in re.findall("<RetainUntilDate>(.*?)<", reply.decode())]

    def delete_all_versions(self, prefix=""):
        versions = [version for version in self.versions() if version.path.startswith(prefix)]
        targets = [f"{version.path}?versionId={version.id}" for version in versions]
        self.send("DELETE", targets, "-Hx-amz-bypass-governance-retention: true")


def warnings(api):
    return api.curl("status").body.decode()


def stage(api, job, data):
    """Sends the bytes of an upload, and returns the route that commits it."""
    route = api.post(f"jobs/{job}/uploads").expect(201).headers["location"]
    api.start(route, "-X", "PATCH", "-T", "-", "-H", "Upload-Offset: 0").send(data).finish().expect(204)
    return route + "/commit"


def edited(dump, night):
    rows = bytearray(dump)
    rows[1000::20_000] = bytes([night]) * len(rows[1000::20_000])
    return bytes(rows)


@pytest.fixture(scope="module")
def buckets():
    with minio() as server:
        yield server


def test_a_lock_period_is_refused_on_a_bucket_without_object_lock(buckets, new_server):
    store = buckets.fresh("versioned")
    assert "has no Object Lock" in new_server(**store.settings(), COFFER_STORE_LOCK_PERIOD="30d").refusal()
    assert Bucket(store).versions() == []


def test_locks_end_in_time_and_until_then_nothing_takes_a_snapshot_away(buckets, new_server, tmp_path):
    """One story, since each start is dear. The first server's short locks stand for nights long ago."""
    store = buckets.fresh("locked")
    bucket = Bucket(store)
    (folder := tmp_path / "source").mkdir()
    (folder / "unchanged").write_bytes(unchanged := noise(MB))
    dump, staged, kept = base64.encodebytes(noise(MB)), noise(MB), {"kept": noise(1000)}
    settings = store.settings() | {"COFFER_SOURCES_ALLOWED_PATHS": folder}

    first = new_server(**settings, COFFER_STORE_LOCK_PERIOD="30s").start()
    api = Api(first.url)
    reader = api.make_token("read")["token"]
    api.put("jobs/files", {"source": {"type": "directory", "path": str(folder)}}).expect(201)
    assert api.run_task(type="backup", job="files")["state"] == "succeeded"
    api.backup("db", dump)
    commit = stage(api, "staged", staged)

    # A purge is refused, and an erase has to wait.
    before = bucket.packs()
    home = api.backup("home", tar_of(kept | {"secret": b"secret"}), unpack="true")["id"]
    assert "locked until" in api.delete(f"jobs/home/snapshots/{home}", purge="true").expect(409).body.decode()
    with_secret = bucket.packs() - before
    erase = api.run_task(type="erase", job="home", paths=["secret"])
    assert (erase["state"], files_of(api.restore("home", format="tar"))) == ("failed", kept)
    assert "Object Lock keeps the erased bytes in the store until" in str(erase)
    assert "erase-unfinished" in warnings(api)
    first.stop()
    over = max(bucket.lock_ends()) + timedelta(seconds=1)
    wait_until(lambda: datetime.now(UTC) > over, "the short locks have ended")

    # The erase ends by itself, and no old version stays.
    second = new_server(**settings, COFFER_HOME=first.home, COFFER_STORE_LOCK_PERIOD="1h").start()
    api = Api(second.url)
    wait_until(lambda: "erase-unfinished" not in warnings(api), "the erase has ended")
    assert with_secret
    assert not with_secret & bucket.packs()
    assert api.run_task(type="reclaim")["state"] == "succeeded"
    before = bucket.packs()
    versions = bucket.versions()
    assert len({version.path for version in versions if not version.is_marker}) == len(versions)

    # New nights, which rest on old packs.
    began = datetime.now(UTC)
    nights = {api.backup("db", edited(dump, night))["id"]: edited(dump, night) for night in (1, 2, 3)}
    assert api.run_task(type="backup", job="files")["state"] == "succeeded"
    api.post(commit).expect(201)
    assert len(bucket.packs() & before) >= 3
    assert second.stack_traces() == []
    second.stop()

    bucket.delete_all_versions()
    survivors = [version.path for version in bucket.versions()]
    assert [began + HOUR < end < began + 2 * HOUR for end in bucket.lock_ends()] == [True] * len(survivors)
    planted = [f"{place}/{'ab' * 16}" for place in ("keys", "writers", "packs/ab", "snapshots/ab", "settings/ab")]
    bucket.send("PUT", ["descriptor", *survivors[::2], *planted], "--data-binary", "junk")
    bucket.send("DELETE", survivors)

    third = new_server(**store.settings()).start()
    api = Api(third.url)
    assert {night: api.using(reader).restore("db", night) for night in api.snapshot_ids("db")} == nights
    assert files_of(api.restore("files", format="tar")) == {"unchanged": unchanged}
    assert api.restore("staged") == staged
    assert api.get("jobs/files")["source"]["path"] == str(folder)
    assert api.restore("db", api.backup("db", dump)["id"]) == dump
    # An unreadable key file may be the newest, so a repair never discards one.
    assert planted[0] in api.run_task(type="repair", discard=True)["error"]
    bucket.delete_all_versions(planted[0])
    assert api.run_task(type="repair", discard=True)["state"] == "succeeded"
    assert "has deleted or overwritten" in third.output

    # Whoever has the server itself can write true records of deletion. A look at the past does without them.
    moment = datetime.now(UTC).isoformat()
    for snapshot in api.snapshot_ids("staged"):
        api.delete(f"jobs/staged/snapshots/{snapshot}", purge="true").expect(204)
    reclaim = api.run_task(type="reclaim")
    assert "lockedBytes" in str(reclaim), reclaim
    environment = store.settings() | {"COFFER_PASSPHRASE": PASSPHRASE, "COFFER_STORE_AS_OF": moment}
    recover = [LAUNCHER, "recover", "restore", "staged"]
    assert subprocess.check_output(recover, env=clean_environment() | environment) == staged
    assert third.stack_traces() == []


def test_a_locked_replica_locks_the_bases_of_its_deltas_anew(buckets, new_server):
    store, replica = buckets.fresh("locked"), "COFFER_REPLICAS_FAR_STORE_"
    bucket, dump = Bucket(store), base64.encodebytes(noise(MB))
    server = new_server(**store.settings(replica), **{replica + "LOCK_PERIOD": "5s"}).short_lived().start()
    Api(server.url).backup("db", dump)
    assert Api(server.url).run_task(type="replicate")["state"] == "succeeded"
    server.stop()
    settings = store.settings(replica) | {replica + "LOCK_PERIOD": "1h", "COFFER_HOME": server.home}
    server = new_server(**settings).short_lived().start()
    Api(server.url).backup("db", edited(dump, 1))
    assert Api(server.url).run_task(type="replicate")["state"] == "succeeded"
    server.stop()

    short = [end for end in bucket.lock_ends() if end < datetime.now(UTC) + HOUR / 2]
    wait_until(lambda: datetime.now(UTC) > max(short) + timedelta(seconds=1), "the short locks have ended")
    bucket.delete_all_versions()

    environment = clean_environment() | store.settings() | {"COFFER_PASSPHRASE": PASSPHRASE}
    assert subprocess.check_output([LAUNCHER, "recover", "restore", "db"], env=environment) == edited(dump, 1)

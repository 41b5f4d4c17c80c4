"""An archive in Azurite's Archive tier: filled without being read, browsed frozen, and restored once thawed."""

import random
import subprocess

import pytest

from support.api import Api
from support.server import LAUNCHER, PASSPHRASE, Server, clean_environment
from support.stores import azurite
from support.trees import files_of, tar_of

MONDAY = random.Random(1).randbytes(1 << 19).hex().encode()
TUESDAY = MONDAY[:500_000] + b"changed" + MONDAY[500_000:]
FILES = {"etc/hosts": b"localhost", "index.html": b"<p>"}
REPLICA = "COFFER_REPLICAS_VAULT_"


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    """The store of an archive whose primary and server are gone."""
    with azurite() as blobs:
        store = blobs.fresh()
        settings = store.settings(f"{REPLICA}STORE_")
        settings |= {f"{REPLICA}STORE_STORAGE_CLASS": "Archive", f"{REPLICA}ARCHIVE": "true"}
        with Server(tmp_path_factory.mktemp("primary"), **settings).short_lived() as server:
            api = Api(server.url)
            api.backup("shop", MONDAY)
            api.backup("shop", TUESDAY)
            api.backup("www", tar_of(FILES), unpack="true")
            task = api.run_task(type="replicate", replica="vault", depth="full")
            assert task["state"] == "succeeded", task
        yield store


def recover(store, *arguments, status):
    environment = clean_environment() | store.settings() | {"COFFER_PASSPHRASE": PASSPHRASE}
    result = subprocess.run([LAUNCHER, "recover", *arguments], env=environment, capture_output=True, timeout=300)
    assert result.returncode == status, result.stderr
    return result


def counts(task):
    assert task["state"] == "succeeded", task
    return [task["progress"][name] for name in ("frozenPacks", "thawingPacks", "readyPacks")]


def test_an_archive_is_browsed_frozen_and_restored_once_thawed(archive, new_server):
    api = Api(new_server("--read-only", **archive.settings()).short_lived().start().url)

    assert [entry["name"] for entry in api.get("jobs/www/snapshots/latest/entries")["items"]] == ["etc", "index.html"]
    for refused in api.download("www", format="tar"), api.download("shop"):
        assert refused.expect(409).json["code"] == "frozen"
        assert "coffer recover thaw" in refused.json["detail"]
    verify = api.run_task(type="verify")
    assert (verify["state"], verify["progress"]["frozenPacks"]) == ("succeeded", 3)

    assert counts(api.run_task(type="thaw", job="www", dryRun=True)) == [1, 0, 0]
    assert counts(api.run_task(type="thaw", job="www")) == [0, 0, 1]
    assert files_of(api.restore("www", format="tar")) == FILES

    refusal = recover(archive, "restore", "shop", status=1)
    assert (refusal.stdout, b"2 frozen" in refusal.stderr) == (b"", True)
    assert b"0 frozen, 0 thawing, 2 ready" in recover(archive, "thaw", "shop", status=0).stdout
    assert api.restore("shop") == TUESDAY

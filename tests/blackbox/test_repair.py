"""Parity and repair on real files. The kinds of damage are in the engine's tests."""

import shutil

import pytest

from support.api import Api
from support.files import bytes_under, files_under
from support.samples import KB, MB, noise

pytestmark = pytest.mark.slow


def zero_a_sector(pack):
    size = pack.stat().st_size
    with pack.open("r+b") as file:
        file.seek(size // 3)
        file.write(bytes(min(4096, size - size // 3)))


def largest(files):
    return max(files, key=lambda file: file.stat().st_size)


def finding_codes(api):
    return {finding["code"] for finding in api.get("status")["findings"]}


def test_damage_is_read_through_and_mended_and_what_is_gone_is_named(new_server, job):
    server = new_server().start()
    api, store = Api(server.url), server.repository
    backups = {api.backup(job, data)["id"]: data for data in (noise(2 * MB), noise(30 * KB), b"tiny")}
    server.stop()
    packs = files_under(store / "packs")
    assert bytes_under(store / "spares" / "packs") < 0.04 * bytes_under(store / "packs")
    lost = [store / "descriptor", files_under(store / "snapshots")[0]]
    cut = files_under(store / "keys")
    original = {file: file.read_bytes() for file in (*packs, *lost, *cut)}
    for pack in packs:
        zero_a_sector(pack)
    for file in lost:
        file.unlink()
    for file in cut:
        file.write_bytes(b"")
    shutil.rmtree(server.home / "state")

    server.start()

    assert {snapshot: api.restore(job, snapshot) for snapshot in backups} == backups
    assert api.metric("coffer_healed_reads_total") >= len(original)
    assert "needs-repair" in finding_codes(api)
    assert [server.output.count(f"{pack.name} is damaged") for pack in packs] == [1] * len(packs)
    assert not any(file.exists() for file in lost)
    api.with_scope("admin", jobs=[job]).post("tasks", {"type": "repair"}).expect(403)

    task = api.run_task(type="repair")

    assert (task["state"], task["progress"]["mendedObjects"]) == ("succeeded", len(original))
    assert {file: file.read_bytes() for file in original} == original
    assert not {"needs-repair", "damage"} & finding_codes(api)

    gone = largest(packs)
    gone.unlink()
    assert gone.name in api.run_task(type="repair")["error"]
    task = api.run_task(type="repair", discard=True)
    assert (task["state"], task["progress"]["forgottenPacks"]) == ("succeeded", 1)
    assert list(store.rglob(gone.name)) == []
    assert server.stack_traces() == []

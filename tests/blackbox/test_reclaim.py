"""Freeing space. The races and crashes are in the engine's simulation."""

import pytest

from support.api import Api
from support.samples import MB, noise

pytestmark = pytest.mark.slow


def purge(api, job, receipt):
    api.delete(f"jobs/{job}/snapshots/{receipt['id']}", purge="true").expect(204)


def pack_bytes(server):
    return sum(pack.stat().st_size for pack in server.repository.glob("packs/*/*"))


def test_it_frees_what_was_purged_and_keeps_the_trash_and_unfinished_uploads(new_server, job):
    server = new_server().start()
    api, trashed, staged = Api(server.url), noise(MB), noise(MB)
    in_trash = api.backup(job, trashed)["id"]
    api.delete(f"jobs/{job}/snapshots/{in_trash}").expect(204)
    upload = api.post(f"jobs/{job}/uploads").expect(201).json["id"]
    api.start(f"jobs/{job}/uploads/{upload}", "-X", "PATCH", "-T", "-").send(staged).finish().expect(204)
    needed = pack_bytes(server)
    purge(api, job, api.backup(job, noise(5 * MB)))
    before = pack_bytes(server)

    task = api.run_task(type="reclaim")

    assert (task["state"], task["progress"]["freedBytes"]) == ("succeeded", before - needed)
    assert api.get("repository").items() >= {"packBytes": needed, "confirmed": True, "snapshots": 0}.items()
    api.post(f"jobs/{job}/uploads/{upload}/commit").expect(201)
    assert api.restore(job) == staged
    api.post(f"jobs/{job}/snapshots/{in_trash}/undelete").expect(200)
    assert api.restore(job, in_trash) == trashed
    api.with_scope("admin", jobs=[job]).post("tasks", {"type": "reclaim"}).expect(403)

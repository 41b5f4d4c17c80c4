"""Two servers on one store."""

import pytest

from support.api import Api
from support.files import files_under, sha256_of
from support.samples import MB, noise


def fingerprint(folder):
    return {file: sha256_of(file) for file in files_under(folder)}


def test_a_second_server_turns_the_first_read_only(new_server, job):
    first = new_server().start()
    old = Api(first.url)
    before = old.backup(job, b"before")["id"]
    running = old.start_upload(job).send(noise(MB))

    new = Api(new_server(COFFER_STORE_URL=first.repository).start().url)

    assert "read-only" in running.finish().expect(409).json["detail"]
    old.upload(job, b"too late").expect(409)
    old.delete(f"jobs/{job}/snapshots/{before}", purge="true").expect(409)
    assert old.restore(job) == b"before"
    after = new.backup(job, b"after")["id"]
    assert new.snapshot_ids(job) == [after, before]


@pytest.mark.thorough
def test_a_read_only_server_restores_beside_the_live_one_and_writes_nothing(new_server, job):
    live = new_server().start()
    writer = Api(live.url)
    snapshot = writer.backup(job, b"data")["id"]
    token = writer.make_token("admin")["token"]
    before = fingerprint(live.repository)

    rehearsal = new_server("--read-only", COFFER_STORE_URL=live.repository).start()
    reader = Api(rehearsal.url, token)

    assert reader.restore(job) == b"data"
    assert "read-only" in reader.upload(job, b"more").expect(409).json["detail"]
    reader.delete(f"jobs/{job}/snapshots/{snapshot}").expect(409)
    reader.put(f"jobs/{job}", {"description": "changed"}).expect(409)
    reader.post("tokens", {"name": "new", "scopes": ["read"]}).expect(409)
    rehearsal.stop()
    assert fingerprint(live.repository) == before
    writer.backup(job, b"still the writer")


@pytest.mark.thorough
def test_a_read_only_server_makes_no_repository(new_server):
    server = new_server("--read-only")
    assert "repository" in server.refusal()
    assert not server.repository.exists()


def test_a_second_server_in_the_same_folder_is_refused_and_the_first_goes_on(new_server, server, api, job):
    assert str(server.home) in new_server(COFFER_HOME=server.home).refusal()
    api.backup(job, b"still the writer")

"""Idempotency-Key makes it safe to send a backup again."""

from support.samples import MB, noise, unique_word
from support.uploads import awaiting_the_verdict

KEY = ("-H", "Idempotency-Key: nightly-2026-01-01")


def test_the_same_content_gives_the_first_receipt(api, job):
    first = api.upload(job, b"data", *KEY).expect(201)
    again = api.upload(job, b"data", *KEY).expect(201)

    assert first.headers.get("idempotent-replayed") != "true"
    assert again.headers["idempotent-replayed"] == "true"
    assert again.json["time"] == first.json["time"]
    assert api.snapshot_ids(job) == [first.json["id"]] == [again.json["id"]]


def test_other_content_is_refused(api, job):
    first = api.backup(job, b"data", *KEY)
    api.upload(job, b"atad", *KEY).expect(422)
    assert api.snapshot_ids(job) == [first["id"]]


def test_a_key_whose_upload_is_running_is_a_conflict(api, job):
    running = api.start_upload(job, *KEY).send(noise(MB))
    api.upload(job, b"data", *KEY).expect(409)
    running.finish().expect(201)


def test_a_refused_upload_does_not_use_the_key_up(api, job, pg_dump):
    api.upload(job, pg_dump[:100_000], *KEY).expect(422)
    api.upload(job, pg_dump, *KEY).expect(201)


def test_an_abandoned_upload_does_not_use_the_key_up(api, job):
    with awaiting_the_verdict(api):
        api.start_upload(job, *KEY).send(noise(MB)).kill()
    api.upload(job, b"data", *KEY).expect(201)


def test_keys_belong_to_one_job(api, job):
    assert api.backup(job, b"data", *KEY)["id"] != api.backup(unique_word(), b"other data", *KEY)["id"]


def test_a_key_never_vouches_for_a_purged_snapshot(api, job):
    first = api.backup(job, b"data", *KEY)
    api.delete(f"jobs/{job}/snapshots/{first['id']}", purge="true").expect(204)
    assert api.restore(job, api.backup(job, b"data", *KEY)["id"]) == b"data"

"""Uploads in several requests, with curl and with the tus project's own client."""

import io
import shutil

import pytest
from tusclient.client import TusClient

from support.api import Api
from support.files import files_under
from support.processes import wait_until
from support.samples import MB, noise, unique_word
from support.trees import tar_of

TUS = ("-H", "Tus-Resumable: 1.0.0")


def begin(api, job, *options, **query):
    return api.curl(f"jobs/{job}/uploads", "-X", "POST", *options, **query).expect(201).headers["location"]


def start_part(api, upload, offset=0, *options):
    return api.start(upload, "-X", "PATCH", "-T", "-", "-H", f"Upload-Offset: {offset}", *options)


def offset_of(api, upload):
    return int(api.curl(upload, "--head").expect(200).headers["upload-offset"])


def tus_uploader(api, job, data, **options):
    client = TusClient(f"{api.url}/api/v1/jobs/{job}/uploads", headers={"Authorization": f"Bearer {api.token}"})
    return client.uploader(file_stream=io.BytesIO(data), chunk_size=MB, **options)


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


def test_nothing_is_a_snapshot_until_the_commit(api, job):
    ci, data = api.with_scope("append"), noise(2 * MB)
    upload = begin(ci, job, name="data.bin", label="commit=abc")
    start_part(ci, upload).send(data).finish().expect(204)
    assert api.snapshot_ids(job) == []

    receipt = ci.post(f"{upload}/commit").expect(201).json

    assert (receipt["name"], receipt["labels"], receipt["evidence"]) == ("data.bin", {"commit": "abc"}, ["commit"])
    assert api.restore(job) == data
    assert [ci.post(f"{upload}/commit").expect(201).json["id"]] == api.snapshot_ids(job)


def test_a_tus_client_finishes_without_a_commit(api, job):
    data = noise(3 * MB + 5)
    tus_uploader(api, job, data, metadata={"filename": "größe.bin"}).upload()

    assert api.restore(job, path="größe.bin") == data
    assert len(data) < api.get(f"jobs/{job}/snapshots/latest")["addedBytes"] < 1.3 * len(data)


def test_a_length_that_is_declared_late_commits(api, job):
    upload = begin(api, job, *TUS, "-H", "Upload-Defer-Length: 1")
    start_part(api, upload).send(b"data").finish().expect(204)
    assert api.curl(upload, "--head").headers["upload-defer-length"] == "1"

    last = start_part(api, upload, 4, "-H", "Upload-Length: 4").finish().expect(204)

    assert api.restore(job, last.headers["coffer-snapshot"]) == b"data"


def test_a_tus_client_goes_on_after_a_kill_and_nothing_lay_in_the_clear(new_server, job):
    server = new_server().start()
    api, marker = Api(server.url), unique_word().encode()
    data = marker * 30_000 + noise(3 * MB)
    first = tus_uploader(api, job, data, metadata={"filename": marker.decode()})
    first.upload(stop_at=2 * MB)

    server.kill()
    assert not any(marker in file.read_bytes() for file in files_under(server.home))
    shutil.rmtree(server.home / "state")
    server.start()

    second = tus_uploader(api, job, data, url=first.url)
    assert second.offset == 2 * MB
    second.upload()
    assert api.restore(job) == data


@pytest.mark.parametrize("client_is_gone", [True, False], ids=["killed", "hanging"])
def test_a_part_that_broke_off_is_kept_but_cannot_be_committed(api, job, client_is_gone):
    data, upload = noise(4 * MB), begin(api, job)
    before = api.metric("coffer_upload_received_bytes_total")
    part = start_part(api, upload).send(data[: 3 * MB])
    wait_until(lambda: api.metric("coffer_upload_received_bytes_total") > before + 2 * MB, "the part is arriving")
    if client_is_gone:
        part.kill()

    offset = offset_of(api, upload)
    assert 2 * MB < offset <= 3 * MB
    start_part(api, upload, offset).finish().expect(204)
    api.post(f"{upload}/commit").expect(422)

    start_part(api, upload, offset).send(data[offset:]).finish().expect(204)
    api.post(f"{upload}/commit").expect(201)
    assert api.restore(job) == data
    if not client_is_gone:
        part.kill()


def test_a_cut_dump_is_refused_and_never_looks_finished(api, job, pg_dump):
    upload = begin(api, job, "-H", "Upload-Length: 100000")
    start_part(api, upload).send(pg_dump[:100_000]).finish().expect(422)
    api.curl(upload, "--head").expect(404)
    assert api.snapshot_ids(job) == []


def test_a_staged_tar_can_be_unpacked(api, job):
    upload = begin(api, job, unpack="true")
    start_part(api, upload).send(tar_of({"a/b": b"data"})).finish().expect(204)
    api.post(f"{upload}/commit").expect(201)
    assert api.restore(job, path="a/b") == b"data"


def test_parts_that_do_not_fit_are_refused(api, job):
    upload = begin(api, job, "-H", "Upload-Length: 4")
    start_part(api, upload, 1).send(b"x").finish().expect(409)
    start_part(api, upload).send(b"12345").finish().expect(413)
    start_part(api, upload, 0, "-H", "Upload-Length: 5").send(b"1").finish().expect(400)
    start_part(api, upload, 0, "-H", "Content-Range: bytes 3-3/4").send(b"4").finish().expect(400)
    start_part(api, upload, 0, *TUS).send(b"1").finish().expect(415)
    start_part(api, upload).send(b"12").finish().expect(204)
    api.post(f"{upload}/commit").expect(422)
    assert offset_of(api, upload) == 2


def test_an_upload_is_its_tokens_own_and_can_be_given_up(api, job):
    owner = api.with_scope("append")
    upload = begin(owner, job)
    api.with_scope("append").curl(upload, "--head").expect(404)
    api.with_scope("read").curl(upload, "--head").expect(403)

    assert "upload-expires" in owner.curl(upload, "--head").expect(200).headers
    owner.delete(upload).expect(204)
    owner.curl(upload, "--head").expect(404)


def test_the_server_says_which_tus_it_speaks(api, job):
    headers = api.curl(f"jobs/{job}/uploads", "-X", "OPTIONS").expect(204).headers
    assert headers["tus-extension"] == "creation,creation-defer-length,expiration,termination"
    refusal = api.curl(f"jobs/{job}/uploads", "-X", "POST", "-H", "Tus-Resumable: 0.2.2").expect(412)
    assert refusal.headers["tus-version"] == refusal.headers["tus-resumable"] == "1.0.0"

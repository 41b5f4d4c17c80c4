"""The ways in which curl sends a body, and what may go with it."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path

import pytest

from support.processes import wait_until
from support.samples import KB, MB, digest_field, noise
from support.server import ADMIN_TOKEN


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "my data.bin"
    path.write_bytes(b"a=1&b=%zz+\r\n" + noise(300 * KB))
    return path


@pytest.mark.parametrize("size", [1, 16 * 1024, 256 * 1024 + 1, 1024 * 1024, 40 * MB])
def test_any_size_comes_back(api, job, size):
    data = noise(size)
    api.backup(job, data)
    assert api.restore(job) == data


def test_runs_of_zeros_come_back_and_take_no_room(api, job):
    data = noise(KB) + bytes(20 * MB) + noise(KB) + bytes(MB)
    assert api.backup(job, data)["addedBytes"] < 100 * KB
    assert api.restore(job) == data


@pytest.mark.parametrize(
    "options",
    [
        "--data-binary @FILE",
        "--data-binary @FILE -H Content-Type:application/json",
        "--data-binary @FILE -H Content-Type:text/plain;charset=utf-16",
        "--data-binary @FILE -H Content-Type:nonsense",
        "--data-binary @FILE -X PUT",
        "-T FILE",
        "-T FILE -X POST",
        "-T FILE -C -",
        "-T FILE --http1.0",
    ],
)
def test_a_file_is_stored_as_sent(api, job, file, options):
    arguments = [option.replace("FILE", str(file)) for option in options.split()]

    receipt = api.curl(f"jobs/{job}/snapshots", *arguments).expect(201).json

    assert receipt["evidence"] == ["length"]
    assert api.restore(job) == file.read_bytes()


def test_a_pipe_of_unknown_content_has_no_evidence(api, job):
    receipt = api.backup(job, noise(KB))
    assert receipt["evidence"] == []
    assert "format" not in receipt


def test_the_name_that_curl_adds_to_the_address_is_the_name_of_the_file(api, job, file):
    assert api.curl(f"jobs/{job}/snapshots/", "-T", file).expect(201).json["name"] == file.name
    assert api.restore(job, path=file.name) == file.read_bytes()


def test_the_name_is_that_of_the_job_if_left_out(api, job):
    assert api.backup(job, b"data")["name"] == job


@pytest.mark.parametrize("name", ["größe 100%+#?.sql", "a;b=[1]*\\'\".sql", "-rf", "line\nfeed", "e\u0301", "n" * 255])
def test_an_awkward_name_is_kept(api, job, name):
    assert api.backup(job, b"data", name=name)["name"] == name
    assert api.restore(job, path=name) == b"data"


def test_a_name_that_is_not_utf8_is_kept_as_bytes(api, job):
    assert api.backup(job, b"data", name=b"a\xe9")["name"] == "a\ufffdE9"
    assert api.restore(job, path=b"a\xe9") == api.restore(job, path="a\ufffdE9") == b"data"
    api.download(job, path=b"a\xe8").expect(404)


@pytest.mark.parametrize("archive_format", ["zip", "gztar"])
def test_an_archive_is_stored_as_one_file(api, job, file, tmp_path_factory, archive_format):
    archive = Path(shutil.make_archive(tmp_path_factory.mktemp("archive") / "x", archive_format, file.parent))
    assert api.curl(f"jobs/{job}/snapshots/", "-T", archive).expect(201).json["files"] == 1
    assert api.restore(job, path=archive.name) == archive.read_bytes()


@pytest.mark.parametrize("name", ["x.zip", "x.tar.gz", "x.sql.zst"])
def test_nothing_is_guessed_from_the_name(api, job, name):
    assert api.backup(job, b"plain text", name=name)["name"] == name
    assert api.restore(job) == b"plain text"


def test_labels_are_kept(api, job):
    api.backup(job, b"data", label=["commit=4f2a9c1", "note=a=b & größe"])
    assert api.get(f"jobs/{job}/snapshots/latest")["labels"] == {"commit": "4f2a9c1", "note": "a=b & größe"}


@pytest.mark.parametrize("algorithm", ["sha-256", "sha-512"])
def test_a_content_digest_is_verified(api, job, algorithm):
    data = noise(300 * KB)
    header = f"Content-Digest: {digest_field(data, algorithm)}"

    api.upload(job, data[:-1], "-H", header).expect(422)
    receipt = api.backup(job, data, "-H", header)

    assert "digest" in receipt["evidence"]
    assert api.snapshot_ids(job) == [receipt["id"]]


@pytest.mark.parametrize(
    "query",
    [
        {"name": "folder/file"},
        {"name": ".."},
        {"name": "nul\0"},
        {"label": "no equals sign"},
        {"label": [f"key{n}=value" for n in range(33)]},
        {"expect": "oracle"},
        {"decompress": "perhaps"},
        {"nmae": "typo.sql"},
    ],
    ids=lambda query: str(query)[:30],
)
def test_a_bad_parameter_is_named_and_refused_before_the_body_is_sent(api, job, query):
    reply = api.upload(job, noise(MB), **query).expect(400)
    assert next(iter(query)) in reply.json["detail"].lower()
    assert reply.sent_bytes == 0
    assert api.snapshot_ids(job) == []


@pytest.mark.parametrize("header", ["Content-Digest: sha-256=nonsense", "Idempotency-Key: " + "k" * 256])
def test_a_bad_header_is_named_and_refused(api, job, header):
    assert header.partition(":")[0] in api.upload(job, b"data", "-H", header).expect(400).json["detail"]


def test_uploads_to_a_new_job_at_the_same_time_all_arrive(api, job):
    common = noise(MB)
    bodies = [common + noise(2 * MB) for _ in range(12)]

    with ThreadPoolExecutor(len(bodies)) as threads:
        ids = list(threads.map(lambda body: api.backup(job, body)["id"], bodies))

    assert sorted(api.snapshot_ids(job)) == sorted(ids)
    assert [api.restore(job, snapshot) for snapshot in ids] == bodies


def test_more_silent_producers_than_there_are_turns_hold_up_no_upload_and_lose_nothing(server, api, job):
    opening, large = noise(20 * KB), noise(6 * MB)
    with ExitStack() as stack:
        silent = [stack.enter_context(closing(HTTPConnection("127.0.0.1", server.port))) for _ in range(140)]
        for connection in silent:
            connection.putrequest("POST", f"/api/v1/jobs/{job}/snapshots")
            connection.putheader("Authorization", f"Bearer {ADMIN_TOKEN}")
            connection.putheader("Content-Length", str(len(opening) + 3))
            connection.putheader("Expect", "100-continue")
            connection.endheaders()
            assert connection.sock.recv(1000).startswith(b"HTTP/1.1 100")
            connection.send(opening)

        quick = [api.backup(job, body)["id"] for body in (b"quick", large)]

        assert api.snapshot_ids(job) == quick[::-1]
        assert api.restore(job) == large
        for connection in silent[0], silent[-1]:
            connection.send(b"end")
            assert api.restore(job, json.load(connection.getresponse())["id"]) == opening + b"end"
        ended = api.metric("coffer_uploads_total")
    wait_until(lambda: api.metric("coffer_uploads_total") >= ended + 138, "the server has seen the others break off")
    assert len(api.snapshot_ids(job)) == 4


def test_an_unknown_content_encoding_is_refused(api, job):
    assert api.upload(job, b"data", "-H", "Content-Encoding: br").status in (400, 415)
    assert api.snapshot_ids(job) == []


@pytest.mark.parametrize("name", ["100%.sql", 'a|b"c', "größe[1].sql"])
def test_a_name_typed_into_the_address_as_it_is(api, job, name):
    reply = api.start(f"jobs/{job}/snapshots?name={name}", "--globoff", "-T", "-").send(b"data").finish()
    assert reply.expect(201).json["name"] == name

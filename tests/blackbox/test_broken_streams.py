"""Input that did not arrive whole never becomes a snapshot."""

import signal
import socket
import subprocess
import time

import pytest

from support.api import Api
from support.matrix import thorough
from support.processes import PATIENCE_SECONDS, wait_until
from support.samples import COMPRESSORS, KB, MB, noise
from support.server import ADMIN_TOKEN
from support.uploads import awaiting_the_verdict


@pytest.mark.parametrize("format_option", ["-Fp", "-Fc", "-Ft"])
def test_a_killed_pg_dump_leaves_the_last_good_snapshot_as_latest(api, job, postgres, pg_dump, format_option):
    good = api.backup(job, pg_dump)
    with subprocess.Popen(postgres.command("pg_dump", format_option, "shop"), stdout=subprocess.PIPE) as producer:
        upload = api.start_upload(job, "--fail-with-body").send(producer.stdout.read(100 * KB))
        producer.kill()
        reply = upload.send(producer.stdout.read()).finish()

    assert producer.returncode == -signal.SIGKILL
    assert (reply.status, reply.exit_code) == (422, 22)
    assert api.snapshot_ids(job) == [good["id"]]


def test_a_pg_dump_that_cannot_connect_leaves_no_snapshot(api, job, postgres):
    failed = subprocess.run(postgres.command("pg_dump", "no_such_database"), capture_output=True)
    api.upload(job, failed.stdout).expect(422)
    assert api.snapshot_ids(job) == []


def test_curl_running_out_of_time_leaves_no_snapshot(api, job, pg_dump):
    with awaiting_the_verdict(api):
        upload = api.start_upload(job, "--max-time", "2").send(pg_dump[: 500 * KB])
        time.sleep(2.2)
        reply = upload.send(pg_dump[500 * KB :]).finish()

    assert reply.exit_code == 28
    assert api.snapshot_ids(job) == []


def test_a_killed_curl_leaves_no_snapshot(api, job):
    with awaiting_the_verdict(api):
        api.start_upload(job).send(noise(3 * MB)).kill()
    assert api.snapshot_ids(job) == []


@pytest.mark.parametrize(
    ("framing", "body"),
    [
        pytest.param("Content-Length: 10485760", b"x" * 0x300000, id="less than declared"),
        pytest.param("Transfer-Encoding: chunked", b"300000\r\n" + b"x" * 0x300000 + b"\r\n", id="no last chunk"),
        pytest.param("Transfer-Encoding: chunked", b"5\r\nhello\r\nnot a size\r\n", id="garbled chunk"),
    ],
)
def test_a_body_that_ends_before_its_framing_does_leaves_no_snapshot(server, api, job, framing, body):
    head = (
        f"PUT /api/v1/jobs/{job}/snapshots HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {ADMIN_TOKEN}\r\n"
        f"Expect: 100-continue\r\n{framing}\r\n\r\n"
    )
    with awaiting_the_verdict(api), socket.create_connection(("127.0.0.1", server.port), PATIENCE_SECONDS) as client:
        client.sendall(head.encode())
        assert client.recv(1000).startswith(b"HTTP/1.1 100")
        client.sendall(body)
    assert api.snapshot_ids(job) == []


def test_the_rest_of_a_pipe_that_curl_retry_sends_is_refused(api, job, pg_dump):
    api.upload(job, pg_dump[64 * KB :], expect="postgres").expect(422)
    assert api.snapshot_ids(job) == []


@pytest.mark.parametrize("wrap", [bytes, *COMPRESSORS.values()], ids=["plain", *COMPRESSORS])
def test_no_bytes_are_refused_unless_allowed(api, job, wrap):
    assert "allowEmpty" in api.upload(job, wrap(b"")).expect(422).json["detail"]
    assert api.snapshot_ids(job) == []

    api.backup(job, wrap(b""), allowEmpty="true")
    assert api.restore(job) == wrap(b"")


def test_a_request_without_a_body_is_refused(api, job):
    api.post(f"jobs/{job}/snapshots").expect(422)
    assert api.snapshot_ids(job) == []


def test_an_upload_resumed_in_the_middle_is_refused(api, job, tmp_path):
    file = tmp_path / "data"
    file.write_bytes(noise(100 * KB))

    reply = api.curl(f"jobs/{job}/snapshots", "-T", file, "-C", "1000")

    assert "Content-Range" in reply.expect(400).json["detail"]
    assert api.snapshot_ids(job) == []


@pytest.mark.parametrize(
    "body", [b"5\r\nhello\r\nZZ\r\n", *thorough(b"15\r\nhello\r\n3\r\nabc\r\n0\r\n\r\nmore bytes\r\n")]
)
def test_broken_framing_on_a_connection_that_stays_open_leaves_no_snapshot(new_server, job, body):
    server = new_server().start()
    api = Api(server.url)
    head = (
        f"PUT /api/v1/jobs/{job}/snapshots HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {ADMIN_TOKEN}\r\n"
        "Expect: 100-continue\r\nTransfer-Encoding: chunked\r\n\r\n"
    )
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE_SECONDS) as client, awaiting_the_verdict(api):
        client.sendall(head.encode())
        assert client.recv(1000).startswith(b"HTTP/1.1 100")
        client.sendall(body)
    assert api.snapshot_ids(job) == []


@pytest.mark.thorough
def test_stopping_the_server_under_an_upload_leaves_no_snapshot(new_server, job):
    server = new_server(SPRING_LIFECYCLE_TIMEOUTPERSHUTDOWNPHASE="1s").start()
    api = Api(server.url)
    upload = api.start_upload(job).send(noise(3 * MB))
    wait_until(lambda: api.metric("coffer_upload_received_bytes_total") > 2 * MB, "the upload has begun")

    server.stop()
    upload.kill()

    assert Api(server.start().url).snapshot_ids(job) == []


def test_a_dump_that_curl_d_flattened_is_refused(api, job, pg_dump, tmp_path):
    (tmp_path / "dump").write_bytes(pg_dump)
    assert "-T" in api.curl(f"jobs/{job}/snapshots", "-d", f"@{tmp_path}/dump").expect(422).json["detail"]


def test_a_refused_upload_makes_no_job(api, job):
    api.upload(job, b"").expect(422)
    api.curl(f"jobs/{job}").expect(404)


def test_a_client_that_is_still_sending_gets_to_read_its_refusal(api, job, tmp_path):
    (tmp_path / "bad.gz").write_bytes(COMPRESSORS["gzip"](b"x") + noise(30 * MB))
    for _ in range(20):
        api.curl(f"jobs/{job}/snapshots", "-T", tmp_path / "bad.gz", "-H", "Transfer-Encoding: chunked").expect(422)

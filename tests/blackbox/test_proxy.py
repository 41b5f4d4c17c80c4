"""The proxy that the tests of flaky stores rely on does what it says."""

import random
import subprocess

import pytest

from support.processes import CURL
from support.proxy import Proxy
from support.stores import rclone_webdav

DATA = random.Random(1).randbytes(3_000_000)


@pytest.fixture(scope="module")
def webdav():
    with rclone_webdav() as server:
        yield server


@pytest.fixture
def store(webdav):
    return webdav.fresh()


@pytest.fixture
def proxy(store):
    with Proxy(store.port, latency=0.032) as proxy:
        yield proxy


@pytest.fixture
def curl(store, proxy):
    def run(*options, stdin=b""):
        url = store.through(proxy.port).url.replace("webdav:", "http:") + "/file"
        command = [*CURL, "--max-time", "60", "--user", f"{store.user}:{store.secret}", *options, url]
        return subprocess.run(command, input=stdin, capture_output=True)

    return run


@pytest.mark.parametrize("upload", [("-T", "-"), ("-X", "PUT", "--data-binary", "@-")], ids=["chunked", "with length"])
def test_requests_pass_whole_and_are_counted(proxy, curl, upload):
    curl(*upload, stdin=DATA)

    assert curl().stdout == DATA
    assert [request.method for request in proxy.requests] == ["PUT", "GET"]
    assert min(proxy.sent_bytes, proxy.received_bytes) > len(DATA)


def test_each_fault_does_its_harm(store, proxy, curl):
    proxy.failing = 1

    proxy.faults = ("503",)
    assert b"Retry-After: 1" in curl("--include", "-T", "-", stdin=DATA).stdout
    proxy.faults = ("cut reply",)
    assert curl("-T", "-", stdin=DATA).returncode != 0
    assert (store.folder / "file").read_bytes() == DATA
    cut = curl()
    assert cut.returncode != 0
    assert len(cut.stdout) < len(DATA)
    proxy.faults = ("cut request",)
    sent_before = proxy.sent_bytes
    assert curl("-X", "PUT", "--data-binary", "@-", stdin=DATA).returncode != 0
    assert len(DATA) // 2 < proxy.sent_bytes - sent_before < len(DATA)


def test_an_outage_begins_and_ends(proxy, curl):
    proxy.down_after(1_000_000)

    assert curl("-T", "-", stdin=DATA).returncode != 0
    assert curl().returncode != 0
    proxy.up()
    assert curl("--fail", "-T", "-", stdin=DATA).returncode == 0

"""What the server serves beside the API."""

import gzip
import re
from urllib.parse import urljoin

import pytest

from support.contract import SPEC_FILE


def test_the_spec_is_served_as_it_is_in_the_sources(api):
    assert api.using(None).curl("/openapi.yaml").expect(200).body == SPEC_FILE.read_bytes()


@pytest.mark.parametrize("page", ["/", "/docs"])
def test_a_page_and_all_that_it_loads_come_from_the_server_without_a_token(api, page):
    visitor = api.using(None)
    reply = visitor.curl(page).expect(200)
    assets = re.findall(r'<(?:script|link)[^>]* (?:src|href)="(?!data:)([^"]+)"', reply.body.decode())

    assert reply.headers["content-type"].startswith("text/html")
    assert assets
    for asset in assets:
        path = urljoin(page, asset)
        assert re.match("/[^/]", path), f"{asset} would not load offline"
        assert "html" not in visitor.curl(path).expect(200).headers["content-type"]


def test_an_unknown_route_or_method_gets_a_problem(api):
    api.curl("no-such-route").expect(404)
    assert api.delete("jobs").status in (404, 405)


@pytest.mark.parametrize("path", ["/", "/start", "/new-job", "/search", "/tasks/1", "/jobs/a/files", "/audit"])
def test_the_console_comes_with_a_strict_policy_and_a_fresh_nonce(api, path):
    def nonce():
        reply = api.using(None).curl(path).expect(200)
        policy = reply.headers["content-security-policy"]
        (value,) = set(re.findall(r'nonce="([^"]+)"', reply.body.decode()))
        assert policy.startswith(f"default-src 'none'; script-src 'self'; style-src 'self' 'nonce-{value}';")
        assert "unsafe" not in policy
        assert "no-store" in reply.headers["cache-control"]
        return value

    assert nonce() != nonce()


def test_assets_are_compressed_and_stored_files_are_not(api, job):
    accept = ("-H", "Accept-Encoding: gzip")
    script = re.findall(r'src="(/assets/[^"]+\.js)"', api.curl("/").body.decode())[0]
    content = api.curl(script).expect(200).body
    api.backup(job, content, name="script.js")

    assert gzip.decompress(api.curl(script, *accept).body) == content
    assert api.download(job, *accept).expect(200).body == content

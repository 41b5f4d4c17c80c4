"""Headers, ranges and conditions."""

import pytest

from support.samples import MB, digest_field, noise

SIZE = 3 * MB


@pytest.fixture(scope="module")
def data():
    return noise(SIZE)


@pytest.fixture(autouse=True)
def receipt(api, job, data):
    return api.backup(job, data, name="shop.sql")


def test_the_headers_describe_the_file(api, job, data, receipt):
    headers = api.download(job).expect(200).headers

    assert headers["content-length"] == str(SIZE)
    assert headers["repr-digest"] == digest_field(data)
    assert headers["coffer-snapshot"] == receipt["id"]
    assert headers["accept-ranges"] == "bytes"
    assert headers["etag"].startswith('"')
    assert headers["content-disposition"].startswith("attachment")
    assert "shop.sql" in headers["content-disposition"]
    assert headers["content-security-policy"].startswith("sandbox allow-downloads;")


def test_head_gives_the_same_headers(api, job):
    get, head = api.download(job).headers, api.download(job, "--head").expect(200).headers
    for name in ("content-length", "etag", "repr-digest", "coffer-snapshot"):
        assert head[name] == get[name]


@pytest.mark.parametrize(
    ("asked", "first", "last"),
    [
        ("0-0", 0, 0),
        ("1000000-2200000", 1_000_000, 2_200_000),
        ("2999000-", 2_999_000, SIZE - 1),
        ("-100", SIZE - 100, SIZE - 1),
        ("-9000000", 0, SIZE - 1),
        ("2999999-9000000", SIZE - 1, SIZE - 1),
    ],
)
def test_a_range_is_served(api, job, data, asked, first, last):
    reply = api.download(job, "--range", asked).expect(206)

    assert reply.headers["content-range"] == f"bytes {first}-{last}/{SIZE}"
    assert reply.headers["repr-digest"] == digest_field(data)
    assert reply.body == data[first : last + 1]


def test_a_range_past_the_end_is_unsatisfiable(api, job):
    assert api.download(job, "--range", f"{SIZE}-").expect(416).headers["content-range"] == f"bytes */{SIZE}"


@pytest.mark.parametrize("header", ["Range: bytes=0-9,20-29", "Range: lines=1-2"])
def test_other_ranges_get_the_whole_file(api, job, data, header):
    assert api.download(job, "-H", header).expect(200).body == data


def test_if_range_never_splices_two_snapshots(api, job, data):
    resume = ("--range", "1000-", "-H", f"If-Range: {api.download(job).headers['etag']}")
    assert api.download(job, *resume).expect(206).body == data[1000:]

    newer = noise(SIZE)
    api.backup(job, newer, name="shop.sql")
    assert api.download(job, *resume).expect(200).body == newer


def test_if_none_match_holds_until_the_content_changes(api, job):
    condition = ("-H", f"If-None-Match: {api.download(job).headers['etag']}")
    assert api.download(job, *condition).expect(304).body == b""

    api.backup(job, b"newer", name="shop.sql")
    assert api.download(job, *condition).expect(200).body == b"newer"


def test_curl_resumes_a_download(api, job, data):
    assert data[:MB] + api.download(job, "-C", str(MB)).expect(206).body == data


def test_nothing_is_compressed_or_refused_for_what_the_client_accepts(api, job, data):
    assert api.download(job, "-H", "Accept-Encoding: gzip", "-H", "Accept: text/html").expect(200).body == data


def test_a_path_must_be_in_the_snapshot(api, job, data):
    assert api.restore(job, path="shop.sql") == data
    assert "other.sql" in api.download(job, path="other.sql").expect(404).json["detail"]


def test_clients_that_hang_up_do_no_harm(api, job):
    large = noise(30 * MB)
    api.backup(job, large)
    for _ in range(20):
        assert api.download(job, "--max-filesize", "1000").exit_code == 63
    assert api.restore(job) == large

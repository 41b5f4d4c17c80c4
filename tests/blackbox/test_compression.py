"""Compressed bodies: kept as they are, unpacked on request, or compressed only for the way."""

import time

import pytest

from support.samples import COMPRESSORS, KB, digest_field, noise, with_bit_flipped

pytestmark = pytest.mark.parametrize("codec", COMPRESSORS)


@pytest.fixture
def compress(codec):
    return COMPRESSORS[codec]


@pytest.fixture(params=["Content-Encoding", "decompress=true"])
def start_unpacked(request, api, job, codec):
    """Starts an upload that the server must unpack, in each of the two ways to ask for that."""
    if request.param == "Content-Encoding":
        return lambda *options: api.start_upload(job, "-H", f"Content-Encoding: {codec}", *options)
    return lambda *options: api.start_upload(job, *options, decompress="true")


def test_a_compressed_dump_is_kept_exactly_with_a_hint(api, job, compress, pg_dump):
    body = compress(pg_dump)
    assert "decompress=true" in " ".join(api.backup(job, body)["hints"])
    assert api.restore(job) == body


def test_a_dump_whose_compression_broke_off_is_refused(api, job, compress, pg_dump):
    api.upload(job, compress(pg_dump)[:-4]).expect(422)
    assert api.snapshot_ids(job) == []


def test_an_unpacked_dump_deduplicates_with_the_plain_one(api, job, compress, start_unpacked, pg_dump):
    api.backup(job, pg_dump)

    receipt = start_unpacked().send(compress(pg_dump)).finish().expect(201).json

    assert receipt["size"] == len(pg_dump)
    assert receipt["addedBytes"] < 10 * KB
    assert {"compression", "ending"} <= set(receipt["evidence"])
    assert not receipt.get("hints")
    assert api.restore(job) == pg_dump


def test_decompress_drops_the_suffix_of_the_name(api, job, codec, compress):
    name = {"gzip": "shop.sql.gz", "zstd": "shop.sql.zst"}[codec]
    assert api.backup(job, compress(b"data"), name=name, decompress="true")["name"] == "shop.sql"


def test_the_digest_is_that_of_the_body_as_sent(compress, start_unpacked):
    body = compress(b"data")
    start_unpacked("-H", f"Content-Digest: {digest_field(b'data')}").send(body).finish().expect(422)
    start_unpacked("-H", f"Content-Digest: {digest_field(body)}").send(body).finish().expect(201)


def test_two_members_with_a_pause_between_are_both_read(api, job, compress, start_unpacked):
    first, second = noise(300 * KB), noise(300 * KB)
    upload = start_unpacked().send(compress(first))
    time.sleep(0.3)
    upload.send(compress(second)).finish().expect(201)
    assert api.restore(job) == first + second


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda body: body[: len(body) // 2], id="cut in half"),
        pytest.param(lambda body: body[:-1], id="cut by one byte"),
        pytest.param(lambda body: with_bit_flipped(body, len(body) // 2), id="bad checksum"),
        pytest.param(lambda body: body + b"something else", id="trailing bytes"),
        pytest.param(lambda body: body + body[:5], id="second member cut"),
    ],
)
def test_spoilt_compression_is_refused(api, job, compress, start_unpacked, spoil):
    start_unpacked().send(spoil(compress(noise(300 * KB)))).finish().expect(422)
    assert api.snapshot_ids(job) == []


@pytest.mark.parametrize("length", [0, 100 * KB])
def test_an_empty_or_cut_dump_is_refused_when_unpacked(api, job, compress, start_unpacked, pg_dump, length):
    start_unpacked().send(compress(pg_dump[:length])).finish().expect(422)
    assert api.snapshot_ids(job) == []


def test_content_encoding_undoes_one_layer_only(api, job, codec, compress):
    file = compress(b"data")
    api.backup(job, compress(file), "-H", f"Content-Encoding: {codec}")
    assert api.restore(job) == file


def test_a_body_that_lacks_its_content_encoding_is_refused(api, job, codec):
    assert api.upload(job, b"plain text", "-H", f"Content-Encoding: {codec}").status in (400, 422)
    assert api.snapshot_ids(job) == []

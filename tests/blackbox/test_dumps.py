"""Whole dumps are kept and broken ones refused, on the output of the real programs."""

import codecs

import pytest

from support import databases
from support.processes import output_of
from support.samples import COMPRESSORS

# The name of each sample, and the format that Coffer must take it for.
FORMATS = {
    "pg_dump": "postgres",
    "pg_dumpall": "postgres-cluster",
    "pg_dump -Fc": "postgres-custom",
    "pg_dump -Fc -Z0": "postgres-custom",
    "pg_dump -Ft": "postgres-tar",
    "mariadb-dump": "mysql",
    "sqlite3": "sqlite",
}
LAST_WORDS = {
    "pg_dump": b"-- PostgreSQL database dump complete",
    "pg_dumpall": b"-- PostgreSQL database cluster dump complete",
    "mariadb-dump": b"-- Dump completed",
    "sqlite3": b"COMMIT;",
}
WRAPPERS = {"plain": bytes, **COMPRESSORS}
WINDOWS_HABITS = {
    "crlf": lambda dump: dump.replace(b"\n", b"\r\n"),
    "bom": lambda dump: codecs.BOM_UTF8 + dump,
    "bom and crlf": lambda dump: codecs.BOM_UTF8 + dump.replace(b"\n", b"\r\n"),
    # What `>` writes in Windows PowerShell.
    "utf-16": lambda dump: codecs.BOM_UTF16_LE + dump.decode().replace("\n", "\r\n").encode("utf-16-le"),
}

MARIADB_SQL = """
CREATE DATABASE shop; USE shop;
CREATE TABLE orders (id INT PRIMARY KEY, note TEXT) SELECT seq AS id, md5(seq) AS note FROM seq_1_to_20000;
"""
SQLITE_SQL = b"""
CREATE TABLE orders AS SELECT value AS id, hex(randomblob(16)) AS note FROM generate_series(1, 20000);
.dump
"""


@pytest.fixture(scope="module")
def dumps(postgres):
    made = {"pg_dumpall": output_of(*postgres.command("pg_dumpall")), "sqlite3": output_of("sqlite3", stdin=SQLITE_SQL)}
    for line in ("pg_dump", "pg_dump -Fc", "pg_dump -Fc -Z0", "pg_dump -Ft"):
        made[line] = output_of(*postgres.command(*line.split(), "shop"))
    with databases.mariadb() as mariadb:
        mariadb.sql(MARIADB_SQL)
        for line in ("mariadb-dump", "mariadb-dump --compact", "mariadb-dump --skip-comments"):
            made[line] = output_of(*mariadb.command(*line.split(), "shop"))
    return made


def assert_refused(api, job, body, **query):
    assert api.upload(job, body, **query).expect(422).json["code"] == "incomplete-input"
    assert api.snapshot_ids(job) == []


@pytest.mark.parametrize("wrapper", WRAPPERS)
@pytest.mark.parametrize("sample", FORMATS)
def test_a_whole_dump_is_recognised_and_kept_exactly(api, job, dumps, sample, wrapper):
    body = WRAPPERS[wrapper](dumps[sample])

    receipt = api.backup(job, body)

    assert receipt["format"] == FORMATS[sample]
    assert "ending" in receipt["evidence"]
    assert api.restore(job) == body


@pytest.mark.parametrize("wrapper", WRAPPERS)
@pytest.mark.parametrize("share", [0.01, 0.5, 0.97])
@pytest.mark.parametrize("sample", FORMATS)
def test_a_cut_dump_is_refused_even_inside_whole_compression(api, job, dumps, sample, share, wrapper):
    dump = dumps[sample]
    assert_refused(api, job, WRAPPERS[wrapper](dump[: int(len(dump) * share)]))


@pytest.mark.parametrize("sample", LAST_WORDS)
def test_a_dump_that_lacks_only_its_last_words_is_refused(api, job, dumps, sample):
    assert_refused(api, job, dumps[sample].rpartition(LAST_WORDS[sample])[0])


@pytest.mark.parametrize(("sample", "missing"), [("pg_dump -Fc", 1), ("pg_dump -Fc -Z0", 1), ("pg_dump -Ft", 1024)])
def test_an_archive_that_lacks_only_its_last_bytes_is_refused(api, job, dumps, sample, missing):
    assert_refused(api, job, dumps[sample][:-missing])


def test_a_cluster_dump_cut_between_two_databases_is_refused(api, job, dumps):
    first_database, ending, _ = dumps["pg_dumpall"].partition(LAST_WORDS["pg_dump"] + b"\n--\n\n")
    assert_refused(api, job, first_database + ending)


def test_a_dump_cut_after_a_row_that_imitates_the_ending_is_refused(api, job, pg_dump):
    before, imitation, _ = pg_dump.partition(LAST_WORDS["pg_dump"] + rb"\n--\n" + b"\n")
    assert imitation
    assert_refused(api, job, before + imitation)


def test_a_sqlite_dump_that_rolls_back_is_refused(api, job, dumps):
    assert_refused(api, job, dumps["sqlite3"].removesuffix(b"COMMIT;\n") + b"ROLLBACK; -- due to errors\n")


@pytest.mark.parametrize("sample", ["mariadb-dump --compact", "mariadb-dump --skip-comments"])
def test_a_dump_that_never_has_an_ending_is_kept_without_that_evidence(api, job, dumps, sample):
    assert "ending" not in api.backup(job, dumps[sample])["evidence"]


@pytest.mark.parametrize("habit", WINDOWS_HABITS)
@pytest.mark.parametrize("sample", LAST_WORDS)
def test_a_whole_dump_that_went_through_windows_is_kept(api, job, dumps, sample, habit):
    body = WINDOWS_HABITS[habit](dumps[sample])
    api.backup(job, body)
    assert api.restore(job) == body


@pytest.mark.parametrize("habit", ["crlf", "bom", "bom and crlf"])
@pytest.mark.parametrize("sample", LAST_WORDS)
def test_a_cut_dump_that_went_through_windows_is_refused(api, job, dumps, sample, habit):
    body = WINDOWS_HABITS[habit](dumps[sample])
    assert_refused(api, job, body[: len(body) // 2])


@pytest.mark.parametrize(
    ("expect", "right", "wrong"),
    [
        ("postgres", "pg_dump", "mariadb-dump"),
        ("postgres", "pg_dumpall", "sqlite3"),
        ("postgres", "pg_dump -Fc", "sqlite3"),
        ("mysql", "mariadb-dump", "pg_dump"),
        ("mariadb", "mariadb-dump", "sqlite3"),
        ("sqlite", "sqlite3", "pg_dump"),
        ("tar", "pg_dump -Ft", "pg_dump"),
    ],
)
def test_expect_demands_that_format(api, job, dumps, expect, right, wrong):
    api.upload(job, dumps[wrong], expect=expect).expect(422)
    receipt = api.backup(job, dumps[right], expect=expect)
    assert api.snapshot_ids(job) == [receipt["id"]]


def test_expect_none_keeps_a_cut_dump(api, job, pg_dump):
    receipt = api.backup(job, pg_dump[:100_000], expect="none")
    assert "ending" not in receipt["evidence"]
    assert api.restore(job) == pg_dump[:100_000]


def test_a_job_can_expect_a_format_and_a_request_can_override_it(api, job):
    api.put(f"jobs/{job}", {"expect": "postgres"}).expect(201)
    api.upload(job, b"pg_dump: error: connection to server failed\n").expect(422)
    api.upload(job, b"a note\n", expect="none").expect(201)


def test_only_a_compressed_custom_dump_gets_the_hint_to_use_z0(api, job, dumps):
    assert "-Z0" in " ".join(api.backup(job, dumps["pg_dump -Fc"])["hints"])
    assert not api.backup(job, dumps["pg_dump -Fc -Z0"]).get("hints")

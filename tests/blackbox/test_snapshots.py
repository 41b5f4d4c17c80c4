"""Listing, the trash, and purging."""

import pytest

from support.samples import unique_word


@pytest.fixture
def ids(api, job):
    """Three snapshots, newest first, that hold "2", "1" and "0"."""
    return [api.backup(job, b"%d" % number)["id"] for number in range(3)][::-1]


def test_snapshots_are_listed_newest_first_in_pages(api, job, ids):
    pages = api.pages(f"jobs/{job}/snapshots", limit=2)
    assert [[item["id"] for item in page] for page in pages] == [ids[:2], ids[2:]]
    assert [api.restore(job, snapshot) for snapshot in ids] == [b"2", b"1", b"0"]


def test_a_full_last_page_has_no_next(api, job, ids):
    assert "next" not in api.get(f"jobs/{job}/snapshots", limit=len(ids))


def test_a_cursor_survives_changes_to_the_list(api, job, ids):
    cursor = api.get(f"jobs/{job}/snapshots", limit=1)["next"]
    api.backup(job, b"newer")
    api.delete(f"jobs/{job}/snapshots/{ids[0]}", purge="true").expect(204)
    assert api.snapshot_ids(job, cursor=cursor) == ids[1:]


@pytest.mark.usefixtures("ids")
@pytest.mark.parametrize(
    "query", [{"limit": 0}, {"limit": 1001}, {"limit": "ten"}, {"cursor": "?!"}, {"page": 2}], ids=str
)
def test_a_bad_list_parameter_is_named_and_refused(api, job, query):
    assert next(iter(query)) in api.curl(f"jobs/{job}/snapshots", **query).expect(400).json["detail"]


def test_a_snapshot_is_found_only_under_its_own_job(api, job, ids):
    other = unique_word()
    api.backup(other, b"other")

    api.curl(f"jobs/{other}/snapshots/{ids[0]}").expect(404)
    api.download(other, snapshot=ids[0]).expect(404)
    api.delete(f"jobs/{other}/snapshots/{ids[0]}").expect(404)
    assert api.snapshot_ids(job) == ids


def test_a_deleted_snapshot_goes_to_the_trash(api, job, ids):
    api.delete(f"jobs/{job}/snapshots/{ids[0]}").expect(204)

    assert api.snapshot_ids(job) == ids[1:]
    assert api.restore(job) == b"1"
    [trashed] = api.get(f"jobs/{job}/snapshots", trashed="true")["items"]
    assert trashed["id"] == ids[0]
    assert "trashedAt" in trashed


def test_an_undeleted_snapshot_is_back_in_its_place(api, job, ids):
    route = f"jobs/{job}/snapshots/{ids[1]}"
    before = api.get(route)
    api.delete(route).expect(204)

    assert api.post(f"{route}/undelete").expect(200).json == before
    assert api.snapshot_ids(job) == ids
    assert api.snapshot_ids(job, trashed="true") == []
    assert api.restore(job, ids[1]) == b"1"


@pytest.mark.parametrize("from_the_trash", [False, True])
def test_a_purged_snapshot_is_gone(api, job, ids, from_the_trash):
    route = f"jobs/{job}/snapshots/{ids[0]}"
    if from_the_trash:
        api.delete(route).expect(204)

    api.delete(route, purge="true").expect(204)

    api.curl(route).expect(404)
    api.post(f"{route}/undelete").expect(404)
    assert api.snapshot_ids(job, trashed="true") == []
    assert api.snapshot_ids(job) == ids[1:]


def test_purging_a_snapshot_spares_its_twin(api, job, pg_dump):
    first = api.backup(job, pg_dump)
    api.backup(job, pg_dump)
    api.delete(f"jobs/{job}/snapshots/{first['id']}", purge="true").expect(204)
    assert api.restore(job) == pg_dump


def test_latest_cannot_be_deleted(api, job, ids):
    api.delete(f"jobs/{job}/snapshots/latest").expect(400)
    assert api.snapshot_ids(job) == ids

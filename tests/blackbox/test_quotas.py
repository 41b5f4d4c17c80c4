"""Quotas: a backup that would exceed one is refused, by whichever route it comes."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

MIB = 1 << 20


@pytest.mark.parametrize("fill", [b"\0", b"x"], ids=["zeros", "data"])
def test_a_snapshot_may_be_as_large_as_its_quota_and_no_larger(api, job, fill):
    api.put(f"jobs/{job}", {"quota": {"maxSnapshotBytes": MIB}}).expect(201)
    fitting = api.backup(job, fill * MIB)

    refusal = api.upload(job, fill * (MIB + 1)).expect(413).json

    assert "quota.maxSnapshotBytes" in refusal["detail"]
    assert api.snapshot_ids(job) == [fitting["id"]]


def test_a_stream_that_never_ends_is_stopped(api, job):
    api.put(f"jobs/{job}", {"quota": {"maxBytes": MIB}}).expect(201)
    api.curl(f"jobs/{job}/snapshots", "-T", "/dev/urandom", "-H", "Transfer-Encoding: chunked").expect(413)


def test_deleting_a_snapshot_makes_room(api, job):
    api.put(f"jobs/{job}", {"quota": {"maxBytes": 100}}).expect(201)
    first = api.backup(job, b"a" * 60)
    api.upload(job, b"b" * 41).expect(413)

    api.delete(f"jobs/{job}/snapshots/{first['id']}").expect(204)

    api.backup(job, b"b" * 100)


def test_uploads_at_one_time_cannot_share_the_last_place(api, job):
    api.put(f"jobs/{job}", {"quota": {"maxSnapshots": 2}}).expect(201)
    with ThreadPoolExecutor() as pool:
        statuses = list(pool.map(lambda _: api.upload(job, os.urandom(MIB)).status, range(5)))
    assert sorted(statuses) == [201, 201, 413, 413, 413]


def test_a_default_quota_counts_for_a_job_that_does_not_exist_yet(api, job):
    api.put(f"job-defaults/{job}*", {"quota": {"maxSnapshotBytes": 3}}).expect(200)
    api.upload(job, b"four").expect(413)


def test_the_admin_of_one_job_cannot_lift_its_quota(api, job):
    api.put(f"jobs/{job}", {"quota": {"maxSnapshots": 1}}).expect(201)
    owner = api.with_scope("admin", jobs=[job])

    owner.patch(f"jobs/{job}", {"quota": None}).expect(403)
    owner.delete(f"jobs/{job}").expect(403)
    owner.patch(f"jobs/{job}", {"description": "mine"}).expect(200)

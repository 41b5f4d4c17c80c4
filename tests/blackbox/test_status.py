"""The status, and the stream of events."""

from contextlib import ExitStack

import pytest

from support.events import Events
from support.processes import wait_until
from support.samples import MB, noise


def codes(api, job):
    return [finding["code"] for finding in api.get(f"status/jobs/{job}")["findings"]]


def test_a_job_is_well_after_a_backup(api, job):
    receipt = api.backup(job, b"data")

    status = api.get(f"status/jobs/{job}")

    assert (status["ok"], status["findings"], status["lastResult"], status["size"]) == (True, [], "succeeded", 4)
    assert status["lastSuccessAt"] == status["lastRunAt"] == receipt["time"]
    assert "deadline" not in status


def test_a_refused_upload_is_a_failure_until_the_next_good_one(api, job):
    api.backup(job, b"data")
    api.upload(job, b"").expect(422)

    status = api.with_scope("monitor", jobs=[job]).get("status")
    assert (status["ok"], status["summary"]) == (False, "Something is wrong: 1 error.")
    assert [(finding["job"], finding["code"]) for finding in status["findings"]] == [(job, "failed")]

    api.backup(job, b"data")
    assert codes(api, job) == []


def test_a_backup_that_never_came_is_overdue_until_the_job_is_paused(api, job):
    api.put(f"jobs/{job}", {"expectEvery": "PT1S"}).expect(201)
    wait_until(lambda: codes(api, job) == ["overdue"], "the job is overdue")

    api.patch(f"jobs/{job}", {"paused": True}).expect(200)
    assert codes(api, job) == []


def test_a_fall_in_size_is_flagged_until_the_small_snapshots_are_deleted(api, job):
    api.backup(job, noise(MB))
    small = [api.backup(job, b"an empty database")["id"] for _ in range(2)]
    assert codes(api, job) == ["shrunk"]
    assert api.metric("coffer_job_shrunk", backup_job=job) == 1

    for snapshot in small:
        api.delete(f"jobs/{job}/snapshots/{snapshot}").expect(204)
    assert codes(api, job) == []


def test_a_channel_that_does_not_exist_is_a_finding(api, job):
    api.put(f"jobs/{job}", {"notifications": {"channels": ["pagr"]}}).expect(201)

    (finding,) = api.get(f"status/jobs/{job}")["findings"]

    assert finding["code"] == "unknown-channel"
    assert "pagr" in finding["detail"]


def test_a_token_sees_only_its_own_jobs(api, job):
    own = [f"{job}-{letter}" for letter in "abc"]
    for name in [*own, job]:
        api.backup(name, b"data")
    api.upload(job, b"").expect(422)
    limited = api.with_scope("monitor", jobs=[f"{job}-*"])

    status = limited.get("status")
    assert (status["ok"], status["summary"], status["findingCount"]) == (True, "All is well with 3 jobs.", 0)
    assert [[item["job"] for item in page] for page in limited.pages("status/jobs", limit=2)] == [own[:2], own[2:]]
    limited.curl(f"status/jobs/{job}").expect(403)
    limited.curl("status/jobs/no-such-job").expect(403)
    limited.curl("events", job=job).expect(403)
    limited.curl(f"status/jobs/{job}-z").expect(404)


@pytest.mark.parametrize("route", ["status", "status/jobs", "status/jobs/any", "events"])
def test_an_append_token_sees_nothing(api, route):
    api.with_scope("append").curl(route).expect(403)


def test_events_follow_an_upload_while_it_runs(api, job):
    with Events(api, f"?job={job}") as events:
        assert events.reply.headers["Content-Type"].startswith("text/event-stream")
        assert events.reply.headers["X-Accel-Buffering"] == "no"
        upload = api.start_upload(job).send(noise(4 * MB))

        running = events.until("backup", lambda backup: backup["bytes"] > MB)
        with Events(api, f"?job={job}") as latecomer:
            assert latecomer.until("backup")["id"] == running["id"]
        upload.finish().expect(201)

        ended = events.until("backup", lambda backup: backup["ended"])
        assert (running["ended"], ended["id"], ended["bytes"]) == (False, running["id"], 4 * MB)


def test_events_tell_of_the_own_jobs_only_and_of_a_deadline_that_passes(api, job):
    with Events(api.with_scope("monitor", jobs=[job])) as events:
        api.backup(f"{job}-other", b"data")
        api.put(f"jobs/{job}", {"expectEvery": "PT1S"}).expect(201)

        assert events.until("job", lambda status: not status["ok"]) == api.get(f"status/jobs/{job}")
        assert {data["job"] for _, data in events.seen} == {job}


def test_events_tell_of_a_task_however_short(api, job):
    api.backup(job, b"data")
    with Events(api, f"?job={job}") as events:
        task = api.post("tasks", {"type": "drill", "job": job}).expect(202).json["id"]

        assert events.until("task", lambda task: "finishedAt" in task) == api.get(f"tasks/{task}")
    assert api.metric("coffer_job_last_drill_ok", backup_job=job) == 1


def test_one_token_cannot_take_all_the_streams(api, job):
    greedy = api.with_scope("monitor", jobs=[job])
    with ExitStack() as streams:
        statuses = [streams.enter_context(Events(greedy)).reply.status for _ in range(65)]

        assert statuses == [200] * 64 + [503]
        assert streams.enter_context(Events(api)).reply.status == 200


def test_jobs_are_found_by_a_part_of_their_name_and_tell_of_their_days(api, job):
    for name in (f"A-{job}", f"b-{job}"):
        api.backup(name, b"data")

    pages = api.pages("status/jobs", name=job.upper(), days=3, timeZone="Asia/Tokyo", limit=1)

    assert [(item["job"], len(item["days"])) for (item,) in pages] == [(f"A-{job}", 3), (f"b-{job}", 3)]
    assert sum(day["snapshots"] for day in pages[0][0]["days"]) == 1
    assert "days" not in api.get(f"status/jobs/A-{job}")


@pytest.mark.parametrize("query", [{"days": 0}, {"days": 63}, {"days": 1, "timeZone": "Mars/Olympus"}])
def test_bad_days_are_refused(api, query):
    api.curl("status/jobs", **query).expect(400)


def test_the_room_and_growth_of_the_repository_need_all_jobs(api, job):
    assert api.get("repository")["freeBytes"] > 0
    api.with_scope("monitor").curl("repository/growth").expect(200)
    api.with_scope("monitor", jobs=[job]).curl("repository/growth").expect(403)

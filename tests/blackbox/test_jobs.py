"""Jobs and their settings."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest


def test_the_first_upload_makes_the_job(api, job):
    api.curl(f"jobs/{job}").expect(404)
    api.curl(f"jobs/{job}/snapshots").expect(404)

    receipt = api.backup(job, b"data")

    made = api.get(f"jobs/{job}")
    assert (made["name"], made["effective"]["deltas"], made["latest"]["id"]) == (job, True, receipt["id"])


def test_a_job_can_be_made_without_a_snapshot(api, job):
    assert "latest" not in api.put(f"jobs/{job}", {}).expect(201).json
    assert api.get(f"jobs/{job}/snapshots") == {"items": []}
    api.download(job).expect(404)


def test_put_replaces_the_settings_and_keeps_the_job(api, job):
    made = api.put(f"jobs/{job}", {"description": "The shop", "expect": "sqlite", "deltas": False}).expect(201).json
    assert (made["description"], made["expect"], made["deltas"]) == ("The shop", "sqlite", False)

    replaced = api.put(f"jobs/{job}", {"description": "Closed"}).expect(200).json

    assert replaced["effective"].items() >= {"description": "Closed", "expect": "auto", "deltas": True}.items()
    assert (replaced["id"], replaced["createdAt"]) == (made["id"], made["createdAt"])
    assert api.get(f"jobs/{job}") == replaced


def test_what_get_returns_can_be_put_back(api, job):
    api.backup(job, b"data")
    settings = api.get(f"jobs/{job}")
    assert api.put(f"jobs/{job}", settings).expect(200).json == settings


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("descripton", "typo"),
        ("descripton", None),
        ("expect", "oracle"),
        ("deltas", "perhaps"),
        ("description", "x" * 1001),
        ("description", 7),
        ("schedule", "0 0 2 * * *"),
        ("timeZone", "Berlin"),
        ("expectEvery", "24h"),
        ("timeout", "-PT1H"),
        ("shrinkPercent", 0),
        ("retry.retries", 11),
        ("retry.tries", 1),
        ("quota.maxBytes", "1GB"),
        ("quota.maxSnapshots", 0),
        ("drill.schedule", "weekly"),
        ("source.type", "oracle"),
        ("notifications.events", ["exploded"]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_setting_is_named_and_refused(api, job, field, value):
    outer, _, inner = field.partition(".")
    settings = {outer: {inner: value} if inner else value}
    assert field in api.put(f"jobs/{job}", settings).expect(400).json["detail"]
    api.curl(f"jobs/{job}").expect(404)

    made = api.put(f"jobs/{job}", {}).expect(201).json
    assert field in api.patch(f"jobs/{job}", settings).expect(400).json["detail"]
    assert api.get(f"jobs/{job}") == made


def test_patch_changes_what_it_names_and_removes_what_is_null(api, job):
    api.patch(f"jobs/{job}", {}).expect(404)
    api.put(f"jobs/{job}", {"description": "Shop", "expectEvery": "P1D", "retry": {"retries": 5}}).expect(201)

    patched = api.patch(f"jobs/{job}", {"expectEvery": None, "retry": {"backoff": "PT5M"}}).expect(200).json

    assert (patched["description"], patched["retry"]) == ("Shop", {"retries": 5, "backoff": "PT5M"})
    assert "expectEvery" not in patched


def test_of_several_changes_with_one_etag_only_one_is_taken(api, job):
    tag = api.put(f"jobs/{job}", {}).expect(201).headers["etag"]
    api.backup(job, b"a snapshot changes no setting")

    def change(number):
        return api.patch(f"jobs/{job}", {"description": str(number)}, "-H", f"If-Match: {tag}").status

    with ThreadPoolExecutor() as pool:
        statuses = list(pool.map(change, range(4)))

    assert sorted(statuses) == [200, 412, 412, 412]
    assert api.get(f"jobs/{job}")["description"] == str(statuses.index(200))
    api.curl(f"jobs/{job}", "-X", "DELETE", "-H", f"If-Match: {tag}", trashSnapshots="true").expect(412)


def test_a_put_can_demand_that_the_job_is_new_or_that_it_exists(api, job):
    def put(condition):
        return api.curl(f"jobs/{job}", "-X", "PUT", "--json", json.dumps({}), "-H", condition).status

    conditions = ["If-Match: *", "If-None-Match: *", "If-None-Match: *", "If-Match: *"]
    assert [put(condition) for condition in conditions] == [412, 201, 412, 200]


def test_a_job_with_snapshots_is_deleted_only_when_asked_to_trash_them(api, job):
    snapshot = api.backup(job, b"data")["id"]

    assert "trashSnapshots" in api.delete(f"jobs/{job}").expect(409).json["detail"]
    assert api.restore(job) == b"data"

    api.delete(f"jobs/{job}", trashSnapshots="true").expect(204)
    api.curl(f"jobs/{job}").expect(404)
    api.put(f"jobs/{job}", {}).expect(201)
    api.post(f"jobs/{job}/snapshots/{snapshot}/undelete").expect(200)
    assert api.restore(job) == b"data"


def test_an_empty_job_is_deleted(api, job):
    api.put(f"jobs/{job}", {}).expect(201)
    api.with_scope("read").delete(f"jobs/{job}").expect(403)
    api.delete(f"jobs/{job}").expect(204)
    api.delete(f"jobs/{job}").expect(404)


def test_a_job_that_an_upload_makes_has_the_defaults_of_its_pattern(api, job):
    api.put(f"job-defaults/{job}-*", {"expect": "postgres", "expectEvery": "P1D"}).expect(200)

    api.upload(f"{job}-a", b"not a dump").expect(422)
    api.backup(f"{job}-a", b"not a dump", expect="none")

    assert api.get(f"jobs/{job}-a")["effective"]["expectEvery"] == "P1D"
    api.delete(f"job-defaults/{job}-*").expect(204)
    assert "expectEvery" not in api.get(f"jobs/{job}-a")["effective"]


def test_a_jobs_own_setting_wins_and_then_the_most_specific_pattern(api, job):
    api.put(f"job-defaults/{job}-db-*", {"grace": "PT2H", "timeout": "PT2H"}).expect(200)
    api.put(f"job-defaults/{job}-*", {"grace": "PT3H", "timeout": "PT3H", "expectEvery": "PT3H"}).expect(200)

    effective = api.put(f"jobs/{job}-db-1", {"grace": "PT10M"}).expect(201).json["effective"]

    assert [effective[field] for field in ("grace", "timeout", "expectEvery")] == ["PT10M", "PT2H", "PT3H"]
    patterns = [item["pattern"] for item in api.get("job-defaults")["items"] if job in item["pattern"]]
    assert patterns == [f"{job}-db-*", f"{job}-*"]


def test_defaults_are_checked_and_need_an_admin_of_all_jobs(api, job):
    api.with_scope("admin", jobs=[f"{job}*"]).put(f"job-defaults/{job}*", {}).expect(403)
    api.put(f"job-defaults/{job}*", {"timeout": "soon"}).expect(400)
    api.put(f"job-defaults/{job}*", {"source": {"type": "directory", "path": "/srv"}}).expect(400)
    api.put(f"job-defaults/{job}+", {}).expect(400)


def test_a_schedule_is_previewed_in_its_zone(api):
    runs = api.get("schedule-preview", schedule="30 4 * * mon", timeZone="Asia/Tokyo", limit=3)["runs"]

    local = [datetime.fromisoformat(run).astimezone(ZoneInfo("Asia/Tokyo")) for run in runs]
    assert [run.strftime("%a %H:%M") for run in local] == ["Mon 04:30"] * 3
    assert "five fields" in api.curl("schedule-preview", schedule="nightly").expect(400).json["detail"]


def test_a_body_that_is_not_json_is_refused(api, job):
    api.curl(f"jobs/{job}", "-X", "PUT", "--json", '{"description": ').expect(400)


def test_an_oversized_body_is_refused(api, job):
    body = b"{}".rjust(256 * 1024 + 1)
    api.start(f"jobs/{job}", "-T", "-", "-H", "Content-Type: application/json").send(body).finish().expect(413)


@pytest.mark.parametrize("name", ["-dash", ".hidden", "a%20space", "gr%C3%B6%C3%9Fe", "a*", "j" * 101])
def test_a_bad_job_name_is_refused(api, name):
    api.upload(name, b"data").expect(400)


def test_jobs_are_listed_by_name_in_pages(api, job):
    for suffix in "cadbe":
        api.put(f"jobs/{job}-{suffix}", {}).expect(201)

    pages = api.with_scope("monitor", jobs=[f"{job}-*"]).pages("jobs", limit=2)

    assert [[item["name"][-1] for item in page] for page in pages] == [["a", "b"], ["c", "d"], ["e"]]


def test_a_job_that_is_deleted_during_an_upload_stays_deleted(api, job):
    api.put(f"jobs/{job}", {"description": "soon gone"}).expect(201)
    staged = api.curl(f"jobs/{job}/uploads", "-X", "POST").expect(201).headers["location"]
    api.start(staged, "-X", "PATCH", "-T", "-").send(b"data").finish().expect(204)
    # More than the buffers on the way hold, so the server has begun to read it.
    running = api.start_upload(job).send(bytes(32 << 20))

    api.delete(f"jobs/{job}").expect(204)

    assert "was deleted" in running.finish().expect(409).json["detail"]
    api.post(f"{staged}/commit").expect(404)
    api.curl(f"jobs/{job}").expect(404)
    api.backup(job, b"a new job")

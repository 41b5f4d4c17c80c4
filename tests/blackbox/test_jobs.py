"""Jobs and their settings."""

import pytest


def test_the_first_upload_makes_the_job(api, job):
    api.curl(f"jobs/{job}").expect(404)
    api.curl(f"jobs/{job}/snapshots").expect(404)

    receipt = api.backup(job, b"data")

    made = api.get(f"jobs/{job}")
    assert (made["name"], made["deltas"], made["latest"]["id"]) == (job, True, receipt["id"])


def test_a_job_can_be_made_without_a_snapshot(api, job):
    assert "latest" not in api.put(f"jobs/{job}", {}).expect(201).json
    assert api.get(f"jobs/{job}/snapshots") == {"items": []}
    api.download(job).expect(404)


def test_put_replaces_the_settings_and_keeps_the_job(api, job):
    made = api.put(f"jobs/{job}", {"description": "The shop", "expect": "sqlite", "deltas": False}).expect(201).json
    assert (made["description"], made["expect"], made["deltas"]) == ("The shop", "sqlite", False)

    replaced = api.put(f"jobs/{job}", {"description": "Closed"}).expect(200).json

    assert (replaced["description"], replaced.get("expect", "auto"), replaced["deltas"]) == ("Closed", "auto", True)
    assert (replaced["id"], replaced["createdAt"]) == (made["id"], made["createdAt"])
    assert api.get(f"jobs/{job}") == replaced


def test_what_get_returns_can_be_put_back(api, job):
    api.backup(job, b"data")
    settings = api.get(f"jobs/{job}")
    assert api.put(f"jobs/{job}", settings).expect(200).json == settings


@pytest.mark.parametrize(
    ("field", "value"),
    [("descripton", "typo"), ("expect", "oracle"), ("deltas", "perhaps"), ("description", "x" * 1001)],
    ids=["unknown field", "unknown value", "wrong type", "too long"],
)
def test_a_bad_setting_is_named_and_refused(api, job, field, value):
    assert field in api.put(f"jobs/{job}", {field: value}).expect(400).json["detail"]
    api.curl(f"jobs/{job}").expect(404)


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

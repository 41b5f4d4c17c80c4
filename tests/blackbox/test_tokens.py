"""Who may do what."""

from datetime import UTC, datetime, timedelta

import pytest

from support.processes import wait_until
from support.samples import MB, noise, unique_word

SCOPES = ["append", "monitor", "read", "admin"]
WATCHERS = {"monitor", "read", "admin"}

# Each request on one job, with the scopes that allow it.
JOB_REQUESTS = {
    "upload": ({"append", "admin"}, lambda api, job, _: api.upload(job, b"more")),
    "get job": (WATCHERS, lambda api, job, _: api.curl(f"jobs/{job}")),
    "list": (WATCHERS, lambda api, job, _: api.curl(f"jobs/{job}/snapshots")),
    "get snapshot": (WATCHERS, lambda api, job, id_: api.curl(f"jobs/{job}/snapshots/{id_}")),
    "download": ({"read", "admin"}, lambda api, job, _: api.download(job)),
    "head": ({"read", "admin"}, lambda api, job, _: api.download(job, "--head")),
    "put job": ({"admin"}, lambda api, job, _: api.put(f"jobs/{job}", {})),
    "delete": ({"admin"}, lambda api, job, id_: api.delete(f"jobs/{job}/snapshots/{id_}")),
    "undelete": ({"admin"}, lambda api, job, id_: api.post(f"jobs/{job}/snapshots/{id_}/undelete")),
    "purge": ({"admin"}, lambda api, job, id_: api.delete(f"jobs/{job}/snapshots/{id_}", purge="true")),
}


def outcomes(caller, job, snapshot):
    statuses = {name: send(caller, job, snapshot).status for name, (_, send) in JOB_REQUESTS.items()}
    return {name: "done" if 200 <= status < 300 else status for name, status in statuses.items()}


def listed(api, token):
    [item] = [item for page in api.pages("tokens") for item in page if item["id"] == token["id"]]
    return item


@pytest.mark.parametrize("scope", SCOPES)
def test_a_scope_allows_its_requests_and_no_others(api, job, scope):
    snapshot = api.backup(job, b"data")["id"]
    expected = {name: "done" if scope in scopes else 403 for name, (scopes, _) in JOB_REQUESTS.items()}
    assert outcomes(api.with_scope(scope, jobs=[job]), job, snapshot) == expected


@pytest.mark.parametrize("scope", SCOPES)
def test_a_token_can_do_nothing_with_another_job_nor_tell_whether_it_exists(api, job, scope):
    snapshot = api.backup(job, b"data")["id"]
    stranger = api.with_scope(scope, jobs=["elsewhere"])

    assert set(outcomes(stranger, job, snapshot).values()) == {403}
    assert set(outcomes(stranger, unique_word(), snapshot).values()) == {403}
    assert api.snapshot_ids(job) == [snapshot]


@pytest.mark.parametrize("token", [None, "not-a-token-at-all"])
def test_nothing_works_without_a_valid_token(api, job, token):
    snapshot = api.backup(job, b"data")["id"]
    assert set(outcomes(api.using(token), job, snapshot).values()) == {401}
    assert api.using(token).curl("jobs").expect(401).headers["www-authenticate"].startswith("Bearer")


def test_a_forbidden_upload_is_refused_before_its_body_is_sent(api, job):
    assert api.with_scope("read").upload(job, noise(MB)).expect(403).sent_bytes == 0


def test_a_job_pattern_matches_whole_names(api, job):
    caller = api.with_scope("append", jobs=[f"{job}-*", f"{job}.x"])
    names = {f"{job}-": 201, f"{job}-a.b": 201, f"{job}.x": 201, job: 403, f"x{job}-a": 403, f"{job}_x": 403}
    assert {name: caller.upload(name, b"data").status for name in names} == names


@pytest.mark.parametrize(("scope", "jobs"), [("append", ["*"]), ("read", ["*"]), ("admin", ["db-*"])])
def test_only_an_admin_of_all_jobs_manages_tokens(api, scope, jobs):
    token = api.make_token(scope, jobs=jobs)
    caller = api.using(token["token"])

    caller.curl("tokens").expect(403)
    caller.post("tokens", {"name": "more", "scopes": ["admin"]}).expect(403)
    caller.delete(f"tokens/{token['id']}").expect(403)


def test_only_who_may_monitor_all_jobs_sees_added_bytes(api, job):
    receipt = api.with_scope("append", name="nightly").backup(job, noise(MB))
    latest = f"jobs/{job}/snapshots/latest"
    reader = api.with_scope("read", jobs=[job])

    assert receipt["createdBy"] == "nightly"
    assert "addedBytes" not in receipt
    for route in (latest, f"jobs/{job}/snapshots", f"jobs/{job}", "jobs"):
        assert b"addedBytes" not in reader.curl(route).expect(200).body
    assert api.with_scope("monitor").get(latest)["addedBytes"] >= MB


def test_the_secret_is_shown_only_once(api):
    token = api.make_token("read", jobs=["db-*"])
    assert listed(api, token) == {name: value for name, value in token.items() if name != "token"}


def test_the_last_use_is_recorded(api):
    token = api.make_token("read")
    assert "lastUsedAt" not in listed(api, token)
    api.using(token["token"]).get("jobs")
    assert "lastUsedAt" in listed(api, token)


def test_a_revoked_token_stops_working_and_stays_listed(api):
    token = api.make_token("read")
    api.using(token["token"]).get("jobs")

    api.delete(f"tokens/{token['id']}").expect(204)

    api.using(token["token"]).curl("jobs").expect(401)
    assert "revokedAt" in listed(api, token)


def test_a_token_works_until_it_expires(api):
    now = datetime.now(UTC)
    lasting = api.with_scope("read", expiresAt=(now + timedelta(days=1)).isoformat())
    brief = api.with_scope("read", expiresAt=(now + timedelta(seconds=3)).isoformat())

    wait_until(lambda: brief.curl("jobs").status == 401, "the token has expired")
    lasting.curl("jobs").expect(200)


@pytest.mark.parametrize(
    "change",
    [{"name": ""}, {"scopes": []}, {"scopes": ["root"]}, {"jobs": []}, {"job": ["db"]}, {"expiresAt": "soon"}],
    ids=str,
)
def test_a_bad_token_request_is_refused(api, change):
    api.post("tokens", {"name": "ci", "scopes": ["append"]} | change).expect(400)


def test_tokens_are_listed_in_pages(api):
    for scope in SCOPES:
        api.make_token(scope)
    [everything] = api.pages("tokens", limit=1000)
    assert [item["id"] for page in api.pages("tokens", limit=3) for item in page] == [item["id"] for item in everything]


def test_guessing_stops_the_chosen_admin_token_at_that_address_but_no_random_token(api, job):
    there = ("--interface", "127.0.0.41")
    backups = api.with_scope("append")
    failures = api.metric("coffer_sign_in_failures_total", method="token")

    # No proxy is trusted here, so the header does not make the guesser somebody else.
    guesses = [api.using(f"guess-{n}").start("jobs", *there, "-H", f"X-Forwarded-For: 192.0.2.{n}") for n in range(14)]
    assert sorted(guess.finish().status for guess in guesses) == [401] * 10 + [429] * 4

    assert 0 < int(api.curl("jobs", *there).expect(429).headers["retry-after"]) <= 60
    # On 429, curl would try again with the rest of its pipe.
    assert api.upload(job, noise(MB), *there, "-H", "Expect:", "--retry", "1").json["code"] == "too-many-failures"
    assert api.snapshot_ids(job) == []
    backups.backup(job, b"data", *there)
    assert api.metric("coffer_sign_in_failures_total", method="token") == failures + 16


def test_a_client_that_repeats_one_wrong_token_locks_nobody_out(api):
    there = ("--interface", "127.0.0.42")
    assert {api.using("a-stale-token").curl("jobs", *there).status for _ in range(12)} == {401}
    api.curl("jobs", *there).expect(200)

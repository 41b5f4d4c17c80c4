"""The cookie that stands for a token in a browser."""

import pytest

FROM_THE_CONSOLE = ("-H", "X-Requested-With: coffer")


@pytest.fixture
def token(api):
    return api.make_token("admin", name="browser")


@pytest.fixture
def sign_in(api, token):
    return api.using(token["token"]).post("session").expect(200)


@pytest.fixture
def browser(api, sign_in):
    cookie = sign_in.headers["set-cookie"].partition(";")[0]
    return lambda route, *options: api.using(None).curl(route, "--cookie", cookie, *options)


def test_the_cookie_stands_for_the_token_without_holding_it(token, sign_in, browser):
    assert "httponly" in sign_in.headers["set-cookie"].lower()
    assert token["token"] not in sign_in.headers["set-cookie"]
    grant = {"jobs": ["*"], "scopes": ["admin"]}
    assert browser("session").expect(200).json == {"name": "browser", **grant, "grants": [grant]}


def test_a_change_needs_a_header_that_another_site_cannot_add(api, job, browser):
    upload = (f"jobs/{job}/snapshots", "--data-binary", "data")
    assert browser(*upload).status in (401, 403)
    assert api.snapshot_ids(job) == []
    browser(*upload, *FROM_THE_CONSOLE).expect(201)


def test_signing_out_removes_the_cookie(browser):
    assert (
        "max-age=0" in browser("session", "-X", "DELETE", *FROM_THE_CONSOLE).expect(204).headers["set-cookie"].lower()
    )


def test_revoking_the_token_ends_the_session(api, token, browser):
    api.delete(f"tokens/{token['id']}").expect(204)
    browser("session").expect(401)


def test_a_cookie_that_was_altered_is_refused(api, sign_in):
    note, expiry, signature = sign_in.headers["set-cookie"].partition(";")[0].split(".")
    api.using(None).curl("session", "--cookie", f"{note}.{int(expiry) + 1}.{signature}").expect(401)


def test_without_a_provider_there_is_no_other_way_to_sign_in(api):
    assert api.using(None).get("sign-in-methods") == {"providers": []}
    api.using(None).curl("/oauth2/authorization/any").expect(404)

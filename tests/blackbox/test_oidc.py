"""Signing in through a provider, and CI identity tokens."""

import time
from urllib.parse import parse_qsl, urlsplit

import pytest

from support.api import Api
from support.curl import Curl
from support.issuer import CLIENT_ID, CLIENT_SECRET, Issuer, new_key
from support.processes import wait_until
from support.samples import MB, noise
from support.server import Server

pytestmark = pytest.mark.slow

AUDIENCE = "https://coffer.example.com"
OWNERS = {"claims": {"groups": "owners"}, "scopes": ["admin"], "jobs": ["a-*"]}
READERS = {"claims": {"email": "*@example.com"}, "scopes": ["read"], "jobs": ["*"]}
NESTED = {"claims": {"realm_access.roles": "cn=ops,ou=it"}, "scopes": ["monitor"], "jobs": ["*"]}
ADA = {"sub": "1", "email": "ada@example.com", "email_verified": True}
GITHUB = {
    "aud": AUDIENCE,
    "sub": "repo:acme/shop:ref:refs/heads/main",
    "repository": "acme/shop",
    "repository_id": "74",
    "ref": "refs/heads/main",
    "run_id": "900",
}
GITLAB = {
    "aud": [AUDIENCE],
    "sub": "project_path:acme/db/crm:ref_type:branch:ref:main",
    "project_path": "acme/db/crm",
    "project_id": "20",
    "ref_protected": "true",
    "pipeline_id": "574",
}
CI_RULES = [
    {"claims": {"repository_id": 74, "ref": "refs/heads/main"}, "jobs": ["shop-*"]},
    {"claims": {"project_path": "acme/*", "ref_protected": True}, "jobs": ["crm"], "scopes": ["append", "read"]},
]
TUS = ("-H", "Tus-Resumable: 1.0.0")


def provider(issuer, *rules):
    return {"issuer": issuer.url, "client-id": CLIENT_ID, "client-secret": CLIENT_SECRET, "rules": rules}


@pytest.fixture(scope="module")
def issuer():
    with Issuer() as issuer:
        yield issuer


@pytest.fixture(scope="module")
def flaky():
    with Issuer() as issuer:
        issuer.down = True
        yield issuer


@pytest.fixture(scope="module")
def server(tmp_path_factory, issuer, flaky):
    server = Server(tmp_path_factory.mktemp("oidc")).short_lived()
    access = {
        "trusted-proxies": ["127.0.0.1", "10.0.0.0/8"],
        "oidc": {
            "work": provider(issuer, OWNERS, READERS, NESTED) | {"label": "Work account"},
            "flaky": provider(flaky, READERS),
        },
        "ci": {
            name: {"issuer": service.url, "audience": AUDIENCE, "rules": CI_RULES}
            for name, service in {"forge": issuer, "flaky": flaky}.items()
        },
    }
    with server.configured({"public-url": server.url + "/", "access": access}):
        yield server
    assert server.stack_traces() == []
    assert CLIENT_SECRET not in server.output


@pytest.fixture(autouse=True)
def nobody_at_the_provider(issuer):
    issuer.person, issuer.user_info, issuer.id_token_key, issuer.denies = ADA, {}, None, False


class Browser:
    """curl with a cookie jar."""

    def __init__(self, server, jar):
        self.url = server.url
        self.cookies = ("--cookie", jar, "--cookie-jar", jar)

    def visit(self, url):
        return Curl(url, *self.cookies).finish().expect(302)

    def leave(self, name="work", query=""):
        """Goes to the provider, and returns the address that it sends the browser back to."""
        authorize = self.visit(f"{self.url}/oauth2/authorization/{name}{query}").headers["location"]
        return self.visit(authorize).headers["location"]

    def come_back(self, url):
        """Returns the console's page on which the sign-in ends."""
        return self.visit(url).headers["location"].removeprefix(self.url)

    def sign_in(self, name="work", query=""):
        return self.come_back(self.leave(name, query))

    def curl(self, route, *options):
        return Api(self.url, None).curl(route, *self.cookies, "-H", "X-Requested-With: test", *options)


@pytest.fixture
def browser(server, tmp_path):
    return Browser(server, tmp_path / "cookies")


def test_the_providers_are_listed_without_a_token(api):
    first = {"name": "Work account", "url": f"{api.url}/oauth2/authorization/work"}
    assert api.using(None).get("sign-in-methods")["providers"][0] == first


def test_a_person_signs_in_and_lands_where_they_began(api, browser):
    assert browser.sign_in(query="?next=/jobs/db%3Fpath%3Da") == "/jobs/db?path=a"

    grant = {"jobs": ["*"], "scopes": ["read"]}
    assert browser.curl("session").json == {"name": "ada@example.com", **grant, "grants": [grant]}
    entry = api.get("audit", limit=1)["items"][0]
    assert (entry["action"], entry["subject"]) == ("sign-in", "oidc:work:1")
    assert entry["request"] == "GET /login/oauth2/code/work"


@pytest.mark.parametrize("page", ["https://elsewhere.example", "@elsewhere.example", "/api/v1/audit/export", "/%0d%0a"])
def test_a_sign_in_ends_nowhere_but_in_the_console(browser, page):
    assert browser.sign_in(query=f"?next={page}") == "/"


def test_the_request_has_pkce_state_and_nonce_and_a_cookie_that_comes_back_from_another_site(browser):
    reply = browser.visit(f"{browser.url}/oauth2/authorization/work")
    asked = dict(parse_qsl(urlsplit(reply.headers["location"]).query))
    assert (asked["code_challenge_method"], asked["scope"]) == ("S256", "openid email profile")
    assert {"state", "nonce"} <= asked.keys()
    assert "SameSite=Lax" in reply.headers["set-cookie"]
    assert "SESSION" not in reply.headers["set-cookie"]


def test_rules_do_not_widen_one_another(issuer, browser):
    issuer.user_info = {"groups": ["staff", "owners"]}
    browser.sign_in()

    assert browser.curl("session").json["grants"] == [
        {"jobs": rule["jobs"], "scopes": rule["scopes"]} for rule in (OWNERS, READERS)
    ]
    browser.curl("jobs/a-1", "-X", "PUT", "--json", "{}").expect(201)
    browser.curl("jobs/b-1", "-X", "PUT", "--json", "{}").expect(403)
    browser.curl("jobs/b-1").expect(404)
    browser.curl("tokens").expect(403)


def test_a_rule_reaches_into_an_object(issuer, browser):
    issuer.person = {"sub": "2", "realm_access": {"roles": ["cn=ops,ou=it"]}}
    browser.sign_in()
    assert browser.curl("session").json["scopes"] == ["monitor"]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"email_verified": False}, "no-access"),
        ({"email_verified": None}, "no-access"),
        ({"email": "ada@example.com.example"}, "no-access"),
        ({"aud": "another-client"}, "failed"),
        ({"iss": "https://issuer.example"}, "failed"),
        ({"nonce": "another"}, "failed"),
        ({"iat": 1000, "exp": 2000}, "failed"),
    ],
    ids=str,
)
def test_a_wrong_claim_lets_nobody_in(issuer, browser, change, reason):
    issuer.person = ADA | change
    assert browser.sign_in() == f"/?signInError={reason}"
    browser.curl("session").expect(401)


def test_an_id_token_needs_the_providers_key(issuer, browser):
    issuer.id_token_key = new_key()
    assert browser.sign_in() == "/?signInError=failed"


def test_the_provider_may_refuse(issuer, browser):
    issuer.denies = True
    assert browser.sign_in() == "/?signInError=denied"


def test_an_answer_counts_once_and_only_for_the_request_that_this_browser_made(server, browser, tmp_path):
    expired = "/?signInError=expired"
    assert Browser(server, tmp_path / "other").come_back(browser.leave()) == expired
    assert browser.come_back(browser.leave().replace("state=", "state=x")) == expired
    assert browser.come_back(browser.leave().replace("/code/work", "/code/flaky")) == expired
    browser.curl("session").expect(401)

    answer = browser.leave()
    assert [browser.come_back(answer), browser.come_back(answer)] == ["/", expired]


def test_a_provider_that_is_down_stops_only_its_own_callers_until_it_is_back(api, flaky, browser):
    pipeline = api.using(flaky.token(GITHUB))
    assert browser.come_back(f"{api.url}/oauth2/authorization/flaky") == "/?signInError=unreachable"
    assert "retry-after" in pipeline.curl("session").expect(503).headers
    assert pipeline.upload("shop-db", b"data").expect(401).json["code"] == "issuer-unreachable"
    api.get("jobs")

    flaky.down, flaky.person = False, ADA
    wait_until(lambda: pipeline.curl("session").status == 200, "the issuer is asked again")
    assert browser.sign_in("flaky") == "/"


@pytest.mark.thorough
def test_a_read_only_server_with_other_rules_takes_the_cookie_and_still_logs(server, api, issuer, browser, new_server):
    api.backup("a-2", b"data")
    issuer.person = {"sub": "3", "groups": ["owners"]}
    owner = Browser(server, browser.cookies[1].with_name("owner"))
    owner.sign_in()
    issuer.person = ADA | {"groups": ["owners"]}
    browser.sign_in()
    api.put("jobs/a-2", {}).expect(200)

    other = new_server("--read-only", COFFER_STORE_URL=server.repository)
    access = {"oidc": {"work": provider(issuer, READERS)}}
    other.configured({"public-url": "https://coffer.example.com", "access": access}).start()
    owner.url = browser.url = other.url

    owner.curl("session").expect(401)
    assert browser.curl("session").json["scopes"] == ["read"]
    assert browser.curl("jobs/a-2/snapshots/latest/content").expect(200).body == b"data"
    wait_until(lambda: '"actor":"ada@example.com"' in other.output, "the download is in the server's log")
    assert Api(other.url).metric("coffer_audit_backlog_entries") == 1
    assert Api(other.url).get("audit", job="a-2")["items"][0]["request"] == "PUT /api/v1/jobs/a-2"

    # As behind a proxy that ends TLS.
    reply = browser.visit(f"{other.url}/oauth2/authorization/work")
    assert "Secure" in reply.headers["set-cookie"]
    assert "redirect_uri=https://coffer.example.com/login/oauth2/code/work" in reply.headers["location"]


def test_a_pipeline_appends_to_its_jobs_and_does_nothing_else(api, issuer):
    pipeline = api.using(issuer.token(GITHUB))

    assert pipeline.backup("shop-db", b"data")["createdBy"] == "acme/shop"
    pipeline.upload("crm", b"data").expect(403)
    pipeline.download("shop-db").expect(403)
    assert "set-cookie" not in pipeline.post("session").expect(403).headers


def test_a_rule_may_give_a_pipeline_more(api, issuer):
    pipeline = api.using(issuer.token(GITLAB))
    pipeline.backup("crm", b"data")

    assert pipeline.restore("crm") == b"data"
    assert api.get("audit", job="crm")["items"][0]["subject"] == "ci:forge:20:574"


@pytest.mark.parametrize(
    ("claims", "status", "reason"),
    [
        (GITHUB | {"aud": "https://github.com/acme"}, 401, "audience"),
        (GITHUB | {"aud": None}, 401, "audience"),
        (GITHUB | {"iat": 1000, "exp": 2000}, 401, "expired"),
        (GITHUB | {"exp": None}, 401, "no expiry"),
        (GITHUB | {"nbf": 2**32}, 401, "not valid yet"),
        (GITHUB | {"ref": "refs/heads/main2"}, 403, "no rule"),
        (GITHUB | {"repository_id": "741"}, 403, "no rule"),
        (GITLAB | {"project_path": "acme-impostor/crm"}, 403, "no rule"),
        (GITLAB | {"ref_protected": "false"}, 403, "no rule"),
    ],
)
def test_a_wrong_identity_token_is_told_why(api, issuer, claims, status, reason):
    detail = api.using(issuer.token(claims)).curl("session").expect(status).json["detail"]
    assert reason in detail
    assert "shop-*" not in detail


@pytest.mark.parametrize(("key", "algorithm"), [(new_key(), "RS256"), (None, "none"), ("k" * 32, "HS256")])
def test_an_identity_token_needs_the_issuers_key(api, issuer, key, algorithm):
    assert "not signed" in api.using(issuer.token(GITHUB, key, algorithm)).curl("session").expect(401).json["detail"]


@pytest.mark.parametrize("token", ["eyJa.b.c", "eyJa.bnVsbA.c", "eyJa.e30."])
def test_a_malformed_identity_token_is_refused(api, token):
    api.using(token).curl("session").expect(401)


def test_an_issuer_that_is_not_configured_is_never_asked(api):
    with Issuer() as stranger:
        assert stranger.url in api.using(stranger.token(GITHUB)).curl("session").expect(401).json["detail"]
        assert stranger.requests == []


def test_an_upload_outlasts_its_identity_token(api, issuer):
    api.using(issuer.token(GITHUB)).get("session")
    # Clocks may differ by a minute, so this has a few seconds left.
    now = int(time.time())
    pipeline = api.using(issuer.token(GITHUB | {"iat": now - 300, "exp": now - 55}))
    upload = pipeline.start_upload("shop-long").send(noise(MB))

    wait_until(lambda: pipeline.curl("session").status == 401, "the token has expired")
    assert upload.send(b"end").finish().expect(201).json["size"] == MB + 3


def test_a_staged_upload_goes_on_with_a_fresh_token_of_the_same_pipeline(api, issuer):
    def pipeline(run):
        return api.using(issuer.token(GITHUB | {"run_id": run}))

    made = pipeline("1").curl("jobs/shop-staged/uploads", "-X", "POST", *TUS, "-H", "Upload-Length: 4")
    upload = urlsplit(made.expect(201).headers["location"]).path
    part = ("-X", "PATCH", *TUS, "-H", "Upload-Offset: 0", "-H", "Content-Type: application/offset+octet-stream")

    pipeline("2").curl(upload, *part, "--data-binary", "evil").expect(404)
    pipeline("1").curl(upload, *part, "--data-binary", "data").expect(204)
    assert api.restore("shop-staged") == b"data"


@pytest.mark.parametrize(
    ("forwarded", "client"),
    [
        ("198.51.100.1, 192.0.2.7, 10.1.2.3", "192.0.2.7"),
        ("192.0.2.7:5000", "192.0.2.7"),
        ("[2001:db8::1]:5000", "2001:db8:0:0:0:0:0:1"),
        ("192.0.2.7, unknown", "127.0.0.1"),
    ],
)
def test_the_client_is_the_last_address_that_is_no_trusted_proxy(api, job, forwarded, client):
    api.curl(f"jobs/{job}", "-X", "PUT", "--json", "{}", "-H", f"X-Forwarded-For: {forwarded}").expect(201)
    assert api.get("audit", job=job)["items"][0]["address"] == client


@pytest.mark.thorough
def test_a_rule_for_any_repository_stops_the_start_before_the_repository_is_opened(new_server, issuer):
    rules = [*CI_RULES, {"claims": {"ref": "refs/heads/main"}, "jobs": ["db"]}]
    access = {"ci": {"forge": {"issuer": issuer.url, "audience": AUDIENCE, "rules": rules}}}
    server = new_server().configured({"access": access})

    assert "coffer.access.ci.forge.rules[2] would let anybody's repository in" in server.refusal()
    assert not server.repository.exists()

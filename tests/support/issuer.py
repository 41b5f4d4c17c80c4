"""An OpenID Connect provider on loopback, which signs in whoever the test says, and signs CI identity tokens too."""

import base64
import hashlib
import json
import secrets
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa
from jwt.algorithms import RSAAlgorithm

CLIENT_ID = "coffer"
CLIENT_SECRET = "a-client-secret-for-tests-only"


def new_key() -> rsa.RSAPrivateKey:
    return rsa.generate_private_key(public_exponent=65537, key_size=2048)


class Issuer:
    """The next sign-in gets `person` in its ID token and `user_info` at that endpoint. A claim of None is left out."""

    def __init__(self) -> None:
        self.key = new_key()
        self.person: dict[str, Any] = {}
        self.user_info: dict[str, Any] = {}
        self.id_token_key: rsa.RSAPrivateKey | None = None
        self.denies = False
        self.down = False
        self.requests: list[str] = []
        self._codes: dict[str, dict[str, str]] = {}
        issuer = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                status, content = issuer._answer(self)
                body = json.dumps(content).encode()
                self.send_response(status)
                if status == 302:
                    self.send_header("Location", content)
                self.send_header("Content-Type", "application/json")
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

            def do_POST(self) -> None:
                self.do_GET()

            def log_message(self, *_: Any) -> None:
                issuer.requests.append(self.path)

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        # Another site than the server's 127.0.0.1, for a browser.
        self.url = f"http://localhost:{self._server.server_port}"

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()

    def token(self, claims: dict[str, Any], key: Any = None, algorithm: str = "RS256") -> str:
        now = int(time.time())
        claims = {"iss": self.url, "iat": now, "exp": now + 300, "jti": secrets.token_hex(8)} | claims
        present = {name: value for name, value in claims.items() if value is not None}
        return jwt.encode(present, "" if algorithm == "none" else key or self.key, algorithm, {"kid": "only"})

    def _answer(self, request: BaseHTTPRequestHandler) -> tuple[int, Any]:
        target = urlsplit(request.path)
        match None if self.down else target.path:
            case "/.well-known/openid-configuration":
                return 200, self._metadata()
            case "/keys":
                return 200, {"keys": [RSAAlgorithm.to_jwk(self.key.public_key(), as_dict=True) | {"kid": "only"}]}
            case "/authorize":
                return 302, self._authorize(dict(parse_qsl(target.query)))
            case "/token":
                form = request.rfile.read(int(request.headers["Content-Length"])).decode()
                return self._redeem(dict(parse_qsl(form)), request.headers["Authorization"])
            case "/userinfo":
                return 200, {"sub": self.person["sub"]} | self.user_info
        return 503, {}

    def _metadata(self) -> dict[str, Any]:
        return {
            "issuer": self.url,
            "authorization_endpoint": f"{self.url}/authorize",
            "token_endpoint": f"{self.url}/token",
            "userinfo_endpoint": f"{self.url}/userinfo",
            "jwks_uri": f"{self.url}/keys",
            "response_types_supported": ["code"],
            "subject_types_supported": ["public"],
            "id_token_signing_alg_values_supported": ["RS256"],
        }

    def _authorize(self, asked: dict[str, str]) -> str:
        code = secrets.token_hex(8)
        self._codes[code] = asked
        outcome = {"error": "access_denied"} if self.denies else {"code": code}
        return f"{asked['redirect_uri']}?{urlencode(outcome | {'state': asked['state']})}"

    def _redeem(self, form: dict[str, str], authorization: str) -> tuple[int, Any]:
        asked = self._codes.pop(form["code"], {})
        challenge = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest()).rstrip(b"=")
        if (challenge.decode(), form["redirect_uri"]) != (asked.get("code_challenge"), asked.get("redirect_uri")):
            return 400, {"error": "invalid_grant"}
        if authorization != "Basic " + base64.b64encode(f"{CLIENT_ID}:{CLIENT_SECRET}".encode()).decode():
            return 401, {"error": "invalid_client"}
        id_token = self.token({"aud": CLIENT_ID, "nonce": asked["nonce"]} | self.person, self.id_token_key)
        return 200, {"access_token": "opaque", "token_type": "Bearer", "id_token": id_token}

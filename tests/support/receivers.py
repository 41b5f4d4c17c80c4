"""The far ends of notifications, on loopback."""

import base64
import email
import email.policy
import hmac
import json
import ssl
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import pkcs12

from support.processes import free_port, wait_until

# What both receivers say when they refuse. Coffer must not pass it on.
PRIVATE_REPLY = "for-the-receiver-only"
MAIL_LOGIN = ("coffer", "a mail password")


@dataclass(frozen=True)
class Request:
    path: str
    headers: dict[str, str]
    body: bytes
    status: int

    @property
    def json(self) -> Any:
        return json.loads(self.body)

    def is_signed_with(self, key: bytes) -> bool:
        """As a receiver of Standard Webhooks checks it."""
        signed = f"{self.headers['webhook-id']}.{self.headers['webhook-timestamp']}.".encode() + self.body
        expected = "v1," + base64.b64encode(hmac.digest(key, signed, "sha256")).decode()
        age = datetime.now(UTC).timestamp() - int(self.headers["webhook-timestamp"])
        return expected in self.headers["webhook-signature"].split(" ") and abs(age) < 300


@dataclass
class Hook:
    """Answers each request with `status`. While `answering` is not set, it hangs."""

    url: str = ""
    status: int = 200
    requests: list[Request] = field(default_factory=list)
    answering: threading.Event = field(default_factory=threading.Event)

    def accepted(self, count: int) -> list[Request]:
        """Waits for at least so many."""
        wait_until(lambda: sum(each.status == 200 for each in self.requests) >= count, f"{count} requests are in")
        return [each for each in self.requests if each.status == 200]


@contextmanager
def web_hook() -> Iterator[Hook]:
    hook = Hook()
    hook.answering.set()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers["Content-Length"]))
            request = Request(self.path, {name.lower(): text for name, text in self.headers.items()}, body, hook.status)
            hook.requests.append(request)
            hook.answering.wait()
            self.send_response(request.status, PRIVATE_REPLY)
            self.send_header("Location", "/moved")
            self.end_headers()
            self.wfile.write(PRIVATE_REPLY.encode())

        def log_message(self, *_: Any) -> None:
            """Keeps the tests' output clean."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        hook.url = f"http://127.0.0.1:{server.server_port}/secret-path"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield hook
        finally:
            hook.answering.set()
            server.shutdown()


class Certificate:
    """Self-signed, and for the name localhost only."""

    def __init__(self, folder: Path):
        key = ec.generate_private_key(ec.SECP256R1())
        name = x509.Name.from_rfc4514_string("CN=localhost")
        now = datetime.now(UTC)
        certificate = (
            x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(days=1), now + timedelta(days=1))
            .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
            .sign(key, hashes.SHA256())
        )
        pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
        both, trusted = folder / "localhost.pem", folder / "trusted.p12"
        both.write_bytes(
            certificate.public_bytes(pem) + key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
        )
        trusted.write_bytes(pkcs12.serialize_java_truststore([pkcs12.PKCS12Certificate(certificate, b"test")], plain))
        self.java_option = f"-Djavax.net.ssl.trustStore={trusted}"
        self.context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self.context.load_cert_chain(both)


@dataclass
class Mailbox:
    """Refuses mail for nobody@."""

    port: int
    mails: list[EmailMessage] = field(default_factory=list)

    async def handle_RCPT(self, _server: Any, _session: Any, envelope: Any, address: str, _options: Any) -> str:
        if address.startswith("nobody@"):
            return f"550 {PRIVATE_REPLY}"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, _server: Any, _session: Any, envelope: Any) -> str:
        self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


@contextmanager
def mail_server(security: str, certificate: Certificate) -> Iterator[Mailbox]:
    """With starttls it insists on that, and on MAIL_LOGIN."""

    def authenticate(_server: Any, _session: Any, _envelope: Any, _mechanism: str, given: Any) -> AuthResult:
        return AuthResult(success=(given.login.decode(), given.password.decode()) == MAIL_LOGIN, handled=False)

    options: dict[str, dict[str, Any]] = {
        "none": {},
        "tls": {"ssl_context": certificate.context},
        "starttls": {"tls_context": certificate.context, "require_starttls": True, "auth_required": True},
    }
    mailbox = Mailbox(free_port())
    controller = Controller(
        mailbox, "127.0.0.1", mailbox.port, ready_timeout=60, authenticator=authenticate, **options[security]
    )
    controller.start()
    try:
        yield mailbox
    finally:
        controller.stop()

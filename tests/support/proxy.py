"""A loopback proxy that makes a store far away, flaky or gone: `with Proxy(store.port) as p: store.through(p.port)`."""

import math
import random
import socket
import threading
import time
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from support.wire import Wire, header, length_of

FAULTS = ("500", "503", "cut request", "cut reply")


@dataclass(frozen=True)
class Request:
    method: str
    target: str
    fault: str | None


class Proxy:
    """Adds `latency` seconds to each round trip, the opening of a connection included, and limits no throughput.

    `failing` is the share of requests that meet one of `faults`, and may be changed at any time. Without `http` (for
    SSH) there are no requests to be seen, so it is the chance of a cut for each MiB that passes.
    """

    def __init__(self, target_port: int, latency: float = 0, failing: float = 0, seed: int = 0, http: bool = True):
        self.failing = failing
        self.faults: tuple[str, ...] = FAULTS
        self.retry_after_seconds = 1
        self.requests: list[Request] = []
        self.faults_fired: Counter[str] = Counter()
        self.connections = 0
        self.sent_bytes = 0
        self.received_bytes = 0
        self.is_down = False
        self._down_at: tuple[float, float] | None = None
        self._target = ("127.0.0.1", target_port)
        self._latency = latency
        self._http = http
        self._random = random.Random(seed)
        self._lock = threading.RLock()
        self._wires: set[Wire] = set()
        self._flowing = threading.Event()
        self._flowing.set()
        self._listener = socket.create_server(("127.0.0.1", 0), backlog=512)
        self.port: int = self._listener.getsockname()[1]

    def __enter__(self) -> Self:
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        self.down()
        self._flowing.set()

    def down(self) -> None:
        """Cuts every connection, and each new one until `up`."""
        with self._lock:
            self.is_down, self._down_at = True, None
            for wire in self._wires:
                wire.cut()

    def down_after(self, sent_bytes: float = math.inf, received_bytes: float = math.inf) -> None:
        """Counts from now."""
        self._down_at = (self.sent_bytes + sent_bytes, self.received_bytes + received_bytes)

    def silence(self) -> None:
        """Keeps connections open, and passes nothing until `up`."""
        self._flowing.clear()

    def up(self) -> None:
        self.is_down, self._down_at = False, None
        self._flowing.set()

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                threading.Thread(target=self._serve, args=self._listener.accept()[:1], daemon=True).start()

    def _serve(self, accepted: socket.socket) -> None:
        time.sleep(self._latency)
        try:
            server = Wire(socket.create_connection(self._target), self._latency / 2)
        except OSError:
            accepted.close()
            return
        client = Wire(accepted, self._latency / 2)
        with self._lock:
            self.connections += 1
            self._wires |= {client, server}
            if self.is_down:
                client.cut()
                server.cut()
        reply_is_doomed = threading.Event()
        replies = threading.Thread(target=self._pass_replies, args=(server, client, reply_is_doomed), daemon=True)
        replies.start()
        with suppress(OSError):
            while self._http and self._pass_request(client, server, reply_is_doomed):
                pass
            while not self._http and (data := client.read()):
                self._pass(server, data, sent=True)
        server.end()
        replies.join()
        with self._lock:
            self._wires -= {client, server}
        client.close()
        server.close()

    def _pass_request(self, client: Wire, server: Wire, reply_is_doomed: threading.Event) -> bool:
        """Returns whether the connection lives on."""
        head = client.read_head()
        method, target = head.decode("latin-1").split()[:2]
        fault = self._draw(self.failing, self.faults)
        self.requests.append(Request(method, target, fault))
        if fault in ("500", "503"):
            if header(head, "expect") is None:
                for _ in client.read_body(head):
                    pass
            refusal = f"HTTP/1.1 {fault} Not now\r\nRetry-After: {self.retry_after_seconds}\r\n"
            client.send(f"{refusal}Content-Length: 0\r\nConnection: close\r\n\r\n".encode())
            return False
        if fault == "cut request":
            self._pass_half(server, head, client.read_body(head), sent=True)
            server.end()
            client.cut()
            return False
        if fault == "cut reply":
            reply_is_doomed.set()
        self._pass(server, head, sent=True)
        for data in client.read_body(head):
            self._pass(server, data, sent=True)
        return True

    def _pass_replies(self, server: Wire, client: Wire, is_doomed: threading.Event) -> None:
        with suppress(OSError):
            while data := server.read():
                if is_doomed.is_set() and not data.startswith(b"HTTP/1.1 100"):
                    head, gap, body = data.partition(b"\r\n\r\n")
                    # A reply with no body to cut is lost whole, though the request took effect.
                    if body:
                        self._pass_half(client, head + gap, [body[:-8]], sent=False)
                    break
                self._pass(client, data, sent=False)
        client.end()
        server.cut()

    def _pass_half(self, sink: Wire, head: bytes, body: Iterable[bytes], sent: bool) -> None:
        """Of a request with no body, nothing."""
        left = length_of(head) // 2 or 1
        if sent and length_of(head) == 0 and header(head, "transfer-encoding") is None:
            return
        self._pass(sink, head, sent)
        for data in body:
            self._pass(sink, data[:left], sent)
            if (left := left - len(data)) <= 0:
                return

    def _pass(self, sink: Wire, data: bytes, sent: bool) -> None:
        self._flowing.wait()
        with self._lock:
            self.sent_bytes += len(data) if sent else 0
            self.received_bytes += 0 if sent else len(data)
            if self._down_at and (self.sent_bytes > self._down_at[0] or self.received_bytes > self._down_at[1]):
                self.down()
        if not self._http and self._draw(self.failing * len(data) / (1 << 20), ("cut",)):
            sink.cut()
        sink.send(data)

    def _draw(self, chance: float, faults: tuple[str, ...]) -> str | None:
        with self._lock:
            if self._random.random() >= chance:
                return None
            fault = self._random.choice(faults)
            self.faults_fired[fault] += 1
            return fault

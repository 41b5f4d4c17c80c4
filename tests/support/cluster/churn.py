"""Uploads, deletions and reclaims without a pause, and what they were promised. Any request may fail."""

import hashlib
import http.client
import json
import random
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Self

from support.processes import PATIENCE_SECONDS, wait_until
from support.server import ADMIN_TOKEN

JOBS = 3
ROWS = 6000
# Fewer would leave a reclaim nothing to copy, and more would let no pack fall out of use.
KEPT_SNAPSHOTS = 9
# Eight servers share the processor, and one that is starting needs some of it.
PAUSE_SECONDS = 1.5


class Churn:
    """`promised` has the SHA-256 of each acknowledged snapshot, by its route, until its deletion is asked for."""

    def __init__(self, url: str):
        self.promised: dict[str, str] = {}
        self.done: Counter[str] = Counter()
        self._address = url.removeprefix("http://")
        self._lock = threading.Lock()
        self._stopping = threading.Event()
        self._threads = ThreadPoolExecutor(JOBS + 3)

    def __enter__(self) -> Self:
        steps = [*map(self._uploader, range(JOBS)), self._delete, self._delete, self._reclaim]
        self._work = [self._threads.submit(self._repeat, step) for step in steps]
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._threads.shutdown()
        for work in self._work:
            work.result()

    def await_progress(self) -> None:
        before = self.done.copy()
        wanted = {"uploads": JOBS, "deletions": 1, "reclaims": 1}
        wait_until(lambda: all(self.done[what] - before[what] >= wanted[what] for what in wanted), "the work goes on")

    def _repeat(self, step: Callable[[], None]) -> None:
        while not self._stopping.wait(PAUSE_SECONDS):
            try:
                step()
            except (OSError, http.client.HTTPException):
                self._count("broken requests")

    def _uploader(self, number: int) -> Callable[[], None]:
        """The jobs begin with the same rows, so that each relies on the others' packs."""
        choices, first = random.Random(number), random.Random("first")
        rows = [first.randbytes(40).hex() for _ in range(ROWS)]

        def upload() -> None:
            start = choices.randrange(ROWS)
            for row in range(start, min(ROWS, start + choices.choice([0, 3, 3, ROWS // 4]))):
                rows[row] = choices.randbytes(40).hex()
            body, route = "\n".join(rows).encode(), f"jobs/churn-{number}/snapshots"
            status, reply = self._call("POST", route, body)
            if status == 201:
                with self._lock:
                    self.promised[f"{route}/{json.loads(reply)['id']}"] = hashlib.sha256(body).hexdigest()
            self._count("uploads" if status == 201 else "refused uploads")

        return upload

    def _delete(self) -> None:
        with self._lock:
            if len(self.promised) <= KEPT_SNAPSHOTS:
                return
            route = random.Random(self.done["uploads"]).choice(list(self.promised))
            digest = self.promised.pop(route)
        # Else a snapshot that was harmed could be deleted unnoticed.
        status, content = self._call("GET", f"{route}/content")
        assert status in (200, 502, 503), (route, status, content)
        assert status != 200 or hashlib.sha256(content).hexdigest() == digest, route
        self._count("restores" if status == 200 else "refused restores")
        if self._call("DELETE", f"{route}?purge=true")[0] == 204:
            self._count("deletions")

    def _reclaim(self) -> None:
        if self._call("POST", "tasks", b'{"type": "reclaim"}')[0] == 202:
            self._count("reclaims")

    def _count(self, what: str) -> None:
        with self._lock:
            self.done[what] += 1

    def _call(self, method: str, route: str, body: bytes | None = None) -> tuple[int, bytes]:
        with closing(http.client.HTTPConnection(self._address, timeout=PATIENCE_SECONDS)) as connection:
            connection.request(method, f"/api/v1/{route}", body, {"Authorization": f"Bearer {ADMIN_TOKEN}"})
            reply = connection.getresponse()
            return reply.status, reply.read()

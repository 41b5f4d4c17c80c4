"""Many clients at once: throughput, memory, how soon the server answers, and whether idle uploads starve a fast one."""

import json
import random
import resource
import socket
import string
import subprocess
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median, quantiles

from bench import jvm
from bench.inputs import Inputs
from bench.race import require_same
from bench.report import MB, progress, table
from bench.tools import Coffer
from bench.tools.coffer import AS_ADMIN
from support.processes import output_of
from support.server import ADMIN_TOKEN, clean_environment

UPLOADS, DOWNLOADS, IDLERS = 32, 8, 1000
STATUS_PAUSE_SECONDS = 0.05
Figures = dict[str, str]


def measure(inputs: Inputs, work: Path) -> str:
    dump = inputs.dumps()[0]
    parts = [_variant(dump, number, work / f"part-{number}") for number in range(UPLOADS + DOWNLOADS)]
    coffer = Coffer(work / "coffer", [work])
    with coffer.serving():
        alone = median(_upload_alone(coffer, dump) for _ in range(3))
        figures = {"One upload alone, MB/s": f"{dump.stat().st_size / MB / alone:.0f}"}
        figures |= _crowd(coffer, parts, work)
        progress(str(figures))
        with _idlers(coffer, dump):
            coffer.take_peak_bytes()
            among_idlers = median(_upload_alone(coffer, dump) for _ in range(3))
            figures[f"One upload among {IDLERS:,} idle or trickling ones, MB/s"] = (
                f"{dump.stat().st_size / MB / among_idlers:.0f}"
            )
            figures["The server's peak resident MB then"] = f"{coffer.server.peak_resident_bytes() / MB:.0f}"
    progress(str(figures))
    figures["Virtual threads pinned, in a second run under JFR"] = str(_count_pins(coffer, parts, work))
    return table(["", "Coffer"], figures.items())


def _variant(dump: Path, number: int, target: Path) -> Path:
    """A tenth of the dump, from all its tables. With letters and digits shuffled, it shares nothing with the others."""
    alphabets = (string.ascii_lowercase, string.digits)
    shuffled = "".join("".join(random.Random(number).sample(one, len(one))) for one in alphabets)
    shift = bytes.maketrans("".join(alphabets).encode(), shuffled.encode())
    piece_bytes = dump.stat().st_size // 250
    with dump.open("rb") as source, target.open("wb") as part:
        while piece := source.read(10 * piece_bytes):
            part.write(piece[:piece_bytes].translate(shift))
    return target


def _upload_alone(coffer: Coffer, dump: Path) -> float:
    with coffer.empty_repository(), dump.open("rb") as source:
        began = time.perf_counter()
        coffer.back_up_stream(source)
        return time.perf_counter() - began


def _crowd(coffer: Coffer, parts: Sequence[Path], work: Path) -> Figures:
    sent, fetched = parts[:UPLOADS], parts[UPLOADS:]
    _at_once([["-T", part, coffer.snapshots_url(part.name)] for part in fetched])
    uploads = [["-T", str(part), coffer.snapshots_url(part.name)] for part in sent]
    downloads = [["-o", f"{part}.back", f"{coffer.snapshots_url(part.name)}/latest/content"] for part in fetched]
    # The first thousands of calls are slow, which would flatter the ratio.
    for _ in range(2000):
        coffer.admin.call("GET", "status")
    with _asking_status(coffer) as idle:
        time.sleep(5)
    coffer.take_peak_bytes()
    progress(f"{UPLOADS} uploads and {DOWNLOADS} downloads")
    with _asking_status(coffer) as busy:
        began = time.perf_counter()
        _at_once([*uploads, *downloads])
        seconds = time.perf_counter() - began
    peak = coffer.server.peak_resident_bytes()
    for part in fetched:
        require_same(part, Path(f"{part}.back"), coffer.name)
        Path(f"{part}.back").unlink()
    for part in sent:
        output_of(*AS_ADMIN, "-o", work / "back", f"{coffer.snapshots_url(part.name)}/latest/content")
        require_same(part, work / "back", coffer.name)
    return {
        f"{UPLOADS} uploads and {DOWNLOADS} downloads at once, MB/s": f"{_megabytes(parts) / seconds:.0f}",
        "The uploads' share of that": f"{_megabytes(sent) / seconds:.0f}",
        "The server's peak resident MB": f"{peak / MB:.0f}",
        "A status call when idle, ms: median and 99th percentile": _latencies(idle),
        "A status call meanwhile": _latencies(busy),
    }


def _megabytes(files: Sequence[Path]) -> float:
    return sum(file.stat().st_size for file in files) / MB


def _latencies(seconds: Sequence[float]) -> str:
    return f"{1000 * median(seconds):.1f} and {1000 * quantiles(seconds, n=100, method='inclusive')[98]:.1f}"


def _at_once(requests: Sequence[Sequence[str | Path]]) -> None:
    curls = [subprocess.Popen([*AS_ADMIN, *request], stdout=subprocess.PIPE) for request in requests]
    for curl in curls:
        reply, _ = curl.communicate()
        if curl.returncode != 0:
            raise RuntimeError(f"a request failed: {reply.decode()}")


@contextmanager
def _asking_status(coffer: Coffer) -> Iterator[list[float]]:
    seconds, done = [], threading.Event()

    def ask() -> None:
        while not done.wait(STATUS_PAUSE_SECONDS):
            began = time.perf_counter()
            coffer.admin.call("GET", "status")
            seconds.append(time.perf_counter() - began)

    with _meanwhile(ask, done):
        yield seconds


@contextmanager
def _meanwhile(work: Callable[[], None], done: threading.Event) -> Iterator[None]:
    with ThreadPoolExecutor() as threads:
        running = threads.submit(work)
        try:
            yield
        finally:
            done.set()
        running.result()


@contextmanager
def _idlers(coffer: Coffer, dump: Path) -> Iterator[None]:
    """Each sends the first 300 KB of the dump. Half then fall silent, and half go on at 1 KB a second."""
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with dump.open("rb") as source:
        opening, drip = source.read(300_000), source.read(1000)
    head = (
        f"POST /api/v1/jobs/idle/snapshots HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {ADMIN_TOKEN}\r\n"
        f"Content-Length: {10**12}\r\n\r\n"
    )
    done = threading.Event()
    with ExitStack() as stack:
        idlers = [
            stack.enter_context(socket.create_connection(("127.0.0.1", coffer.server.port))) for _ in range(IDLERS)
        ]
        for idler in idlers:
            idler.sendall(head.encode() + opening)

        def trickle() -> None:
            while not done.wait(1):
                for idler in idlers[::2]:
                    idler.sendall(drip)

        with _meanwhile(trickle, done):
            time.sleep(3)
            yield
            _require_unanswered(idlers)


def _require_unanswered(idlers: Sequence[socket.socket]) -> None:
    for idler in idlers:
        try:
            reply = idler.recv(1000, socket.MSG_DONTWAIT)
        except BlockingIOError:
            continue
        raise RuntimeError(f"the server gave an idle upload up: {reply!r}")


def _count_pins(coffer: Coffer, parts: Sequence[Path], work: Path) -> int:
    """Of any length. Recording takes memory and time, so this run gives no other figure."""
    recording = work / "load.jfr"
    record = f"-XX:StartFlightRecording=filename={recording},jdk.VirtualThreadPinned#threshold=0ms"
    with coffer.serving(COFFER_JAVA_OPTS=f"{clean_environment().get('COFFER_JAVA_OPTS', '')} {record}"):
        _crowd(coffer, parts, work)
        coffer.server.stop()
    printed = output_of(
        jvm.java_program("jfr"),
        "print",
        "--json",
        "--stack-depth",
        "64",
        "--events",
        "jdk.VirtualThreadPinned",
        recording,
    )
    pins = json.loads(printed)["recording"]["events"]
    for pin in pins[:10]:
        methods = (frame["method"] for frame in pin["values"]["stackTrace"]["frames"])
        progress("pinned: " + " < ".join(f"{method['type']['name']}.{method['name']}" for method in methods))
    return len(pins)

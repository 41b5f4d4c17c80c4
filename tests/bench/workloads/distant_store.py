"""Dumps and a tree, to and from one MinIO behind a proxy that adds latency: time, requests and bytes."""

import filecmp
import os
import resource
import string
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from bench.report import MB, comparison, progress, table
from bench.tools import Tool
from bench.workloads.source_trees import check_restore
from support.processes import CURL, output_of
from support.proxy import Proxy
from support.stores import Store, minio
from support.stores.minio import SIGNED

_ALPHABETS = (string.ascii_lowercase, string.ascii_uppercase, string.digits)
_SHIFT = bytes.maketrans("".join(_ALPHABETS).encode(), "".join(one[1:] + one[0] for one in _ALPHABETS).encode())


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    requests: int
    sent_bytes: int
    received_bytes: int


@dataclass(frozen=True)
class Inputs:
    other: Path
    first: Path
    later: Path
    tree: Path | None


def measure(
    dumps: Path, tree: Path | None, tools: Sequence[type[Tool]], latency_ms: float, rounds: int, work: Path
) -> str:
    nights = sorted(dumps.glob("*.sql"))
    if len(nights) < 2:
        raise SystemExit(f"{dumps} must hold at least two .sql files; make-dumps writes some")
    # MinIO keeps its data in a temporary folder.
    tempfile.tempdir = str(work)
    costs: dict[str, list[list[Cost]]] = defaultdict(lambda: [[] for _ in tools])
    versions = {}
    with tempfile.TemporaryDirectory() as folder, minio() as server, Proxy(server.port, latency_ms / 1000) as proxy:
        inputs = Inputs(_shifted(nights[0], Path(folder)), nights[0], nights[1], tree and tree.resolve())
        link = _describe_link(server.fresh().through(proxy.port), inputs.first)
        # The tools take turns, so that a busy spell of the machine hits them alike.
        for _ in range(rounds):
            for column, kind in enumerate(tools):
                with kind.fresh(work, server.fresh().through(proxy.port), inputs.tree) as tool:
                    versions[kind] = tool.version()
                    for step, cost in Round(tool, proxy).run(inputs).items():
                        costs[step][column].append(cost)
    names = [tool.name for tool in tools]
    return "\n\n".join(
        [
            f"Medians of {rounds}, with a first dump of {nights[0].stat().st_size / MB:.0f} MB, on {os.cpu_count()} "
            f"cores. {'; '.join(versions.values())}. {link} Every restore was compared with its source.",
            comparison(names, ((f"{step}, s", _median_seconds(by_tool)) for step, by_tool in costs.items())),
            _details(names, costs),
        ]
    )


class Round:
    """One tool's way through all steps, on one repository."""

    def __init__(self, tool: Tool, proxy: Proxy):
        self._tool = tool
        self._proxy = proxy
        self._costs: dict[str, Cost] = {}

    def run(self, inputs: Inputs) -> dict[str, Cost]:
        other = self._back_up("First dump, freshly started", inputs.other)
        self._restore("Restore, freshly started", other, inputs.other)
        first = self._back_up("First dump", inputs.first)
        later = self._back_up("Next night's dump", inputs.later)
        self._restore("Restore of the first dump", first, inputs.first)
        self._restore("Restore of the next night's", later, inputs.later)
        if inputs.tree:
            self._round_trip(inputs.tree)
        return self._costs

    def _back_up(self, step: str, dump: Path) -> str:
        _fill_page_cache([dump])
        with dump.open("rb") as source, self._measuring(step):
            return self._tool.backup(source)

    def _restore(self, step: str, snapshot: str, dump: Path) -> None:
        restored = self._tool.folder / "restored.sql"
        with restored.open("wb") as target, self._measuring(step):
            self._tool.restore(snapshot, target)
        filecmp.clear_cache()
        if not filecmp.cmp(dump, restored, shallow=False):
            raise SystemExit(f"{self._tool.name} restored other bytes than those of {dump}")
        restored.unlink()

    def _round_trip(self, tree: Path) -> None:
        restored = self._tool.folder / "restored"
        _fill_page_cache([path for path in tree.rglob("*") if path.is_file()])
        with self._measuring("First tree"):
            snapshot = self._tool.backup_folder(tree)
        with self._measuring("Restore of the tree"):
            self._tool.restore_folder(snapshot, restored)
        check_restore(self._tool, tree, restored)

    @contextmanager
    def _measuring(self, step: str) -> Iterator[None]:
        # No step pays for what the one before has left unwritten.
        os.sync()
        start = self._so_far()
        yield
        end = self._so_far()
        self._costs[step] = cost = Cost(**{name: value - vars(start)[name] for name, value in vars(end).items()})
        progress(
            f"{self._tool.name}: {step}: {cost.seconds:.2f} s, {cost.cpu_seconds:.2f} CPU s, {cost.requests} requests"
        )

    def _so_far(self) -> Cost:
        ended = resource.getrusage(resource.RUSAGE_CHILDREN)
        cpu_seconds = ended.ru_utime + ended.ru_stime + self._tool.server_cpu_seconds()
        proxy = self._proxy
        return Cost(time.perf_counter(), cpu_seconds, len(proxy.requests), proxy.sent_bytes, proxy.received_bytes)


def _shifted(dump: Path, folder: Path) -> Path:
    """Each letter and digit becomes the next. That compresses as the dump does, and shares nothing with it."""
    shifted = folder / "shifted.sql"
    with dump.open("rb") as source, shifted.open("wb") as target:
        while piece := source.read(MB):
            target.write(piece.translate(_SHIFT))
    return shifted


def _fill_page_cache(files: Sequence[Path]) -> None:
    for path in files:
        with path.open("rb") as file:
            while file.read(MB):
                pass


def _describe_link(store: Store, sample: Path) -> str:
    """Shows that the proxy adds the latency, and that it can carry more than the tools ask of it."""
    url = f"{store.endpoint}/{store.url.removeprefix('s3://')}/sample"

    def curl(figure: str, *options: str | Path) -> float:
        return float(output_of(*CURL, *SIGNED, "--fail", "-o", os.devnull, "-w", f"%{{{figure}}}", *options, url))

    up, down = curl("speed_upload", "-T", sample), curl("speed_download")
    curl("time_total", "-X", "DELETE")
    return f"One curl moves {up / MB:.0f} MB/s up to MinIO through the proxy, and {down / MB:.0f} MB/s down."


def _median_seconds(by_tool: Sequence[Sequence[Cost]]) -> list[float]:
    return [median(cost.seconds for cost in rounds) for rounds in by_tool]


def _details(names: Sequence[str], costs: dict[str, list[list[Cost]]]) -> str:
    rows = (
        [
            f"{step}: {name}",
            f"{min(cost.seconds for cost in rounds):.2f} to {max(cost.seconds for cost in rounds):.2f}",
            f"{median(cost.cpu_seconds for cost in rounds):.1f}",
            f"{median(cost.requests for cost in rounds):.0f}",
            f"{median(cost.sent_bytes for cost in rounds) / MB:.1f}",
            f"{median(cost.received_bytes for cost in rounds) / MB:.1f}",
        ]
        for step, by_tool in costs.items()
        for name, rounds in zip(names, by_tool, strict=True)
    )
    return table(["", "s", "CPU s", "Requests", "MB sent", "MB received"], rows)

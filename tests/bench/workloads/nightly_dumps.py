"""A series of nightly dumps: what each night costs in time and space, and whether it comes back."""

import filecmp
import os
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median

from bench.report import MB, comparison, progress, table
from bench.tools import Tool

WARM_UP_BYTES = 300 * MB


@dataclass(frozen=True)
class Night:
    backup_seconds: float
    added_bytes: int
    restore_seconds: float


@dataclass(frozen=True)
class Series:
    version: str
    nights: list[Night]
    peak_resident_bytes: int


def measure(folder: Path, tools: Sequence[type[Tool]], rounds: int, work: Path) -> str:
    dumps = sorted(folder.glob("*.sql"))
    if len(dumps) < 2:
        raise SystemExit(f"{folder} must hold at least two .sql files; make-dumps writes some")
    names = [tool.name for tool in tools]
    series = [_run_series(tool, dumps, work) for tool in tools]
    sections = [
        f"{len(dumps)} dumps, the first of {dumps[0].stat().st_size / MB:.0f} MB, on {os.cpu_count()} cores. "
        f"{'; '.join(one.version for one in series)}. Every night was restored byte for byte.",
        _summary(names, series),
        _each_night(names, dumps, series),
    ]
    if rounds > 0:
        sections.insert(2, _first_dump(tools, dumps[0], rounds, work))
    return "\n\n".join(sections)


def _run_series(kind: type[Tool], dumps: Sequence[Path], work: Path) -> Series:
    with kind.fresh(work) as tool:
        backups = []
        for dump in dumps:
            before = tool.stored_bytes()
            snapshot, seconds = _timed_backup(tool, dump)
            backups.append((dump, snapshot, seconds, tool.stored_bytes() - before))
        # Restores come last, to show that later nights did the earlier ones no harm.
        nights = [Night(seconds, added, _timed_restore(tool, dump, id_)) for dump, id_, seconds, added in backups]
        return Series(tool.version(), nights, tool.peak_resident_bytes())


def _timed_backup(tool: Tool, dump: Path) -> tuple[str, float]:
    with dump.open("rb") as source:
        # Whichever tool comes first must not pay for filling the page cache.
        while source.read(MB):
            pass
    with dump.open("rb") as source:
        start = time.perf_counter()
        snapshot = tool.backup(source)
        seconds = time.perf_counter() - start
    progress(f"{tool.name}: backed up {dump.name} in {seconds:.2f} s")
    return snapshot, seconds


def _timed_restore(tool: Tool, dump: Path, snapshot: str) -> float:
    restored = tool.folder / f"restored-{dump.name}"
    with restored.open("wb") as target:
        start = time.perf_counter()
        tool.restore(snapshot, target)
        seconds = time.perf_counter() - start
    if not filecmp.cmp(dump, restored, shallow=False):
        raise SystemExit(f"{tool.name} restored other bytes than those of {dump}")
    restored.unlink()
    progress(f"{tool.name}: restored {dump.name} in {seconds:.2f} s")
    return seconds


def _first_dump(tools: Sequence[type[Tool]], dump: Path, rounds: int, work: Path) -> str:
    rows = []
    for label, warm in (("freshly started", False), ("after an unrelated backup", True)):
        # The tools take turns, so that a busy spell of the machine hits them alike.
        by_round = [[_time_first_dump(tool, dump, warm, work) for tool in tools] for _ in range(rounds)]
        by_tool = list(zip(*by_round, strict=True))
        for name, pick in (("median", median), ("best", min), ("worst", max)):
            rows.append((f"First dump, {label}: {name} of {rounds}, s", [pick(times) for times in by_tool]))
    return comparison([tool.name for tool in tools], rows)


def _time_first_dump(kind: type[Tool], dump: Path, warm: bool, work: Path) -> float:
    with kind.fresh(work) as tool:
        if warm:
            # Text that shares nothing with the dump, so that the dump is still all new.
            unrelated = tool.folder / "warm-up.txt"
            with unrelated.open("w") as file:
                for _ in range(min(WARM_UP_BYTES, dump.stat().st_size) // MB + 1):
                    file.write(random.randbytes(MB // 2).hex())
            _timed_backup(tool, unrelated)
            unrelated.unlink()
        return _timed_backup(tool, dump)[1]


def _summary(names: Sequence[str], series: Sequence[Series]) -> str:
    figures: dict[str, Callable[[Series], float]] = {
        "First dump, MB stored": lambda one: one.nights[0].added_bytes / MB,
        "First dump, s": lambda one: one.nights[0].backup_seconds,
        "Later nights, mean MB added": lambda one: mean(night.added_bytes for night in one.nights[1:]) / MB,
        "Later nights, most MB added": lambda one: max(night.added_bytes for night in one.nights[1:]) / MB,
        "Later nights, mean s": lambda one: mean(night.backup_seconds for night in one.nights[1:]),
        "All nights, MB stored": lambda one: sum(night.added_bytes for night in one.nights) / MB,
        "Restore, mean s": lambda one: mean(night.restore_seconds for night in one.nights),
        "Restore of the last night, s": lambda one: one.nights[-1].restore_seconds,
        "Peak resident memory, MB": lambda one: one.peak_resident_bytes / MB,
    }
    return comparison(names, ((label, [figure(one) for one in series]) for label, figure in figures.items()))


def _each_night(names: Sequence[str], dumps: Sequence[Path], series: Sequence[Series]) -> str:
    header = ["Dump", *(f"{name}: {figure}" for name in names for figure in ("MB added", "backup s", "restore s"))]
    header += [f"MB added, {name} / {names[0]}" for name in names[1:]]
    rows = []
    for dump, *nights in zip(dumps, *(one.nights for one in series), strict=True):
        values = [value for one in nights for value in (one.added_bytes / MB, one.backup_seconds, one.restore_seconds)]
        values += [peer.added_bytes / nights[0].added_bytes for peer in nights[1:]]
        rows.append([dump.stem, *(f"{value:.2f}" for value in values)])
    return table(header, rows)

"""Versions of one folder, each laid over the last: what they cost, and whether the last comes back."""

import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from bench.report import MB, comparison, progress
from bench.tools import Tool
from support.processes import program

Result = TypeVar("Result")


def measure(folder: Path, tools: Sequence[type[Tool]], work: Path) -> str:
    versions = sorted(path for path in folder.iterdir() if path.is_dir())
    if not versions:
        raise SystemExit(f"{folder} must hold one folder for each version")
    figures = [_run_series(tool, versions, work) for tool in tools]
    rows = ((label, [one[label] for one in figures]) for label in figures[0])
    table = comparison([tool.name for tool in tools], rows)
    return f"{len(versions)} versions. The last was restored and compared.\n\n{table}"


def _run_series(kind: type[Tool], versions: Sequence[Path], work: Path) -> dict[str, float]:
    figures: dict[str, float] = {}
    with kind.fresh(work) as tool:
        source, restored = tool.folder / "source", tool.folder / "restored"

        def back_up(label: str, unit: str, unit_bytes: int) -> str:
            before = tool.stored_bytes()
            snapshot, figures[f"{label}, s"] = _timed(lambda: tool.backup_folder(source))
            figures[f"{label}, {unit} added"] = (tool.stored_bytes() - before) / unit_bytes
            progress(f"{tool.name}: backed up {label}")
            return snapshot

        for version in versions:
            lay_over(version, source)
            snapshot = back_up(version.name, "MB", MB)
            if version == versions[0]:
                figures[f"{version.name}, objects"] = tool.stored_objects()
                back_up("The same again", "KB", 1000)
        figures["All, MB stored"] = tool.stored_bytes() / MB
        _, figures["Restore of the last, s"] = _timed(lambda: tool.restore_folder(snapshot, restored))
        check_restore(tool, source, restored)
        figures["Peak resident memory, MB"] = tool.peak_resident_bytes() / MB
    return figures


def lay_over(version: Path, source: Path) -> None:
    """By content and without times, so that only the files that differ are touched."""
    _rsync("--checksum", "--delete", f"{version}/", source)


def check_restore(tool: Tool, source: Path, restored: Path) -> None:
    if differences := _rsync("--checksum", "--delete", "--times", "--dry-run", "-i", f"{source}/", restored):
        raise SystemExit(f"{tool.name} restored another tree:\n{differences[:2000]}")


def _rsync(*arguments: str | Path) -> str:
    command = [program("rsync"), "--recursive", "--links", "--perms", *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def _timed(work: Callable[[], Result]) -> tuple[Result, float]:
    start = time.perf_counter()
    return work(), time.perf_counter() - start

"""One round of a workload. The tools take turns at each step, so that a busy spell of the machine hits them alike."""

import os
import shutil
import stat
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bench.report import MB, progress
from bench.samples import Sample, Step, Work
from bench.tools import Tool
from support.processes import output_of

Snapshots = dict[Tool, str]


class Race:
    """`scratch` is for the workload's own files."""

    def __init__(self, tools: list[Tool], number: int, scratch: Path):
        turn = number % len(tools)
        self._tools = tools[turn:] + tools[:turn]
        self.number = number
        self.scratch = scratch
        self.samples: list[Sample] = []

    def retire(self, kind: type[Tool]) -> None:
        self._tools = [tool for tool in self._tools if type(tool) is not kind]

    def back_up(self, name: str, work: Work, content: str, source: Path) -> Snapshots:
        """A file goes in as a stream."""
        step = Step(name, work, content, *_extent(source))
        snapshots = {}
        for tool in self._tools:
            _fill_page_cache(source)
            with self._measuring(step, tool):
                if source.is_dir():
                    snapshots[tool] = tool.back_up_folder(source)
                else:
                    with source.open("rb") as stream:
                        snapshots[tool] = tool.back_up_stream(stream)
        return snapshots

    def restore(self, name: str, content: str, snapshots: Snapshots, source: Path) -> None:
        step = Step(name, Work.RESTORE, content, *_extent(source))
        restored = self.scratch / "restored"
        for tool in self._tools:
            _fill_page_cache(tool.folder)
            restored.mkdir()
            target = restored if source.is_dir() else restored / source.name
            with self._measuring(step, tool):
                if source.is_dir():
                    tool.restore_folder(snapshots[tool], target)
                else:
                    with target.open("wb") as stream:
                        tool.restore_stream(snapshots[tool], stream)
            require_same(source, target, tool.name)
            shutil.rmtree(restored)

    def drop(self, name: str, old: list[Snapshots]) -> None:
        step = Step(name, Work.MIXED, "", 0, 0)
        for tool in self._tools:
            with self._measuring(step, tool):
                tool.drop([snapshots[tool] for snapshots in old])

    @contextmanager
    def _measuring(self, step: Step, tool: Tool) -> Iterator[None]:
        # No step pays for what the one before has left unwritten.
        os.sync()
        tool.before_step()
        before = tool.stored_sizes()
        tool.take_peak_bytes()
        cpu_before, began = tool.cpu_seconds(), time.perf_counter()
        yield
        seconds = time.perf_counter() - began
        os.sync()
        synced = time.perf_counter() - began
        tool.after_step()
        cpu_seconds = tool.cpu_seconds() - cpu_before
        peak, after = tool.take_peak_bytes(), tool.stored_sizes()
        added = sum(after) - sum(before)
        self.samples.append(
            Sample(step, tool.name, self.number, seconds, synced, cpu_seconds, peak, added, len(after) - len(before))
        )
        figures = f"{seconds:.2f} s, {cpu_seconds:.2f} CPU s, peak {peak / MB:.0f} MB, {added / MB:+.2f} MB stored"
        progress(f"{step.name}: {tool.name}: {figures}")


def require_same(source: Path, restored: Path, tool: str) -> None:
    result = subprocess.run(["diff", "-rq", "--no-dereference", source, restored], capture_output=True, text=True)
    if result.returncode != 0:
        raise SystemExit(f"{tool} restored something other than {source}:\n{(result.stdout + result.stderr)[:2000]}")


def lay_over(version: Path, source: Path) -> None:
    """By content and without times, so that only the files that differ are touched."""
    output_of("rsync", "--recursive", "--links", "--perms", "--checksum", "--delete", f"{version}/", source)


def _extent(source: Path) -> tuple[int, int]:
    """Bytes without holes, and files."""
    paths = [Path(folder, name) for folder, _, names in os.walk(source) for name in names] or [source]
    files = [status for path in paths if stat.S_ISREG((status := path.lstat()).st_mode)]
    return sum(min(status.st_size, 512 * status.st_blocks) for status in files), len(files)


def _fill_page_cache(path: Path) -> None:
    """No tool pays for what another has pushed out of it."""
    # A running server's temporary file may go meanwhile.
    subprocess.run(
        ["find", path, "-type", "f", "-exec", "cat", "{}", "+"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )

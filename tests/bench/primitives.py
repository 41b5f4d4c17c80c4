"""The speed of the engine's parts by JMH, and the least time that they allow a step."""

import json
import os
from pathlib import Path

from bench import jvm
from bench.inputs import Inputs
from bench.report import MB, table
from bench.samples import Step, Work

SAMPLE_BYTES = 24 << 20
SAMPLE_PIECES = 24


def measure(inputs: Inputs, work: Path, result: Path) -> None:
    _sample(work / "dump", inputs.dumps()[0])
    _sample(work / "log", inputs.log())
    _sample(work / "source", inputs.image())
    _sample(work / "random", *inputs.incompressible().iterdir())
    jvm.run("org.openjdk.jmh.Main", "-foe", "true", "-rf", "json", "-rff", result, "-p", f"samples={work}")


def _sample(target: Path, *sources: Path) -> None:
    """Pieces from all over, since a dump's tables differ. Those that are mostly an image's free space are left out."""
    piece_bytes = SAMPLE_BYTES // SAMPLE_PIECES
    with target.open("wb") as sample:
        for number in range(SAMPLE_PIECES):
            source = sources[number % len(sources)]
            with source.open("rb") as file:
                file.seek(source.stat().st_size * number // SAMPLE_PIECES)
                piece = file.read(piece_bytes)
            if len(piece) == piece_bytes and piece.count(0) < piece_bytes / 2:
                sample.write(piece)


class Primitives:
    """Seconds for each byte, or for each look-up."""

    def __init__(self, result: Path):
        self._costs: dict[tuple[str, str], float] = {
            (one["benchmark"].rpartition(".")[2], one["params"].get("content", "")): 1 / one["primaryMetric"]["score"]
            for one in json.loads(result.read_text())
        }

    def limit_seconds(self, step: Step) -> float | None:
        """With every core busy, and nothing spent on the network, the disk or anything else."""
        if step.work == Work.MIXED:
            return None
        cut, sha256, look_up = self._costs["cut", ""], self._costs["sha256", ""], self._costs["findChunk", ""]
        encode, decode = self._costs["encode", step.content], self._costs["decode", step.content]
        # A stream is hashed twice: chunk by chunk, and whole for its receipt.
        for_a_byte = {
            Work.NEW_STREAM: cut + 2 * sha256 + encode,
            Work.CHANGED_STREAM: cut + 2 * sha256,
            Work.NEW_FILES: cut + sha256 + encode,
            Work.CHANGED_FILE: cut + sha256,
            Work.KNOWN_FILES: 0,
            Work.RESTORE: decode + sha256,
        }[step.work]
        return (step.input_bytes * for_a_byte + step.input_files * look_up) / (os.cpu_count() or 1)

    def table(self) -> str:
        rows = (
            [name, content, f"{1 / cost:,.0f} a second" if name.startswith("find") else f"{1 / cost / MB:,.0f} MB/s"]
            for (name, content), cost in self._costs.items()
        )
        return table(["JMH benchmark", "Content", "Speed"], rows)

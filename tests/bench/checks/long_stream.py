"""One stream far larger than the server's memory, in and out through pipes."""

import hashlib
import os
import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bench.inputs import Inputs
from bench.report import MB, progress, table
from bench.tools import Coffer, Tool

BLOCK_BYTES = MB


def measure(inputs: Inputs, work: Path) -> str:
    size = round(20_000 * inputs.scale) * MB
    tool = Coffer(work / "coffer", [work])
    with tool.running():
        progress(f"sending {size // MB} MB")
        start = time.perf_counter()
        snapshot, sent = _send(tool, size)
        seconds_in, peak_in = time.perf_counter() - start, tool.server.peak_resident_bytes()

        progress("reading it back")
        start = time.perf_counter()
        received = _receive(tool, snapshot)
        seconds_out = time.perf_counter() - start
        if received != sent:
            raise SystemExit(f"the stream went in with SHA-256 {sent} and came out with {received}")

        figures = {
            "Stored, MB": sum(tool.stored_sizes()) / MB,
            "In, s": seconds_in,
            "In, MB/s": size / MB / seconds_in,
            "Out, s": seconds_out,
            "Out, MB/s": size / MB / seconds_out,
            "Peak resident memory after the upload, MB": peak_in / MB,
            "Peak resident memory after both, MB": tool.server.peak_resident_bytes() / MB,
        }
        heading = f"A stream of {size // MB} MB, {tool.version()}. It came back with the same SHA-256, {sent}."
    return heading + "\n\n" + table(["", tool.name], ([label, f"{value:.1f}"] for label, value in figures.items()))


def _blocks(size: int) -> Iterator[bytes]:
    """Random bytes of 16 values, which compress to half.

    Drawing them all would take longer than storing them, so each block is a slice of one pool under a new mapping.
    """
    generator = random.Random(1)
    pool = generator.randbytes(16 * BLOCK_BYTES)
    alphabet = bytearray(b"0123456789abcdef" * 16)
    for _ in range(size // BLOCK_BYTES):
        generator.shuffle(alphabet)
        offset = generator.randrange(len(pool) - BLOCK_BYTES)
        yield pool[offset : offset + BLOCK_BYTES].translate(alphabet)


def _send(tool: Tool, size: int) -> tuple[str, str]:
    read_end, write_end = os.pipe()

    def produce() -> str:
        digest = hashlib.sha256()
        with os.fdopen(write_end, "wb") as pipe:
            for block in _blocks(size):
                digest.update(block)
                pipe.write(block)
        return digest.hexdigest()

    with ThreadPoolExecutor() as threads, os.fdopen(read_end, "rb") as source:
        producer = threads.submit(produce)
        return tool.back_up_stream(source), producer.result()


def _receive(tool: Tool, snapshot: str) -> str:
    read_end, write_end = os.pipe()

    def consume() -> str:
        with os.fdopen(read_end, "rb") as pipe:
            return hashlib.file_digest(pipe, "sha256").hexdigest()

    with ThreadPoolExecutor() as threads:
        consumer = threads.submit(consume)
        with os.fdopen(write_end, "wb") as target:
            tool.restore_stream(snapshot, target)
        return consumer.result()

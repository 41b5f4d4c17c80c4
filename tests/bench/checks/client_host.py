"""What the client sends and needs, on a large tree and on a disk image."""

import random
import shutil
import time
from collections.abc import Callable
from pathlib import Path

from bench.inputs import Inputs
from bench.report import MB, progress, table
from support.client import Client, finish
from support.files import sha256_of
from support.folders import describe
from support.processes import output_of
from support.proxy import Proxy
from support.server import Server

RUN_BYTES = 1 << 20
CHANGED_SHARE = 0.01


def measure(inputs: Inputs, work: Path) -> str:
    server = Server(work / "server")
    start_seconds = _seconds(server.start)
    try:
        run = _Runs(Client(server.url, work / "cache", environment={}), server.port, work)
        helps = [_seconds(lambda: run.client.run("--help")), _seconds(lambda: run.client.run("backup", "--help"))]
        mount_seconds = _tree(run, inputs.trees()[0], work)
        _image(run, round(4e9 * inputs.scale / RUN_BYTES), work)
    finally:
        server.kill()
    waits = ("The server's start", "coffer --help", "coffer backup --help", "find in the mount", "diff -r with it")
    seconds = (f"{value:.2f}" for value in (start_seconds, *helps, *mount_seconds))
    steps = table(["", "Sent, MB", "Requests", "Seconds", "Client's peak resident MB"], run.rows)
    return steps + "\n\n" + table(["", "Seconds"], zip(waits, seconds, strict=True))


class _Runs:
    def __init__(self, client: Client, port: int, folder: Path):
        self.client, self._port, self._usage = client, port, folder / "usage"
        self.rows: list[list[str]] = []

    def __call__(self, label: str, *arguments: str | Path, counted: bool = False) -> None:
        """The proxy that counts bytes and requests is slow, so it serves only where little is sent."""

        with Proxy(self._port) as proxy:
            url = f"http://127.0.0.1:{proxy.port}" if counted else self.client.url
            timed = self.client.but(url=url, prefix=("time", "--format=%e %M", f"--output={self._usage}"))
            result = timed.json(*arguments)
        seconds, kibibytes = self._usage.read_text().split()
        sent = proxy.sent_bytes if counted else result.get("sentBytes", 0)
        requests = str(len(proxy.requests)) if counted else ""
        self.rows.append([label, f"{sent / MB:.3f}", requests, seconds, f"{int(kibibytes) * 1024 / MB:.0f}"])
        progress(" ".join(self.rows[-1]))


def _tree(run: _Runs, tree: Path, folder: Path) -> list[float]:
    run("The tree", "backup", "tree", tree)
    run("The same again", "backup", "tree", tree, counted=True)
    shutil.rmtree(run.client.cache)
    run("The same, with the cache lost", "backup", "tree", tree, counted=True)
    run("Its restore", "restore", "tree", "--to", folder / "restored")
    if describe(folder / "restored") != describe(tree):
        raise RuntimeError("the restored tree differs from its source")
    (folder / "mount").mkdir()
    mount = run.client.start("mount", folder / "mount")
    try:
        assert mount.stderr is not None
        progress(mount.stderr.readline().decode())
        latest = f"{folder}/mount/tree/latest/"
        diff = ["diff", "-r", "--no-dereference", str(tree), latest]
        return [_seconds(lambda: output_of("find", latest)), _seconds(lambda: output_of(*diff))]
    finally:
        mount.terminate()
        finish(mount, status=143)


def _image(run: _Runs, runs: int, folder: Path) -> None:
    """Random bytes, so that compression hides nothing."""
    image, draw = folder / "disk.img", random.Random(1)
    with image.open("wb") as file:
        file.writelines(draw.randbytes(RUN_BYTES) for _ in range(runs))
    run(f"An image of {runs * RUN_BYTES / MB:.0f} MB", "backup", "image", image)
    with image.open("r+b") as file:
        for number in draw.sample(range(runs), round(runs * CHANGED_SHARE)):
            file.seek(number * RUN_BYTES)
            file.write(draw.randbytes(RUN_BYTES))
    run("The same with 1% changed", "backup", "image", image, counted=True)
    run("Its restore", "restore", "image", "--to", folder / "image")
    if sha256_of(folder / "image" / image.name) != sha256_of(image):
        raise RuntimeError("the restored image differs from its source")


def _seconds(work: Callable[[], object]) -> float:
    began = time.monotonic()
    work()
    return time.monotonic() - began

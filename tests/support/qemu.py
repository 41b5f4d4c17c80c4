"""A QEMU with one disk and no system. A second monitor writes to the disk through the device, as a guest would."""

import json
import socket
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from support.processes import PATIENCE_SECONDS, program, wait_until

# A device moves to its thread only when a driver starts it, so that machine runs its BIOS. The others are paused.
DEVICES = {
    "virtio": "-S -drive if=none,id=disk0,driver=throttle,throttle-group=slow,file.driver=raw,file.file=image"
    " -device virtio-blk-pci,drive=disk0,id=dev0",
    "iothread": "-blockdev throttle,node-name=top,throttle-group=slow,file=image -object iothread,id=io"
    " -device virtio-blk-pci,drive=top,id=dev0,iothread=io",
    "ide": "-S -blockdev throttle,node-name=top,throttle-group=slow,file=image -device ide-hd,drive=top,id=dev0",
}


class Guest:
    def __init__(self, folder: Path, connection: socket.socket):
        self.socket = folder / "qmp"
        self._stream = connection.makefile("rw")
        self._turn = threading.Lock()
        self._stream.readline()
        self.call("qmp_capabilities")
        self._device = self.call("query-block")[0]["qdev"]

    def call(self, command: str, arguments: dict[str, object] | None = None) -> Any:
        with self._turn:
            print(json.dumps({"execute": command, "arguments": arguments or {}}), file=self._stream, flush=True)
            while "event" in (reply := json.loads(self._stream.readline())):
                pass
        assert "return" in reply, reply
        return reply["return"]

    def write(self, offset: int, length: int, value: int) -> None:
        line = f'qemu-io -d {self._device} "write -q -P {value} {offset} {length}"'
        assert self.call("human-monitor-command", {"command-line": line}) == ""

    def limit_reads(self, bytes_per_second: int) -> None:
        """0 lifts the limit."""
        limits = {"bps-read": bytes_per_second}
        self.call("qom-set", {"path": "/objects/slow", "property": "limits", "value": limits})

    def state(self) -> object:
        """All that a backup must leave as it found it."""
        nodes = sorted(node["node-name"] for node in self.call("query-named-block-nodes"))
        attached = self.call("query-block")[0]["inserted"]["node-name"]
        return nodes, attached, self.call("query-jobs"), sorted(path.name for path in self.socket.parent.iterdir())


@contextmanager
def guest(folder: Path, image: Path, device: str = "virtio") -> Iterator[Guest]:
    """`folder` takes the sockets, so its path must be short."""
    options = (
        "-machine pc -m 16 -nodefaults -display none -object throttle-group,id=slow"
        f" -blockdev {image.suffix[1:]},node-name=image,file.driver=file,file.filename={image} {DEVICES[device]}"
        " -qmp unix:qmp,server=on,wait=off -qmp unix:own,server=on,wait=off"
    )
    with (folder / "qemu.log").open("wb") as log:
        process = subprocess.Popen(
            [program("qemu-system-x86_64"), *options.split()], cwd=folder, stdout=log, stderr=log
        )
    try:
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(PATIENCE_SECONDS)
            wait_until(
                lambda: process.poll() is not None or connection.connect_ex(str(folder / "own")) == 0, "QEMU is up"
            )
            assert process.poll() is None, (folder / "qemu.log").read_text()
            yield Guest(folder, connection)
    finally:
        process.terminate()
        print(f"QEMU exited with {process.wait()}:", (folder / "qemu.log").read_text())
    # qemu-io prints its errors there, not on the monitor.
    assert "write failed" not in (folder / "qemu.log").read_text()
